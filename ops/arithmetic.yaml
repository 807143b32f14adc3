# Arithmetic, element by element, with broadcasting and type promotion.

- op: add.Tensor(Tensor self, Tensor other, *, Scalar alpha=1) -> Tensor
  name: add
  doc: Computes self + alpha * other.
  autocast: follow
  variants: [in_place, out, foreach]
  foreach:
    - _foreach_add.List(Tensor[] self, Tensor[] other, *, Scalar alpha=1) -> Tensor[]
    - _foreach_add.Tensor(Tensor[] self, Tensor other, *, Scalar alpha=1) -> Tensor[]
  pointwise: promote
  derivatives:
    self: grad
    other: times_scalar(c, grad, alpha)

- op: add.Scalar(Tensor self, Scalar other, *, Scalar alpha=1) -> Tensor
  doc: Adds alpha times a number.
  autocast: follow
  variants: [in_place, out, foreach]
  foreach:
    - _foreach_add.Scalar(Tensor[] self, Scalar scalar) -> Tensor[]
    - _foreach_add.ScalarList(Tensor[] self, Scalar[] scalars) -> Tensor[]
  pointwise: promote
  cpu: {kernel: add}
  derivatives:
    self: grad

- op: sub.Tensor(Tensor self, Tensor other, *, Scalar alpha=1) -> Tensor
  name: sub
  doc: Computes self - alpha * other.
  autocast: follow
  variants: [in_place, out, foreach]
  pointwise: number
  derivatives:
    self: grad
    other: op_mul_scalar(c, grad, negated(alpha))

- op: sub.Scalar(Tensor self, Scalar other, *, Scalar alpha=1) -> Tensor
  doc: Subtracts alpha times a number.
  autocast: follow
  variants: [in_place, out, foreach]
  foreach:
    - _foreach_sub.Scalar(Tensor[] self, Scalar scalar) -> Tensor[]
    - _foreach_sub.ScalarList(Tensor[] self, Scalar[] scalars) -> Tensor[]
  pointwise: number
  cpu: {kernel: sub}
  derivatives:
    self: grad

- op: rsub.Tensor(Tensor self, Tensor other, *, Scalar alpha=1) -> Tensor
  name: rsub
  doc: Computes other - alpha * self.
  autocast: follow
  pointwise: number
  derivatives:
    self: op_mul_scalar(c, grad, negated(alpha))
    other: grad

- op: rsub.Scalar(Tensor self, Scalar other, *, Scalar alpha=1) -> Tensor
  doc: Subtracts alpha * self from a number.
  autocast: follow
  pointwise: number
  cpu: {kernel: rsub}
  derivatives:
    self: op_mul_scalar(c, grad, negated(alpha))

- op: mul.Tensor(Tensor self, Tensor other) -> Tensor
  name: mul
  doc: Computes self * other.
  autocast: follow
  variants: [in_place, out, foreach]
  foreach:
    - _foreach_mul.List(Tensor[] self, Tensor[] other) -> Tensor[]
    - _foreach_mul.Tensor(Tensor[] self, Tensor other) -> Tensor[]
  pointwise: promote
  derivatives:
    self: op_mul(c, grad, other)
    other: op_mul(c, grad, self)

- op: mul.Scalar(Tensor self, Scalar other) -> Tensor
  doc: Multiplies by a number.
  autocast: follow
  variants: [in_place, out, foreach]
  foreach:
    - _foreach_mul.Scalar(Tensor[] self, Scalar scalar) -> Tensor[]
    - _foreach_mul.ScalarList(Tensor[] self, Scalar[] scalars) -> Tensor[]
  pointwise: promote
  cpu: {kernel: mul}
  derivatives:
    self: op_mul_scalar(c, grad, other)

- op: div.Tensor(Tensor self, Tensor other) -> Tensor
  name: div
  doc: Computes self / other, in a floating type.
  autocast: follow
  variants: [in_place, out, foreach]
  foreach:
    - _foreach_div.List(Tensor[] self, Tensor[] other) -> Tensor[]
    - _foreach_div.Tensor(Tensor[] self, Tensor other) -> Tensor[]
  pointwise: float
  derivatives:
    self: op_div(c, grad, other)
    other: op_divisor_backward(c, grad, self, other)

- op: div.Scalar(Tensor self, Scalar other) -> Tensor
  doc: Divides by a number, in a floating type.
  autocast: follow
  variants: [in_place, out, foreach]
  foreach:
    - _foreach_div.Scalar(Tensor[] self, Scalar scalar) -> Tensor[]
    - _foreach_div.ScalarList(Tensor[] self, Scalar[] scalars) -> Tensor[]
  pointwise: float
  cpu: {kernel: div}
  derivatives:
    self: op_div_scalar(c, grad, other)

- op: div.Tensor_mode(Tensor self, Tensor other, *, str? rounding_mode) -> Tensor
  name: div_rounded
  doc: Computes self / other, rounded toward zero for "trunc" and down for "floor".
  autocast: follow
  variants: [in_place, out]
  pointwise: division
  derivatives:
    self: "rounding_mode ? zeros_like(c, grad) : op_div(c, grad, other)"
    other: "rounding_mode ? zeros_like(c, grad) : op_divisor_backward(c, grad, self, other)"

- op: div.Scalar_mode(Tensor self, Scalar other, *, str? rounding_mode) -> Tensor
  name: div_rounded_scalar
  doc: Divides by a number, and rounds toward zero for "trunc" and down for "floor".
  autocast: follow
  variants: [in_place, out]
  pointwise: division
  cpu: {kernel: div_rounded}
  derivatives:
    self: "rounding_mode ? zeros_like(c, grad) : op_div_scalar(c, grad, other)"

- op: _divisor_backward(Tensor gradient, Tensor dividend, Tensor divisor) -> Tensor
  doc: Computes -gradient * dividend / divisor^2, with no 16-bit intermediate that could overflow.
  autocast: follow
  pointwise: float
  derivatives:
    gradient: op_divisor_backward(c, grad, dividend, divisor)
    dividend: op_divisor_backward(c, grad, gradient, divisor)
    divisor: op_mul_scalar(c, op_div(c, op_mul(c, grad, result), divisor), hst_int(-2))

- op: floor_divide.Tensor(Tensor self, Tensor other) -> Tensor
  name: floor_divide
  doc: Computes self / other, rounded down.
  autocast: follow
  variants: [in_place, out]
  pointwise: number
  derivatives:
    self: zeros_like(c, grad)
    other: zeros_like(c, grad)

- op: floor_divide.Scalar(Tensor self, Scalar other) -> Tensor
  doc: Divides by a number, and rounds down.
  autocast: follow
  variants: [in_place, out]
  pointwise: number
  cpu: {kernel: floor_divide}
  derivatives:
    self: zeros_like(c, grad)

- op: remainder.Tensor(Tensor self, Tensor other) -> Tensor
  name: remainder
  doc: Gives what floor_divide leaves over, which has the sign of other.
  autocast: follow
  variants: [in_place, out]
  pointwise: number
  derivatives:
    self: grad
    other: op_mul(c, op_neg(c, grad), op_floor_divide(c, self, other))

- op: remainder.Scalar(Tensor self, Scalar other) -> Tensor
  doc: Gives what floor_divide by a number leaves over, which has the sign of that number.
  autocast: follow
  variants: [in_place, out]
  pointwise: number
  cpu: {kernel: remainder}
  derivatives:
    self: grad

- op: remainder.Scalar_Tensor(Scalar self, Tensor other) -> Tensor
  name: scalar_remainder
  doc: Gives what is left over when a number is divided by other and the quotient rounded down.
  autocast: follow
  pointwise: number
  cpu: {kernel: remainder}
  derivatives:
    other: op_mul(c, op_neg(c, grad), op_floor_divide(c, scalar_like(c, self, other), other))

- op: pow.Tensor_Tensor(Tensor self, Tensor exponent) -> Tensor
  name: pow
  doc: Raises self to the power exponent.
  autocast: f32
  variants: [in_place, out, foreach]
  pointwise: number
  derivatives:
    self: power_base_backward(c, grad, self, exponent)
    exponent: power_exponent_backward(c, grad, self, exponent, result)

- op: pow.Tensor_Scalar(Tensor self, Scalar exponent) -> Tensor
  name: pow_scalar
  doc: Raises self to a fixed power.
  autocast: f32
  variants: [in_place, out, foreach]
  pointwise: number
  derivatives:
    self: fixed_power_backward(c, grad, self, exponent)

- op: pow.Scalar(Scalar self, Tensor exponent) -> Tensor
  name: scalar_pow
  doc: Raises a number to each power in exponent.
  autocast: f32
  variants: [out, foreach]
  foreach:
    - _foreach_pow.ScalarAndTensor(Scalar self, Tensor[] exponent) -> Tensor[]
  pointwise: number
  cpu: {kernel: pow}
  derivatives:
    exponent: power_exponent_backward(c, grad, scalar_like(c, self, result), exponent, result)

- op: atan2(Tensor self, Tensor other) -> Tensor
  doc: Gives the angle of the point (other, self), from -pi to pi.
  autocast: promote
  variants: [in_place, out]
  pointwise: float
  derivatives:
    self: op_mul(c, grad, over_squared_length(c, other, self))
    other: op_mul(c, op_neg(c, grad), over_squared_length(c, self, other))

- op: lerp.Tensor(Tensor self, Tensor end, Tensor weight) -> Tensor
  name: lerp
  doc: Computes self + weight * (end - self), exactly at the weights 0 and 1.
  autocast: promote
  variants: [in_place, out, foreach]
  foreach:
    - _foreach_lerp.List(Tensor[] self, Tensor[] tensors1, Tensor[] weights) -> Tensor[]
  pointwise: only_float
  derivatives:
    self: op_mul(c, grad, op_rsub_scalar(c, weight, hst_int(1), hst_int(1)))
    end: op_mul(c, grad, weight)
    weight: op_mul(c, grad, op_sub(c, end, self, hst_int(1)))

- op: lerp.Scalar(Tensor self, Tensor end, Scalar weight) -> Tensor
  doc: Computes self + weight * (end - self) for one weight.
  autocast: promote
  variants: [in_place, out, foreach]
  foreach:
    - _foreach_lerp.Scalar(Tensor[] self, Tensor[] tensors1, Scalar weight) -> Tensor[]
    - _foreach_lerp.ScalarList(Tensor[] self, Tensor[] tensors1, Scalar[] weight) -> Tensor[]
  pointwise: only_float
  cpu: {kernel: lerp}
  derivatives:
    self: op_mul_scalar(c, grad, hst_float(1 - scalar_to_f64(weight)))
    end: op_mul_scalar(c, grad, weight)

- op: addcmul(Tensor self, Tensor tensor1, Tensor tensor2, *, Scalar value=1) -> Tensor
  doc: Computes self + value * tensor1 * tensor2.
  autocast: promote
  variants: [in_place, out, foreach]
  foreach:
    - _foreach_addcmul.Scalar(Tensor[] self, Tensor[] tensor1, Tensor[] tensor2, Scalar value=1) -> Tensor[]
    - _foreach_addcmul.ScalarList(Tensor[] self, Tensor[] tensor1, Tensor[] tensor2, Scalar[] scalars) -> Tensor[]
    - _foreach_addcmul.Tensor(Tensor[] self, Tensor[] tensor1, Tensor[] tensor2, Tensor scalars) -> Tensor[]
  pointwise: number
  derivatives:
    self: grad
    tensor1: op_mul(c, times_scalar(c, grad, value), tensor2)
    tensor2: op_mul(c, times_scalar(c, grad, value), tensor1)

- op: addcdiv(Tensor self, Tensor tensor1, Tensor tensor2, *, Scalar value=1) -> Tensor
  doc: Computes self + value * tensor1 / tensor2.
  autocast: promote
  variants: [in_place, out, foreach]
  foreach:
    - _foreach_addcdiv.Scalar(Tensor[] self, Tensor[] tensor1, Tensor[] tensor2, Scalar value=1) -> Tensor[]
    - _foreach_addcdiv.ScalarList(Tensor[] self, Tensor[] tensor1, Tensor[] tensor2, Scalar[] scalars) -> Tensor[]
    - _foreach_addcdiv.Tensor(Tensor[] self, Tensor[] tensor1, Tensor[] tensor2, Tensor scalars) -> Tensor[]
  pointwise: only_float
  derivatives:
    self: grad
    tensor1: op_div(c, times_scalar(c, grad, value), tensor2)
    tensor2: op_divisor_backward(c, times_scalar(c, grad, value), tensor1, tensor2)
