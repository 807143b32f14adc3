"""Helpers for models."""

from .._tensor import swap_tensors
from . import checkpoint, data

__all__ = ["checkpoint", "data", "swap_tensors"]
