"""The devices other than the CPU."""

from __future__ import annotations

import itertools

from . import _C, _device, _streams, memory
from ._streams import (
    current_stream,
    default_stream,
    set_stream,
)
from .memory import empty_cache

__all__ = [
    "current_accelerator",
    "current_stream",
    "default_stream",
    "device_count",
    "devices",
    "empty_cache",
    "fallback_calls",
    "get_property",
    "is_available",
    "max_memory_allocated",
    "memory_allocated",
    "memory_reserved",
    "reset_peak_memory_stats",
    "set_property",
    "set_stream",
    "synchronize",
]


def devices() -> list[_device.device]:
    """Every device of every backend, in the order in which they were loaded, without the CPU."""
    _streams.first_backend()
    backends = itertools.takewhile(bool, map(_C.backend_at, itertools.count(1)))
    return [
        _device.device(name, index)
        for name, count in filter(None, backends)
        for index in range(count)
    ]


def is_available() -> bool:
    return bool(devices())


def current_accelerator(check_available: bool = False) -> _device.device | None:
    """The backend that was loaded first, or None."""
    return next((_device.device(found.type) for found in devices()), None)


def device_count() -> int:
    """How many devices that backend has."""
    first = _streams.first_backend()
    return first[1] if first else 0


def synchronize(device: _streams.DeviceLike = None, /) -> None:
    """Waits for a device, or for all. It raises any fault that their queued work found."""
    for chosen in devices() if device is None else [_streams.accelerator_device(device)]:
        _C.device_synchronize(chosen._number)


def fallback_calls(device: _device.device | str) -> int:
    """How many ops the device's backend has run on the CPU, for want of kernels of its own."""
    return _C.fallback_calls(_device.device(device)._number)


def get_property(device: _device.device | str, name: str) -> int:
    """An option or a counter that the device's backend offers."""
    return _C.device_get(_device.device(device)._number, name)


def set_property(device: _device.device | str, name: str, value: int) -> None:
    _C.device_set(_device.device(device)._number, name, value)


def memory_allocated(device: _streams.DeviceLike = None, /) -> int:
    return memory.memory_allocated(_streams.accelerator_device(device))


def max_memory_allocated(device: _streams.DeviceLike = None, /) -> int:
    return memory.max_memory_allocated(_streams.accelerator_device(device))


def memory_reserved(device: _streams.DeviceLike = None, /) -> int:
    return memory.memory_reserved(_streams.accelerator_device(device))


def reset_peak_memory_stats(device: _streams.DeviceLike = None, /) -> None:
    memory.reset_peak_memory_stats(_streams.accelerator_device(device))
