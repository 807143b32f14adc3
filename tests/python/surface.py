"""What the package offers, as lines of text, and whether it still honours lines of the past.

A line is a dotted name, then its parameters if it is called, or `is` and a class that it derives
from. An op has a line for each way to call it.
"""

import ast
import enum
import functools
import inspect
import keyword
import re
import types
import typing
from collections import defaultdict
from collections.abc import Iterable, Iterator
from inspect import Parameter
from typing import Any

import halfstep
from halfstep._listing import public_modules

# Only the package makes these, so their constructors may change.
NOT_CONSTRUCTED = {
    *("Argument", "Averages", "CustomOpDef", "FunctionCtx", "OpOverload", "Report", "Schema"),
    *("dtype", "memory_format"),
}
PLUMBING = re.compile(r"__(\w*(init|attr|state)|new|reduce|getnewargs|replace|repr|dir)__")
POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
NAMED = (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)


class Source(str):
    """A default as it is written."""

    def __repr__(self) -> str:
        return str(self)


def offered(module: types.ModuleType) -> dict[str, Any]:
    return {name: getattr(module, name) for name in module.__all__}


def is_ours(kind: type) -> bool:
    return kind.__module__.startswith("halfstep")


@functools.cache
def schemas() -> dict[str, list[halfstep.library.Schema]]:
    by_name = defaultdict(list)
    for schema in map(halfstep.library.schema, halfstep.library.list_ops("aten")):
        by_name[schema.name.partition(".")[0]].append(schema)
    return by_name


def op_parameters(schema: halfstep.library.Schema, first: str) -> list[Parameter]:
    found = {}
    for each in schema.arguments:
        name = first if each.name == "self" else each.name + "_" * keyword.iskeyword(each.name)
        name = "out" if each.keyword_only and each.is_written else name
        default = each.default if each.has_default else Parameter.empty
        found[name] = Parameter(name, NAMED[each.keyword_only], default=default)
    return list(found.values())


def function_parameters(function: Any) -> Iterator[Parameter]:
    for each in inspect.signature(function).parameters.values():
        if typing.get_origin(each.annotation) is typing.Unpack:
            for name in typing.get_args(each.annotation)[0].__annotations__:
                yield Parameter(name, Parameter.KEYWORD_ONLY, default=Source("..."))
        elif isinstance(each.default, enum.Enum):
            yield each.replace(annotation=each.empty, default=Source(each.default))
        else:
            yield each.replace(annotation=each.empty)


def call_lines(path: str, value: Any, is_bound: bool) -> list[str]:
    if isinstance(value, halfstep._C.Op):
        first = "tensor" if path.startswith("halfstep.nn.init.") else "input"
        forms = [op_parameters(schema, first) for schema in schemas()[value.__name__]]
    elif inspect.isfunction(value):
        forms = [list(function_parameters(value))]
    else:
        return [path]
    return [f"{path}{inspect.Signature(form[is_bound:])}" for form in forms]


@functools.cache
def class_sources(module: types.ModuleType) -> dict[str, ast.ClassDef]:
    body = ast.parse(inspect.getsource(module)).body if module is not halfstep._C else []
    return {node.name: node for node in body if isinstance(node, ast.ClassDef)}


@functools.cache
def instance_attributes(kind: type) -> list[str]:
    source = class_sources(inspect.getmodule(kind) or halfstep._C).get(kind.__name__)
    assigned = [
        node.attr
        for node in (ast.walk(source) if source else [])
        if isinstance(node, ast.Attribute)
        and isinstance(node.ctx, ast.Store)
        and ast.unparse(node.value) == "self"
    ]
    return [*assigned, *inspect.get_annotations(kind)]


def own_members(kind: type) -> dict[str, Any]:
    members = dict.fromkeys(instance_attributes(kind)) | dict(vars(kind))
    return {
        name: value
        for name, value in members.items()
        if not name.startswith("_")
        or (name.endswith("__") and callable(value) and not PLUMBING.fullmatch(name))
    }


def class_lines(
    path: str, kind: type, paths: dict[type, list[str]], inherits: bool
) -> Iterator[str]:
    ours = list(filter(is_ours, kind.__mro__))
    makers = [
        vars(base)[name] for name in ("__init__", "__new__") for base in ours if name in vars(base)
    ]
    if issubclass(kind, enum.Enum):
        yield from (path, *(f"{path}.{name}" for name in kind.__members__))
        return
    if makers and kind.__name__ not in NOT_CONSTRUCTED:
        yield from call_lines(path, getattr(makers[0], "__func__", makers[0]), is_bound=True)
    else:
        yield path
    listed_elsewhere = set()
    for base in kind.__mro__:
        if base.__module__ == "builtins" and base not in Exception.__mro__:
            yield f"{path} is {base.__name__}"
        elif base in paths and paths[base][0] != path:
            yield from (f"{path} is {each}" for each in paths[base][: None if inherits else 1])
            listed_elsewhere.update(base.__mro__)

    members = {}
    for base in reversed(ours):
        if inherits or base not in listed_elsewhere:
            members |= own_members(base)
    for name, member in members.items():
        function = None if name.startswith("_") else getattr(member, "__func__", member)
        yield from call_lines(f"{path}.{name}", function, not isinstance(member, staticmethod))


def python_lines(inherits: bool = False) -> list[str]:
    """Unless `inherits`, a member is listed only under the first public class that has it."""
    everything = {
        f"{module.__name__}.{name}": value
        for module in public_modules()
        for name, value in offered(module).items()
    }
    paths: dict[type, list[str]] = {}
    for path, value in everything.items():
        if inspect.isclass(value):
            paths.setdefault(value, []).append(path)
    lines = set()
    for path, value in everything.items():
        if inspect.isclass(value):
            lines.update(class_lines(path, value, paths, inherits))
        else:
            lines.update(call_lines(path, value, is_bound=False))
        if isinstance(value, types.SimpleNamespace):
            lines.update(f"{path}.{name}" for name in vars(value))
    return sorted(lines)


def parse(parameters: str) -> list[Parameter]:
    given = ast.parse(f"def call({parameters}: ...").body[0].args
    kinds = [POSITIONAL[0]] * len(given.posonlyargs) + [POSITIONAL[1]] * len(given.args)
    defaults = [None] * (len(kinds) - len(given.defaults)) + given.defaults
    rows = [
        *zip(given.posonlyargs + given.args, kinds, defaults, strict=True),
        (given.vararg, Parameter.VAR_POSITIONAL, None),
        *zip(given.kwonlyargs, [NAMED[1]] * len(given.kwonlyargs), given.kw_defaults, strict=True),
        (given.kwarg, Parameter.VAR_KEYWORD, None),
    ]
    return [
        Parameter(node.arg, kind, default=ast.unparse(default) if default else Parameter.empty)
        for node, kind, default in rows
        if node
    ]


def serves(old: list[Parameter], new: list[Parameter]) -> bool:
    """Whether each call that fitted `old` fits `new`, and means the same."""
    unmatched = dict(enumerate(new))
    for position, was in enumerate(old):
        for place, now in unmatched.items():
            if (
                (was.kind not in POSITIONAL or (now.kind in POSITIONAL and place == position))
                and (was.kind not in NAMED or (now.kind in NAMED and now.name == was.name))
                and (was.kind in POSITIONAL + NAMED or (now.kind == was.kind))
                and (was.kind != was.VAR_POSITIONAL or place == position)
                and was.default in (was.empty, "...", now.default)
            ):
                del unmatched[place]
                break
        else:
            return False
    return not any(
        now.default is now.empty and now.kind in POSITIONAL + NAMED for now in unmatched.values()
    )


def broken_python_lines(released: Iterable[str], present: Iterable[str]) -> list[str]:
    forms = defaultdict(list)
    for line in present:
        path, _, parameters = line.partition("(")
        forms[path].append(parameters)

    def holds(line: str) -> bool:
        path, _, old = line.partition("(")
        if path not in forms or not old or old in forms[path]:
            return path in forms
        return any(new and serves(parse(old), parse(new)) for new in forms[path])

    return [line for line in released if not holds(line)]
