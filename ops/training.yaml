# The multi-tensor ops behind the gradient scaler. Their state is all in tensors,
# so that a step reads nothing on the host.

- op: _find_non_finite(Tensor[] tensors, Tensor? scale, Tensor(a!) found) -> ()
  doc: Sets found to 1 if any element, divided by scale, is infinite or NaN.
  autocast: follow
  derivatives: none

- op: _unscale_(Tensor(a!)[] tensors, Tensor scale, Tensor(b!) found) -> ()
  doc: Divides every element by scale, and sets found to 1 if any result is infinite or NaN.
  autocast: follow
  derivatives: none

- op: _note_verdict_(Tensor(a!) counters, Tensor found, Tensor bad_loss, Tensor carried_scale, Tensor scale) -> ()
  doc: Notes a skipped step if found is set, and an overflow too unless the loss was bad or the scale has dropped below the one that the gradients carried.
  autocast: follow
  derivatives: none

- op: _update_scale_(Tensor(a!) scale, Tensor(b!) counters, float growth_factor, float backoff_factor, int growth_interval, int hysteresis, float min_scale) -> ()
  doc: Moves the loss scale and its counters on by one iteration, given the verdicts noted in it.
  autocast: follow
  derivatives: none

- op: _count_exponents_(Tensor(a!) counts, Tensor self) -> ()
  doc: Adds the elements of self to a histogram of exponents, for the precision doctor.
  autocast: follow
  derivatives: none
