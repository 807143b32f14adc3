"""What no_grad, autocast and their kin share."""

import contextvars
import functools
import inspect
from collections.abc import Callable, Generator
from typing import Any, Generic, TypeVar, cast

Setting = TypeVar("Setting")
Function = TypeVar("Function", bound=Callable[..., Any])

# The blocks that the running task is in, each with the setting that it will restore. A mode keeps
# none of this itself, since several threads or tasks may be within one at once.
_entered: contextvars.ContextVar[tuple[tuple[object, Any], ...]] = contextvars.ContextVar(
    "halfstep.entered", default=()
)


class Mode(Generic[Setting]):
    """A setting of the running task, in force within a `with` block or a decorated function."""

    def __init__(
        self, setting: Setting, read: Callable[[], Setting], write: Callable[[Setting], None]
    ) -> None:
        self._setting = setting
        self._read = read
        self._write = write

    def _within(self, outer: Setting) -> Setting:
        """What is put in force where `outer` was."""
        return self._setting

    def __enter__(self) -> Any:
        outer = self._read()
        self._write(self._within(outer))
        _entered.set((*_entered.get(), (self, outer)))
        return self

    def __exit__(self, *exception: object) -> None:
        # A suspended generator can leave blocks open above this one, or be closed by another task.
        entered = _entered.get()
        for at in reversed(range(len(entered))):
            if entered[at][0] is self:
                _entered.set(entered[:at] + entered[at + 1 :])
                self._write(entered[at][1])
                return

    def __call__(self, function: Function) -> Function:
        def call(*args: Any, **keywords: Any) -> Any:
            with self:
                return function(*args, **keywords)

        async def call_coroutine(*args: Any, **keywords: Any) -> Any:
            with self:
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
                with self:
                    item = resume(sent)
            except StopIteration as stop:
                return stop.value
            try:
                resume, sent = generator.send, (yield item)
            except BaseException as thrown:
                resume, sent = generator.throw, thrown
