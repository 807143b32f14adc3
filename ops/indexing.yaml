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

- op: gather(Tensor self, int dim, Tensor index) -> Tensor
  doc: Picks, for each element of index, the element of self at the same place but at that position along dim.
  autocast: follow
  variants: [out]
  cpu: {strided: all}
  derivatives:
    self: gather_backward(c, grad, self_shape, dim, index)
    index: none

- op: scatter.src(Tensor self, int dim, Tensor index, Tensor src) -> Tensor
  name: scatter
  doc: Writes the elements of src to the places that gather would read; of repeated places the last wins.
  autocast: promote
  variants: [in_place, out]
  cpu: {strided: all}
  derivatives:
    self: op_scatter_value(c, grad, dim, index, hst_int(0))
    index: none
    src: scatter_source_backward(c, grad, dim, index, src_shape)

- op: scatter.value(Tensor self, int dim, Tensor index, Scalar value) -> Tensor
  doc: Writes one value to the places that gather would read.
  autocast: follow
  variants: [in_place, out]
  cpu: {strided: all}
  derivatives:
    self: op_scatter_value(c, grad, dim, index, hst_int(0))
    index: none

- op: scatter_add(Tensor self, int dim, Tensor index, Tensor src) -> Tensor
  doc: Adds the elements of src to the places that gather would read, in order, and rounds each sum once.
  autocast: promote
  variants: [in_place, out]
  shape: scatter
  cpu: {strided: all}
  derivatives:
    self: grad
    index: none
    src: scatter_source_backward(c, grad, dim, index, src_shape)
