"""Hooks on a tensor's gradient."""

from __future__ import annotations

import weakref
from collections.abc import Callable
from typing import TYPE_CHECKING, Self

from .. import _C

if TYPE_CHECKING:
    from .._tensor import Tensor

_Call = Callable[["Tensor"], tuple["Tensor", ...]]


class _Link:
    """What the graph calls. It keeps the call alive unless that has another owner."""

    def __init__(self, call: _Call) -> None:
        self.weak = weakref.ref(call)
        self.strong: _Call | None = call

    def __call__(self, gradient: Tensor) -> tuple[Tensor, ...]:
        call = self.weak()
        return call(gradient) if call else ()


class LeafHooks:
    """Owns a leaf's hooks for as long as the leaf's object lives.

    A parameter's hook often refers to its module, and the collector would not find that cycle if it
    passed through the graph.
    """

    def __init__(self) -> None:
        self.calls: dict[_Link, _Call | None] = {}

    def take(self, link: _Link) -> None:
        self.calls[link], link.strong = link.strong, None

    def __del__(self) -> None:
        # A graph may outlive the object. If a cycle is being collected, these give None.
        for link in self.calls:
            link.strong = link.weak()


class Hook:
    """A registered hook. It is also a context manager that removes it."""

    def __init__(self, tensor: Tensor, function: Callable[[Tensor], Tensor | None]) -> None:
        def call(gradient: Tensor) -> tuple[Tensor, ...]:
            replacement = function(gradient)
            return () if replacement is None else (replacement,)

        self._link = _Link(call)
        self._handle = _C.hook_add(tensor, self._link)
        self._owner = None
        if tensor.is_leaf:
            tensor._leaf_hooks().take(self._link)
            self._owner = weakref.ref(tensor._leaf_hooks())

    def remove(self) -> None:
        _C.hook_remove(self._handle)
        self._link.strong = None
        if self._owner and (owner := self._owner()):
            owner.calls.pop(self._link, None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.remove()
