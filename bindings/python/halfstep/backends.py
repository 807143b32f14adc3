"""Switches that scripts set for a GPU, whether or not they have one.

Only `cudnn.benchmark` and `cudnn.enabled` change anything. TF32 is never used.
"""

from types import SimpleNamespace

from . import _C, _device

__all__ = ["cuda", "cudnn"]


class _Cudnn(SimpleNamespace):
    def __setattr__(self, name: str, value: object) -> None:
        option = {"benchmark": "exhaustive_search", "enabled": "use_cudnn"}.get(name)
        if option and _device.cuda_count():
            _C.device_set(_device.device("cuda")._number, option, bool(value))
        super().__setattr__(name, value)


cuda = SimpleNamespace(matmul=SimpleNamespace(allow_tf32=False))
cudnn = _Cudnn(allow_tf32=False, benchmark=False, deterministic=False, enabled=True)
