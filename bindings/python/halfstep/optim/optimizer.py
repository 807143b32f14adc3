"""Parameter groups, and their state in the shape of PyTorch's."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, MutableMapping
from copy import deepcopy
from typing import Any

from .. import ops
from .._sparse import as_gradient
from .._tensor import Tensor

__all__ = ["Optimizer"]

Group = dict[str, Any]
Parameters = Iterable[Tensor] | Iterable[tuple[str, Tensor]] | Iterable[Group]


def _listed(parameters: Any) -> list[Any]:
    if isinstance(parameters, Tensor | set):
        raise TypeError(f"parameters come in an ordered iterable, not {type(parameters).__name__}")
    return list(parameters)


def _named(groups: list[Group]) -> dict[str, tuple[int, Any]]:
    """For each name, the number of its group and its entry in "params"."""
    return {
        name: (number, entry)
        for number, group in enumerate(groups)
        for name, entry in zip(group.get("param_names", ()), group["params"], strict=False)
    }


def _saved_numbers(saved: list[Group], own: list[Group]) -> list[Any]:
    """For each of the optimizer's parameters in order, the number that it has in a state."""
    in_order = [number for group in saved for number in group["params"]]
    saved_places, own_places = _named(saved), _named(own)
    if len(own_places) != len(in_order) or own_places.keys() != saved_places.keys():
        return in_order
    for name, (group, _) in own_places.items():
        if (saved_group := saved_places[name][0]) != group:
            raise ValueError(f"{name!r} is in group {group}, but was saved in group {saved_group}")
    return [saved_places[name][1] for name in own_places]


class Optimizer:
    """Groups of parameters with their settings. A subclass adds `step`."""

    _applied = _skipped = 0  # as far as a scaler has told

    def __init__(self, params: Parameters, defaults: Group) -> None:
        self.defaults = defaults
        self.param_groups: list[Group] = []
        self.state: MutableMapping[Tensor, Any] = defaultdict(dict)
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
                    parameter.grad = as_gradient(
                        ops.zero_(ops.detach(parameter.grad)), parameter.dtype
                    )

    def step(self, closure: Callable[[], Any] | None = None) -> Any:
        raise NotImplementedError(f"{type(self).__name__} has no step()")

    def _count_step(self, applied: bool) -> None:
        self._applied += applied
        self._skipped += not applied

    def _step_counts(self) -> tuple[int, int]:
        return self._applied, self._skipped

    def _parameters(self) -> list[Tensor]:
        return [parameter for group in self.param_groups for parameter in group["params"]]

    def _numbered_groups(self) -> list[Group]:
        numbers = iter(range(len(self._parameters())))
        return [
            {key: deepcopy(value) for key, value in group.items() if key != "params"}
            | {"params": [next(numbers) for _ in group["params"]]}
            for group in self.param_groups
        ]

    def state_dict(self) -> dict[str, Any]:
        """The groups, with numbers for parameters, and the state under those numbers."""
        each = enumerate(self._parameters())
        state = {number: self.state[tensor] for number, tensor in each if tensor in self.state}
        counts = {"applied_steps": self._applied, "skipped_steps": self._skipped}
        return {"state": state, "param_groups": self._numbered_groups(), "halfstep": counts}

    def load_state_dict(self, state_dict: Mapping[str, Any]) -> None:
        """Takes copies of the settings and the state, or else nothing.

        Parameters go by their names if both sides have the same ones, and otherwise by their order.
        """
        if "members" in state_dict:
            raise ValueError("the state is that of a Joined optimizer, and this is a single one")
        for key in sorted({"param_groups", "state"} - state_dict.keys()):
            raise ValueError(f"this is no optimizer's state, as it has no {key!r}")
        saved = state_dict["param_groups"]
        sizes, own_sizes = ([len(g["params"]) for g in side] for side in (saved, self.param_groups))
        if sizes != own_sizes:
            raise ValueError(f"the state has groups of {sizes} parameters, not of {own_sizes}")
        numbers = _saved_numbers(saved, self.param_groups)
        if extra := state_dict["state"].keys() - set(numbers):
            raise ValueError(f"the state has entries for {list(extra)}, which no group lists")
        groups = [
            own
            | deepcopy(group)
            | {key: own[key] for key in own.keys() & {"params", "param_names"}}
            for own, group in zip(self.param_groups, saved, strict=True)
        ]
        states = [state_dict["state"].get(number, {}) for number in numbers]
        self._load(groups, states, state_dict.get("halfstep", {}))
        for own, group in zip(self.param_groups, groups, strict=True):
            own.update(group)

    def _load(self, groups: list[Group], states: list[Any], summary: Mapping[str, Any]) -> None:
        """`states` has an entry, perhaps empty, for each parameter in order."""
        pairs = zip(self._parameters(), deepcopy(states), strict=True)
        self.state = defaultdict(dict, {tensor: state for tensor, state in pairs if state})
        self._applied = summary.get("applied_steps", self._applied)
        self._skipped = summary.get("skipped_steps", self._skipped)

    def __repr__(self) -> str:
        settings = [{k: v for k, v in g.items() if k != "params"} for g in self.param_groups]
        return f"{type(self).__name__}({', '.join(map(str, settings))})"
