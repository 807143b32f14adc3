/* The algebra of sparse tensors, written in ops on their entries. What these return belongs to the
 * innermost scope, and is of no use after an error. */
#ifndef OPS_SPARSE_TENSOR_H
#define OPS_SPARSE_TENSOR_H

#include "core/sparse.h"

/* The gradient of a table of `table_type`. It shares nothing with `entries`, which may lie in the
 * caller's own buffers. */
hst_tensor *sparse_from_entries(hst_ctx *c, const char *origin, struct sparse entries,
                                int64_t row_count, hst_dtype table_type);

/* The entries of `tensor` sorted by row, and summed by row. Neither reads anything on the host. */
struct sparse sparse_sorted(hst_ctx *c, const hst_tensor *tensor);
struct sparse sparse_summed(hst_ctx *c, const hst_tensor *tensor);

/* The entries of `tensor` and then `more`, with values of their own. */
struct sparse sparse_joined(hst_ctx *c, const hst_tensor *tensor, struct sparse more);

#endif
