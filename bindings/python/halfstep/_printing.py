"""A tensor as text, laid out as PyTorch does."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from . import _types, ops

if TYPE_CHECKING:
    from ._tensor import Tensor

_THRESHOLD = 1000  # a tensor with more elements shows only the edges of each dimension
_EDGE = 3
_LINE_WIDTH = 80
_PREFIX = "tensor("


def _edges(tensor: Tensor) -> Any:
    """Nested lists, with an Ellipsis in place of the middle of each long one."""
    if tensor.ndim == 0:
        return tensor.item()
    size = tensor.size(0)
    shown = range(size) if size <= 2 * _EDGE else [*range(_EDGE), None, *range(size - _EDGE, size)]
    return [
        ... if index is None else _edges(ops.narrow(tensor, 0, index, 1).view(tensor.shape[1:]))
        for index in shown
    ]


def _numbers(nested: Any) -> Iterator[Any]:
    if isinstance(nested, list):
        for item in nested:
            yield from _numbers(item)
    elif nested is not ...:
        yield nested


def _float_format(numbers: list[float]) -> Callable[[float], str]:
    sizes = [abs(number) for number in numbers if number and math.isfinite(number)] or [1.0]
    is_whole = all(size.is_integer() for size in sizes)
    low, high = min(sizes), max(sizes)
    if high / low > 1000 or high > 1e8 or low < 1e-4:
        return "{:.4e}".format
    return ("{:#.0f}" if is_whole else "{:.4f}").format


def _lay_out(nested: Any, rank: int, indent: int, show: Callable[[Any], str], width: int) -> str:
    if nested is ...:
        return " ..." if rank == 0 else "..."
    if rank == 0:
        return show(nested).rjust(width)
    items = [_lay_out(item, rank - 1, indent + 1, show, width) for item in nested]
    if rank == 1:
        per_line = max(1, (_LINE_WIDTH - indent) // (width + 2))
        items = [", ".join(items[at : at + per_line]) for at in range(0, len(items), per_line)]
    return "[" + ("," + "\n" * max(1, rank - 1) + " " * (indent + 1)).join(items) + "]"


def _describe_sparse(tensor: Tensor) -> str:
    whole = tensor.detach().coalesce()
    fields = []
    for name, part in (("indices=", whole.indices()), ("values=", whole.values())):
        fields.append(name + describe(part).replace("\n", "\n" + " " * len(_PREFIX + name)))
    fields.append(f"size={tuple(tensor.shape)}, nnz={len(whole.values())}, layout={tensor.layout}")
    return _PREFIX + (",\n" + " " * len(_PREFIX)).join(fields) + ")"


def describe(tensor: Tensor) -> str:
    if tensor.is_sparse:
        return _describe_sparse(tensor)
    suffixes = [] if tensor.is_cpu else [f"device='{tensor.device}'"]
    implied = [_types.float32]
    if tensor.numel() == 0:
        body = "[]"
        suffixes += [f"size={tuple(tensor.shape)}"] * (tensor.ndim != 1)
    else:
        implied += [_types.int64, _types.bool]
        nested = _edges(tensor.detach()) if tensor.numel() > _THRESHOLD else tensor.tolist()
        numbers = list(_numbers(nested))
        show: Callable[[Any], str] = str
        if tensor.dtype.is_floating_point:
            show = _float_format(numbers)
            numbers = [number for number in numbers if number and math.isfinite(number)]
        width = max((len(show(number)) for number in numbers), default=1)
        body = _lay_out(nested, tensor.ndim, len(_PREFIX), show, width)
    suffixes += [f"dtype={tensor.dtype}"] * (tensor.dtype not in implied)
    suffixes += ["requires_grad=True"] * tensor.requires_grad
    return _PREFIX + ", ".join([body, *suffixes]) + ")"
