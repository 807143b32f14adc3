"""The schema that a function's annotations stand for."""

import inspect
import types
import typing
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from . import _types
from ._tensor import Tensor
from .random import Generator

_SINGLES: dict[Any, str] = {
    Tensor: "Tensor",
    int: "int",
    float: "float",
    bool: "bool",
    str: "str",
    _types.dtype: "ScalarType",
    _types.device: "Device",
    Generator: "Generator",
}


def _type_text(annotation: Any) -> str | None:
    origin, parts = typing.get_origin(annotation), typing.get_args(annotation)
    if origin in (list, Sequence) and parts:
        item = _type_text(parts[0])
        return item and item + "[]"
    if origin not in (typing.Union, types.UnionType):
        return _SINGLES.get(annotation)
    kinds = set(parts) - {types.NoneType}
    if len(kinds) == 1:
        text = _type_text(*kinds)
    else:
        text = "Scalar" if kinds <= {int, float, bool} else None
    return text and text + "?" * (types.NoneType in parts)


def _default_text(default: Any) -> str:
    if isinstance(default, list | tuple):
        return f"[{', '.join(map(_default_text, default))}]"
    if isinstance(default, _types.dtype):
        return default._name
    return repr(default)


def _returns_text(annotation: Any) -> str | None:
    if annotation is None:
        return "()"
    if typing.get_origin(annotation) is not tuple:
        return _type_text(annotation)
    items = [_type_text(item) or "" for item in typing.get_args(annotation)]
    return f"({', '.join(items)})" if all(items) else None


def infer_schema(
    function: Callable[..., Any], /, *, mutates_args: Iterable[str], op_name: str | None = None
) -> str:
    """The schema of `function`, which writes the tensors named in `mutates_args`."""
    signature = inspect.signature(function, eval_str=True)
    title = op_name or getattr(function, "__name__", "the function")
    if isinstance(mutates_args, str):
        raise ValueError(f"{title}: mutates_args must be a sequence of names, not one string")
    written = set(mutates_args)
    arguments: list[str] = []
    for index, (name, parameter) in enumerate(signature.parameters.items()):
        text = _type_text(parameter.annotation)
        if text is None or parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            kinds = ", ".join(kind.__name__ for kind in _SINGLES)
            raise ValueError(
                f"{title}: {parameter} must be one parameter, annotated with one of {kinds}, "
                "a list, or an optional"
            )
        if name in written and text.startswith("Tensor"):
            text = text.replace("Tensor", f"Tensor(a{index}!)")
            written.remove(name)
        if parameter.kind is parameter.KEYWORD_ONLY and "*" not in arguments:
            arguments.append("*")
        has_default = parameter.default is not parameter.empty
        arguments.append(f"{text} {name}" + f"={_default_text(parameter.default)}" * has_default)
    if written:
        raise ValueError(f"{title}: mutates_args names {min(written)}, which is no tensor argument")
    returns = _returns_text(signature.return_annotation)
    if returns is None:
        raise ValueError(
            f"{title}: its return must be annotated as Tensor, a tuple or list of them, or None"
        )
    return f"{op_name or ''}({', '.join(arguments)}) -> {returns}"
