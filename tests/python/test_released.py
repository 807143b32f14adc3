"""Each released name and flag still works as it did. record_names.py adds new ones to the lists."""

import command_surface
import pytest
from command_surface import broken_command_lines, command_lines
from record_names import COMMAND_FLAGS, PYTHON_NAMES
from surface import broken_python_lines, python_lines

import halfstep


def broken_names():
    return broken_python_lines(PYTHON_NAMES.read_text().splitlines(), python_lines(inherits=True))


def broken_flags():
    return broken_command_lines(COMMAND_FLAGS.read_text().splitlines(), command_lines())


def test_every_released_python_name_takes_what_it_took():
    assert broken_names() == []


def test_every_released_flag_takes_what_it_took():
    assert broken_flags() == []


def test_planted_changes_to_the_package_are_caught_and_additions_pass(monkeypatch):
    def renamed(self, factor): ...
    def widened(self, new_scale=None, *, wait=False): ...

    monkeypatch.setattr(halfstep.memory, "__all__", halfstep.memory.__all__[:-1])
    monkeypatch.delattr(halfstep.Tensor, "type_as")
    monkeypatch.setattr(halfstep.GradScaler, "set_growth_factor", renamed)
    monkeypatch.setattr(halfstep.GradScaler, "update", widened)
    monkeypatch.setattr(halfstep.GradScaler, "added", widened, raising=False)
    assert broken_names() == [
        "halfstep.GradScaler.set_growth_factor(new_factor)",
        "halfstep.Tensor.type_as(other)",
        "halfstep.memory.set_limit(limit, device='cpu')",
    ]


@pytest.mark.parametrize(
    ("old", "new", "holds"),
    [
        ("(a, b=1)", "(a, b=1, c=2, *, d=3)", True),
        ("(a, b=1)", "(a=0, b=1)", True),
        ("(a, /, *, b, c=1)", "(x, c=1, b=2)", True),
        ("(*items, **options)", "(*args, new=1, **kwargs)", True),
        ("(a, b=1)", "(a)", False),
        ("(a, b=1)", "(a, b)", False),
        ("(a, b=1)", "(a, b=2)", False),
        ("(a, b=1)", "(a, c=1)", False),
        ("(a, b=1)", "(a, c=0, b=1)", False),
        ("(a, b=1)", "(a, *, b=1)", False),
        ("(a, b=1)", "(a, /, b=1)", False),
        ("(a, b=1)", "(a, b=1, *, c)", False),
        ("(a, b=1)", "", False),
        ("(*items)", "(first=0, *items)", False),
        ("(a, **options)", "(a)", False),
    ],
)
def test_parameters_may_change_only_so_that_old_calls_mean_the_same(old, new, holds):
    assert (broken_python_lines([f"f{old}"], [f"f{new}"]) == []) == holds


@pytest.mark.parametrize(
    ("old", "new", "broken"),
    [
        ("--trace ", "--track ", ["train --trace is a switch"]),
        ("--trace ", "--trace N ", ["train --trace is a switch"]),
        ("O1|O2", "O1|O3", ["train --level can be O2"]),
        ("600)", "60)", ["train --timeout defaults to 600"]),
        ("[OPTIONS]", "--out DIR [OPTIONS]", ["train --out is required"]),
        ("O1|O2", "O1|O2|O3", []),
        ("  --trace ", "  --new N  an addition\n  --trace ", []),
    ],
)
def test_planted_changes_to_a_command_are_caught_and_additions_pass(monkeypatch, old, new, broken):
    read = command_surface.read_help
    changed = read("train").replace(old, new)
    assert changed != read("train")
    monkeypatch.setattr(
        command_surface,
        "read_help",
        lambda *words: changed if words == ("train",) else read(*words),
    )
    assert broken_flags() == broken
