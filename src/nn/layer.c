#include "nn/layer.h"

#include "ops/call.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

struct bound_op {
    const struct op *op;
    int input_count;
    int training_index;    /* the argument that follows the module's mode, or -1 */
    hst_value arguments[]; /* the settings and the defaults, which it owns */
};

static void free_bound_op(void *user) {
    struct bound_op *bound = user;
    for (int index = 0; bound && index < bound->op->argument_count; index++) {
        value_clear(&bound->arguments[index]);
    }
    free(bound);
}

static int find_argument(const struct op *op, const char *name) {
    int index = op->argument_count - 1;
    while (index >= 0 && strcmp(op->arguments[index].name, name) != 0) {
        index--;
    }
    return index;
}

static struct bound_op *bind_op(hst_ctx *c, const char *kind, const struct op *op, int input_count,
                                const struct layer_setting *settings) {
    struct bound_op *bound =
        context_allocate(c, kind, 1, sizeof *bound + op->argument_count * sizeof(hst_value));
    if (!bound) {
        return NULL;
    }
    *bound = (struct bound_op){op, input_count, find_argument(op, "training")};
    for (int index = input_count; index < op->argument_count; index++) {
        value_copy(c, kind, &bound->arguments[index], &op->arguments[index].default_value);
    }
    for (; settings->name && context_ok(c); settings++) {
        if (settings->value.kind == HST_KIND_NONE) {
            continue;
        }
        int index = find_argument(op, settings->name);
        if (index < 0) {
            context_fail(c, HST_ERR_ARGUMENT, kind, "it takes no %s", settings->name);
        } else if (!mask_has(op->tensor_inputs, index) &&
                   value_check(c, kind, settings->name, &settings->value)) {
            bound->training_index = index == bound->training_index ? -1 : bound->training_index;
            value_clear(&bound->arguments[index]);
            value_copy(c, kind, &bound->arguments[index], &settings->value);
        }
    }
    return bound;
}

static void call_op(hst_ctx *c, hst_module *self, hst_list *inputs, hst_list *outputs, void *user) {
    const struct bound_op *bound = user;
    const struct op *op = bound->op;
    if (inputs->count != bound->input_count) {
        context_fail(c, HST_ERR_TYPE, module_kind(self), "it takes %d %s, but was given %" PRId64,
                     bound->input_count, bound->input_count == 1 ? "input" : "inputs",
                     inputs->count);
        return;
    }
    hst_value arguments[OP_MAX_ARGUMENTS];
    for (int index = 0; index < op->argument_count; index++) {
        if (index < bound->input_count) {
            arguments[index] = inputs->entries[index].value;
        } else if (mask_has(op->tensor_inputs, index)) {
            arguments[index] = box_tensor(module_own_tensor(self, op->arguments[index].name));
        } else if (index == bound->training_index) {
            arguments[index] = box_bool(self->is_training);
        } else {
            arguments[index] = bound->arguments[index];
        }
    }
    hst_value results[OP_MAX_RETURNS];
    if (op_call(c, op, arguments, results) == HST_OK) {
        hst_list_append(c, outputs, NULL, &results[0]);
    }
}

hst_module *layer_of_op(hst_ctx *c, const char *kind, const char *op_name, int input_count,
                        const struct layer_setting *settings) {
    hst_scope scope = hst_scope_begin(c);
    const struct op *op = op_of_handle(hst_op_find(c, op_name));
    struct bound_op *bound = op ? bind_op(c, kind, op, input_count, settings) : NULL;
    hst_module *module = hst_module_new(c, kind, call_op, bound, free_bound_op);
    for (; settings->name; settings++) {
        if (settings->value.kind == HST_KIND_TENSOR) {
            hst_module_add_buffer(c, module, settings->name, settings->value.as.tensor, true);
        }
    }
    return hst_scope_return(c, scope, module);
}

bool layer_check_least(hst_ctx *c, const char *kind, const char *name, int64_t value,
                       int64_t least) {
    if (value < least) {
        context_fail(c, HST_ERR_ARGUMENT, kind, "%s must be at least %" PRId64 ", but is %" PRId64,
                     name, least, value);
    }
    return context_ok(c);
}

bool layer_check_fraction(hst_ctx *c, const char *kind, const char *name, double value) {
    if (!(value >= 0 && value <= 1)) {
        context_fail(c, HST_ERR_ARGUMENT, kind, "%s must be from 0 to 1, but is %g", name, value);
    }
    return context_ok(c);
}

bool layer_check_divides(hst_ctx *c, const char *kind, const char *parts_name, int64_t parts,
                         const char *whole_name, int64_t whole) {
    if (layer_check_least(c, kind, parts_name, parts, 1) &&
        layer_check_least(c, kind, whole_name, whole, 0) && whole % parts != 0) {
        context_fail(c, HST_ERR_ARGUMENT, kind, "%s, %" PRId64 ", must divide %s, %" PRId64,
                     parts_name, parts, whole_name, whole);
    }
    return context_ok(c);
}

hst_tensor *layer_constant(hst_ctx *c, struct ints sizes, double value) {
    return op_full(c, sizes, hst_float(value), HST_F32, HST_CPU);
}

hst_tensor *layer_stand_in(hst_ctx *c, struct ints sizes, hst_dtype dtype) {
    hst_scope scope = hst_scope_begin(c);
    hst_tensor *zeros = op_expand(c, op_zeros(c, EMPTY_INTS, dtype, HST_CPU), sizes);
    return hst_scope_return(c, scope, op_detach(c, zeros));
}

hst_tensor *layer_uniform(hst_ctx *c, struct ints sizes, double bound) {
    hst_tensor *tensor = op_empty(c, sizes, HST_F32, HST_CPU);
    op_uniform_(c, tensor, -bound, bound, NULL);
    return tensor;
}

hst_tensor *layer_table(hst_ctx *c, const char *kind, int64_t count, int64_t features,
                        int64_t padding_idx, int64_t dtype) {
    layer_check_least(c, kind, "count", count, 0);
    layer_check_least(c, kind, "features", features, 0);
    if (padding_idx < -1 || padding_idx >= count) {
        context_fail(c, HST_ERR_INDEX, kind,
                     "padding_idx %" PRId64 " is out of range for %" PRId64 " rows", padding_idx,
                     count);
    }
    if (!dtype_is_valid(dtype) || !dtype_is_float((hst_dtype)dtype)) {
        context_fail(c, HST_ERR_TYPE, kind, "dtype must be a floating type");
    }
    hst_tensor *table = op_empty(c, INTS(count, features), (hst_dtype)dtype, HST_CPU);
    op_normal_(c, table, 0, 1, NULL);
    if (padding_idx >= 0) {
        op_fill_(c, op_narrow(c, table, 0, padding_idx, 1), hst_int(0));
    }
    return table;
}

void layer_add_weights(hst_ctx *c, hst_module *module, struct ints sizes, int64_t bias_size) {
    double fan_in = 1;
    for (int64_t dim = 1; dim < sizes.count; dim++) {
        fan_in *= (double)sizes.at[dim];
    }
    double bound = fan_in > 0 ? 1 / sqrt(fan_in) : 0;
    hst_module_add_parameter(c, module, "weight", layer_uniform(c, sizes, bound));
    if (bias_size >= 0) {
        hst_module_add_parameter(c, module, "bias", layer_uniform(c, INTS(bias_size), bound));
    }
}
