"""Every op of the table, by name. One that starts with an underscore may change or go."""

from typing import TYPE_CHECKING, Any

from ._schemas import OPS

globals().update(OPS)
__all__ = [name for name in OPS if not name.startswith("_")]

if TYPE_CHECKING:
    # A built package has ops.pyi, with the signatures.
    def __getattr__(name: str) -> Any: ...
