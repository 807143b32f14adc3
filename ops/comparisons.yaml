# Comparisons and logic, element by element.

- op: eq.Tensor(Tensor self, Tensor other) -> Tensor
  name: eq
  doc: Tells where self equals other.
  autocast: follow
  variants: [in_place, out]
  pointwise: compare
  derivatives: none

- op: eq.Scalar(Tensor self, Scalar other) -> Tensor
  doc: Tells where self equals a number.
  autocast: follow
  variants: [in_place, out]
  pointwise: compare
  cpu: {kernel: eq}
  derivatives: none

- op: ne.Tensor(Tensor self, Tensor other) -> Tensor
  name: ne
  doc: Tells where self differs from other.
  autocast: follow
  variants: [in_place, out]
  pointwise: compare
  derivatives: none

- op: ne.Scalar(Tensor self, Scalar other) -> Tensor
  doc: Tells where self differs from a number.
  autocast: follow
  variants: [in_place, out]
  pointwise: compare
  cpu: {kernel: ne}
  derivatives: none

- op: lt.Tensor(Tensor self, Tensor other) -> Tensor
  name: lt
  doc: Tells where self is less than other.
  autocast: follow
  variants: [in_place, out]
  pointwise: compare
  derivatives: none

- op: lt.Scalar(Tensor self, Scalar other) -> Tensor
  doc: Tells where self is less than a number.
  autocast: follow
  variants: [in_place, out]
  pointwise: compare
  cpu: {kernel: lt}
  derivatives: none

- op: le.Tensor(Tensor self, Tensor other) -> Tensor
  name: le
  doc: Tells where self is at most other.
  autocast: follow
  variants: [in_place, out]
  pointwise: compare
  derivatives: none

- op: le.Scalar(Tensor self, Scalar other) -> Tensor
  doc: Tells where self is at most a number.
  autocast: follow
  variants: [in_place, out]
  pointwise: compare
  cpu: {kernel: le}
  derivatives: none

- op: gt.Tensor(Tensor self, Tensor other) -> Tensor
  name: gt
  doc: Tells where self is greater than other.
  autocast: follow
  variants: [in_place, out]
  pointwise: compare
  derivatives: none

- op: gt.Scalar(Tensor self, Scalar other) -> Tensor
  doc: Tells where self is greater than a number.
  autocast: follow
  variants: [in_place, out]
  pointwise: compare
  cpu: {kernel: gt}
  derivatives: none

- op: ge.Tensor(Tensor self, Tensor other) -> Tensor
  name: ge
  doc: Tells where self is at least other.
  autocast: follow
  variants: [in_place, out]
  pointwise: compare
  derivatives: none

- op: ge.Scalar(Tensor self, Scalar other) -> Tensor
  doc: Tells where self is at least a number.
  autocast: follow
  variants: [in_place, out]
  pointwise: compare
  cpu: {kernel: ge}
  derivatives: none

- op: isnan(Tensor self) -> Tensor
  doc: Tells which elements are NaN.
  autocast: follow
  pointwise: compare
  derivatives: none

- op: isinf(Tensor self) -> Tensor
  doc: Tells which elements are infinite.
  autocast: follow
  pointwise: compare
  derivatives: none

- op: isfinite(Tensor self) -> Tensor
  doc: Tells which elements are neither NaN nor infinite.
  autocast: follow
  pointwise: compare
  derivatives: none

- op: logical_not(Tensor self) -> Tensor
  doc: Tells which elements are zero.
  autocast: follow
  variants: [in_place, out]
  pointwise: compare
  derivatives: none

- op: logical_and(Tensor self, Tensor other) -> Tensor
  doc: Tells where both self and other are nonzero.
  autocast: follow
  variants: [in_place, out]
  pointwise: compare
  derivatives: none

- op: logical_or(Tensor self, Tensor other) -> Tensor
  doc: Tells where self or other is nonzero.
  autocast: follow
  variants: [in_place, out]
  pointwise: compare
  derivatives: none

- op: logical_xor(Tensor self, Tensor other) -> Tensor
  doc: Tells where exactly one of self and other is nonzero.
  autocast: follow
  variants: [in_place, out]
  pointwise: compare
  derivatives: none

- op: bitwise_not(Tensor self) -> Tensor
  doc: Inverts the bits of integers or bools.
  autocast: follow
  variants: [in_place, out]
  pointwise: bits
  derivatives: none

- op: bitwise_and.Tensor(Tensor self, Tensor other) -> Tensor
  name: bitwise_and
  doc: Gives the bits that are set in both of two integer or bool tensors.
  autocast: follow
  variants: [in_place, out]
  pointwise: bits
  derivatives: none

- op: bitwise_and.Scalar(Tensor self, Scalar other) -> Tensor
  doc: Gives the bits that are set in both of self and a number.
  autocast: follow
  variants: [in_place, out]
  pointwise: bits
  cpu: {kernel: bitwise_and}
  derivatives: none

- op: bitwise_or.Tensor(Tensor self, Tensor other) -> Tensor
  name: bitwise_or
  doc: Gives the bits that are set in either of two integer or bool tensors.
  autocast: follow
  variants: [in_place, out]
  pointwise: bits
  derivatives: none

- op: bitwise_or.Scalar(Tensor self, Scalar other) -> Tensor
  doc: Gives the bits that are set in either of self and a number.
  autocast: follow
  variants: [in_place, out]
  pointwise: bits
  cpu: {kernel: bitwise_or}
  derivatives: none

- op: bitwise_xor.Tensor(Tensor self, Tensor other) -> Tensor
  name: bitwise_xor
  doc: Gives the bits that are set in exactly one of two integer or bool tensors.
  autocast: follow
  variants: [in_place, out]
  pointwise: bits
  derivatives: none

- op: bitwise_xor.Scalar(Tensor self, Scalar other) -> Tensor
  doc: Gives the bits that are set in exactly one of self and a number.
  autocast: follow
  variants: [in_place, out]
  pointwise: bits
  cpu: {kernel: bitwise_xor}
  derivatives: none
