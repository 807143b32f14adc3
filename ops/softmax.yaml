# Ops that turn scores along one dimension into probabilities.

- op: softmax(Tensor self, int dim, ScalarType? dtype=None) -> Tensor
  doc: Gives exp(self) divided by its sum along one dimension.
  autocast: f32
  o2: low
  variants: [out]
  cpu: {converts: true}
  derivatives:
    self: softmax_gradient(c, grad, result, dim, false, self_shape->dtype)

- op: log_softmax(Tensor self, int dim, ScalarType? dtype=None) -> Tensor
  doc: Gives the log of softmax, which stays exact where softmax itself would underflow.
  autocast: f32
  variants: [out]
  shape: softmax
  cpu: {converts: true}
  derivatives:
    self: softmax_gradient(c, grad, result, dim, true, self_shape->dtype)

- op: _softmax_backward(Tensor gradient, Tensor output, int dim, bool is_log, ScalarType dtype) -> Tensor
  doc: Gives the gradient of softmax or log_softmax from its output, in the type of its input.
  autocast: follow
  derivatives: unavailable
