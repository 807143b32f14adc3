"""Every op of the table, by name. One that starts with an underscore may change or go, unless it is
a foreach op. An op that was defined at run time is in its namespace: ops.mylib.softclip."""

from . import _namespaces
from ._schemas import OPS, TABLE

globals().update(OPS)
__all__ = [name for name in OPS if TABLE[name].is_public]
__getattr__ = _namespaces.find
