"""Activation checkpointing: less memory for a second forward pass."""

from collections.abc import Callable
from typing import Any, TypeVar

from .. import _C, _paths

__all__ = ["checkpoint"]

Result = TypeVar("Result")


def checkpoint(
    function: Callable[..., Result],
    *args: Any,
    use_reentrant: bool | None = None,
    preserve_rng_state: bool = True,
    **keywords: Any,
) -> Result:
    """Calls `function`, but keeps only its arguments for backward, which calls it again.

    That call has the same autocast region, policy, module path and random draws, so the gradients
    have the same bits as without. It is always like PyTorch's
    `use_reentrant=False, preserve_rng_state=True`.
    """
    tensors = [arg if isinstance(arg, _C.TensorBase) else None for arg in args]
    others = [None if isinstance(arg, _C.TensorBase) else arg for arg in args]
    # The graph keeps `block`, so once the first call is over it must hold no tensor.
    first_call: list[Any] = [args]

    def block(inputs: tuple[Any, ...]) -> None:
        if first_call:
            first_call[0] = function(*first_call[0], **keywords)
        else:
            pairs = zip(inputs, others, strict=True)
            function(*(other if tensor is None else tensor for tensor, other in pairs), **keywords)

    _C.recompute(_paths.resumable(block), tensors)
    result: Result = first_call.pop()
    return result
