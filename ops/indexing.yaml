# Ops that pick or place elements by index.

- op: index_select(Tensor self, int dim, Tensor index) -> Tensor
  doc: Gathers the positions of one dimension that index lists.
  autocast: follow
  variants: [out]
  derivatives:
    self: op_index_add(c, op_zeros(c, array_sizes(self_shape), self_shape->dtype, tensor_device(grad)), dim, index, grad)
    index: none

- op: index_add(Tensor self, int dim, Tensor index, Tensor source) -> Tensor
  doc: Adds the slices of source to the positions of self that index lists, which may repeat.
  autocast: promote
  variants: [in_place, out]
  derivatives:
    self: grad
    index: none
    source: op_index_select(c, grad, dim, index)
