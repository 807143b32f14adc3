"""Element types, devices and sizes."""

from __future__ import annotations

import builtins
import math
from typing import Any, Self, SupportsIndex, overload

from ._device import CPU as CPU, device as device


class dtype:
    """The type of a tensor's elements. There is one object for each."""

    __slots__ = ("_name", "is_floating_point", "is_signed", "itemsize")
    is_complex = False

    def __init__(self, name: str, itemsize: builtins.int) -> None:
        self._name = name
        self.itemsize = itemsize
        self.is_floating_point = "float" in name
        self.is_signed = name not in ("uint8", "bool")

    def __repr__(self) -> str:
        return f"halfstep.{self._name}"

    def __reduce__(self) -> str:
        return self._name


float32: dtype = dtype("float32", 4)
float16: dtype = dtype("float16", 2)
bfloat16: dtype = dtype("bfloat16", 2)
float64: dtype = dtype("float64", 8)
int64: dtype = dtype("int64", 8)
int32: dtype = dtype("int32", 4)
uint8: dtype = dtype("uint8", 1)
bool: dtype = dtype("bool", 1)

# In the order of hst_dtype.
DTYPES = (float32, float16, bfloat16, float64, int64, int32, uint8, bool)

_OF_BUILTINS: dict[object, dtype] = {float: float64, int: int64, builtins.bool: bool}


def as_dtype(given: object) -> dtype:
    """A dtype, or the one that Python's float, int or bool stands for."""
    if isinstance(given, dtype):
        return given
    if isinstance(given, type) and given in _OF_BUILTINS:
        return _OF_BUILTINS[given]
    raise TypeError(f"{given!r} is not a dtype")


class finfo:
    """The limits of a floating type."""

    def __init__(self, type: dtype = float32) -> None:
        if not type.is_floating_point:
            raise TypeError(f"finfo needs a floating type; use iinfo for {type}")
        fraction_bits = {float16: 10, bfloat16: 7, float32: 23, float64: 52}[type]
        self.bits = 8 * type.itemsize
        max_exponent = 2 ** (self.bits - fraction_bits - 2) - 1
        self.eps = math.ldexp(1, -fraction_bits)
        self.max = math.ldexp(2 - self.eps, max_exponent)
        self.min = -self.max
        self.tiny = self.smallest_normal = math.ldexp(1, 1 - max_exponent)
        self.resolution = float(f"1e{math.ceil(math.log10(self.eps))}")
        self.dtype = type._name

    def __repr__(self) -> str:
        return f"finfo(max={self.max:g}, eps={self.eps:g}, tiny={self.tiny:g}, dtype={self.dtype})"


class iinfo:
    """The limits of an integer type."""

    def __init__(self, type: dtype) -> None:
        if type.is_floating_point or type is bool:
            raise TypeError(f"iinfo needs an integer type, not {type}")
        self.bits = 8 * type.itemsize
        self.min = -(1 << (self.bits - 1)) if type.is_signed else 0
        self.max = self.min + (1 << self.bits) - 1
        self.dtype = type._name

    def __repr__(self) -> str:
        return f"iinfo(min={self.min}, max={self.max}, dtype={self.dtype})"


class Size(tuple[int, ...]):
    """The sizes of a tensor."""

    __slots__ = ()

    def numel(self) -> int:
        return math.prod(self)

    @overload
    def __getitem__(self, key: SupportsIndex) -> int: ...
    @overload
    def __getitem__(self, key: slice) -> Self: ...
    def __getitem__(self, key: Any) -> Any:
        item = tuple.__getitem__(self, key)
        return Size(item) if isinstance(key, slice) else item

    def __add__(self, other: tuple[int, ...]) -> Size:  # type: ignore[override]
        return Size((*self, *other)) if isinstance(other, tuple) else NotImplemented

    def __repr__(self) -> str:
        return f"halfstep.Size({list(self)})"
