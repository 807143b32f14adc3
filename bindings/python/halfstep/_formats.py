"""Memory formats: the orders that a tensor's dimensions can be given in memory."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import ops
from .errors import ArgumentError, ShapeError

if TYPE_CHECKING:
    from ._tensor import Tensor


class memory_format:
    """An order of dimensions. There is one object for each."""

    __slots__ = ("_name",)

    def __init__(self, name: str) -> None:
        self._name = name

    def __repr__(self) -> str:
        return f"halfstep.{self._name}"

    def __reduce__(self) -> str:
        return self._name


contiguous_format = memory_format("contiguous_format")
channels_last = memory_format("channels_last")
preserve_format = memory_format("preserve_format")


def checked(given: object) -> memory_format:
    if not isinstance(given, memory_format):
        raise TypeError(f"{given!r} is not a memory format")
    return given


def _outermost_first(rank: int, order: memory_format) -> list[int]:
    if checked(order) is preserve_format:
        raise ArgumentError("preserve_format names no order of its own; it is for clone and to")
    if order is channels_last and rank != 4:
        raise ShapeError(f"channels_last needs 4 dimensions, [N, C, H, W], not {rank}")
    return [0, 2, 3, 1] if order is channels_last else list(range(rank))


def _wrong_dims(tensor: Tensor, order: memory_format) -> list[int]:
    """The dimensions whose strides are not those of a new tensor in this order."""
    sizes, strides = tensor.shape, tensor.stride()
    wrong, expected = [], 1
    for dim in reversed(_outermost_first(tensor.ndim, order)):
        if strides[dim] != expected:
            wrong.append(dim)
        expected *= max(sizes[dim], 1)
    return wrong


def is_contiguous(self: Tensor, memory_format: memory_format = contiguous_format) -> bool:
    """Whether the elements lie in this order with no gaps."""
    order = contiguous_format if memory_format is preserve_format else memory_format
    if self.is_sparse or (order is channels_last and self.ndim != 4):
        return False
    return all(self.size(dim) == 1 for dim in _wrong_dims(self, order)) or self.numel() == 0


def _copy(tensor: Tensor, order: memory_format) -> Tensor:
    room = empty(tensor.shape, dtype=tensor.dtype, device=tensor.device, memory_format=order)
    return room.copy_(tensor)


def contiguous(self: Tensor, memory_format: memory_format = contiguous_format) -> Tensor:
    """The tensor itself if it lies in this order with no gaps, and otherwise such a copy."""
    if memory_format is contiguous_format:
        return ops.contiguous(self)
    if is_contiguous(self, memory_format):
        return self
    return _copy(self, memory_format)


def clone(input: Tensor, *, memory_format: memory_format | None = None) -> Tensor:
    """A copy, which keeps the order of the dimensions in memory unless it is given another."""
    if memory_format is None or memory_format is preserve_format:
        return ops.clone(input)
    return _copy(input, memory_format)


def in_format(tensor: Tensor, order: memory_format | None) -> Tensor:
    """For `to`. Unlike contiguous() it sets the strides of images' dimensions of size 1 as well,
    since those decide the format of a convolution's result."""
    if order is None or order is preserve_format:
        return tensor
    fits = not _wrong_dims(tensor, order) if tensor.ndim == 4 else is_contiguous(tensor, order)
    return tensor if fits else clone(tensor, memory_format=order)


def empty(*size: Any, memory_format: memory_format | None = None, **options: Any) -> Tensor:
    """A tensor whose elements are not set, of f32 and row-major unless told otherwise."""
    if memory_format is None or memory_format is contiguous_format:
        return ops.empty(*size, **options)
    requires_grad = options.pop("requires_grad", False)
    block = ops.empty(*size, **options)
    dims = _outermost_first(block.ndim, memory_format)
    arranged = block.view([block.size(dim) for dim in dims]).permute(0, 3, 1, 2)
    return arranged.detach().requires_grad_(requires_grad)
