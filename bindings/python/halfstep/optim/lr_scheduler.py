"""Schedulers that set the groups' rates, with PyTorch's names and arguments.

A scheduler stands still if every step of its optimizer since its own last one was skipped. To know
that, it reads the optimizer's counts from the device.
"""

from __future__ import annotations

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from types import FunctionType
from typing import Any

from .optimizer import Optimizer

__all__ = [
    "ConstantLR",
    "CosineAnnealingLR",
    "ExponentialLR",
    "LRScheduler",
    "LambdaLR",
    "LinearLR",
    "MultiStepLR",
    "SequentialLR",
    "StepLR",
]


def _require(holds: bool, complaint: str) -> None:
    if not holds:
        raise ValueError(complaint)


class LRScheduler:
    """A subclass adds `get_lr`, which gives each group's rate at `last_epoch`."""

    def __init__(self, optimizer: Optimizer, last_epoch: int = -1) -> None:
        if not isinstance(optimizer, Optimizer):
            raise TypeError(f"{type(optimizer).__name__} is not an Optimizer")
        for number, group in enumerate(optimizer.param_groups):
            if last_epoch != -1 and "initial_lr" not in group:
                raise KeyError(f"group {number} has no initial_lr to resume from")
            group.setdefault("initial_lr", group["lr"])
        self.optimizer = optimizer
        self.base_lrs: list[float] = [group["initial_lr"] for group in optimizer.param_groups]
        self._seen_counts = optimizer._step_counts()
        self.last_epoch = last_epoch
        self._start()

    def _rates(self) -> list[float]:
        return [group["lr"] for group in self.optimizer.param_groups]

    def _set_rates(self, rates: list[float]) -> None:
        for group, rate in zip(self.optimizer.param_groups, rates, strict=False):
            group["lr"] = rate
        self._last_lr = self._rates()

    def _start(self) -> None:
        self._advance()

    def _advance(self) -> None:
        self.last_epoch += 1
        self._set_rates(self.get_lr())

    def _restart(self) -> None:
        self._set_rates(self.base_lrs)
        self.last_epoch = -1
        self._advance()

    def get_lr(self) -> list[float]:
        raise NotImplementedError(f"{type(self).__name__} has no get_lr()")

    def get_last_lr(self) -> list[float]:
        return list(self._last_lr)

    def step(self) -> None:
        applied, skipped = self._seen_counts
        self._seen_counts = self.optimizer._step_counts()
        if self._seen_counts[0] != applied or self._seen_counts[1] == skipped:
            self._advance()

    def state_dict(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "optimizer"}

    def load_state_dict(self, state_dict: Mapping[str, Any]) -> None:
        vars(self).update(deepcopy(dict(state_dict)))


class _Chained(LRScheduler):
    """Moves each rate on from where it is, so that several, and changes by hand, combine."""

    def _start(self) -> None:
        if self.last_epoch == -1:
            self._advance()
        else:  # the loaded groups have their rates already
            self.last_epoch += 1
            self._set_rates(self._rates())

    def _ratio(self, epoch: int) -> float:
        """The rate at `epoch` over the one before, or at 0 over the optimizer's."""
        raise NotImplementedError

    def get_lr(self) -> list[float]:
        return [rate * self._ratio(self.last_epoch) for rate in self._rates()]


class LambdaLR(LRScheduler):
    """The first rate times a function of the epoch, which may differ by group."""

    def __init__(
        self,
        optimizer: Optimizer,
        lr_lambda: Callable[[int], float] | Sequence[Callable[[int], float]],
        last_epoch: int = -1,
    ) -> None:
        count = len(optimizer.param_groups)
        self.lr_lambdas = [lr_lambda] * count if callable(lr_lambda) else list(lr_lambda)
        _require(len(self.lr_lambdas) == count, f"each of the {count} groups needs one lr_lambda")
        super().__init__(optimizer, last_epoch)

    def get_lr(self) -> list[float]:
        pairs = zip(self.base_lrs, self.lr_lambdas, strict=True)
        return [base * factor(self.last_epoch) for base, factor in pairs]

    def state_dict(self) -> dict[str, Any]:
        """It leaves functions out, but keeps the attributes of other callables."""
        kept = [
            None if isinstance(each, FunctionType) else dict(getattr(each, "__dict__", {}))
            for each in self.lr_lambdas
        ]
        return {**super().state_dict(), "lr_lambdas": kept}

    def load_state_dict(self, state_dict: Mapping[str, Any]) -> None:
        own = self.lr_lambdas
        pairs = list(zip(own, state_dict["lr_lambdas"], strict=True))
        super().load_state_dict(state_dict)
        self.lr_lambdas = own
        for each, attributes in pairs:
            if attributes:
                vars(each).update(attributes)


class StepLR(_Chained):
    """Multiplies the rate by `gamma` every `step_size` epochs."""

    def __init__(
        self, optimizer: Optimizer, step_size: int, gamma: float = 0.1, last_epoch: int = -1
    ) -> None:
        _require(step_size > 0, f"step_size must be positive, but is {step_size}")
        self.step_size, self.gamma = step_size, gamma
        super().__init__(optimizer, last_epoch)

    def _ratio(self, epoch: int) -> float:
        return self.gamma if epoch > 0 and epoch % self.step_size == 0 else 1


class MultiStepLR(_Chained):
    """Multiplies the rate by `gamma` at each milestone."""

    def __init__(
        self,
        optimizer: Optimizer,
        milestones: Iterable[int],
        gamma: float = 0.1,
        last_epoch: int = -1,
    ) -> None:
        self.milestones, self.gamma = Counter(milestones), gamma
        super().__init__(optimizer, last_epoch)

    def _ratio(self, epoch: int) -> float:
        return self.gamma ** self.milestones[epoch]


class ConstantLR(_Chained):
    """Holds the rate at `factor` of itself for the first `total_iters` epochs."""

    def __init__(
        self,
        optimizer: Optimizer,
        factor: float = 1 / 3,
        total_iters: int = 5,
        last_epoch: int = -1,
    ) -> None:
        _require(0 < factor <= 1, f"factor must be above 0 and at most 1, but is {factor}")
        self.factor, self.total_iters = factor, total_iters
        super().__init__(optimizer, last_epoch)

    def _ratio(self, epoch: int) -> float:
        return self.factor ** ((epoch == 0) - (epoch == self.total_iters))


class LinearLR(_Chained):
    """Moves a factor on the rate evenly over the first `total_iters` epochs."""

    def __init__(
        self,
        optimizer: Optimizer,
        start_factor: float = 1 / 3,
        end_factor: float = 1.0,
        total_iters: int = 5,
        last_epoch: int = -1,
    ) -> None:
        _require(0 < start_factor <= 1, "start_factor must be above 0 and at most 1")
        _require(0 <= end_factor <= 1, "end_factor must be from 0 to 1")
        self.start_factor, self.end_factor, self.total_iters = start_factor, end_factor, total_iters
        super().__init__(optimizer, last_epoch)

    def _factor(self, epoch: int) -> float:
        progress = epoch / self.total_iters
        return (1 - progress) * self.start_factor + progress * self.end_factor

    def _ratio(self, epoch: int) -> float:
        if epoch == 0:
            return self.start_factor
        return self._factor(epoch) / self._factor(epoch - 1) if epoch <= self.total_iters else 1


class ExponentialLR(_Chained):
    """Multiplies the rate by `gamma` every epoch."""

    def __init__(self, optimizer: Optimizer, gamma: float, last_epoch: int = -1) -> None:
        self.gamma = gamma
        super().__init__(optimizer, last_epoch)

    def _ratio(self, epoch: int) -> float:
        return self.gamma if epoch > 0 else 1


class CosineAnnealingLR(_Chained):
    """Lowers the rate along a cosine, to `eta_min` after `T_max` epochs; then it rises again."""

    def __init__(
        self, optimizer: Optimizer, T_max: int, eta_min: float = 0.0, last_epoch: int = -1
    ) -> None:
        _require(T_max > 0, f"T_max must be positive, but is {T_max}")
        self.T_max, self.eta_min = T_max, eta_min
        super().__init__(optimizer, last_epoch)

    def _height(self, epoch: int) -> float:
        return (1 + math.cos(math.pi * epoch / self.T_max)) / 2

    def get_lr(self) -> list[float]:
        if self.last_epoch == 0:
            return self._rates()
        now, before = self._height(self.last_epoch), self._height(self.last_epoch - 1)
        if before == 0:  # no ratio leads up from the bottom
            pairs = zip(self._rates(), self.base_lrs, strict=False)
            return [rate + now * (base - self.eta_min) for rate, base in pairs]
        return [self.eta_min + now / before * (rate - self.eta_min) for rate in self._rates()]


class SequentialLR(LRScheduler):
    """Runs schedulers in turn. Each starts afresh, from the first rate, at its milestone."""

    def __init__(
        self,
        optimizer: Optimizer,
        schedulers: Sequence[LRScheduler],
        milestones: Sequence[int],
        last_epoch: int = -1,
    ) -> None:
        _require(
            len(milestones) == len(schedulers) - 1, "one milestone goes between two schedulers"
        )
        _require(list(milestones) == sorted(milestones), "the milestones must not decrease")
        _require(all(s.optimizer is optimizer for s in schedulers), "they must share the optimizer")
        self._schedulers, self._milestones = list(schedulers), list(milestones)
        super().__init__(optimizer, last_epoch)

    def _start(self) -> None:
        epochs, self.last_epoch = self.last_epoch + 2, -1
        for _ in range(epochs):
            self._advance()

    def _advance(self) -> None:
        self.last_epoch += 1
        current = self._schedulers[bisect_right(self._milestones, self.last_epoch)]
        if self.last_epoch == 0 or self.last_epoch in self._milestones:
            current._restart()
        else:
            current._advance()
        self._last_lr = self._rates()

    def state_dict(self) -> dict[str, Any]:
        return {**super().state_dict(), "_schedulers": [s.state_dict() for s in self._schedulers]}

    def load_state_dict(self, state_dict: Mapping[str, Any]) -> None:
        own = self._schedulers
        pairs = list(zip(own, state_dict["_schedulers"], strict=True))
        super().load_state_dict(state_dict)
        self._schedulers = own
        for scheduler, state in pairs:
            scheduler.load_state_dict(state)
