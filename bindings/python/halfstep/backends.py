"""Switches that scripts set for a GPU, whether or not they have one. The CPU reads none."""

from types import SimpleNamespace

cuda = SimpleNamespace(matmul=SimpleNamespace(allow_tf32=False))
cudnn = SimpleNamespace(allow_tf32=True, benchmark=False, deterministic=False)
