"""Users' kernels and derivatives, in the form in which the extension calls them."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from . import _C, _paths
from ._namespaces import Schema
from .autograd.function import FunctionCtx
from .errors import GradientError, UnsupportedError

Values = tuple[Any, ...]
# A call's backward, the tensors to save, and for each result whether it is constant.
Recorded = tuple[Callable[..., Values], Values, bytes]


def _split(schema: Schema, values: Values) -> tuple[Values, dict[str, Any]]:
    pairs = list(zip(schema.arguments, values, strict=True))
    positional = tuple(value for argument, value in pairs if not argument.keyword_only)
    return positional, {argument.name: value for argument, value in pairs if argument.keyword_only}


def _as_tuple(result: Any) -> Values:
    return tuple(result) if isinstance(result, list | tuple) else (result,)


def _checked(schema: Schema, who: str, values: Values) -> Values:
    for value in values:
        if value is not None and not isinstance(value, _C.TensorBase):
            raise TypeError(f"{schema.name}: {who} returned {type(value).__name__}, not a Tensor")
    return values


def kernel(schema: Schema, function: Callable[..., Any]) -> Callable[[Values], Values]:
    if not callable(function):
        raise TypeError(f"{schema.name}: a kernel must be callable, but is {function!r}")
    returns_arguments = bool(schema.returns) and not schema._makes_results

    def run(values: Values) -> Values:
        positional, keywords = _split(schema, values)
        result = function(*positional, **keywords)
        if result is None or returns_arguments:
            return ()
        return _checked(schema, "the kernel", _as_tuple(result))

    return run


def _flat_gradients(schema: Schema, counts: list[int], given: Values) -> Iterator[Any]:
    """`counts` holds the number of the library's inputs that each positional argument is."""
    if len(given) < len(counts) or any(extra is not None for extra in given[len(counts) :]):
        raise GradientError(
            f"{schema.name}: backward gave {len(given)} gradients for {len(counts)} arguments"
        )
    for argument, count, gradient in zip(schema.arguments, counts, given, strict=False):
        items = (None,) * count if gradient is None else _as_tuple(gradient)
        if len(items) != count:
            raise GradientError(
                f"{schema.name}: backward gave {len(items)} gradients for {argument.name}, "
                f"which takes {count}"
            )
        yield from items


def derivative(
    schema: Schema, backward: Callable[..., Any], setup_context: Callable[..., Any] | None
) -> Callable[[Values, Values, tuple[bool, ...]], Recorded]:
    """The function that records one call."""
    if any(argument.is_tensor and argument.keyword_only for argument in schema.arguments):
        raise UnsupportedError(f"{schema.name}: a keyword-only tensor cannot be given a gradient")
    returns_list = any(item.is_list for item in schema.returns)

    def run(ctx: FunctionCtx, counts: list[int], gradients: Values, saved: Values) -> Values:
        ctx.saved_tensors = saved
        try:
            given = backward(ctx, list(gradients)) if returns_list else backward(ctx, *gradients)
        finally:
            ctx.saved_tensors = ()
        given = given if isinstance(given, tuple) else (given,)
        return _checked(schema, "backward", tuple(_flat_gradients(schema, counts, given)))

    def save(values: Values, results: Values, wanted: tuple[bool, ...]) -> Recorded:
        inputs, keywords = _split(schema, values)
        flags, counts = iter(wanted), []
        needs: list[Any] = []
        for argument, value in zip(schema.arguments, inputs, strict=False):
            is_tensors = argument.is_tensor and argument.is_list
            counts.append(len(value) if is_tensors else int(argument.is_tensor))
            own = [next(flags) for _ in range(counts[-1])]
            needs.append(own if is_tensors else any(own))
        ctx = FunctionCtx(tuple(needs))
        if setup_context is not None:
            output = list(results) if returns_list else results[0] if len(results) == 1 else results
            more = {"keyword_only_inputs": keywords} if keywords else {}
            setup_context(ctx=ctx, inputs=inputs, output=output, **more)
        # From here on the graph holds them, and frees them after backward.
        saved, ctx.saved_tensors = ctx.saved_tensors, ()
        constants = bytes(ctx._take_constants(results))
        return _paths.resumable(partial(run, ctx, counts)), saved, constants

    return save
