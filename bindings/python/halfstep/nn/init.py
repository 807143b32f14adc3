"""Initialisers. Each fills a tensor without recording it, and returns it."""

from __future__ import annotations

import math

from .. import ops
from .._tensor import Tensor
from ..autograd import no_grad
from ..random import Generator

__all__ = [
    "calculate_gain",
    "constant_",
    "kaiming_normal_",
    "kaiming_uniform_",
    "normal_",
    "ones_",
    "trunc_normal_",
    "uniform_",
    "xavier_normal_",
    "xavier_uniform_",
    "zeros_",
]

_GAINS = {"relu": math.sqrt(2), "tanh": 5 / 3, "selu": 0.75, "sigmoid": 1.0, "linear": 1.0}
_GAINS |= {f"conv{sort}{rank}d": 1.0 for sort in ("", "_transpose") for rank in (1, 2, 3)}


def calculate_gain(nonlinearity: str, param: float | None = None) -> float:
    """The factor that keeps the variance through a nonlinearity. `param` is leaky_relu's slope."""
    if nonlinearity == "leaky_relu":
        return math.sqrt(2 / (1 + (0.01 if param is None else param) ** 2))
    if nonlinearity not in _GAINS:
        raise ValueError(f"no gain is known for {nonlinearity!r}")
    return _GAINS[nonlinearity]


def constant_(tensor: Tensor, val: float) -> Tensor:
    with no_grad():
        return ops.fill_(tensor, val)


def ones_(tensor: Tensor) -> Tensor:
    return constant_(tensor, 1)


def zeros_(tensor: Tensor) -> Tensor:
    return constant_(tensor, 0)


def uniform_(
    tensor: Tensor, a: float = 0.0, b: float = 1.0, generator: Generator | None = None
) -> Tensor:
    with no_grad():
        return ops.uniform_(tensor, a, b, generator=generator)


def normal_(
    tensor: Tensor, mean: float = 0.0, std: float = 1.0, generator: Generator | None = None
) -> Tensor:
    with no_grad():
        return ops.normal_(tensor, mean, std, generator=generator)


trunc_normal_ = ops.trunc_normal_
xavier_uniform_ = ops.xavier_uniform_
xavier_normal_ = ops.xavier_normal_
kaiming_uniform_ = ops.kaiming_uniform_
kaiming_normal_ = ops.kaiming_normal_
