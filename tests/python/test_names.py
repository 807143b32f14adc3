"""Keeps docs/python-names.md equal to what the package offers. Running this file rewrites it."""

import importlib
import inspect
import textwrap
from pathlib import Path

import halfstep

PAGE = Path(__file__).parents[2] / "docs" / "python-names.md"
MODULES = [
    "halfstep",
    "halfstep.accelerator",
    "halfstep.amp",
    "halfstep.autograd",
    "halfstep.cuda",
    "halfstep.cuda.amp",
    "halfstep.distributed",
    "halfstep.errors",
    "halfstep.library",
    "halfstep.memory",
    "halfstep.nn",
    "halfstep.nn.functional",
    "halfstep.nn.init",
    "halfstep.nn.parallel",
    "halfstep.nn.utils",
    "halfstep.optim",
    "halfstep.optim.lr_scheduler",
    "halfstep.profiler",
    "halfstep.utils.checkpoint",
    "halfstep.utils.data",
]


def is_offered(name, value):
    home = getattr(value, "__module__", None) or "halfstep"
    is_public = not name.startswith("_") or "_foreach_" in name
    return is_public and not inspect.ismodule(value) and home.startswith("halfstep")


def section(title, names):
    listed = ", ".join(f"`{name}`" for name in sorted(names, key=lambda name: (name.lower(), name)))
    return f"\n## `{title}`\n\n{textwrap.fill(listed, 100)}\n"


def page():
    text = (
        "# Python names\n\n`python tests/python/test_names.py` writes this page from the package.\n"
    )
    for path in MODULES:
        members = vars(importlib.import_module(path))
        offered = [name for name, value in members.items() if is_offered(name, value)]
        text += section(path, offered)
    for kind in (halfstep.Tensor, halfstep.nn.Module):
        text += section(kind.__name__, [name for name in dir(kind) if not name.startswith("_")])
    return text


def test_the_docs_list_the_names_offered():
    assert PAGE.read_text() == page()


if __name__ == "__main__":
    PAGE.write_text(page())
