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
