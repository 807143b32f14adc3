"""What the stock layers are built from."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Sequence
from typing import Any

from .. import _types, ops
from .._tensor import Tensor
from ..autograd import no_grad
from . import init
from ._module import Module
from .functional import Extent
from .parameter import Parameter

Device = _types.device | str | None
DType = _types.dtype | None


@dataclasses.dataclass(eq=False, repr=False)
class Stateless(Module):
    """A layer with no tensors, whose settings are the fields of a dataclass."""

    def __post_init__(self) -> None:
        super().__init__()

    def _settings(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}

    def extra_repr(self) -> str:
        return ", ".join(f"{name}={value!r}" for name, value in self._settings().items())


class Table(Module):
    """A layer whose weight has a row for each id."""

    def __init__(
        self,
        num_embeddings: int,
        embedding_dim: int,
        padding_idx: int | None,
        weight: Tensor | None,
        device: Device,
        dtype: DType,
    ) -> None:
        super().__init__()
        if padding_idx is not None and not -num_embeddings <= padding_idx < num_embeddings:
            raise IndexError(f"padding_idx {padding_idx} is out of range for {num_embeddings} rows")
        self.num_embeddings = num_embeddings
        self.embedding_dim = embedding_dim
        self.padding_idx = None if padding_idx is None else padding_idx % num_embeddings
        sizes = (num_embeddings, embedding_dim)
        if weight is None:
            self.weight = new_parameter(sizes, device, dtype)
            self.reset_parameters()
        elif weight.shape == sizes:
            self.weight = Parameter(weight)
        else:
            raise ValueError(f"the weight must be {list(sizes)}, not {list(weight.shape)}")

    def reset_parameters(self) -> None:
        init.normal_(self.weight)
        if self.padding_idx is not None:
            with no_grad():
                self.weight.select(0, self.padding_idx).zero_()


def new_parameter(sizes: Sequence[int], device: Device, dtype: DType) -> Parameter:
    """A parameter whose elements are not set."""
    return Parameter(ops.empty(tuple(sizes), device=device, dtype=dtype))


def add_optional_parameter(
    module: Module, name: str, wanted: bool, sizes: Sequence[int], device: Device, dtype: DType
) -> None:
    module.register_parameter(name, new_parameter(sizes, device, dtype) if wanted else None)


def reset_weights(weight: Tensor, bias: Tensor | None) -> None:
    """Draws both from the uniform distribution within 1 / sqrt(fan in)."""
    fan_in = math.prod(weight.shape[1:])
    bound = 1 / math.sqrt(fan_in) if fan_in else 0.0
    init.uniform_(weight, -bound, bound)
    if bias is not None:
        init.uniform_(bias, -bound, bound)


def per_dimension(name: str, value: Extent, rank: int) -> tuple[int, ...]:
    values = tuple(value) if isinstance(value, Sequence) else (value,) * rank
    if len(values) != rank:
        raise ValueError(f"{name} must be one number or {rank}, not {value!r}")
    return values


def check_divides(parts_name: str, parts: int, whole_name: str, whole: int) -> None:
    if parts < 1 or whole % parts:
        raise ValueError(
            f"{parts_name}, {parts}, must be positive and divide {whole_name}, {whole}"
        )


def refuse(layer: str, **options: object) -> None:
    """Raises if any of these options of PyTorch's, which Halfstep lacks, is set."""
    for name, value in options.items():
        if value is not None and value is not False:
            raise NotImplementedError(f"{layer} does not support {name}={value!r}")
