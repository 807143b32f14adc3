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
  variants: [in_place, out, foreach]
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
  variants: [in_place, out, foreach]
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

- op: leaky_relu(Tensor self, float negative_slope=0.01) -> Tensor
  doc: Multiplies negative elements by a slope.
  autocast: follow
  variants: [in_place, out]
  positional: [negative_slope]
  pointwise: only_float
  derivatives:
    self: op_leaky_relu_backward(c, grad, self, negative_slope)

- op: _leaky_relu_backward(Tensor gradient, Tensor self, float negative_slope) -> Tensor
  doc: Multiplies the gradient by the slope of leaky_relu at self.
  autocast: follow
  pointwise: float
  derivatives:
    gradient: op_leaky_relu_backward(c, grad, self, negative_slope)
    self: none

- op: elu(Tensor self, float alpha=1) -> Tensor
  doc: Keeps positive elements, and gives alpha * (exp(self) - 1) for the rest.
  autocast: follow
  variants: [in_place, out]
  positional: [alpha]
  pointwise: only_float
  derivatives:
    self: op_elu_backward(c, grad, self, alpha)

- op: _elu_backward(Tensor gradient, Tensor self, float alpha) -> Tensor
  doc: Multiplies the gradient by the slope of elu at self.
  autocast: follow
  pointwise: float
  derivatives:
    gradient: op_elu_backward(c, grad, self, alpha)
    self: kept_where(c, op_le_scalar(c, self, hst_int(0)), op_mul(c, grad, result))

- op: gelu(Tensor self, str approximate="none") -> Tensor
  doc: Multiplies self by its standard normal probability, or by an approximation of that for "tanh".
  autocast: follow
  variants: [in_place, out]
  pointwise: gelu
  derivatives:
    self: op_gelu_backward(c, grad, self, approximate)

- op: _gelu_backward(Tensor gradient, Tensor self, str approximate) -> Tensor
  doc: Multiplies the gradient by the slope of gelu at self.
  autocast: follow
  pointwise: float
  derivatives:
    gradient: op_gelu_backward(c, grad, self, approximate)
    self: op_mul(c, op_mul(c, grad, gradient), gelu_curvature(c, self, approximate))

- op: silu(Tensor self) -> Tensor
  doc: Computes self * sigmoid(self).
  autocast: follow
  variants: [in_place, out]
  pointwise: only_float
  derivatives:
    self: op_silu_backward(c, grad, self)

- op: _silu_backward(Tensor gradient, Tensor self) -> Tensor
  doc: Multiplies the gradient by the slope of silu at self.
  autocast: follow
  pointwise: float
  derivatives:
    gradient: op_silu_backward(c, grad, self)
    self: op_mul(c, op_mul(c, grad, gradient), gate_curvature(c, self, 1, 0))

- op: softplus(Tensor self, float beta=1, float threshold=20) -> Tensor
  doc: Computes log(1 + exp(beta * self)) / beta, or self where beta * self exceeds the threshold.
  autocast: f32
  variants: [out]
  pointwise: only_float
  derivatives:
    self: op_softplus_backward(c, grad, self_stored, beta, threshold)

- op: _softplus_backward(Tensor gradient, Tensor self, float beta, float threshold) -> Tensor
  doc: Multiplies the gradient by the slope of softplus at self.
  autocast: follow
  pointwise: float
  derivatives:
    gradient: op_softplus_backward(c, grad, self, beta, threshold)
    self: op_mul(c, op_mul(c, grad, gradient), softplus_curvature(c, self, beta, threshold))

- op: logsigmoid(Tensor self) -> Tensor
  doc: Computes log(sigmoid(self)), with no overflow on the way.
  autocast: follow
  variants: [out]
  pointwise: only_float
  derivatives:
    self: op_logsigmoid_backward(c, grad, self)

- op: _logsigmoid_backward(Tensor gradient, Tensor self) -> Tensor
  doc: Multiplies the gradient by the slope of logsigmoid at self.
  autocast: follow
  pointwise: float
  derivatives:
    gradient: op_logsigmoid_backward(c, grad, self)
    self: op_mul(c, op_mul(c, grad, gradient), softplus_curvature(c, self, -1, INFINITY))

- op: hardtanh(Tensor self, Scalar min_val=-1, Scalar max_val=1) -> Tensor
  doc: Limits elements to the range from min_val to max_val.
  autocast: follow
  variants: [in_place, out]
  pointwise: hardtanh
  cpu: {kernel: clamp}
  derivatives:
    self: op_clamp_backward(c, grad, self, min_val, max_val)

- op: relu6(Tensor self) -> Tensor
  doc: Limits elements to the range from 0 to 6.
  autocast: follow
  variants: [in_place, out]
  pointwise: number
  derivatives:
    self: op_clamp_backward(c, grad, self, hst_int(0), hst_int(6))
