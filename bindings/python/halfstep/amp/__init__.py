"""Automatic mixed precision."""

from .._C import get_module_path
from .._paths import module_path
from .autocast_mode import autocast, custom_bwd, custom_fwd, get_autocast_policy, wrap
from .conversion import decorate
from .doctor import Finding, Report, census, diagnose
from .grad_scaler import GradScaler, ScaledOptimizer
from .policy import Policy
from .tracing import TraceRecord, trace

__all__ = [
    "Finding",
    "GradScaler",
    "Policy",
    "Report",
    "ScaledOptimizer",
    "TraceRecord",
    "autocast",
    "census",
    "custom_bwd",
    "custom_fwd",
    "decorate",
    "diagnose",
    "get_autocast_policy",
    "get_module_path",
    "module_path",
    "trace",
    "wrap",
]
