"""Sparse tensors: what PyTorch would call COO, with one sparse dimension and one dense one."""

from __future__ import annotations

import enum
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from . import _C, _creation, _types, ops

if TYPE_CHECKING:
    from ._tensor import Tensor


class layout(enum.Enum):
    """How a tensor keeps its elements."""

    strided = enum.auto()
    sparse_coo = enum.auto()

    def __repr__(self) -> str:
        return f"halfstep.{self.name}"

    __str__ = __repr__


strided = layout.strided
sparse_coo = layout.sparse_coo


def sparse_coo_tensor(
    indices: Any,
    values: Any,
    size: Sequence[int],
    *,
    dtype: _types.dtype | None = None,
    device: _types.device | str | None = None,
) -> Tensor:
    """A sparse [rows, features] from `indices` [1, count] and `values` [count, features]."""
    values = _creation.as_tensor(values, dtype=dtype, device=device)
    indices = _creation.as_tensor(indices, device=values.device)
    if indices.shape[:-1] != (1,) or len(size) != 2 or values.shape[1:] != (size[1],):
        raise ValueError(
            "indices must be [1, count], values [count, features] and size [rows, features], "
            f"but they are {list(indices.shape)}, {list(values.shape)} and {list(size)}"
        )
    return _C.sparse_new(ops.select(indices, 0, 0), values, size[0])


def coalesce(self: Tensor) -> Tensor:
    """An equal sparse tensor that names each of its rows once, in ascending order."""
    return self if is_coalesced(self) else _C.sparse_coalesce(self)


def is_coalesced(self: Tensor) -> bool:
    return _C.sparse_is_coalesced(self)


def indices(self: Tensor) -> Tensor:
    """The rows of a coalesced tensor, as [1, count]."""
    return ops.unsqueeze(_C.sparse_rows(self), 0)


def values(self: Tensor) -> Tensor:
    """The values of a coalesced tensor, as [count, features]."""
    return _C.sparse_values(self)


def to_dense(self: Tensor) -> Tensor:
    """A strided copy of a sparse tensor, or a strided tensor itself."""
    return _C.to_dense(self) if self.is_sparse else self


def as_gradient(gradient: Tensor, dtype: _types.dtype) -> Tensor:
    """`gradient` in the type that it has for a parameter of `dtype`. A sparse one stays wide."""
    stays_wide = gradient.is_sparse and dtype != _types.float64
    return gradient.to(_types.float32 if stays_wide else dtype)
