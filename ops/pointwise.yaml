# Ops that work element by element, with broadcasting and type promotion.

- op: add.Tensor(Tensor self, Tensor other, *, Scalar alpha=1) -> Tensor
  name: add
  doc: Computes self + alpha * other.
  autocast: follow
  variants: [in_place, out]
  pointwise: promote
  derivatives:
    self: grad
    other: times_scalar(c, grad, alpha)

- op: mul.Tensor(Tensor self, Tensor other) -> Tensor
  name: mul
  doc: Computes self * other.
  autocast: follow
  variants: [in_place, out]
  pointwise: promote
  derivatives:
    self: op_mul(c, grad, other)
    other: op_mul(c, grad, self)

- op: mul.Scalar(Tensor self, Scalar other) -> Tensor
  doc: Multiplies by a number.
  autocast: follow
  variants: [in_place, out]
  pointwise: promote
  cpu: {kernel: mul}
  derivatives:
    self: op_mul_scalar(c, grad, other)

- op: div.Tensor(Tensor self, Tensor other) -> Tensor
  name: div
  doc: Computes self / other, in a floating type.
  autocast: follow
  variants: [in_place, out]
  pointwise: float
  derivatives:
    self: op_div(c, grad, other)
    other: op_mul(c, op_mul_scalar(c, grad, hst_int(-1)), op_div(c, op_div(c, self, other), other))

- op: div.Scalar(Tensor self, Scalar other) -> Tensor
  doc: Divides by a number, in a floating type.
  autocast: follow
  variants: [in_place, out]
  pointwise: float
  cpu: {kernel: div}
  derivatives:
    self: op_div_scalar(c, grad, other)

- op: eq.Tensor(Tensor self, Tensor other) -> Tensor
  name: eq
  doc: Tells where self equals other.
  autocast: follow
  variants: [out]
  pointwise: compare
  derivatives: none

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
