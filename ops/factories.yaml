# Ops that make, fill, copy and cast tensors.

- op: empty(int[] size, *, ScalarType? dtype=None, Device? device=None) -> Tensor
  doc: Makes a tensor whose elements are not set, of f32 unless told otherwise.
  autocast: follow
  generic: true
  positional: [dtype]
  derivatives: none

- op: zeros(int[] size, *, ScalarType? dtype=None, Device? device=None) -> Tensor
  doc: Makes a tensor of zeros, of f32 unless told otherwise.
  autocast: follow
  composite: true
  positional: [dtype]

- op: ones(int[] size, *, ScalarType? dtype=None, Device? device=None) -> Tensor
  doc: Makes a tensor of ones, of f32 unless told otherwise.
  autocast: follow
  composite: true
  positional: [dtype]

- op: full(int[] size, Scalar fill_value, *, ScalarType? dtype=None, Device? device=None) -> Tensor
  doc: Makes a tensor filled with one value, of bool, i64 or f32 by the value's kind unless told otherwise.
  autocast: follow
  composite: true
  positional: [dtype]

- op: empty_like(Tensor self, *, ScalarType? dtype=None, Device? device=None) -> Tensor
  doc: Makes a tensor like self in sizes, order in memory and type, whose elements are not set.
  autocast: follow
  generic: true
  derivatives: none

- op: zeros_like(Tensor self, *, ScalarType? dtype=None, Device? device=None) -> Tensor
  doc: Makes a tensor like self, of zeros.
  autocast: follow
  composite: true

- op: ones_like(Tensor self, *, ScalarType? dtype=None, Device? device=None) -> Tensor
  doc: Makes a tensor like self, of ones.
  autocast: follow
  composite: true

- op: full_like(Tensor self, Scalar fill_value, *, ScalarType? dtype=None, Device? device=None) -> Tensor
  doc: Makes a tensor like self, filled with one value.
  autocast: follow
  composite: true

- op: arange(Scalar end, *, ScalarType? dtype=None, Device? device=None) -> Tensor
  doc: Gives 0, 1, 2 and so on below end, as i64 for an integer and otherwise as f32, unless told otherwise.
  autocast: follow
  composite: true
  positional: [dtype]

- op: arange.start_step(Scalar start, Scalar end, Scalar step=1, *, ScalarType? dtype=None, Device? device=None) -> Tensor
  name: arange_from
  doc: Steps from start to just before end, in i64 if all three are integers and otherwise in f32, unless told otherwise.
  autocast: follow
  positional: [step, dtype]
  derivatives: none

- op: linspace(Scalar start, Scalar end, int steps, *, ScalarType? dtype=None, Device? device=None) -> Tensor
  doc: Gives evenly spaced numbers from start to end, both included, as f32 unless told otherwise.
  autocast: follow
  positional: [dtype]
  derivatives: none

- op: eye(int n, int? m=None, *, ScalarType? dtype=None, Device? device=None) -> Tensor
  doc: Makes a matrix of n rows and m columns, square by default, with ones on its diagonal.
  autocast: follow
  positional: [dtype]
  derivatives: none

- op: zero_(Tensor(a!) self) -> Tensor(a!)
  doc: Sets every element to zero.
  autocast: follow
  composite: true

- op: fill_.Scalar(Tensor(a!) self, Scalar value) -> Tensor(a!)
  name: fill_
  doc: Sets every element to one value.
  autocast: follow
  variants: [foreach]
  cpu: {strided: all}
  derivatives:
    self: zeros_like(c, grad)

- op: copy_(Tensor(a!) self, Tensor src) -> Tensor(a!)
  doc: Copies src, broadcast and converted, into self, from any device.
  autocast: follow
  variants: [foreach]
  foreach:
    - _foreach_copy_(Tensor(a!)[] self, Tensor[] src, bool non_blocking=False) -> ()
  cpu: {strided: all}
  derivatives:
    self: zeros_like(c, grad)
    src: grad

- op: clone(Tensor self) -> Tensor
  doc: Makes a copy, which keeps the order of the dimensions in memory.
  autocast: follow
  generic: true
  derivatives:
    self: grad

- op: contiguous(Tensor(a) self) -> Tensor(a)
  doc: Gives self if it is in row-major order with no gaps, and otherwise such a copy.
  autocast: follow
  composite: true

- op: to_channels_last(Tensor(a) self) -> Tensor(a)
  doc: Gives self, [N, C, H, W], if it lies in memory as N, H, W, C with no gaps, and otherwise such a copy.
  autocast: follow
  composite: true

- op: to.dtype(Tensor(a) self, ScalarType dtype) -> Tensor(a)
  name: to
  doc: Gives self if it has this type, and otherwise a copy rounded once, to nearest even.
  autocast: follow
  composite: true

- op: to.device(Tensor(a) self, Device device) -> Tensor(a)
  doc: Gives self if it is on this device, and otherwise a copy there.
  autocast: follow
  composite: true

- op: _transfer(Tensor self, Device source, Device destination) -> Tensor
  doc: Copies self, which is on the device source, to another.
  autocast: follow
  generic: true
  derivatives:
    self: op_transfer(c, grad, destination, source)

- op: _to_copy(Tensor self, ScalarType dtype, bool contiguous) -> Tensor
  doc: Makes a copy of the given type, in row-major order or in the order of self.
  autocast: follow
  generic: true
  derivatives:
    self: grad
