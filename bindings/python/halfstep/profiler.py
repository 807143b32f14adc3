"""Time and bytes for each op, and callbacks round each call."""

import contextlib
import enum
import os
from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple, Self, TypeAlias

from . import _C, _types

__all__ = [
    "Average",
    "Averages",
    "Call",
    "ProfilerActivity",
    "observe",
    "profile",
    "record_function",
]

_Phase: TypeAlias = Literal["forward", "backward", "recompute"]

# PyTorch's keys. An op's time holds its work on a device, so both clocks are one here.
_SORT_KEYS = {
    "count": "calls",
    "cpu_memory_usage": "bytes_allocated",
    **{f"{clock}_time_total": "total_time" for clock in ("cpu", "cuda", "device")},
    **{f"self_{clock}_time_total": "self_time" for clock in ("cpu", "cuda", "device")},
}


class ProfilerActivity(enum.Enum):
    CPU = 0
    CUDA = 2


class Average(NamedTuple):
    """The sums for one op or record_function in one phase. Times are in microseconds."""

    key: str
    phase: _Phase
    module: str | None  # None unless grouped by module
    is_user_annotation: bool
    count: int  # type: ignore[assignment]
    cpu_time_total: float
    self_cpu_time_total: float
    bytes_read: int
    bytes_written: int
    bytes_allocated: int

    @property
    def cpu_time(self) -> float:
        return self.cpu_time_total / self.count


class Averages(list[Average]):
    """A profile's sums at one moment, the longest self time first."""

    def __init__(self, summary: _C.Handle) -> None:
        super().__init__(Average(*fields) for fields in _C.summary_records(summary))
        self._summary = summary

    @property
    def self_cpu_time_total(self) -> float:
        return sum(each.self_cpu_time_total for each in self)

    def table(self, sort_by: str | None = None, row_limit: int = 100) -> str:
        """`sort_by` is a figure of Average, whose largest comes first. A limit of -1 shows all."""
        key = _SORT_KEYS.get(sort_by, sort_by) if sort_by else "self_time"
        return _C.summary_table(self._summary, key, row_limit).rstrip("\n")

    def __str__(self) -> str:
        return self.table()


class profile:
    """A context manager that measures the ops of the running task, and of the tasks that it starts
    within the block. Entered again, it adds to its sums.

    The trace keeps the first `event_limit` calls. The host waits for a device after each of its
    ops, unless `activities` names only the CPU. Shapes, bytes and modules are always recorded.
    """

    def __init__(
        self,
        *,
        activities: Iterable[ProfilerActivity] | None = None,
        record_shapes: bool = False,
        profile_memory: bool = False,
        with_modules: bool = False,
        event_limit: int = 100_000,
    ) -> None:
        del record_shapes, profile_memory, with_modules
        synchronize = activities is None or any(
            ProfilerActivity(each) is not ProfilerActivity.CPU for each in activities
        )
        self._handle = _C.profile_new(event_limit, synchronize)
        self._entries = 0

    def start(self) -> None:
        _C.profile_enter(self._handle)
        self._entries += 1

    def stop(self) -> None:
        if self._entries == 0:
            raise RuntimeError("the profile is not running")
        _C.trace_leave()
        self._entries -= 1

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def key_averages(self, *, group_by_module: bool = False) -> Averages:
        return Averages(_C.profile_summarize(self._handle, group_by_module))

    def export_chrome_trace(self, path: str | bytes | os.PathLike[str]) -> None:
        """Writes a file for Perfetto or chrome://tracing. It replaces `path` once whole."""
        _C.profile_write_trace(self._handle, os.fsencode(path))

    @property
    def dropped(self) -> int:
        """How many calls the trace lacks. The sums count them."""
        return _C.profile_dropped(self._handle)


class record_function(contextlib.ContextDecorator):
    """A context manager or decorator whose stretch the running profiles show under `name`."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._spans: list[_C.Handle] = []

    def _recreate_cm(self) -> Self:
        """Each call of a decorated function gets its own, since threads may overlap."""
        return type(self)(self.name)

    def __enter__(self) -> Self:
        self._spans.append(_C.span_begin(self.name))
        return self

    def __exit__(self, *exception: object) -> None:
        _C.span_end(self._spans.pop())


class Call(NamedTuple):
    """One call of an op. The last three are known only after it."""

    op: str  # with its overload: "add.Tensor"
    args: tuple[Any, ...]  # all of the schema's, before autocast has converted any
    module: str
    phase: _Phase
    forward_op: str | None  # whose derivative made the call
    depth: int  # how many other ops it lies within
    compute: _types.dtype | None
    results: tuple[Any, ...]  # what it made, or else wrote
    error: str | None


class observe:
    """A context manager that calls `before` and `after` round each op of the running task.

    They run with autocast, recording and all observers off, and must not write the call's tensors.
    An exception that one raises comes out of the op, unless the op has failed already.
    """

    def __init__(
        self,
        before: Callable[[Call], object] | None = None,
        after: Callable[[Call], object] | None = None,
    ) -> None:
        if not all(each is None or callable(each) for each in (before, after)):
            raise TypeError("before and after must each be callable or None")
        self._callbacks = before, after

    def _run(self, is_after: bool, *fields: Any) -> None:
        *known, error = fields
        if (callback := self._callbacks[is_after]) is not None:
            callback(Call._make([*known, error and error.decode(errors="replace")]))

    def __enter__(self) -> Self:
        _C.observer_enter(self._run, *(each is not None for each in self._callbacks))
        return self

    def __exit__(self, *exception: object) -> None:
        _C.trace_leave()
