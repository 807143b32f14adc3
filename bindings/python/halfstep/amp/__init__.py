"""Automatic mixed precision."""

from .._C import get_module_path
from .._paths import module_path
from .autocast_mode import autocast, custom_bwd, custom_fwd
from .grad_scaler import GradScaler
from .tracing import TraceRecord, trace

__all__ = [
    "GradScaler",
    "TraceRecord",
    "autocast",
    "custom_bwd",
    "custom_fwd",
    "get_module_path",
    "module_path",
    "trace",
]
