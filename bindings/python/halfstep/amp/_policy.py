"""Policies: a level, and rules that change what autocast does to some ops."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import Any

from .. import _C

LEVELS = {"O1": 1, "O2": 2}


def check_level(level: str) -> None:
    if level not in LEVELS:
        raise ValueError(f'level must be "O1" or "O2", not {level!r}')


class Policy:
    """A value to give to `autocast`. It never changes.

    Ops in `allow` run in the region's type and those in `deny` in float32; "*" stands for every op
    that autocast runs in one or the other. `rules` gives such lists for the modules whose paths
    match a pattern, as in `{"blocks.*.mlp.down": {"deny": ["linear"]}}`. The more specific rule
    wins. At level "O2", norm layers, softmax and upsampling return the region's type.
    """

    def __init__(
        self,
        level: str = "O1",
        allow: Iterable[str] = (),
        deny: Iterable[str] = (),
        rules: Mapping[str, Mapping[str, Iterable[str]]] | None = None,
    ) -> None:
        check_level(level)
        self._handle = _C.policy_new(LEVELS[level])
        self._add(None, {"allow": allow, "deny": deny})
        for modules, lists in (rules or {}).items():
            self._add(modules, lists)

    def _add(self, modules: str | None, lists: Mapping[str, Iterable[str]]) -> None:
        if not isinstance(lists, Mapping) or not lists.keys() <= {"allow", "deny"}:
            raise ValueError(
                f'the rule for {modules!r} must map "allow" or "deny" to ops, but is {lists!r}'
            )
        for key, ops in lists.items():
            for op in [ops] if isinstance(ops, str) else ops:
                self._handle = _C.policy_add(self._handle, key == "allow", op, modules)

    @classmethod
    def _of(cls, handle: _C.Handle) -> Policy:
        policy = object.__new__(cls)
        policy._handle = handle
        return policy

    @classmethod
    def from_json(cls, text: str) -> Policy:
        return cls._of(_C.policy_parse(text))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Policy:
        return cls._of(_C.policy_load(os.fsencode(path)))

    def to_json(self) -> str:
        """The text of the policy's file, which is the same for equal policies."""
        return _C.policy_text(self._handle)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Replaces the file in one step, so a failure leaves an earlier one as it was."""
        _C.policy_save(self._handle, os.fsencode(path))

    @property
    def level(self) -> str:
        return f"O{_C.policy_level(self._handle)}"

    def __eq__(self, other: object) -> bool:
        return self.to_json() == other.to_json() if isinstance(other, Policy) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.to_json())

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_json, (self.to_json(),)

    def __repr__(self) -> str:
        return f"Policy.from_json({''.join(map(str.strip, self.to_json().splitlines()))!r})"
