# Random draws. Each is a function of the generator's seed and position and the element's index.

- op: uniform_(Tensor(a!) self, float from=0, float to=1, *, Generator? generator=None) -> Tensor(a!)
  doc: Fills self with draws from the uniform distribution on [from, to).
  autocast: follow
  positional: [from, to]
  derivatives:
    self: zeros_like(c, grad)

- op: randperm(int n, *, Generator? generator=None, ScalarType? dtype=None, Device? device=None) -> Tensor
  doc: Gives the numbers from 0 to n - 1 in random order, as i64 unless told otherwise.
  autocast: follow
  derivatives: none

- op: normal_(Tensor(a!) self, float mean=0, float std=1, *, Generator? generator=None) -> Tensor(a!)
  doc: Fills self with draws from a normal distribution.
  autocast: follow
  positional: [mean, std]
  derivatives:
    self: zeros_like(c, grad)

- op: normal.Tensor_Tensor(Tensor mean, Tensor std, *, Generator? generator=None) -> Tensor
  doc: Draws each element from a normal distribution of its own; mean and std broadcast.
  autocast: follow
  composite: true

- op: normal.Tensor_float(Tensor mean, float std=1, *, Generator? generator=None) -> Tensor
  doc: Draws each element from a normal distribution about its own mean.
  autocast: follow
  composite: true
  positional: [std]

- op: normal.float_Tensor(float mean, Tensor std, *, Generator? generator=None) -> Tensor
  doc: Draws each element from a normal distribution with its own standard deviation.
  autocast: follow
  composite: true

- op: normal.float_float(float mean, float std, int[] size, *, Generator? generator=None, ScalarType? dtype=None, Device? device=None) -> Tensor
  doc: Draws a tensor from a normal distribution, of f32 unless told otherwise.
  autocast: follow
  composite: true

- op: _truncated_normal_(Tensor(a!) self, float mean, float std, float a, float b, Generator? generator) -> Tensor(a!)
  doc: Fills self with normal draws that lie from a to b.
  autocast: follow
  derivatives:
    self: zeros_like(c, grad)

- op: random_.from(Tensor(a!) self, int from, int? to, *, Generator? generator=None) -> Tensor(a!)
  doc: Fills self with integers drawn evenly from [from, to), or up to the last that its type holds exactly.
  autocast: follow
  derivatives:
    self: zeros_like(c, grad)

- op: random_.to(Tensor(a!) self, int to, *, Generator? generator=None) -> Tensor(a!)
  doc: Fills self with integers drawn evenly from [0, to).
  autocast: follow
  composite: true

- op: random_(Tensor(a!) self, *, Generator? generator=None) -> Tensor(a!)
  doc: Fills self with integers drawn evenly from 0 to the last that its type holds exactly.
  autocast: follow
  composite: true

- op: rand(int[] size, *, Generator? generator=None, ScalarType? dtype=None, Device? device=None) -> Tensor
  doc: Draws a tensor from the uniform distribution on [0, 1), of f32 unless told otherwise.
  autocast: follow
  composite: true
  positional: [dtype]

- op: rand_like(Tensor self, *, Generator? generator=None, ScalarType? dtype=None, Device? device=None) -> Tensor
  doc: Draws a tensor like self from the uniform distribution on [0, 1).
  autocast: follow
  composite: true

- op: randn(int[] size, *, Generator? generator=None, ScalarType? dtype=None, Device? device=None) -> Tensor
  doc: Draws a tensor from the standard normal distribution, of f32 unless told otherwise.
  autocast: follow
  composite: true
  positional: [dtype]

- op: randn_like(Tensor self, *, Generator? generator=None, ScalarType? dtype=None, Device? device=None) -> Tensor
  doc: Draws a tensor like self from the standard normal distribution.
  autocast: follow
  composite: true

- op: randint(int high, int[] size, *, Generator? generator=None, ScalarType? dtype=None, Device? device=None) -> Tensor
  doc: Draws integers evenly from [0, high), as i64 unless told otherwise.
  autocast: follow
  composite: true

- op: randint.low(int low, int high, int[] size, *, Generator? generator=None, ScalarType? dtype=None, Device? device=None) -> Tensor
  name: randint_from
  doc: Draws integers evenly from [low, high), as i64 unless told otherwise.
  autocast: follow
  composite: true

- op: randint_like(Tensor self, int high, *, Generator? generator=None, ScalarType? dtype=None, Device? device=None) -> Tensor
  doc: Draws a tensor like self evenly from the integers in [0, high).
  autocast: follow
  composite: true

- op: randint_like.low(Tensor self, int low, int high, *, Generator? generator=None, ScalarType? dtype=None, Device? device=None) -> Tensor
  name: randint_like_from
  doc: Draws a tensor like self evenly from the integers in [low, high).
  autocast: follow
  composite: true

- op: bernoulli(Tensor self, *, Generator? generator=None) -> Tensor
  doc: Draws 1 with the probability that each element gives, and otherwise 0.
  autocast: follow
  variants: [out]
  derivatives:
    self: zeros_like(c, grad)

- op: bernoulli_.float(Tensor(a!) self, float p=0.5, *, Generator? generator=None) -> Tensor(a!)
  doc: Sets each element to 1 with probability p, and otherwise to 0.
  autocast: follow
  positional: [p]
  derivatives:
    self: zeros_like(c, grad)

- op: bernoulli_.Tensor(Tensor(a!) self, Tensor p, *, Generator? generator=None) -> Tensor(a!)
  doc: Sets each element to 1 with its own probability in p, which is broadcast, and otherwise to 0.
  autocast: follow
  composite: true

- op: multinomial(Tensor self, int num_samples, bool replacement=False, *, Generator? generator=None) -> Tensor
  doc: Draws i64 indices into each row of weights, which need not sum to one.
  autocast: follow
  variants: [out]
  positional: [replacement]
  derivatives: none

- op: dropout(Tensor input, float p=0.5, bool training=True, *, Generator? generator=None) -> Tensor
  doc: In training, multiplies each element by 0 with probability p, and otherwise by 1 / (1 - p).
  autocast: follow
  composite: true
  positional: [p, training]

- op: dropout_(Tensor(a!) self, float p=0.5, bool training=True, *, Generator? generator=None) -> Tensor(a!)
  name: apply_dropout_
  doc: Applies dropout to self.
  autocast: follow
  composite: true
  positional: [p, training]

- op: _dropout_with_mask(Tensor input, float p, Generator? generator) -> (Tensor output, Tensor mask)
  doc: Applies dropout, and tells which elements it kept.
  autocast: follow
  derivatives:
    input: op_dropout_backward(c, grad, mask, dropout_scale(1 - p))
    mask: none

- op: _dropout_backward(Tensor gradient, Tensor mask, float scale) -> Tensor
  doc: Computes gradient * mask * scale.
  autocast: follow
  pointwise: like_self
  derivatives:
    gradient: op_dropout_backward(c, grad, mask, scale)
    mask: none
