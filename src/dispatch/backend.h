/* The kernels of each backend, and the choice of one for a call. Nothing here takes a lock. */
#ifndef DISPATCH_BACKEND_H
#define DISPATCH_BACKEND_H

#include "core/device.h"
#include "dispatch/kernel.h"

/* It never changes, and lasts as long as the process. */
struct backend {
    /* One per entry of the op table; `run` is NULL where it has none. */
    const struct kernel *kernels;
    struct kernel fallback; /* serves those entries, if its `run` is set */
};

extern _Atomic(const struct backend *) cpu_backend; /* NULL until cpu_backend_start() */

/* The path of nearly every call. NULL if the CPU has no kernel, or has not started. */
static inline const struct kernel *backend_cpu_kernel(const struct op *op) {
    const struct backend *cpu = atomic_load_explicit(&cpu_backend, memory_order_acquire);
    return cpu && cpu->kernels[op->entry].run ? &cpu->kernels[op->entry] : NULL;
}

/* NULL if none serves `device`. */
const struct backend *backend_of(hst_device device);

/* The kernel that the backend was registered with, or NULL. */
const struct kernel *backend_own_kernel(const struct op *op, hst_device device);

/* That kernel, else the fallback, else NULL and an error that names op and device. */
const struct kernel *backend_find_kernel(hst_ctx *c, const struct op *op, hst_device device);

#endif
