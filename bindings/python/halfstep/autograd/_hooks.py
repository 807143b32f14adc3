"""Hooks on a tensor's gradient."""

from __future__ import annotations

import weakref
from collections.abc import Callable
from typing import TYPE_CHECKING, Self

from .. import _C

if TYPE_CHECKING:
    from .._tensor import Tensor


class Hook:
    """A registered hook. It is also a context manager that removes it."""

    def __init__(self, tensor: Tensor, function: Callable[[Tensor], Tensor | None]) -> None:
        def call(gradient: Tensor) -> tuple[Tensor, ...]:
            replacement = function(gradient)
            return () if replacement is None else (replacement,)

        # The collector cannot see into the graph, and a parameter's hook often refers to its
        # module. So a leaf's object owns the hook, and the graph has only a weak reference.
        owner = tensor._leaf_hooks() if tensor.is_leaf else None
        self._handle = _C.hook_add(tensor, call if owner is None else _weakly(call))
        self._owner = None if owner is None else weakref.ref(owner)
        if owner is not None:
            owner.calls[self._handle] = call

    def remove(self) -> None:
        _C.hook_remove(self._handle)
        if self._owner and (owner := self._owner()):
            owner.calls.pop(self._handle, None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.remove()


class LeafHooks:
    def __init__(self) -> None:
        self.calls: dict[_C.Handle, object] = {}


def _weakly(call: Callable[[Tensor], tuple[Tensor, ...]]) -> Callable[[Tensor], tuple[Tensor, ...]]:
    reference = weakref.ref(call)
    return lambda gradient: alive(gradient) if (alive := reference()) else ()


def retain_grad(tensor: Tensor) -> None:
    reference = weakref.ref(tensor)

    def keep(gradient: Tensor) -> None:
        if (alive := reference()) is not None:
            alive.grad = gradient.clone() if alive.grad is None else alive.grad + gradient

    Hook(tensor, keep)
