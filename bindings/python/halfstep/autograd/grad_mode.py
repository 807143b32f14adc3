"""Switching the recording of ops on and off, for the running task."""

from typing import Any, overload

from .. import _C
from .._modes import Function, Mode

__all__ = ["enable_grad", "inference_mode", "no_grad", "set_grad_enabled"]


class _GradMode(Mode[bool]):
    def __init__(self, enabled: bool) -> None:
        super().__init__(enabled, _C.is_grad_enabled, _C.set_grad_enabled)


@overload
def no_grad() -> Mode[bool]: ...
@overload
def no_grad(function: Function, /) -> Function: ...
def no_grad(function: Any = None, /) -> Any:
    """A context manager or decorator within which no op is recorded."""
    return _GradMode(False)(function) if function else _GradMode(False)


@overload
def enable_grad() -> Mode[bool]: ...
@overload
def enable_grad(function: Function, /) -> Function: ...
def enable_grad(function: Any = None, /) -> Any:
    """A context manager or decorator that undoes no_grad."""
    return _GradMode(True)(function) if function else _GradMode(True)


@overload
def inference_mode(mode: bool = True) -> Mode[bool]: ...
@overload
def inference_mode(mode: Function) -> Function: ...
def inference_mode(mode: Any = True) -> Any:
    """The same as no_grad, or as enable_grad if `mode` is false."""
    return no_grad(mode) if callable(mode) else _GradMode(not mode)


class set_grad_enabled(_GradMode):
    """Sets the mode at once. As a context manager or a decorator it also restores it."""

    def __init__(self, mode: bool) -> None:
        super().__init__(mode)
        self._before: bool | None = self._read()
        self._write(mode)

    def _undo_constructor(self) -> None:
        if self._before is not None:
            self._write(self._before)
            self._before = None

    def __enter__(self) -> Any:
        self._undo_constructor()
        return super().__enter__()

    def __call__(self, function: Function) -> Function:
        self._undo_constructor()
        return super().__call__(function)
