"""Helpers for models."""

from .._tensor import swap_tensors
from . import checkpoint

__all__ = ["checkpoint", "swap_tensors"]
