"""The ops that ran, each with its module and its types."""

from typing import Literal, NamedTuple, Self

from .. import _C, _types


class TraceRecord(NamedTuple):
    """One call of an op."""

    op: str
    module: str
    inputs: tuple[_types.dtype, ...]
    compute: _types.dtype | None
    results: tuple[_types.dtype, ...]
    phase: Literal["forward", "backward", "recompute"]
    forward_op: str | None  # whose derivative made the call
    depth: int  # how many other ops it lies within
    error: str | None


class trace:
    """A context manager that records the first `limit` ops of the running task, and of the tasks
    that it starts within the block. Entered again, it adds to its records."""

    def __init__(self, limit: int = 100_000) -> None:
        self._handle = _C.trace_new(limit)

    def __enter__(self) -> Self:
        _C.trace_enter(self._handle)
        return self

    def __exit__(self, *exception: object) -> None:
        _C.trace_leave()

    @property
    def records(self) -> list[TraceRecord]:
        """The calls so far, in the order in which they began."""
        return [TraceRecord(*fields) for fields in _C.trace_records(self._handle)]

    @property
    def dropped(self) -> int:
        """How many calls have no record, because the limit was reached or memory ran out."""
        return _C.trace_dropped(self._handle)

    def table(self, max_depth: int | None = 0) -> str:
        """The records as text. A `max_depth` of None shows all the ops within ops."""
        return _C.trace_table(self._handle, -1 if max_depth is None else max_depth).rstrip("\n")

    def __str__(self) -> str:
        return self.table()
