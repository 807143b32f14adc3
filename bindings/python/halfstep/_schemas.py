"""Hands the op table's signatures to the extension, which matches calls against them."""

import json
import keyword
import sys
from collections import defaultdict, namedtuple
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from . import _C
from ._types import DTYPES

if TYPE_CHECKING:
    from ._tensor import Tensor

Json = dict[str, Any]

# In the order of enum base_type.
_BASES = (
    *("Tensor", "Scalar", "int", "float", "bool", "str"),
    *("ScalarType", "Device", "Generator", "Stream"),
)
_SPELLINGS = {
    "self": "input",
    "input": "self",
    "dim": "axis",
    "keepdim": "keepdims",
    "training": "train",
}


def _is_tensor(argument: Json) -> bool:
    return argument["base"] == "Tensor" and not argument["list"]


def _describe_parameter(argument: Json) -> tuple[Any, ...]:
    name = argument["name"]
    other = name + "_" if keyword.iskeyword(name) else _SPELLINGS.get(name, name)
    names = (sys.intern(name), other, *["tensor"] * (name == "self" and argument["written"]))
    described = (names, _BASES.index(argument["base"]), argument["list"], argument["optional"])
    if "default" not in argument:
        return described
    default = argument["default"]
    if argument["base"] == "ScalarType" and default is not None:
        default = DTYPES[default]
    return (*described, default)


def _describe_overload(entry: Json, form: Json) -> tuple[Any, ...]:
    """What overload_read() takes."""
    arguments, returns = form["arguments"], form["returns"]
    positional = [argument for argument in arguments if not argument["keyword_only"]]
    after_self = positional[1:] if positional and _is_tensor(positional[0]) else positional
    aliases = [argument["alias"] for argument in arguments]
    is_functional = form["form"] == "functional"
    fields = [item["name"] or f"result{index}" for index, item in enumerate(entry["returns"])]
    returned = () if is_functional else tuple(aliases.index(item["alias"]) for item in returns)
    if form["name"].startswith("_foreach_") and not is_functional:
        returned = (0,)  # the list itself, as in PyTorch, though the signature says ()
    return (
        form["full_name"],
        tuple(map(_describe_parameter, arguments)),
        len(positional),
        sum(argument["group"] == "out" for argument in arguments),
        len(after_self) == 1 and after_self[0]["list"],
        is_functional and any(a["base"] == "Device" and a["keyword_only"] for a in arguments),
        entry["is_view"],
        len(returns) if is_functional else 0,
        returned,
        namedtuple(form["name"], fields) if len(returns) > 1 else None,
    )


class Overloads:
    """All the forms that share a name."""

    def __init__(self) -> None:
        self.descriptions: list[tuple[Any, ...]] = []
        self.signatures: list[str] = []
        self.docs: list[str] = []
        self.is_method = False
        self.is_public = False

    def add(self, entry: Json, form: Json) -> None:
        self.descriptions.append(_describe_overload(entry, form))
        self.signatures.append(form["signature"])
        self.docs.append(f"{form['signature']}\n    {entry['doc']}")
        self.is_public = entry["public"]
        self.is_method |= any(map(_is_tensor, form["arguments"][:1]))


def _read_table() -> dict[str, Overloads]:
    entries = json.loads(Path(__file__).with_name("ops.json").read_bytes())["ops"]
    # One number also fits a list, so an overload that takes it as a number must be tried first.
    entries.sort(key=lambda entry: sum(item["list"] for item in entry["forms"][0]["arguments"]))
    table: dict[str, Overloads] = defaultdict(Overloads)
    for entry in entries:
        entry["returns"] = entry["forms"][0]["returns"]
        for form in entry["forms"]:
            table[form["name"]].add(entry, form)
    return dict(table)


TABLE = _read_table()


def _type_name(value: object) -> str:
    if isinstance(value, list | tuple) and value:
        items = " | ".join(dict.fromkeys(type(item).__name__ for item in value))
        return f"{type(value).__name__} of {items}"
    return type(value).__name__


def refuse(name: str, signatures: list[str], /, *args: object, **keywords: object) -> NoReturn:
    given = [*map(_type_name, args), *(f"{k}={_type_name(v)}" for k, v in keywords.items())]
    expected = "".join(f"\n  {signature}" for signature in signatures)
    raise TypeError(f"{name}() got ({', '.join(given)}), but takes one of:{expected}")


def _make(name: str, on_mismatch: Callable[..., Any]) -> _C.Op:
    overloads = TABLE[name]
    return _C.Op(name, "\n".join(overloads.docs), tuple(overloads.descriptions), on_mismatch)


OPS = {name: _make(name, partial(refuse, name, TABLE[name].signatures)) for name in TABLE}


def operator(name: str) -> Callable[..., "Tensor"]:
    """The op as a binary operator, which leaves an operand that it does not know to Python."""
    return _make(name, lambda *operands: NotImplemented)
