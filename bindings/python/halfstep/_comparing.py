"""Questions about whole tensors, whose answer is a Python value and so cannot be an op's."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _types, ops
from .errors import DTypeError

if TYPE_CHECKING:
    from ._tensor import Tensor


def equal(input: Tensor, other: Tensor) -> bool:
    """Whether two tensors have the same sizes and equal elements."""
    return input.shape == other.shape and bool(ops.all(ops.eq(input, other)))


def isclose(
    input: Tensor, other: Tensor, rtol: float = 1e-5, atol: float = 1e-8, equal_nan: bool = False
) -> Tensor:
    """Where |input - other| <= atol + rtol * |other|. An infinity is close only to itself."""
    if input.dtype is not other.dtype:
        raise DTypeError(f"isclose: {input.dtype._name} does not match {other.dtype._name}")
    first, second = (ops.to(ops.detach(tensor), _types.float64) for tensor in (input, other))
    distance = abs(first - second)
    close = ops.eq(input, other) | ops.isfinite(distance) & (distance <= atol + rtol * abs(second))
    return close | ops.isnan(first) & ops.isnan(second) if equal_nan else close


def allclose(
    input: Tensor, other: Tensor, rtol: float = 1e-5, atol: float = 1e-8, equal_nan: bool = False
) -> bool:
    """Whether isclose() holds everywhere."""
    return bool(ops.all(isclose(input, other, rtol, atol, equal_nan)))
