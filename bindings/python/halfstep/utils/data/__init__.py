"""Choosing examples. There is no DataLoader."""

from .distributed import DistributedSampler

__all__ = ["DistributedSampler"]
