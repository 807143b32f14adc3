"""Functions whose derivative the user writes."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from .. import _C, _paths, ops

if TYPE_CHECKING:
    from .._tensor import Tensor

__all__ = ["Function", "FunctionCtx"]


class FunctionCtx:
    """What forward leaves for backward. Any attribute can be set on it."""

    def __init__(self, needs_input_grad: tuple[bool, ...]) -> None:
        self.needs_input_grad = needs_input_grad
        self.saved_tensors: tuple[Any, ...] = ()
        self._constant_outputs: tuple[Tensor, ...] = ()

    def save_for_backward(self, *tensors: Tensor | None) -> None:
        """Keeps tensors as `saved_tensors`. Backward fails if one has been written since."""
        self.saved_tensors = tensors

    def mark_non_differentiable(self, *outputs: Tensor) -> None:
        self._constant_outputs = outputs

    def _take_constants(self, outputs: tuple[Any, ...]) -> list[bool]:
        """Which of them were marked. It lets go of the marked ones, since the graph keeps this."""
        marked, self._constant_outputs = set(map(id, self._constant_outputs)), ()
        return [id(output) in marked for output in outputs]

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...
        def __setattr__(self, name: str, value: Any) -> None: ...


def _as_tuple(result: Any) -> tuple[Any, ...]:
    return result if isinstance(result, tuple) else (result,)


def _tensors_among(values: tuple[Any, ...]) -> list[Any]:
    return [value if isinstance(value, _C.TensorBase) else None for value in values]


def _run_backward(
    function: type[Function], ctx: FunctionCtx, gradients: tuple[Any, ...], saved: tuple[Any, ...]
) -> tuple[Any, ...]:
    ctx.saved_tensors = saved
    try:
        given = _as_tuple(function.backward(ctx, *gradients))
    finally:
        ctx.saved_tensors = ()
    # There may be Nones for arguments that forward has but was not given.
    count = len(ctx.needs_input_grad)
    return given[:count] if all(extra is None for extra in given[count:]) else given


class Function:
    """Subclass it with the static methods `forward` and `backward`, and call `apply`.

    Forward takes a FunctionCtx first, unless the class has `setup_context(ctx, inputs, output)`.
    Backward gets a gradient for each output and returns one, or None, for each input. It runs under
    the autocast type, policy and module path that forward had.

    `autocast` declares a policy, as the op table does for an op. With "low", "f32", "promote" or
    "refuse_f16", a region casts the arguments accordingly and is off in forward and backward.
    """

    forward: Callable[..., Any]
    backward: Callable[..., Any]
    setup_context: Callable[..., None] | None = None
    autocast: str = "follow"

    @classmethod
    def apply(cls, *args: Any) -> Any:
        inputs = _tensors_among(args)
        recording = _C.is_grad_enabled()
        ctx = FunctionCtx(tuple(recording and x is not None and x.requires_grad for x in inputs))
        result: Any = None

        def forward(cast: tuple[Any, ...]) -> tuple[list[Any], tuple[Any, ...]]:
            nonlocal args, result
            if cast:
                args = tuple(arg if x is None else x for arg, x in zip(args, cast, strict=True))
            if cls.setup_context is None:
                result = cls.forward(ctx, *args)
            else:
                result = cls.forward(*args)
                cls.setup_context(ctx, args, result)
            # From here on the graph holds them, and frees them after backward.
            saved, ctx.saved_tensors = ctx.saved_tensors, ()
            return _tensors_among(_as_tuple(result)), saved

        backward = _paths.resumable(functools.partial(_run_backward, cls, ctx))
        linked = _C.function_call(cls.__name__, forward, backward, inputs, cls.autocast)
        made = _as_tuple(result)
        outputs = tuple(
            given if tensor is None else ops.detach(tensor) if is_constant else tensor
            for given, tensor, is_constant in zip(
                made, linked, ctx._take_constants(made), strict=True
            )
        )
        return outputs if isinstance(result, tuple) else outputs[0]
