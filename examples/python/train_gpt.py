"""Trains a small GPT to write out multiplication tables, in a loop of nanoGPT's shape: gradient
accumulation, clipping, a rate set by hand, evaluation, checkpoints and a resume.

To run it on PyTorch, change only the lines that import halfstep.
"""

import argparse
import math
from contextlib import nullcontext
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

import halfstep as torch
from halfstep import nn
from halfstep.nn import functional as F

BATCH_SIZE, ACCUMULATION, EVALUATION_BATCHES = 8, 2, 2
PEAK_RATE, LAST_RATE, WARMUP_STEPS = 5e-3, 5e-4, 5


@dataclass
class Config:
    vocabulary: int
    context: int = 16
    layers: int = 2
    heads: int = 2
    width: int = 32


class Attention(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        self.heads = config.heads
        self.split = nn.Linear(config.width, 3 * config.width, bias=False)
        self.join = nn.Linear(config.width, config.width, bias=False)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        batch, length, width = x.size()
        query, key, value = (
            part.view(batch, length, self.heads, -1).transpose(1, 2)
            for part in self.split(x).split(width, dim=2)
        )
        mixed = F.scaled_dot_product_attention(query, key, value, is_causal=True)
        return self.join(mixed.transpose(1, 2).contiguous().view(batch, length, width))


class Block(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        self.attention_norm = nn.LayerNorm(config.width)
        self.attention = Attention(config)
        self.mlp_norm = nn.LayerNorm(config.width)
        self.up = nn.Linear(config.width, 4 * config.width, bias=False)
        self.down = nn.Linear(4 * config.width, config.width, bias=False)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        x = x + self.attention(self.attention_norm(x))
        return x + self.down(F.gelu(self.up(self.mlp_norm(x))))


class GPT(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        self.config = config
        self.tokens = nn.Embedding(config.vocabulary, config.width)
        self.positions = nn.Embedding(config.context, config.width)
        self.blocks = nn.ModuleList(Block(config) for _ in range(config.layers))
        self.norm = nn.LayerNorm(config.width)
        self.head = nn.Linear(config.width, config.vocabulary, bias=False)
        self.head.weight = self.tokens.weight

        # The libraries' own random streams differ, so weights and batches come from NumPy's.
        random = np.random.default_rng(0)
        for matrix in (parameter for parameter in self.parameters() if parameter.dim() == 2):
            matrix.data.copy_(torch.from_numpy(random.normal(scale=0.08, size=matrix.shape)))

    def forward(self, tokens: torch.Tensor) -> torch.Tensor:
        places = torch.arange(tokens.size(1), dtype=torch.long, device=tokens.device)
        x = self.tokens(tokens) + self.positions(places)
        for block in self.blocks:
            x = block(x)
        return self.head(self.norm(x))

    def loss(self, tokens: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
        logits = self(tokens)
        return F.cross_entropy(logits.view(-1, logits.size(-1)), targets.view(-1), ignore_index=-1)

    @torch.no_grad()
    def generate(self, tokens: torch.Tensor, count: int) -> torch.Tensor:
        for _ in range(count):
            logits = self(tokens[:, -self.config.context :])[:, -1, :]
            tokens = torch.cat((tokens, logits.argmax(dim=-1, keepdim=True)), dim=1)
        return tokens


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--dtype", choices=["float16", "bfloat16", "float32"], default="float16")
parser.add_argument("--steps", type=int, default=2000)
parser.add_argument("--interval", type=int, default=500, help="steps between checkpoints")
parser.add_argument("--stop-after", type=int, help="save and stop after this step")
parser.add_argument("--checkpoint", type=Path, default=Path("runs/train_gpt.safetensors"))
parser.add_argument("--resume", action="store_true", help="go on from the checkpoint")
args = parser.parse_args()

torch.backends.cuda.matmul.allow_tf32 = True
torch.backends.cudnn.allow_tf32 = True
device = "cuda" if torch.cuda.is_available() else "cpu"
dtype = getattr(torch, args.dtype)
region = nullcontext() if dtype is torch.float32 else torch.amp.autocast(device, dtype=dtype)

products = [f"{a}x{b}={a * b} " for a in range(2, 10) for b in range(2, 10)]
text = "".join(np.random.default_rng(0).choice(products, size=5000))
alphabet = sorted(set(text))
encoded = np.array([alphabet.index(character) for character in text], dtype=np.uint16)
splits = {"train": encoded[:-2000], "validation": encoded[-2000:]}


def get_batch(split: str, *seed: int) -> tuple[torch.Tensor, torch.Tensor]:
    """The batch depends on `seed` alone, so a resumed run meets the same ones."""
    data, length = splits[split], config.context + 1
    starts = np.random.default_rng(seed).integers(len(data) - length, size=BATCH_SIZE)
    rows = torch.stack([torch.from_numpy(data[i : i + length].astype(np.int64)) for i in starts])
    rows = rows.to(device, non_blocking=True)
    return rows[:, :-1].contiguous(), rows[:, 1:].contiguous()


def get_rate(step: int) -> float:
    if step < WARMUP_STEPS:
        return PEAK_RATE * (step + 1) / WARMUP_STEPS
    progress = (step - WARMUP_STEPS) / (args.steps - WARMUP_STEPS)
    return LAST_RATE + (PEAK_RATE - LAST_RATE) * (1 + math.cos(math.pi * progress)) / 2


@torch.no_grad()
def estimate_loss(split: str) -> float:
    model.eval()
    losses = torch.zeros(EVALUATION_BATCHES)
    for index in range(EVALUATION_BATCHES):
        with region:
            losses[index] = model.loss(*get_batch(split, index)).item()
    model.train()
    return losses.mean().item()


saved = torch.load(args.checkpoint, map_location=device) if args.resume else None
config = Config(**saved["config"]) if saved else Config(vocabulary=len(alphabet))
model = GPT(config).to(device)
groups = [
    {"params": [p for p in model.parameters() if p.dim() >= 2], "weight_decay": 0.1},
    {"params": [p for p in model.parameters() if p.dim() < 2], "weight_decay": 0.0},
]
optimizer = torch.optim.AdamW(groups, lr=PEAK_RATE, betas=(0.9, 0.95), fused=device == "cuda")
scaler = torch.amp.GradScaler(device, enabled=dtype is torch.float16)
step = 0
if saved:
    model.load_state_dict(saved["model"])
    optimizer.load_state_dict(saved["optimizer"])
    scaler.load_state_dict(saved["scaler"])
    step = saved["step"]

args.checkpoint.parent.mkdir(parents=True, exist_ok=True)
last_step = min(args.steps, args.stop_after or args.steps)
while step < last_step:
    for group in optimizer.param_groups:
        group["lr"] = get_rate(step)
    for part in range(ACCUMULATION):
        with region:
            loss = model.loss(*get_batch("train", step, part)) / ACCUMULATION
        scaler.scale(loss).backward()
    scaler.unscale_(optimizer)
    torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
    scaler.step(optimizer)
    scaler.update()
    optimizer.zero_grad(set_to_none=True)
    step += 1

    if step % args.interval == 0 or step == last_step:
        report = ", ".join(f"{split} loss {estimate_loss(split):.7f}" for split in splits)
        print(f"step {step}: {report}, scale {scaler.get_scale()}")
        checkpoint = {
            "model": model.state_dict(),
            "optimizer": optimizer.state_dict(),
            "scaler": scaler.state_dict(),
            "config": asdict(config),
            "step": step,
        }
        torch.save(checkpoint, args.checkpoint)

model.eval()
for prompt in (" 3x4=", " 7x8=", " 9x6="):
    tokens = torch.tensor([[alphabet.index(character) for character in prompt]], device=device)
    with region:
        print("".join(alphabet[token] for token in model.generate(tokens, 2)[0].tolist()))
