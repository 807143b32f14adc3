# Ops whose result shares the storage of their input.

- op: view(Tensor(a) self, int[] size) -> Tensor(a)
  doc: Sees the same elements under other sizes, one of which may be -1; fails if that needs a copy.
  autocast: follow
  generic: true
  derivatives:
    self: op_reshape(c, grad, array_sizes(self_shape))

- op: reshape(Tensor(a) self, int[] shape) -> Tensor(a)
  doc: Gives a view with other sizes, one of which may be -1, or a copy where no view can do.
  autocast: follow
  composite: true

- op: flatten.using_ints(Tensor(a) self, int start_dim=0, int end_dim=-1) -> Tensor(a)
  name: flatten
  doc: Joins the dimensions from start_dim to end_dim into one.
  autocast: follow
  composite: true
  positional: [start_dim]

- op: unflatten.int(Tensor(a) self, int dim, int[] sizes) -> Tensor(a)
  name: unflatten
  doc: Splits one dimension into several, one of whose sizes may be -1.
  autocast: follow
  composite: true

- op: squeeze.dims(Tensor(a) self, int[1]? dim=None) -> Tensor(a)
  name: squeeze
  doc: Removes the dimensions of size one, or only those of them that dim lists.
  autocast: follow
  composite: true
  positional: [dim]

- op: unsqueeze(Tensor(a) self, int dim) -> Tensor(a)
  doc: Inserts a dimension of size one, which becomes dimension dim of the result.
  autocast: follow
  composite: true

- op: view_as(Tensor(a) self, Tensor other) -> Tensor(a)
  doc: Sees the same elements under the sizes of other; fails if that needs a copy.
  autocast: follow
  composite: true

- op: reshape_as(Tensor(a) self, Tensor other) -> Tensor(a)
  doc: Gives a view with the sizes of other, or a copy where no view can do.
  autocast: follow
  composite: true

- op: permute(Tensor(a) self, int[] dims) -> Tensor(a)
  doc: Reorders the dimensions, so that dimension i of the result is dimension dims[i] of self.
  autocast: follow
  generic: true
  derivatives:
    self: permute_backward(c, grad, dims)

- op: movedim.intlist(Tensor(a) self, int[1] source, int[1] destination) -> Tensor(a)
  name: movedim
  doc: Moves the dimensions in source to the places in destination; the others keep their order.
  autocast: follow
  composite: true

- op: t(Tensor(a) self) -> Tensor(a)
  doc: Transposes a matrix, and leaves a tensor with fewer dimensions as it is.
  autocast: follow
  composite: true

- op: transpose.int(Tensor(a) self, int dim0, int dim1) -> Tensor(a)
  name: transpose
  doc: Swaps two dimensions.
  autocast: follow
  generic: true
  derivatives:
    self: op_transpose(c, grad, dim0, dim1)

- op: expand(Tensor(a) self, int[] size) -> Tensor(a)
  doc: Repeats dimensions of size one, and adds leading ones, without a copy; -1 keeps a size.
  autocast: follow
  generic: true
  derivatives:
    self: grad

- op: expand_as(Tensor(a) self, Tensor other) -> Tensor(a)
  doc: Broadcasts self to the sizes of other without a copy.
  autocast: follow
  composite: true

- op: narrow(Tensor(a) self, int dim, int start, int length) -> Tensor(a)
  doc: Sees length positions of one dimension, beginning at start.
  autocast: follow
  generic: true
  derivatives:
    self: narrow_backward(c, grad, array_sizes(self_shape), dim, start)

- op: select.int(Tensor(a) self, int dim, int index) -> Tensor(a)
  name: select
  doc: Sees one position of a dimension, which the result lacks.
  autocast: follow
  generic: true
  derivatives:
    self: select_backward(c, grad, self_shape, dim, index)

- op: slice.Tensor(Tensor(a) self, int dim=0, int? start=None, int? end=None, int step=1) -> Tensor(a)
  name: slice
  doc: Sees the positions start:end:step of one dimension, by Python's rules, for a positive step.
  autocast: follow
  generic: true
  positional: [dim, start, end, step]
  derivatives:
    self: slice_backward(c, grad, self_shape, dim, start, end, step)

- op: diagonal(Tensor(a) self, int offset=0, int dim1=0, int dim2=1) -> Tensor(a)
  doc: Replaces two dimensions by a last one that runs along their diagonal, or offset places above it.
  autocast: follow
  generic: true
  derivatives:
    self: diagonal_backward(c, grad, self_shape, offset, dim1, dim2)

- op: split.Tensor(Tensor(a) self, int split_size, int dim=0) -> Tensor(a)[]
  name: split
  doc: Cuts one dimension into views of split_size positions each; the last may be shorter.
  autocast: follow
  composite: true
  positional: [dim]

- op: split.sizes(Tensor(a) self, int[] split_size, int dim=0) -> Tensor(a)[]
  doc: Cuts one dimension into views of the listed sizes, which must add up to its own.
  autocast: follow
  composite: true
  positional: [dim]

- op: chunk(Tensor(a) self, int chunks, int dim=0) -> Tensor(a)[]
  doc: Cuts one dimension into at most chunks views of equal size; the last may be shorter.
  autocast: follow
  composite: true
  positional: [dim]

- op: unbind.int(Tensor(a) self, int dim=0) -> Tensor(a)[]
  name: unbind
  doc: Gives a view of each position of one dimension, which the views lack.
  autocast: follow
  composite: true
  positional: [dim]

- op: detach(Tensor(a) self) -> Tensor(a)
  doc: Sees the same elements with no link to the graph.
  autocast: follow
  generic: true
  derivatives: none

- op: _window_read(Tensor self, int[] layout, int[] size, int[] stride, int offset) -> Tensor
  doc: Lays self out with the strides in layout, and copies the window that a view of it would see.
  autocast: follow
  generic: true
  derivatives:
    self: op_window_spread(c, grad, array_sizes(self_shape), layout, stride, offset)

- op: _window_spread(Tensor self, int[] size, int[] layout, int[] stride, int offset) -> Tensor
  doc: Adds self into a window of a tensor of zeros; the adjoint of _window_read.
  autocast: follow
  generic: true
  derivatives:
    self: op_window_read(c, grad, layout, array_sizes(self_shape), stride, offset)

- op: _window_write(Tensor self, Tensor src, int[] layout, int[] stride, int offset) -> Tensor
  doc: Copies self with one window replaced by src, as writing through a view does to its base.
  autocast: follow
  generic: true
  derivatives:
    self: op_window_write(c, grad, op_zeros(c, array_sizes(src_shape), src_shape->dtype, tensor_device(grad)), layout, stride, offset)
    src: op_window_read(c, grad, layout, array_sizes(src_shape), stride, offset)
