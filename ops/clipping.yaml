# Gradient clipping. The norm stays a tensor, so that a step reads nothing on the host.

- op: get_total_norm(Tensor[] tensors, float norm_type=2.0) -> Tensor
  doc: Gives the norm of the tensors' norms, as f32, or as f64 if any of them is; no tensors give 0.
  autocast: follow
  positional: [norm_type]
  derivatives: none

- op: clip_tensors_with_norm_(Tensor(a!)[] tensors, float max_norm, Tensor total_norm) -> ()
  doc: Multiplies every element by max_norm / (total_norm + 1e-6), unless that is 1 or more.
  autocast: follow
  derivatives: none

- op: clip_tensors_by_value_(Tensor(a!)[] tensors, float clip_value) -> ()
  doc: Brings every element into the range from -clip_value to clip_value; a NaN stays.
  autocast: follow
  derivatives: none
