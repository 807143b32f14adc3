/* The sums of the rows take many times the room of the bags' gradients, so they are stored only for
 * what is neither linear nor the 2-norm. */
#include "ops/sparse_lists.h"

#include "generated/op_functions.h"
#include "ops/sparse_tensor.h"

/* It may give the tensor other entries, but not another value. */
typedef hst_tensor *(*stand_in)(hst_ctx *c, hst_tensor *tensor);

/* The call's list, with stand-ins for the sparse tensors. No other argument may be one. */
static struct tensors strided_list(hst_ctx *c, const struct call *call, stand_in replace) {
    const struct op *op = call->op;
    for (int index = 1; index < op->argument_count; index++) {
        const hst_tensor *tensor = unbox_tensor(&call->arguments[index]);
        if (tensor && tensor_is_sparse(tensor)) {
            tensor_refuse_sparse(c, op_title(op), op->arguments[index].name, tensor);
        }
    }
    struct tensors given = unbox_tensors(&call->arguments[0]);
    hst_tensor **strided = scope_allocate(c, op_title(op), given.count, sizeof(void *));
    for (int64_t i = 0; strided && i < given.count; i++) {
        strided[i] = tensor_is_sparse(given.at[i]) ? replace(c, given.at[i]) : given.at[i];
    }
    return (struct tensors){strided, given.count};
}

static hst_tensor *sums(hst_ctx *c, hst_tensor *tensor) {
    return sparse_summed(c, tensor).values;
}

static hst_tensor *own_sums(hst_ctx *c, hst_tensor *tensor) {
    sparse_replace(c, tensor, sparse_summed(c, tensor));
    return tensor->storage->sparse->values;
}

/* Sorted too, so that later passes over the entries need not be. */
static hst_tensor *own_wide_values(hst_ctx *c, hst_tensor *tensor) {
    struct sparse entries = sparse_sorted(c, tensor);
    entries.values = op_to(c, entries.values, tensor->array.dtype);
    sparse_replace(c, tensor, entries);
    return entries.values;
}

/* Returns the 2-norm of the tensor over `scale`, and raises `found` if that is not all finite. */
static hst_tensor *measure(hst_ctx *c, const hst_tensor *tensor, hst_tensor *scale,
                           hst_tensor *found) {
    const struct sparse *entries = tensor->storage->sparse;
    hst_tensor *norm = op_zeros(c, EMPTY_INTS, HST_F64, tensor_device(tensor));
    op_measure_rows_(c, entries->values, entries->rows, entries->sources, entries->factors,
                     tensor->array.sizes[0], scale, found, norm);
    return norm;
}

static hst_tensor *two_norm(hst_ctx *c, hst_tensor *tensor) {
    hst_tensor *found = op_zeros(c, EMPTY_INTS, HST_F32, tensor_device(tensor));
    return op_to(c, measure(c, tensor, NULL, found), tensor->array.dtype);
}

hst_tensor *sparse_total_norm(hst_ctx *c, const struct call *call) {
    double order = call->arguments[1].as.real;
    if (order < 0) {
        context_fail(c, HST_ERR_UNSUPPORTED, op_title(call->op),
                     "a norm of order %g depends on the rows that a sparse tensor leaves out; make "
                     "it dense",
                     order);
    }
    return op_get_total_norm(c, strided_list(c, call, order == 2 ? two_norm : sums), order);
}

hst_tensor *sparse_clip_with_norm(hst_ctx *c, const struct call *call) {
    op_clip_tensors_with_norm_(c, strided_list(c, call, own_wide_values),
                               call->arguments[1].as.real, unbox_tensor(&call->arguments[2]));
    return NULL;
}

hst_tensor *sparse_clip_by_value(hst_ctx *c, const struct call *call) {
    op_clip_tensors_by_value_(c, strided_list(c, call, own_sums), call->arguments[1].as.real);
    return NULL;
}

hst_tensor *sparse_find_non_finite(hst_ctx *c, const struct call *call) {
    op_find_non_finite(c, strided_list(c, call, sums), unbox_tensor(&call->arguments[1]),
                       unbox_tensor(&call->arguments[2]));
    return NULL;
}

/* A value that no entry takes need not be finite, so the flag that dividing it raises is dropped.
 * The verdict comes first, and the one call that divides comes after all that needs memory. */
hst_tensor *sparse_unscale(hst_ctx *c, const struct call *call) {
    struct tensors given = unbox_tensors(&call->arguments[0]);
    hst_tensor *scale = unbox_tensor(&call->arguments[1]);
    hst_tensor *found = unbox_tensor(&call->arguments[2]);
    struct tensors strided = strided_list(c, call, own_wide_values);
    hst_tensor *verdict = op_clone(c, found);
    for (int64_t i = 0; i < given.count; i++) {
        if (tensor_is_sparse(given.at[i])) {
            measure(c, given.at[i], scale, verdict);
        } else {
            op_find_non_finite(c, TENSORS(given.at[i]), scale, verdict);
        }
    }
    op_unscale_(c, strided, scale, found);
    op_copy_(c, found, verdict);
    return NULL;
}
