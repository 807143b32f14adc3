"""save() and load(), on safetensors. Nothing is pickled, so loading a file never runs code."""

from __future__ import annotations

import errno
import functools
import io
import json
import os
import struct
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import IO, Any, TypeAlias

from . import _C, _device, _types
from ._structure import Decoder, Encoder, is_storable_name
from ._tensor import Tensor
from .errors import CorruptFileError, UnsupportedError
from .nn.parameter import Parameter
from .optim._flat_state import to_state_dict
from .random import Generator

_File: TypeAlias = str | bytes | os.PathLike[str] | IO[bytes]
_Device: TypeAlias = str | _types.device
_Location: TypeAlias = _Device | Mapping[str, _Device] | Callable[[Tensor, str], Tensor | None]
_Mover: TypeAlias = Callable[[Tensor], Tensor]

_VERSION = "1"
_VERSION_KEY = "halfstep.object.version"
_OBJECT_KEY = "halfstep.object"
_CHECKPOINT_KEY = "halfstep.checkpoint.version"


def save(obj: object, f: _File) -> None:
    """Writes tensors, numbers, strings and None, in any nest of dicts, lists and tuples.

    A path is replaced in one step, once the new file is on the disk. A dict of tensors by name,
    such as a state dict, gives a plain safetensors file.
    """
    target = os.fsdecode(f) if isinstance(f, str | bytes | os.PathLike) else _writer(f)
    is_flat = isinstance(obj, Mapping) and all(
        is_storable_name(key) and isinstance(value, Tensor) for key, value in obj.items()
    )
    # Other readers of a flat file expect every key.
    encoder = Encoder(stores_ties_once=not is_flat)
    structure = encoder.encode(obj)
    if is_flat and not any(
        tensor.requires_grad or isinstance(tensor, Parameter) for tensor in encoder.tensors.values()
    ):
        _C.safetensors_write(target, encoder.tensors, {}, False)
    else:
        text = json.dumps(structure, separators=(",", ":"))
        metadata = {_VERSION_KEY: _VERSION, _OBJECT_KEY: text}
        _C.safetensors_write(target, encoder.tensors, metadata, True)


def _writer(f: IO[bytes]) -> Callable[[bytes], None]:
    if not hasattr(f, "write"):
        raise TypeError(f"f must be a path or a binary file, not {type(f).__name__}")
    return functools.partial(_write_all, f)


def _write_all(f: IO[bytes], data: bytes) -> None:
    if not isinstance(f, io.RawIOBase):
        f.write(data)
        return
    rest = memoryview(data)
    while rest:
        written = f.write(rest)
        if not written:
            raise BlockingIOError(errno.EAGAIN, "the file takes no more bytes")
        rest = rest[written:]


def load(
    f: _File,
    map_location: _Location | None = None,
    *,
    weights_only: bool | None = None,
    mmap: bool | None = None,
) -> Any:
    """Reads what save() wrote, any safetensors file, or a checkpoint of the C library.

    A file does not say where its tensors were, so they come from "cpu", and stay there unless
    `map_location` is a device, a mapping from "cpu" to one, or a function of a tensor and "cpu"
    that returns its replacement. `weights_only` and `mmap` change nothing.
    """
    move = _mover(map_location)
    if isinstance(f, str | bytes | os.PathLike):
        with Path(os.fsdecode(f)).open("rb") as opened:
            return load(opened, map_location)
    if not hasattr(f, "read") or isinstance(f, io.TextIOBase):
        raise TypeError(f"f must be a path or a binary file, not {type(f).__name__}")
    source = _path_of(f) or bytes(f.read())
    file = _C.safetensors_open(source)
    metadata = _C.safetensors_metadata(file)
    if _CHECKPOINT_KEY in metadata:
        return _read_checkpoint(_C.checkpoint_open(source), move)
    if _VERSION_KEY in metadata or _OBJECT_KEY in metadata:
        return _read_object(file, metadata, source if isinstance(source, str) else "the file", move)
    return _moved(_C.safetensors_tensors(file), move)


def _mover(location: _Location | None) -> _Mover:
    if callable(location):
        return lambda tensor: tensor if (moved := location(tensor, "cpu")) is None else moved
    name = location.get("cpu") if isinstance(location, Mapping) else location
    device = _device.existing(_types.CPU if name is None else name)
    return lambda tensor: tensor.to(device)


def _moved(state: dict[str, Any], move: _Mover) -> dict[str, Any]:
    """Keys that share their elements still do."""
    moved: dict[object, Tensor] = {}
    result = dict(state)
    for key, value in state.items():
        if isinstance(value, Tensor):
            elements = value.data_ptr() if value.numel() > 0 else key
            if elements not in moved:
                moved[elements] = move(value)
            result[key] = moved[elements]
    return result


def _path_of(f: IO[bytes]) -> str | None:
    """The path of an ordinary file that is at its start, which then need not be held in memory."""
    try:
        if type(f) is io.BufferedReader and not isinstance(f.name, int) and f.tell() == 0:
            path = Path(os.fsdecode(f.name))
            if path.is_file() and os.path.samestat(os.fstat(f.fileno()), path.stat()):
                return str(path)
    except (OSError, AttributeError):
        pass
    return None


def _read_object(file: _C.Handle, metadata: Mapping[str, str], path: str, move: _Mover) -> Any:
    version = metadata.get(_VERSION_KEY)
    if version != _VERSION:
        raise UnsupportedError(
            f"{path} is in format {version}, and Halfstep {_C.version} reads none after "
            f"{_VERSION}; it needs a newer release"
        )
    decoder = Decoder(_moved(_C.safetensors_tensors(file), move))
    try:
        return decoder.decode(json.loads(metadata[_OBJECT_KEY]))
    except (LookupError, TypeError, ValueError, RuntimeError, struct.error) as error:
        raise CorruptFileError(f"{path} is damaged: its structure cannot be read") from error


def _read_checkpoint(file: _C.Handle, move: _Mover) -> dict[str, Any]:
    items = {}
    for name, kind in _C.checkpoint_contents(file).items():
        state = _moved(_C.checkpoint_state(file, name), move)
        try:
            items[name] = _item_of(kind, state)
        except (LookupError, TypeError) as error:
            raise CorruptFileError(f"the {kind} {name!r} of the checkpoint is damaged") from error
    return items


def _item_of(kind: str, state: dict[str, Any]) -> Any:
    if kind in ("tensor", "value"):
        return state[""]
    if kind == "optimizer":
        return to_state_dict(state)
    if kind == "position":
        return state | {"seed": state["seed"] % 2**64}
    if kind == "generator" and state.keys() == {"seed", "position"}:
        generator = Generator()
        generator._seek(state["seed"], state["position"])
        return generator.get_state()
    return state
