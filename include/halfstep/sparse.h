/* Sparse tensors: the gradients of tables of which a batch touches few rows.
 *
 * One has the sizes [rows, features] of its table, and costs memory and time only for its entries.
 * Entries that name the same row add up. Its type is the one that they add up in: f32, also for a
 * 16-bit table, or f64 for f64.
 *
 * These ops take one: detach, clone, to, zero_, neg, add and sub with a tensor of the same sizes,
 * mul and div by one number, and those that clip and unscale gradients. Any other, and whatever
 * reads or writes elements, fails with HST_ERR_UNSUPPORTED. Each tensor that is returned here
 * belongs to the innermost scope. */
#ifndef HALFSTEP_SPARSE_H
#define HALFSTEP_SPARSE_H

#include <halfstep/types.h>

typedef enum hst_layout {
    HST_LAYOUT_NONE = -1,
    HST_STRIDED = 0,
    HST_SPARSE_ROWS = 1,
} hst_layout;

/* Like the other queries of a tensor, it answers after an error too. */
HST_API hst_layout hst_tensor_layout(hst_ctx *c, hst_tensor *tensor);

/* A sparse [row_count, features] from copies of integer `rows` [count] and floating `values`
 * [count, features]. An entry whose row is -1 is left out, and any other that is out of range is
 * HST_ERR_INDEX. */
HST_API hst_tensor *hst_sparse_new(hst_ctx *c, hst_tensor *rows, hst_tensor *values,
                                   int64_t row_count);

/* A strided copy of a sparse tensor, or a strided tensor itself. */
HST_API hst_tensor *hst_to_dense(hst_ctx *c, hst_tensor *tensor);

/* The rest fail with HST_ERR_TYPE for a strided tensor. */

/* An equal tensor with one entry for each row that is named, in ascending order; the same tensor if
 * it is so already. It waits for the device, since the number of rows depends on the data. */
HST_API hst_tensor *hst_sparse_coalesce(hst_ctx *c, hst_tensor *tensor);
HST_API bool hst_sparse_is_coalesced(hst_ctx *c, hst_tensor *tensor);

/* A copy of the rows, i64 [count], and the values, [count, features], which share their elements
 * with the tensor until an op writes it. Both fail with HST_ERR_STATE unless it is coalesced. */
HST_API hst_tensor *hst_sparse_rows(hst_ctx *c, hst_tensor *tensor);
HST_API hst_tensor *hst_sparse_values(hst_ctx *c, hst_tensor *tensor);

#endif
