"""Every op of the table, by name. One that starts with an underscore may change or go."""

from ._schemas import OPS

globals().update(OPS)
__all__ = [name for name in OPS if not name.startswith("_")]
