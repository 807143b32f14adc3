# Ops that pick or place elements by index.

- op: index_select(Tensor self, int dim, Tensor index) -> Tensor
  doc: Gathers the positions of one dimension that index lists.
  autocast: follow
  variants: [out]
  derivatives:
    self: index_select_backward(c, grad, self_shape, dim, index)
    index: none

- op: index_add(Tensor self, int dim, Tensor index, Tensor source, *, Scalar alpha=1) -> Tensor
  doc: Adds alpha times the slices of source to the positions that index lists, in order, and rounds each sum once.
  autocast: promote
  variants: [in_place, out]
  derivatives:
    self: grad
    index: none
    source: times_scalar(c, op_index_select(c, grad, dim, index), alpha)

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

- op: index(Tensor self, int[] dims, Tensor[] indices) -> Tensor
  doc: Copies what NumPy's advanced indexing selects when indices[i], integers or a bool mask, stands at dimension dims[i]; dims must increase.
  autocast: follow
  composite: true

- op: index_put_(Tensor(a!) self, int[] dims, Tensor[] indices, Tensor values, bool accumulate=False) -> Tensor(a!)
  doc: Writes or adds values, broadcast and converted, to the elements that index would select, in order.
  autocast: follow
  composite: true
  positional: [accumulate]

- op: _index(Tensor self, int[] dims, Tensor[] indices, int place) -> Tensor
  name: index_points
  doc: Replaces dims by one dimension, at place, that runs along the points whose coordinates the vectors in indices give.
  autocast: follow
  cpu: {strided: all}
  derivatives:
    self: index_points_backward(c, grad, self_shape, dims, indices, place)
    indices: none

- op: _index_put(Tensor self, int[] dims, Tensor[] indices, int place, Tensor values, bool accumulate) -> Tensor
  name: put_points
  doc: Writes or adds values to the elements that _index would read.
  autocast: promote
  variants: [in_place]
  cpu: {strided: all}
  derivatives:
    self: "accumulate ? grad : op_put_points(c, grad, dims, indices, place, zeros_for(c, grad, EMPTY_INTS), false)"
    indices: none
    values: op_index_points(c, grad, dims, indices, place)

- op: masked_select(Tensor self, Tensor mask) -> Tensor
  doc: Copies into a vector the elements where the bool mask is set; the two broadcast.
  autocast: follow
  composite: true

- op: nonzero(Tensor self) -> Tensor
  doc: Lists the indices of the elements that are not zero, one row of i64 for each, in row-major order.
  autocast: follow
  generic: true
  derivatives: none

- op: where(Tensor condition) -> Tensor[]
  name: nonzero_indices
  doc: Gives the columns of nonzero, which as subscripts select the elements that are not zero.
  autocast: follow
  composite: true

- op: _nonzero(Tensor mask, int count) -> Tensor
  name: first_nonzero
  doc: Lists the indices of the first count elements that are set in a bool mask, then rows of -1.
  autocast: follow
  derivatives: none

- op: one_hot(Tensor self, int num_classes=-1) -> Tensor
  doc: Adds a last dimension of i64 that is 1 at each element's class and 0 elsewhere; -1 takes as many classes as self needs.
  autocast: follow
  composite: true
  positional: [num_classes]

- op: _one_hot(Tensor self, int num_classes) -> Tensor
  name: one_hot_of
  doc: Does one_hot for a known number of classes.
  autocast: follow
  derivatives: none

- op: embedding(Tensor input, Tensor weight, int? padding_idx=None, *, bool sparse=False) -> Tensor
  doc: Looks up a row of weight for each id in input; the row padding_idx gets no gradient, and sparse asks for a sparse one.
  autocast: follow
  derivatives:
    input: none
    weight: embedding_gradient(c, grad, input, weight_shape, padding_idx, sparse)

- op: _embedding_backward(Tensor gradient, Tensor input, int num_embeddings, int? padding_idx) -> Tensor
  doc: Sums the rows of gradient for each id, in order, and rounds each sum once.
  autocast: follow
  derivatives:
    gradient: op_embedding(c, input, without_padding_row(c, grad, padding_idx), padding_idx, false)
    input: none
