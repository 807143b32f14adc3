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

- op: repeat(Tensor self, int[] repeats) -> Tensor
  doc: Tiles self, repeats[i] times along each dimension; more numbers than dimensions add leading ones.
  autocast: follow
  composite: true

- op: repeat_interleave.self_int(Tensor self, int repeats, int? dim=None) -> Tensor
  name: repeat_interleave
  doc: Repeats each position of a dimension, or each element of the flattened tensor, next to itself.
  autocast: follow
  composite: true
  positional: [dim]

- op: roll(Tensor self, int[1] shifts, int[1]? dims=None) -> Tensor
  doc: Shifts the positions of each of dims, or of the flattened tensor; those that leave at one end enter at the other.
  autocast: follow
  composite: true
  positional: [dims]

- op: outer(Tensor self, Tensor vec2) -> Tensor
  doc: Multiplies each element of one vector by each of another, giving a matrix.
  autocast: follow
  composite: true
