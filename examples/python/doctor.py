"""Trains a model until it outgrows f16, and has the precision doctor mend it.

Usage: python doctor.py [PAGE]
"""

import sys

import halfstep
from halfstep import Tensor, amp, nn
from halfstep.nn import functional as F


class Block(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.up = nn.Linear(width, 4 * width)
        self.down = nn.Linear(4 * width, width)

    def forward(self, x: Tensor) -> Tensor:
        change: Tensor = self.down(F.relu(self.up(self.norm(x))))
        return x + change


halfstep.manual_seed(0)
blocks = [Block(64) for _ in range(3)]
model = nn.Sequential()
model.add_module("blocks", nn.Sequential(*blocks))
model.add_module("head", nn.Linear(64, 10))
optimizer = halfstep.optim.SGD(model.parameters(), lr=0.1)
scaler = amp.GradScaler("cpu", growth_interval=20)
census = amp.census(model)


def loss_on(inputs: Tensor) -> Tensor:
    return F.cross_entropy(model(inputs), inputs[:, :10].argmax(dim=1))


for step in range(200):
    inputs = halfstep.randn(128, 64)
    with census:
        with halfstep.autocast("cpu", halfstep.float16):
            loss = loss_on(inputs)
        scaler.scale(loss).backward()
        scaler.step(optimizer)
        scale = scaler.get_scale()
        scaler.update()
        optimizer.zero_grad()
    census.add_step(loss, scale, skipped=scaler.get_scale() < scale or not loss.isfinite())

    # One block's inner values drift upward, as outliers do in large models.
    if step >= 150:
        with halfstep.no_grad():
            blocks[1].up.requires_grad_(False)
            blocks[1].down.requires_grad_(False)
            blocks[1].up.weight.mul_(1.3)
            blocks[1].up.bias.mul_(1.3)
            blocks[1].down.weight.div_(1.3)

report = amp.diagnose(model, lambda: loss_on(inputs), scale=scaler.get_scale(), census=census)
print(report)
report.save_html(sys.argv[1] if len(sys.argv) > 1 else "doctor.html")
with halfstep.autocast("cpu", halfstep.float16, policy=report.policy):
    print(f"under the proposed rules the loss is {loss_on(inputs).item():.3f}")
