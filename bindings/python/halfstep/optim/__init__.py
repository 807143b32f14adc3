"""Optimizers. A step is fused, and is skipped as a whole if any gradient is not finite."""

from . import lr_scheduler
from .joined import Joined
from .optimizer import Optimizer
from .rules import SGD, Adagrad, Adam, AdamW, RowwiseAdagrad

__all__ = [
    "SGD",
    "Adagrad",
    "Adam",
    "AdamW",
    "Joined",
    "Optimizer",
    "RowwiseAdagrad",
    "lr_scheduler",
]
