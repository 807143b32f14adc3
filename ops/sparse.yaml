# Embedding bags, and the ops under sparse gradients. Both are lists of entries, which mean
#
#     dense[rows[k]] += factors[k] * values[sources[k]]
#
# in the order of k, in f32 unless a tensor is f64. rows and sources are i64, and an entry with -1
# in either adds nothing. A lookup takes its values from the table, and its gradient swaps rows with
# sources. Entries may come in any order, but an op must first sort those whose rows do not ascend.
# No shape depends on the data, so a step reads nothing on the host.

- op: embedding_bag(Tensor input, Tensor weight, Tensor? offsets=None, *, Tensor? lengths=None, str mode="mean", bool sparse=False, Tensor? per_sample_weights=None, bool include_last_offset=False, int? padding_idx=None, ScalarType? dtype=None) -> Tensor
  doc: Takes the "sum", "mean" or "max" of the rows of weight that each bag of ids names; a bag is a row of input, or a part of it that offsets or lengths give, and an empty one gives zeros.
  autocast: follow
  composite: true
  converts: true
  positional: [offsets]

- op: embedding_bag_adagrad_(Tensor(a!) weight, Tensor(b!) moment, Tensor gradient, Tensor input, Tensor? offsets, float lr, *, Tensor? lengths=None, str mode="mean", Tensor? per_sample_weights=None, bool include_last_offset=False, int? padding_idx=None, float eps=1e-05, float weight_decay=0.0, bool stochastic_rounding=True, Tensor? grad_scale=None, Tensor? found_inf=None, Generator? generator=None) -> ()
  doc: Applies a step of row-wise Adagrad, with one moment for each row, to the rows that embedding_bag read, given the gradient of its result times grad_scale, unless found_inf is set.
  autocast: follow
  composite: true

- op: _embedding_bag(Tensor input, Tensor? offsets, Tensor? lengths, bool include_last_offset, int row_count, int? padding_idx) -> (Tensor ids, Tensor bags, Tensor divisors)
  name: embedding_bag_entries
  doc: Checks a batch of bags, and gives its ids with -1 for padding, the bag of each, and a column of the divisors of their means.
  autocast: follow
  derivatives: none

- op: _sum_rows(Tensor values, Tensor rows, Tensor sources, Tensor? factors, int row_count, ScalarType? dtype, bool sparse) -> Tensor
  doc: Makes the entries dense, rounding each sum once; sparse asks for a sparse gradient of values.
  autocast: follow
  cpu: {converts: true}
  derivatives:
    values: sum_rows_gradient(c, grad, values_shape, rows, sources, factors, sparse)
    rows: none
    sources: none
    factors: op_dot_rows(c, grad, values, rows, sources, factors_shape->dtype)

- op: _dot_rows(Tensor table, Tensor values, Tensor rows, Tensor sources, ScalarType? dtype) -> Tensor
  doc: Gives the dot product of table[rows[k]] and values[sources[k]] for each k.
  autocast: follow
  cpu: {converts: true}
  derivatives:
    table: op_sum_rows(c, values, rows, sources, grad, table_shape->sizes[0], table_shape->dtype, false)
    values: op_sum_rows(c, table, sources, rows, grad, values_shape->sizes[0], values_shape->dtype, false)
    rows: none
    sources: none

- op: _argmax_rows(Tensor values, Tensor rows, Tensor sources, int row_count) -> Tensor
  doc: Gives for each row and column the source of the first of the largest values, or -1 if there is none.
  autocast: follow
  cpu: {converts: true}
  derivatives: none

- op: _sort_entries(Tensor rows, Tensor sources, Tensor? factors, int row_count) -> (Tensor sorted_rows, Tensor sorted_sources, Tensor sorted_factors)
  doc: Sorts entries by row and keeps the order of equals; with no factors the last result is empty.
  autocast: follow
  derivatives:
    rows: none
    sources: none
    factors: unavailable

- op: _distinct_rows(Tensor rows, int row_count) -> (Tensor distinct, Tensor places, Tensor distinct_count)
  doc: Gives the distinct rows in order and then -1s, the place of each entry's row among them, and their count.
  autocast: follow
  derivatives: none

- op: _add_rows_(Tensor(a!) table, Tensor values, Tensor rows, Tensor sources, Tensor? factors, float alpha) -> ()
  doc: Adds alpha times the entries to the table.
  autocast: follow
  derivatives: none

- op: _measure_rows_(Tensor values, Tensor rows, Tensor sources, Tensor? factors, int row_count, Tensor? scale, Tensor(a!) found, Tensor(b!) norm) -> ()
  doc: Joins to norm the 2-norm of the rows' sums divided by scale, and sets found to 1 if any of those is infinite or NaN.
  autocast: follow
  derivatives: none

# The arguments mean what those of _fused_update_ do, and settings is one row. The moment chooses
# the rule: SGD has none, row-wise Adagrad one for each row, and Adagrad one for each element. On
# sorted entries and contiguous tensors the kernel allocates nothing, so a step cannot stop halfway.
- op: _update_rows_(Tensor(a!) table, Tensor(b!)? moment, Tensor values, Tensor rows, Tensor sources, Tensor? factors, Tensor(c!)? steps, int position, float[] settings, Tensor? rate_factor, Tensor? scale, Tensor? found, Tensor? norm, float max_norm, float max_value, Tensor? counters, int seed, bool stochastic) -> ()
  doc: Sums, unscales and clips the gradient of each row that an entry names and applies one step to it, unless found is set.
  autocast: follow
  derivatives: none
