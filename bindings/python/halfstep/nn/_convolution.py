"""Convolutions."""

from __future__ import annotations

from typing import Any, ClassVar

from .._tensor import Tensor
from . import functional as F
from ._layer import (
    Device,
    DType,
    add_optional_parameter,
    check_divides,
    new_parameter,
    per_dimension,
    refuse,
    reset_weights,
)
from ._module import Module
from .functional import Extent


class _Convolution(Module):
    _rank: ClassVar[int]
    transposed: ClassVar[bool] = False
    _shown = (
        *("in_channels", "out_channels", "kernel_size"),
        *("stride", "padding", "dilation", "groups", "bias"),
    )

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Extent,
        stride: Extent = 1,
        padding: Extent | str = 0,
        dilation: Extent = 1,
        groups: int = 1,
        bias: bool = True,
        padding_mode: str = "zeros",
        device: Device = None,
        dtype: DType = None,
    ) -> None:
        super().__init__()
        check_divides("groups", groups, "in_channels", in_channels)
        check_divides("groups", groups, "out_channels", out_channels)
        if padding_mode not in ("zeros", "reflect", "replicate", "circular"):
            raise ValueError(f"there is no padding_mode {padding_mode!r}")
        self.in_channels = in_channels
        self.out_channels = out_channels
        self.kernel_size = per_dimension("kernel_size", kernel_size, self._rank)
        self.stride = per_dimension("stride", stride, self._rank)
        self.padding = (
            padding if isinstance(padding, str) else per_dimension("padding", padding, self._rank)
        )
        self.dilation = per_dimension("dilation", dilation, self._rank)
        self.groups = groups
        self.padding_mode = padding_mode
        self._margins = self._find_margins()
        first, second = (
            (in_channels, out_channels) if self.transposed else (out_channels, in_channels)
        )
        self.weight = new_parameter((first, second // groups, *self.kernel_size), device, dtype)
        add_optional_parameter(self, "bias", bias, (out_channels,), device, dtype)
        self.reset_parameters()

    def _find_margins(self) -> list[int]:
        """The padding as F.pad takes it: before and after each dimension, from the last."""
        if not isinstance(self.padding, str):
            totals = [2 * each for each in self.padding]
        elif self.padding == "valid":
            totals = [0] * self._rank
        elif self.padding == "same" and max(self.stride) == 1:
            totals = [d * (k - 1) for d, k in zip(self.dilation, self.kernel_size, strict=True)]
        else:
            raise ValueError(
                f'padding must be "valid", or "same" at stride 1, not {self.padding!r}'
            )
        return [side for total in reversed(totals) for side in (total // 2, total - total // 2)]

    def reset_parameters(self) -> None:
        reset_weights(self.weight, self.bias)

    def _padded(self, input: Tensor) -> tuple[Tensor, Any]:
        """The input, and the zeros that the convolution still has to put round it."""
        if self.padding_mode == "zeros":
            return input, self.padding
        return F.pad(input, self._margins, self.padding_mode), 0


class Conv1d(_Convolution):
    _rank = 1

    def forward(self, input: Tensor) -> Tensor:
        input, zeros = self._padded(input)
        return F.conv1d(
            input, self.weight, self.bias, self.stride, zeros, self.dilation, self.groups
        )


class Conv2d(_Convolution):
    _rank = 2

    def forward(self, input: Tensor) -> Tensor:
        input, zeros = self._padded(input)
        return F.conv2d(
            input, self.weight, self.bias, self.stride, zeros, self.dilation, self.groups
        )


class _TransposedConvolution(_Convolution):
    padding: tuple[int, ...]
    transposed = True

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Extent,
        stride: Extent = 1,
        padding: Extent = 0,
        output_padding: Extent = 0,
        groups: int = 1,
        bias: bool = True,
        dilation: Extent = 1,
        padding_mode: str = "zeros",
        device: Device = None,
        dtype: DType = None,
    ) -> None:
        refuse(type(self).__name__, padding_mode=padding_mode != "zeros" and padding_mode)
        super().__init__(
            in_channels,
            out_channels,
            kernel_size,
            stride,
            padding,
            dilation,
            groups,
            bias,
            device=device,
            dtype=dtype,
        )
        self.output_padding = per_dimension("output_padding", output_padding, self._rank)

    def _settings(self) -> tuple[Extent, Extent, Extent, int, Extent]:
        return self.stride, self.padding, self.output_padding, self.groups, self.dilation


class ConvTranspose1d(_TransposedConvolution):
    _rank = 1

    def forward(self, input: Tensor) -> Tensor:
        return F.conv_transpose1d(input, self.weight, self.bias, *self._settings())


class ConvTranspose2d(_TransposedConvolution):
    _rank = 2

    def forward(self, input: Tensor) -> Tensor:
        return F.conv_transpose2d(input, self.weight, self.bias, *self._settings())
