"""The scripts in examples/python run on both libraries, with only their imports changed, and agree.

Every run stops midway and resumes from its checkpoint.
"""

import contextlib
import functools
import io
import re
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import numpy as np
import pytest
import torch

import halfstep

FOLDER = Path(__file__).parents[2] / "examples" / "python"

# The flags of a whole run, and those that stop it midway.
SCRIPTS = {
    "amp_recipe": (["--epochs=4"], ["--epochs=2"]),
    "train_gpt": (["--steps=24", "--interval=4"], ["--stop-after=12"]),
}

# Relative bounds on each printed loss and on each final tensor. The libraries round at different
# places, by up to u = 2^-11 or 2^-8 under autocast. A loss averages hundreds of such errors, so it
# stays within u. A weight is a sum of updates that are each off by a few u, so it gets 8 u. In f32
# the order of long sums and the seven printed decimals set the bounds.
BOUNDS = {
    "float32": (4e-6, 2e-5),
    "float16": (2.0**-11, 8 * 2.0**-11),
    "bfloat16": (2.0**-8, 8 * 2.0**-8),
}


@pytest.fixture(autouse=True)
def pytorch_on_one_thread():
    """On tensors this small, its threads only wait for each other."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)


def source_for(library, script):
    source = (FOLDER / f"{script}.py").read_text()
    if library is torch:
        source = source.replace("\nimport halfstep as torch\n", "\nimport torch\n")
        source = source.replace("\nfrom halfstep", "\nfrom torch")
    return compile(source, script, "exec")


def run(library, script, dtype, *parts):
    """Runs the script once for each list of flags."""
    printed = io.StringIO()
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(printed):
        path = Path(folder) / "checkpoint"
        for flags in parts:
            names = {"__name__": "__main__"}
            words = [script, f"--dtype={dtype}", f"--checkpoint={path}", *flags]
            with mock.patch.object(sys, "argv", words):
                exec(source_for(library, script), names)
            assert names["torch"] is library and names["nn"] is library.nn
        saved = library.load(path)
    torch.set_default_device(None)  # or it slows every later test
    return SimpleNamespace(
        losses=np.array(re.findall(r"loss ([^,]+),", printed.getvalue()), dtype=float),
        weights={name: tensor.numpy() for name, tensor in saved["model"].items()},
        scaler=saved["scaler"],
    )


@functools.cache
def resumed_run(library, script, dtype):
    whole, stop = SCRIPTS[script]
    return run(library, script, dtype, [*whole, *stop], [*whole, "--resume"])


@pytest.mark.parametrize("dtype", BOUNDS)
@pytest.mark.parametrize("script", SCRIPTS)
def test_the_libraries_agree(script, dtype):
    ours, theirs = (resumed_run(library, script, dtype) for library in (halfstep, torch))
    loss_bound, weight_bound = BOUNDS[dtype]
    assert theirs.losses[-1] < 0.8 * theirs.losses[0], "a run that learns nothing proves nothing"
    np.testing.assert_allclose(ours.losses, theirs.losses, rtol=loss_bound)
    assert theirs.scaler.items() <= ours.scaler.items()
    assert ours.weights.keys() == theirs.weights.keys()
    # By norm, since Adam gives a whole step to an element whose gradient is only rounding noise.
    for name, wanted in theirs.weights.items():
        distance = np.linalg.norm(ours.weights[name] - wanted)
        assert distance <= weight_bound * np.linalg.norm(wanted), name
    if dtype != "float32":
        assert (ours.losses != resumed_run(halfstep, script, "float32").losses).any()


@pytest.mark.parametrize("dtype", BOUNDS)
@pytest.mark.parametrize("script", SCRIPTS)
def test_a_resumed_run_has_the_bits_of_one_that_never_stopped(script, dtype):
    resumed = resumed_run(halfstep, script, dtype)
    unbroken = run(halfstep, script, dtype, SCRIPTS[script][0])
    assert resumed.scaler == unbroken.scaler
    np.testing.assert_equal(resumed.losses, unbroken.losses)
    np.testing.assert_equal(resumed.weights, unbroken.weights)


def test_the_older_spellings_take_no_device():
    assert halfstep.cuda.amp.GradScaler(128.0).get_scale() == 128
    with halfstep.cuda.amp.autocast():
        assert halfstep.get_autocast_dtype() is halfstep.float16
        with halfstep.cuda.amp.autocast(False):
            assert not halfstep.is_autocast_enabled()


def test_a_default_device_must_exist():
    with pytest.raises(RuntimeError, match="CUDA is not available"):
        halfstep.set_default_device("cuda")
    assert halfstep.get_default_device() == halfstep.zeros(1).device
