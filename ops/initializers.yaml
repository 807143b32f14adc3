# The initializers of torch.nn.init, for weights [outputs, inputs, kernel...]. They record nothing.

- op: kaiming_uniform_(Tensor(a!) self, float a=0, str mode="fan_in", str nonlinearity="leaky_relu", Generator? generator=None) -> Tensor(a!)
  doc: Fills a weight with uniform draws of deviation gain / sqrt(fan), where a is leaky_relu's slope.
  autocast: follow
  composite: true

- op: xavier_uniform_(Tensor(a!) self, float gain=1, Generator? generator=None) -> Tensor(a!)
  doc: Fills a weight with uniform draws of deviation gain * sqrt(2 / (fan_in + fan_out)).
  autocast: follow
  composite: true

- op: kaiming_normal_(Tensor(a!) self, float a=0, str mode="fan_in", str nonlinearity="leaky_relu", Generator? generator=None) -> Tensor(a!)
  doc: Fills a weight with normal draws of deviation gain / sqrt(fan), where a is leaky_relu's slope.
  autocast: follow
  composite: true

- op: xavier_normal_(Tensor(a!) self, float gain=1, Generator? generator=None) -> Tensor(a!)
  doc: Fills a weight with normal draws of deviation gain * sqrt(2 / (fan_in + fan_out)).
  autocast: follow
  composite: true

- op: trunc_normal_(Tensor(a!) self, float mean=0, float std=1, float a=-2, float b=2, Generator? generator=None) -> Tensor(a!)
  doc: Fills a tensor with draws from the part of a normal distribution that lies from a to b.
  autocast: follow
  composite: true
