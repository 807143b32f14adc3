"""Sparse features, laid out in columns. PyTorch lacks this layer."""

from __future__ import annotations

import operator
from collections.abc import Iterable

from .. import _types, ops
from .._tensor import Tensor
from . import functional as F
from ._module import Module

_INPUTS = {
    "float": ("values",),
    "id_list": ("value_lengths", "values"),
    "id_score_list": ("value_lengths", "values", "scores"),
}


class SparseToDense(Module):
    """Gives each id in `wanted` a column. The inputs are lengths, ids, and then by `kind`:

    "float"          values                          gives dense
    "id_list"        value_lengths, values           gives (ranges, values)
    "id_score_list"  value_lengths, values, scores   gives (ranges, values, scores)

    With `presence`, a last output tells which features are there.
    """

    _shown = ("wanted", "kind", "default_value", "presence")

    def __init__(
        self,
        wanted: Iterable[int],
        kind: str = "float",
        default_value: float = 0.0,
        presence: bool = False,
    ) -> None:
        super().__init__()
        if kind not in _INPUTS:
            raise ValueError(f"kind must be one of {list(_INPUTS)}, not {kind!r}")
        if kind != "float" and default_value != 0:
            raise ValueError(f"{kind} features take no default_value: a missing one is (0, 0)")
        self.wanted = tuple(map(operator.index, wanted))
        self.kind = kind
        self.default_value = default_value
        self.presence = presence
        # An empty batch, so that a repeated id is refused before the first real one.
        none = ops.empty(0, dtype=_types.int64, device="cpu")
        F.sparse_to_dense(none, none, none, self.wanted)

    def forward(self, lengths: Tensor, ids: Tensor, *parts: Tensor) -> Tensor | tuple[Tensor, ...]:
        names = _INPUTS[self.kind]
        if len(parts) != len(names):
            raise TypeError(
                f"{self.kind} features take lengths, ids, {', '.join(names)}, "
                f"but it was given {2 + len(parts)} inputs"
            )
        batch = (lengths, ids, parts[0], self.wanted, self.default_value)
        if self.kind == "float":
            if self.presence:
                return tuple(F.sparse_to_dense_with_presence(*batch))
            return F.sparse_to_dense(*batch)
        value_lengths, values, *scores = parts
        ranges = F.sparse_to_ranges(lengths, ids, value_lengths, values, self.wanted, *scores)
        masks = [F.sparse_to_dense_with_presence(*batch)[1]] if self.presence else []
        return (ranges, values, *scores, *masks)
