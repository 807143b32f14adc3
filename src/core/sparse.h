/* The sparse layout. Its entries lie in the storage, so every alias of a sparse tensor is sparse.
 * The tensor's array has the sizes and the type, and no data. */
#ifndef CORE_SPARSE_H
#define CORE_SPARSE_H

#include "core/tensor.h"

enum sparse_order {
    SPARSE_UNSORTED,
    SPARSE_SORTED, /* the rows ascend */
    /* No row is named twice, and `values` holds the sums, in the tensor's type. So that no shape
     * depends on the data, entries that are left out may come last, with zeros. */
    SPARSE_SUMMED,
    SPARSE_COALESCED, /* summed and sorted, with none left out */
};

/* The tensor is zeros, with factors[k] * values[sources[k]] added to row rows[k] for each k in
 * turn. An entry whose row or source is -1 is left out. Only `values` is ever written in place, so
 * only it is never shared between two of these. */
struct sparse {
    hst_tensor *rows, *sources; /* i64 [entries] */
    hst_tensor *factors;        /* floating [entries], or NULL for ones */
    hst_tensor *values;         /* row-major [any, features], in the tensor's type or 16 bits */
    enum sparse_order order;
};

/* The type of a table's sparse gradient. */
static inline hst_dtype sparse_type_for(hst_dtype table) {
    return table == HST_F64 ? HST_F64 : HST_F32;
}

/* A tensor that retains the entries' parts, owned by the innermost scope. */
hst_tensor *sparse_tensor_new(hst_ctx *c, const char *origin, struct sparse entries,
                              int64_t row_count, hst_dtype dtype);

/* Gives the tensor and its aliases other entries, unless there is an error. */
void sparse_replace(hst_ctx *c, hst_tensor *tensor, struct sparse entries);

#endif
