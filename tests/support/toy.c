#include "support/toy.h"

#include <stdio.h>
#include <stdlib.h>

_Thread_local struct toy_state toy_state;

/* The low bits stay, and with them the alignment. */
static void *flip(const void *data) {
    return (void *)((uintptr_t)data ^ (uintptr_t)1 << 62); /* NOLINT(performance-no-int-to-ptr) */
}

void *toy_reach(const void *data) {
    return flip(data);
}

static hst_status take(hst_status *planned, hst_fault *fault) {
    hst_status status = *planned;
    *planned = HST_OK;
    if (status != HST_OK) {
        snprintf(fault->message, sizeof fault->message, "the cable is loose");
    }
    return status;
}

static hst_status allocate(void *user, int64_t index, int64_t bytes, void **data,
                           hst_fault *fault) {
    (void)user, (void)index;
    if (toy_state.allocate_status != HST_OK) {
        return take(&toy_state.allocate_status, fault);
    }
    void *block = malloc((size_t)bytes);
    if (!block) {
        return HST_ERR_NO_MEMORY;
    }
    *data = flip(memset(block, 0xff, (size_t)bytes));
    return HST_OK;
}

static void release(void *user, int64_t index, void *data, int64_t bytes) {
    (void)user, (void)index, (void)bytes;
    free(flip(data));
}

static hst_status copy(void *user, const hst_copy *run, hst_fault *fault) {
    (void)user;
    if (toy_state.copy_status != HST_OK) {
        return take(&toy_state.copy_status, fault);
    }
    toy_state.copies[run->kind]++;
    memcpy(run->kind == HST_COPY_TO_HOST ? run->to : flip(run->to),
           run->kind == HST_COPY_TO_DEVICE ? run->from : flip(run->from), (size_t)run->bytes);
    return HST_OK;
}

hst_backend toy_table(const char *name) {
    return (hst_backend){.size = sizeof(hst_backend),
                         .name = name,
                         .device_count = 2,
                         .allocate = allocate,
                         .free = release,
                         .copy = copy};
}

hst_device toy_device(hst_ctx *c, const char *name, const hst_kernel *kernels, int64_t count,
                      hst_boxed_function fallback) {
    expect_ok(c);
    hst_device device = hst_device_parse(c, name);
    if (device == HST_DEVICE_NONE) {
        hst_error_clear(c);
        hst_backend table = toy_table(name);
        table.kernels = kernels;
        table.kernel_count = count;
        table.fallback = fallback;
        device = hst_backend_register(c, &table);
    }
    expect_ok(c);
    return hst_device_at(c, device, 1);
}

hst_status toy_run(hst_kernel_call *call) {
    enum {
        MOST = 24
    };
    hst_array inputs[MOST];
    hst_array results[MOST];
    hst_operand arguments[MOST];
    for (int64_t i = 0; i < call->argument_count; i++) {
        arguments[i] = call->arguments[i];
        if (arguments[i].kind == HST_KIND_TENSOR) {
            inputs[i] = *arguments[i].as.array;
            inputs[i].data = flip(inputs[i].data);
            arguments[i].as.array = &inputs[i];
        }
    }
    for (int64_t i = 0; i < call->result_count; i++) {
        results[i] = call->results[i];
        results[i].data = flip(results[i].data);
    }
    hst_ctx *c = hst_ctx_new();
    hst_kernel cpu = {.size = sizeof cpu};
    hst_status status = hst_cpu_kernel(c, call->op, &cpu);
    hst_ctx_free(c);

    hst_kernel_call given = *call;
    call->arguments = arguments;
    call->results = results;
    status = status == HST_OK ? cpu.run(call) : status;
    *call = given;
    return status;
}
