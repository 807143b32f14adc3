/* The backend "plainest" borrows every kernel of the CPU, but declares that they cope with nothing.
 * So the op tests check on it what the core does about strides, broadcasting and types. */
#include "host_memory.h"

#include <stdlib.h>
#include <string.h>

hst_status hst_plugin_init(hst_ctx *c, const hst_core *core) {
    int64_t op_count = HST_CORE(core, hst_op_count)();
    hst_kernel *kernels = calloc((size_t)op_count, sizeof *kernels);
    if (!kernels) {
        return HST_ERR_NO_MEMORY;
    }
    hst_backend table = {.size = sizeof table,
                         .name = "plainest",
                         .device_count = 1,
                         .allocate = allocate,
                         .free = release,
                         .kernels = kernels,
                         .copy = copy};
    for (int64_t i = 0; i < op_count; i++) {
        hst_kernel cpu = {.size = sizeof cpu};
        if (HST_CORE(core, hst_cpu_kernel)(c, HST_CORE(core, hst_op_at)(i), &cpu) != HST_OK) {
            HST_CORE(core, hst_error_clear)(c);
            continue;
        }
        bool is_copy = strncmp(cpu.signature, "copy_(", strlen("copy_(")) == 0;
        kernels[table.kernel_count++] = (hst_kernel){sizeof cpu, cpu.signature, cpu.run,
                                                     .strided = is_copy ? HST_ALL_STRIDED : 0};
    }
    HST_CORE(core, hst_backend_register)(c, &table);
    free(kernels);
    return HST_OK;
}
