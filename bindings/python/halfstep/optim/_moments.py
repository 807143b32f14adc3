"""The attribute `state` of the library's optimizers: a view of the moments that they hold."""

from __future__ import annotations

from collections.abc import Iterator, MutableMapping
from typing import Any, NoReturn

from .. import _C, _types, ops
from .._creation import tensor
from .._tensor import Tensor


def step_tensor(count: int) -> Tensor:
    """PyTorch counts steps in float32, which is exact only so far."""
    return tensor(count, dtype=_types.float32 if count <= 2**24 else _types.float64, device="cpu")


def refuse_change() -> NoReturn:
    raise TypeError(
        "only the values of the moments can be changed through `state`; "
        "use load_state_dict(), or make a new optimizer"
    )


class _Moments(MutableMapping[str, Tensor]):
    """One parameter's. Assigning to a moment copies into it."""

    def __init__(self, entries: dict[str, Any]) -> None:
        self._entries = entries

    def __getitem__(self, name: str) -> Tensor:
        value: Any = self._entries[name]
        return step_tensor(value) if name == "step" else value

    def __setitem__(self, name: str, value: Tensor) -> None:
        if name not in self._entries or (name == "step" and value != self._entries[name]):
            refuse_change()
        if name != "step":
            ops.copy_(self._entries[name], ops.detach(value))

    def __delitem__(self, name: str) -> None:
        refuse_change()

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __repr__(self) -> str:
        return repr(dict(self))


class State(MutableMapping[Tensor, Any]):
    """It lists the parameters that have moments. The others give an empty mapping."""

    def __init__(self, handle: _C.Handle, groups: list[dict[str, Any]]) -> None:
        self._handle, self._groups = handle, groups
        self._ids: set[int] = set()

    def __getitem__(self, parameter: Tensor) -> _Moments:
        if id(parameter) not in self._ids:  # a group may have been added
            self._ids = {id(each) for group in self._groups for each in group["params"]}
        if id(parameter) not in self._ids:
            raise KeyError(parameter)
        return _Moments(_C.optim_moments(self._handle, (parameter,)))

    def __contains__(self, parameter: object) -> bool:
        return isinstance(parameter, Tensor) and bool(self.get(parameter))

    def __setitem__(self, parameter: Tensor, value: Any) -> None:
        refuse_change()

    def __delitem__(self, parameter: Tensor) -> None:
        refuse_change()

    def __iter__(self) -> Iterator[Tensor]:
        return (each for group in self._groups for each in group["params"] if self[each])

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __repr__(self) -> str:
        return repr(dict(self))
