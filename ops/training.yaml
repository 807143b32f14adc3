# The multi-tensor ops behind the gradient scaler and the optimizers. Their state is all in
# tensors, so that a step reads nothing on the host.

- op: _find_non_finite(Tensor[] tensors, Tensor? scale, Tensor(a!) found) -> ()
  doc: Sets found to 1 if any element, divided by scale, is infinite or NaN.
  autocast: follow
  derivatives: none

- op: _unscale_(Tensor(a!)[] tensors, Tensor scale, Tensor(b!) found) -> ()
  doc: Divides every element by scale, and sets found to 1 if any result is infinite or NaN.
  autocast: follow
  derivatives: none

- op: _update_scale_(Tensor(a!) scale, Tensor(b!) counters, Tensor[] found, Tensor bad_loss, float growth_factor, float backoff_factor, int growth_interval, int hysteresis, float min_scale) -> ()
  doc: Moves the loss scale and its counters on by one step.
  autocast: follow
  derivatives: none

- op: _advance_schedule_(Tensor(a!) counters, Tensor(b!) rate_factor, Tensor? found, int warmup_steps, int total_steps, float final_factor) -> ()
  doc: Counts a step as applied or skipped, if found is given, and sets the factor on the learning rate for the next; total_steps of 0 means no decay.
  autocast: follow
  derivatives: none

- op: _fused_update_(int rule, Tensor(a!)[] parameters, Tensor[] gradients, Tensor(b!)[] masters, Tensor(c!)[] first_moments, Tensor(d!)[] second_moments, Tensor(e!)[] steps, Tensor rate_factor, Tensor? scale, Tensor found, int[] groups, float[] settings) -> ()
  doc: Unscales the gradients and applies one step of SGD, Adam, AdamW or Adagrad in one pass, unless found is set; groups says which row of settings each parameter follows, and one that needs no master is listed as its own.
  autocast: follow
  derivatives: none
