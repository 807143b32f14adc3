/* The observer that turns calls into a profile's events. */
#include "core/device.h"
#include "core/list.h"
#include "core/stream.h"
#include "ops/observer.h"
#include "profiler/profile.h"

#include <stdlib.h>
#include <string.h>

/* Visits the tensors among some values, those in lists too. */
struct tensor_walk {
    const hst_value *value, *end;
    int64_t index;
};

static struct tensor_walk walk_of(const hst_value *values, int64_t count) {
    return (struct tensor_walk){values, values + count, 0};
}

/* NULL at the end. */
static const hst_tensor *walk_next(struct tensor_walk *walk) {
    while (walk->value < walk->end) {
        const hst_list *list = unbox_list(walk->value);
        struct tensors tensors = unbox_tensors(walk->value);
        if (walk->index == (list ? list->count : tensors.count)) {
            walk->value++;
            walk->index = 0;
            continue;
        }
        int64_t index = walk->index++;
        const hst_tensor *tensor = list ? list_tensor_at(list, index) : tensors.at[index];
        if (tensor) {
            return tensor;
        }
    }
    return NULL;
}

static struct tensor_walk inputs_of(const hst_call *call) {
    return walk_of(call->arguments, op_of_handle(call->op)->input_count);
}

static struct tensor_walk results_of(const hst_call *call) {
    return walk_of(call->results, call->result_count);
}

/* Bytes */

/* An element that a broadcast repeats counts once. */
static int64_t count_bytes(struct tensor_walk walk) {
    int64_t bytes = 0;
    for (const hst_tensor *tensor; (tensor = walk_next(&walk));) {
        const struct array *array = &tensor->array;
        bytes += min_i64(array_count(array), array_span(array)) * dtype_size(array->dtype);
    }
    return bytes;
}

/* An op with no shape function may yet have run a kernel in place of its inner ops: the fast route
 * of a foreach op, a backend's own, a user's. If it ran neither, it gave back its input. */
static bool ran_a_kernel(const hst_call *call, const struct event *event) {
    const struct op *op = op_of_handle(call->op);
    if (op->shape || op->generic || event_has_children(event)) {
        return op->shape != NULL;
    }
    struct tensor_walk inputs = inputs_of(call);
    struct tensor_walk results = results_of(call);
    const hst_tensor *input = walk_next(&inputs);
    const hst_tensor *result = walk_next(&results);
    bool gave_it_back = input && result && input->storage == result->storage;
    return !gave_it_back || op->element || (op_is_defined(op) && op->form != FORM_FUNCTIONAL);
}

/* Fills, copies and draws write self without reading it. */
static bool overwrites_self(const struct op *op) {
    static const char *const names[] = {"fill_", "copy_", "_foreach_zero_", "_foreach_copy_"};
    if (op->form == FORM_FUNCTIONAL || op_is_defined(op)) {
        return false;
    }
    for (int i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(op->name, names[i]) == 0) {
            return true;
        }
    }
    return op->form == FORM_IN_PLACE &&
           op->arguments[op->argument_count - 1].type == ARGUMENT_GENERATOR;
}

static struct outcome outcome_of(const hst_ctx *c, const hst_call *call,
                                 const struct event *event) {
    struct outcome outcome = {.allocated = c->bytes_made - event->bytes_made};
    if (call->status == HST_OK && ran_a_kernel(call, event)) {
        struct tensor_walk inputs = inputs_of(call);
        inputs.value += overwrites_self(op_of_handle(call->op));
        outcome.read = count_bytes(inputs);
        outcome.written = count_bytes(results_of(call));
    }
    return outcome;
}

/* Details */

/* Appends to `shapes`, and returns the number of tensors. */
static int list_shapes(struct tensor_walk walk, int64_t *shapes, size_t *length) {
    int count = 0;
    for (const hst_tensor *tensor; count < MAX_SHOWN_TENSORS && (tensor = walk_next(&walk));) {
        const struct array *array = &tensor->array;
        shapes[(*length)++] = array->dtype;
        shapes[(*length)++] = array->rank;
        memcpy(shapes + *length, array->sizes, array->rank * sizeof *shapes);
        *length += array->rank;
        count++;
    }
    return count;
}

/* That of its first result, or else of its first input. */
static hst_device device_of(const hst_call *call) {
    struct tensor_walk results = results_of(call);
    struct tensor_walk inputs = inputs_of(call);
    const hst_tensor *tensor = walk_next(&results);
    tensor = tensor ? tensor : walk_next(&inputs);
    return tensor ? tensor_device(tensor) : HST_CPU;
}

static struct details *describe(const hst_call *call) {
    int64_t shapes[2 * MAX_SHOWN_TENSORS * (2 + HST_MAX_RANK)];
    size_t length = 0;
    int input_count = list_shapes(inputs_of(call), shapes, &length);
    int result_count = list_shapes(results_of(call), shapes, &length);
    size_t name_size = call->forward_op ? strlen(call->forward_op) + 1 : 0;

    struct details *details = malloc(sizeof *details + length * sizeof *shapes + name_size);
    if (details) {
        *details = (struct details){.compute = call->compute,
                                    .status = call->status,
                                    .device = device_of(call),
                                    .input_count = input_count,
                                    .result_count = result_count};
        memcpy(details->shapes, shapes, length * sizeof *shapes);
        if (call->forward_op) {
            details->forward_op = memcpy(details->shapes + length, call->forward_op, name_size);
        }
    }
    return details;
}

/* The callbacks */

/* A fault in the data stays with the device, for the user's own next wait. */
static void wait_for_device(hst_ctx *c, hst_profile *profile, hst_device device) {
    if (device == HST_CPU || !device_table(device)) {
        return;
    }
    profile->has_device_ops = true;
    struct lane *lane = profile->options.synchronize ? lane_current(c, "profile", device) : NULL;
    if (!lane || !lane_drain(&c->error, "profile", lane)) {
        profile->has_host_times = true;
        error_clear(&c->error);
    }
}

static void wait_for_devices(hst_ctx *c, hst_profile *profile, struct tensor_walk walk) {
    hst_device last = HST_CPU;
    for (const hst_tensor *tensor; (tensor = walk_next(&walk)); last = tensor_device(tensor)) {
        if (tensor_device(tensor) != last) {
            wait_for_device(c, profile, tensor_device(tensor));
        }
    }
}

/* Work that was queued before the call is not its own. */
static void begin_call(hst_ctx *c, const hst_call *call, int64_t *note, void *user) {
    wait_for_devices(c, user, inputs_of(call));
    for (int64_t i = 0; i < call->argument_count; i++) {
        if (call->arguments[i].kind == HST_KIND_DEVICE) {
            wait_for_device(c, user, unbox_device(&call->arguments[i]));
        }
    }
    *note = (intptr_t)event_begin(c, user, op_of_handle(call->op)->name, call->phase, false);
}

static void end_call(hst_ctx *c, const hst_call *call, int64_t *note, void *user) {
    struct event *event = (struct event *)(intptr_t)*note; /* NOLINT(performance-no-int-to-ptr) */
    if (!event) {
        return;
    }
    wait_for_devices(c, user, results_of(call));
    int64_t end = profile_clock();
    struct outcome outcome = outcome_of(c, call, event);
    event->details = event->is_kept ? describe(call) : NULL;
    event_end(user, event, end, &outcome);
}

hst_scope hst_profile_begin(hst_ctx *c, hst_profile *profile) {
    if (!context_accepts(c, __func__, "profile", profile, &profile_class)) {
        return 0;
    }
    /* Within itself it still counts each call once. */
    if (observers_include(c, profile)) {
        return hst_observer_begin(c, NULL, NULL, NULL, NULL);
    }
    return hst_observer_begin(c, begin_call, end_call, object_retain(profile), object_release);
}

hst_profile *profile_in_force(const hst_ctx *c, int depth) {
    return observers_find(c, begin_call, depth);
}
