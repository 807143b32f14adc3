"""Optimizers that are made of others."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, TypeGuard

from .. import _C
from .._tensor import Tensor
from ._fused import FusedOptimizer, LibraryOptimizer, set_matching
from ._moments import State
from .optimizer import Group, Optimizer


class _Composite(LibraryOptimizer):
    """Its groups are its members' own, so a setting can be changed through either."""

    def __init__(self, members: Sequence[FusedOptimizer | _Composite], handle: _C.Handle) -> None:
        self.members = tuple(members)
        self.defaults = members[-1].defaults
        self._handle = handle

    @property
    def param_groups(self) -> list[Group]:  # type: ignore[override]
        return [group for member in self.members for group in member.param_groups]

    @property
    def state(self) -> State:  # type: ignore[override]
        return State(self._handle, self.param_groups)

    def _synchronised(self) -> _C.Handle:
        for member in self.members:
            member._synchronised()
        return self._handle

    def add_param_group(self, param_group: Group) -> None:
        """Adds the group to the last member."""
        checked = Optimizer(self._parameters(), {})
        checked.add_param_group(param_group)
        self.members[-1].add_param_group(checked.param_groups[-1])

    def _singles(self) -> list[FusedOptimizer]:
        nested = (m._singles() if isinstance(m, _Composite) else [m] for m in self.members)
        return [single for singles in nested for single in singles]

    def set_matching(self, pattern: str, /, **settings: Any) -> None:
        """Gives settings of their own to the parameters whose names match a shell pattern."""
        set_matching(self._singles(), pattern, settings)

    def backward(self, loss: Tensor, weight: float = 1.0) -> None:
        """Adds the gradient of `weight * loss` to these parameters, and to no others."""
        _C.optim_backward(self._synchronised(), loss, weight)

    def backward_step(self, loss: Tensor) -> None:
        """Runs backward, steps, and clears the gradients."""
        self.backward(loss)
        self.step()
        self.zero_grad()

    def zero_grad(self, set_to_none: bool = True) -> None:
        for member in self.members:
            member.zero_grad(set_to_none)

    def _step_counts(self) -> tuple[int, int]:
        return self.members[0]._step_counts()

    @property
    def was_applied(self) -> bool:
        return self.members[0].was_applied

    @property
    def grad_norm(self) -> float:
        return self.members[0].grad_norm


def _load_all(parts: Sequence[Any], states: Sequence[Mapping[str, Any]]) -> None:
    """Loads each part's state, and puts back those loaded so far if one fails."""
    earlier = [part.state_dict() for part in parts[:-1]]
    for count, (part, state) in enumerate(zip(parts, states, strict=True)):
        try:
            part.load_state_dict(state)
        except BaseException:
            for loaded, old in zip(parts[:count], earlier, strict=False):
                loaded.load_state_dict(old)
            raise


def _steps_in_library(optimizer: Optimizer) -> TypeGuard[FusedOptimizer | _Composite]:
    return type(optimizer).step in (FusedOptimizer.step, _Composite.step)


def _in_library(optimizer: Optimizer) -> FusedOptimizer | _Composite:
    if not isinstance(optimizer, Optimizer):
        raise TypeError(f"{type(optimizer).__name__} is not an Optimizer")
    if not _steps_in_library(optimizer):
        raise TypeError(
            f"the step of {type(optimizer).__name__} is written in Python, "
            "so it cannot be joined or wrapped"
        )
    return optimizer


class Joined(_Composite):
    """Optimizers that step or skip together. Each that clips does so by the norm of them all."""

    def __init__(self, *optimizers: Optimizer) -> None:
        members = list(map(_in_library, optimizers))
        super().__init__(members, _C.optim_join(*(member._synchronised() for member in members)))

    def state_dict(self) -> dict[str, Any]:
        return {"members": [member.state_dict() for member in self.members]}

    def load_state_dict(self, state_dict: Mapping[str, Any]) -> None:
        if "members" not in state_dict:
            raise ValueError("the state is that of a single optimizer; load it into a member")
        states = state_dict["members"]
        if len(states) != len(self.members):
            raise ValueError(f"the state is of {len(states)} members, not of {len(self.members)}")
        _load_all(self.members, states)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self.members
