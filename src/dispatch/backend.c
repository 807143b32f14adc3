#include "dispatch/backend.h"

static _Atomic(const struct backend *) backends[MAX_BACKENDS];

void backend_register(hst_device device, const struct backend *backend) {
    atomic_store_explicit(&backends[device], backend, memory_order_release);
}

const struct backend *backend_of(hst_device device) {
    bool in_table = device >= 0 && device < MAX_BACKENDS;
    return in_table ? atomic_load_explicit(&backends[device], memory_order_acquire) : NULL;
}

const struct kernel *backend_find_kernel(hst_ctx *c, const struct op *op, hst_device device) {
    const struct backend *backend = backend_of(device);
    if (!backend) {
        context_fail(c, HST_ERR_UNSUPPORTED, op_title(op), "there is no device %d", (int)device);
        return NULL;
    }
    if (backend->kernels[op->entry].run) {
        return &backend->kernels[op->entry];
    }
    if (backend->fallback.run) {
        return &backend->fallback;
    }
    context_fail(c, HST_ERR_UNSUPPORTED, op_title(op), "the device %s has no kernel for %s",
                 backend->name, op->full_name);
    return NULL;
}
