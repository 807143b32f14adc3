"""Parameter groups, and keeping the library's optimizer in step with them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from .. import _C, ops
from .._tensor import Tensor
from ..autograd import enable_grad

Group = dict[str, Any]
Parameters = Iterable[Tensor] | Iterable[tuple[str, Tensor]] | Iterable[Group]


def _listed(parameters: Any) -> list[Any]:
    if isinstance(parameters, Tensor | set):
        raise TypeError(f"parameters come in an ordered iterable, not {type(parameters).__name__}")
    return list(parameters)


class Optimizer:
    """Groups of parameters with their settings. A subclass adds `step`."""

    def __init__(self, params: Parameters, defaults: Group) -> None:
        self.defaults = defaults
        self.param_groups: list[Group] = []
        self.state: dict[Tensor, Any] = defaultdict(dict)
        groups = _listed(params)
        for group in groups if groups and isinstance(groups[0], dict) else [{"params": groups}]:
            self.add_param_group(group)
        if not any(group["params"] for group in self.param_groups):
            raise ValueError("the optimizer got no parameters")

    def add_param_group(self, param_group: Group) -> None:
        """Adds {"params": ..., setting: ...}. The settings left out are the optimizer's."""
        given = param_group["params"]
        parameters = [given] if isinstance(given, Tensor) else _listed(given)
        group = {**self.defaults, **param_group, "params": parameters}
        if parameters and all(isinstance(item, tuple) for item in parameters):
            group["param_names"], group["params"] = map(list, zip(*parameters, strict=True))

        known = {id(parameter) for earlier in self.param_groups for parameter in earlier["params"]}
        for parameter in group["params"]:
            if not isinstance(parameter, Tensor):
                raise TypeError(f"a parameter is a Tensor, not {type(parameter).__name__}")
            if not parameter.is_leaf:
                raise ValueError("a parameter must be a leaf, not the recorded result of an op")
            if id(parameter) in known:
                raise ValueError("a parameter is listed twice")
            known.add(id(parameter))
        self._accept(group)
        self.param_groups.append(group)

    def _accept(self, group: Group) -> None:
        """A subclass's chance to refuse a new group."""

    def zero_grad(self, set_to_none: bool = True) -> None:
        for group in self.param_groups:
            for parameter in group["params"]:
                if set_to_none:
                    parameter.grad = None
                elif parameter.grad is not None:
                    parameter.grad = ops.zero_(ops.detach(parameter.grad))

    def step(self, closure: Callable[[], Any] | None = None) -> Any:
        raise NotImplementedError(f"{type(self).__name__} has no step()")

    def __repr__(self) -> str:
        settings = [{k: v for k, v in g.items() if k != "params"} for g in self.param_groups]
        return f"{type(self).__name__}({', '.join(map(str, settings))})"


@dataclass
class _Mirror:
    """What the library has been told of a group."""

    number: int | None  # the library has no empty first group
    parameter_ids: list[int]
    settings: dict[str, float] = field(default_factory=dict)


class FusedOptimizer(Optimizer):
    """One of the library's. It keeps its moments and masters there, so `state` stays empty."""

    _rule: ClassVar[str]
    _setting_names: ClassVar[tuple[str, ...]]

    def __init__(self, params: Parameters, defaults: Group, flags: Mapping[str, object]) -> None:
        for name in flags.keys() - {"maximize", "differentiable", "foreach", "fused", "capturable"}:
            raise TypeError(f"{type(self).__name__}() has no argument {name!r}")
        self._handle: _C.Handle | None = None
        self._mirrors: list[_Mirror] = []
        super().__init__(params, {**defaults, **flags})

    def _settings(self, group: Group) -> dict[str, float]:
        """A group's settings under the library's names."""
        return {name: float(group[name]) for name in self._setting_names}

    def _checked_settings(self, group: Group) -> dict[str, float]:
        for name in ("amsgrad", "maximize", "differentiable"):
            if group.get(name):
                raise NotImplementedError(f"{type(self).__name__} does not support {name}")
        return self._settings(group)

    def _accept(self, group: Group) -> None:
        parameters, number = group["params"], None
        if parameters:
            # A group cannot be taken back, so it is first tried on an optimizer of its own.
            trial = _C.optim_new(self._rule, parameters)
            for name, value in self._checked_settings(group).items():
                _C.optim_set(trial, 0, name, value)
            number = _C.optim_add_group(self._handle, parameters) if self._handle else 0
            self._handle = self._handle or trial
        self._mirrors.append(_Mirror(number, list(map(id, parameters))))

    def _synchronised(self) -> _C.Handle:
        """The library's optimizer, once it knows of any settings that were changed by hand."""
        ids = [list(map(id, group["params"])) for group in self.param_groups]
        if self._handle is None or ids != [mirror.parameter_ids for mirror in self._mirrors]:
            raise RuntimeError("only add_param_group() can change an optimizer's parameters")
        for group, mirror in zip(self.param_groups, self._mirrors, strict=True):
            for name, value in self._checked_settings(group).items():
                if mirror.number is not None and mirror.settings.get(name) != value:
                    _C.optim_set(self._handle, mirror.number, name, value)
                    mirror.settings[name] = value
        return self._handle

    def step(self, closure: Callable[[], Any] | None = None) -> Any:
        """Applies the gradients, after calling `closure`, whose result it returns."""
        loss = enable_grad(closure)() if closure else None
        _C.optim_step(self._synchronised())
        return loss

    def zero_grad(self, set_to_none: bool = True) -> None:
        groups = [] if set_to_none else self.param_groups
        zeroed = [p for group in groups for p in group["params"] if p.grad is not None]
        _C.optim_zero_grad(self._synchronised())
        for parameter in zeroed:
            parameter.grad = ops.zeros_like(parameter)

    @property
    def applied_steps(self) -> int:
        return _C.optim_step_counts(self._synchronised())[0]

    @property
    def skipped_steps(self) -> int:
        """How many steps found a gradient that was not finite, and so changed nothing."""
        return _C.optim_step_counts(self._synchronised())[1]
