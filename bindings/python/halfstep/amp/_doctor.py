"""The precision doctor: which op overflowed, and rules that mend it."""

from __future__ import annotations

import json
import os
import random
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Self

from .. import _C, _types
from .._tensor import Tensor
from ._policy import Policy

if TYPE_CHECKING:
    from ..nn import Module


class Finding(NamedTuple):
    kind: Literal["overflow", "underflow", "rounding"]
    cause: Literal["scale_too_high", "scale_too_low", "needs_f32", "in_f32_too", "bad_input"]
    module: str
    op: str  # in backward, the one whose derivative it is
    phase: Literal["forward", "backward"]
    magnitude: float  # of its result in float32, or NaN


class Report:
    """What `diagnose` or a `census` found. Printing it gives a summary."""

    def __init__(self, fields: tuple[Any, ...]) -> None:
        self._handle, self._summary, self._json, finding, policy = fields
        self.finding = Finding(*finding) if finding else None
        self.policy = Policy._of(policy) if policy else None

    @property
    def first_overflow(self) -> Finding | None:
        """The first op to make a value that is not finite, if that mattered."""
        return self.finding if self.finding and self.finding.kind == "overflow" else None

    def to_json(self) -> str:
        return str(self._json)

    def to_dict(self) -> dict[str, Any]:
        return dict(json.loads(self._json))

    def save_html(self, path: str | os.PathLike[str]) -> None:
        """Writes one page that needs no other file."""
        _C.report_save_html(self._handle, os.fsencode(path))

    def __str__(self) -> str:
        return str(self._summary).rstrip("\n")


class census:
    """A context manager that counts the types and magnitudes of what runs within it, by module
    and op. Enter it for whole steps, as often as you like; its memory does not grow."""

    def __init__(self, model: Module) -> None:
        self._handle = _C.census_new(tuple(model.named_parameters()))

    def __enter__(self) -> Self:
        _C.census_enter(self._handle)
        return self

    def __exit__(self, *exception: object) -> None:
        _C.trace_leave()

    def add_step(self, loss: Tensor | float, scale: float = 1.0, skipped: bool = False) -> None:
        """Adds a step to the report's curves."""
        value = loss.item() if isinstance(loss, Tensor) else loss
        _C.census_add_step(self._handle, value, scale, skipped)

    def report(self) -> Report:
        return Report(_C.census_report(self._handle))


def diagnose(
    model: Module,
    loss_fn: Callable[[], Tensor],
    dtype: _types.dtype = _types.float16,
    *,
    policy: Policy | None = None,
    scale: float | None = None,
    census: census | None = None,
) -> Report:
    """Calls `loss_fn` several times, in float32 and under autocast, and runs backward on its loss.

    It must compute the same batch each time. Weights, gradients, buffers and random state are left
    as they were. `scale` is the loss scale to blame at, by default 1. A `census` of the run so far
    gives the report its curves.
    """
    if scale is not None and not scale > 0:
        raise ValueError(f"scale must be positive, not {scale}")
    if not isinstance(policy, Policy | None):
        raise TypeError(f"policy must be a Policy, not {type(policy).__name__}")
    buffers = [(module._buffers, dict(module._buffers)) for module in model.modules()]
    state = random.getstate()

    # The library undoes what ops do. These two are Python's own.
    def forward() -> tuple[Tensor]:
        try:
            loss = loss_fn()
        finally:
            random.setstate(state)
            for present, earlier in buffers:
                present.update(earlier)
        if not isinstance(loss, Tensor):
            raise TypeError(f"loss_fn must return a tensor, not {type(loss).__name__}")
        return (loss,)

    parameters = tuple(model.named_parameters())
    handles = [None if each is None else each._handle for each in (policy, census)]
    return Report(_C.diagnose(parameters, dtype, forward, handles[0], scale or 0.0, handles[1]))
