"""The optimizers, with PyTorch's arguments."""

from typing import Any, Unpack

from .. import _C
from ..random import initial_seed
from ._fused import Flags, FusedOptimizer
from .optimizer import Group, Parameters


class SGD(FusedOptimizer):
    """Stochastic gradient descent."""

    _rule = "sgd"
    _setting_names = ("lr", "momentum", "dampening", "weight_decay", "nesterov")

    def __init__(
        self,
        params: Parameters,
        lr: float = 1e-3,
        momentum: float = 0,
        dampening: float = 0,
        weight_decay: float = 0,
        nesterov: bool = False,
        **flags: Unpack[Flags],
    ) -> None:
        if nesterov and (momentum <= 0 or dampening != 0):
            raise ValueError("nesterov needs a momentum and no dampening")
        values = (lr, momentum, dampening, weight_decay, nesterov)
        super().__init__(params, dict(zip(self._setting_names, values, strict=True)), flags)


class Adagrad(FusedOptimizer):
    """Divides each gradient by the root of the sum of its squares so far."""

    _rule = "adagrad"
    _setting_names = ("lr", "lr_decay", "weight_decay", "initial_accumulator_value", "eps")

    def __init__(
        self,
        params: Parameters,
        lr: float = 1e-2,
        lr_decay: float = 0,
        weight_decay: float = 0,
        initial_accumulator_value: float = 0,
        eps: float = 1e-10,
        **flags: Unpack[Flags],
    ) -> None:
        values = (lr, lr_decay, weight_decay, initial_accumulator_value, eps)
        super().__init__(params, dict(zip(self._setting_names, values, strict=True)), flags)


class RowwiseAdagrad(FusedOptimizer):
    """Adagrad for tables, with one moment for each row and no float32 master.

    Rows that a sparse gradient does not name neither change nor cost time. 16-bit rows are rounded
    stochastically, by noise from `seed`, which by default is the default generator's.
    """

    _setting_names = ("lr", "eps", "weight_decay")

    def __init__(
        self,
        params: Parameters,
        lr: float = 1e-2,
        eps: float = 1e-5,
        weight_decay: float = 0,
        *,
        stochastic_rounding: bool = True,
        seed: int | None = None,
        **flags: Unpack[Flags],
    ) -> None:
        self._rounding = (stochastic_rounding, initial_seed() if seed is None else seed)
        values = (lr, eps, weight_decay)
        super().__init__(params, dict(zip(self._setting_names, values, strict=True)), flags)

    def _new_handle(self, parameters: list[Any]) -> _C.Handle:
        return _C.optim_new_rowwise(parameters, *self._rounding)

    def _settings(self, group: Group) -> dict[str, float]:
        for name in {"stochastic_rounding", "seed"} & group.keys():
            raise ValueError(f"{name} is an argument of the optimizer, not a setting of a group")
        return super()._settings(group)


class Adam(FusedOptimizer):
    """Adam, with weight decay added to the gradient."""

    _setting_names = ("lr", "eps", "weight_decay", "amsgrad")

    def __init__(
        self,
        params: Parameters,
        lr: float = 1e-3,
        betas: tuple[float, float] = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 0,
        amsgrad: bool = False,
        *,
        decoupled_weight_decay: bool = False,
        **flags: Unpack[Flags],
    ) -> None:
        self._rule = "adamw" if decoupled_weight_decay else "adam"
        defaults = {"lr": lr, "betas": betas, "eps": eps, "weight_decay": weight_decay}
        defaults |= {"amsgrad": amsgrad, "decoupled_weight_decay": decoupled_weight_decay}
        super().__init__(params, defaults, flags)

    def _settings(self, group: Group) -> dict[str, float]:
        if bool(group["decoupled_weight_decay"]) != (self._rule == "adamw"):
            raise ValueError("decoupled_weight_decay cannot differ from the optimizer's own")
        beta1, beta2 = map(float, group["betas"])
        return {**super()._settings(group), "beta1": beta1, "beta2": beta2}


class AdamW(Adam):
    """Adam, with weight decay taken from the weights themselves."""

    def __init__(
        self,
        params: Parameters,
        lr: float = 1e-3,
        betas: tuple[float, float] = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 1e-2,
        amsgrad: bool = False,
        **flags: Unpack[Flags],
    ) -> None:
        super().__init__(
            params, lr, betas, eps, weight_decay, amsgrad, decoupled_weight_decay=True, **flags
        )
