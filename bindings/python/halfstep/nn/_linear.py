"""Layers whose weight is a matrix, and those that only reshape."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from .._tensor import Tensor
from . import functional as F
from ._layer import (
    Device,
    DType,
    Stateless,
    Table,
    add_optional_parameter,
    new_parameter,
    refuse,
    reset_weights,
)
from ._module import Module


class Identity(Module):
    """Returns its input. It ignores its arguments, so it can stand in for any layer."""

    def __init__(self, *args: object, **kwargs: object) -> None:
        super().__init__()

    def forward(self, input: Tensor) -> Tensor:
        return input


@dataclass(eq=False, repr=False)
class Flatten(Stateless):
    start_dim: int = 1
    end_dim: int = -1

    def forward(self, input: Tensor) -> Tensor:
        return input.flatten(self.start_dim, self.end_dim)


@dataclass(eq=False, repr=False)
class Unflatten(Stateless):
    dim: int
    unflattened_size: Sequence[int]

    def forward(self, input: Tensor) -> Tensor:
        return input.unflatten(self.dim, self.unflattened_size)


class Linear(Module):
    _shown = ("in_features", "out_features", "bias")

    def __init__(
        self,
        in_features: int,
        out_features: int,
        bias: bool = True,
        device: Device = None,
        dtype: DType = None,
    ) -> None:
        super().__init__()
        self.in_features = in_features
        self.out_features = out_features
        self.weight = new_parameter((out_features, in_features), device, dtype)
        add_optional_parameter(self, "bias", bias, (out_features,), device, dtype)
        self.reset_parameters()

    def reset_parameters(self) -> None:
        reset_weights(self.weight, self.bias)

    def forward(self, input: Tensor) -> Tensor:
        return F.linear(input, self.weight, self.bias)


class Embedding(Table):
    _shown = ("num_embeddings", "embedding_dim", "padding_idx")

    def __init__(
        self,
        num_embeddings: int,
        embedding_dim: int,
        padding_idx: int | None = None,
        max_norm: float | None = None,
        norm_type: float = 2.0,
        scale_grad_by_freq: bool = False,
        sparse: bool = False,
        _weight: Tensor | None = None,
        _freeze: bool = False,
        device: Device = None,
        dtype: DType = None,
    ) -> None:
        refuse("Embedding", max_norm=max_norm, scale_grad_by_freq=scale_grad_by_freq)
        super().__init__(num_embeddings, embedding_dim, padding_idx, _weight, device, dtype)
        self.sparse = sparse
        self.weight.requires_grad_(not _freeze)

    @classmethod
    def from_pretrained(
        cls,
        embeddings: Tensor,
        freeze: bool = True,
        padding_idx: int | None = None,
        max_norm: float | None = None,
        norm_type: float = 2.0,
        scale_grad_by_freq: bool = False,
        sparse: bool = False,
    ) -> Embedding:
        rows, columns = embeddings.shape
        options = (padding_idx, max_norm, norm_type, scale_grad_by_freq, sparse)
        return cls(rows, columns, *options, _weight=embeddings, _freeze=freeze)

    def forward(self, input: Tensor) -> Tensor:
        return F.embedding(input, self.weight, self.padding_idx, sparse=self.sparse)
