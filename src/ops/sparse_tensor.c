#include "ops/sparse_tensor.h"

#include "autograd/record.h"
#include "generated/op_functions.h"

#include <halfstep/sparse.h>

static int64_t length_of(const hst_tensor *part) {
    return part->array.sizes[0];
}

static struct sparse sort(hst_ctx *c, struct sparse entries, int64_t row_count) {
    if (entries.order == SPARSE_SORTED || entries.order == SPARSE_COALESCED) {
        return entries;
    }
    struct results sorted =
        op_sort_entries(c, entries.rows, entries.sources, entries.factors, row_count);
    return (struct sparse){sorted.at[0], sorted.at[1], entries.factors ? sorted.at[2] : NULL,
                           entries.values, SPARSE_SORTED};
}

/* The step would sort the entries anyway, and sorting them here spares it and a copy of the ids. */
hst_tensor *sparse_from_entries(hst_ctx *c, const char *origin, struct sparse entries,
                                int64_t row_count, hst_dtype table_type) {
    if (!context_ok(c)) {
        return NULL;
    }
    hst_dtype dtype = sparse_type_for(table_type);
    hst_dtype given = entries.values->array.dtype;
    if (c->modes.grad_enabled && entries.factors && tensor_requires_grad(entries.factors)) {
        /* A sort would cut them off from their history. */
        entries.rows = op_clone(c, entries.rows);
        entries.sources = op_clone(c, entries.sources);
        entries.factors = op_clone(c, entries.factors);
    } else {
        entries = sort(c, entries, row_count);
    }
    entries.values = op_to_copy(c, entries.values,
                                dtype == HST_F32 && dtype_is_low(given) ? given : dtype, true);
    return sparse_tensor_new(c, origin, entries, row_count, dtype);
}

struct sparse sparse_sorted(hst_ctx *c, const hst_tensor *tensor) {
    return sort(c, *tensor->storage->sparse, tensor->array.sizes[0]);
}

/* For SPARSE_COALESCED the number of rows is read on the host; otherwise it is the most possible.
 */
static struct sparse sum(hst_ctx *c, struct sparse entries, const struct array *shape,
                         enum sparse_order order) {
    if (entries.order >= order || !context_ok(c)) {
        return entries;
    }
    int64_t count = min_i64(length_of(entries.rows), shape->sizes[0]);
    hst_device device = tensor_device(entries.rows);
    hst_tensor *is_left_out = op_lt_scalar(c, entries.sources, hst_int(0));
    struct results distinct = op_distinct_rows(
        c, op_masked_fill(c, entries.rows, is_left_out, hst_int(-1)), shape->sizes[0]);
    if (order == SPARSE_COALESCED) {
        hst_tensor_read(c, distinct.at[2], &count, 1, HST_I64);
    }
    return (struct sparse){
        .rows = op_clone(c, op_narrow(c, distinct.at[0], 0, 0, count)),
        .sources = op_arange(c, hst_int(count), HST_I64, device),
        .values = op_sum_rows(c, entries.values, distinct.at[1], entries.sources, entries.factors,
                              count, shape->dtype, false),
        .order = order,
    };
}

struct sparse sparse_summed(hst_ctx *c, const hst_tensor *tensor) {
    return sum(c, *tensor->storage->sparse, &tensor->array, SPARSE_SUMMED);
}

static hst_tensor *factors_of(hst_ctx *c, const struct sparse *entries) {
    return entries->factors
               ? entries->factors
               : op_ones(c, INTS(length_of(entries->rows)), HST_F32, tensor_device(entries->rows));
}

struct sparse sparse_joined(hst_ctx *c, const hst_tensor *tensor, struct sparse more) {
    const struct sparse *first = tensor->storage->sparse;
    if (!context_ok(c)) {
        return more;
    }
    hst_tensor *sources =
        op_add_scalar(c, more.sources, hst_int(length_of(first->values)), hst_int(1));
    op_masked_fill_(c, sources, op_lt_scalar(c, more.sources, hst_int(0)), hst_int(-1));
    struct sparse joined = {
        .rows = op_cat(c, TENSORS(first->rows, more.rows), 0),
        .sources = op_cat(c, TENSORS(first->sources, sources), 0),
        .values = op_cat(c, TENSORS(first->values, more.values), 0),
    };
    if (first->factors || more.factors) {
        joined.factors = op_cat(c, TENSORS(factors_of(c, first), factors_of(c, &more)), 0);
    }
    /* However many batches accumulate, the gradient stays within a few times its dense size. */
    int64_t row_count = tensor->array.sizes[0];
    bool is_bulky = context_ok(c) && (length_of(joined.values) > 2 * row_count ||
                                      length_of(joined.rows) > array_count(&tensor->array));
    return is_bulky ? sum(c, joined, &tensor->array, SPARSE_SUMMED) : joined;
}

hst_tensor *hst_sparse_new(hst_ctx *c, hst_tensor *rows, hst_tensor *values, int64_t row_count) {
    if (!tensor_accepts(c, __func__, "rows", rows) ||
        !tensor_accepts(c, __func__, "values", values)) {
        return NULL;
    }
    hst_dtype row_type = rows->array.dtype;
    bool have_types =
        (row_type == HST_I64 || row_type == HST_I32) && dtype_is_float(values->array.dtype);
    if (!have_types || rows->array.rank != 1 || values->array.rank != 2 ||
        length_of(rows) != length_of(values)) {
        context_fail(c, have_types ? HST_ERR_SHAPE : HST_ERR_TYPE, __func__,
                     "rows must be integer [count] and values floating [count, features], but they "
                     "are %s and %s",
                     describe_array(&rows->array).text, describe_array(&values->array).text);
        return NULL;
    }
    hst_scope scope = scope_begin_bookkeeping(c, c->modes.grad_enabled);
    struct sparse entries = {
        .rows = op_to(c, rows, HST_I64),
        .sources = op_arange(c, hst_int(length_of(rows)), HST_I64, tensor_device(values)),
        .values = values,
    };
    return hst_scope_return(
        c, scope, sparse_from_entries(c, __func__, entries, row_count, values->array.dtype));
}

hst_tensor *hst_to_dense(hst_ctx *c, hst_tensor *tensor) {
    if (!tensor_accepts_any_layout(c, __func__, "tensor", tensor)) {
        return NULL;
    }
    const struct sparse *entries = tensor->storage->sparse;
    if (!entries) {
        return scope_share(c, tensor);
    }
    hst_scope scope = scope_begin_bookkeeping(c, c->modes.grad_enabled);
    return hst_scope_return(c, scope,
                            op_sum_rows(c, entries->values, entries->rows, entries->sources,
                                        entries->factors, tensor->array.sizes[0],
                                        tensor->array.dtype, false));
}

/* NULL after an error. */
static const struct sparse *entries_of(hst_ctx *c, const char *origin, const hst_tensor *tensor,
                                       enum sparse_order least) {
    if (!tensor_accepts_any_layout(c, origin, "tensor", tensor)) {
        return NULL;
    }
    const struct sparse *entries = tensor->storage->sparse;
    if (!entries) {
        context_fail(c, HST_ERR_TYPE, origin, "the tensor must be sparse, but is a strided %s",
                     describe_array(&tensor->array).text);
    } else if (entries->order < least) {
        context_fail(c, HST_ERR_STATE, origin,
                     "the tensor may name a row several times; coalesce it first");
    }
    return context_ok(c) ? entries : NULL;
}

hst_tensor *hst_sparse_coalesce(hst_ctx *c, hst_tensor *tensor) {
    const struct sparse *entries = entries_of(c, __func__, tensor, SPARSE_UNSORTED);
    if (!entries || entries->order == SPARSE_COALESCED) {
        return entries ? scope_share(c, tensor) : NULL;
    }
    hst_scope scope = scope_begin_bookkeeping(c, c->modes.grad_enabled);
    struct sparse coalesced = sum(c, *entries, &tensor->array, SPARSE_COALESCED);
    return hst_scope_return(
        c, scope,
        sparse_tensor_new(c, __func__, coalesced, tensor->array.sizes[0], tensor->array.dtype));
}

bool hst_sparse_is_coalesced(hst_ctx *c, hst_tensor *tensor) {
    const struct sparse *entries = entries_of(c, __func__, tensor, SPARSE_UNSORTED);
    return entries && entries->order == SPARSE_COALESCED;
}

hst_tensor *hst_sparse_rows(hst_ctx *c, hst_tensor *tensor) {
    const struct sparse *entries = entries_of(c, __func__, tensor, SPARSE_COALESCED);
    return entries ? op_clone(c, entries->rows) : NULL;
}

/* A view, since with the entries' own handle a caller could change their sizes. */
hst_tensor *hst_sparse_values(hst_ctx *c, hst_tensor *tensor) {
    const struct sparse *entries = entries_of(c, __func__, tensor, SPARSE_COALESCED);
    return entries ? op_narrow(c, entries->values, 0, 0, length_of(entries->values)) : NULL;
}
