"""Regions in which each op runs in the precision that suits it."""

import functools
from collections.abc import Callable
from typing import Any

from .. import _C, _types
from .._modes import Mode

_CAST_TYPES = (_types.float32, _types.float16, _types.bfloat16)


class autocast(Mode[_types.dtype]):
    """A context manager or decorator for a region of the running task.

    One policy serves every device, so `device_type` only picks the default `dtype`: bfloat16 for
    "cpu" and float16 otherwise. No cast is cached, so `cache_enabled` has no effect.
    """

    def __init__(
        self,
        device_type: str,
        dtype: _types.dtype | None = None,
        enabled: bool = True,
        cache_enabled: bool | None = None,
    ) -> None:
        if not isinstance(device_type, str):
            raise ValueError(f"device_type must be a string such as 'cpu', not {device_type!r}")
        chosen = (dtype or _default_dtype(device_type)) if enabled else _types.float32
        super().__init__(chosen, _C.get_autocast, _C.set_autocast)


def _default_dtype(device_type: str) -> _types.dtype:
    return _types.bfloat16 if device_type == "cpu" else _types.float16


def is_autocast_enabled(device_type: str = "cpu") -> bool:
    """Whether the running task is in a region."""
    return _C.get_autocast() is not _types.float32


def get_autocast_dtype(device_type: str = "cpu") -> _types.dtype:
    """The type of the innermost region, or the default outside one."""
    return _C.get_autocast() if is_autocast_enabled() else _default_dtype(device_type)


def custom_fwd(
    fwd: Callable[..., Any] | None = None,
    *,
    device_type: str,
    cast_inputs: _types.dtype | None = None,
) -> Any:
    """Decorates a Function's forward. In a region, `cast_inputs` gives its floating arguments that
    type and switches autocast off within it."""
    if fwd is None:
        return functools.partial(custom_fwd, device_type=device_type, cast_inputs=cast_inputs)

    def cast(value: Any) -> Any:
        is_cast = isinstance(value, _C.TensorBase) and value.dtype in _CAST_TYPES
        return value.to(cast_inputs) if is_cast else value

    @functools.wraps(fwd)
    def forward(ctx: Any, *args: Any) -> Any:
        ctx._is_autocast = cast_inputs is None and is_autocast_enabled()
        if cast_inputs is None or not is_autocast_enabled():
            return fwd(ctx, *args)
        with autocast(device_type, enabled=False):
            return fwd(ctx, *map(cast, args))

    return forward


def custom_bwd(bwd: Callable[..., Any] | None = None, *, device_type: str) -> Any:
    """Decorates the backward that goes with custom_fwd, so that it has the same region."""
    if bwd is None:
        return functools.partial(custom_bwd, device_type=device_type)

    @functools.wraps(bwd)
    def backward(ctx: Any, *gradients: Any) -> Any:
        with autocast(device_type, get_autocast_dtype(), enabled=ctx._is_autocast):
            return bwd(ctx, *gradients)

    return backward
