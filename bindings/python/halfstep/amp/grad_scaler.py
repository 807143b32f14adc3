"""Scaling the loss, so that small gradients survive float16."""

from __future__ import annotations

from typing import Any, TypeVar, cast

from .. import _C, _types
from .._tensor import Tensor
from ..optim.optimizer import FusedOptimizer, Optimizer

Outputs = TypeVar("Outputs", bound=Tensor | list[Any] | tuple[Any, ...])


def _handle_of(optimizer: Optimizer) -> _C.Handle:
    if not isinstance(optimizer, FusedOptimizer):
        raise TypeError(
            f"a scaler needs SGD, Adagrad, Adam or AdamW, not {type(optimizer).__name__}"
        )
    return optimizer._synchronised()


class GradScaler:
    """Skips a step that overflows and lowers the scale, and raises it after a run of clean steps.

    The scale backs off from the `hysteresis`-th overflow on, and stops at `min_scale`. `device` has
    no effect.
    """

    def __init__(
        self,
        device: _types.device | str = "cpu",
        init_scale: float = 2.0**16,
        growth_factor: float = 2.0,
        backoff_factor: float = 0.5,
        growth_interval: int = 2000,
        enabled: bool = True,
        *,
        hysteresis: int = 1,
        min_scale: float = 2.0**-14,
    ) -> None:
        if not isinstance(device, _types.device | str):
            raise TypeError(f"the first argument is a device, such as 'cpu', not {device!r}")
        self._enabled = enabled
        self._options = (growth_factor, backoff_factor, growth_interval, hysteresis, min_scale)
        self._handle = _C.scaler_new(init_scale, *self._options)

    def scale(self, outputs: Outputs) -> Outputs:
        """Multiplies a loss, or each in a list or a tuple, by the scale."""
        if not self._enabled:
            return outputs
        if isinstance(outputs, list | tuple):
            return cast(Outputs, type(outputs)(map(self.scale, outputs)))
        return cast(Outputs, _C.scaler_scale(self._handle, outputs))

    def unscale_(self, optimizer: Optimizer) -> None:
        """Divides the optimizer's gradients by the scale, so that they can be read or clipped."""
        if self._enabled:
            _C.scaler_unscale(self._handle, _handle_of(optimizer))

    def step(self, optimizer: Optimizer) -> None:
        """Steps, unscaling on the way if that is still to do, or skips after an overflow."""
        if self._enabled:
            _C.scaler_step(self._handle, _handle_of(optimizer))
        else:
            optimizer.step()

    def update(self, new_scale: float | Tensor | None = None) -> None:
        """Moves the scale on, once all optimizers have stepped, or restarts from `new_scale`."""
        if not self._enabled:
            return
        if new_scale is None:
            _C.scaler_update(self._handle)
        else:
            self._handle = _C.scaler_new(float(new_scale), *self._options)

    def get_scale(self) -> float:
        return _C.scaler_get_scale(self._handle) if self._enabled else 1.0

    def get_growth_factor(self) -> float:
        return self._options[0]

    def get_backoff_factor(self) -> float:
        return self._options[1]

    def get_growth_interval(self) -> int:
        return self._options[2]

    def is_enabled(self) -> bool:
        return self._enabled

    def is_stuck(self) -> bool:
        """Whether the last step overflowed at the minimum scale, or the last 50 were skipped."""
        return _C.scaler_is_stuck(self._handle)
