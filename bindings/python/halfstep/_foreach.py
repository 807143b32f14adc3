"""Which route the foreach ops took."""

from typing import NamedTuple

from . import _C


class ForeachCalls(NamedTuple):
    fast: int
    slow: int


def foreach_calls() -> ForeachCalls:
    """How many of this thread's foreach ops ran as one parallel region, and how many as a loop."""
    return ForeachCalls(*_C.foreach_calls())
