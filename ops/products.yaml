# Matrix products. Sums are f32 whatever the operands are, or f64 for f64.

- op: mm(Tensor self, Tensor mat2) -> Tensor
  doc: Multiplies two matrices.
  autocast: low
  variants: [out]
  cpu: {converts: true, strided: [self, mat2]}
  derivatives:
    self: op_mm(c, grad, op_transpose(c, mat2, 0, 1))
    mat2: op_mm(c, op_transpose(c, self, 0, 1), grad)

- op: linear(Tensor input, Tensor weight, Tensor? bias=None) -> Tensor
  doc: Computes input times the transpose of weight, plus bias, over the last dimension of input.
  autocast: low
  variants: [out]
  positional: [bias]
  cpu: {converts: true, strided: [weight, bias]}
  derivatives:
    input: op_reshape(c, op_mm(c, as_rows(c, grad), weight), array_sizes(input_shape))
    weight: op_mm(c, op_transpose(c, as_rows(c, grad), 0, 1), as_rows(c, input))
    bias: grad
