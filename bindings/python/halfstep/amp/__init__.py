"""Automatic mixed precision."""

from .._C import get_module_path
from .._paths import module_path
from . import autocast_mode, grad_scaler
from ._conversion import decorate
from ._doctor import Finding, Report, census, diagnose
from ._policy import Policy
from ._tracing import TraceRecord, trace
from .autocast_mode import autocast, custom_bwd, custom_fwd, get_autocast_policy, wrap
from .grad_scaler import GradScaler, ScaledOptimizer

__all__ = [
    "Finding",
    "GradScaler",
    "Policy",
    "Report",
    "ScaledOptimizer",
    "TraceRecord",
    "autocast",
    "autocast_mode",
    "census",
    "custom_bwd",
    "custom_fwd",
    "decorate",
    "diagnose",
    "get_autocast_policy",
    "get_module_path",
    "grad_scaler",
    "module_path",
    "trace",
    "wrap",
]
