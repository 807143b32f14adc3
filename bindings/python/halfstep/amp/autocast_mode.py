"""Regions in which each op runs in the precision that suits it."""

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from .. import _C, _types
from .._modes import Mode
from ._policy import Policy

if TYPE_CHECKING:
    from ..nn import Module

__all__ = ["autocast", "custom_bwd", "custom_fwd"]

Wrapped = TypeVar("Wrapped", bound="Module")

_CAST_TYPES = (_types.float32, _types.float16, _types.bfloat16)


# A type, and a policy unless it is inherited.
_Region = tuple[_types.dtype, Policy | None]


class autocast(Mode[_Region]):
    """A context manager or decorator for a region of the running task.

    A region with no `policy` inherits the one in force.

    One table serves every device, so `device_type` only picks the default `dtype`: bfloat16 for
    "cpu" and float16 otherwise. No cast is cached, so `cache_enabled` has no effect.
    """

    def __init__(
        self,
        device_type: str,
        dtype: _types.dtype | None = None,
        enabled: bool = True,
        cache_enabled: bool | None = None,
        *,
        policy: Policy | None = None,
    ) -> None:
        if not isinstance(device_type, str):
            raise ValueError(f"device_type must be a string such as 'cpu', not {device_type!r}")
        chosen = (dtype or _default_dtype(device_type)) if enabled else _types.float32
        if policy is not None and not isinstance(policy, Policy):
            raise TypeError(f"policy must be a halfstep.amp.Policy or None, not {policy!r}")
        super().__init__((chosen, policy), _read_region if policy else _read_type, _write_region)


def _read_type() -> _Region:
    return _C.get_autocast(), None


def _read_region() -> _Region:
    return _C.get_autocast(), get_autocast_policy()


def _write_region(region: _Region) -> None:
    dtype, policy = region
    if policy is None:
        _C.set_autocast(dtype)
    else:
        _C.set_autocast(dtype, policy._handle)


def _default_dtype(device_type: str) -> _types.dtype:
    return _types.bfloat16 if device_type == "cpu" else _types.float16


def is_autocast_enabled(device_type: str = "cpu") -> bool:
    """Whether the running task is in a region."""
    return _C.get_autocast() is not _types.float32


def get_autocast_dtype(device_type: str = "cpu") -> _types.dtype:
    """The type of the innermost region, or the default outside one."""
    return _C.get_autocast() if is_autocast_enabled() else _default_dtype(device_type)


def get_autocast_policy() -> Policy:
    """The policy in force, which is `Policy()` if no region has named one."""
    return Policy._of(_C.get_policy())


def wrap(module: Wrapped, dtype: _types.dtype | None, policy: Policy | None = None) -> Wrapped:
    """Makes each call of `module` run in a region of its own, and returns the module.

    Its names and its state dict stay as they are. float32 switches autocast off inside it, and None
    undoes the wrapping.
    """
    if dtype not in _CAST_TYPES and (dtype, policy) != (None, None):
        raise TypeError(f"dtype must be float16, bfloat16 or float32, not {dtype!r}")
    module._region = None if dtype is None else autocast("cpu", dtype, policy=policy)
    return module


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
        if type(value) in (list, tuple):
            return type(value)(map(cast, value))
        if type(value) is dict:
            return {key: cast(item) for key, item in value.items()}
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
