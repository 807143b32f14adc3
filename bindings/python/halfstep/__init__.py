"""Training neural networks in automatic mixed precision, with PyTorch's names."""

import typing as _typing

from . import _C, _formats, _listing, _tensor, _types, errors
from ._tensor import (
    Tensor as Tensor,
    is_floating_point as is_floating_point,
    is_tensor as is_tensor,
    numel as numel,
)

_C.configure(Tensor, _types.Size, _types.device, _types.DTYPES, errors._exception_for)

from math import e as e, inf as inf, nan as nan, pi as pi

from . import (
    accelerator,
    amp,
    autograd,
    backends,
    cuda,
    distributed,
    library,
    memory,
    nn,
    ops,
    optim,
    profiler,
    random,
    utils,
)
from ._C import (
    get_num_threads as get_num_threads,
    is_grad_enabled as is_grad_enabled,
    set_num_threads as set_num_threads,
)
from ._comparing import allclose as allclose, equal as equal, isclose as isclose
from ._creation import as_tensor as as_tensor, tensor as tensor
from ._device import (
    get_default_device as get_default_device,
    set_default_device as set_default_device,
)
from ._exchange import from_dlpack as from_dlpack, from_numpy as from_numpy
from ._foreach import foreach_calls as foreach_calls
from ._formats import (
    channels_last as channels_last,
    contiguous_format as contiguous_format,
    memory_format as memory_format,
    preserve_format as preserve_format,
)
from ._functions import *
from ._plugins import load_plugin as load_plugin
from ._serialization import load as load, save as save
from ._sparse import (
    layout as layout,
    sparse_coo as sparse_coo,
    sparse_coo_tensor as sparse_coo_tensor,
    strided as strided,
)
from ._streams import Event as Event, Stream as Stream
from ._types import (
    Size as Size,
    bfloat16 as bfloat16,
    bool as bool,
    device as device,
    dtype as dtype,
    finfo as finfo,
    float16 as float16,
    float32 as float32,
    float64 as float64,
    iinfo as iinfo,
    int32 as int32,
    int64 as int64,
    uint8 as uint8,
)
from .amp import GradScaler as GradScaler
from .amp.autocast_mode import (
    autocast as autocast,
    get_autocast_dtype as get_autocast_dtype,
    is_autocast_enabled as is_autocast_enabled,
)
from .autograd import (
    enable_grad as enable_grad,
    inference_mode as inference_mode,
    no_grad as no_grad,
    set_grad_enabled as set_grad_enabled,
)
from .errors import OutOfMemoryError as OutOfMemoryError
from .random import (
    Generator as Generator,
    default_generator as default_generator,
    get_default_generator as get_default_generator,
    get_rng_state as get_rng_state,
    initial_seed as initial_seed,
    manual_seed as manual_seed,
    seed as seed,
    set_default_generator as set_default_generator,
    set_rng_state as set_rng_state,
)

__version__ = _C.version

half = float16
float = float32
double = float64
int = int32
long = int64

clip = ops.clamp
clone = _formats.clone
concat = ops.cat
empty = _formats.empty
nonzero = Tensor.nonzero
split = _tensor.split  # type: ignore[assignment]


def get_default_dtype() -> dtype:
    return float32


# Helpers come in under private names. Type checkers go by the imports, as they cannot read this.
if not _typing.TYPE_CHECKING:
    __all__ = sorted(name for name in dir() if not name.startswith("_") or name in ops.__all__)
_listing.hide_helpers(_listing.public_modules())
