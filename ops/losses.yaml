# Losses. Under autocast they widen 16-bit inputs as they read them, and return f32.

- op: cross_entropy(Tensor input, Tensor target, *, int ignore_index=-100, str reduction="mean") -> Tensor
  doc: Gives the cross entropy of logits [N, C] against class indices [N], reduced by "mean", "sum" or "none"; with every target ignored the mean is 0.
  autocast: f32
  composite: true
  converts: true

- op: _cross_entropy(Tensor input, Tensor target, int ignore_index, int reduction) -> (Tensor loss, Tensor statistics, Tensor divisor)
  name: cross_entropy_forward
  doc: Gives the loss, and for backward each row's maximum and log of summed exponentials, and what the sum was divided by.
  autocast: f32
  cpu: {converts: true}
  derivatives:
    input: op_cross_entropy_backward(c, grad, input_stored, target, statistics, divisor, ignore_index)
    target: none
    statistics: none
    divisor: none

- op: _cross_entropy_backward(Tensor gradient, Tensor input, Tensor target, Tensor statistics, Tensor divisor, int ignore_index) -> Tensor
  doc: Gives softmax minus one-hot, times the gradient over the divisor, in the type of input.
  autocast: follow
  derivatives: unavailable
