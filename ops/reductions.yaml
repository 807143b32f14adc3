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

- op: argmin(Tensor self, int? dim=None, bool keepdim=False) -> Tensor
  doc: Gives the index of the first smallest element, along one dimension or over all; a NaN is smallest.
  autocast: follow
  variants: [out]
  positional: [dim]
  shape: argmax
  derivatives: none

- op: max(Tensor self) -> Tensor
  doc: Gives the largest element; ties share the gradient.
  autocast: follow
  variants: [out]
  derivatives:
    self: extreme_gradient(c, grad, self, result, NO_INTS)

- op: max.dim(Tensor self, int dim, bool keepdim=False) -> (Tensor values, Tensor indices)
  doc: Gives the first largest element along one dimension, and its index; a NaN is largest.
  autocast: follow
  variants: [out]
  derivatives:
    self: chosen_gradient(c, grad, self_shape, dim, indices)

- op: max.other(Tensor self, Tensor other) -> Tensor
  doc: Is maximum under another name.
  autocast: follow
  composite: true

- op: min(Tensor self) -> Tensor
  doc: Gives the smallest element; ties share the gradient.
  autocast: follow
  variants: [out]
  shape: max
  derivatives:
    self: extreme_gradient(c, grad, self, result, NO_INTS)

- op: min.dim(Tensor self, int dim, bool keepdim=False) -> (Tensor values, Tensor indices)
  doc: Gives the first smallest element along one dimension, and its index; a NaN is smallest.
  autocast: follow
  variants: [out]
  shape: max_dim
  derivatives:
    self: chosen_gradient(c, grad, self_shape, dim, indices)

- op: min.other(Tensor self, Tensor other) -> Tensor
  doc: Is minimum under another name.
  autocast: follow
  composite: true

- op: prod(Tensor self, int? dim=None, bool keepdim=False, *, ScalarType? dtype=None) -> Tensor
  doc: Multiplies the elements along one dimension, or all of them; integers and bools give i64.
  autocast: f32
  variants: [out]
  cpu: {converts: true}
  derivatives:
    self: product_gradient(c, grad, self, optional_dim(&dim))

- op: cumsum(Tensor self, int dim, *, ScalarType? dtype=None) -> Tensor
  doc: Gives the running sums along one dimension; integers and bools give i64.
  autocast: f32
  variants: [in_place, out]
  cpu: {converts: true}
  derivatives:
    self: op_cumsum_reversed(c, grad, dim, HST_DTYPE_NONE)

- op: _cumsum_reversed(Tensor self, int dim, *, ScalarType? dtype=None) -> Tensor
  doc: Gives the running sums from the far end; the adjoint of cumsum.
  autocast: follow
  shape: cumsum
  derivatives:
    self: op_cumsum(c, grad, dim, HST_DTYPE_NONE)

- op: var.correction(Tensor self, int[1]? dim=None, *, float correction=1, bool keepdim=False) -> Tensor
  name: var
  doc: Gives the summed squares about the mean, divided by their count less correction, along the given dimensions or over all.
  autocast: f32
  variants: [out]
  cpu: {converts: true}
  derivatives:
    self: variance_gradient(c, grad, self, dim, correction)

- op: var.unbiased(Tensor self, int[1]? dim=None, bool unbiased=True, bool keepdim=False) -> Tensor
  doc: Is var with a correction of 1 if unbiased, and otherwise of 0.
  autocast: f32
  composite: true
  converts: true

- op: std.correction(Tensor self, int[1]? dim=None, *, float correction=1, bool keepdim=False) -> Tensor
  name: std
  doc: Gives the square root of var.
  autocast: f32
  variants: [out]
  shape: var
  cpu: {converts: true}
  derivatives:
    self: deviation_gradient(c, grad, self, result, dim, correction)

- op: std.unbiased(Tensor self, int[1]? dim=None, bool unbiased=True, bool keepdim=False) -> Tensor
  doc: Is std with a correction of 1 if unbiased, and otherwise of 0.
  autocast: f32
  composite: true
  converts: true

- op: logsumexp(Tensor self, int[1] dim, bool keepdim=False) -> Tensor
  doc: Gives the log of the summed exponentials along the given dimensions, with no overflow on the way.
  autocast: f32
  variants: [out]
  cpu: {converts: true}
  derivatives:
    self: logsumexp_gradient(c, grad, self, result, dim)

- op: norm(Tensor self, float p=2, int[1]? dim=None, bool keepdim=False, *, ScalarType? dtype=None) -> Tensor
  doc: Gives the p-norm along the given dimensions, or of all elements; 0 counts those that are not zero, and an infinite p takes the largest or smallest magnitude.
  autocast: f32
  variants: [out, foreach]
  foreach:
    - _foreach_norm(Tensor[] self, float ord=2, ScalarType? dtype=None) -> Tensor[]
  positional: [p]
  cpu: {converts: true}
  derivatives:
    self: norm_gradient(c, grad, self, result, p, dim)

- op: norm.named(Tensor self, str p, int[1]? dim=None, bool keepdim=False, *, ScalarType? dtype=None) -> Tensor
  doc: Gives the 2-norm under the name "fro".
  autocast: f32
  composite: true
  converts: true

- op: normalize(Tensor input, float p=2.0, int[1] dim=[1], float eps=1e-12) -> Tensor
  doc: Divides by the p-norm along the given dimensions, or by eps if that is greater.
  autocast: f32
  o2: low
  composite: true

- op: cosine_similarity(Tensor x1, Tensor x2, int dim=1, float eps=1e-08) -> Tensor
  doc: Gives the cosine of the angle between x1 and x2 along one dimension, after broadcasting; a length below eps counts as eps.
  autocast: f32
  composite: true
  positional: [dim]
