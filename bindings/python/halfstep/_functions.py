"""The ops that are functions of the package."""

from . import ops
from ._places import NO_FUNCTION

__all__ = [name for name in ops.__all__ if name not in NO_FUNCTION]
globals().update({name: getattr(ops, name) for name in __all__})
