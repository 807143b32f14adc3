# Ops that fold dimensions away.

- op: sum(Tensor self, int[]? dim=None, bool keepdim=False, *, ScalarType? dtype=None) -> Tensor
  doc: Adds the elements up along the given dimensions, or all of them; integers and bools give i64.
  autocast: f32
  variants: [out]
  cpu: {converts: true}
  derivatives:
    self: spread_over_reduced(c, grad, array_sizes(self_shape), dim)

- op: argmax(Tensor self, int? dim=None, bool keepdim=False) -> Tensor
  doc: Gives the index of the first largest element, along one dimension or over all; a NaN is largest.
  autocast: follow
  variants: [out]
  positional: [dim]
  derivatives: none
