"""A nested object as JSON and named tensors, and back. docs/checkpoints.md defines the JSON."""

from __future__ import annotations

import struct
from collections import Counter, OrderedDict
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from . import _types
from ._tensor import Tensor
from .nn.parameter import Parameter

_FLOAT = struct.Struct(">d")
_LARGEST_EXACT = 2**53  # in a reader that takes every JSON number for a double

# A subclass comes before its base.
_SEQUENCES: dict[str, type[Any]] = {
    "size": _types.Size,
    "tuple": tuple,
    "set": set,
    "frozenset": frozenset,
}
_MAPPINGS: dict[str, type[Any]] = {"ordered_dict": OrderedDict, "counter": Counter, "dict": dict}

_Path = tuple[object, ...]


def is_storable_name(name: object) -> bool:
    return isinstance(name, str) and name.isprintable() and name not in ("", "__metadata__")


def _describe(path: _Path) -> str:
    return "obj" + "".join(f"[{key!r}]" for key in path)


class Encoder:
    """Gathers in `tensors` those that it meets, under names made of the keys that lead to them."""

    def __init__(self, *, stores_ties_once: bool) -> None:
        self.tensors: dict[str, Tensor] = {}
        self._stores_ties_once = stores_ties_once
        self._names: dict[object, str] = {}
        self._enclosing: set[int] = set()

    def encode(self, obj: Any, path: _Path = ()) -> Any:
        if obj is None or isinstance(obj, bool | str):
            return obj
        if isinstance(obj, int):
            return int(obj) if abs(obj) <= _LARGEST_EXACT else {"int": hex(obj)}
        if isinstance(obj, float):
            return {"float": _FLOAT.pack(obj).hex()}
        if isinstance(obj, Tensor):
            tag = "parameter" if isinstance(obj, Parameter) else "tensor"
            return {tag: [self._store(obj, path), obj.requires_grad]}
        if isinstance(obj, bytes):
            return {"bytes": obj.hex()}
        if isinstance(obj, _types.dtype):
            return {"dtype": obj._name}
        if isinstance(obj, _types.device):
            return {"device": str(obj)}
        if isinstance(obj, Mapping | list | tuple | set | frozenset):
            return self._encode_container(obj, path)
        # NumPy's scalars are known by their behaviour, since NumPy need not be installed.
        is_scalar = getattr(obj, "shape", None) == () and hasattr(obj, "item")
        if is_scalar and isinstance(number := obj.item(), int | float):
            return self.encode(number)
        raise TypeError(
            f"cannot save {_describe(path)}, a {type(obj).__module__}.{type(obj).__qualname__}: "
            "nothing is pickled, so give tensors, numbers and strings in dicts, lists and tuples"
            + (", such as its state_dict()" if hasattr(obj, "state_dict") else "")
        )

    def _encode_container(self, obj: Any, path: _Path) -> Any:
        if id(obj) in self._enclosing:
            raise ValueError(f"cannot save {_describe(path)}, which contains itself")
        self._enclosing.add(id(obj))
        if isinstance(obj, Mapping):
            tag = next((tag for tag, kind in _MAPPINGS.items() if isinstance(obj, kind)), "dict")
            items = [[self.encode(k, path), self.encode(v, (*path, k))] for k, v in obj.items()]
        else:
            tag = next((tag for tag, kind in _SEQUENCES.items() if isinstance(obj, kind)), "")
            items = [self.encode(item, (*path, index)) for index, item in enumerate(obj)]
        self._enclosing.remove(id(obj))
        return {tag: items} if tag else items

    def _store(self, tensor: Tensor, path: _Path) -> str:
        elements = (tensor.device, tensor.data_ptr(), tensor.dtype, tensor.shape, tensor.stride())
        if self._stores_ties_once and tensor.numel() > 0 and elements in self._names:
            return self._names[elements]
        name = "/".join(map(str, path))
        if not is_storable_name(name):
            name = "tensor"
        while name in self.tensors:
            name += f"~{len(self.tensors)}"
        self.tensors[name] = tensor
        self._names[elements] = name
        return name


class Decoder:
    """Builds only the types that Encoder takes. Bad input raises some builtin exception."""

    def __init__(self, tensors: Mapping[str, Tensor]) -> None:
        self._tensors = tensors
        self._made: dict[tuple[str, str, bool], Tensor] = {}

    def decode(self, stored: Any) -> Any:
        if isinstance(stored, list):
            return [self.decode(item) for item in stored]
        if not isinstance(stored, dict):
            return stored
        ((tag, content),) = stored.items()
        if tag in _SEQUENCES:
            return _SEQUENCES[tag](map(self.decode, content))
        if tag in _MAPPINGS:
            pairs: Iterable[tuple[Any, Any]] = content
            return _MAPPINGS[tag]({self.decode(k): self.decode(v) for k, v in pairs})
        if tag in ("tensor", "parameter"):
            return self._tensor(tag, *content)
        return _SCALARS[tag](content)

    def _tensor(self, tag: str, name: str, requires_grad: bool) -> Tensor:
        key = (tag, name, requires_grad)
        if key not in self._made:
            alias = self._tensors[name].detach()
            self._made[key] = (
                Parameter(alias, requires_grad)
                if tag == "parameter"
                else alias.requires_grad_(requires_grad)
            )
        return self._made[key]


_SCALARS: dict[str, Callable[[str], object]] = {
    "int": lambda text: int(text, 16),
    "float": lambda text: _FLOAT.unpack(bytes.fromhex(text))[0],
    "bytes": bytes.fromhex,
    "dtype": {dtype._name: dtype for dtype in _types.DTYPES}.__getitem__,
    "device": _types.device,
}
