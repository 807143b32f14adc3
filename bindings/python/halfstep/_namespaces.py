"""Ops by their qualified names, as halfstep.ops.mylib.name, and their schemas.

The library is asked at first use, so the ops that a plug-in defines are here too. The built-in
ones are in the namespace "aten", as in PyTorch.
"""

from __future__ import annotations

import functools
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from . import _C, _schemas

BUILT_IN = "aten"

_TYPE = re.compile(r"(?P<base>\w+)(\((?P<alias>\w+)(?P<written>!)?[^)]*\))?(?P<list>\[\d*\])?")


@dataclass(frozen=True)
class Argument:
    """An argument or a return. `type` is as the schema has it: "Tensor(a!)", "int[2]", "float?"."""

    name: str
    type: str
    has_default: bool = False
    default: Any = None
    keyword_only: bool = False

    def _part(self, part: str) -> str | None:
        match = _TYPE.match(self.type)
        return match[part] if match else None

    @property
    def is_tensor(self) -> bool:
        """True for a list of tensors too."""
        return self._part("base") == "Tensor"

    @property
    def is_list(self) -> bool:
        return self._part("list") is not None

    @property
    def is_written(self) -> bool:
        return self._part("written") is not None


@dataclass(frozen=True)
class Schema:
    """One overload. `backends` have a kernel for it; "*" among them says that it serves all."""

    name: str
    signature: str
    doc: str
    autocast: str
    arguments: tuple[Argument, ...]
    returns: tuple[Argument, ...]
    backends: tuple[str, ...]

    def __str__(self) -> str:
        return self.signature

    @property
    def _makes_results(self) -> bool:
        """False if it returns nothing, or only arguments that it wrote."""
        return any(not item.is_written for item in self.returns)


def library_name(qualname: str) -> str:
    """The name that the C library knows."""
    return qualname.removeprefix(f"{BUILT_IN}::").removesuffix(".default")


def qualified_names(prefix: str = "") -> list[str]:
    names = (name if "::" in name else f"{BUILT_IN}::{name}" for name in _C.op_names())
    return [name for name in names if name.startswith(prefix)]


def read_schema(qualname: str) -> Schema:
    name = library_name(qualname)
    texts, positional_count, arguments, given, returns, backends = _C.op_describe(name)
    signature, doc, autocast = texts
    defaults = dict(given)
    return Schema(
        name,
        signature,
        doc,
        autocast,
        tuple(
            Argument(name, kind, name in defaults, defaults.get(name), index >= positional_count)
            for index, (name, kind) in enumerate(arguments)
        ),
        tuple(Argument(name, kind) for name, kind in returns),
        tuple(backend for _, backend in backends),
    )


def _describe_parameter(argument: Argument) -> tuple[Any, ...]:
    base = _schemas._BASES.index(argument._part("base"))
    described = ((sys.intern(argument.name),), base, argument.is_list, argument.type.endswith("?"))
    return (*described, argument.default) if argument.has_default else described


def _describe_overload(schema: Schema) -> tuple[Any, ...]:
    """What overload_read() takes, with none of the shorthands that halfstep's functions have."""
    aliases = [argument._part("alias") for argument in schema.arguments]
    return (
        schema.name,
        tuple(map(_describe_parameter, schema.arguments)),
        sum(not argument.keyword_only for argument in schema.arguments),
        0,
        False,
        False,
        False,
        len(schema.returns) if schema._makes_results else 0,
        tuple(aliases.index(item._part("alias")) for item in schema.returns if item.is_written),
        lambda *results: _Several(results),
    )


class _Several(tuple[Any, ...]):
    """Several results, as opposed to the plain tuple that the extension makes of a Tensor[]."""


def _overloads_of(qualname: str) -> list[str]:
    return [name for name in qualified_names(qualname) if name.partition(".")[0] == qualname]


@functools.cache
def _matcher(qualname: str) -> Callable[..., Any]:
    """Matches a call against one overload, or against all if the name gives none."""
    names = [qualname] if "." in qualname else _overloads_of(qualname) or [qualname]
    # One number also fits a list, so an overload that takes it as a number must be tried first.
    schemas = sorted(map(read_schema, names), key=lambda s: sum(a.is_list for a in s.arguments))
    refuse = functools.partial(_schemas.refuse, qualname, [s.signature for s in schemas])
    return _C.Op(qualname, "", tuple(map(_describe_overload, schemas)), refuse)


def forget() -> None:
    """To be called when an op has been defined or undefined."""
    _matcher.cache_clear()
    find.cache_clear()


class OpOverload:
    """An op by name. It stays good when the op is defined anew."""

    def __init__(self, qualname: str) -> None:
        self._qualname = qualname

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        result = _matcher(self._qualname)(*args, **kwargs)
        if isinstance(result, tuple):
            return tuple(result) if isinstance(result, _Several) else list(result)
        return result

    def __repr__(self) -> str:
        return f"<op halfstep.ops.{self._qualname.replace('::', '.')}>"

    def __reduce__(self) -> tuple[type, tuple[str]]:
        """By name, as the built-in ops are, so that a module can keep one."""
        return type(self), (self._qualname,)

    def name(self) -> str:
        return self._qualname.removesuffix(".default")


class OpOverloadPacket(OpOverload):
    """All the overloads of a name, each of which is an attribute; one with no name is `default`."""

    def overloads(self) -> list[str]:
        return [name.partition(".")[2] or "default" for name in _overloads_of(self._qualname)]

    def __getattr__(self, overload: str) -> OpOverload:
        if overload.startswith("_") or overload not in self.overloads():
            raise AttributeError(f"the op has no overload {overload!r}")
        found = vars(self)[overload] = OpOverload(f"{self._qualname}.{overload}")
        return found


class Namespace:
    """Its ops are its attributes."""

    def __init__(self, name: str) -> None:
        self.__name__ = name

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return find(f"{self.__name__}::{name}")

    def __dir__(self) -> list[str]:
        prefix = f"{self.__name__}::"
        return list({name[len(prefix) :].partition(".")[0] for name in qualified_names(prefix)})

    def __repr__(self) -> str:
        return f"<namespace halfstep.ops.{self.__name__}>"


@functools.cache
def find(name: str) -> OpOverloadPacket | Namespace:
    """The op "mylib::softclip", or the namespace "mylib"."""
    if "::" in name and _overloads_of(name):
        return OpOverloadPacket(name)
    if "::" not in name and qualified_names(f"{name}::"):
        return Namespace(name)
    raise AttributeError(f"halfstep.ops has no {name.replace('::', '.')}")
