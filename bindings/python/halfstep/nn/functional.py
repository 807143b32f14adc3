"""The layers as functions. Most are ops as they stand; the rest choose among an op's forms."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .. import _types, ops
from .._tensor import Tensor

__all__ = [
    "adaptive_avg_pool1d",
    "adaptive_avg_pool2d",
    "adaptive_max_pool1d",
    "adaptive_max_pool2d",
    "avg_pool1d",
    "avg_pool2d",
    "batch_norm",
    "binary_cross_entropy",
    "binary_cross_entropy_with_logits",
    "conv1d",
    "conv2d",
    "conv_transpose1d",
    "conv_transpose2d",
    "cosine_similarity",
    "cross_entropy",
    "dropout",
    "elu",
    "elu_",
    "embedding",
    "embedding_bag",
    "fake_quantize_abs_max",
    "fake_quantize_moving_average",
    "gather_ranges",
    "gelu",
    "group_norm",
    "hardtanh",
    "hardtanh_",
    "huber_loss",
    "interpolate",
    "kl_div",
    "l1_loss",
    "layer_norm",
    "leaky_relu",
    "leaky_relu_",
    "linear",
    "linear_cross_entropy",
    "log_softmax",
    "logsigmoid",
    "max_pool1d",
    "max_pool2d",
    "mse_loss",
    "nll_loss",
    "normalize",
    "one_hot",
    "pad",
    "relu",
    "relu6",
    "relu_",
    "rms_norm",
    "rotary_embedding",
    "scaled_dot_product_attention",
    "sigmoid",
    "silu",
    "smooth_l1_loss",
    "softmax",
    "softplus",
    "sparse_to_dense",
    "sparse_to_dense_with_presence",
    "sparse_to_ranges",
    "tanh",
]

Extent = int | Sequence[int]  # one number for all dimensions, or one for each

linear = ops.linear
one_hot = ops.one_hot
pad = ops.pad

sparse_to_dense = ops.sparse_to_dense
sparse_to_dense_with_presence = ops.sparse_to_dense_with_presence
sparse_to_ranges = ops.sparse_to_ranges
gather_ranges = ops.gather_ranges

conv1d = ops.conv1d
conv2d = ops.conv2d
conv_transpose1d = ops.conv_transpose1d
conv_transpose2d = ops.conv_transpose2d
avg_pool1d = ops.avg_pool1d
avg_pool2d = ops.avg_pool2d
adaptive_avg_pool1d = ops.adaptive_avg_pool1d
interpolate = ops.interpolate

relu_ = ops.relu_
leaky_relu_ = ops.leaky_relu_
elu_ = ops.elu_
hardtanh_ = ops.hardtanh_
gelu = ops.gelu
logsigmoid = ops.logsigmoid
sigmoid = ops.sigmoid
softplus = ops.softplus
tanh = ops.tanh
softmax = ops.softmax
log_softmax = ops.log_softmax

batch_norm = ops.batch_norm
group_norm = ops.group_norm
layer_norm = ops.layer_norm
rms_norm = ops.rms_norm
normalize = ops.normalize

scaled_dot_product_attention = ops.scaled_dot_product_attention
rotary_embedding = ops.rotary_embedding
fake_quantize_abs_max = ops.fake_quantize_abs_max
fake_quantize_moving_average = ops.fake_quantize_moving_average

cosine_similarity = ops.cosine_similarity
binary_cross_entropy = ops.binary_cross_entropy
binary_cross_entropy_with_logits = ops.binary_cross_entropy_with_logits
cross_entropy = ops.cross_entropy
huber_loss = ops.huber_loss
kl_div = ops.kl_div
l1_loss = ops.l1_loss
linear_cross_entropy = ops.linear_cross_entropy
mse_loss = ops.mse_loss
nll_loss = ops.nll_loss
smooth_l1_loss = ops.smooth_l1_loss


def _refuse_rescaling(function: str, max_norm: float | None, scale_grad_by_freq: bool) -> None:
    if max_norm is not None or scale_grad_by_freq:
        raise NotImplementedError(f"{function} does not support max_norm or scale_grad_by_freq")


def embedding(
    input: Tensor,
    weight: Tensor,
    padding_idx: int | None = None,
    max_norm: float | None = None,
    norm_type: float = 2.0,
    scale_grad_by_freq: bool = False,
    sparse: bool = False,
) -> Tensor:
    _refuse_rescaling("embedding", max_norm, scale_grad_by_freq)
    return ops.embedding(input, weight, padding_idx, sparse=sparse)


def embedding_bag(
    input: Tensor,
    weight: Tensor,
    offsets: Tensor | None = None,
    max_norm: float | None = None,
    norm_type: float = 2,
    scale_grad_by_freq: bool = False,
    mode: str = "mean",
    sparse: bool = False,
    per_sample_weights: Tensor | None = None,
    include_last_offset: bool = False,
    padding_idx: int | None = None,
    *,
    lengths: Tensor | None = None,
    dtype: _types.dtype | None = None,
) -> Tensor:
    """`lengths` can stand in for `offsets`, and `dtype` is the result's type."""
    _refuse_rescaling("embedding_bag", max_norm, scale_grad_by_freq)
    return ops.embedding_bag(
        input,
        weight,
        offsets,
        lengths=lengths,
        mode=mode,
        sparse=sparse,
        per_sample_weights=per_sample_weights,
        include_last_offset=include_last_offset,
        padding_idx=padding_idx,
        dtype=dtype,
    )


def relu(input: Tensor, inplace: bool = False) -> Tensor:
    return ops.relu_(input) if inplace else ops.relu(input)


def relu6(input: Tensor, inplace: bool = False) -> Tensor:
    return ops.relu6_(input) if inplace else ops.relu6(input)


def leaky_relu(input: Tensor, negative_slope: float = 0.01, inplace: bool = False) -> Tensor:
    return (
        ops.leaky_relu_(input, negative_slope) if inplace else ops.leaky_relu(input, negative_slope)
    )


def elu(input: Tensor, alpha: float = 1.0, inplace: bool = False) -> Tensor:
    return ops.elu_(input, alpha) if inplace else ops.elu(input, alpha)


def hardtanh(
    input: Tensor, min_val: float = -1.0, max_val: float = 1.0, inplace: bool = False
) -> Tensor:
    return (
        ops.hardtanh_(input, min_val, max_val) if inplace else ops.hardtanh(input, min_val, max_val)
    )


def silu(input: Tensor, inplace: bool = False) -> Tensor:
    return ops.silu_(input) if inplace else ops.silu(input)


def dropout(input: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False) -> Tensor:
    return ops.dropout_(input, p, training) if inplace else ops.dropout(input, p, training)


def max_pool1d(
    input: Tensor,
    kernel_size: Extent,
    stride: Extent | None = None,
    padding: Extent = 0,
    dilation: Extent = 1,
    ceil_mode: bool = False,
    return_indices: bool = False,
) -> Any:
    pool = ops.max_pool1d_with_indices if return_indices else ops.max_pool1d
    return pool(input, kernel_size, stride, padding, dilation, ceil_mode)


def max_pool2d(
    input: Tensor,
    kernel_size: Extent,
    stride: Extent | None = None,
    padding: Extent = 0,
    dilation: Extent = 1,
    ceil_mode: bool = False,
    return_indices: bool = False,
) -> Any:
    pool = ops.max_pool2d_with_indices if return_indices else ops.max_pool2d
    return pool(input, kernel_size, stride, padding, dilation, ceil_mode)


def _output_size(input: Tensor, size: int | Sequence[int | None]) -> Extent:
    """None keeps the input's size."""
    if isinstance(size, int):
        return size
    return [input.size(dim) if each is None else each for dim, each in enumerate(size, -len(size))]


def adaptive_avg_pool2d(input: Tensor, output_size: int | Sequence[int | None]) -> Tensor:
    return ops.adaptive_avg_pool2d(input, _output_size(input, output_size))


def adaptive_max_pool1d(input: Tensor, output_size: Extent, return_indices: bool = False) -> Any:
    pool = ops.adaptive_max_pool1d_with_indices if return_indices else ops.adaptive_max_pool1d
    return pool(input, output_size)


def adaptive_max_pool2d(
    input: Tensor, output_size: int | Sequence[int | None], return_indices: bool = False
) -> Any:
    pool = ops.adaptive_max_pool2d_with_indices if return_indices else ops.adaptive_max_pool2d
    return pool(input, _output_size(input, output_size))
