"""Gradient clipping."""

from __future__ import annotations

import math
from collections.abc import Iterable

from .. import ops
from .._tensor import Tensor
from ..autograd import no_grad

__all__ = ["clip_grad_norm_", "clip_grad_value_", "clip_grads_with_norm_", "get_total_norm"]


def _gradients_of(parameters: Tensor | Iterable[Tensor]) -> list[Tensor]:
    each = [parameters] if isinstance(parameters, Tensor) else parameters
    return [gradient for parameter in each if (gradient := parameter.grad) is not None]


def get_total_norm(
    tensors: Tensor | Iterable[Tensor],
    norm_type: float | str = 2.0,
    error_if_nonfinite: bool = False,
    foreach: bool | None = None,
) -> Tensor:
    """The norm of the tensors' norms."""
    with no_grad():
        each = [tensors] if isinstance(tensors, Tensor) else list(tensors)
        norm = ops.get_total_norm(each, float(norm_type))
    if error_if_nonfinite and not math.isfinite(norm.item()):
        raise RuntimeError(f"the total norm is {norm.item()}, which is not finite")
    return norm


def clip_grads_with_norm_(
    parameters: Tensor | Iterable[Tensor],
    max_norm: float,
    total_norm: Tensor,
    foreach: bool | None = None,
) -> None:
    """Scales gradients whose joint norm is `total_norm` so that it is at most `max_norm`."""
    with no_grad():
        ops.clip_tensors_with_norm_(_gradients_of(parameters), max_norm, total_norm)


def clip_grad_norm_(
    parameters: Tensor | Iterable[Tensor],
    max_norm: float,
    norm_type: float | str = 2.0,
    error_if_nonfinite: bool = False,
    foreach: bool | None = None,
) -> Tensor:
    """Scales the gradients so that their joint norm is at most `max_norm`. Returns the old norm."""
    gradients = _gradients_of(parameters)
    norm = get_total_norm(gradients, norm_type, error_if_nonfinite)
    with no_grad():
        ops.clip_tensors_with_norm_(gradients, max_norm, norm)
    return norm


def clip_grad_value_(
    parameters: Tensor | Iterable[Tensor], clip_value: float, foreach: bool | None = None
) -> None:
    """Clamps each element of the gradients to within `clip_value` of zero."""
    with no_grad():
        ops.clip_tensors_by_value_(_gradients_of(parameters), clip_value)
