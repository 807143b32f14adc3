# Norm layers. Parameters may be f32 beside a 16-bit input. Forward keeps the input as it was stored,
# and a mean and an inverse standard deviation for each row, group or channel. A backward op that is
# not asked for the input's gradient gives an empty tensor in its place.

- op: layer_norm(Tensor input, int[] normalized_shape, Tensor? weight=None, Tensor? bias=None, float eps=1e-05) -> Tensor
  doc: Brings the last dimensions to mean 0 and variance 1, then applies weight and bias.
  autocast: f32
  o2: low
  composite: true
  converts: true
  positional: [weight, bias, eps]

- op: _layer_norm(Tensor input, int[] normalized_shape, Tensor? weight, Tensor? bias, float eps) -> (Tensor output, Tensor statistics)
  name: layer_norm_forward
  doc: Gives the output of layer norm, and the statistics of each row.
  autocast: f32
  o2: low
  cpu: {converts: true}
  derivatives:
    input, weight, bias: layer_norm_gradients(c, grad, input_stored, normalized_shape, weight_stored, statistics, true, eps, wanted)
    statistics: none

- op: rms_norm(Tensor input, int[] normalized_shape, Tensor? weight=None, float? eps=None) -> Tensor
  doc: Divides the last dimensions by their root mean square, then applies weight; eps defaults to that of f32, or of f64 for f64.
  autocast: f32
  o2: low
  composite: true
  converts: true
  positional: [weight, eps]

- op: _rms_norm(Tensor input, int[] normalized_shape, Tensor? weight, float eps) -> (Tensor output, Tensor statistics)
  name: rms_norm_forward
  doc: Gives the output of RMS norm, and the statistics of each row, with a mean of 0.
  autocast: f32
  o2: low
  cpu: {converts: true}
  derivatives:
    input, weight: layer_norm_gradients(c, grad, input_stored, normalized_shape, weight_stored, statistics, false, eps, wanted)
    statistics: none

- op: _layer_norm_backward(Tensor gradient, Tensor input, int[] normalized_shape, Tensor? weight, Tensor statistics, bool centers, bool wants_input) -> (Tensor input_gradient, Tensor weight_gradient, Tensor bias_gradient)
  doc: Gives the gradients of layer norm, or without centers those of RMS norm.
  autocast: follow
  derivatives: unavailable

- op: group_norm(Tensor input, int num_groups, Tensor? weight=None, Tensor? bias=None, float eps=1e-05) -> Tensor
  doc: Brings each group of channels of each example in [N, C, ...] to mean 0 and variance 1, then applies each channel's weight and bias.
  autocast: f32
  o2: low
  composite: true
  converts: true
  positional: [weight, bias, eps]

- op: _group_norm(Tensor input, int num_groups, Tensor? weight, Tensor? bias, float eps) -> (Tensor output, Tensor statistics)
  name: group_norm_forward
  doc: Gives the output of group norm, and the statistics of each group of each example.
  autocast: f32
  o2: low
  cpu: {converts: true}
  derivatives:
    input, weight, bias: group_norm_gradients(c, grad, input_stored, num_groups, weight_stored, statistics, eps, wanted)
    statistics: none

- op: _group_norm_backward(Tensor gradient, Tensor input, int num_groups, Tensor? weight, Tensor statistics, bool wants_input) -> (Tensor input_gradient, Tensor weight_gradient, Tensor bias_gradient)
  doc: Gives the gradients of group norm.
  autocast: follow
  derivatives: unavailable

- op: batch_norm(Tensor input, Tensor(a!)? running_mean, Tensor(b!)? running_var, Tensor? weight=None, Tensor? bias=None, bool training=False, float momentum=0.1, float eps=1e-05, Tensor(c!)? num_batches_tracked=None) -> Tensor
  doc: Normalises each channel of [N, C, ...] by the running statistics, or in training by the batch's own, which it blends into the running ones in place, and counts, if all are finite.
  autocast: follow
  composite: true
  positional: [weight, bias, training, momentum, eps]

- op: _batch_norm(Tensor input, Tensor? running_mean, Tensor? running_var, Tensor? weight, Tensor? bias, bool training, float eps) -> (Tensor output, Tensor statistics, Tensor variances)
  name: batch_norm_forward
  doc: Gives the output of batch norm in the input's memory order, and each channel's statistics and unbiased variance.
  autocast: follow
  cpu: {strided: [input]}
  derivatives:
    input, weight, bias: batch_norm_gradients(c, grad, input, weight, statistics, training, eps, wanted)
    running_mean, running_var: none
    statistics: none
    variances: none

- op: _batch_norm_update_(Tensor(a!) running_mean, Tensor(b!) running_var, Tensor statistics, Tensor variances, float momentum, Tensor(c!)? num_batches_tracked) -> ()
  doc: Blends a batch's means and variances into the running ones and counts it, unless any is not finite.
  autocast: follow
  derivatives: none

- op: _batch_norm_backward(Tensor gradient, Tensor input, Tensor? weight, Tensor statistics, bool training, bool wants_input) -> (Tensor input_gradient, Tensor weight_gradient, Tensor bias_gradient)
  doc: Gives the gradients of batch norm, that of the input in the input's memory order.
  autocast: follow
  cpu: {strided: [gradient, input]}
  derivatives: unavailable
