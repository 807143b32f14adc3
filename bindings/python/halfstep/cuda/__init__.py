"""NVIDIA GPUs. A script may ask `is_available` and `device_count`, and seed, without one."""

from __future__ import annotations

from contextlib import AbstractContextManager, nullcontext
from typing import Any

from .. import _C, _device, _streams, accelerator, memory, random
from . import amp

__all__ = [
    "Event",
    "Stream",
    "amp",
    "current_device",
    "current_stream",
    "default_stream",
    "device_count",
    "empty_cache",
    "is_available",
    "is_bf16_supported",
    "manual_seed",
    "manual_seed_all",
    "max_memory_allocated",
    "mem_get_info",
    "memory_allocated",
    "memory_reserved",
    "reset_peak_memory_stats",
    "stream",
    "synchronize",
]


def _gpu(device: _streams.DeviceLike) -> _device.device:
    return _device.existing(_device.cuda(device))


def device_count() -> int:
    return _device.cuda_count()


def is_available() -> bool:
    """If it is not, moving a tensor there raises an error that says what is missing."""
    return device_count() > 0


def is_bf16_supported(including_emulation: bool = True) -> bool:
    return is_available()


def current_device() -> int:
    """Always 0, which is what "cuda" means: there is no current device to set."""
    return _gpu(0).index or 0


def manual_seed(seed: int) -> None:
    """All devices draw from one generator, so with a GPU this is `halfstep.manual_seed`."""
    if is_available():
        random.manual_seed(seed)


manual_seed_all = manual_seed


def synchronize(device: _streams.DeviceLike = None) -> None:
    accelerator.synchronize(_gpu(device))


class Stream(_streams.Stream):
    def __init__(self, device: _streams.DeviceLike = None, priority: int = 0) -> None:
        super().__init__(_gpu(device), priority=priority)


class Event(_streams.Event):
    def __init__(
        self, enable_timing: bool = False, blocking: bool = False, interprocess: bool = False
    ) -> None:
        super().__init__(_gpu(None), blocking=blocking, interprocess=interprocess)


def stream(stream: _streams.Stream | None) -> AbstractContextManager[Any]:
    return nullcontext() if stream is None else stream


def current_stream(device: _streams.DeviceLike = None) -> _streams.Stream:
    return _streams.current_stream(_gpu(device))


def default_stream(device: _streams.DeviceLike = None) -> _streams.Stream:
    return _streams.default_stream(_gpu(device))


def empty_cache() -> None:
    memory.empty_cache()


def memory_allocated(device: _streams.DeviceLike = None) -> int:
    return memory.memory_allocated(_gpu(device))


def max_memory_allocated(device: _streams.DeviceLike = None) -> int:
    return memory.max_memory_allocated(_gpu(device))


def memory_reserved(device: _streams.DeviceLike = None) -> int:
    return memory.memory_reserved(_gpu(device))


def reset_peak_memory_stats(device: _streams.DeviceLike = None) -> None:
    memory.reset_peak_memory_stats(_gpu(device))


def mem_get_info(device: _streams.DeviceLike = None) -> tuple[int, int]:
    number = _gpu(device)._number
    return _C.device_get(number, "free_bytes"), _C.device_get(number, "total_bytes")
