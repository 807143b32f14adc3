"""Subscripts, as in PyTorch: ints, slices and None take a view, then tensors and lists select."""

from __future__ import annotations

import operator
from typing import TYPE_CHECKING, Any

from . import _C, _creation, _exchange, _types, ops

if TYPE_CHECKING:
    from ._tensor import Tensor


def _normalise(item: Any) -> Any:
    """One part of a key as None, an Ellipsis, a slice, a bool, an int or a tensor of rank > 0."""
    if item is None or item is ... or isinstance(item, slice | int):
        return item
    if isinstance(item, list | tuple | range) or _exchange.is_numpy(item):
        item = _creation.tensor(item, device=_types.CPU)
        item = item.long() if item.numel() == 0 else item
    if not isinstance(item, _C.TensorBase):
        if not hasattr(item, "__index__"):
            raise IndexError(f"a {type(item).__name__} is not an index")
        return operator.index(item)
    if item.dtype.is_floating_point:
        raise IndexError(f"an index holds integers or bools, not {item.dtype._name}")
    if item.dtype is _types.uint8:
        raise IndexError("an index of uint8 is ambiguous; call long() or bool()")
    return item.item() if item.ndim == 0 else item


def _dims_taken(item: Any) -> int:
    if isinstance(item, _C.TensorBase):
        return item.ndim if item.dtype is _types.bool else 1
    return 0 if item is None or item is ... or isinstance(item, bool) else 1


def resolve(tensor: Tensor, key: Any) -> tuple[Tensor, list[int], list[Tensor]]:
    """The view that the key takes, and the tensors that select from it, with their dimensions."""
    items = [_normalise(item) for item in (key if isinstance(key, tuple) else (key,))]
    spare = tensor.ndim - sum(map(_dims_taken, items))
    if spare < 0:
        raise IndexError(f"too many indices for a tensor of {tensor.ndim} dimensions")
    if sum(item is ... for item in items) > 1:
        raise IndexError("an index can have only one ellipsis")

    dim, dims, indices = 0, [], []
    for item in items:
        if isinstance(item, slice):
            if item.start is not None or item.stop is not None or item.step is not None:
                step = 1 if item.step is None else item.step
                tensor = ops.slice(tensor, dim, item.start, item.stop, step)
            dim += 1
        elif item is ...:
            dim += spare
        elif item is None:
            tensor = ops.unsqueeze(tensor, dim)
            dim += 1
        elif isinstance(item, int) and not isinstance(item, bool):
            tensor = ops.select(tensor, dim, item)
        else:
            if isinstance(item, bool):
                tensor, item = (
                    ops.unsqueeze(tensor, dim),
                    tensor.new_full([1], item, dtype=_types.bool),
                )
            dims.append(dim)
            indices.append(item.to(tensor.device) if item.is_cpu and not tensor.is_cpu else item)
            dim += _dims_taken(item)
    return tensor, dims, indices


def nonzero(input: Tensor, *, as_tuple: bool = False) -> Any:
    """The indices of the elements that are not zero: as rows, or a tensor for each dimension."""
    return ops.where(input) if as_tuple else ops.nonzero(input)


def read(tensor: Tensor, key: Any) -> Tensor:
    if type(key) is int and tensor.ndim > 0:
        return ops.select(tensor, 0, key)
    view, dims, indices = resolve(tensor, key)
    if indices:
        return ops.index(view, dims, indices)
    return ops.expand(view, view.shape) if view is tensor else view


def write(tensor: Tensor, key: Any, value: Any) -> None:
    view, dims, indices = resolve(tensor, key)
    if isinstance(value, int | float):
        if not indices:
            ops.fill_(view, value)
            return
        if indices[0].dtype is _types.bool and indices[0].shape == view.shape:
            ops.masked_fill_(view, indices[0], value)
            return
    if not isinstance(value, _C.TensorBase):
        value = tensor.new_tensor(value)
    if indices:
        ops.index_put_(view, dims, indices, value)
        return
    while value.ndim > view.ndim and value.size(0) == 1:
        value = ops.select(value, 0, 0)
    ops.copy_(view, value)
