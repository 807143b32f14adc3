"""Running backward."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from .. import _C, ops
from ..errors import GradientError

if TYPE_CHECKING:
    from .._tensor import Tensor


def _as_tuple(tensors: Any) -> tuple[Any, ...]:
    return (tensors,) if isinstance(tensors, _C.TensorBase) else tuple(tensors)


def _run(
    roots: Any, gradients: Any, inputs: Any, keep: bool | None, create: bool, capture: bool
) -> Any:
    roots = _as_tuple(roots)
    gradients = (None,) * len(roots) if gradients is None else _as_tuple(gradients)
    if len(gradients) != len(roots):
        raise GradientError(f"there are {len(roots)} outputs, but {len(gradients)} gradients")
    return _C.run_backward(roots, gradients, inputs, bool(keep), create, capture)


def backward(
    tensors: Tensor | Iterable[Tensor],
    grad_tensors: Tensor | Iterable[Tensor | None] | None = None,
    retain_graph: bool | None = None,
    create_graph: bool = False,
    *,
    inputs: Tensor | Iterable[Tensor] | None = None,
) -> None:
    """Adds the gradient of the sum of `tensors` to each leaf's `grad`, or only to `inputs`."""
    targets = None if inputs is None else _as_tuple(inputs)
    _run(tensors, grad_tensors, targets, retain_graph, create_graph, capture=False)


def grad(
    outputs: Tensor | Iterable[Tensor],
    inputs: Tensor | Iterable[Tensor],
    grad_outputs: Tensor | Iterable[Tensor | None] | None = None,
    retain_graph: bool | None = None,
    create_graph: bool = False,
    only_inputs: bool = True,
    allow_unused: bool | None = None,
    *,
    materialize_grads: bool = False,
) -> tuple[Tensor, ...]:
    """Returns the gradient of the sum of `outputs` for each of `inputs`, and writes no `grad`."""
    targets = _as_tuple(inputs)
    found = list(_run(outputs, grad_outputs, targets, retain_graph, create_graph, capture=True))
    for index, target in enumerate(targets):
        if found[index] is None and materialize_grads:
            found[index] = ops.zeros(target.shape, dtype=target.dtype, device=target.device)
        elif found[index] is None and not allow_unused:
            raise GradientError(
                f"the outputs do not depend on inputs[{index}]; pass allow_unused=True to get None"
            )
    return tuple(found)
