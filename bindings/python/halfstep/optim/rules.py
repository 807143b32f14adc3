"""The optimizers, with PyTorch's arguments. `foreach`, `fused` and `capturable` change nothing."""

from typing import TypedDict, Unpack

from .optimizer import FusedOptimizer, Group, Parameters


class _Flags(TypedDict, total=False):
    maximize: bool
    differentiable: bool
    foreach: bool | None
    fused: bool | None
    capturable: bool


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
        **flags: Unpack[_Flags],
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
        **flags: Unpack[_Flags],
    ) -> None:
        values = (lr, lr_decay, weight_decay, initial_accumulator_value, eps)
        super().__init__(params, dict(zip(self._setting_names, values, strict=True)), flags)


class Adam(FusedOptimizer):
    """Adam, with weight decay added to the gradient."""

    _rule = "adam"
    _setting_names = ("lr", "eps", "weight_decay")

    def __init__(
        self,
        params: Parameters,
        lr: float = 1e-3,
        betas: tuple[float, float] = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 0,
        amsgrad: bool = False,
        **flags: Unpack[_Flags],
    ) -> None:
        defaults = {"lr": lr, "betas": betas, "eps": eps, "weight_decay": weight_decay}
        super().__init__(params, {**defaults, "amsgrad": amsgrad}, flags)

    def _settings(self, group: Group) -> dict[str, float]:
        beta1, beta2 = map(float, group["betas"])
        return {**super()._settings(group), "beta1": beta1, "beta2": beta2}


class AdamW(Adam):
    """Adam, with weight decay taken from the weights themselves."""

    _rule = "adamw"

    def __init__(
        self,
        params: Parameters,
        lr: float = 1e-3,
        betas: tuple[float, float] = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 1e-2,
        amsgrad: bool = False,
        **flags: Unpack[_Flags],
    ) -> None:
        super().__init__(params, lr, betas, eps, weight_decay, amsgrad, **flags)
