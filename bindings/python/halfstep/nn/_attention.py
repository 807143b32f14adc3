"""Multi-head attention, and rotary positions."""

from __future__ import annotations

import math
from dataclasses import dataclass

from .. import _types, ops
from .._tensor import Tensor
from . import functional as F, init
from ._layer import Device, DType, Stateless, add_optional_parameter, check_divides, refuse
from ._linear import Linear
from ._module import Module


class MultiheadAttention(Module):
    """Pass `need_weights=False` to run the tiled kernel, whose memory is linear in the length."""

    _shown = ("embed_dim", "num_heads", "dropout", "batch_first")

    def __init__(
        self,
        embed_dim: int,
        num_heads: int,
        dropout: float = 0.0,
        bias: bool = True,
        add_bias_kv: bool = False,
        add_zero_attn: bool = False,
        kdim: int | None = None,
        vdim: int | None = None,
        batch_first: bool = False,
        device: Device = None,
        dtype: DType = None,
    ) -> None:
        super().__init__()
        refuse("MultiheadAttention", add_bias_kv=add_bias_kv, add_zero_attn=add_zero_attn)
        check_divides("num_heads", num_heads, "embed_dim", embed_dim)
        self.embed_dim = embed_dim
        self.kdim = embed_dim if kdim is None else kdim
        self.vdim = embed_dim if vdim is None else vdim
        self.num_heads = num_heads
        self.head_dim = embed_dim // num_heads
        self.dropout = dropout
        self.batch_first = batch_first
        is_packed = self.kdim == self.vdim == embed_dim
        for name, wanted, sizes in (
            ("in_proj_weight", is_packed, (3 * embed_dim, embed_dim)),
            ("q_proj_weight", not is_packed, (embed_dim, embed_dim)),
            ("k_proj_weight", not is_packed, (embed_dim, self.kdim)),
            ("v_proj_weight", not is_packed, (embed_dim, self.vdim)),
            ("in_proj_bias", bias, (3 * embed_dim,)),
        ):
            add_optional_parameter(self, name, wanted, sizes, device, dtype)
        self.out_proj = Linear(embed_dim, embed_dim, bias, device, dtype)
        for parameter in self.parameters(recurse=False):
            (init.xavier_uniform_ if parameter.dim() == 2 else init.zeros_)(parameter)
        if bias:
            init.zeros_(self.out_proj.bias)

    def _project(self, query: Tensor, key: Tensor, value: Tensor) -> list[Tensor]:
        packed, bias = self.in_proj_weight, self.in_proj_bias
        if packed is not None and query is key is value:
            return list(F.linear(query, packed, bias).chunk(3, -1))
        separate = (self.q_proj_weight, self.k_proj_weight, self.v_proj_weight)
        weights = separate if packed is None else packed.chunk(3)
        biases = (None,) * 3 if bias is None else bias.chunk(3)
        return list(map(F.linear, (query, key, value), weights, biases))

    def _heads(self, projected: Tensor) -> Tensor:
        """Gives [..., heads, length, width]."""
        heads = projected.unflatten(-1, (self.num_heads, self.head_dim))
        return self._swap_batch(heads, 4).transpose(-3, -2)

    def _swap_batch(self, tensor: Tensor, batched_rank: int) -> Tensor:
        stays = self.batch_first or tensor.dim() < batched_rank
        return tensor if stays else tensor.transpose(0, 1)

    def _mask(
        self, query: Tensor, attn_mask: Tensor | None, key_padding_mask: Tensor | None
    ) -> Tensor | None:
        """Both masks as one, to be added to the scores [..., heads, queries, keys]."""
        mask = None if attn_mask is None else _additive(attn_mask, query)
        if mask is not None and mask.dim() == 3 and query.dim() == 4:
            mask = mask.unflatten(0, (-1, self.num_heads))
        if key_padding_mask is not None:
            padding = _additive(key_padding_mask, query).unsqueeze(-2).unsqueeze(-2)
            mask = padding if mask is None else mask + padding
        return mask

    def forward(
        self,
        query: Tensor,
        key: Tensor,
        value: Tensor,
        key_padding_mask: Tensor | None = None,
        need_weights: bool = True,
        attn_mask: Tensor | None = None,
        average_attn_weights: bool = True,
        is_causal: bool = False,
    ) -> tuple[Tensor, Tensor | None]:
        """True in a mask means "do not attend". With `is_causal`, `attn_mask` is not read."""
        if query.dim() not in (2, 3):
            raise ValueError(f"the query must have 2 or 3 dimensions, but is {list(query.shape)}")
        query, key, value = map(self._heads, self._project(query, key, value))
        kernel_masks = is_causal and key_padding_mask is None and not need_weights
        if is_causal:
            attn_mask = None if kernel_masks else _future(query, key)
        mask = self._mask(query, attn_mask, key_padding_mask)
        dropout = self.dropout if self.training else 0.0
        if need_weights:
            scores = (query / math.sqrt(self.head_dim)) @ key.transpose(-2, -1)
            weights = F.dropout(_weights(scores, mask), dropout)
            mixed = weights @ value
            shown = weights.mean(-3) if average_attn_weights else weights
        else:
            mixed = F.scaled_dot_product_attention(query, key, value, mask, dropout, kernel_masks)
            shown = None
        return self.out_proj(self._swap_batch(mixed.transpose(-3, -2), 4).flatten(-2)), shown


def _weights(scores: Tensor, mask: Tensor | None) -> Tensor:
    """A query that sees no key gets zeros, as from the tiled kernel, and not softmax's NaN."""
    if mask is None:
        return F.softmax(scores, -1)
    is_blind = (mask == -math.inf).all(-1, keepdim=True)
    return F.softmax(scores + mask.masked_fill(is_blind, 0), -1).masked_fill(is_blind, 0)


def _future(query: Tensor, key: Tensor) -> Tensor:
    sizes = (query.shape[-2], key.shape[-2])
    return ops.ones(sizes, dtype=_types.bool, device=query.device).triu(1)


def _additive(mask: Tensor, like: Tensor) -> Tensor:
    if mask.is_floating_point():
        return mask
    return ops.zeros_like(mask, dtype=like.dtype).masked_fill(mask, -math.inf)


@dataclass(eq=False, repr=False)
class RotaryEmbedding(Stateless):
    """Rotates an input [..., length, features] by its positions. PyTorch has no such layer."""

    base: float = 10000.0
    interleaved: bool = False

    def forward(self, input: Tensor, positions: Tensor | None = None, offset: int = 0) -> Tensor:
        return F.rotary_embedding(input, positions, offset=offset, **self._settings())
