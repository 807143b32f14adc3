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

void backend_set_cpu(const struct backend *backend);

/* NULL if none serves `device`. */
const struct backend *backend_of(hst_device device);

/* The kernel that the backend was registered with, or NULL. */
const struct kernel *backend_own_kernel(const struct op *op, hst_device device);

/* That kernel, else the fallback, else NULL and an error that names op and device. */
const struct kernel *backend_find_kernel(hst_ctx *c, const struct op *op, hst_device device);

#endif
