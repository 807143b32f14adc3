"""What no_grad, autocast and their kin share."""

import copy
import functools
import inspect
from collections.abc import Callable, Generator
from typing import Any, Generic, TypeVar, cast

Setting = TypeVar("Setting")
Function = TypeVar("Function", bound=Callable[..., Any])


class Mode(Generic[Setting]):
    """A setting of the running task, in force within a `with` block or a decorated function."""

    def __init__(
        self, setting: Setting, read: Callable[[], Setting], write: Callable[[Setting], None]
    ) -> None:
        self._setting = setting
        self._read = read
        self._write = write
        self._outer: tuple[Setting, ...] = ()

    def _within(self, outer: Setting) -> Setting:
        """What is put in force where `outer` was."""
        return self._setting

    def __enter__(self) -> Any:
        outer = self._read()
        self._write(self._within(outer))
        self._outer += (outer,)
        return self

    def __exit__(self, *exception: object) -> None:
        self._write(self._outer[-1])
        self._outer = self._outer[:-1]

    def __call__(self, function: Function) -> Function:
        # Each call enters a copy, since several threads or tasks may be in the function at once.
        def call(*args: Any, **keywords: Any) -> Any:
            with copy.copy(self):
                return function(*args, **keywords)

        async def call_coroutine(*args: Any, **keywords: Any) -> Any:
            with copy.copy(self):
                return await function(*args, **keywords)

        def call_generator(*args: Any, **keywords: Any) -> Generator[Any, Any, Any]:
            return (yield from self._drive(function(*args, **keywords)))

        wrapper: Callable[..., Any] = call
        if inspect.iscoroutinefunction(function):
            wrapper = call_coroutine
        elif inspect.isgeneratorfunction(function):
            wrapper = call_generator
        return cast(Function, functools.wraps(function)(wrapper))

    def _drive(self, generator: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
        """Runs a generator in the mode, and its consumer outside."""
        resume: Callable[[Any], Any] = generator.send
        sent = None
        while True:
            try:
                with copy.copy(self):
                    item = resume(sent)
            except StopIteration as stop:
                return stop.value
            try:
                resume, sent = generator.send, (yield item)
            except BaseException as thrown:
                resume, sent = generator.throw, thrown
