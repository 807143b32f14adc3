# Fake quantization: floats rounded to the levels of a symmetric integer type, for training that is
# aware of it. The gradient passes straight through.

- op: fake_quantize_abs_max(Tensor self, int bits=8) -> Tensor
  doc: Rounds to the nearest of 2^bits - 1 even levels, which span the largest magnitude in self.
  autocast: low
  composite: true
  positional: [bits]

- op: fake_quantize_moving_average(Tensor self, Tensor(a!) scale, Tensor(b!) accum, Tensor(c!) state, int bits=8, float rate=0.9, bool training=True) -> Tensor
  doc: Rounds to 2^bits - 1 even levels from -scale to scale, where in training a finite batch first sets accum to rate * accum + max(abs(self)), state to rate * state + 1 and scale to accum / state.
  autocast: low
  composite: true
  converts: true
  positional: [training]

- op: _fake_quantize(Tensor self, Tensor scale, float levels) -> Tensor
  doc: Rounds to a multiple of scale / levels from -scale to scale; what is not finite stays.
  autocast: follow
  pointwise: like_self
  derivatives:
    self: grad
    scale: none
