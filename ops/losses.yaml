# Losses. Under autocast they widen 16-bit inputs as they read them, and return f32. A reduction is
# "mean", "sum" or "none".

- op: cross_entropy(Tensor input, Tensor target, Tensor? weight=None, *, int ignore_index=-100, str reduction="mean", float label_smoothing=0.0) -> Tensor
  doc: Gives the cross entropy of logits [C] or [N, C, ...] against class indices, or against probabilities of the same sizes, with a weight for each class; with every target ignored the mean is 0.
  autocast: f32
  composite: true
  converts: true

- op: _cross_entropy(Tensor input, Tensor target, Tensor? weight, int ignore_index, int reduction, float label_smoothing) -> (Tensor loss, Tensor statistics, Tensor divisor)
  name: cross_entropy_forward
  doc: Gives the loss of logits [N, C], and for backward each row's maximum and log of summed exponentials, and what the sum was divided by.
  autocast: f32
  cpu: {converts: true}
  derivatives:
    input: cross_entropy_gradient(c, grad, input_stored, target, weight, statistics, divisor, ignore_index, label_smoothing)
    target: none
    weight: unavailable
    statistics: none
    divisor: none

- op: _cross_entropy_backward(Tensor gradient, Tensor input, Tensor target, Tensor? weight, Tensor statistics, Tensor divisor, int ignore_index, float label_smoothing) -> Tensor
  doc: Gives softmax minus the smoothed target, weighted, times the gradient over the divisor, in the type of input.
  autocast: follow
  variants: [out]
  derivatives: unavailable

- op: linear_cross_entropy(Tensor input, Tensor linear_weight, Tensor target, *, Tensor? linear_bias=None, Tensor? weight=None, str reduction="mean", int? ignore_index=None, float label_smoothing=0.0) -> Tensor
  doc: Gives the cross entropy of linear(input, linear_weight, linear_bias) against class indices [...], of which -100 is ignored by default; a mean or sum over many rows holds the logits of only a block of them, and has no second derivative.
  autocast: follow
  composite: true

- op: _with_slope(Tensor self, Tensor variable, Tensor slope, Tensor divisor) -> Tensor
  doc: Copies the number in self, and declares its derivative by variable to be slope / divisor.
  autocast: follow
  generic: true
  derivatives:
    self: grad
    variable: slope_gradient(c, grad, variable_shape, slope, divisor)
    slope: none
    divisor: none

- op: nll_loss(Tensor input, Tensor target, Tensor? weight=None, *, int ignore_index=-100, str reduction="mean") -> Tensor
  doc: Gives minus the log-probabilities, [C] or [N, C, ...], of the target classes, with a weight for each class; with every target ignored the mean is 0.
  autocast: f32
  composite: true
  converts: true

- op: _nll_loss(Tensor input, Tensor target, Tensor? weight, int ignore_index, int reduction) -> (Tensor loss, Tensor divisor)
  name: nll_loss_forward
  doc: Gives the loss of log-probabilities [N, C], and what the sum was divided by.
  autocast: f32
  cpu: {converts: true, strided: [input]}
  derivatives:
    input: weighted_targets(c, op_neg(c, grad), input_shape, target, weight, divisor, ignore_index, 0)
    target: none
    weight: unavailable
    divisor: none

# Elementwise losses. Each is an inner pointwise op, then any weights, then the reduction.

- op: mse_loss(Tensor input, Tensor target, *, str reduction="mean", Tensor? weight=None) -> Tensor
  doc: Gives the squared differences; a weighted mean divides by the sum of the weights.
  autocast: f32
  composite: true
  converts: true

- op: l1_loss(Tensor input, Tensor target, *, str reduction="mean", Tensor? weight=None) -> Tensor
  doc: Gives the absolute differences; a weighted mean divides by the sum of the weights.
  autocast: f32
  composite: true
  converts: true

- op: smooth_l1_loss(Tensor input, Tensor target, *, str reduction="mean", float beta=1.0) -> Tensor
  doc: Gives d^2 / (2 beta) for a difference d within beta, and |d| - beta / 2 beyond.
  autocast: f32
  composite: true
  converts: true

- op: huber_loss(Tensor input, Tensor target, str reduction="mean", float delta=1.0, Tensor? weight=None) -> Tensor
  doc: Gives d^2 / 2 for a difference d within delta, and delta * (|d| - delta / 2) beyond.
  autocast: f32
  composite: true
  converts: true

- op: _l1_loss(Tensor input, Tensor target) -> Tensor
  name: l1_terms
  doc: Computes |input - target|.
  autocast: f32
  pointwise: only_float
  derivatives:
    input: op_mul(c, grad, op_sign(c, op_sub(c, input, target, hst_int(1))))
    target: op_mul(c, grad, op_sign(c, op_sub(c, target, input, hst_int(1))))

- op: _huber_loss(Tensor input, Tensor target, float delta, float factor) -> Tensor
  name: huber_terms
  doc: Gives factor times each element's Huber loss; delta may be infinite.
  autocast: f32
  pointwise: only_float
  derivatives:
    input: huber_gradient(c, grad, input_stored, target_stored, delta, factor)
    target: huber_gradient(c, grad, target_stored, input_stored, delta, factor)

- op: _huber_loss_backward(Tensor gradient, Tensor input, Tensor target, float delta, float factor) -> Tensor
  name: huber_backward
  doc: Computes gradient * factor * clamp(input - target, -delta, delta).
  autocast: follow
  pointwise: only_float
  derivatives: unavailable

- op: binary_cross_entropy(Tensor input, Tensor target, Tensor? weight=None, *, str reduction="mean") -> Tensor
  doc: Gives the cross entropy of probabilities against targets of the same sizes, with logarithms held at -100 or above.
  autocast: refuse_f16
  composite: true
  converts: true

- op: _binary_cross_entropy(Tensor input, Tensor target) -> Tensor
  name: binary_terms
  doc: Gives each element's binary cross entropy; both operands must be from 0 to 1, or NaN.
  autocast: refuse_f16
  pointwise: only_float
  derivatives:
    input: binary_gradient(c, grad, input_stored, target_stored)
    target: binary_target_gradient(c, grad, input)

- op: _binary_cross_entropy_backward(Tensor gradient, Tensor input, Tensor target) -> Tensor
  name: binary_backward
  doc: Computes gradient * (input - target) / max(input * (1 - input), 1e-12).
  autocast: follow
  pointwise: only_float
  derivatives: unavailable

- op: binary_cross_entropy_with_logits(Tensor input, Tensor target, Tensor? weight=None, *, str reduction="mean", Tensor? pos_weight=None) -> Tensor
  doc: Gives the binary cross entropy of sigmoid(input), with the share of positive targets multiplied by pos_weight.
  autocast: f32
  composite: true
  converts: true

- op: _binary_cross_entropy_with_logits(Tensor input, Tensor target, Tensor pos_weight) -> Tensor
  name: logistic_terms
  doc: Computes (1 - target) * softplus(input) + pos_weight * target * softplus(-input).
  autocast: f32
  pointwise: only_float
  derivatives:
    input: logistic_gradient(c, grad, input_stored, target_stored, pos_weight)
    target: logistic_target_gradient(c, grad, input, pos_weight)
    pos_weight: logistic_weight_gradient(c, grad, input, target)

- op: _binary_cross_entropy_with_logits_backward(Tensor gradient, Tensor input, Tensor target, Tensor pos_weight) -> Tensor
  name: logistic_backward
  doc: Computes gradient * ((1 - target) * sigmoid(input) - pos_weight * target * sigmoid(-input)).
  autocast: follow
  pointwise: only_float
  derivatives: unavailable

- op: kl_div(Tensor input, Tensor target, *, str reduction="mean", bool log_target=False) -> Tensor
  doc: Gives target * (log(target) - input) for log-probabilities in input; the reduction "batchmean" divides the sum by the first size of input.
  autocast: f32
  composite: true
  converts: true

- op: _kl_div(Tensor input, Tensor target) -> Tensor
  name: divergence_terms
  doc: Computes target * (log(target) - input), and 0 where target is 0.
  autocast: f32
  pointwise: only_float
  derivatives:
    input: op_mul(c, op_neg(c, grad), target)
    target: op_mul(c, grad, one_plus(c, op_sub(c, op_log(c, target), input, hst_int(1))))

- op: _kl_div.log_target(Tensor input, Tensor target) -> Tensor
  name: log_divergence_terms
  doc: Computes exp(target) * (target - input), and 0 where target is -infinity.
  autocast: f32
  pointwise: only_float
  derivatives:
    input: op_mul(c, op_neg(c, grad), op_exp(c, target))
    target: op_mul(c, grad, op_add(c, op_log_divergence_terms(c, input, target), op_exp(c, target), hst_int(1)))
