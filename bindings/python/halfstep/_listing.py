"""What is public: the names in the package's `__all__`, and in that of each module there."""

import functools
import sys
from collections.abc import Iterable, Iterator
from types import ModuleType


def public_modules(name: str = "halfstep") -> Iterator[ModuleType]:
    module = sys.modules[name]
    yield module
    for member in module.__all__:
        if isinstance(getattr(module, member), ModuleType):
            yield from public_modules(f"{name}.{member}")


def _offered(module: ModuleType) -> list[str]:
    return [*module.__all__, *(name for name in vars(module) if name.startswith("__"))]


def hide_helpers(modules: Iterable[ModuleType]) -> None:
    """Keeps what they import for their own use out of dir(), help() and completion."""
    for module in modules:
        vars(module)["__dir__"] = functools.partial(_offered, module)
