"""Choosing examples. There is no DataLoader."""

from . import distributed
from .distributed import DistributedSampler

__all__ = ["DistributedSampler", "distributed"]
