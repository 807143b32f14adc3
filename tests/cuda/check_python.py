"""A script as people write it for a GPU. It runs by itself, on a GPU or on the emulator."""

import io

import halfstep as torch
from halfstep import nn

assert torch.cuda.is_available() and torch.accelerator.current_accelerator().type == "cuda"
torch.backends.cudnn.benchmark = True
assert torch.accelerator.get_property("cuda", "exhaustive_search") == 1
torch.cuda.manual_seed_all(0)

model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 2)).cuda()
optimizer = torch.optim.AdamW(model.parameters(), lr=0.05, fused=True)
scaler = torch.amp.GradScaler("cuda", init_scale=1024)
inputs = torch.randn(32, 8)
labels = (inputs[:, 0] > 0).long().cuda()
loader = torch.cuda.Stream()
losses = []
for _ in range(12):
    with torch.cuda.stream(loader):
        batch = inputs.cuda(non_blocking=True)
    torch.cuda.current_stream().wait_stream(loader)
    batch.record_stream(torch.cuda.current_stream())
    with torch.autocast("cuda", torch.float16):
        loss = nn.functional.cross_entropy(model(batch), labels)
    scaler.scale(loss).backward()
    scaler.step(optimizer)
    scaler.update()
    optimizer.zero_grad()
    losses.append(loss.detach())
torch.cuda.synchronize()
assert losses[-1].item() < losses[0].item() / 4
assert torch.accelerator.fallback_calls("cuda") == 0
assert 0 < torch.cuda.memory_allocated() < torch.cuda.mem_get_info()[1]

file = io.BytesIO()
torch.save(model.state_dict(), file)
loaded = torch.load(io.BytesIO(file.getvalue()))
assert torch.equal(loaded["0.weight"], model[0].weight.cpu())

report = torch.amp.diagnose(model, lambda: model(batch * 1e6).sum())
assert (report.first_overflow.module, report.first_overflow.op) == ("0", "linear")
