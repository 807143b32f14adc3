"""Regions in which each op runs in the precision that suits it."""

from .. import _C, _types
from .._modes import Mode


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
