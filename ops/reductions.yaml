# Ops that fold dimensions away.

- op: sum(Tensor self, int[1]? dim=None, bool keepdim=False, *, ScalarType? dtype=None) -> Tensor
  doc: Adds the elements up along the given dimensions, or all of them; integers and bools give i64.
  autocast: f32
  variants: [out]
  cpu: {converts: true}
  derivatives:
    self: spread_over_reduced(c, grad, array_sizes(self_shape), dim)

- op: mean(Tensor self, int[1]? dim=None, bool keepdim=False, *, ScalarType? dtype=None) -> Tensor
  doc: Averages the elements along the given dimensions, or all of them.
  autocast: f32
  variants: [out]
  cpu: {converts: true}
  derivatives:
    self: mean_gradient(c, grad, self_shape, dim)

- op: amax(Tensor self, int[1] dim=[], bool keepdim=False) -> Tensor
  doc: Gives the largest element along the given dimensions, or of all; ties share the gradient.
  autocast: follow
  variants: [out]
  positional: [dim]
  derivatives:
    self: extreme_gradient(c, grad, self, result, dim)

- op: amin(Tensor self, int[1] dim=[], bool keepdim=False) -> Tensor
  doc: Gives the smallest element along the given dimensions, or of all; ties share the gradient.
  autocast: follow
  variants: [out]
  positional: [dim]
  shape: amax
  derivatives:
    self: extreme_gradient(c, grad, self, result, dim)

- op: any(Tensor self, int[1]? dim=None, bool keepdim=False) -> Tensor
  doc: Tells whether any element is not zero, along the given dimensions or over all.
  autocast: follow
  variants: [out]
  derivatives: none

- op: all(Tensor self, int[1]? dim=None, bool keepdim=False) -> Tensor
  doc: Tells whether no element is zero, along the given dimensions or over all.
  autocast: follow
  variants: [out]
  shape: any
  derivatives: none

- op: argmax(Tensor self, int? dim=None, bool keepdim=False) -> Tensor
  doc: Gives the index of the first largest element, along one dimension or over all; a NaN is largest.
  autocast: follow
  variants: [out]
  positional: [dim]
  derivatives: none
