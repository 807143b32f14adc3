# Activation functions and their fused derivatives. A NaN passes through each.

- op: relu(Tensor self) -> Tensor
  doc: Replaces negative elements with zero; a NaN stays.
  autocast: follow
  variants: [in_place, out]
  pointwise: number
  derivatives:
    self: op_relu_backward(c, grad, result)

- op: _relu_backward(Tensor gradient, Tensor output) -> Tensor
  doc: Zeroes the gradient where the output of relu is not positive.
  autocast: follow
  pointwise: float
  derivatives:
    gradient: op_relu_backward(c, grad, output)
    output: none

- op: sigmoid(Tensor self) -> Tensor
  doc: Computes 1 / (1 + exp(-self)).
  autocast: follow
  variants: [in_place, out]
  pointwise: float
  derivatives:
    self: op_sigmoid_backward(c, grad, result)

- op: _sigmoid_backward(Tensor gradient, Tensor output) -> Tensor
  doc: Computes gradient * output * (1 - output).
  autocast: follow
  pointwise: float
  derivatives:
    gradient: op_sigmoid_backward(c, grad, output)
    output: op_mul(c, op_mul(c, grad, gradient), op_rsub_scalar(c, output, hst_int(1), hst_int(2)))

- op: tanh(Tensor self) -> Tensor
  doc: Computes the hyperbolic tangent.
  autocast: follow
  variants: [in_place, out]
  pointwise: float
  derivatives:
    self: op_tanh_backward(c, grad, result)

- op: _tanh_backward(Tensor gradient, Tensor output) -> Tensor
  doc: Computes gradient * (1 - output^2).
  autocast: follow
  pointwise: float
  derivatives:
    gradient: op_tanh_backward(c, grad, output)
    output: op_mul(c, op_mul(c, grad, gradient), op_mul_scalar(c, output, hst_int(-2)))
