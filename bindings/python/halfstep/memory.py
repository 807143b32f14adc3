"""The allocator of tensor elements, which belongs to the process, and reads of them by the host.

Each device has its own counters and limit.
"""

from . import _C, _device

__all__ = [
    "empty_cache",
    "host_reads",
    "live_tensors",
    "max_memory_allocated",
    "memory_allocated",
    "memory_reserved",
    "reset_peak_memory_stats",
    "set_limit",
]

_LIVE_TENSORS, _LIVE_BYTES, _PEAK_BYTES, _CACHED_BYTES = range(4)
_Device = _device.device | str


def _number(device: _Device) -> int:
    return _device.device(device)._number


def live_tensors() -> int:
    """How many tensors exist on all devices, those that graphs and optimizers hold included."""
    return _C.memory_read(_number("cpu"), _LIVE_TENSORS)


def memory_allocated(device: _Device = "cpu") -> int:
    """The bytes in use."""
    return _C.memory_read(_number(device), _LIVE_BYTES)


def max_memory_allocated(device: _Device = "cpu") -> int:
    """The most bytes in use since reset_peak_memory_stats()."""
    return _C.memory_read(_number(device), _PEAK_BYTES)


def memory_reserved(device: _Device = "cpu") -> int:
    """The bytes in use, and those kept for reuse."""
    return memory_allocated(device) + _C.memory_read(_number(device), _CACHED_BYTES)


def reset_peak_memory_stats(device: _Device = "cpu") -> None:
    _C.memory_reset_peak(_number(device))


def empty_cache() -> None:
    """Gives back the bytes kept for reuse on every device, once no queued work uses them."""
    _C.memory_empty_cache()


def set_limit(limit: int | None, device: _Device = "cpu") -> None:
    """Makes an allocation that would pass `limit` bytes in use raise OutOfMemoryError."""
    _C.memory_set_limit(_number(device), limit or 0)


def host_reads() -> int:
    """How often this thread has read tensor values: by item(), tolist(), numpy() and their kin, or
    inside the library."""
    return _C.host_reads()
