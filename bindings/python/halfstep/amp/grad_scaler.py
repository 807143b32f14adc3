"""Scaling the loss, so that small gradients survive float16."""

from __future__ import annotations

from typing import Any, TypeGuard, TypeVar, cast
from weakref import WeakKeyDictionary

from .. import _C, _types
from .._tensor import Tensor
from ..optim.fused import FusedOptimizer
from ..optim.optimizer import Optimizer
from ..optim.rules import SGD

Outputs = TypeVar("Outputs", bound=Tensor | list[Any] | tuple[Any, ...])


def _steps_in_library(optimizer: Optimizer) -> TypeGuard[FusedOptimizer]:
    return type(optimizer).step is FusedOptimizer.step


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
        self._unscaled: set[Optimizer] = set()  # since the last update
        self._stand_ins = WeakKeyDictionary[Optimizer, SGD]()

    def _in_library(self, optimizer: Optimizer) -> FusedOptimizer:
        """The optimizer or, if its step is written in Python, one that moves no parameter but lets
        the library unscale and check their gradients."""
        if _steps_in_library(optimizer):
            return optimizer
        parameters = [tensor for group in optimizer.param_groups for tensor in group["params"]]
        stand_in = self._stand_ins.get(optimizer)
        known = stand_in.param_groups[0]["params"] if stand_in else []
        if stand_in is None or list(map(id, known)) != list(map(id, parameters)):
            stand_in = self._stand_ins[optimizer] = SGD(parameters, lr=0)
        return stand_in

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
            unscaled = self._in_library(optimizer)
            _C.scaler_unscale(self._handle, unscaled._synchronised())
            self._unscaled.add(unscaled)

    def step(self, optimizer: Optimizer) -> None:
        """Steps, unscaling on the way if that is still to do, or skips after an overflow."""
        if not self._enabled:
            optimizer.step()
        elif _steps_in_library(optimizer):
            _C.scaler_step(self._handle, optimizer._synchronised())
        else:
            self._step_in_python(optimizer)

    def _step_in_python(self, optimizer: Optimizer) -> None:
        stand_in = self._in_library(optimizer)
        if stand_in not in self._unscaled:
            self.unscale_(optimizer)
        skipped = stand_in.skipped_steps
        _C.scaler_step(self._handle, stand_in._synchronised())
        optimizer._count_step(stand_in.skipped_steps == skipped)
        if stand_in.skipped_steps == skipped:
            optimizer.step()

    def update(self, new_scale: float | Tensor | None = None) -> None:
        """Moves the scale on, once all optimizers have stepped, or restarts from `new_scale`."""
        if not self._enabled:
            return
        if new_scale is None:
            _C.scaler_update(self._handle)
        else:
            self._handle = _C.scaler_new(float(new_scale), *self._options)
        self._unscaled.clear()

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
