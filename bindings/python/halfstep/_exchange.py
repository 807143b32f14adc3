"""Sharing elements with other libraries, with no copy."""

from __future__ import annotations

import sys
import warnings
from typing import TYPE_CHECKING, Any

from . import _C, _types

if TYPE_CHECKING:
    from ._tensor import Tensor

_NUMPY_CODES = {
    _types.float32: "f4",
    _types.float16: "f2",
    _types.float64: "f8",
    _types.int64: "i8",
    _types.int32: "i4",
    _types.uint8: "u1",
    _types.bool: "b1",
}
_NUMPY_DTYPES = {code: dtype for dtype, code in _NUMPY_CODES.items()}


def is_numpy(data: object) -> bool:
    """Whether it is an array or a scalar of NumPy's, found out without importing NumPy."""
    numpy = sys.modules.get("numpy")
    return numpy is not None and isinstance(data, numpy.ndarray | numpy.generic)


def _dtype_of(ndarray: Any) -> _types.dtype | None:
    return _NUMPY_DTYPES.get(ndarray.dtype.str[1:])


def from_numpy(ndarray: Any) -> Tensor:
    """A tensor that shares an array's elements, and keeps the array alive."""
    if not is_numpy(ndarray) or not isinstance(ndarray, sys.modules["numpy"].ndarray):
        raise TypeError(f"from_numpy() needs a numpy.ndarray, not {type(ndarray).__name__}")
    dtype = _dtype_of(ndarray)
    if dtype is None:
        names = ", ".join(known._name for known in _NUMPY_CODES)
        raise TypeError(f"an array of {ndarray.dtype} cannot be shared; the types are {names}")
    if not ndarray.dtype.isnative:
        raise ValueError("an array in a foreign byte order cannot be shared; use tensor()")
    if not ndarray.flags.writeable:
        warnings.warn("the array is not writable, so never write to its tensor", stacklevel=2)
    return _C.from_buffer(ndarray, dtype)


def copy_of_numpy(data: Any) -> Tensor:
    """A tensor with a copy of any array of real numbers. Narrow integers are widened."""
    import numpy

    dtype = data.dtype.newbyteorder("=")
    if dtype.kind in "iu" and _dtype_of(data) is None:
        dtype = numpy.promote_types(dtype, numpy.int32)
        if dtype.kind == "f":
            raise TypeError("an array of uint64 may not fit in int64; cast it first")
    return from_numpy(numpy.array(data, dtype=dtype, order="C"))


class _Export:
    """What an array keeps as its base: the elements' address, and a tensor that owns them."""

    def __init__(self, tensor: Tensor) -> None:
        self.tensor = tensor
        self.__array_interface__ = {
            "version": 3,
            "typestr": "=" + _NUMPY_CODES[tensor.dtype],
            "data": (tensor.data_ptr(), False),
            "shape": tuple(tensor.shape),
            "strides": tuple(stride * tensor.dtype.itemsize for stride in tensor.stride()),
        }


def to_numpy(tensor: Tensor) -> Any:
    import numpy

    if not tensor.is_cpu:
        raise TypeError(f"NumPy cannot read a tensor on {tensor.device}; call cpu() first")
    if tensor.dtype not in _NUMPY_CODES:
        raise TypeError(f"NumPy has no {tensor.dtype._name}; call float() first")
    return numpy.asarray(_Export(tensor.detach()))


_DLPACK_VERSION = (1, 0)
_DLPACK_CPU = (1, 0)  # the device's type and index
_DLPACK_OTHER_TYPE = 12  # kDLExtDev


def dlpack_device(tensor: Tensor) -> tuple[int, int]:
    return _DLPACK_CPU if tensor.is_cpu else (_DLPACK_OTHER_TYPE, tensor.device.index or 0)


def from_dlpack(
    ext_tensor: Any, *, device: _types.device | str | None = None, copy: bool | None = None
) -> Tensor:
    """A tensor that shares the elements of anything with `__dlpack__`, or of a DLPack capsule.

    They must be on the CPU. Naming another `device` gives a copy there.
    """
    is_moved = device is not None and _types.device(device) != _types.CPU
    if is_moved and copy is False:
        raise BufferError(f"the elements cannot reach {device} without a copy")
    capsule = ext_tensor
    if hasattr(ext_tensor, "__dlpack__"):
        try:
            capsule = ext_tensor.__dlpack__(max_version=_DLPACK_VERSION)
        except TypeError:  # a producer from before DLPack 1.0
            capsule = ext_tensor.__dlpack__()
    shared = _C.from_dlpack(capsule)
    return shared.to(device, copy=bool(copy))


def to_dlpack(
    tensor: Tensor,
    stream: object,
    max_version: tuple[int, int] | None,
    dl_device: tuple[int, int] | None,
    copy: bool | None,
) -> Any:
    if tensor.requires_grad:
        raise BufferError("the tensor requires a gradient; export its detach()")
    if not tensor.is_cpu and (tuple(dl_device or ()) != _DLPACK_CPU or copy is False):
        raise BufferError(f"DLPack cannot share a tensor on {tensor.device}; export its cpu()")
    if stream not in (None, -1) or tuple(dl_device or _DLPACK_CPU) != _DLPACK_CPU:
        raise BufferError("the tensor is on the CPU, which has no streams, and cannot leave it")
    exported = tensor.to(_types.CPU, copy=bool(copy))
    is_versioned = max_version is not None and max_version[0] >= _DLPACK_VERSION[0]
    return _C.to_dlpack(exported, is_versioned, exported is not tensor)
