"""The processes that mpiexec started together, with the names of torch.distributed.

There is one group, of them all. With no launcher it is this process alone.
"""

from __future__ import annotations

import datetime
import enum
from typing import NamedTuple

from . import _C, ops
from ._tensor import Tensor
from .errors import ArgumentError, DTypeError, Error

__all__ = [
    "ReduceOp",
    "all_reduce",
    "barrier",
    "broadcast",
    "destroy_process_group",
    "get_rank",
    "get_world_size",
    "init_process_group",
    "is_available",
    "is_initialized",
]


class ReduceOp(enum.Enum):
    SUM = enum.auto()
    AVG = enum.auto()


class _Group(NamedTuple):
    handle: _C.Handle
    rank: int
    size: int


_group: _Group | None = None


def _joined() -> _Group:
    if _group is None:
        raise Error("there is no group yet; call halfstep.distributed.init_process_group()")
    return _group


def is_available() -> bool:
    return True


def is_initialized() -> bool:
    return _group is not None


def init_process_group(
    backend: str | None = None, *, timeout: datetime.timedelta | None = None
) -> None:
    """Joins the other ranks. A rank waits for another for `timeout`, or ten minutes."""
    global _group
    if backend not in (None, "mpi"):
        raise ArgumentError(f"the backend is 'mpi', not {backend!r}; start the ranks with mpiexec")
    if _group is not None:
        raise Error("the group has been joined already")
    _group = _Group(
        *(_C.group_join() if timeout is None else _C.group_join(timeout.total_seconds()))
    )


def destroy_process_group() -> None:
    """Leaves the group, once no DistributedDataParallel uses it."""
    global _group
    _joined()
    _group = None


def get_rank() -> int:
    return _joined().rank


def get_world_size() -> int:
    return _joined().size


def all_reduce(tensor: Tensor, op: ReduceOp = ReduceOp.SUM) -> None:
    """Replaces `tensor` on every rank with the sum or the mean of them all, unrecorded."""
    if not isinstance(op, ReduceOp):
        raise ArgumentError(f"op is ReduceOp.SUM or ReduceOp.AVG, not {op!r}")
    if op is ReduceOp.AVG and not tensor.is_floating_point():
        raise DTypeError(f"a tensor of {tensor.dtype} cannot hold a mean")
    _C.group_combine(_joined().handle, tensor)
    if op is ReduceOp.AVG:
        tensor.detach().div_(get_world_size())


def broadcast(tensor: Tensor, src: int) -> None:
    """Replaces `tensor` on every rank with that of rank `src`, unrecorded."""
    _C.group_combine(_joined().handle, tensor, src)


def barrier() -> None:
    """Waits until every rank has come here."""
    all_reduce(ops.zeros(0, device="cpu"))
