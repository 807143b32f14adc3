"""The base class that gives Tensor its ops as methods."""

from . import _C
from ._places import NO_METHOD
from ._schemas import OPS, TABLE


class OpMethods(_C.TensorBase):
    __slots__ = ()


for _name, _op in OPS.items():
    if TABLE[_name].is_method and not _name.startswith("_") and _name not in NO_METHOD:
        setattr(OpMethods, _name, _op)
