"""Automatic mixed precision."""

from .._C import get_module_path
from .._paths import module_path
from .autocast_mode import autocast, custom_bwd, custom_fwd, get_autocast_policy, wrap
from .conversion import decorate
from .grad_scaler import GradScaler, ScaledOptimizer
from .policy import Policy
from .tracing import TraceRecord, trace

__all__ = [
    "GradScaler",
    "Policy",
    "ScaledOptimizer",
    "TraceRecord",
    "autocast",
    "custom_bwd",
    "custom_fwd",
    "decorate",
    "get_autocast_policy",
    "get_module_path",
    "module_path",
    "trace",
    "wrap",
]
