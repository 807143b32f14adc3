# The foreach ops that are no variant of another entry.

- op: _foreach_zero_(Tensor(a!)[] self) -> ()
  doc: Sets every element of each tensor to zero.
  autocast: follow
  composite: true

- op: _amp_foreach_non_finite_check_and_unscale_(Tensor(a!)[] self, Tensor(b!) found_inf, Tensor inv_scale) -> ()
  name: foreach_unscale_
  doc: Multiplies each tensor by inv_scale, and sets found_inf to 1 if any result is infinite or NaN; both have one floating element.
  autocast: follow
  composite: true

- op: _unscale_by_inverse_(Tensor(a!)[] self, Tensor(b!) found_inf, Tensor inv_scale) -> ()
  doc: Does the same in one pass, for tensors that do not overlap.
  autocast: follow
  derivatives: none
