"""Automatic mixed precision."""

from .autocast_mode import autocast

__all__ = ["autocast"]
