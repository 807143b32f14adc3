"""What PyTorch says an op should give, where that is not simply its function of the same name.

An entry either says an op in PyTorch's terms, or states a deliberate difference from it. Each
difference is listed in docs/differences.md. Keep the entries in the order of the op table's files.
"""

import torch
from torch.nn import functional

ORACLES = {}


def oracle(*names):
    """Registers a function for ops, by name ("add") or by full name ("add.Scalar")."""

    def register(function):
        ORACLES.update(dict.fromkeys(names, function))
        return function

    return register


def find_oracle(full_name):
    name = full_name.partition(".")[0]
    for key in (full_name, name):
        if key in ORACLES:
            return ORACLES[key]
    for home in (functional, torch, torch.Tensor, torch.nn.init, torch.nn.utils):
        if hasattr(home, name):
            return getattr(home, name)
    raise LookupError(f"PyTorch has no {name}; give it an oracle")


# Losses


@oracle("cross_entropy")
def cross_entropy(input, target, *rest, **named):
    """With every target ignored, the mean is 0 rather than NaN."""
    if not target.is_floating_point():
        target = target.long()
        if (
            named.get("reduction", "mean") == "mean"
            and target.eq(named.get("ignore_index", -100)).all()
        ):
            named["reduction"] = "sum"
    return functional.cross_entropy(input, target, *rest, **named)
