"""Helpers for models."""

from .._tensor import swap_tensors

__all__ = ["swap_tensors"]
