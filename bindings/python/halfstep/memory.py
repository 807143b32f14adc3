"""The allocator of tensor elements, which belongs to the process, and reads of them by the host."""

from . import _C

_LIVE_TENSORS, _LIVE_BYTES, _PEAK_BYTES, _CACHED_BYTES = range(4)


def live_tensors() -> int:
    """How many tensors exist, those that graphs and optimizers hold included."""
    return _C.memory_read(_LIVE_TENSORS)


def memory_allocated() -> int:
    """The bytes in use."""
    return _C.memory_read(_LIVE_BYTES)


def max_memory_allocated() -> int:
    """The most bytes in use since reset_peak_memory_stats()."""
    return _C.memory_read(_PEAK_BYTES)


def memory_reserved() -> int:
    """The bytes in use, and those kept for reuse."""
    return memory_allocated() + _C.memory_read(_CACHED_BYTES)


def reset_peak_memory_stats() -> None:
    _C.memory_reset_peak()


def empty_cache() -> None:
    """Gives the bytes kept for reuse back to the system."""
    _C.memory_empty_cache()


def set_limit(limit: int | None) -> None:
    """Makes an allocation that would pass `limit` bytes in use raise OutOfMemoryError."""
    _C.memory_set_limit(limit or 0)


def host_reads() -> int:
    """How often this thread has read tensor values: by item(), tolist(), numpy() and their kin, or
    inside the library."""
    return _C.host_reads()
