"""What PyTorch says an op should give, where that is not simply its function of the same name.

An entry either says an op in PyTorch's terms, or states a deliberate difference from it. Each
difference is listed in docs/porting.md. Keep the entries in the order of the op table's files.
"""

from functools import partial

import torch
from torch.nn import functional

ORACLES = {}


def oracle(*names):
    """Registers a function for ops, by name ("add") or by full name ("add.Scalar")."""

    def register(function):
        ORACLES.update(dict.fromkeys(names, function))
        return function

    return register


def find_oracle(full_name):
    name = full_name.partition(".")[0]
    for key in (full_name, name):
        if key in ORACLES:
            return ORACLES[key]
    for home in (functional, torch, torch.Tensor, torch.nn.init, torch.nn.utils):
        if hasattr(home, name):
            return getattr(home, name)
    raise LookupError(f"PyTorch has no {name}; give it an oracle")


# Attention


@oracle("rotary_embedding")
def rotary_embedding(input, positions=None, *, offset=0, base=10000.0, interleaved=False):
    length, width = input.shape[-2:]
    positions = torch.arange(length) if positions is None else positions
    frequencies = base ** (-torch.arange(0, width, 2, dtype=torch.float64) / width)
    angles = (positions.double() + offset).unsqueeze(-1) * frequencies
    x, y = (input[..., 0::2], input[..., 1::2]) if interleaved else input.chunk(2, -1)
    turned = (x * angles.cos() - y * angles.sin(), x * angles.sin() + y * angles.cos())
    joined = torch.stack(turned, -1).flatten(-2) if interleaved else torch.cat(turned, -1)
    return joined.to(input.dtype)


# Clipping


@oracle("get_total_norm")
def get_total_norm(tensors, norm_type=2.0):
    """The norm of 16-bit tensors is f32, where it cannot overflow. It takes no gradient."""
    wide = [each.detach().to(torch.promote_types(each.dtype, torch.float32)) for each in tensors]
    return torch.nn.utils.get_total_norm(wide, norm_type)


def with_gradients(tensors):
    """Parameters whose gradients are these tensors, since PyTorch clips only gradients."""
    parameters = [torch.empty_like(each) for each in tensors]
    for parameter, gradient in zip(parameters, tensors, strict=True):
        parameter.grad = gradient
    return parameters


@oracle("clip_tensors_with_norm_")
def clip_tensors_with_norm_(tensors, max_norm, total_norm):
    torch.nn.utils.clip_grads_with_norm_(with_gradients(tensors), max_norm, total_norm)


@oracle("clip_tensors_by_value_")
def clip_tensors_by_value_(tensors, clip_value):
    torch.nn.utils.clip_grad_value_(with_gradients(tensors), clip_value)


# Sparse features


def feature_positions(lengths, ids, wanted):
    """For each example and wanted id, the last place of that id among the example's, or -1."""
    runs = torch.arange(len(ids)).split(lengths.tolist())
    places = [{int(ids[i]): int(i) for i in run} for run in runs]
    rows = [[place.get(each, -1) for each in wanted] for place in places]
    return torch.tensor(rows, dtype=torch.int64).reshape(len(lengths), len(wanted))


@oracle("sparse_to_dense_with_presence")
def sparse_to_dense_with_presence(lengths, ids, values, wanted, default_value=0):
    positions = feature_positions(lengths, ids, wanted)
    missing = values.new_full((1, *values.shape[1:]), default_value)
    return torch.cat([values, missing])[positions], positions >= 0


@oracle("sparse_to_dense")
def sparse_to_dense(*arguments, **named):
    return sparse_to_dense_with_presence(*arguments, **named)[0]


@oracle("sparse_to_ranges")
def sparse_to_ranges(lengths, ids, value_lengths, values, wanted, scores=None):
    counts = value_lengths.long()
    ranges = torch.stack([counts.cumsum(0) - counts, counts], 1)
    return sparse_to_dense(lengths, ids, ranges, wanted)


@oracle("gather_ranges")
def gather_ranges(self, ranges):
    pairs = ranges.reshape(-1, 2).long()
    runs = [self.narrow(0, offset, length) for offset, length in pairs.tolist()]
    return torch.cat([self[:0], *runs]), pairs[:, 1]


# Indexing


def scatter_from_corner(function, self, dim, index, src):
    """A src that is larger than index takes a gradient too."""
    return function(self, dim, index, src[tuple(slice(size) for size in index.shape)])


oracle("scatter.src")(partial(scatter_from_corner, torch.scatter))
oracle("scatter_add")(partial(scatter_from_corner, torch.scatter_add))


def subscript(tensor, dims, indices):
    """The key of x[...] that has each of `indices` at its dimension."""
    key, covered = [], 0
    for dim, index in zip(dims, indices, strict=True):
        start = dim + tensor.dim() if dim < 0 else dim
        key += [slice(None)] * (start - covered) + [index]
        covered = start + (index.dim() if index.dtype == torch.bool else 1)
    return tuple(key)


@oracle("index")
def index(self, dims, indices):
    return self[subscript(self, dims, indices)]


@oracle("index_put_")
def index_put_(self, dims, indices, values, accumulate=False):
    key = subscript(self, dims, indices)
    if accumulate:
        tensors = [None if isinstance(each, slice) else each for each in key]
        return torch.ops.aten.index_put_(self, tensors, values, True)
    self[key] = values
    return self


# Pointwise ops and fake quantization


@oracle("floor_divide")
def floor_divide(self, other):
    """Its gradient is zero, where PyTorch has none."""
    return torch.div(self, other, rounding_mode="floor")


@oracle("remainder.Scalar_Tensor")
def remainder_of_number(self, other):
    """It has a gradient, where PyTorch has none."""
    return torch.remainder(torch.full_like(other, self), other)


def fake_quantize(self, scale, bits):
    """Paddle's rule, in which ties go away from zero."""
    levels = 2 ** (bits - 1) - 1
    scale = scale.double().reshape(())
    steps = (self.double().clamp(-scale, scale) / scale * levels).nan_to_num()
    return (steps.sign() * (steps.abs() + 0.5).floor() / levels * scale).to(self.dtype)


@oracle("fake_quantize_abs_max")
def fake_quantize_abs_max(self, bits=8):
    return fake_quantize(self, self.abs().max(), bits) if self.numel() else self


@oracle("fake_quantize_moving_average")
def fake_quantize_moving_average(self, scale, accum, state, bits=8, rate=0.9, training=True):
    if training:
        accum.mul_(rate).add_(self.abs().max())
        state.mul_(rate).add_(1)
        scale.copy_(accum / state)
    return fake_quantize(self, scale, bits)


@oracle("dropout_")
def dropout_(self, p=0.5, training=True):
    return functional.dropout(self, p, training, inplace=True)


# Losses


def class_loss(function, input, target, weight=None, **named):
    """With every target ignored, the mean is 0 rather than NaN. Weights may have any float type."""
    if not target.is_floating_point():
        target = target.long()
        is_ignored = target.eq(named.get("ignore_index", -100))
        if named.get("reduction", "mean") == "mean" and is_ignored.all():
            named["reduction"] = "sum"
    return function(input, target, None if weight is None else weight.to(input.dtype), **named)


oracle("cross_entropy")(partial(class_loss, functional.cross_entropy))
oracle("nll_loss")(partial(class_loss, functional.nll_loss))


oracle("to_channels_last")(lambda self: self.to(memory_format=torch.channels_last))


@oracle("linear_cross_entropy")
def linear_cross_entropy(input, linear_weight, target, *, linear_bias=None, **named):
    """The input may have any leading dimensions, which the target shares."""
    logits = functional.linear(input, linear_weight, linear_bias).reshape(-1, len(linear_weight))
    loss = class_loss(functional.cross_entropy, logits, target.flatten(), **named)
    return loss.view(target.shape) if named.get("reduction") == "none" else loss


def weigh_and_reduce(terms, weight, reduction):
    """The weights of the binary losses take gradients."""
    terms = terms if weight is None else terms * weight
    return terms if reduction == "none" else getattr(terms, reduction)()


@oracle("binary_cross_entropy")
def binary_cross_entropy(input, target, weight=None, *, reduction="mean"):
    terms = functional.binary_cross_entropy(input, target, reduction="none")
    return weigh_and_reduce(terms, weight, reduction)


@oracle("binary_cross_entropy_with_logits")
def logistic_loss(input, target, weight=None, *, reduction="mean", pos_weight=None):
    terms = functional.binary_cross_entropy_with_logits(input, target, reduction="none")
    if pos_weight is not None:
        terms = terms - (pos_weight - 1) * target * functional.logsigmoid(input)
    return weigh_and_reduce(terms, weight, reduction)


# Normalization


@oracle("batch_norm")
def batch_norm(input, running_mean, running_var, *rest, **named):
    """Statistics that are not finite leave the running ones alone."""
    running = [running_mean, running_var]
    if running_mean is not None and not input.isfinite().all():
        running = [each.clone() for each in running]
    return functional.batch_norm(input, *running, *rest, **named)


# Sparse features


@oracle("embedding_bag")
def embedding_bag(input, weight, offsets=None, *, lengths=None, **named):
    """Lengths can give the bags, weights may have any float type, and "max" passes a NaN on."""
    if lengths is not None:
        offsets = lengths.cumsum(0) - lengths
    if named.get("per_sample_weights") is not None:
        named["per_sample_weights"] = named["per_sample_weights"].to(weight.dtype)
    offsets = None if offsets is None else offsets.long()
    bags = functional.embedding_bag(input.long(), weight, offsets, **named)
    if named.get("mode") != "max":
        return bags
    has_nan = functional.embedding_bag(input.long(), weight.isnan().double(), offsets, **named)
    return bags.masked_fill(has_nan > 0, torch.nan)


@oracle("embedding_bag_adagrad_")
def embedding_bag_adagrad_(weight, moment, gradient, input, offsets, lr, **named):
    eps, weight_decay = named.pop("eps", 1e-5), named.pop("weight_decay", 0.0)
    del named["stochastic_rounding"]
    table = weight.double().clone().requires_grad_()
    embedding_bag(input, table, offsets, **named).backward(gradient.double())
    rows = [row for row in input.unique().tolist() if row != named.get("padding_idx")]
    x = (table.grad + weight_decay * table.detach())[rows]
    moment[rows] += x.square().mean(1).to(moment.dtype)
    weight[rows] -= (lr * x / (moment[rows].sqrt() + eps).unsqueeze(1)).to(weight.dtype)


# Views


oracle("slice")(torch.ops.aten.slice.Tensor)


# Upsampling

for method in ("nearest1d", "nearest2d", "bilinear2d"):
    for name in (f"upsample_{method}", f"upsample_{method}_backward"):
        oracle(name)(getattr(torch.ops.aten, name).default)


# Foreach


@oracle("_amp_foreach_non_finite_check_and_unscale_")
def unscale(tensors, found_inf, inv_scale):
    """PyTorch takes the flag and the factor in f32 alone."""
    found = found_inf.float()
    torch._amp_foreach_non_finite_check_and_unscale_(tensors, found, inv_scale.float())
    found_inf.copy_(found)
