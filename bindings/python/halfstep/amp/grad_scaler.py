"""Scaling the loss, so that small gradients survive float16."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary

from .. import _C, _types
from .._tensor import Tensor
from ..optim._fused import FusedOptimizer
from ..optim._joined import _Composite, _in_library, _load_all, _steps_in_library
from ..optim._rules import SGD
from ..optim.optimizer import Optimizer

__all__ = ["GradScaler"]

Outputs = TypeVar("Outputs", bound=Tensor | list[Any] | tuple[Any, ...])


class GradScaler:
    """Skips a step that overflows and lowers the scale, and raises it after a run of clean steps.

    The scale backs off from the `hysteresis`-th overflow on, and stops at `min_scale`. Unless
    `dynamic`, it is fixed. `device` has no effect: the state follows the losses and optimizers.
    """

    def __init__(
        self,
        device: _types.device | str = "cuda",
        init_scale: float = 2.0**16,
        growth_factor: float = 2.0,
        backoff_factor: float = 0.5,
        growth_interval: int = 2000,
        enabled: bool = True,
        *,
        hysteresis: int = 1,
        min_scale: float = 2.0**-14,
        dynamic: bool = True,
    ) -> None:
        if not isinstance(device, _types.device | str):
            raise TypeError(f"the first argument is a device, such as 'cpu', not {device!r}")
        self._enabled = enabled
        options = (growth_factor, backoff_factor, growth_interval, hysteresis, min_scale)
        self._handle = _C.scaler_new(init_scale, *options, enabled)
        _C.scaler_set(self._handle, "dynamic", dynamic)
        self._unscaled: set[Optimizer] = set()  # stand-ins, since the last update
        self._stand_ins = WeakKeyDictionary[Optimizer, SGD]()

    def _checker(self, optimizer: Optimizer) -> FusedOptimizer | _Composite:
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
            unscaled = self._checker(optimizer)
            _C.scaler_unscale(self._handle, unscaled._synchronised())
            if unscaled is not optimizer and any(
                p.grad is not None for p in unscaled._parameters()
            ):
                self._unscaled.add(unscaled)

    def step(self, optimizer: Optimizer, *args: Any, **kwargs: Any) -> Any:
        """Steps, unscaling on the way if that is still to do, or skips after an overflow.

        Further arguments and the result are those of a step that is written in Python.
        """
        if not self._enabled:
            return optimizer.step(*args, **kwargs)
        if "closure" in kwargs:
            raise RuntimeError("a closure cannot be used while the scaler is enabled")
        if not _steps_in_library(optimizer):
            return optimizer.step(*args, **kwargs) if self._may_step(optimizer) else None
        if args or kwargs:
            raise TypeError(f"under a scaler, {type(optimizer).__name__}.step() takes no arguments")
        _C.scaler_step(self._handle, optimizer._synchronised())
        return None

    def _may_step(self, optimizer: Optimizer) -> bool:
        stand_in = self._checker(optimizer)
        if stand_in not in self._unscaled:
            self.unscale_(optimizer)
        _C.scaler_step(self._handle, stand_in._synchronised())
        is_finite = stand_in.was_applied
        optimizer._count_step(is_finite)
        return is_finite

    def update(self, new_scale: float | Tensor | None = None) -> None:
        """Moves the scale on, once all optimizers have stepped, or sets it to `new_scale`."""
        if new_scale is None:
            _C.scaler_update(self._handle)
        else:
            _C.scaler_set_scale(self._handle, float(new_scale))
        self._unscaled.clear()

    def wrap(self, optimizer: Optimizer) -> ScaledOptimizer:
        """An optimizer that does all of the scaling within its `backward` and `step`."""
        return ScaledOptimizer(optimizer, self)

    def get_scale(self) -> float:
        return _C.scaler_get_scale(self._handle)

    def get_growth_factor(self) -> float:
        return _C.scaler_get(self._handle, "growth_factor")

    def set_growth_factor(self, new_factor: float) -> None:
        _C.scaler_set(self._handle, "growth_factor", new_factor)

    def get_backoff_factor(self) -> float:
        return _C.scaler_get(self._handle, "backoff_factor")

    def set_backoff_factor(self, new_factor: float) -> None:
        _C.scaler_set(self._handle, "backoff_factor", new_factor)

    def get_growth_interval(self) -> int:
        return int(_C.scaler_get(self._handle, "growth_interval"))

    def set_growth_interval(self, new_interval: int) -> None:
        _C.scaler_set(self._handle, "growth_interval", new_interval)

    def is_enabled(self) -> bool:
        return self._enabled

    def is_stuck(self) -> bool:
        """Whether the last step overflowed at the minimum scale, or the last 50 were skipped."""
        return _C.scaler_is_stuck(self._handle)

    def state_dict(self) -> dict[str, Any]:
        """PyTorch's five keys and some more, or nothing if the scaler is disabled."""
        return _C.scaler_state(self._handle)

    def load_state_dict(self, state_dict: Mapping[str, Any]) -> None:
        """Takes all of a state, this library's or PyTorch's, or else nothing."""
        _C.scaler_load_state(self._handle, dict(state_dict))

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_handle": self.state_dict(), "_unscaled": None, "_stand_ins": None}

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        vars(self).update(attributes)
        GradScaler.__init__(self, enabled=attributes["_enabled"])
        self.load_state_dict(attributes["_handle"])


class ScaledOptimizer(_Composite):
    """An optimizer under a scaler. Its `backward` scales the loss, and its `step` unscales, applies
    or skips, updates the scale, and clears the gradients."""

    def __init__(self, optimizer: Optimizer, scaler: GradScaler) -> None:
        inner = _in_library(optimizer)
        super().__init__([inner], _C.optim_scaled(inner._synchronised(), scaler._handle))
        self.scaler = scaler

    def state_dict(self) -> dict[str, Any]:
        return {**self.members[0].state_dict(), "scaler": self.scaler.state_dict()}

    def load_state_dict(self, state_dict: Mapping[str, Any]) -> None:
        _load_all([self.scaler, *self.members], [state_dict.get("scaler", {}), state_dict])

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (*self.members, self.scaler)
