"""Optimizers. A step is fused, and is skipped as a whole if any gradient is not finite."""

from . import lr_scheduler, optimizer
from ._joined import Joined
from ._rules import SGD, Adagrad, Adam, AdamW, RowwiseAdagrad
from .optimizer import Optimizer

__all__ = [
    "SGD",
    "Adagrad",
    "Adam",
    "AdamW",
    "Joined",
    "Optimizer",
    "RowwiseAdagrad",
    "lr_scheduler",
    "optimizer",
]
