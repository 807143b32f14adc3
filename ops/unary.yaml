# Mathematical functions of one tensor, element by element.

- op: neg(Tensor self) -> Tensor
  doc: Computes -self.
  autocast: follow
  variants: [in_place, out, foreach]
  pointwise: number
  derivatives:
    self: op_neg(c, grad)

- op: abs(Tensor self) -> Tensor
  doc: Gives the magnitude of each element.
  autocast: follow
  variants: [in_place, out, foreach]
  pointwise: number
  derivatives:
    self: op_mul(c, grad, op_sign(c, self))

- op: sign(Tensor self) -> Tensor
  doc: Gives 1 for positive elements, -1 for negative ones and 0 for the rest.
  autocast: follow
  variants: [in_place, out, foreach]
  pointwise: promote
  derivatives:
    self: zeros_like(c, grad)

- op: square(Tensor self) -> Tensor
  doc: Computes self * self.
  autocast: f32
  variants: [in_place, out, foreach]
  pointwise: number
  derivatives:
    self: op_mul(c, grad, op_mul_scalar(c, self, hst_int(2)))

- op: sqrt(Tensor self) -> Tensor
  doc: Computes the square root.
  autocast: follow
  variants: [in_place, out, foreach]
  pointwise: float
  derivatives:
    self: op_div(c, grad, op_mul_scalar(c, result, hst_int(2)))

- op: rsqrt(Tensor self) -> Tensor
  doc: Computes 1 / sqrt(self).
  autocast: f32
  variants: [in_place, out, foreach]
  pointwise: float
  derivatives:
    self: op_mul(c, op_mul_scalar(c, grad, hst_float(-0.5)), op_pow_scalar(c, result, hst_int(3)))

- op: reciprocal(Tensor self) -> Tensor
  doc: Computes 1 / self.
  autocast: f32
  variants: [in_place, out, foreach]
  pointwise: float
  derivatives:
    self: op_mul(c, op_neg(c, grad), op_square(c, result))

- op: exp(Tensor self) -> Tensor
  doc: Raises e to the power self.
  autocast: f32
  variants: [in_place, out, foreach]
  pointwise: float
  derivatives:
    self: op_mul(c, grad, result)

- op: exp2(Tensor self) -> Tensor
  doc: Raises 2 to the power self.
  autocast: f32
  variants: [in_place, out, foreach]
  pointwise: float
  derivatives:
    self: op_mul(c, grad, op_mul_scalar(c, result, hst_float(M_LN2)))

- op: expm1(Tensor self) -> Tensor
  doc: Computes exp(self) - 1, accurately near zero.
  autocast: f32
  variants: [in_place, out, foreach]
  pointwise: float
  derivatives:
    self: op_addcmul(c, grad, grad, result, hst_int(1))

- op: log(Tensor self) -> Tensor
  doc: Computes the natural logarithm.
  autocast: f32
  variants: [in_place, out, foreach]
  pointwise: float
  derivatives:
    self: op_div(c, grad, self_stored)

- op: log2(Tensor self) -> Tensor
  doc: Computes the logarithm to base 2.
  autocast: f32
  variants: [in_place, out, foreach]
  pointwise: float
  derivatives:
    self: op_div(c, grad, op_mul_scalar(c, self, hst_float(M_LN2)))

- op: log10(Tensor self) -> Tensor
  doc: Computes the logarithm to base 10.
  autocast: f32
  variants: [in_place, out, foreach]
  pointwise: float
  derivatives:
    self: op_div(c, grad, op_mul_scalar(c, self, hst_float(M_LN10)))

- op: log1p(Tensor self) -> Tensor
  doc: Computes log(1 + self), accurately near zero.
  autocast: f32
  variants: [in_place, out, foreach]
  pointwise: float
  derivatives:
    self: op_div(c, grad, one_plus(c, self))

- op: sin(Tensor self) -> Tensor
  doc: Computes the sine of angles in radians.
  autocast: follow
  variants: [in_place, out, foreach]
  pointwise: float
  derivatives:
    self: op_mul(c, grad, op_cos(c, self))

- op: cos(Tensor self) -> Tensor
  doc: Computes the cosine of angles in radians.
  autocast: follow
  variants: [in_place, out, foreach]
  pointwise: float
  derivatives:
    self: op_mul(c, op_neg(c, grad), op_sin(c, self))

- op: tan(Tensor self) -> Tensor
  doc: Computes the tangent of angles in radians.
  autocast: f32
  variants: [in_place, out, foreach]
  pointwise: float
  derivatives:
    self: op_mul(c, grad, one_plus(c, op_square(c, result)))

- op: atan(Tensor self) -> Tensor
  doc: Computes the inverse tangent, in radians.
  autocast: follow
  variants: [in_place, out, foreach]
  pointwise: float
  derivatives:
    self: op_div(c, grad, one_plus(c, op_square(c, self)))

- op: asin(Tensor self) -> Tensor
  doc: Computes the inverse sine, in radians.
  autocast: f32
  variants: [in_place, out, foreach]
  pointwise: float
  derivatives:
    self: op_mul(c, grad, arcsine_slope(c, self))

- op: acos(Tensor self) -> Tensor
  doc: Computes the inverse cosine, in radians.
  autocast: f32
  variants: [in_place, out, foreach]
  pointwise: float
  derivatives:
    self: op_mul(c, op_neg(c, grad), arcsine_slope(c, self))

- op: sinh(Tensor self) -> Tensor
  doc: Computes the hyperbolic sine.
  autocast: f32
  variants: [in_place, out, foreach]
  pointwise: float
  derivatives:
    self: op_mul(c, grad, op_cosh(c, self))

- op: cosh(Tensor self) -> Tensor
  doc: Computes the hyperbolic cosine.
  autocast: f32
  variants: [in_place, out, foreach]
  pointwise: float
  derivatives:
    self: op_mul(c, grad, op_sinh(c, self))

- op: erf(Tensor self) -> Tensor
  doc: Computes the error function.
  autocast: follow
  variants: [in_place, out, foreach]
  pointwise: float
  derivatives:
    self: op_mul(c, grad, erf_slope(c, self))

- op: floor(Tensor self) -> Tensor
  doc: Rounds down to a whole number.
  autocast: follow
  variants: [in_place, out, foreach]
  pointwise: number
  derivatives:
    self: zeros_like(c, grad)

- op: ceil(Tensor self) -> Tensor
  doc: Rounds up to a whole number.
  autocast: follow
  variants: [in_place, out, foreach]
  pointwise: number
  derivatives:
    self: zeros_like(c, grad)

- op: round(Tensor self) -> Tensor
  doc: Rounds to the nearest whole number, and a tie to the even one.
  autocast: follow
  variants: [in_place, out, foreach]
  pointwise: number
  derivatives:
    self: zeros_like(c, grad)

- op: round.decimals(Tensor self, *, int decimals) -> Tensor
  doc: Rounds to the nearest multiple of 10^-decimals, and a tie to the even one.
  autocast: follow
  variants: [in_place, out]
  pointwise: only_float
  derivatives:
    self: zeros_like(c, grad)

- op: trunc(Tensor self) -> Tensor
  doc: Rounds toward zero to a whole number.
  autocast: follow
  variants: [in_place, out, foreach]
  pointwise: number
  derivatives:
    self: zeros_like(c, grad)

- op: nan_to_num(Tensor self, float? nan=None, float? posinf=None, float? neginf=None) -> Tensor
  doc: Replaces NaN and the infinities, by default with 0 and the type's largest and lowest numbers.
  autocast: follow
  variants: [in_place, out]
  pointwise: promote
  derivatives:
    self: kept_where(c, op_isfinite(c, self), grad)
