"""Layer, RMS, group and batch norm."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from .. import _types, ops
from .._tensor import Tensor
from . import functional as F, init
from ._layer import Device, DType, add_optional_parameter, check_divides
from ._module import Module
from .functional import Extent


class _Norm(Module):
    """A norm that may scale by a weight, and then may add a bias."""

    def __init__(
        self, sizes: Sequence[int], affine: bool, bias: bool, device: Device, dtype: DType
    ) -> None:
        super().__init__()
        add_optional_parameter(self, "weight", affine, sizes, device, dtype)
        add_optional_parameter(self, "bias", affine and bias, sizes, device, dtype)
        _Norm.reset_parameters(self)

    def reset_parameters(self) -> None:
        if self.weight is not None:
            init.ones_(self.weight)
        if self.bias is not None:
            init.zeros_(self.bias)


def _as_shape(sizes: Extent) -> tuple[int, ...]:
    return tuple(sizes) if isinstance(sizes, Sequence) else (sizes,)


class LayerNorm(_Norm):
    _shown = ("normalized_shape", "eps", "elementwise_affine", "bias")

    def __init__(
        self,
        normalized_shape: Extent,
        eps: float = 1e-5,
        elementwise_affine: bool = True,
        bias: bool = True,
        device: Device = None,
        dtype: DType = None,
    ) -> None:
        super().__init__(_as_shape(normalized_shape), elementwise_affine, bias, device, dtype)
        self.normalized_shape = _as_shape(normalized_shape)
        self.eps = eps
        self.elementwise_affine = elementwise_affine

    def forward(self, input: Tensor) -> Tensor:
        return F.layer_norm(input, self.normalized_shape, self.weight, self.bias, self.eps)


class RMSNorm(_Norm):
    _shown = ("normalized_shape", "eps", "elementwise_affine")

    def __init__(
        self,
        normalized_shape: Extent,
        eps: float | None = None,
        elementwise_affine: bool = True,
        device: Device = None,
        dtype: DType = None,
    ) -> None:
        super().__init__(_as_shape(normalized_shape), elementwise_affine, False, device, dtype)
        self.normalized_shape = _as_shape(normalized_shape)
        self.eps = eps
        self.elementwise_affine = elementwise_affine

    def forward(self, x: Tensor) -> Tensor:
        return F.rms_norm(x, self.normalized_shape, self.weight, self.eps)


class GroupNorm(_Norm):
    _shown = ("num_groups", "num_channels", "eps", "affine", "bias")

    def __init__(
        self,
        num_groups: int,
        num_channels: int,
        eps: float = 1e-5,
        affine: bool = True,
        device: Device = None,
        dtype: DType = None,
        *,
        bias: bool = True,
    ) -> None:
        check_divides("num_groups", num_groups, "num_channels", num_channels)
        super().__init__((num_channels,), affine, bias, device, dtype)
        self.num_groups = num_groups
        self.num_channels = num_channels
        self.eps = eps
        self.affine = affine

    def forward(self, input: Tensor) -> Tensor:
        return F.group_norm(input, self.num_groups, self.weight, self.bias, self.eps)


class _BatchNorm(_Norm):
    """With `momentum=None` the running statistics are the plain mean over all batches."""

    _ranks: ClassVar[tuple[int, ...]]
    _shown = ("num_features", "eps", "momentum", "affine", "bias", "track_running_stats")

    def __init__(
        self,
        num_features: int,
        eps: float = 1e-5,
        momentum: float | None = 0.1,
        affine: bool = True,
        track_running_stats: bool = True,
        device: Device = None,
        dtype: DType = None,
        *,
        bias: bool = True,
    ) -> None:
        super().__init__((num_features,), affine, bias, device, dtype)
        self.num_features = num_features
        self.eps = eps
        self.momentum = momentum
        self.affine = affine
        self.track_running_stats = track_running_stats
        statistics = {
            "running_mean": ops.zeros((num_features,), device=device, dtype=dtype),
            "running_var": ops.ones((num_features,), device=device, dtype=dtype),
            "num_batches_tracked": ops.zeros((), device=device, dtype=_types.int64),
        }
        for name, tensor in statistics.items():
            self.register_buffer(name, tensor if track_running_stats else None)

    def reset_running_stats(self) -> None:
        if self.running_mean is not None:
            self.running_mean.zero_()
            self.running_var.fill_(1)
            self.num_batches_tracked.zero_()

    def reset_parameters(self) -> None:
        self.reset_running_stats()
        super().reset_parameters()

    def forward(self, input: Tensor) -> Tensor:
        if input.dim() not in self._ranks:
            ranks = " or ".join(map(str, self._ranks))
            raise ValueError(f"the input must have {ranks} dimensions, but is {list(input.shape)}")
        mean, variance = self.running_mean, self.running_var
        if self.training and not self.track_running_stats:
            mean = variance = None
        updates = self.training and mean is not None
        momentum = self.momentum
        if momentum is None:
            momentum = 1 / (self.num_batches_tracked.item() + 1) if updates else 0.0
        uses_batch = self.training or mean is None
        count = self.num_batches_tracked if updates else None
        return F.batch_norm(
            input, mean, variance, self.weight, self.bias, uses_batch, momentum, self.eps, count
        )


class BatchNorm1d(_BatchNorm):
    _ranks = (2, 3)


class BatchNorm2d(_BatchNorm):
    _ranks = (4,)


class BatchNorm3d(_BatchNorm):
    _ranks = (5,)
