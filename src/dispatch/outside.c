#include "dispatch/outside.h"

#include "core/device.h"
#include "core/generator.h"
#include "core/list.h"
#include "core/stream.h"
#include "dispatch/definition.h"
#include "dispatch/draws.h"
#include "dispatch/foreach.h"
#include "generated/op_functions.h"

#include <inttypes.h>
#include <string.h>

static bool is_number(const hst_value *value) {
    return value->kind == HST_KIND_BOOL || value->kind == HST_KIND_INT ||
           value->kind == HST_KIND_FLOAT;
}

/* The checks of a call have widened an int to a float, and one int to an int[N]. */
static bool is_default(const hst_ctx *c, const hst_value *value, const hst_value *preset) {
    if (value->kind == HST_KIND_GENERATOR) {
        return value->as.generator == c->generator;
    }
    if (is_number(value) && is_number(preset)) {
        return scalar_to_f64(unbox_scalar(value)) == scalar_to_f64(unbox_scalar(preset));
    }
    if (value->kind != preset->kind) {
        return false;
    }
    if (value->kind == HST_KIND_INTS || value->kind == HST_KIND_FLOATS) {
        bool same = value->count == preset->count || (preset->count == 1 && value->count > 0);
        for (int64_t i = 0; same && i < value->count; i++) {
            int64_t at = i % preset->count;
            same = value->kind == HST_KIND_INTS ? value->as.integers[i] == preset->as.integers[at]
                                                : value->as.reals[i] == preset->as.reals[at];
        }
        return same;
    }
    if (value->kind == HST_KIND_TEXT) {
        return strcmp(value->as.text, preset->as.text) == 0;
    }
    return value->kind == HST_KIND_NONE || value->as.integer == preset->as.integer;
}

/* How many of the arguments the kernel takes; -1 if a later one is not at its default. */
static int count_taken(struct kernel_call *k, const struct op *op, const hst_value *arguments) {
    int count = op->argument_count - k->kernel->outside.dropped;
    for (int index = count; index < op->argument_count; index++) {
        const struct op_argument *schema = &op->arguments[index];
        if (!is_default(k->context, &arguments[index], &schema->default_value)) {
            kernel_fail(k, HST_ERR_UNSUPPORTED,
                        "the kernel of %s was written without %s, so that must keep its default",
                        hst_device_name(k->device), schema->name);
            return -1;
        }
    }
    return count;
}

/* For a kernel that returned a status and said no more. */
static void report(struct kernel_call *k, hst_status status) {
    if (status != HST_OK) {
        kernel_fail(k, status, "the kernel of %s failed: %s", hst_device_name(k->device),
                    hst_status_text(status));
    }
}

static int made_count(const struct op *op) {
    return op->form == FORM_FUNCTIONAL ? op->result_count : 0;
}

static void check_result_count(struct kernel_call *k, const struct op *op, int64_t count) {
    if (count != made_count(op)) {
        kernel_fail(k, HST_ERR_CALLBACK, "the kernel of %s made %" PRId64 " results, not %d",
                    hst_device_name(k->device), count, made_count(op));
    }
}

/* Plain kernels */

struct device_scratch {
    struct allocation block;
    struct device_scratch *next;
};

struct plain_call {
    hst_kernel_call shown; /* first, so that the kernel's pointer leads back here */
    struct kernel_call *k;
    struct device_scratch *scratch;
    hst_array results[OP_MAX_RETURNS];
};

static hst_status fail(hst_kernel_call *call, hst_status status, const char *message) {
    status = status == HST_OK ? HST_ERR_CALLBACK : status;
    kernel_fail(((struct plain_call *)call)->k, status, "%s",
                message ? message : hst_status_text(status));
    return status;
}

static void *scratch(hst_kernel_call *call, int64_t bytes) {
    struct plain_call *plain = (struct plain_call *)call;
    struct kernel_call *k = plain->k;
    if (bytes < 0) {
        kernel_fail(k, HST_ERR_ARGUMENT, "its kernel asked for %" PRId64 " bytes", bytes);
        return NULL;
    }
    struct device_scratch *piece = kernel_scratch(k, 1, sizeof *piece);
    if (!piece) {
        return NULL;
    }
    *piece = (struct device_scratch){
        block_allocate_on(k->context, op_title(k->op), bytes, k->device), plain->scratch};
    plain->scratch = piece;
    return piece->block.data;
}

static const hst_array *new_result(hst_kernel_call *call, hst_dtype dtype, const int64_t *sizes,
                                   int64_t rank) {
    struct plain_call *plain = (struct plain_call *)call;
    struct kernel_call *k = plain->k;
    int64_t index = call->result_count;
    if (!k->made || index >= made_count(k->op)) {
        kernel_fail(k, HST_ERR_STATE, "its kernel asked for a result, but has them all");
        return NULL;
    }
    struct array shape;
    hst_tensor *tensor =
        array_init(k->error, op_title(k->op), &shape, dtype, (struct ints){sizes, rank})
            ? tensor_new(k->context, op_title(k->op), &shape, k->device)
            : NULL;
    if (!tensor) {
        return NULL;
    }
    k->made[call->result_count++] = tensor;
    plain->results[index] = array_publish(&tensor->array);
    return &plain->results[index];
}

static hst_status draw(hst_kernel_call *call, hst_generator *generator, uint64_t *key,
                       uint64_t *counter) {
    if (!object_is(generator, &generator_class) || !key || !counter) {
        return fail(call, HST_ERR_ARGUMENT, "its kernel drew with no generator, or to nowhere");
    }
    struct kernel_call *k = ((struct plain_call *)call)->k;
    struct random_stream stream;
    if (!kernel_draw_stream(k, generator, &stream)) {
        return k->error->status;
    }
    *key = stream.seed;
    *counter = stream.call;
    return HST_OK;
}

static const hst_array *publish_list(struct kernel_call *k, struct arrays list) {
    hst_array *arrays = kernel_scratch(k, list.count, sizeof *arrays);
    for (int64_t i = 0; arrays && i < list.count; i++) {
        arrays[i] = array_publish(arrays_at(list, i));
    }
    return arrays;
}

/* `single` is room for the description of one tensor. */
static hst_operand publish(struct kernel_call *k, const hst_value *value, hst_array *single) {
    _Static_assert(sizeof(hst_operand) == sizeof(hst_value), "most kinds pass unchanged");
    hst_operand operand;
    memcpy(&operand, value, sizeof operand);
    if (value->kind == HST_KIND_TENSOR) {
        *single = array_publish(unbox_array(value));
        operand.as.array = single;
    } else if (value->kind == HST_KIND_TENSORS) {
        operand.as.array = publish_list(k, unbox_arrays(value));
    } else if (value->kind == HST_KIND_STREAM) {
        const struct lane *lane = value->as.stream->lane;
        operand =
            (hst_operand){HST_KIND_STREAM, device_index(lane->device), .as.stream = lane->native};
        operand.kind = lane->table == device_table(k->device) ? HST_KIND_STREAM : HST_KIND_NONE;
    }
    return operand;
}

static void publish_results(struct plain_call *plain, const hst_value *arguments) {
    struct kernel_call *k = plain->k;
    hst_kernel_call *call = &plain->shown;
    if (k->op->element) {
        struct arrays written = foreach_results(k->op, arguments);
        call->results = publish_list(k, written);
        call->result_count = written.count;
        return;
    }
    call->results = plain->results;
    for (int i = 0; i < OP_MAX_RETURNS && k->results[i]; i++) {
        plain->results[call->result_count++] = array_publish(k->results[i]);
    }
}

/* It sees all the op's arguments, whichever of them the kernel was written for. */
static void run_defined_shape(struct plain_call *plain, const hst_value *arguments) {
    struct kernel_call *k = plain->k;
    hst_array singles[OP_MAX_ARGUMENTS];
    hst_operand operands[OP_MAX_ARGUMENTS];
    for (int index = 0; index < k->op->argument_count; index++) {
        operands[index] = publish(k, &arguments[index], &singles[index]);
    }
    hst_kernel_call for_kernel = plain->shown;
    plain->shown.user = NULL;
    plain->shown.arguments = operands;
    plain->shown.argument_count = k->op->argument_count;
    hst_status status =
        k->error->status == HST_OK ? definition_of(k->op)->shape(&plain->shown) : HST_OK;
    if (status != HST_OK) {
        kernel_fail(k, status, "its shape function failed: %s", hst_status_text(status));
    } else if (plain->shown.result_count != made_count(k->op)) {
        kernel_fail(k, HST_ERR_CALLBACK, "its shape function made %" PRId64 " results, not %d",
                    plain->shown.result_count, made_count(k->op));
    }
    for_kernel.result_count = plain->shown.result_count;
    plain->shown = for_kernel;
}

void outside_run_plain(struct kernel_call *k, const hst_value *arguments) {
    const struct outside *outside = &k->kernel->outside;
    int count = count_taken(k, outside->op, arguments);
    struct lane *lane = count < 0 ? NULL : lane_current(k->context, op_title(k->op), k->device);
    if (!lane) {
        return;
    }
    hst_array singles[OP_MAX_ARGUMENTS];
    hst_operand operands[OP_MAX_ARGUMENTS];
    for (int index = 0; index < count; index++) {
        operands[index] = publish(k, &arguments[index], &singles[index]);
    }
    struct plain_call plain = {
        .shown = {.size = sizeof(hst_kernel_call),
                  .op = (const hst_op *)outside->op,
                  .user = outside->user,
                  .backend_user = device_table(k->device)->user,
                  .index = device_index(k->device),
                  .stream = lane->native,
                  .compute = k->compute,
                  .threads = k->threads,
                  .arguments = operands,
                  .argument_count = count,
                  .fail = fail,
                  .scratch = scratch,
                  .new_result = new_result,
                  .draw = draw},
        .k = k,
    };
    publish_results(&plain, arguments);
    if (op_is_defined(k->op) && definition_of(k->op)->shape) {
        run_defined_shape(&plain, arguments);
    }
    if (k->error->status == HST_OK) {
        report(k, outside->plain(&plain.shown));
    }
    if (k->made) {
        check_result_count(k, outside->op, plain.shown.result_count);
    }
    for (struct device_scratch *piece = plain.scratch; piece; piece = piece->next) {
        block_free(piece->block);
    }
}

/* Whether argument `index` is a tensor that a kernel which does not promote needs as `dtype`. */
static bool needs_cast(const struct call *call, int index, hst_dtype dtype) {
    const struct array *array = unbox_array(&call->arguments[index]);
    const char *name = call->op->arguments[index].name;
    return array && array->dtype != dtype && strcmp(name, "condition") != 0 &&
           strcmp(name, "mask") != 0;
}

/* A cast to 16 bits would round an operand that the arithmetic, which is f32, reads whole. Only
 * comparisons mean to round theirs. */
static hst_dtype uniform_type(const struct call *call, const struct shaping *s) {
    bool is_low = dtype_is_low(s->compute) && s->results[0].dtype == s->compute;
    for (int index = 0; is_low && index < call->op->input_count; index++) {
        if (needs_cast(call, index, s->compute)) {
            return HST_F32;
        }
    }
    return s->compute;
}

hst_dtype outside_conform_operands(hst_ctx *c, struct call *call, const struct kernel *kernel,
                                   const struct shaping *s) {
    hst_dtype dtype = kernel->outside.promotes ? s->compute : uniform_type(call, s);
    for (int index = 0; index < call->op->input_count; index++) {
        hst_tensor *tensor = unbox_tensor(&call->arguments[index]);
        if (!kernel->outside.promotes && needs_cast(call, index, dtype)) {
            tensor = op_to(c, tensor, dtype);
        }
        if (tensor && !array_same_sizes(&tensor->array, &s->results[0])) {
            tensor = op_expand(c, tensor, array_sizes(&s->results[0]));
        }
        if (tensor) {
            call->arguments[index].as.tensor = tensor;
        }
    }
    return dtype;
}

/* Boxed kernels */

/* Entry `index` as a tensor that nothing else can see, since the caller will give it a history and
 * may write it. The list or the innermost scope owns it. */
static hst_tensor *sole_result(struct kernel_call *k, const hst_list *results, int64_t index) {
    hst_tensor *tensor = list_tensor_at(results, index);
    if (!tensor || tensor_device(tensor) != k->device) {
        kernel_fail(k, HST_ERR_CALLBACK, "the kernel of %s made a result that is %s%s",
                    hst_device_name(k->device), tensor ? "on " : "no tensor",
                    tensor ? hst_device_name(tensor_device(tensor)) : "");
        return NULL;
    }
    /* A wrapped buffer has no block, and its owner can see it. */
    bool is_sole = object_references(tensor) == 1 && tensor->storage->block.data &&
                   tensor->storage->references == 1 && !tensor->edge.node && !tensor->holder &&
                   !array_repeats_elements(&tensor->array);
    return is_sole ? tensor : op_clone(k->context, tensor);
}

static void hand_over(struct kernel_call *k, const struct op *op, const hst_list *results) {
    if (op->returns_list) {
        hst_list *list = hst_list_new(k->context);
        for (int64_t i = 0; i < results->count; i++) {
            hst_list_append_tensor(k->context, list, NULL, sole_result(k, results, i));
        }
        k->made[0] = object_retain(list);
        return;
    }
    check_result_count(k, op, results->count);
    for (int i = 0; i < made_count(op) && context_ok(k->context); i++) {
        k->made[i] = object_retain(sole_result(k, results, i));
    }
}

void outside_run_boxed(struct kernel_call *k, const hst_value *arguments) {
    hst_ctx *c = k->context;
    const struct outside *outside = &k->kernel->outside;
    const struct op *op = outside->op ? outside->op : op_main_form(k->op);
    int count = count_taken(k, op, arguments);
    hst_list *results = hst_list_new(c);
    hst_scope scope = scope_begin_callback(c);
    if (scope) {
        report(k, outside->boxed(c, (const hst_op *)op, arguments, count, results, outside->user));
    }
    scope_end_callback(c, scope);
    if (context_ok(c)) {
        hand_over(k, op, results);
    }
}

hst_tensor *outside_conform_result(hst_ctx *c, const struct call *call, const struct shaping *s,
                                   int index, hst_tensor *made) {
    if (!made) {
        return NULL;
    }
    struct array wanted = s->results[index];
    /* Called again under autocast's choice, an op that cannot convert gives the compute type. */
    if (wanted.dtype == call->precision.result && made->array.dtype == call->precision.compute) {
        wanted.dtype = made->array.dtype;
    }
    if (made->array.dtype != wanted.dtype || !array_same_sizes(&made->array, &wanted)) {
        context_fail(c, HST_ERR_CALLBACK, op_title(call->op),
                     "the kernel of %s made %s, but the result is %s",
                     hst_device_name(call->device), describe_array(&made->array).text,
                     describe_array(&wanted).text);
        return NULL;
    }
    if (array_same_layout(&made->array, &wanted) || array_is_contiguous(&made->array)) {
        return made;
    }
    hst_tensor *copy = scope_adopt(c, tensor_new(c, op_title(call->op), &wanted, call->device));
    return op_copy_(c, copy, made) == HST_OK ? copy : NULL;
}
