"""An optimizer's state as a checkpoint of the C library keeps it, put in PyTorch's shape."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from ._moments import step_tensor

_SWITCHES = ("amsgrad", "maximize", "nesterov")


def _take(flat: dict[str, Any], prefix: str) -> dict[str, Any]:
    """Removes the keys that start with `prefix`, and returns what follows it in each."""
    return {key[len(prefix) :]: flat.pop(key) for key in list(flat) if key.startswith(prefix)}


def _group(settings: dict[str, Any]) -> dict[str, Any]:
    group = {name: bool(value) if name in _SWITCHES else value for name, value in settings.items()}
    if "beta1" in group:
        group["betas"] = group.pop("beta1"), group.pop("beta2")
    return group | {"params": [], "param_names": []}


def _single(flat: dict[str, Any]) -> dict[str, Any]:
    groups: list[dict[str, Any]] = []
    while settings := _take(flat, f"groups.{len(groups)}."):
        groups.append(_group(settings))
    by_name: dict[str, dict[str, Any]] = defaultdict(dict)
    for key, value in _take(flat, "state.").items():
        name, _, field = key.rpartition(".")
        by_name[name][field] = value

    states = {}
    for number, (name, state) in enumerate(by_name.items()):
        group = groups[state.pop("group")]
        group["params"].append(number)
        group["param_names"].append(name)
        states[number] = state | {"step": step_tensor(state["step"])}
    return {"state": states, "param_groups": groups, "halfstep": flat}


def to_state_dict(state: Mapping[str, Any]) -> dict[str, Any]:
    """What `state_dict()` gives for the same optimizer, joined and wrapped in the same way."""
    flat = dict(state)
    scaler = _take(flat, "scaler.")
    members: list[dict[str, Any]] = []
    while member := _take(flat, f"members.{len(members)}."):
        members.append(_single(member))
    result = {"members": members} if members else _single(flat)
    return result | {"scaler": scaler} if scaler else result
