# Ops that join tensors, or copies of one.

- op: cat(Tensor[] tensors, int dim=0) -> Tensor
  doc: Joins tensors along a dimension, in their common type; their other sizes must agree.
  autocast: promote
  variants: [out]
  positional: [dim]
  cpu: {strided: all, converts: true}
  derivatives:
    tensors: cat_backward(c, grad, tensors_shape, dim)

- op: stack(Tensor[] tensors, int dim=0) -> Tensor
  doc: Joins tensors of equal sizes along a new dimension, in their common type.
  autocast: promote
  composite: true
  converts: true
  positional: [dim]
