# Convolutions. Sums are f32 whatever the operands are, or f64 for f64.

- op: conv1d(Tensor input, Tensor weight, Tensor? bias=None, int[1] stride=1, int[1] padding=0, int[1] dilation=1, int groups=1) -> Tensor
  doc: Cross-correlates input [N, C, L] or [C, L] with weight [O, C / groups, K], and adds bias [O].
  autocast: low
  positional: [bias]
  composite: true
  converts: true

- op: conv1d.padding(Tensor input, Tensor weight, Tensor? bias=None, int[1] stride=1, str padding="valid", int[1] dilation=1, int groups=1) -> Tensor
  doc: Is conv1d with the padding named "valid" for none, or "same" to keep the length at stride 1.
  autocast: low
  positional: [bias, padding]
  composite: true
  converts: true

- op: conv2d(Tensor input, Tensor weight, Tensor? bias=None, int[2] stride=1, int[2] padding=0, int[2] dilation=1, int groups=1) -> Tensor
  doc: Cross-correlates input [N, C, H, W] or [C, H, W] with weight [O, C / groups, KH, KW], and adds bias [O].
  autocast: low
  positional: [bias]
  composite: true
  converts: true

- op: conv2d.padding(Tensor input, Tensor weight, Tensor? bias=None, int[2] stride=1, str padding="valid", int[2] dilation=1, int groups=1) -> Tensor
  doc: Is conv2d with the padding named "valid" for none, or "same" to keep height and width at stride 1.
  autocast: low
  positional: [bias, padding]
  composite: true
  converts: true

- op: conv_transpose1d(Tensor input, Tensor weight, Tensor? bias=None, int[1] stride=1, int[1] padding=0, int[1] output_padding=0, int groups=1, int[1] dilation=1) -> Tensor
  doc: Applies the transpose of conv1d to input [N, C, L] or [C, L], with weight [C, O / groups, K], and adds bias [O].
  autocast: low
  positional: [bias]
  composite: true
  converts: true

- op: conv_transpose2d(Tensor input, Tensor weight, Tensor? bias=None, int[2] stride=1, int[2] padding=0, int[2] output_padding=0, int groups=1, int[2] dilation=1) -> Tensor
  doc: Applies the transpose of conv2d to input [N, C, H, W] or [C, H, W], with weight [C, O / groups, KH, KW], and adds bias [O].
  autocast: low
  positional: [bias]
  composite: true
  converts: true

# The three inner ops are each other's derivatives. `size` is the last two sizes of the result, and
# `padding` comes before the first row and column; whatever else lies outside counts as zero too. The
# result is channels-last if either operand is.

- op: _convolution(Tensor input, Tensor weight, Tensor? bias, int[2] size, int[2] stride, int[2] padding, int[2] dilation, int groups) -> Tensor
  doc: Cross-correlates a batch of images with weight, and adds bias.
  autocast: low
  cpu: {converts: true, strided: [input, weight]}
  derivatives:
    input: op_convolution_transposed(c, grad, weight, NULL, plane_sizes(input_shape), stride, padding, dilation, groups)
    weight: op_convolution_weight_gradient(c, grad, input, plane_sizes(weight_shape), stride, padding, dilation, groups)
    bias: sum_per_channel(c, grad, bias_shape->dtype)

- op: _convolution_transposed(Tensor input, Tensor weight, Tensor? bias, int[2] size, int[2] stride, int[2] padding, int[2] dilation, int groups) -> Tensor
  doc: Gives the gradient of a convolution's input from that of its result, and adds bias.
  autocast: low
  cpu: {converts: true, strided: [input, weight]}
  derivatives:
    input: op_convolution(c, grad, weight, NULL, plane_sizes(input_shape), stride, padding, dilation, groups)
    weight: op_convolution_weight_gradient(c, input, grad, plane_sizes(weight_shape), stride, padding, dilation, groups)
    bias: sum_per_channel(c, grad, bias_shape->dtype)

- op: _convolution_weight_gradient(Tensor gradient, Tensor input, int[2] size, int[2] stride, int[2] padding, int[2] dilation, int groups) -> Tensor
  doc: Gives the gradient of a convolution's weight from that of its result.
  autocast: low
  cpu: {converts: true, strided: [gradient, input]}
  derivatives:
    gradient: op_convolution(c, input, grad, NULL, plane_sizes(gradient_shape), stride, padding, dilation, groups)
    input: op_convolution_transposed(c, gradient, grad, NULL, plane_sizes(input_shape), stride, padding, dilation, groups)
