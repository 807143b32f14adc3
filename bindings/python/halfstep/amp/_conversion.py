"""Converting a model's parameters for level O2."""

import fnmatch
import itertools
from collections.abc import Iterable, Iterator
from typing import Any

from .. import _types
from .._tensor import Tensor
from ..nn import Module, Parameter
from ..nn._norms import _Norm
from ._policy import check_level

Exclusion = str | Parameter | Module | type[Module]

_LOW_TYPES = {"float16": _types.float16, "bfloat16": _types.bfloat16}


def decorate(
    models: Module | Iterable[Module],
    optimizers: Any = None,
    level: str = "O2",
    dtype: _types.dtype | str = _types.float16,
    *,
    excluded_layers: Exclusion | Iterable[Exclusion] | None = None,
) -> Any:
    """Rounds the models' parameters to `dtype`, after the optimizers have taken float32 masters.

    Each parameter stays the same object, so tied ones stay tied, and loses its gradient. Buffers
    and float64 parameters are left alone, and so are the parameters of norm layers, among them any
    class whose name ends in "Norm". `excluded_layers` leaves more: modules and parameters,
    patterns for their paths, or classes of module. Level "O1" changes nothing.

    It returns `models`, or `(models, optimizers)` if there are optimizers. It opens no region: run
    the models under `autocast(..., policy=Policy("O2"))`.
    """
    check_level(level)
    low = _LOW_TYPES.get(dtype) if isinstance(dtype, str) else dtype
    if low is None or low not in _LOW_TYPES.values():
        raise TypeError(f"dtype must be float16 or bfloat16, not {dtype!r}")
    roots, keepers = _listed(models), _listed(optimizers)
    for optimizer in keepers:
        if not hasattr(optimizer, "take_masters"):
            raise TypeError(f"{type(optimizer).__name__} cannot keep float32 masters")
    kept = {id(parameter) for parameter in _kept(roots, _listed(excluded_layers))}
    if level == "O2":
        chosen = {
            id(parameter): (parameter, _rounded(name, parameter, low))
            for root in roots
            for name, parameter in root.named_parameters()
            if parameter.dtype in (_types.float32, *_LOW_TYPES.values())
            and parameter.dtype != low
            and id(parameter) not in kept
        }
        for optimizer in keepers:
            optimizer.take_masters()
        _replace_all(list(chosen.values()))
    return models if optimizers is None else (models, optimizers)


def _rounded(name: str, parameter: Parameter, low: _types.dtype) -> Tensor:
    rounded = parameter.detach().to(low)
    if (rounded.isfinite() != parameter.isfinite()).any():
        raise ValueError(f"{name!r} has a value beyond the range of {low}; exclude it")
    return rounded


def _replace_all(pairs: list[tuple[Parameter, Tensor]]) -> None:
    """Puts the old values back after a Ctrl-C, or if memory runs out."""
    earlier = [(parameter, parameter.detach()) for parameter, _ in pairs]
    try:
        for parameter, rounded in pairs:
            parameter.data = rounded
    except BaseException:
        for parameter, old in earlier:
            if parameter.dtype != old.dtype:
                parameter.data = old
        raise


def _listed(given: Any) -> list[Any]:
    is_several = isinstance(given, Iterable) and not isinstance(given, str | Module | Tensor)
    return list(given) if is_several else [] if given is None else [given]


def _kept(roots: list[Module], exclusions: list[Exclusion]) -> Iterator[Parameter]:
    for root in roots:
        for module in root.modules():
            if isinstance(module, _Norm) or type(module).__name__.lower().endswith("norm"):
                yield from module.parameters(recurse=False)
    for exclusion in exclusions:
        parts = [part for root in roots for part in _matching(root, exclusion)]
        # A class may be listed in case a model has it, but a name that fits nothing is a mistake.
        if not parts and not isinstance(exclusion, type):
            raise ValueError(f"no module or parameter matches the exclusion {exclusion!r}")
        for part in parts:
            yield from part.parameters() if isinstance(part, Module) else [part]


def _matching(root: Module, exclusion: Exclusion) -> list[Any]:
    if isinstance(exclusion, type):
        return [module for module in root.modules() if isinstance(module, exclusion)]
    if not isinstance(exclusion, str):
        return [part for part in (*root.modules(), *root.parameters()) if part is exclusion]
    named: Iterator[tuple[str, Any]] = itertools.chain(
        root.named_modules(remove_duplicate=False), root.named_parameters(remove_duplicate=False)
    )
    return [part for path, part in named if path and fnmatch.fnmatchcase(path, exclusion)]
