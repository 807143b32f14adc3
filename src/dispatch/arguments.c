#include "dispatch/arguments.h"

#include "core/device.h"
#include "core/value.h"
#include "generated/op_functions.h"

#include <inttypes.h>
#include <string.h>

static const hst_kind kind_of_type[] = {
    [ARGUMENT_TENSOR] = HST_KIND_TENSOR,   [ARGUMENT_TENSORS] = HST_KIND_TENSORS,
    [ARGUMENT_SCALAR] = HST_KIND_FLOAT,    [ARGUMENT_INT] = HST_KIND_INT,
    [ARGUMENT_INTS] = HST_KIND_INTS,       [ARGUMENT_FLOAT] = HST_KIND_FLOAT,
    [ARGUMENT_FLOATS] = HST_KIND_FLOATS,   [ARGUMENT_BOOL] = HST_KIND_BOOL,
    [ARGUMENT_TEXT] = HST_KIND_TEXT,       [ARGUMENT_DTYPE] = HST_KIND_DTYPE,
    [ARGUMENT_DEVICE] = HST_KIND_DEVICE,   [ARGUMENT_GENERATOR] = HST_KIND_GENERATOR,
    [ARGUMENT_SCALARS] = HST_KIND_SCALARS, [ARGUMENT_STREAM] = HST_KIND_STREAM,
};

static void widen_shorthand(hst_ctx *c, const struct op_argument *schema, hst_value *value,
                            int64_t repeated[HST_MAX_RANK]) {
    bool is_int = value->kind == HST_KIND_INT;
    bool is_one_int = value->kind == HST_KIND_INTS && value->count == 1 && value->as.integers;
    if (schema->type == ARGUMENT_FLOAT && is_int) {
        *value = box_float((double)value->as.integer);
    } else if (schema->type == ARGUMENT_INTS && (is_int || is_one_int)) {
        int64_t count = min_i64(max_i64(schema->fixed_count, 1), HST_MAX_RANK);
        for (int64_t i = 0; i < count; i++) {
            repeated[i] = is_int ? value->as.integer : value->as.integers[0];
        }
        *value = box_ints((struct ints){repeated, count});
    } else if (schema->type == ARGUMENT_GENERATOR && value->kind == HST_KIND_NONE) {
        *value = box_generator(c->generator);
    }
}

static bool check_kind(hst_ctx *c, const char *origin, const struct op_argument *schema,
                       const hst_value *value) {
    bool is_number = value->kind == HST_KIND_INT || value->kind == HST_KIND_BOOL;
    if (value->kind == kind_of_type[schema->type] ||
        (value->kind == HST_KIND_NONE && schema->optional) ||
        (schema->type == ARGUMENT_SCALAR && is_number)) {
        return true;
    }
    if (value->kind == HST_KIND_NONE &&
        (schema->type == ARGUMENT_TENSOR || schema->type == ARGUMENT_STREAM)) {
        context_fail(c, HST_ERR_HANDLE, origin, "%s is NULL", schema->name);
    } else {
        context_fail(c, HST_ERR_TYPE, origin, "%s must be %s, but is %s", schema->name,
                     schema->type == ARGUMENT_SCALAR ? "a number"
                                                     : kind_phrase(kind_of_type[schema->type]),
                     kind_phrase(value->kind));
    }
    return false;
}

static bool check_length(hst_ctx *c, const char *origin, const struct op_argument *schema,
                         const hst_value *value) {
    /* An empty list can stand for a default, and int[1] means a list of any length. */
    if (schema->fixed_count > 1 && value->kind == HST_KIND_INTS && value->count > 0 &&
        value->count != schema->fixed_count) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "%s must hold 1 or %d numbers, not %" PRId64,
                     schema->name, schema->fixed_count, value->count);
    }
    return context_ok(c);
}

/* As in PyTorch, a CPU tensor with no dimensions is a number to an op that only reads it. */
static bool may_be_elsewhere(const struct call *call, int index) {
    const hst_tensor *tensor = unbox_tensor(&call->arguments[index]);
    return tensor && !call->op->arguments[index].written &&
           (call->op == &descriptor_copy_ ||
            (tensor->array.rank == 0 && tensor_device(tensor) == HST_CPU));
}

static bool settle_mixed_devices(hst_ctx *c, struct call *call) {
    const struct op *op = call->op;
    int first = -1;
    call->is_mixed = true;
    for (int index = 0; index < op->argument_count; index++) {
        struct tensors tensors = unbox_tensors(&call->arguments[index]);
        for (int64_t i = 0; i < tensors.count && !may_be_elsewhere(call, index); i++) {
            hst_device device = tensor_device(tensors.at[i]);
            if (first < 0) {
                first = index;
                call->device = device;
            } else if (device != call->device) {
                context_fail(c, HST_ERR_ARGUMENT, op_title(op),
                             "its tensors must be on one device, but %s is on %s and %s is on %s",
                             op->arguments[first].name, hst_device_name(call->device),
                             index == first ? "another of them" : op->arguments[index].name,
                             hst_device_name(device));
                return false;
            }
        }
    }
    return true;
}

static bool find_device(hst_ctx *c, struct call *call) {
    hst_device named = HST_CPU;
    bool differ = false;
    for (int index = 0; index < call->op->argument_count; index++) {
        const hst_value *value = &call->arguments[index];
        if (value->kind == HST_KIND_DEVICE) {
            if (!device_check(c, op_title(call->op), value->as.integer)) {
                return false;
            }
            named = unbox_device(value);
        }
        struct tensors tensors = unbox_tensors(value);
        for (int64_t i = 0; i < tensors.count; i++) {
            hst_device device = tensor_device(tensors.at[i]);
            differ = differ || (call->device != HST_DEVICE_NONE && device != call->device);
            call->device = device;
        }
    }
    call->device = call->device == HST_DEVICE_NONE ? named : call->device;
    return !differ || settle_mixed_devices(c, call);
}

/* False for what is sure to hold only strided tensors on the CPU. */
static bool may_be_unusual(const hst_value *value) {
    return value->kind == HST_KIND_TENSOR
               ? tensor_device(value->as.tensor) != HST_CPU || tensor_is_sparse(value->as.tensor)
               : value->kind == HST_KIND_TENSORS || value->kind == HST_KIND_DEVICE;
}

static bool any_is_sparse(const struct call *call) {
    bool found = false;
    for (int index = 0; index < call->op->argument_count; index++) {
        struct tensors tensors = unbox_tensors(&call->arguments[index]);
        for (int64_t i = 0; i < tensors.count; i++) {
            found = found || tensor_is_sparse(tensors.at[i]);
        }
    }
    return found;
}

/* Most arguments pass this, and so would pass all the checks above unchanged. */
static bool is_ordinary(const struct op_argument *schema, const hst_value *value) {
    switch (value->kind) {
    case HST_KIND_TENSOR:
        return schema->type == ARGUMENT_TENSOR && object_is(value->as.tensor, &tensor_class) &&
               !may_be_unusual(value);
    case HST_KIND_BOOL:
    case HST_KIND_INT:
    case HST_KIND_FLOAT:
        return schema->type == ARGUMENT_SCALAR || value->kind == kind_of_type[schema->type];
    default:
        return false;
    }
}

bool call_check_arguments(hst_ctx *c, struct call *call) {
    const char *origin = op_title(call->op);
    bool must_search = false;
    for (int index = 0; index < call->op->argument_count; index++) {
        const struct op_argument *schema = &call->op->arguments[index];
        hst_value *value = &call->arguments[index];
        if (is_ordinary(schema, value)) {
            continue;
        }
        widen_shorthand(c, schema, value, call->repeated[index]);
        if (!check_kind(c, origin, schema, value) || !value_check(c, origin, schema->name, value) ||
            !check_length(c, origin, schema, value)) {
            return false;
        }
        must_search = must_search || may_be_unusual(value);
    }
    /* The lists of a foreach op may span devices, as long as each place keeps to one. */
    call->device = must_search ? HST_DEVICE_NONE : HST_CPU;
    call->is_mixed = false;
    call->has_sparse = must_search && any_is_sparse(call);
    return !must_search || call->op->element || find_device(c, call);
}

static bool rewrite_list(hst_ctx *c, struct call *call, int index, tensor_rewrite rewrite) {
    struct tensors given = unbox_tensors(&call->arguments[index]);
    hst_tensor **copy = NULL; /* the caller's array is not ours to change */
    for (int64_t i = 0; i < given.count; i++) {
        hst_tensor *tensor = rewrite(c, call, index, given.at[i]);
        if (tensor == given.at[i]) {
            continue;
        }
        if (!copy && (copy = scope_allocate(c, op_title(call->op), given.count, sizeof(void *)))) {
            memcpy(copy, given.at, given.count * sizeof(void *));
            call->arguments[index].as.tensors = copy;
        }
        if (!copy || !tensor) {
            return false;
        }
        copy[i] = tensor;
    }
    return true;
}

bool call_rewrite_tensors(hst_ctx *c, struct call *call, uint32_t mask, tensor_rewrite rewrite) {
    for (int index = 0; index < call->op->argument_count && context_ok(c); index++) {
        hst_value *value = &call->arguments[index];
        if (mask_has(mask, index) && value->kind == HST_KIND_TENSOR) {
            value->as.tensor = rewrite(c, call, index, value->as.tensor);
        } else if (mask_has(mask, index) && value->kind == HST_KIND_TENSORS) {
            rewrite_list(c, call, index, rewrite);
        }
    }
    return context_ok(c);
}
