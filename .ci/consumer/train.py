"""A user's script, which needs the installed package alone. It fails unless a model learns in f16.

With --self-contained it also fails unless the wheel's own copies of its libraries are in use.
"""

import sys
from importlib.metadata import distribution
from pathlib import Path

import halfstep
from halfstep import nn

inputs = halfstep.randn(256, 8)
targets = halfstep.tanh(inputs @ halfstep.randn(8, 2))
model = nn.Sequential(nn.Linear(8, 64), nn.GELU(), nn.Linear(64, 2))
optimizer = halfstep.optim.AdamW(model.parameters(), lr=1e-2)
scaler = halfstep.amp.GradScaler()

losses = []
for _ in range(200):
    with halfstep.autocast("cpu", dtype=halfstep.float16):
        loss = nn.functional.mse_loss(model(inputs), targets)
    scaler.scale(loss).backward()
    scaler.step(optimizer)
    scaler.update()
    optimizer.zero_grad()
    losses.append(loss.item())
print(f"The loss fell from {losses[0]:.3f} to {losses[-1]:.3f}, with {halfstep.__file__}")
assert losses[-1] < losses[0] / 10

if "--self-contained" in sys.argv:
    mapped = {Path(line.split()[-1]) for line in Path("/proc/self/maps").read_text().splitlines()}
    package = distribution("halfstep")
    for name in ("libjansson", "libpcre2-8", "libsleef", "libutf8proc"):
        folders = {path.parent.name for path in mapped if path.name.startswith(name)}
        assert folders == {"halfstep.libs"}, f"{name} is loaded from {folders}"
        assert "Copyright" in (package.read_text(f"licenses/{name}") or ""), f"{name} has no notice"
    assert not list(Path(halfstep.__file__).parent.glob("libhalfstep-*"))
