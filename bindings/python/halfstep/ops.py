"""Every op of the table, by name. One that starts with an underscore may change or go, unless it is
a foreach op."""

from ._schemas import OPS, TABLE

globals().update(OPS)
__all__ = [name for name in OPS if TABLE[name].is_public]
