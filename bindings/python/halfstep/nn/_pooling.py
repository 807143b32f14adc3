"""Pooling and upsampling."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from .._tensor import Tensor
from . import functional as F
from ._layer import Stateless
from .functional import Extent


@dataclass(eq=False, repr=False)
class _Pool(Stateless):
    kernel_size: Extent
    stride: Extent | None = None
    padding: Extent = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        self.stride = self.kernel_size if self.stride is None else self.stride


@dataclass(eq=False, repr=False)
class _MaxPool(_Pool):
    dilation: Extent = 1
    return_indices: bool = False
    ceil_mode: bool = False


class MaxPool1d(_MaxPool):
    def forward(self, input: Tensor) -> Any:
        return F.max_pool1d(input, **self._settings())


class MaxPool2d(_MaxPool):
    def forward(self, input: Tensor) -> Any:
        return F.max_pool2d(input, **self._settings())


@dataclass(eq=False, repr=False)
class _AvgPool(_Pool):
    ceil_mode: bool = False
    count_include_pad: bool = True


class AvgPool1d(_AvgPool):
    def forward(self, input: Tensor) -> Tensor:
        return F.avg_pool1d(input, **self._settings())


@dataclass(eq=False, repr=False)
class AvgPool2d(_AvgPool):
    divisor_override: int | None = None

    def forward(self, input: Tensor) -> Tensor:
        return F.avg_pool2d(input, **self._settings())


@dataclass(eq=False, repr=False)
class AdaptiveAvgPool1d(Stateless):
    output_size: Extent

    def forward(self, input: Tensor) -> Tensor:
        return F.adaptive_avg_pool1d(input, self.output_size)


@dataclass(eq=False, repr=False)
class AdaptiveAvgPool2d(Stateless):
    output_size: int | Sequence[int | None]

    def forward(self, input: Tensor) -> Tensor:
        return F.adaptive_avg_pool2d(input, self.output_size)


@dataclass(eq=False, repr=False)
class AdaptiveMaxPool1d(Stateless):
    output_size: Extent
    return_indices: bool = False

    def forward(self, input: Tensor) -> Any:
        return F.adaptive_max_pool1d(input, self.output_size, self.return_indices)


@dataclass(eq=False, repr=False)
class AdaptiveMaxPool2d(Stateless):
    output_size: int | Sequence[int | None]
    return_indices: bool = False

    def forward(self, input: Tensor) -> Any:
        return F.adaptive_max_pool2d(input, self.output_size, self.return_indices)


@dataclass(eq=False, repr=False)
class Upsample(Stateless):
    size: Extent | None = None
    scale_factor: float | Sequence[float] | None = None
    mode: str = "nearest"
    align_corners: bool | None = None
    recompute_scale_factor: bool | None = None

    def forward(self, input: Tensor) -> Tensor:
        return F.interpolate(input, **self._settings())
