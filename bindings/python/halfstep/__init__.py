"""Training neural networks in automatic mixed precision, with PyTorch's names.

Every op is a function here, and a method of Tensor if its first argument is a tensor.
"""

from . import _C, _types, errors
from ._tensor import Tensor, is_tensor

_C.configure(Tensor, _types.Size, _types.device, _types.DTYPES, errors._exception_for)

from math import e, inf, nan, pi

from . import amp, autograd, cuda, memory, nn, ops, optim, random, utils
from ._C import get_num_threads, is_grad_enabled, set_num_threads
from ._comparing import allclose, equal, isclose
from ._creation import as_tensor, tensor
from ._exchange import from_dlpack, from_numpy
from ._types import (
    Size,
    bfloat16,
    bool,
    device,
    dtype,
    finfo,
    float16,
    float32,
    float64,
    iinfo,
    int32,
    int64,
    uint8,
)
from .amp import GradScaler
from .amp.autocast_mode import autocast, get_autocast_dtype, is_autocast_enabled
from .autograd import enable_grad, inference_mode, no_grad, set_grad_enabled
from .errors import OutOfMemoryError
from .ops import *
from .random import (
    Generator,
    default_generator,
    get_rng_state,
    initial_seed,
    manual_seed,
    seed,
    set_rng_state,
)

__version__ = _C.version

half = float16
float = float32
double = float64
int = int32
long = int64

numel = Tensor.numel
is_floating_point = Tensor.is_floating_point


def get_default_dtype() -> dtype:
    return float32
