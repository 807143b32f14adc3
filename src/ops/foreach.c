#include "ops/foreach.h"

#include "autocast/autocast.h"
#include "autograd/record.h"
#include "core/list.h"
#include "cpu/backend.h"
#include "dispatch/backend.h"
#include "dispatch/foreach.h"
#include "dispatch/registration.h"
#include "dispatch/structured.h"
#include "ops/call.h"
#include "ops/undo.h"

#include <halfstep/foreach.h>

#include <inttypes.h>

struct batch {
    const struct op *op;
    hst_value arguments[OP_MAX_ARGUMENTS + 1]; /* the last is for the fast route's kernel */
    struct tensors first;                      /* the first list, which an in-place form writes */
    bool is_in_place;
    /* The applied op's call at the place last visited. */
    struct call call;
    hst_value own[OP_MAX_ARGUMENTS];
};

static struct call *visit(struct batch *batch, int64_t place) {
    foreach_arguments_at(batch->op, batch->arguments, place, batch->own);
    return &batch->call;
}

static hst_value read_numbers(hst_ctx *c, const char *origin, const char *name,
                              hst_tensor *tensor) {
    const struct array *array = &tensor->array;
    if (array->rank > 1) {
        context_fail(c, HST_ERR_SHAPE, origin, "%s must have at most 1 dimension, but is %s", name,
                     describe_array(array).text);
    } else if (c->modes.grad_enabled && tensor_requires_grad(tensor)) {
        context_fail(c, HST_ERR_GRADIENT, origin,
                     "%s requires a gradient, but is read as plain numbers; detach it", name);
    }
    int64_t count = array_count(array);
    void *elements = scope_allocate(c, origin, count, dtype_size(array->dtype));
    hst_scalar *numbers = scope_allocate(c, origin, count, sizeof *numbers);
    if (hst_tensor_read(c, tensor, elements, count, array->dtype) != HST_OK) {
        return box_none();
    }
    for (int64_t i = 0; i < count; i++) {
        numbers[i] = element_load(array->dtype, elements, i);
    }
    return array->rank == 0 ? box_scalar(numbers[0])
                            : box_scalars((struct scalars){numbers, count});
}

/* Replaces a tensor that stands for the applied op's number with the numbers in it. */
static bool unpack_numbers(hst_ctx *c, struct batch *batch) {
    const struct op *op = batch->op;
    for (int index = 0; index < op->element->argument_count; index++) {
        int source = op->element_sources[index];
        hst_tensor *packed = source < 0 ? NULL : unbox_tensor(&batch->arguments[source]);
        if (packed && op->element->arguments[index].type == ARGUMENT_SCALAR) {
            batch->arguments[source] =
                read_numbers(c, op_title(op), op->arguments[source].name, packed);
        }
    }
    return context_ok(c);
}

static bool check_lists(hst_ctx *c, struct batch *batch) {
    const struct op *op = batch->op;
    int first = __builtin_ctz(op->tensor_inputs);
    batch->first = unbox_tensors(&batch->arguments[first]);
    for (int index = 0; index < op->argument_count; index++) {
        const hst_value *value = &batch->arguments[index];
        const struct array *shared = unbox_array(value);
        bool is_list = value->kind == HST_KIND_TENSORS || value->kind == HST_KIND_SCALARS;
        if (is_list && value->count != batch->first.count) {
            context_fail(c, HST_ERR_SHAPE, op_title(op),
                         "the lists must be of one length, but %s has %" PRId64
                         " and %s has %" PRId64,
                         op->arguments[first].name, batch->first.count, op->arguments[index].name,
                         value->count);
        } else if (shared && shared->rank > 0) {
            context_fail(c, HST_ERR_SHAPE, op_title(op),
                         "%s must be a list or have no dimensions, but is %s",
                         op->arguments[index].name, describe_array(shared).text);
        }
    }
    return context_ok(c);
}

static bool is_recorded(const hst_ctx *c, const struct batch *batch) {
    for (int index = 0; c->modes.grad_enabled && index < batch->op->argument_count; index++) {
        struct tensors tensors = unbox_tensors(&batch->arguments[index]);
        for (int64_t i = 0; i < tensors.count; i++) {
            if (tensor_requires_grad(tensors.at[i])) {
                return true;
            }
        }
    }
    return false;
}

/* With room for `count` entries. */
static hst_list *new_results(hst_ctx *c, const struct op *op, int64_t count) {
    hst_list *list = hst_list_new(c);
    return list && context_reserve(c, op_title(op), &list->entries, &list->capacity, count,
                                   sizeof *list->entries)
               ? list
               : NULL;
}

/* Takes over the caller's reference. */
static void add_result(hst_list *results, hst_tensor *tensor) {
    results->entries[results->count++] = (struct list_entry){.value = box_tensor(tensor)};
}

/* The fast route */

static bool is_uniform(const struct batch *batch, const struct kernel *kernel) {
    const hst_tensor *model = batch->first.at[0];
    for (int index = 0; index < batch->op->argument_count; index++) {
        struct tensors tensors = unbox_tensors(&batch->arguments[index]);
        bool is_list = batch->arguments[index].kind == HST_KIND_TENSORS;
        for (int64_t place = 0; place < tensors.count; place++) {
            const struct array *array = &tensors.at[place]->array;
            const struct array *first = &batch->first.at[place]->array;
            if (tensor_device(tensors.at[place]) != tensor_device(model)) {
                return false;
            }
            bool lies_well = array != first                   ? array_same_layout(array, first)
                             : kernel->strided == STRIDED_ALL ? array_is_dense(array)
                                                              : array_is_contiguous(array);
            if (is_list && (array->dtype != model->array.dtype || !lies_well)) {
                return false;
            }
        }
    }
    return true;
}

/* The lists have one type, so what autocast makes of one place it makes of all. */
static bool autocast_converts(hst_ctx *c, struct batch *batch) {
    struct call call = *visit(batch, 0);
    if (!autocast_is_active(c) || !autocast_choose(c, &call) ||
        call.precision.compute == HST_DTYPE_NONE) {
        return !context_ok(c);
    }
    bool converts = call.precision.result != call.precision.compute;
    for (int index = 0; index < call.op->argument_count; index++) {
        const struct array *array = unbox_array(&call.arguments[index]);
        converts = converts || (array && array->dtype != call.precision.compute);
    }
    return converts;
}

/* NULL unless all that the fast route needs holds, promotion aside. */
static const struct kernel *find_fast_kernel(hst_ctx *c, struct batch *batch) {
    hst_device device = tensor_device(batch->first.at[0]);
    const struct kernel *kernel =
        cpu_backend_start(c) ? backend_own_kernel(batch->op, device) : NULL;
    bool fits =
        kernel && !op_may_have_registrations(batch->op->element) && is_uniform(batch, kernel) &&
        !is_recorded(c, batch) && !autocast_converts(c, batch) &&
        (!batch->is_in_place || foreach_writes_are_independent(c, batch->op, batch->arguments));
    return fits ? kernel : NULL;
}

/* Checks every place and, if `results` is given, makes its tensor. False if one promotes. */
static bool shape_places(hst_ctx *c, struct batch *batch, hst_list *results) {
    const hst_tensor *model = batch->first.at[0];
    for (int64_t place = 0; place < batch->first.count; place++) {
        struct shaping s;
        if (!structured_describe(c, visit(batch, place), &s)) {
            foreach_name_place(&c->error, batch->op, place);
            return false;
        }
        if (s.result_count > 0 &&
            (s.compute != model->array.dtype || s.results[0].dtype != model->array.dtype)) {
            return false;
        }
        if (results) {
            hst_tensor *result =
                tensor_new(c, op_title(batch->op), &s.results[0], tensor_device(model));
            if (!result) {
                return false;
            }
            add_result(results, result);
        }
    }
    return true;
}

static struct tensors tensors_of(hst_ctx *c, const struct op *op, const hst_list *list) {
    hst_tensor **tensors = scope_allocate(c, op_title(op), list->count, sizeof(void *));
    for (int64_t i = 0; tensors && i < list->count; i++) {
        tensors[i] = list_tensor_at(list, i);
    }
    return (struct tensors){tensors, list->count};
}

/* Whether the route could be taken. If not, nothing was written and `results` is empty again. */
static bool try_fast_route(hst_ctx *c, struct batch *batch, hst_list *results) {
    const struct op *op = batch->op;
    const struct kernel *kernel = find_fast_kernel(c, batch);
    if (!kernel || !shape_places(c, batch, results)) {
        while (results && results->count > 0) {
            object_release(list_tensor_at(results, --results->count));
        }
        return false;
    }
    batch->arguments[op->argument_count] =
        box_tensors(results ? tensors_of(c, op, results) : batch->first);
    struct kernel_call k = {.op = op,
                            .compute = batch->first.at[0]->array.dtype,
                            .threads = c->threads,
                            .error = &c->error,
                            .context = c,
                            .device = tensor_device(batch->first.at[0])};
    if (context_ok(c)) {
        kernel_run(kernel, &k, batch->arguments);
    }
    for (int64_t i = 0; batch->is_in_place && context_ok(c) && i < batch->first.count; i++) {
        tensor_mark_written(batch->first.at[i]);
    }
    return true;
}

/* The slow route */

static void run_loop(hst_ctx *c, struct batch *batch, hst_list *results) {
    for (int64_t place = 0; place < batch->first.count && context_ok(c); place++) {
        hst_value result;
        if (op_call(c, batch->op->element, visit(batch, place)->arguments, &result) != HST_OK) {
            foreach_name_place(&c->error, batch->op, place);
        } else if (results) {
            add_result(results, object_retain(result.as.tensor));
        }
    }
}

/* Checks every place of an in-place form, and returns whether one could fail all the same. An op
 * that passed can still lack memory for a node or a copy, a kernel can refuse integers, such as a
 * negative power, and of observers, overrides and another backend's kernels nothing is known. */
static bool check_writes(hst_ctx *c, struct batch *batch) {
    bool can_fail =
        c->modes.observer || is_recorded(c, batch) || op_may_have_registrations(batch->op->element);
    for (int64_t place = 0; place < batch->first.count && context_ok(c); place++) {
        struct call *call = visit(batch, place);
        struct shaping s;
        if (call_check_arguments(c, call) && structured_describe(c, call, &s) &&
            structured_check_in_place(c, call, &s)) {
            can_fail = can_fail || call->device != HST_CPU || structured_copies_an_input(call) ||
                       (call->op->is_pointwise && !dtype_is_float(s.compute));
        } else {
            foreach_name_place(&c->error, batch->op, place);
        }
    }
    return can_fail;
}

static void run_slow_route(hst_ctx *c, struct batch *batch, hst_list *results) {
    struct undo undo = {0};
    if (batch->is_in_place && check_writes(c, batch)) {
        undo_begin(c, &undo, op_title(batch->op), batch->first);
    }
    run_loop(c, batch, results);
    undo_end(c, &undo);
}

void foreach_run(hst_ctx *c, const struct op *op, const hst_value *arguments, hst_value *results) {
    struct batch batch = {
        .op = op,
        .is_in_place = op->form != FORM_FUNCTIONAL,
        .call = {.op = op->element, .arguments = batch.own, .precision = PRECISION_NONE}};
    memcpy(batch.arguments, arguments, op->argument_count * sizeof *arguments);
    if (!unpack_numbers(c, &batch) || !check_lists(c, &batch)) {
        return;
    }
    hst_list *made = batch.is_in_place ? NULL : new_results(c, op, batch.first.count);
    results[0] = box_list(made);
    if (batch.first.count == 0 || !context_ok(c)) {
        return;
    }
    bool is_fast = try_fast_route(c, &batch, made);
    if (!is_fast) {
        run_slow_route(c, &batch, made);
    }
    foreach_count_call(c, is_fast);
}

void foreach_count_call(hst_ctx *c, bool is_fast) {
    c->foreach_calls[is_fast ? HST_FOREACH_FAST : HST_FOREACH_SLOW] += context_ok(c);
}

int64_t hst_foreach_calls(hst_ctx *c, hst_foreach_route route) {
    bool is_known = route == HST_FOREACH_FAST || route == HST_FOREACH_SLOW;
    return c && is_known ? c->foreach_calls[route] : -1;
}
