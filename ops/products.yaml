# Matrix products. Sums are f32 whatever the floating operands are, or f64 for f64. Integers wrap.

- op: mm(Tensor self, Tensor mat2) -> Tensor
  doc: Multiplies two matrices.
  autocast: low
  variants: [out]
  cpu: {kernel: stacked_product, converts: true, strided: [self, mat2]}
  derivatives:
    self: left_factor_gradient(c, grad, self_shape, mat2)
    mat2: right_factor_gradient(c, grad, self, mat2_shape)

- op: bmm(Tensor self, Tensor mat2) -> Tensor
  doc: Multiplies two stacks of matrices, [B, M, K] and [B, K, N], pair by pair.
  autocast: low
  variants: [out]
  cpu: {kernel: stacked_product, converts: true, strided: [self, mat2]}
  derivatives:
    self: left_factor_gradient(c, grad, self_shape, mat2)
    mat2: right_factor_gradient(c, grad, self, mat2_shape)

- op: addmm(Tensor self, Tensor mat1, Tensor mat2, *, Scalar beta=1, Scalar alpha=1) -> Tensor
  doc: Computes beta * self + alpha * mm(mat1, mat2); self broadcasts, and is not read if beta is 0.
  autocast: low
  variants: [in_place, out]
  cpu: {converts: true, strided: [self, mat1, mat2]}
  derivatives:
    self: addend_gradient(c, grad, self_shape, beta)
    mat1: times_scalar(c, left_factor_gradient(c, grad, mat1_shape, mat2), alpha)
    mat2: times_scalar(c, right_factor_gradient(c, grad, mat1, mat2_shape), alpha)

- op: baddbmm(Tensor self, Tensor batch1, Tensor batch2, *, Scalar beta=1, Scalar alpha=1) -> Tensor
  doc: Computes beta * self + alpha * bmm(batch1, batch2); self broadcasts, and is not read if beta is 0.
  autocast: low
  variants: [in_place, out]
  cpu: {kernel: addmm, converts: true, strided: [self, batch1, batch2]}
  derivatives:
    self: addend_gradient(c, grad, self_shape, beta)
    batch1: times_scalar(c, left_factor_gradient(c, grad, batch1_shape, batch2), alpha)
    batch2: times_scalar(c, right_factor_gradient(c, grad, batch1, batch2_shape), alpha)

- op: _add_product_(Tensor(a!) self, Tensor mat1, Tensor mat2) -> ()
  doc: Adds the product of two matrices of one type to self, which is f32, or f64 if they are.
  autocast: follow
  cpu: {strided: [mat1, mat2]}
  derivatives: none

- op: matmul(Tensor self, Tensor other) -> Tensor
  doc: Multiplies matrices or stacks of them, which broadcast; a vector counts as a row on the left and as a column on the right.
  autocast: low
  composite: true
  converts: true

- op: _matmul(Tensor self, Tensor other) -> Tensor
  name: stacked_product
  doc: Multiplies two stacks of matrices whose leading dimensions broadcast.
  autocast: low
  cpu: {converts: true, strided: [self, other]}
  derivatives:
    self: left_factor_gradient(c, grad, self_shape, other)
    other: right_factor_gradient(c, grad, self, other_shape)

- op: mv(Tensor self, Tensor vec) -> Tensor
  doc: Multiplies a matrix by a vector.
  autocast: low
  composite: true
  converts: true

- op: dot(Tensor self, Tensor tensor) -> Tensor
  doc: Gives the inner product of two vectors.
  autocast: promote
  variants: [out]
  cpu: {converts: true, strided: [self, tensor]}
  derivatives:
    self: op_mul(c, grad, tensor)
    tensor: op_mul(c, grad, self)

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
