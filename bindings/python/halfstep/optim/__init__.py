"""Optimizers. A step is fused, and is skipped as a whole if any gradient is not finite."""

from .optimizer import Optimizer
from .rules import SGD, Adagrad, Adam, AdamW

__all__ = ["SGD", "Adagrad", "Adam", "AdamW", "Optimizer"]
