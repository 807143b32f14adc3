"""Training one module on several ranks."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from typing import Any

from .. import _C, _types, distributed
from ._module import Module

__all__ = ["DistributedDataParallel"]


class DistributedDataParallel(Module):
    """Gives `module` rank 0's weights. While the wrapper lives, backward leaves every rank with the
    same mean of all their gradients, and with rank 0's buffers. Put it on its device first.

    Gradients of float32 travel as `exchange_dtype`, by default in buckets of 4 MiB. `device_ids`,
    `output_device` and `find_unused_parameters` have no effect: the module stays where it is, and
    unused parameters always work.
    """

    def __init__(
        self,
        module: Module,
        device_ids: Sequence[Any] | None = None,
        output_device: Any = None,
        *,
        broadcast_buffers: bool | None = None,
        bucket_cap_mb: float | None = None,
        find_unused_parameters: bool = False,
        exchange_dtype: _types.dtype = _types.float32,
    ) -> None:
        super().__init__()
        self.module = module
        self.require_backward_grad_sync = True
        self._replica = _C.replica_new(
            distributed._joined().handle,
            dict(module.named_parameters()),
            dict(module.named_buffers()) if broadcast_buffers or broadcast_buffers is None else {},
            exchange_dtype,
            int((4 if bucket_cap_mb is None else bucket_cap_mb) * 2**20),
        )

    def forward(self, *args: Any, **kwargs: Any) -> Any:
        if _C.is_grad_enabled():
            _C.replica_set_deferred(self._replica, not self.require_backward_grad_sync)
        return self.module(*args, **kwargs)

    @contextlib.contextmanager
    def no_sync(self) -> Iterator[None]:
        """The backward of a forward that runs within it only accumulates."""
        before, self.require_backward_grad_sync = self.require_backward_grad_sync, False
        try:
            yield
        finally:
            self.require_backward_grad_sync = before

    def set_count(self, count: float) -> None:
        """How many samples or tokens this rank's gradients are the mean of: their weight in the
        mean over the ranks. It is 1 at first."""
        _C.replica_set_count(self._replica, count)

    def exchange_gradients(self) -> None:
        """What a rank with no examples calls where the others run backward."""
        _C.replica_exchange(self._replica)
