"""Fits a regression in mixed precision, as PyTorch's recipe for it does: autocast, a scaler,
clipping, and a checkpoint after each epoch.

To run it on PyTorch, change only the lines that import halfstep.
"""

import argparse
from pathlib import Path

import numpy as np

import halfstep as torch
from halfstep import nn

INPUTS, HIDDEN, OUTPUTS = 24, 48, 8
BATCHES, BATCH_SIZE = 12, 32

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--dtype", choices=["float16", "bfloat16", "float32"], default="float16")
parser.add_argument("--epochs", type=int, default=6)
parser.add_argument("--checkpoint", type=Path, default=Path("runs/amp_recipe.safetensors"))
parser.add_argument("--resume", action="store_true", help="go on from the checkpoint")
args = parser.parse_args()

device = "cuda" if torch.cuda.is_available() else "cpu"
torch.set_default_device(device)
dtype = getattr(torch, args.dtype)
use_amp = dtype is not torch.float32

# The libraries' own random streams differ, so weights and data come from NumPy's.
random = np.random.default_rng(0)


def normal(*size: int, std: float = 1.0) -> torch.Tensor:
    return torch.tensor(random.normal(scale=std, size=size), dtype=torch.float32)


teacher = normal(INPUTS, OUTPUTS, std=INPUTS**-0.5)
data = [normal(BATCH_SIZE, INPUTS) for _ in range(BATCHES)]
targets = [torch.tanh(batch @ teacher) for batch in data]

net = nn.Sequential(
    nn.Linear(INPUTS, HIDDEN),
    nn.GELU(),
    nn.Linear(HIDDEN, HIDDEN),
    nn.GELU(),
    nn.Linear(HIDDEN, OUTPUTS),
)
with torch.no_grad():
    for parameter in net.parameters():
        parameter.copy_(normal(*parameter.shape, std=parameter.size(-1) ** -0.5))

loss_fn = nn.MSELoss()
optimizer = torch.optim.SGD(net.parameters(), lr=0.1, momentum=0.9)
scaler = torch.amp.GradScaler(device, enabled=dtype is torch.float16)

first_epoch = 0
if args.resume:
    checkpoint = torch.load(args.checkpoint, map_location=device, weights_only=True)
    net.load_state_dict(checkpoint["model"])
    optimizer.load_state_dict(checkpoint["optimizer"])
    scaler.load_state_dict(checkpoint["scaler"])
    first_epoch = checkpoint["epochs"]

args.checkpoint.parent.mkdir(parents=True, exist_ok=True)
for epoch in range(first_epoch, args.epochs):
    total = torch.zeros(())
    for batch, target in zip(data, targets, strict=True):
        with torch.autocast(device_type=device, dtype=dtype, enabled=use_amp):
            output = net(batch)
            loss = loss_fn(output, target)
        assert output.dtype is dtype and loss.dtype is torch.float32

        scaler.scale(loss).backward()
        scaler.unscale_(optimizer)  # the limit is on the true gradients, not the scaled ones
        nn.utils.clip_grad_norm_(net.parameters(), max_norm=0.25)
        scaler.step(optimizer)
        scaler.update()
        optimizer.zero_grad(set_to_none=True)
        total += loss.detach()

    print(f"epoch {epoch}: loss {total.item() / BATCHES:.7f}, scale {scaler.get_scale()}")
    checkpoint = {
        "model": net.state_dict(),
        "optimizer": optimizer.state_dict(),
        "scaler": scaler.state_dict(),
        "epochs": epoch + 1,
    }
    torch.save(checkpoint, args.checkpoint)
