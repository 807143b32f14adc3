"""Tensor: what it has beyond its ops."""

from __future__ import annotations

import array
import builtins
import copy
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Self

from . import (
    _C,
    _comparing,
    _creation,
    _device,
    _exchange,
    _formats,
    _indexing,
    _printing,
    _sparse,
    _streams,
    _types,
    ops,
)
from ._methods import OpMethods
from ._schemas import operator
from .autograd import _hooks
from .autograd._passes import backward

_pow = operator("pow")
_remainder = operator("remainder")


class Tensor(OpMethods):
    """An array that ops take and return. `Tensor(data)` shares a tensor's elements, detached."""

    # Private state is in slots, so that copies and pickles of the attributes leave it out.
    __slots__ = ("__dict__", "__weakref__", "_owned_hooks")

    __array_priority__ = 1000  # makes NumPy's scalars leave `scalar * tensor` to the tensor

    def __new__(cls, data: Any = (), *sizes: builtins.int) -> Self:
        if isinstance(data, builtins.int | _types.Size):
            data = ops.empty(data, *sizes)
        elif not isinstance(data, _C.TensorBase):
            data = _creation.tensor(data, dtype=_types.float32)
        return super().__new__(cls, data)

    # Operators

    __add__ = __radd__ = operator("add")
    __sub__ = operator("sub")
    __rsub__ = operator("rsub")
    __mul__ = __rmul__ = operator("mul")
    __truediv__ = operator("div")
    __floordiv__ = operator("floor_divide")
    __mod__ = operator("remainder")
    __pow__ = operator("pow")
    __matmul__ = operator("matmul")
    __and__ = __rand__ = operator("bitwise_and")
    __or__ = __ror__ = operator("bitwise_or")
    __xor__ = __rxor__ = operator("bitwise_xor")

    __iadd__ = operator("add_")
    __isub__ = operator("sub_")
    __imul__ = operator("mul_")
    __itruediv__ = operator("div_")
    __ifloordiv__ = operator("floor_divide_")
    __imod__ = operator("remainder_")
    __ipow__ = operator("pow_")
    __iand__ = operator("bitwise_and_")
    __ior__ = operator("bitwise_or_")
    __ixor__ = operator("bitwise_xor_")

    __eq__ = operator("eq")  # type: ignore[assignment]
    __ne__ = operator("ne")  # type: ignore[assignment]
    __lt__ = operator("lt")
    __le__ = operator("le")
    __gt__ = operator("gt")
    __ge__ = operator("ge")
    __hash__ = object.__hash__

    __neg__ = operator("neg")
    __abs__ = operator("abs")
    __invert__ = operator("bitwise_not")

    def __pos__(self) -> Self:
        return self

    def __rtruediv__(self, other: builtins.float) -> Tensor:
        return ops.reciprocal(self) * other

    def __rfloordiv__(self, other: builtins.float) -> Tensor:
        return ops.floor_divide(_creation.tensor(other, device=self.device), self)

    def __rmod__(self, other: builtins.float) -> Tensor:
        return _remainder(other, self)

    def __rpow__(self, other: builtins.float) -> Tensor:
        return _pow(other, self)

    __getitem__ = _indexing.read
    __setitem__ = _indexing.write

    nonzero = _indexing.nonzero
    equal = _comparing.equal
    isclose = _comparing.isclose
    allclose = _comparing.allclose

    # The sparse layout

    @property
    def is_sparse(self) -> builtins.bool:
        return _C.is_sparse(self)

    @property
    def layout(self) -> _sparse.layout:
        return _sparse.sparse_coo if self.is_sparse else _sparse.strided

    coalesce = _sparse.coalesce
    is_coalesced = _sparse.is_coalesced
    indices = _sparse.indices
    values = _sparse.values
    to_dense = _sparse.to_dense

    # Methods whose arguments are not their op's

    def where(self, condition: Tensor, other: Tensor | builtins.float) -> Tensor:  # type: ignore[override]
        return ops.where(condition, self, other)

    clip = OpMethods.clamp
    clip_ = OpMethods.clamp_

    def index_put_(  # type: ignore[override]
        self, indices: Sequence[Tensor], values: Tensor, accumulate: builtins.bool = False
    ) -> Self:
        view, dims, tensors = _indexing.resolve(self, tuple(indices))
        ops.index_put_(view, dims, tensors, values, accumulate)
        return self

    # Python's protocols

    def __len__(self) -> builtins.int:
        if self.ndim == 0:
            raise TypeError("a 0-d tensor has no length")
        return self.size(0)

    def __iter__(self) -> Iterator[Tensor]:
        return (ops.select(self, 0, index) for index in range(len(self)))

    def __contains__(self, element: Tensor | builtins.float) -> builtins.bool:
        return builtins.bool(ops.any(ops.eq(self, element)))

    def __bool__(self) -> builtins.bool:
        if self.numel() != 1:
            raise RuntimeError(f"the truth of {self.numel()} elements is ambiguous")
        return builtins.bool(self.item())

    def __int__(self) -> builtins.int:
        return builtins.int(self.item())

    def __float__(self) -> builtins.float:
        return builtins.float(self.item())

    def __index__(self) -> builtins.int:
        if self.dtype.is_floating_point or self.numel() != 1:
            raise TypeError("only an integer tensor with one element can be an index")
        return builtins.int(self.item())

    def __repr__(self) -> str:
        return _printing.describe(self)

    def __format__(self, spec: str) -> str:
        return format(self.item(), spec) if self.ndim == 0 else object.__format__(self, spec)

    def __deepcopy__(self, memo: dict[builtins.int, Any]) -> Self:
        twin = _C.TensorBase.__new__(type(self), self.detach().clone())
        memo[id(self)] = twin.requires_grad_(self.requires_grad)
        if self.grad is not None:
            twin.grad = _sparse.as_gradient(ops.clone(ops.detach(self.grad)), self.dtype)
        twin.__dict__.update(copy.deepcopy(self.__dict__, memo))
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        if self.is_sparse:
            whole = self.detach().coalesce()
            return _sparse.sparse_coo_tensor, (whole.indices(), whole.values(), tuple(self.shape))
        contents = (type(self), self._bytes(), self.dtype, tuple(self.shape), self.requires_grad)
        return _rebuild, (*contents, self.device), self.__dict__

    # Shapes, types and devices

    @property
    def device(self) -> _types.device:
        return _device.numbered(self._device_number)

    @property
    def is_cpu(self) -> builtins.bool:
        return self.device.type == "cpu"

    @property
    def is_cuda(self) -> builtins.bool:
        return self.device.type == "cuda"

    @property
    def T(self) -> Tensor:
        return ops.permute(self, [*reversed(range(self.ndim))])

    @property
    def mT(self) -> Tensor:
        return ops.transpose(self, -2, -1)

    def ndimension(self) -> builtins.int:
        return self.ndim

    def nelement(self) -> builtins.int:
        return self.numel()

    def element_size(self) -> builtins.int:
        return self.dtype.itemsize

    def is_floating_point(self) -> builtins.bool:
        return self.dtype.is_floating_point

    is_contiguous = _formats.is_contiguous
    contiguous = _formats.contiguous
    clone = _formats.clone

    def to(
        self,
        *targets: Tensor | _types.dtype | _types.device | str | builtins.bool | None,
        dtype: _types.dtype | None = None,
        device: _types.device | str | None = None,
        non_blocking: builtins.bool = False,
        copy: builtins.bool = False,
        memory_format: _formats.memory_format | None = None,
    ) -> Tensor:
        """The tensor with a dtype, on a device, or like another; itself if nothing changes.

        A copy to a device never waits and one to the CPU always does, whatever `non_blocking` says.
        """
        flags = [target for target in targets if isinstance(target, builtins.bool)]
        copy = copy or any(flags[1:])  # the first is non_blocking
        dtype, device = destination(*targets, dtype=dtype, device=device)
        is_moved = device is not None and _types.device(device) != self.device
        # The type changes on the CPU if that is at either end, so the device needs no kernel.
        result = ops.to(self, dtype) if dtype and self.is_cpu else self
        if device and is_moved:
            result = ops.to(result, device)
        result = ops.to(result, dtype) if dtype else result
        result = _formats.in_format(result, memory_format)
        return ops.clone(self) if copy and result is self else result

    def type(self, dtype: _types.dtype, non_blocking: builtins.bool = False) -> Tensor:
        return ops.to(self, dtype)

    def type_as(self, other: Tensor) -> Tensor:
        return self.to(other)

    def cpu(self) -> Tensor:
        return self.to(_types.CPU)

    def cuda(
        self, device: _streams.DeviceLike = None, non_blocking: builtins.bool = False
    ) -> Tensor:
        return self.to(_device.cuda(device))

    def double(self) -> Tensor:
        return self.to(_types.float64)

    def float(self) -> Tensor:
        return self.to(_types.float32)

    def half(self) -> Tensor:
        return self.to(_types.float16)

    def bfloat16(self) -> Tensor:
        return self.to(_types.bfloat16)

    def long(self) -> Tensor:
        return self.to(_types.int64)

    def int(self) -> Tensor:
        return self.to(_types.int32)

    def byte(self) -> Tensor:
        return self.to(_types.uint8)

    def bool(self) -> Tensor:
        return self.to(_types.bool)

    # Factories whose default type and device are this tensor's

    def _with_defaults(self, options: dict[str, Any]) -> dict[str, Any]:
        return options | {
            name: options.get(name) or getattr(self, name) for name in ("dtype", "device")
        }

    def new_empty(self, *size: Any, **options: Any) -> Tensor:
        return ops.empty(*size, **self._with_defaults(options))

    def new_zeros(self, *size: Any, **options: Any) -> Tensor:
        return ops.zeros(*size, **self._with_defaults(options))

    def new_ones(self, *size: Any, **options: Any) -> Tensor:
        return ops.ones(*size, **self._with_defaults(options))

    def new_full(
        self, size: Sequence[builtins.int], fill_value: builtins.float, **options: Any
    ) -> Tensor:
        return ops.full(size, fill_value, **self._with_defaults(options))

    def new_tensor(self, data: Any, **options: Any) -> Tensor:
        return _creation.tensor(data, **self._with_defaults(options))

    # Gradients

    def register_hook(self, hook: Callable[[Tensor], Tensor | None]) -> _hooks.Hook:
        """Calls `hook` with this tensor's gradient, which a result other than None replaces."""
        return _hooks.Hook(self, hook)

    def _leaf_hooks(self) -> _hooks.LeafHooks:
        if not hasattr(self, "_owned_hooks"):
            self._owned_hooks = _hooks.LeafHooks()
        return self._owned_hooks

    def requires_grad_(self, requires_grad: builtins.bool = True) -> Self:
        self.requires_grad = requires_grad
        return self

    def backward(
        self,
        gradient: Tensor | None = None,
        retain_graph: builtins.bool | None = None,
        create_graph: builtins.bool = False,
        inputs: Tensor | Iterable[Tensor] | None = None,
    ) -> None:
        """Adds this tensor's gradient to the `grad` of each leaf that it depends on."""
        backward(self, gradient, retain_graph, create_graph, inputs=inputs)

    # Other libraries

    def numpy(self, *, force: builtins.bool = False) -> Any:
        """An array that shares the elements. Autograd cannot see writes through it.

        With `force`, a tensor on a device gives a copy.
        """
        if self.requires_grad and not force and _C.is_grad_enabled():
            raise RuntimeError("the tensor requires a gradient; call detach().numpy()")
        return _exchange.to_numpy(self.detach().cpu() if force else self)

    def __array__(self, dtype: Any = None, copy: builtins.bool | None = None) -> Any:
        return self.numpy().__array__(dtype, **({} if copy is None else {"copy": copy}))

    def __array_wrap__(
        self, result: Any, context: object = None, return_scalar: builtins.bool = False
    ) -> Tensor:
        return _creation.as_tensor(result)

    def __dlpack__(
        self,
        *,
        stream: object = None,
        max_version: tuple[builtins.int, builtins.int] | None = None,
        dl_device: tuple[builtins.int, builtins.int] | None = None,
        copy: builtins.bool | None = None,
    ) -> Any:
        return _exchange.to_dlpack(self, stream, max_version, dl_device, copy)

    def __dlpack_device__(self) -> tuple[builtins.int, builtins.int]:
        return _exchange.dlpack_device(self)


def destination(
    *targets: Any, dtype: _types.dtype | None = None, device: _types.device | str | None = None
) -> tuple[_types.dtype | None, _types.device | str | None]:
    """The type and the device that the arguments of `to` name."""
    for target in targets:
        if isinstance(target, Tensor):
            dtype, device = target.dtype, target.device
        elif isinstance(target, str | _types.device):
            device = target
        elif target is not None and not isinstance(target, bool):
            dtype = target
    return None if dtype is None else _types.as_dtype(dtype), device


def _rebuild(
    cls: type[Tensor],
    data: bytes,
    dtype: _types.dtype,
    shape: Sequence[int],
    requires_grad: bool,
    device: _types.device,
) -> Tensor:
    tensor = ops.empty(shape, dtype=dtype, device=device)
    if data:
        items = array.array({1: "B", 2: "H", 4: "I", 8: "Q"}[dtype.itemsize], data)
        tensor.copy_(_C.from_buffer(items, dtype).view(shape))
    return _C.TensorBase.__new__(cls, tensor).requires_grad_(requires_grad)


def is_tensor(obj: object) -> bool:
    return isinstance(obj, Tensor)


def is_floating_point(input: Tensor) -> bool:
    return input.is_floating_point()


def numel(input: Tensor) -> int:
    return input.numel()


def split(
    tensor: Tensor, split_size_or_sections: int | Sequence[int], dim: int = 0
) -> tuple[Tensor, ...]:
    """The op, whose arguments have other names in PyTorch's function than in its method."""
    return ops.split(tensor, split_size_or_sections, dim)


def swap_tensors(t1: Tensor, t2: Tensor) -> None:
    """Exchanges the tensors that two objects hold. Each keeps its class and its attributes.

    An optimizer follows the tensor, not the object; setting `data` keeps both together.
    """
    _C.swap_handles(t1, t2)
    t1._owned_hooks, t2._owned_hooks = t2._leaf_hooks(), t1._leaf_hooks()
