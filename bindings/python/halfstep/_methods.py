"""The base class that gives Tensor a method for each op whose first argument is a tensor."""

from typing import TYPE_CHECKING, Any

from . import _C
from ._schemas import OPS, TABLE


class OpMethods(_C.TensorBase):
    __slots__ = ()

    if TYPE_CHECKING:
        # A built package has _methods.pyi, with the signatures.
        def __getattr__(self, name: str) -> Any: ...


for _name, _op in OPS.items():
    if TABLE[_name].is_method and not _name.startswith("_"):
        setattr(OpMethods, _name, _op)
