/* The observer that turns calls into a profile's events. */
#include "core/device.h"
#include "core/stream.h"
#include "ops/observed.h"
#include "ops/observer.h"
#include "profiler/profile.h"

#include <stdlib.h>
#include <string.h>

/* Bytes */

/* An element that a broadcast repeats counts once. */
static int64_t count_bytes(struct tensor_walk walk) {
    int64_t bytes = 0;
    for (const hst_tensor *tensor; (tensor = tensor_walk_next(&walk));) {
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
    return !call_gives_input_back(call) || op->element ||
           (op_is_defined(op) && op->form != FORM_FUNCTIONAL);
}

static struct outcome outcome_of(const hst_ctx *c, const hst_call *call,
                                 const struct event *event) {
    struct outcome outcome = {.allocated = c->bytes_made - event->bytes_made};
    if (call->status == HST_OK && ran_a_kernel(call, event)) {
        struct tensor_walk inputs = call_inputs(call);
        inputs.value += op_overwrites_self(op_of_handle(call->op));
        outcome.read = count_bytes(inputs);
        outcome.written = count_bytes(call_results(call));
    }
    return outcome;
}

/* Details */

/* Appends to `shapes`, and returns the number of tensors. */
static int list_shapes(struct tensor_walk walk, int64_t *shapes, size_t *length) {
    int count = 0;
    for (const hst_tensor *tensor;
         count < MAX_SHOWN_TENSORS && (tensor = tensor_walk_next(&walk));) {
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
    struct tensor_walk results = call_results(call);
    struct tensor_walk inputs = call_inputs(call);
    const hst_tensor *tensor = tensor_walk_next(&results);
    tensor = tensor ? tensor : tensor_walk_next(&inputs);
    return tensor ? tensor_device(tensor) : HST_CPU;
}

static struct details *describe(const hst_call *call) {
    int64_t shapes[2 * MAX_SHOWN_TENSORS * (2 + HST_MAX_RANK)];
    size_t length = 0;
    int input_count = list_shapes(call_inputs(call), shapes, &length);
    int result_count = list_shapes(call_results(call), shapes, &length);
    size_t name_size = call->forward_op ? strlen(call->forward_op) + 1 : 0;

    struct details *details = malloc(sizeof *details + length * sizeof *shapes + name_size);
    if (details) {
        *details = (struct details){.compute = (hst_dtype)call->compute,
                                    .status = (hst_status)call->status,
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
    for (const hst_tensor *tensor; (tensor = tensor_walk_next(&walk));
         last = tensor_device(tensor)) {
        if (tensor_device(tensor) != last) {
            wait_for_device(c, profile, tensor_device(tensor));
        }
    }
}

/* Work that was queued before the call is not its own. */
static void begin_call(hst_ctx *c, const hst_call *call, int64_t *note, void *user) {
    wait_for_devices(c, user, call_inputs(call));
    for (int64_t i = 0; i < call->argument_count; i++) {
        if (call->arguments[i].kind == HST_KIND_DEVICE) {
            wait_for_device(c, user, unbox_device(&call->arguments[i]));
        }
    }
    *note =
        (intptr_t)event_begin(c, user, op_of_handle(call->op)->name, (hst_phase)call->phase, false);
}

static void end_call(hst_ctx *c, const hst_call *call, int64_t *note, void *user) {
    struct event *event = (struct event *)(intptr_t)*note; /* NOLINT(performance-no-int-to-ptr) */
    if (!event) {
        return;
    }
    wait_for_devices(c, user, call_results(call));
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
