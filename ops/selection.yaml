# Ops that choose, element by element, among their operands.

- op: where.self(Tensor condition, Tensor self, Tensor other) -> Tensor
  name: where
  doc: Takes self where the bool condition holds, and other elsewhere.
  autocast: follow
  variants: [out]
  pointwise: where
  derivatives:
    condition: none
    self: kept_where(c, condition, grad)
    other: zeroed_where(c, condition, grad)

- op: where.ScalarOther(Tensor condition, Tensor self, Scalar other) -> Tensor
  name: where_scalar_other
  doc: Takes self where the bool condition holds, and a number elsewhere.
  autocast: follow
  pointwise: where
  cpu: {kernel: where}
  derivatives:
    condition: none
    self: kept_where(c, condition, grad)

- op: where.ScalarSelf(Tensor condition, Scalar self, Tensor other) -> Tensor
  name: where_scalar_self
  doc: Takes a number where the bool condition holds, and other elsewhere.
  autocast: follow
  pointwise: where
  cpu: {kernel: where}
  derivatives:
    condition: none
    other: zeroed_where(c, condition, grad)

- op: where.Scalar(Tensor condition, Scalar self, Scalar other) -> Tensor
  doc: Takes one number where the bool condition holds, and another elsewhere.
  autocast: follow
  pointwise: where
  cpu: {kernel: where}
  derivatives: none

- op: masked_fill.Scalar(Tensor self, Tensor mask, Scalar value) -> Tensor
  name: masked_fill
  doc: Puts a number where the bool mask is set; a finite one stays finite, so -1e9 is -65504 in f16.
  autocast: follow
  variants: [in_place]
  pointwise: masked_fill
  derivatives:
    self: zeroed_where(c, mask, grad)
    mask: none

- op: masked_fill.Tensor(Tensor self, Tensor mask, Tensor value) -> Tensor
  doc: Puts the element of a tensor with no dimensions where the bool mask is set.
  autocast: follow
  variants: [in_place]
  pointwise: masked_fill
  cpu: {kernel: masked_fill}
  derivatives:
    self: zeroed_where(c, mask, grad)
    mask: none
    value: kept_where(c, mask, grad)

- op: maximum(Tensor self, Tensor other) -> Tensor
  doc: Takes the greater of each pair, or NaN if either is NaN.
  autocast: follow
  variants: [in_place, out, foreach]
  pointwise: promote
  derivatives:
    self: op_maximum_backward(c, grad, self, other)
    other: op_maximum_backward(c, grad, other, self)

- op: minimum(Tensor self, Tensor other) -> Tensor
  doc: Takes the lesser of each pair, or NaN if either is NaN.
  autocast: follow
  variants: [in_place, out, foreach]
  pointwise: promote
  derivatives:
    self: op_maximum_backward(c, grad, other, self)
    other: op_maximum_backward(c, grad, self, other)

- op: _maximum.Scalar(Tensor self, Scalar other) -> Tensor
  doc: Takes the greater of each element and a number, by the rules of maximum.
  autocast: follow
  variants: [in_place, foreach]
  foreach:
    - _foreach_maximum.Scalar(Tensor[] self, Scalar scalar) -> Tensor[]
    - _foreach_maximum.ScalarList(Tensor[] self, Scalar[] scalars) -> Tensor[]
  pointwise: extremum
  cpu: {kernel: maximum}
  derivatives:
    self: op_maximum_backward(c, grad, self, scalar_like(c, other, self))

- op: _minimum.Scalar(Tensor self, Scalar other) -> Tensor
  doc: Takes the lesser of each element and a number, by the rules of minimum.
  autocast: follow
  variants: [in_place, foreach]
  foreach:
    - _foreach_minimum.Scalar(Tensor[] self, Scalar scalar) -> Tensor[]
    - _foreach_minimum.ScalarList(Tensor[] self, Scalar[] scalars) -> Tensor[]
  pointwise: extremum
  cpu: {kernel: minimum}
  derivatives:
    self: op_maximum_backward(c, grad, scalar_like(c, other, self), self)

- op: _maximum_backward(Tensor gradient, Tensor self, Tensor other) -> Tensor
  doc: Zeroes the gradient where self is less than other, and halves it where they tie.
  autocast: follow
  pointwise: float
  derivatives:
    gradient: op_maximum_backward(c, grad, self, other)
    self: none
    other: none

- op: clamp(Tensor self, Scalar? min=None, Scalar? max=None) -> Tensor
  doc: Limits elements to the range from min to max, one of which may be left out; a NaN stays.
  autocast: follow
  variants: [in_place, out]
  positional: [min, max]
  pointwise: clamp
  derivatives:
    self: op_clamp_backward(c, grad, self, min, max)

- op: clamp.Tensor(Tensor self, Tensor? min=None, Tensor? max=None) -> Tensor
  doc: Limits each element to its own range, one end of which may be left out.
  autocast: follow
  variants: [in_place, out]
  positional: [min, max]
  pointwise: clamp
  cpu: {kernel: clamp}
  derivatives:
    self, min, max: clamp_tensor_backward(c, grad, self, min, max, wanted)

- op: clamp_min(Tensor self, Scalar min) -> Tensor
  doc: Raises the elements below min to it.
  autocast: follow
  variants: [in_place, out, foreach]
  foreach:
    - _foreach_clamp_min.Scalar(Tensor[] self, Scalar scalar) -> Tensor[]
    - _foreach_clamp_min.ScalarList(Tensor[] self, Scalar[] scalars) -> Tensor[]
  pointwise: bound
  cpu: {kernel: maximum}
  derivatives:
    self: op_clamp_backward(c, grad, self, min, NO_SCALAR)

- op: clamp_min.Tensor(Tensor self, Tensor min) -> Tensor
  doc: Raises each element to at least its own minimum.
  autocast: follow
  variants: [in_place, out, foreach]
  foreach:
    - _foreach_clamp_min.List(Tensor[] self, Tensor[] other) -> Tensor[]
  pointwise: bound
  cpu: {kernel: maximum}
  derivatives:
    self: op_maximum_backward(c, grad, self, min)
    min: op_maximum_backward(c, grad, min, self)

- op: clamp_max(Tensor self, Scalar max) -> Tensor
  doc: Lowers the elements above max to it.
  autocast: follow
  variants: [in_place, out, foreach]
  foreach:
    - _foreach_clamp_max.Scalar(Tensor[] self, Scalar scalar) -> Tensor[]
    - _foreach_clamp_max.ScalarList(Tensor[] self, Scalar[] scalars) -> Tensor[]
  pointwise: bound
  cpu: {kernel: minimum}
  derivatives:
    self: op_clamp_backward(c, grad, self, NO_SCALAR, max)

- op: clamp_max.Tensor(Tensor self, Tensor max) -> Tensor
  doc: Lowers each element to at most its own maximum.
  autocast: follow
  variants: [in_place, out, foreach]
  foreach:
    - _foreach_clamp_max.List(Tensor[] self, Tensor[] other) -> Tensor[]
  pointwise: bound
  cpu: {kernel: minimum}
  derivatives:
    self: op_maximum_backward(c, grad, max, self)
    max: op_maximum_backward(c, grad, self, max)

- op: _clamp_backward(Tensor gradient, Tensor self, Scalar? min, Scalar? max) -> Tensor
  doc: Zeroes the gradient where self has reached min or max.
  autocast: follow
  pointwise: float
  derivatives:
    gradient: op_clamp_backward(c, grad, self, min, max)
    self: none
