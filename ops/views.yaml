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

- op: narrow(Tensor(a) self, int dim, int start, int length) -> Tensor(a)
  doc: Sees length positions of one dimension, beginning at start.
  autocast: follow
  generic: true
  derivatives:
    self: narrow_backward(c, grad, array_sizes(self_shape), dim, start)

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
