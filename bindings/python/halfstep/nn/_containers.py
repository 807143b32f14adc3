"""Modules that hold modules or parameters by position or by key."""

from __future__ import annotations

from collections.abc import ItemsView, Iterable, Iterator, KeysView, Mapping, ValuesView
from typing import Any, Generic, Self, TypeVar, overload

from .._tensor import Tensor
from ._module import Module
from .parameter import Parameter

Item = TypeVar("Item")


class _Container(Module, Generic[Item]):
    """Keeps its items in one of a module's registries."""

    def _items(self) -> dict[str, Item]:
        raise NotImplementedError

    def _register(self, name: str, item: Item) -> None:
        raise NotImplementedError

    def __len__(self) -> int:
        return len(self._items())


class _OfModules(_Container[Module]):
    def _items(self) -> dict[str, Any]:
        return self._modules

    def _register(self, name: str, item: Module) -> None:
        self.add_module(name, item)


class _OfParameters(_Container[Tensor]):
    def _items(self) -> dict[str, Any]:
        return self._parameters

    def _register(self, name: str, item: Tensor) -> None:
        self.register_parameter(name, item if isinstance(item, Parameter) else Parameter(item))

    def extra_repr(self) -> str:
        return "\n".join(
            f"({name}): Parameter({item.dtype}, {list(item.shape)})"
            for name, item in self._items().items()
        )


class _List(_Container[Item]):
    """Items named by their positions."""

    def _name_at(self, index: int) -> str:
        if not -len(self) <= index < len(self):
            raise IndexError(f"index {index} is out of range for {len(self)} items")
        return list(self._items())[index]

    def _renumber(self, items: list[Item]) -> None:
        self._items().clear()
        self.extend(items)

    def _sliced(self, index: slice) -> Self:
        return type(self)().extend(list(self)[index])

    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> Self: ...
    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return self._sliced(index)
        return self._items()[self._name_at(index)]

    def __setitem__(self, index: int, item: Item) -> None:
        self._register(self._name_at(index), item)

    def __delitem__(self, index: int | slice) -> None:
        items = list(self)
        del items[index]
        self._renumber(items)

    def __iter__(self) -> Iterator[Item]:
        return iter(self._items().values())

    def __iadd__(self, items: Iterable[Any]) -> Self:
        return self.extend(items)

    def __add__(self, items: Iterable[Any]) -> Self:
        return type(self)().extend([*self, *items])

    def append(self, item: Any, /) -> Self:
        # A slice of a Sequential keeps its names, so the next position may be taken.
        position = len(self)
        while str(position) in self._items():
            position += 1
        self._register(str(position), item)
        return self

    def extend(self, items: Iterable[Any], /) -> Self:
        for item in list(items):
            self.append(item)
        return self

    def insert(self, index: int, item: Any, /) -> Self:
        *items, last = self.append(item)
        items.insert(index, last)
        self._renumber(items)
        return self

    def pop(self, key: int) -> Item:
        item = self[key]
        del self[key]
        return item


class _Dict(_Container[Item]):
    """Items named by their keys, in the order in which they were added."""

    def __getitem__(self, key: str) -> Item:
        return self._items()[key]

    def __setitem__(self, key: str, item: Item) -> None:
        self._register(key, item)

    def __delitem__(self, key: str) -> None:
        del self._items()[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._items())

    def __contains__(self, key: object) -> bool:
        return key in self._items()

    def keys(self) -> KeysView[str]:
        return self._items().keys()

    def values(self) -> ValuesView[Item]:
        return self._items().values()

    def items(self) -> ItemsView[str, Item]:
        return self._items().items()

    def pop(self, key: str) -> Item:
        return self._items().pop(key)

    def clear(self) -> None:
        self._items().clear()

    def update(
        self, items: Mapping[str, Item] | _Dict[Item] | Iterable[tuple[str, Item]], /
    ) -> None:
        for key, item in items.items() if isinstance(items, Mapping | _Dict) else items:
            self[key] = item


class Sequential(_OfModules, _List[Module]):
    """Feeds each module's output to the next. Give the modules, or one mapping of named ones."""

    def __init__(self, *modules: Module | Mapping[str, Module]) -> None:
        super().__init__()
        if len(modules) == 1 and isinstance(modules[0], Mapping):
            for name, module in modules[0].items():
                self.add_module(name, module)
        else:
            self.extend(modules)

    def _sliced(self, index: slice) -> Sequential:
        return Sequential(dict(list(self._items().items())[index]))

    def forward(self, input: Any) -> Any:
        for module in self:
            input = module(input)
        return input


class ModuleList(_OfModules, _List[Module]):
    def __init__(self, modules: Iterable[Module] | None = None) -> None:
        super().__init__()
        self.extend(modules or ())


class ModuleDict(_OfModules, _Dict[Module]):
    def __init__(
        self, modules: Mapping[str, Module] | Iterable[tuple[str, Module]] | None = None
    ) -> None:
        super().__init__()
        self.update(modules or ())


class ParameterList(_OfParameters, _List[Tensor]):
    """A list of parameters. A plain tensor becomes one as it is added."""

    def __init__(self, values: Iterable[Tensor] | None = None) -> None:
        super().__init__()
        self.extend(values or ())


class ParameterDict(_OfParameters, _Dict[Tensor]):
    """A dictionary of parameters. A plain tensor becomes one as it is added."""

    def __init__(
        self, parameters: Mapping[str, Tensor] | Iterable[tuple[str, Tensor]] | None = None
    ) -> None:
        super().__init__()
        self.update(parameters or ())

    def get(self, key: str, default: Tensor | None = None) -> Tensor | None:
        return self._items().get(key, default)
