"""Keeps docs/porting.md true. The guide's code is in tests/tools/test_recipes.c."""

import re
from pathlib import Path

import pytest

import halfstep

ROOT = Path(__file__).parents[2]


def test_the_ported_paddle_loop_learns_at_o2():
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/porting.md").read_text(), re.DOTALL)
    names = {}
    exec(code, names)
    assert names["model"][0].weight.dtype is halfstep.float16
    assert names["loss"].item() < 0.1


@pytest.mark.parametrize("page", ["porting.md", "mixed-precision.md"])
def test_each_c_name_is_declared(page):
    headers = "".join(path.read_text() for path in (ROOT / "include/halfstep").glob("*.h"))
    declared = {*re.findall(r"\bhst_(\w+)", headers), *(op.lstrip("_") for op in dir(halfstep.ops))}
    named = set(re.findall(r"`hst_(\w+)", (ROOT / "docs" / page).read_text()))
    assert named and named - declared <= {"nn_"}
