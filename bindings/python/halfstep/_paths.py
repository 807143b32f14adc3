"""The module path, which says what part of a model the running task is in."""

from __future__ import annotations

import collections
import contextvars
import weakref
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from . import _C
from ._modes import Mode

if TYPE_CHECKING:
    from .nn._module import Module

# A module whose forward is running, its path, and the same for its caller.
Call = tuple["Module", str, "Call | None"]
running: contextvars.ContextVar[Call | None] = contextvars.ContextVar(
    "halfstep.running", default=None
)


def join(prefix: str, name: str) -> str:
    return f"{prefix}.{name}" if prefix and name else prefix or name


class module_path(Mode[str]):
    """A context manager or decorator that appends `name` to the module path.

    It names a part of a model that is no module, tells several models apart, or gives a submodule
    that is called by itself the path that it has in its model.
    """

    def __init__(self, name: str) -> None:
        super().__init__(name, _C.get_module_path, _C.set_module_path)

    def _within(self, outer: str) -> str:
        return join(outer, self._setting)


def _search(parent: Module, module: Module) -> tuple[str, ...] | None:
    waiting: collections.deque[tuple[Module, tuple[str, ...]]] = collections.deque([(parent, ())])
    seen = {id(parent)}
    while waiting:
        owner, route = waiting.popleft()
        for name, child in owner._modules.items():
            if child is module:
                return (*route, name)
            if child is not None and id(child) not in seen:
                seen.add(id(child))
                waiting.append((child, (*route, name)))
    return None


def _name_within(parent: Module, module: Module) -> str | None:
    """The shortest dotted name. It is remembered, but checked at each use, since trees change."""
    route = parent._routes.get(id(module))
    found: Module | None = parent
    for name in route or ():
        found = None if found is None else found._modules.get(name)
    if found is not module:
        route = _search(parent, module)
        if route is None:
            return None
        parent._routes[id(module)] = route
    return ".".join(route or ())


def _path_of(module: Module, call: Call | None, present: str) -> str:
    if call is None or call[0] is module:
        return present
    if (name := _name_within(call[0], module)) is not None:
        return join(present, name)
    # It was handed down as an argument, or belongs to no model and goes by its class.
    while (call := call[2]) is not None:
        if (name := _name_within(call[0], module)) is not None:
            return join(call[1], name)
    return join(present, type(module).__name__)


def call_module(
    module: Module, run: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
) -> Any:
    """Calls `run` under the module's path."""
    caller = running.get()
    outer = _C.get_module_path()
    path = _path_of(module, caller, outer)
    token = running.set((module, path, caller))
    try:
        _C.set_module_path(path)
        return run(*args, **kwargs)
    finally:
        running.reset(token)
        _C.set_module_path(outer)


def resumable(function: Callable[..., Any]) -> Callable[..., Any]:
    """`function`, such that the modules which it calls in backward are named as they are now."""
    # The graph will hold it. A module may hold the graph, and no collector could see that cycle.
    callers: list[tuple[weakref.ref[Module], str]] = []
    call = running.get()
    while call is not None:
        callers.append((weakref.ref(call[0]), call[1]))
        call = call[2]

    def resumed(*args: Any) -> Any:
        call: Call | None = None
        for reference, path in reversed(callers):
            if (module := reference()) is not None:
                call = (module, path, call)
        token = running.set(call)
        try:
            return function(*args)
        finally:
            running.reset(token)

    return resumed
