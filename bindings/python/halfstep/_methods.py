"""The base class that gives Tensor a method for each op whose first argument is a tensor."""

from . import _C
from ._schemas import OPS, TABLE


class OpMethods(_C.TensorBase):
    __slots__ = ()


for _name, _op in OPS.items():
    if TABLE[_name].is_method and not _name.startswith("_"):
        setattr(OpMethods, _name, _op)
