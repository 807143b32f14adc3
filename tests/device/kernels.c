/* The test device's one kernel: it keeps a copy of the call, and runs the CPU's kernel on it when
 * the stream gets there. */
#include "machine.h"

#include <stdlib.h>
#include <string.h>

/* All that the call points to follows it in the same allocation. */
struct queued_kernel {
    struct work work;
    hst_kernel_call call;
    struct unit *unit;
    bool is_update;
    uint64_t key;
    uint64_t counter;
    hst_array *arrays; /* those of the arguments, then the results */
    int64_t array_count;
};

static struct queued_kernel *queued_of(hst_kernel_call *call) {
    return (struct queued_kernel *)((char *)call - offsetof(struct queued_kernel, call));
}

static int64_t arrays_in(const hst_operand *operand) {
    return operand->kind == HST_KIND_TENSORS ? operand->count : operand->kind == HST_KIND_TENSOR;
}

/* Of what an operand points to, arrays aside. */
static size_t payload_bytes(const hst_operand *operand) {
    switch (operand->kind) {
    case HST_KIND_TEXT:
        return strlen(operand->as.text) + 1;
    case HST_KIND_INTS:
    case HST_KIND_FLOATS:
        return operand->count * sizeof(int64_t);
    case HST_KIND_SCALARS:
        return operand->count * sizeof(hst_scalar);
    default:
        return 0;
    }
}

static size_t padded(size_t bytes) {
    return (bytes + 7) & ~(size_t)7;
}

/* Copies `bytes` bytes to `*room`, and moves that on. */
static void *keep(char **room, const void *from, size_t bytes) {
    void *kept = *room;
    *room += padded(bytes);
    return bytes > 0 ? memcpy(kept, from, bytes) : kept;
}

static struct queued_kernel *copy_call(const hst_kernel_call *call) {
    int64_t array_count = call->result_count;
    size_t bytes = call->argument_count * sizeof(hst_operand);
    for (int64_t i = 0; i < call->argument_count; i++) {
        array_count += arrays_in(&call->arguments[i]);
        bytes += padded(payload_bytes(&call->arguments[i]));
    }
    struct queued_kernel *queued = malloc(sizeof *queued + array_count * sizeof(hst_array) + bytes);
    if (!queued) {
        return NULL;
    }
    *queued = (struct queued_kernel){
        .call = *call, .arrays = (hst_array *)(queued + 1), .array_count = array_count};
    char *arrays = (char *)queued->arrays;
    char *room = (char *)(queued->arrays + array_count);
    hst_operand *operands = keep(&room, call->arguments, call->argument_count * sizeof *operands);
    for (hst_operand *operand = operands; operand < operands + call->argument_count; operand++) {
        if (arrays_in(operand) > 0) {
            operand->as.array =
                keep(&arrays, operand->as.array, arrays_in(operand) * sizeof(hst_array));
        } else if (payload_bytes(operand) > 0) {
            operand->as.text = keep(&room, operand->as.text, payload_bytes(operand));
        }
    }
    queued->call.arguments = operands;
    queued->call.results = keep(&arrays, call->results, call->result_count * sizeof(hst_array));
    return queued;
}

/* From the first element to the end of the last. */
static int64_t span_bytes(const hst_array *array) {
    int64_t span = 1;
    for (int64_t dim = 0; dim < array->rank; dim++) {
        if (array->sizes[dim] == 0) {
            return 0;
        }
        span += (array->sizes[dim] - 1) * array->strides[dim];
    }
    return span * core.hst_dtype_size((hst_dtype)array->dtype);
}

static bool is_dense(const hst_array *array) {
    int64_t bytes = core.hst_dtype_size((hst_dtype)array->dtype);
    for (int64_t dim = 0; dim < array->rank; dim++) {
        bytes *= array->sizes[dim];
    }
    return bytes == span_bytes(array);
}

static hst_array *results_of(const struct queued_kernel *queued) {
    return queued->arrays + queued->array_count - queued->call.result_count;
}

/* Whether it changes values that were there: an op that returns nothing, or a result written over
 * an input. Those that only set values, such as fill_ and copy_, make lasting state. */
static bool is_update(const struct queued_kernel *queued) {
    bool found = strstr(core.hst_op_signature(queued->call.op), "-> ()") != NULL;
    const hst_array *results = results_of(queued);
    for (const hst_array *input = queued->arrays; queued->call.result_count > 0 && input < results;
         input++) {
        found = found || (input->data == results->data && span_bytes(input) > 0);
    }
    return found;
}

static hst_status fail_later(hst_kernel_call *call, hst_status status, const char *message) {
    const char *name = core.hst_op_name(call->op);
    unit_fail(queued_of(call)->unit, status, name + (name[0] == '_'), message);
    return status;
}

static hst_status draw_later(hst_kernel_call *call, hst_generator *generator, uint64_t *key,
                             uint64_t *counter) {
    (void)generator;
    *key = queued_of(call)->key;
    *counter = queued_of(call)->counter;
    return HST_OK;
}

static void run_kernel(struct work *work, struct unit *unit) {
    static int64_t nothing;
    struct queued_kernel *queued = (struct queued_kernel *)work;
    if (queued->is_update && unit->fault_status != HST_OK) {
        return;
    }
    for (hst_array *array = queued->arrays; array < queued->arrays + queued->array_count; array++) {
        int64_t bytes = span_bytes(array);
        array->data =
            bytes == 0 ? &nothing
                       : memory_behind(unit, core.hst_op_name(queued->call.op), array->data, bytes);
        if (!array->data) {
            return;
        }
    }
    const hst_kernel *cpu = queued->call.user;
    queued->call.user = cpu->user;
    if (cpu->run(&queued->call) == HST_OK || queued->is_update) {
        return;
    }
    /* Later kernels may trust these as indices, so they must not stay poisoned. */
    for (int64_t i = 0; i < queued->call.result_count; i++) {
        hst_array *result = &results_of(queued)[i];
        if (is_dense(result)) {
            memset(result->data, 0, span_bytes(result));
        }
    }
}

/* The generator moves on now, in the order of the calls. */
static hst_status draw_now(hst_kernel_call *call, struct queued_kernel *queued) {
    for (int64_t i = 0; i < call->argument_count; i++) {
        if (call->arguments[i].kind == HST_KIND_GENERATOR) {
            return call->draw(call, call->arguments[i].as.generator, &queued->key,
                              &queued->counter);
        }
    }
    return HST_OK;
}

hst_status deferred_kernel(hst_kernel_call *call) {
    struct queued_kernel *queued = copy_call(call);
    hst_status status = queued ? draw_now(call, queued) : HST_ERR_NO_MEMORY;
    if (status != HST_OK) {
        free(queued);
        return status;
    }
    queued->work.run = run_kernel;
    queued->unit = unit_at(call->backend_user, call->index);
    queued->is_update = is_update(queued);
    queued->call.fail = fail_later;
    queued->call.draw = draw_later;
    return work_queue(queued->unit, call->stream, &queued->work, &machine_counts.kernels);
}
