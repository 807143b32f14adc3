"""Fake quantisation, for training a model that will run in few bits. PyTorch lacks these two."""

from __future__ import annotations

from dataclasses import dataclass

from .. import ops
from .._tensor import Tensor
from . import functional as F
from ._layer import Stateless
from ._module import Module


@dataclass(eq=False, repr=False)
class FakeQuantizeAbsMax(Stateless):
    """Rounds to even levels that span the input's largest magnitude."""

    bits: int = 8

    def forward(self, input: Tensor) -> Tensor:
        return F.fake_quantize_abs_max(input, self.bits)


class FakeQuantizeMovingAverage(Module):
    """The levels span a moving average of that magnitude, which training mode updates."""

    _shown = ("bits", "rate")

    def __init__(self, bits: int = 8, rate: float = 0.9) -> None:
        super().__init__()
        self.bits = bits
        self.rate = rate
        self.register_buffer("scale", ops.ones(1))
        self.register_buffer("accum", ops.zeros(1))
        self.register_buffer("state", ops.zeros(1))

    def forward(self, input: Tensor) -> Tensor:
        return F.fake_quantize_moving_average(
            input, self.scale, self.accum, self.state, self.bits, self.rate, self.training
        )
