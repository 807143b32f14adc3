"""Keeping one of the library's optimizers in step with its groups."""

from __future__ import annotations

import math
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import Any, ClassVar, TypedDict

from .. import _C, ops
from ..autograd import enable_grad
from ..random import initial_seed
from ._moments import State, refuse_change, step_tensor
from .optimizer import Group, Optimizer, Parameters


class Flags(TypedDict, total=False):
    """What every optimizer takes. `foreach`, `fused` and `capturable` change nothing."""

    maximize: bool
    differentiable: bool
    foreach: bool | None
    fused: bool | None
    capturable: bool
    max_grad_norm: float | None
    max_grad_value: float | None
    skip_non_finite: bool
    compact: bool


# These hold for the whole optimizer, so they are no part of a group.
_OVERALL = {
    "max_grad_norm": None,
    "max_grad_value": None,
    "skip_non_finite": True,
    "compact": False,
}


@dataclass
class _Mirror:
    """What the library has been told of a group."""

    number: int | None  # the library has no empty first group
    parameter_ids: list[int]
    settings: dict[str, float] = field(default_factory=dict)


class LibraryOptimizer(Optimizer):
    """One whose step the library takes, alone or with others."""

    def _synchronised(self) -> _C.Handle:
        raise NotImplementedError

    def step(self, closure: Callable[[], Any] | None = None) -> Any:
        loss = enable_grad(closure)() if closure else None
        _C.optim_step(self._synchronised())
        return loss

    def take_masters(self) -> None:
        """Call it before rounding parameters to 16 bits, and their values become their masters."""
        _C.optim_take_masters(self._synchronised())

    @property
    def applied_steps(self) -> int:
        return self._step_counts()[0]

    @property
    def skipped_steps(self) -> int:
        """How many steps found a gradient that was not finite, and so changed nothing."""
        return self._step_counts()[1]


class FusedOptimizer(LibraryOptimizer):
    """One of the library's. `state` is a view of its moments, and `state_dict()` has the masters.

    The library knows each parameter by its number in a state dict.
    """

    _rule: str
    _setting_names: ClassVar[tuple[str, ...]]
    # A scaler skips a subclass's own step by not calling it, which the library cannot count.
    _was_withheld = False
    _has_own_rates = False  # from set_matching, and no warning has told of them

    def __init__(self, params: Parameters, defaults: Group, flags: Mapping[str, Any]) -> None:
        for name in flags.keys() - Flags.__annotations__.keys():
            raise TypeError(f"{type(self).__name__}() has no argument {name!r}")
        self._handle: _C.Handle | None = None
        self._mirrors: list[_Mirror] = []
        defaults = {**defaults, "maximize": False, **flags}
        norm, value, skips, compact = (defaults.pop(*item) for item in _OVERALL.items())
        super().__init__(params, defaults)
        norm, value = (math.inf if limit is None else limit for limit in (norm, value))
        _C.optim_configure(self._synchronised(), norm, value, skips, compact, initial_seed())

    def _settings(self, group: Group) -> dict[str, float]:
        """A group's settings under the library's names."""
        if group.get("differentiable"):
            raise NotImplementedError(f"{type(self).__name__} does not support differentiable")
        for name in _OVERALL.keys() & group.keys():
            raise ValueError(f"{name} is an argument of the optimizer, not a setting of a group")
        return {name: float(group[name]) for name in (*self._setting_names, "maximize")}

    def _new_handle(self, parameters: list[Any]) -> _C.Handle:
        return _C.optim_new(self._rule, parameters)

    def _tried(self, group: Group) -> _C.Handle:
        """An optimizer for the group alone, which shows any fault before a change is made."""
        trial = self._new_handle(group["params"])
        for name, value in self._settings(group).items():
            _C.optim_set(trial, 0, name, value)
        return trial

    def _accept(self, group: Group) -> None:
        parameters, number = group["params"], None
        if parameters:
            trial = self._tried(group)
            number = _C.optim_add_group(self._handle, parameters) if self._handle else 0
            self._handle = self._handle or trial
            self.state = State(self._handle, self.param_groups)
        self._mirrors.append(_Mirror(number, list(map(id, parameters))))

    def _synchronised(self) -> _C.Handle:
        """The library's optimizer, once it knows of any settings that were changed by hand."""
        ids = [list(map(id, group["params"])) for group in self.param_groups]
        if self._handle is None or ids != [mirror.parameter_ids for mirror in self._mirrors]:
            raise RuntimeError("only add_param_group() can change an optimizer's parameters")
        if not isinstance(self.state, State):
            refuse_change()
        for group, mirror in zip(self.param_groups, self._mirrors, strict=True):
            for name, value in self._settings(group).items():
                if mirror.number is not None and mirror.settings.get(name) != value:
                    _C.optim_set(self._handle, mirror.number, name, value)
                    mirror.settings[name] = value
            if self._has_own_rates and group.get("initial_lr", group["lr"]) != group["lr"]:
                self._has_own_rates = False
                warnings.warn(
                    "a rate from set_matching() does not follow a scheduler; "
                    "put those parameters in a group of their own",
                    stacklevel=3,
                )
        return self._handle

    def _changes(self, pattern: str, settings: Mapping[str, Any]) -> list[tuple[int, str, float]]:
        """What `set_matching` would set, once checked: a parameter's number, a name and a value."""
        group = {**self.defaults, **settings, "params": self._parameters()[:1]}
        self._tried(group)
        values = self._settings(group)
        chosen = [n for key in settings for n in (("beta1", "beta2") if key == "betas" else [key])]
        for name in set(chosen) - values.keys() | settings.keys() - self.defaults.keys():
            raise TypeError(f"{type(self).__name__} has no setting {name!r}")
        matches = _matching(self.param_groups, pattern)
        return [(number, name, values[name]) for number in matches for name in chosen]

    def set_matching(self, pattern: str, /, **settings: Any) -> None:
        """Gives settings of their own to the parameters whose names match a shell pattern."""
        set_matching([self], pattern, settings)

    def step(self, closure: Callable[[], Any] | None = None) -> Any:
        """Applies the gradients, after calling `closure`, whose result it returns."""
        loss = super().step(closure)
        self._was_withheld = False
        return loss

    def zero_grad(self, set_to_none: bool = True) -> None:
        zeroed = [] if set_to_none else [(p, p.grad) for p in self._parameters()]
        _C.optim_zero_grad(self._synchronised())
        for parameter, gradient in zeroed:
            if gradient is not None:
                is_sparse = gradient.is_sparse
                parameter.grad = (
                    gradient.detach().zero_() if is_sparse else ops.zeros_like(parameter)
                )

    def _count_step(self, applied: bool) -> None:
        self._was_withheld = not applied
        self._skipped += not applied

    def _step_counts(self) -> tuple[int, int]:
        applied, skipped = _C.optim_step_counts(self._synchronised())
        return applied, skipped + self._skipped

    @property
    def was_applied(self) -> bool:
        """Whether the last step was applied."""
        return not self._was_withheld and _C.optim_was_applied(self._synchronised())

    @property
    def grad_norm(self) -> float:
        """The joint norm of the last step's gradients, unscaled and before clipping."""
        return _C.optim_grad_norm(self._synchronised())

    def state_dict(self) -> dict[str, Any]:
        """Copies of the state in PyTorch's shape, with what that lacks under "halfstep"."""
        states: dict[int, dict[str, Any]] = {}
        summary = {}
        for key, value in _C.optim_state(self._synchronised()).items():
            match key.split("."):
                case ["state", _, "group"] | ["groups", _, _]:
                    pass
                case ["state", number, "step"]:
                    if value > 0:
                        states.setdefault(int(number), {})["step"] = step_tensor(value)
                case ["state", number, name]:
                    states.setdefault(int(number), {})[name] = value
                case _:
                    summary[key] = value
        summary |= {"skipped_steps": self.skipped_steps, "was_applied": self.was_applied}
        return {"state": states, "param_groups": self._numbered_groups(), "halfstep": summary}

    def _load(self, groups: list[Group], states: list[Any], summary: Mapping[str, Any]) -> None:
        handle = self._synchronised()
        if not summary:  # a state of PyTorch's
            present = self.state_dict()
            summary = present["halfstep"]
            states = [
                _own_settings(present["state"].get(number, {})) | _from_pytorch(state)
                for number, state in enumerate(states)
            ]
            summary["applied_steps"] = max(int(state.get("step", 0)) for state in states)
        flat = dict(summary)
        numbered = enumerate(states)
        for group, mirror in zip(groups, self._mirrors, strict=True):
            if mirror.number is None:
                continue
            flat |= {f"groups.{mirror.number}.{k}": v for k, v in self._settings(group).items()}
            for _, (number, state) in zip(group["params"], numbered, strict=False):
                entries = {**state, "group": mirror.number, "step": int(state.get("step", 0))}
                flat |= {f"state.{number}.{name}": value for name, value in entries.items()}
        _C.optim_load_state(handle, flat)
        self._skipped, self._was_withheld = 0, False
        for mirror in self._mirrors:
            mirror.settings.clear()

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_handle": None, "_mirrors": [], "state": self.state_dict()}

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        vars(self).update(attributes)
        Optimizer.__init__(self, attributes["param_groups"], attributes["defaults"])
        self.load_state_dict(attributes["state"])


def _matching(groups: list[Group], pattern: str) -> list[int]:
    names = [name for g in groups for name in g.get("param_names", [None] * len(g["params"]))]
    return [number for number, name in enumerate(names) if name and fnmatchcase(name, pattern)]


def set_matching(
    optimizers: list[FusedOptimizer], pattern: str, settings: Mapping[str, Any]
) -> None:
    """Changes nothing unless each optimizer that has a match takes the settings."""
    changes = [
        (optimizer, optimizer._changes(pattern, settings))
        for optimizer in optimizers
        if _matching(optimizer.param_groups, pattern)
    ]
    if not changes:
        has_names = any(_matching(optimizer.param_groups, "*") for optimizer in optimizers)
        hint = "" if has_names else "; give the optimizer named_parameters()"
        raise ValueError(f"{pattern!r} matches no parameter{hint}")
    for optimizer, each in changes:
        handle = optimizer._synchronised()
        optimizer._has_own_rates |= bool(settings.get("lr"))
        for number, name, value in each:
            _C.optim_set_matching(handle, str(number), name, value)


def _own_settings(state: Mapping[str, Any]) -> dict[str, Any]:
    """What `set_matching` has given a parameter."""
    return {name: value for name, value in state.items() if isinstance(value, float)}


def _from_pytorch(state: Mapping[str, Any]) -> dict[str, Any]:
    """PyTorch's SGD counts no steps, and its Adagrad has sums before the first."""
    entries = {name: value for name, value in state.items() if value is not None}
    if "momentum_buffer" in entries:
        entries.setdefault("step", 1)
    return {} if int(entries.get("step", 1)) == 0 else entries
