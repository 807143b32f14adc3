# Ops that pad, mirror or blank parts of a tensor.

- op: pad(Tensor input, int[] pad, str mode="constant", float? value=None) -> Tensor
  doc: Adds pad[0] positions before and pad[1] after the last dimension, and so on backwards, by the mode constant, reflect, replicate or circular; a negative amount crops.
  autocast: follow
  composite: true

- op: _pad(Tensor self, int[] pad, Scalar value) -> Tensor
  name: pad_constant
  doc: Pads with one value.
  autocast: follow
  cpu: {strided: all}
  derivatives:
    self: pad_constant_backward(c, grad, pad)

- op: flip(Tensor self, int[] dims) -> Tensor
  doc: Copies self with the positions of each of dims in reverse order.
  autocast: follow
  cpu: {strided: all}
  derivatives:
    self: op_flip(c, grad, dims)

- op: tril(Tensor self, int diagonal=0) -> Tensor
  doc: Keeps the elements of each matrix on and below a diagonal, counted upwards from the main one, and zeroes the rest.
  autocast: follow
  variants: [in_place, out]
  positional: [diagonal]
  derivatives:
    self: op_tril(c, grad, diagonal)

- op: triu(Tensor self, int diagonal=0) -> Tensor
  doc: Keeps the elements of each matrix on and above a diagonal, counted upwards from the main one, and zeroes the rest.
  autocast: follow
  variants: [in_place, out]
  positional: [diagonal]
  shape: tril
  derivatives:
    self: op_triu(c, grad, diagonal)
