"""These tests hold the command and the library to transformers, peft, tokenizers and timm.

They download a few small models. HALFSTEP_BUILD names the build folder, if it is not build/.
"""

import ctypes
import os
import subprocess
from functools import cache
from pathlib import Path

import pytest
import torch
from huggingface_hub import snapshot_download

BUILD = Path(os.environ.get("HALFSTEP_BUILD", Path(__file__).parents[2] / "build")).resolve()


def pytest_configure():
    """Makes torchvision importable, which timm needs and transformers tries.

    conda-forge has none for this PyTorch, and the compiled part of PyPI's does not load beside a
    build without CUDA. No test uses that part, but the import expects two of its operators.
    """
    try:
        import torchvision  # noqa: F401
    except ModuleNotFoundError:
        pass  # the language models' tests run without it
    except RuntimeError:
        for name in ("nms", "qnms"):
            torch.library.define(f"torchvision::{name}", "(Tensor a, Tensor b, float c) -> Tensor")


@pytest.fixture(scope="session")
def halfstep():
    def run(*words, status=0, **options):
        command = [BUILD / "halfstep", *map(str, words)]
        done = subprocess.run(command, capture_output=True, text=True, **options)
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def library():
    return ctypes.CDLL(str(BUILD / "libhalfstep.so"))


@pytest.fixture(scope="session")
def snapshot():
    @cache
    def fetch(name):
        wanted = ["*.json", "*.jinja", "model.safetensors"]
        return Path(snapshot_download(name, allow_patterns=wanted, ignore_patterns=["*/*"]))

    return fetch
