# Ops that lay a batch of sparse features out in columns. Example b has the next lengths[b] of the
# ids, and column k holds the feature wanted[k].

- op: sparse_to_dense(Tensor lengths, Tensor ids, Tensor values, int[] wanted, Scalar default_value=0) -> Tensor
  doc: Gives [examples, wanted, ...] with each example's value for each wanted id, or default_value; example b has the next lengths[b] ids and rows of values, and of a repeated id the last wins.
  autocast: follow
  composite: true
  positional: [default_value]

- op: sparse_to_dense_with_presence(Tensor lengths, Tensor ids, Tensor values, int[] wanted, Scalar default_value=0) -> (Tensor dense, Tensor presence)
  doc: Is sparse_to_dense, and also gives the bool mask [examples, wanted] of the features that are there.
  autocast: follow
  composite: true
  positional: [default_value]

- op: _sparse_to_dense(Tensor lengths, Tensor ids, Tensor values, int[] wanted, Scalar default_value) -> (Tensor dense, Tensor positions)
  name: find_features
  doc: Does sparse_to_dense, and tells which row of values each feature came from, or -1.
  autocast: follow
  derivatives:
    lengths: none
    ids: none
    values: find_features_backward(c, grad, values_shape, positions)

- op: sparse_to_ranges(Tensor lengths, Tensor ids, Tensor value_lengths, Tensor values, int[] wanted, Tensor? scores=None) -> Tensor
  doc: Is sparse_to_dense for lists, where feature i has the next value_lengths[i] of values and of scores; gives i64 [examples, wanted, 2] with each list's offset and length in them, or (0, 0).
  autocast: follow
  positional: [scores]
  cpu: {strided: [values, scores]}
  derivatives: none

- op: gather_ranges(Tensor self, Tensor ranges) -> (Tensor values, Tensor lengths)
  doc: Joins the runs of rows that ranges [..., 2] gives as offset and length, and lists their lengths, as an embedding bag takes them; the host reads their total.
  autocast: follow
  composite: true

- op: _gather_ranges(Tensor ranges, int limit, int count) -> (Tensor positions, Tensor lengths)
  name: range_positions
  doc: Checks that the ranges end by limit, and lists the first count positions that they cover, then -1s, and their lengths.
  autocast: follow
  derivatives: none
