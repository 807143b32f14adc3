"""Tensors from Python's and NumPy's data."""

from __future__ import annotations

import array
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, cast

from . import _C, _exchange, _types, ops
from .errors import ArgumentError

if TYPE_CHECKING:
    from ._tensor import Tensor

_MAX_RANK = 8
_NUMBERS = {bool, int, float}
_Device = _types.device | str | None


def _is_array(data: object) -> bool:
    return isinstance(data, _C.TensorBase) or _exchange.is_numpy(data)


def _dtype_of(item: Any) -> _types.dtype:
    if _is_array(item):
        return as_tensor(item, device=_types.CPU if _exchange.is_numpy(item) else None).dtype
    if isinstance(item, float):
        return _types.float32
    if isinstance(item, int):
        return _types.bool if isinstance(item, bool) else _types.int64
    raise TypeError(f"a tensor holds real numbers, not {type(item).__name__}")


def _widest(dtypes: set[_types.dtype]) -> _types.dtype:
    widest = max(dtypes, key=lambda dtype: (dtype.is_floating_point, dtype.itemsize, dtype._name))
    is_tie = widest.itemsize == 2 and {_types.float16, _types.bfloat16} <= dtypes
    return _types.float32 if is_tie else widest


def _flatten(data: Any) -> tuple[list[Any], list[int], _types.dtype]:
    """The numbers of nested sequences and arrays, their sizes, and the type that holds them."""
    items, sizes = [data], list[int]()
    array_dtypes = set[_types.dtype]()
    while not set(map(type, items)) <= _NUMBERS:
        array_dtypes.update(_dtype_of(item) for item in items if _is_array(item))
        items = [item.tolist() if _is_array(item) else item for item in items]
        lengths = {
            len(item) if isinstance(item, Sequence) and not isinstance(item, str) else None
            for item in items
        }
        if len(lengths) > 1:
            raise ValueError(f"the sequences at dimension {len(sizes)} differ in length")
        length = lengths.pop()
        if length is None:
            break
        if len(sizes) == _MAX_RANK:
            raise ValueError(f"a tensor has at most {_MAX_RANK} dimensions")
        sizes.append(length)
        items = [inner for item in items for inner in item]

    one_of_each_type = dict(zip(map(type, items), items, strict=True)).values()
    dtypes = set(map(_dtype_of, one_of_each_type))
    # Numbers that came out of arrays have those arrays' types, unless floats were mixed in.
    if array_dtypes and any(dtype.is_floating_point for dtype in array_dtypes):
        dtypes = set()
    elif array_dtypes:
        dtypes &= {_types.float32}
    return items, sizes, _widest(dtypes | array_dtypes or {_types.float32})


def _from_sequences(data: Any, dtype: _types.dtype | None, device: _Device) -> Tensor:
    items, sizes, found = _flatten(data)
    dtype = dtype or found
    if items and dtype in (_types.uint8, _types.int32):
        limits = _types.iinfo(dtype)
        if not limits.min <= min(items) <= max(items) < limits.max + 1:
            raise ArgumentError(f"tensor: {dtype._name} holds only {limits.min} to {limits.max}")
    is_real = found.is_floating_point or dtype.is_floating_point
    code, wide = ("d", _types.float64) if is_real else ("q", _types.int64)
    flat = _C.from_buffer(array.array(code, items), wide) if items else ops.empty(0, device="cpu")
    return _copy(flat.view(sizes), dtype, device)


def _copy(source: Tensor, dtype: _types.dtype, device: _Device) -> Tensor:
    return ops.empty(source.shape, dtype=dtype, device=device).copy_(source.detach())


def tensor(
    data: Any,
    *,
    dtype: _types.dtype | None = None,
    device: _types.device | str | None = None,
    requires_grad: bool = False,
) -> Tensor:
    """A new leaf with a copy of a number, nested sequences, an array or a tensor."""
    if device is None and isinstance(data, _C.TensorBase):
        device = cast("Tensor", data).device
    dtype = None if dtype is None else _types.as_dtype(dtype)
    if _is_array(data):
        source = _exchange.copy_of_numpy(data) if _exchange.is_numpy(data) else data
        result = _copy(source, dtype or source.dtype, device)
    else:
        result = _from_sequences(data, dtype, device)
    return result.requires_grad_(requires_grad)


def as_tensor(
    data: Any, dtype: _types.dtype | None = None, device: _types.device | str | None = None
) -> Tensor:
    """Like tensor(), but it shares the elements where it can, and keeps a tensor's history."""
    if device is None and not isinstance(data, _C.TensorBase):
        device = _C.get_default_device()
    if _exchange.is_numpy(data) and data.flags.writeable:
        try:
            data = _exchange.from_numpy(data)
        except (TypeError, ValueError):
            data = _exchange.copy_of_numpy(data)
    if not isinstance(data, _C.TensorBase):
        return tensor(data, dtype=dtype, device=device)
    return cast("Tensor", data).to(dtype=dtype, device=device)
