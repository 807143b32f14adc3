"""PyTorch's older spellings of halfstep.amp. They serve every device."""

from typing import Any

from .. import _types, amp


class GradScaler(amp.GradScaler):
    """It has no first argument for the device."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__("cuda", *args, **kwargs)


def autocast(
    enabled: bool = True, dtype: _types.dtype = _types.float16, cache_enabled: bool = True
) -> amp.autocast:
    return amp.autocast("cuda", dtype, enabled, cache_enabled)
