#include "ops/sparse_call.h"

#include "autograd/record.h"
#include "generated/op_functions.h"
#include "ops/sparse_lists.h"
#include "ops/sparse_tensor.h"

#include <halfstep/sparse.h>

static hst_tensor *argument(const struct call *call, int index) {
    return unbox_tensor(&call->arguments[index]);
}

static hst_tensor *refuse(hst_ctx *c, const struct call *call) {
    for (int index = 0; index < call->op->argument_count; index++) {
        struct tensors tensors = unbox_tensors(&call->arguments[index]);
        for (int64_t i = 0; i < tensors.count; i++) {
            if (tensor_is_sparse(tensors.at[i])) {
                tensor_refuse_sparse(c, op_title(call->op), call->op->arguments[index].name,
                                     tensors.at[i]);
            }
        }
    }
    return NULL;
}

/* The entries as the call's outcome: a new tensor like `model`, or written to it. */
static hst_tensor *deliver(hst_ctx *c, const struct call *call, hst_tensor *model,
                           struct sparse entries) {
    if (call->op->form == FORM_FUNCTIONAL) {
        return sparse_tensor_new(c, op_title(call->op), entries, model->array.sizes[0],
                                 model->array.dtype);
    }
    sparse_replace(c, model, entries);
    return NULL;
}

/* Scaled in 16 bits, small values would vanish and large ones overflow. */
static hst_tensor *wide_values(hst_ctx *c, const hst_tensor *tensor) {
    return op_to(c, tensor->storage->sparse->values, tensor->array.dtype);
}

static struct sparse with_values(const hst_tensor *tensor, hst_tensor *values) {
    struct sparse entries = *tensor->storage->sparse;
    entries.values = values;
    return entries;
}

static hst_tensor *clone(hst_ctx *c, const struct call *call) {
    hst_tensor *self = argument(call, 0);
    return deliver(c, call, self, with_values(self, op_clone(c, self->storage->sparse->values)));
}

/* Entries with a history, as backward with create_graph makes them, cannot be shared without it. */
static hst_tensor *detach(hst_ctx *c, const struct call *call) {
    hst_tensor *self = argument(call, 0);
    struct sparse entries = *self->storage->sparse;
    if (!entries.values->edge.node && !(entries.factors && entries.factors->edge.node)) {
        return scope_adopt(c, tensor_alias(c, op_title(call->op), self->storage, &self->array));
    }
    entries.values = op_clone(c, op_detach(c, entries.values));
    entries.factors = entries.factors ? op_detach(c, entries.factors) : NULL;
    return deliver(c, call, self, entries);
}

static hst_tensor *to_type(hst_ctx *c, const struct call *call) {
    hst_tensor *self = argument(call, 0);
    hst_dtype dtype = (hst_dtype)call->arguments[1].as.integer;
    if (dtype == self->array.dtype) {
        return self;
    }
    if (dtype != sparse_type_for(dtype)) {
        context_fail(c, HST_ERR_TYPE, op_title(call->op),
                     "a sparse tensor is f32 or f64, so it cannot become %s; make it dense first",
                     hst_dtype_name(dtype));
    }
    struct sparse entries = *self->storage->sparse;
    entries.values = op_to_copy(c, entries.values, dtype, true);
    entries.factors = entries.factors ? op_to(c, entries.factors, dtype) : NULL;
    return sparse_tensor_new(c, op_title(call->op), entries, self->array.sizes[0], dtype);
}

static hst_tensor *to_device(hst_ctx *c, const struct call *call) {
    hst_tensor *self = argument(call, 0);
    hst_device device = unbox_device(&call->arguments[1]);
    if (device == tensor_device(self)) {
        return self;
    }
    struct sparse entries = *self->storage->sparse;
    entries.rows = op_to_device(c, entries.rows, device);
    entries.sources = op_to_device(c, entries.sources, device);
    entries.factors = entries.factors ? op_to_device(c, entries.factors, device) : NULL;
    entries.values = op_to_device(c, entries.values, device);
    return deliver(c, call, self, entries);
}

static hst_tensor *zero(hst_ctx *c, const struct call *call) {
    hst_tensor *self = argument(call, 0);
    hst_tensor *none = op_zeros(c, INTS(0), HST_I64, call->device);
    hst_tensor *values =
        op_zeros(c, INTS(0, self->array.sizes[1]), self->array.dtype, call->device);
    return deliver(c, call, self, (struct sparse){none, none, NULL, values, SPARSE_COALESCED});
}

static hst_tensor *negate(hst_ctx *c, const struct call *call) {
    hst_tensor *self = argument(call, 0);
    return deliver(c, call, self, with_values(self, op_neg(c, self->storage->sparse->values)));
}

static hst_tensor *multiply_by_number(hst_ctx *c, const struct call *call) {
    hst_tensor *self = argument(call, 0);
    hst_tensor *values = op_mul_scalar(c, wide_values(c, self), unbox_scalar(&call->arguments[1]));
    return deliver(c, call, self, with_values(self, values));
}

static hst_tensor *divide_by_number(hst_ctx *c, const struct call *call) {
    hst_tensor *self = argument(call, 0);
    hst_tensor *values = op_div_scalar(c, wide_values(c, self), unbox_scalar(&call->arguments[1]));
    return deliver(c, call, self, with_values(self, values));
}

static hst_tensor *multiply(hst_ctx *c, const struct call *call) {
    bool is_swapped = call->op->form == FORM_FUNCTIONAL && !tensor_is_sparse(argument(call, 0));
    hst_tensor *self = argument(call, is_swapped);
    hst_tensor *factor = argument(call, !is_swapped);
    if (factor->array.rank > 0) {
        return refuse(c, call);
    }
    return deliver(c, call, self, with_values(self, op_mul(c, wide_values(c, self), factor)));
}

static hst_tensor *divide(hst_ctx *c, const struct call *call) {
    hst_tensor *self = argument(call, 0);
    hst_tensor *divisor = argument(call, 1);
    if (divisor->array.rank > 0) {
        return refuse(c, call);
    }
    return deliver(c, call, self, with_values(self, op_div(c, wide_values(c, self), divisor)));
}

static hst_tensor *add_to_sparse(hst_ctx *c, const struct call *call, hst_tensor *self,
                                 hst_tensor *other, double alpha) {
    if (call->op->form == FORM_FUNCTIONAL) {
        self = op_to(c, self, dtype_promote(self->array.dtype, other->array.dtype));
    }
    if (!self) {
        return NULL;
    }
    other = op_to(c, other, self->array.dtype);
    other = alpha == 1 ? other : op_mul_scalar(c, other, hst_float(alpha));
    return other ? deliver(c, call, self, sparse_joined(c, self, *other->storage->sparse)) : NULL;
}

static void add_to_strided(hst_ctx *c, hst_tensor *table, hst_tensor *other, double alpha) {
    if (table && table->array.dtype != HST_F64) {
        other = op_to(c, other, HST_F32);
    }
    if (!table || !other) {
        return;
    }
    const struct sparse *entries = other->storage->sparse;
    bool has_history = tensor_requires_grad(table) || tensor_requires_grad(entries->values) ||
                       (entries->factors && tensor_requires_grad(entries->factors));
    if (c->modes.grad_enabled && has_history) {
        op_add_(c, table, hst_to_dense(c, other), hst_float(alpha));
    } else {
        op_add_rows_(c, table, entries->values, entries->rows, entries->sources, entries->factors,
                     alpha);
    }
}

static hst_tensor *add_times(hst_ctx *c, const struct call *call, double sign) {
    hst_tensor *self = argument(call, 0);
    hst_tensor *other = argument(call, 1);
    double alpha = sign * scalar_to_f64(unbox_scalar(&call->arguments[2]));
    if (!array_same_sizes(&self->array, &other->array)) {
        context_fail(c, HST_ERR_SHAPE, op_title(call->op),
                     "a sparse tensor does not broadcast, but self is %s and other is %s",
                     describe_array(&self->array).text, describe_array(&other->array).text);
        return NULL;
    }
    if (tensor_is_sparse(self) && tensor_is_sparse(other)) {
        return add_to_sparse(c, call, self, other, alpha);
    }
    if (call->op->form != FORM_FUNCTIONAL) {
        if (tensor_is_sparse(self)) {
            return refuse(c, call);
        }
        add_to_strided(c, self, other, alpha);
        return NULL;
    }
    hst_dtype dtype = dtype_promote(self->array.dtype, other->array.dtype);
    if (tensor_is_sparse(self)) {
        return op_add(c, hst_to_dense(c, self), other, hst_float(alpha));
    }
    hst_tensor *sum = op_to_copy(c, self, dtype, true);
    add_to_strided(c, sum, other, alpha);
    return sum;
}

static hst_tensor *add(hst_ctx *c, const struct call *call) {
    return add_times(c, call, 1);
}

static hst_tensor *subtract(hst_ctx *c, const struct call *call) {
    return add_times(c, call, -1);
}

static hst_tensor *record_stream(hst_ctx *c, const struct call *call) {
    const struct sparse *entries = argument(call, 0)->storage->sparse;
    hst_tensor *parts[] = {entries->rows, entries->sources, entries->values, entries->factors};
    for (int i = 0; i < COUNT_OF(parts) && parts[i]; i++) {
        op_record_stream(c, parts[i], call->arguments[1].as.stream);
    }
    return NULL;
}

static const struct {
    const struct op *op;
    hst_tensor *(*run)(hst_ctx *c, const struct call *call);
} served[] = {
    {&descriptor_to, to_type},
    {&descriptor_to_device, to_device},
    {&descriptor_clone, clone},
    {&descriptor_detach, detach},
    {&descriptor_zero_, zero},
    {&descriptor_neg, negate},
    {&descriptor_neg_, negate},
    {&descriptor_add, add},
    {&descriptor_add_, add},
    {&descriptor_sub, subtract},
    {&descriptor_sub_, subtract},
    {&descriptor_mul, multiply},
    {&descriptor_mul_, multiply},
    {&descriptor_mul_scalar, multiply_by_number},
    {&descriptor_mul_scalar_, multiply_by_number},
    {&descriptor_div, divide},
    {&descriptor_div_, divide},
    {&descriptor_div_scalar, divide_by_number},
    {&descriptor_div_scalar_, divide_by_number},
    {&descriptor_get_total_norm, sparse_total_norm},
    {&descriptor_clip_tensors_with_norm_, sparse_clip_with_norm},
    {&descriptor_clip_tensors_by_value_, sparse_clip_by_value},
    {&descriptor_find_non_finite, sparse_find_non_finite},
    {&descriptor_unscale_, sparse_unscale},
    {&descriptor_record_stream, record_stream},
};

hst_tensor *sparse_call(hst_ctx *c, const struct call *call) {
    for (int i = 0; i < COUNT_OF(served); i++) {
        if (served[i].op == call->op) {
            hst_scope scope = scope_begin_bookkeeping(c, c->modes.grad_enabled);
            hst_tensor *result = scope ? object_retain(served[i].run(c, call)) : NULL;
            hst_scope_end(c, scope);
            return result;
        }
    }
    return refuse(c, call);
}
