"""PyTorch's older spellings of halfstep.amp. They serve every device."""

from .. import _types, amp

__all__ = ["GradScaler", "autocast"]


class GradScaler(amp.GradScaler):
    """It has no first argument for the device."""

    def __init__(
        self,
        init_scale: float = 2.0**16,
        growth_factor: float = 2.0,
        backoff_factor: float = 0.5,
        growth_interval: int = 2000,
        enabled: bool = True,
    ) -> None:
        super().__init__(
            "cuda", init_scale, growth_factor, backoff_factor, growth_interval, enabled
        )


def autocast(
    enabled: bool = True, dtype: _types.dtype = _types.float16, cache_enabled: bool = True
) -> amp.autocast:
    return amp.autocast("cuda", dtype, enabled, cache_enabled)
