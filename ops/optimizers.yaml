# The ops behind the optimizers. What a step decides stays in tensors, so that it reads nothing on
# the host. They take dense tensors in any order of the dimensions.

- op: _measure_gradients_(Tensor[] gradients, Tensor? scale, Tensor(a!) found, Tensor(b!) norm) -> ()
  doc: Sets norm to the 2-norm of all the elements divided by scale, and found to 1 if any of those is infinite or NaN.
  autocast: follow
  cpu: {strided: all}
  derivatives: none

# A parameter's master and moments are laid out as it is. Moment k of parameter i is at
# k * len(parameters) + i. The parameter stands in for a master or a moment that it lacks, and masters
# may be empty. A bf16 parameter with no master has bf16 moments, and is rounded stochastically.
# positions says which element of steps counts each parameter's, and rows which settings it follows.
# An f32 parameter with no master may have a 16-bit copy, into which its new value is rounded. Any
# other stands in for its copy, and copies may be empty.
- op: _fused_update_(int rule, Tensor(a!)[] parameters, Tensor[] gradients, Tensor(b!)[] masters, Tensor(c!)[] moments, Tensor(d!) steps, int[] positions, int[] rows, float[] settings, Tensor rate_factor, Tensor? scale, Tensor found, Tensor norm, float max_norm, float max_value, Tensor counters, int seed, Tensor(e!)[] copies) -> ()
  doc: Unscales and clips the gradients and applies one step of SGD, Adam, AdamW or Adagrad in one pass, unless found is set.
  autocast: follow
  cpu: {strided: all}
  derivatives: none

- op: _count_step_(Tensor(a!) counters, Tensor found, bool warns) -> ()
  doc: Counts a step as applied or, if found is set, as skipped, which it may warn of.
  autocast: follow
  derivatives: none

- op: _follow_schedule_(Tensor(a!) rate_factor, Tensor counters, int decay, int warmup_steps, int span, float gamma, float final_factor) -> ()
  doc: Sets the factor on the learning rate for the next step; span is the total of steps, or the period of a decay by gamma.
  autocast: follow
  derivatives: none
