/* The test device's tables, faults and counts. */
#include "machine.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

pthread_mutex_t machine_lock = PTHREAD_MUTEX_INITIALIZER;
struct async_counts machine_counts;
struct core_functions core;

static struct unit units[DEVICES_PER_BACKEND];
static struct unit bare_units[DEVICES_PER_BACKEND];
static hst_kernel *cpu_kernels;

struct async_counts async_device_counts(void) {
    pthread_mutex_lock(&machine_lock);
    struct async_counts counts = machine_counts;
    pthread_mutex_unlock(&machine_lock);
    return counts;
}

void unit_fail(struct unit *unit, hst_status status, const char *origin, const char *message) {
    if (unit->fault_status == HST_OK) {
        unit->fault_status = status;
        snprintf(unit->fault.message, sizeof unit->fault.message, "%s: %s", origin, message);
    }
}

static hst_status take_fault(void *user, int64_t index, hst_fault *fault) {
    struct unit *unit = unit_at(user, index);
    pthread_mutex_lock(&machine_lock);
    hst_status status = unit->fault_status;
    *fault = unit->fault;
    unit->fault_status = HST_OK;
    pthread_mutex_unlock(&machine_lock);
    return status;
}

static hst_backend table_of(const char *name, struct unit *user) {
    hst_backend table = {.size = sizeof table,
                         .name = name,
                         .device_count = DEVICES_PER_BACKEND,
                         .user = user,
                         .take_fault = take_fault};
    fill_memory_callbacks(&table);
    fill_stream_callbacks(&table);
    return table;
}

/* One deferred kernel for each of the CPU's, with the same abilities. Returns how many. */
static int64_t list_kernels(hst_ctx *c, hst_kernel *kernels, int64_t op_count) {
    int64_t count = 0;
    for (int64_t i = 0; i < op_count && core.hst_error(c) == HST_OK; i++) {
        /* The core's own record_stream is all that a device needs. */
        const hst_op *op = core.hst_op_at(i);
        if (!op || strcmp(core.hst_op_name(op), "record_stream") == 0) {
            continue;
        }
        hst_kernel *cpu = &cpu_kernels[count];
        cpu->size = sizeof *cpu;
        hst_status status = core.hst_cpu_kernel(c, op, cpu);
        if (status == HST_OK) {
            kernels[count] = *cpu;
            kernels[count].run = deferred_kernel;
            kernels[count++].user = cpu;
        } else if (status == HST_ERR_NOT_FOUND) {
            core.hst_error_clear(c);
        }
    }
    return count;
}

hst_status machine_register(hst_ctx *c) {
    int64_t op_count = core.hst_op_count();
    hst_kernel *kernels = calloc(op_count, sizeof *kernels);
    cpu_kernels = calloc(op_count, sizeof *cpu_kernels);
    if (!kernels || !cpu_kernels) {
        core.hst_error_set(c, HST_ERR_NO_MEMORY, "no memory for the test device's kernels");
    }
    hst_backend table = table_of("async", units);
    table.kernels = kernels;
    table.kernel_count = kernels && cpu_kernels ? list_kernels(c, kernels, op_count) : 0;
    core.hst_backend_register(c, &table);
    free(kernels);

    hst_backend bare = table_of("async_bare", bare_units);
    bare.fallback = core.hst_cpu_fallback;
    core.hst_backend_register(c, &bare);
    return core.hst_error(c);
}
