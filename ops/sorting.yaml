# Ops that put the elements along one dimension in order. A NaN counts as largest, and equal elements
# always keep their order.

- op: sort(Tensor self, int dim=-1, bool descending=False, *, bool stable=False) -> (Tensor values, Tensor indices)
  doc: Sorts along one dimension, always stably, and tells where each element came from.
  autocast: follow
  variants: [out]
  positional: [dim, descending]
  derivatives:
    self: chosen_gradient(c, grad, self_shape, dim, indices)

- op: argsort(Tensor self, int dim=-1, bool descending=False, *, bool stable=False) -> Tensor
  doc: Gives the indices that sort one dimension, always stably.
  autocast: follow
  composite: true
  positional: [dim, descending]

- op: topk(Tensor self, int k, int dim=-1, bool largest=True, bool sorted=True) -> (Tensor values, Tensor indices)
  doc: Gives the k largest or smallest elements along one dimension, always sorted, and their indices; the first of equal ones wins.
  autocast: follow
  variants: [out]
  positional: [dim]
  derivatives:
    self: chosen_gradient(c, grad, self_shape, dim, indices)
