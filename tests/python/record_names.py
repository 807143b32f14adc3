"""Rewrites the lists of names and flags in tests/released, and docs/python-names.md.

`make record` runs this. A line that leaves a list is a promise broken.
"""

import textwrap
from collections.abc import Iterable
from pathlib import Path

import command_surface
import surface

import halfstep
from halfstep._listing import public_modules

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "docs/python-names.md"
PYTHON_NAMES = ROOT / "tests/released/python-names.txt"
COMMAND_FLAGS = ROOT / "tests/released/command-flags.txt"

INTRODUCTION = """\
# Python names

These names are public, with the members of their classes that do not start with `_`; any other may
change. `halfstep.ops` has each op of the [reference](ops.md). `make record`
writes this page from the package.
"""


def section(title: str, names: Iterable[str]) -> str:
    listed = ", ".join(f"`{name}`" for name in sorted(names, key=lambda name: (name.lower(), name)))
    return f"\n## `{title}`\n\n{textwrap.fill(listed, 100)}\n"


def page() -> str:
    text = INTRODUCTION
    for module in public_modules():
        if module is not halfstep.ops:
            text += section(module.__name__, module.__all__)
    for kind in (halfstep.Tensor, halfstep.nn.Module):
        text += section(kind.__name__, [name for name in dir(kind) if not name.startswith("_")])
    return text


if __name__ == "__main__":
    COMMAND_FLAGS.write_text("".join(f"{line}\n" for line in command_surface.command_lines()))
    PYTHON_NAMES.write_text("".join(f"{line}\n" for line in surface.python_lines()))
    PAGE.write_text(page())
