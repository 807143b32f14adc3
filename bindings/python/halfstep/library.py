"""Defining ops, and overriding the kernels of built-in ones, as torch.library does.

What a function here registers takes the place of what it registered before, so a notebook's cell
can run again. What is registered in a Library lasts until that is closed or dropped.
"""

from __future__ import annotations

import functools
import inspect
import weakref
from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, Self, TypeVar, cast

from . import _C, _adapting, _inferring, _namespaces, _schemas, _types, errors
from ._inferring import infer_schema
from ._namespaces import Argument, OpOverload, Schema

__all__ = [
    "Argument",
    "CustomOpDef",
    "Library",
    "OpOverload",
    "Schema",
    "custom_op",
    "define",
    "impl",
    "infer_schema",
    "list_ops",
    "register_autocast",
    "register_autograd",
    "register_fake",
    "register_kernel",
    "schema",
]

_Function = TypeVar("_Function", bound=Callable[..., Any])
_Devices = str | Sequence[str] | None

_COMPOSITE = "compositeimplicitautograd"
_EVERY_BACKEND = ("default", "compositeexplicitautograd")


class _Holdings:
    """What one library has registered. Its finalizer keeps this, and so not the library."""

    def __init__(self) -> None:
        self.definitions: set[str] = set()
        self.registrations: dict[tuple[str, str], _C.Handle] = {}

    def keep(self, name: str, role: str, registration: _C.Handle) -> None:
        replaced = self.registrations.get((name, role))
        self.registrations[name, role] = registration
        if replaced is not None:
            _C.registration_remove(replaced)

    def release(self) -> None:
        while self.registrations:
            _C.registration_remove(self.registrations.popitem()[1])
        while self.definitions:
            _C.op_undefine(self.definitions.pop())
        _namespaces.forget()


class Library:
    """Definitions and kernels that end together: at close(), after `with`, or once it is dropped.

    `kind` is "DEF", "FRAGMENT" or "IMPL", which defines nothing. A "DEF" library closes the one
    before it for the same namespace. The built-in ops are in the namespace "aten".
    """

    _definers: ClassVar[weakref.WeakValueDictionary[str, Library]] = weakref.WeakValueDictionary()

    def __init__(self, ns: str, kind: str, dispatch_key: str = "") -> None:
        if kind not in ("DEF", "FRAGMENT", "IMPL"):
            raise errors.ArgumentError(f'kind must be "DEF", "FRAGMENT" or "IMPL", but is {kind!r}')
        self.ns, self.kind, self.dispatch_key = ns, kind, dispatch_key
        self._holdings = _Holdings()
        # This also runs at exit, so that the library never calls an interpreter that has gone.
        self._release = weakref.finalize(self, self._holdings.release)
        if kind == "DEF":
            if (earlier := Library._definers.get(ns)) is not None:
                earlier.close()
            Library._definers[ns] = self

    def define(self, schema: str, *, doc: str = "") -> str:
        """Defines "name(arguments) -> returns" in the library's namespace; returns the name."""
        if self.kind == "IMPL":
            raise errors.Error('an "IMPL" library defines no ops; make it "DEF" or "FRAGMENT"')
        head, bracket, rest = schema.partition("(")
        return self._define(self._qualified(head.strip()), bracket + rest, doc).partition("::")[2]

    def impl(self, op_name: _Op, fn: Callable[..., Any], dispatch_key: str = "") -> None:
        """Registers a kernel. The key is a backend's name, "CompositeExplicitAutograd" for every
        backend, or "CompositeImplicitAutograd", the default, for a composite."""
        op = self._qualified(op_name) if isinstance(op_name, str) else op_name
        register_kernel(op, dispatch_key or self.dispatch_key or _COMPOSITE, fn, lib=self)

    def close(self) -> None:
        """Removes all that it registered. Calls that have begun finish."""
        self._release()

    _destroy = close

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Library({self.ns!r}, {self.kind!r})"

    def _qualified(self, name: str) -> str:
        if "::" in name and not name.startswith(f"{self.ns}::"):
            raise errors.ArgumentError(f"{name} is not in the library's namespace, {self.ns}")
        return name if "::" in name else f"{self.ns}::{name}"

    def _open_holdings(self) -> _Holdings:
        if not self._release.alive:
            raise errors.Error(f"{self!r} has been closed")
        return self._holdings

    def _define(self, qualname: str, schema: str, doc: str) -> str:
        namespace = qualname.partition("::")[0]
        if "::" in qualname and namespace in _schemas.OPS:
            raise errors.ArgumentError(
                f"the namespace {namespace} is taken: halfstep.ops has such an op"
            )
        definitions = self._open_holdings().definitions
        replaced = qualname if self is _PROCESS and qualname in definitions else None
        name = _C.op_define(qualname + schema, doc, replaced)
        definitions.add(name)
        _namespaces.forget()
        return name


_PROCESS = Library("", "FRAGMENT")


class CustomOpDef(OpOverload):
    """What custom_op() makes of a function. Its methods are this module's functions, for it."""

    def register_kernel(
        self, device_types: _Devices, fn: Callable[..., Any] | None = None, /
    ) -> Any:
        return register_kernel(self, device_types, fn)

    def register_autograd(
        self, backward: Callable[..., Any], /, *, setup_context: Callable[..., Any] | None = None
    ) -> None:
        register_autograd(self, backward, setup_context=setup_context)

    def register_autocast(self, device_type: str, cast_inputs: _types.dtype | str) -> None:
        register_autocast(self, device_type, cast_inputs)

    def register_fake(self, fn: _Function, /) -> _Function:
        """Returns `fn`, which is never called: it serves PyTorch's compiler, and this is eager."""
        return fn


_Op = str | OpOverload | _C.Op


def schema(op: _Op) -> Schema:
    """The schema, policy and backends of one overload, as "mylib::softclip" or "add.Tensor"."""
    if isinstance(op, OpOverload):
        return _namespaces.read_schema(op.name())
    return _namespaces.read_schema(op if isinstance(op, str) else op.__name__)


def list_ops(namespace: str | None = None) -> list[str]:
    """The qualified name of each overload: of all ops, or of those in one namespace."""
    return _namespaces.qualified_names("" if namespace is None else f"{namespace}::")


def define(qualname: str, schema: str, *, lib: Library | None = None, doc: str = "") -> None:
    """Defines an op, as in define("mylib::softclip", "(Tensor x, float limit=1) -> Tensor")."""
    if not schema.lstrip().startswith("("):
        raise errors.ArgumentError(
            f'the schema of {qualname} must start with "(", but is {schema!r}'
        )
    (lib or _PROCESS)._define(qualname, schema, doc)


def register_kernel(
    op: _Op,
    device_types: _Devices,
    func: Callable[..., Any] | None = None,
    /,
    *,
    lib: Library | None = None,
) -> Any:
    """Makes `func` the kernel of `op` on those backends, or with None on all that have none.

    It runs unrecorded, with autocast off. If it overrides another kernel, a call of `op` inside it
    reaches that one. Without `func` this returns a decorator.
    """
    if func is None:
        return lambda func: register_kernel(op, device_types, func, lib=lib)
    holdings, found = (lib or _PROCESS)._open_holdings(), schema(op)
    run = _adapting.kernel(found, func)
    given = "default" if device_types is None else device_types
    made: dict[str, _C.Handle] = {}
    try:
        for key in dict.fromkeys(map(str.lower, [given] if isinstance(given, str) else given)):
            if key == _COMPOSITE:
                made[key] = _C.composite_register(found.name, run)
            elif key in _EVERY_BACKEND:
                made["*"] = _C.kernel_register(found.name, None, run)
            else:
                made[key] = _C.kernel_register(found.name, key, run)
    except BaseException:
        for registration in made.values():
            _C.registration_remove(registration)
        raise
    for key, registration in made.items():
        holdings.keep(found.name, key, registration)
    return func


def impl(
    qualname: str | Library,
    types: str | Sequence[str],
    func: Callable[..., Any] | str | None = None,
    *,
    lib: Library | None = None,
) -> Any:
    """register_kernel() by another name, or the decorator impl(library, name, dispatch_key)."""
    if not isinstance(qualname, Library):
        return register_kernel(qualname, types, cast(Any, func), lib=lib)
    key = str(func or qualname.dispatch_key or _COMPOSITE)
    return register_kernel(qualname._qualified(str(types)), key, lib=qualname)


def register_autograd(
    op: _Op,
    backward: Callable[..., Any],
    /,
    *,
    setup_context: Callable[..., Any] | None = None,
    lib: Library | None = None,
) -> None:
    """Gives a defined op its derivative.

    `setup_context(ctx, inputs, output)` runs after the kernel if a gradient flows, and also gets
    `keyword_only_inputs` if the op has any. `backward(ctx, *gradients)` returns a gradient, or
    None, for each positional argument. If it is written in ops, second derivatives work.
    """
    holdings, found = (lib or _PROCESS)._open_holdings(), schema(op)
    save = _adapting.derivative(found, backward, setup_context)
    holdings.keep(found.name, "(derivative)", _C.derivative_register(found.name, save))


def register_autocast(
    op: _Op, device_type: str, cast_inputs: _types.dtype | str, /, *, lib: Library | None = None
) -> None:
    """Sets a defined op's policy, which holds on every device for as long as the op is defined.

    float32 means "f32". float16 and bfloat16 both mean "low": the type of the region. A policy can
    also be given by name, such as "promote".
    """
    policies = {_types.float32: "f32", _types.float16: "low", _types.bfloat16: "low"}
    policy = cast_inputs if isinstance(cast_inputs, str) else policies.get(cast_inputs)
    if policy is None:
        raise errors.ArgumentError(
            f"autocast casts to float32, float16 or bfloat16, not {cast_inputs}"
        )
    _C.op_set_autocast(schema(op).name, policy)


def register_fake(op: _Op, func: Callable[..., Any] | None = None, /) -> Any:
    """Returns `func`, which is never called: it serves PyTorch's compiler, and this is eager."""
    schema(op)
    return func or (lambda func: func)


def custom_op(
    name: str,
    fn: Callable[..., Any] | None = None,
    /,
    *,
    mutates_args: Iterable[str],
    device_types: _Devices = None,
    schema: str | None = None,
) -> Any:
    """Defines the op `name` with the kernel `fn`, whose annotations give the schema.

    `mutates_args` names the tensors that it writes. Without `fn` this returns a decorator.
    """
    if fn is None:
        return functools.partial(
            custom_op, name, mutates_args=mutates_args, device_types=device_types, schema=schema
        )
    text = schema or _inferring.infer_schema(fn, mutates_args=mutates_args)
    define(name, text, doc=inspect.getdoc(fn) or "")
    register_kernel(name, device_types, fn)
    return functools.update_wrapper(CustomOpDef(name + ".default" * ("." not in name)), fn)
