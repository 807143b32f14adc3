"""The base class of all modules."""

from __future__ import annotations

import itertools
import textwrap
from collections import OrderedDict
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from .. import _device, _formats, _paths, _streams, _types
from .._modes import Mode
from .._sparse import as_gradient
from .._tensor import Tensor, destination
from ..autograd import no_grad
from .parameter import Parameter

Hook = Callable[..., Any]


class IncompatibleKeys(NamedTuple):
    """What `load_state_dict` could not match."""

    missing_keys: list[str]
    unexpected_keys: list[str]


class RemovableHandle:
    """Takes a hook off its module, when told to or at the end of a `with` block."""

    def __init__(self, hooks: list[tuple[Hook, bool]], entry: tuple[Hook, bool]) -> None:
        self._hooks = hooks
        self._entry = entry

    def remove(self) -> None:
        self._hooks[:] = [entry for entry in self._hooks if entry is not self._entry]

    def __enter__(self) -> RemovableHandle:
        return self

    def __exit__(self, *exception: object) -> None:
        self.remove()


class Module:
    """A forward function with parameters, buffers and children, registered by assignment."""

    training: bool
    _parameters: dict[str, Parameter | None]
    _buffers: dict[str, Tensor | None]
    _modules: dict[str, Module | None]
    _transient_buffers: set[str]
    _forward_pre_hooks: list[tuple[Hook, bool]]  # each with whether it takes the keywords
    _forward_hooks: list[tuple[Hook, bool]]
    _routes: dict[int, tuple[str, ...]]  # the names that last led to a descendant, by its id

    # The attributes that the default `extra_repr` shows.
    _shown: tuple[str, ...] = ()

    # What each call runs in, if amp.wrap has said so.
    _region: Mode[Any] | None = None

    def __init__(self) -> None:
        vars(self).update(
            training=True,
            _parameters={},
            _buffers={},
            _modules={},
            _transient_buffers=set(),
            _forward_pre_hooks=[],
            _forward_hooks=[],
            _routes={},
        )

    # Calling

    if TYPE_CHECKING:
        forward: Callable[..., Any]  # a subclass is free to choose its arguments
    else:

        def forward(self, *args, **kwargs):
            raise NotImplementedError(f"{type(self).__name__} has no forward method")

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        has_hooks = self._forward_pre_hooks or self._forward_hooks
        run = self._forward_with_hooks if has_hooks else self.forward
        if self._region is None:
            return _paths.call_module(self, run, args, kwargs)
        with self._region:
            return _paths.call_module(self, run, args, kwargs)

    def _forward_with_hooks(self, /, *args: Any, **kwargs: Any) -> Any:
        for hook, with_kwargs in tuple(self._forward_pre_hooks):
            changed = hook(self, args, kwargs) if with_kwargs else hook(self, args)
            if changed is not None and with_kwargs:
                args, kwargs = changed
            elif changed is not None:
                args = changed if isinstance(changed, tuple) else (changed,)
        output = self.forward(*args, **kwargs)
        for hook, with_kwargs in tuple(self._forward_hooks):
            changed = hook(self, args, kwargs, output) if with_kwargs else hook(self, args, output)
            output = output if changed is None else changed
        return output

    def register_forward_pre_hook(
        self, hook: Hook, *, prepend: bool = False, with_kwargs: bool = False
    ) -> RemovableHandle:
        """Calls `hook(module, args)` before forward; what it returns replaces the arguments."""
        return _add_hook(self._forward_pre_hooks, (hook, with_kwargs), prepend)

    def register_forward_hook(
        self, hook: Hook, *, prepend: bool = False, with_kwargs: bool = False
    ) -> RemovableHandle:
        """Calls `hook(module, args, output)` after forward; what it returns replaces the output."""
        return _add_hook(self._forward_hooks, (hook, with_kwargs), prepend)

    # Registration

    def _check_name(self, name: str, registry: str) -> None:
        if registry not in vars(self):
            raise AttributeError(f"cannot register {name!r} before Module.__init__() has run")
        if not isinstance(name, str):
            raise TypeError(f"a name must be a string, not {type(name).__name__}")
        if not name or "." in name:
            raise KeyError(f"the name {name!r} is empty or has a dot")
        if name not in vars(self)[registry] and hasattr(self, name):
            raise KeyError(f"the attribute {name!r} already exists")

    def register_parameter(self, name: str, param: Parameter | None) -> None:
        self._check_name(name, "_parameters")
        _check_type(name, param, Parameter)
        self._parameters[name] = param

    def register_buffer(self, name: str, tensor: Tensor | None, persistent: bool = True) -> None:
        """Adds a tensor that is not trained. Only a persistent one is in the state dict."""
        self._check_name(name, "_buffers")
        _check_type(name, tensor, Tensor)
        self._buffers[name] = tensor
        if persistent:
            self._transient_buffers.discard(name)
        else:
            self._transient_buffers.add(name)

    def add_module(self, name: str, module: Module | None) -> None:
        self._check_name(name, "_modules")
        _check_type(name, module, Module)
        self._modules[name] = module

    register_module = add_module

    def _registry_of(self, name: str) -> dict[str, Any] | None:
        for key in ("_parameters", "_buffers", "_modules"):
            registry: dict[str, Any] | None = vars(self).get(key)
            if registry and name in registry:
                return registry
        return None

    def __getattr__(self, name: str) -> Any:
        registry = self._registry_of(name)
        if registry is None:
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        return registry[name]

    def __setattr__(self, name: str, value: Any) -> None:
        state = vars(self)
        is_parameter = name in state.get("_parameters", ())
        if isinstance(value, Parameter) or is_parameter:
            if not is_parameter:
                self._forget(name)
            self.register_parameter(name, value)
        elif name in state.get("_modules", ()):
            self.add_module(name, value)
        elif isinstance(value, Module):
            self._forget(name)
            self.add_module(name, value)
        elif name in state.get("_buffers", ()):
            self.register_buffer(name, value, name not in self._transient_buffers)
        else:
            super().__setattr__(name, value)

    def _forget(self, name: str) -> None:
        (self._registry_of(name) or vars(self)).pop(name, None)

    def __delattr__(self, name: str) -> None:
        if self._registry_of(name) is None:
            super().__delattr__(name)
        else:
            self._forget(name)

    def __dir__(self) -> list[str]:
        names = {*super().__dir__(), *self._parameters, *self._buffers, *self._modules}
        return sorted(name for name in names if not name[0].isdigit())

    # The tree

    def named_children(self) -> Iterator[tuple[str, Module]]:
        seen = set()
        for name, child in self._modules.items():
            if child is not None and id(child) not in seen:
                seen.add(id(child))
                yield name, child

    def children(self) -> Iterator[Module]:
        return (child for _, child in self.named_children())

    def named_modules(
        self, memo: set[Module] | None = None, prefix: str = "", remove_duplicate: bool = True
    ) -> Iterator[tuple[str, Module]]:
        """This module and its descendants, each before its own children."""
        memo = set() if memo is None else memo
        if self in memo:
            return
        if remove_duplicate:
            memo.add(self)
        yield prefix, self
        for name, child in self._modules.items():
            if child is not None:
                yield from child.named_modules(memo, _paths.join(prefix, name), remove_duplicate)

    def modules(self, remove_duplicate: bool = True) -> Iterator[Module]:
        return (module for _, module in self.named_modules(remove_duplicate=remove_duplicate))

    def _named_tensors(
        self, registry: str, prefix: str, recurse: bool, remove_duplicate: bool
    ) -> Iterator[tuple[str, Any]]:
        owners = self.named_modules(None, prefix, remove_duplicate) if recurse else [(prefix, self)]
        seen = set()
        for path, owner in owners:
            for name, tensor in getattr(owner, registry).items():
                if tensor is not None and not (remove_duplicate and id(tensor) in seen):
                    seen.add(id(tensor))
                    yield _paths.join(path, name), tensor

    def named_parameters(
        self, prefix: str = "", recurse: bool = True, remove_duplicate: bool = True
    ) -> Iterator[tuple[str, Parameter]]:
        return self._named_tensors("_parameters", prefix, recurse, remove_duplicate)

    def parameters(self, recurse: bool = True) -> Iterator[Parameter]:
        return (parameter for _, parameter in self.named_parameters(recurse=recurse))

    def named_buffers(
        self, prefix: str = "", recurse: bool = True, remove_duplicate: bool = True
    ) -> Iterator[tuple[str, Tensor]]:
        return self._named_tensors("_buffers", prefix, recurse, remove_duplicate)

    def buffers(self, recurse: bool = True) -> Iterator[Tensor]:
        return (buffer for _, buffer in self.named_buffers(recurse=recurse))

    def _follow(self, target: str, registry: str, what: str) -> Any:
        path, _, name = target.rpartition(".")
        owner = self.get_submodule(path)
        found = getattr(owner, registry).get(name)
        if found is None:
            raise AttributeError(f"{type(owner).__name__} has no {what} {name!r}")
        return found

    def get_submodule(self, target: str) -> Module:
        return self._follow(target, "_modules", "submodule") if target else self

    def get_parameter(self, target: str) -> Parameter:
        parameter: Parameter = self._follow(target, "_parameters", "parameter")
        return parameter

    def get_buffer(self, target: str) -> Tensor:
        buffer: Tensor = self._follow(target, "_buffers", "buffer")
        return buffer

    def apply(self, fn: Callable[[Module], object]) -> Self:
        """Calls `fn` on every descendant, children first, and then on this module."""
        for child in self.children():
            child.apply(fn)
        fn(self)
        return self

    # Modes

    def train(self, mode: bool = True) -> Self:
        if not isinstance(mode, bool):
            raise ValueError(f"the training mode must be a bool, not {mode!r}")
        self.training = mode
        for child in self.children():
            child.train(mode)
        return self

    def eval(self) -> Self:
        return self.train(False)

    def requires_grad_(self, requires_grad: bool = True) -> Self:
        for parameter in self.parameters():
            parameter.requires_grad_(requires_grad)
        return self

    def zero_grad(self, set_to_none: bool = True) -> None:
        for parameter in self.parameters():
            gradient = None if set_to_none else parameter.grad
            # An unscale may have widened it.
            zeros = (
                None
                if gradient is None
                else as_gradient(gradient.detach().zero_(), parameter.dtype)
            )
            parameter.grad = zeros

    # State

    def state_dict(
        self,
        *,
        destination: dict[str, Tensor] | None = None,
        prefix: str = "",
        keep_vars: bool = False,
    ) -> dict[str, Tensor]:
        """The parameters and persistent buffers, detached but not copied."""
        state = OrderedDict() if destination is None else destination
        persistent = (
            item for item in self._buffers.items() if item[0] not in self._transient_buffers
        )
        for name, tensor in itertools.chain(self._parameters.items(), persistent):
            if tensor is not None:
                state[prefix + name] = tensor if keep_vars else tensor.detach()
        for name, child in self._modules.items():
            if child is not None:
                child.state_dict(destination=state, prefix=f"{prefix}{name}.", keep_vars=keep_vars)
        return state

    def load_state_dict(
        self, state_dict: Mapping[str, Tensor], strict: bool = True
    ) -> IncompatibleKeys:
        """Copies tensors into the module's own. Nothing changes unless everything fits.

        A tied parameter needs only one of its keys.
        """
        own = Module.state_dict(self, keep_vars=True)
        shared = [key for key in own if key in state_dict]
        given = {id(own[key]) for key in shared}
        keys = IncompatibleKeys(
            missing_keys=[key for key, tensor in own.items() if id(tensor) not in given],
            unexpected_keys=[key for key in state_dict if key not in own],
        )
        faults = [fault for key in shared if (fault := _misfit(key, state_dict[key], own[key]))]
        for heading, names in zip(("Missing", "Unexpected"), keys, strict=True):
            if strict and names:
                listed = ", ".join(f'"{name}"' for name in names)
                faults.append(f"{heading} key(s) in state_dict: {listed}")
        if faults:
            raise RuntimeError("\n\t".join([f"cannot load this {type(self).__name__}:", *faults]))
        with no_grad():
            for key in shared:
                own[key].copy_(state_dict[key])
        return keys

    # Types and devices

    def to(
        self,
        *args: Any,
        non_blocking: bool = False,
        memory_format: _formats.memory_format | None = None,
        **kwargs: Any,
    ) -> Self:
        """Moves all parameters and buffers, and converts the floating ones, as `Tensor.to` would.

        Each parameter stays the same object, so ties hold and optimizers follow, and its gradient
        goes with it. `memory_format` applies to those of four dimensions.
        """
        dtype, name = destination(*args, **kwargs)
        device = None if name is None else _device.existing(name)
        if dtype is not None and not dtype.is_floating_point:
            raise TypeError("a module can only be converted to a floating type")

        order = None if memory_format is None else _formats.checked(memory_format)

        def convert(tensor: Tensor) -> Tensor:
            return tensor.to(
                device,
                dtype if tensor.is_floating_point() else None,
                memory_format=order if tensor.ndim == 4 and not tensor.is_sparse else None,
            )

        with no_grad():
            for parameter in self.parameters():
                _convert_in_place(parameter, convert)
            converted = {id(buffer): convert(buffer) for buffer in self.buffers()}
            for module in self.modules():
                for key, buffer in module._buffers.items():
                    module._buffers[key] = converted.get(id(buffer), buffer)
        return self

    def cpu(self) -> Self:
        return self.to("cpu")

    def cuda(self, device: _streams.DeviceLike = None) -> Self:
        return self.to(_device.cuda(device))

    def float(self) -> Self:
        return self.to(_types.float32)

    def double(self) -> Self:
        return self.to(_types.float64)

    def half(self) -> Self:
        return self.to(_types.float16)

    def bfloat16(self) -> Self:
        return self.to(_types.bfloat16)

    # Printing

    def extra_repr(self) -> str:
        """The settings that `repr` shows beside the children."""
        settings = (
            (name, self._parameters[name] is not None)
            if name in self._parameters
            else (name, getattr(self, name))
            for name in self._shown
        )
        return ", ".join(f"{name}={value!r}" for name, value in settings)

    def __repr__(self) -> str:
        lines = self.extra_repr().splitlines()
        if len(lines) <= 1 and not self._modules:
            return f"{type(self).__name__}({''.join(lines)})"
        lines += [f"({name}): {child!r}" for name, child in self._modules.items()]
        body = textwrap.indent("\n".join(lines), "  ")
        return f"{type(self).__name__}(\n{body}\n)"


def _add_hook(
    hooks: list[tuple[Hook, bool]], entry: tuple[Hook, bool], prepend: bool
) -> RemovableHandle:
    hooks.insert(0 if prepend else len(hooks), entry)
    return RemovableHandle(hooks, entry)


def _check_type(name: str, value: object, wanted: type) -> None:
    if value is not None and not isinstance(value, wanted):
        raise TypeError(f"{name!r} must be a {wanted.__name__} or None, not {type(value).__name__}")


def _misfit(key: str, given: object, own: Tensor) -> str | None:
    if not isinstance(given, Tensor):
        return f'"{key}" is {type(given).__module__}.{type(given).__name__}, not a halfstep tensor'
    if given.shape != own.shape:
        return f'size mismatch for "{key}": {list(given.shape)} for {list(own.shape)}'
    return None


def _convert_in_place(parameter: Parameter, convert: Callable[[Tensor], Tensor]) -> None:
    gradient = parameter.grad
    converted = convert(parameter)
    if (converted.dtype, converted.device, converted.stride()) != (
        parameter.dtype,
        parameter.device,
        parameter.stride(),
    ):
        parameter.grad = None
        parameter.data = converted
        if gradient is not None and gradient.is_sparse:
            parameter.grad = as_gradient(gradient.to(parameter.device), parameter.dtype)
        elif gradient is not None:
            parameter.grad = convert(gradient)
