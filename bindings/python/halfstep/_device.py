"""Devices: their names, and the default one."""

from __future__ import annotations

import functools
import re
from typing import Any

from . import _C
from .errors import ArgumentError, UnsupportedError

_NAME = re.compile(r"([a-z][a-z0-9_]*)(?::(0|[1-9][0-9]*))?")


class device:
    """Where a tensor's elements live, such as "cpu" or "toy:1". With no index it is device 0.

    It is only a name, so its backend need not be loaded until it is used.
    """

    __slots__ = ("_index", "_type")

    def __init__(self, type: str | device, index: int | None = None) -> None:
        if not isinstance(type, str | device) or not isinstance(index, int | None):
            raise TypeError(f"a device is named by a string and an index, not {type!r}, {index!r}")
        name = str(type) if index is None else f"{type}:{index}"
        match = _NAME.fullmatch(name)
        if not match:
            raise ArgumentError(f"{name!r} is not the name of a device, such as 'cpu' or 'toy:1'")
        self._type: str = match[1]
        self._index = None if match[2] is None else int(match[2])

    @property
    def type(self) -> str:
        return self._type

    @property
    def index(self) -> int | None:
        return self._index

    @property
    def _number(self) -> int:
        """The library's hst_device. It raises if there is no such device."""
        return _number_of(str(self))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, device) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[str, int]:
        return self._type, self._index or 0

    def __reduce__(self) -> tuple[Any, ...]:
        return device, (str(self),)

    def __str__(self) -> str:
        return self._type if self._index is None else f"{self._type}:{self._index}"

    def __repr__(self) -> str:
        index = "" if self._index is None else f", index={self._index}"
        return f"device(type={self._type!r}{index})"


# A backend that has loaded stays, so these answers do too.
_number_of = functools.cache(_C.device_parse)


@functools.cache
def numbered(number: int) -> device:
    return device(_C.device_name(number))


def existing(name: device | str) -> device:
    """The device as its tensors report it. It raises if there is none of that name."""
    return numbered(device(name)._number)


CPU = device("cpu")


def cuda(which: device | str | int | None) -> device:
    return device("cuda", which) if which is None or isinstance(which, int) else device(which)


@functools.cache
def cuda_count() -> int:
    """Loads the CUDA backend, if it can be."""
    try:
        return _C.device_count(_number_of("cuda"))
    except UnsupportedError:
        return 0


def get_default_device() -> device:
    return _C.get_default_device() or CPU


def set_default_device(device: device | str | None) -> None:
    """Sets where factories put a tensor if no device is named. It holds for every thread."""
    _C.set_default_device(None if device is None else existing(device))
