/* The table of backends, by device, and the choice of a kernel for a call. */
#ifndef DISPATCH_BACKEND_H
#define DISPATCH_BACKEND_H

#include "dispatch/kernel.h"

enum {
    MAX_BACKENDS = 16
};

struct backend {
    const char *name;
    const struct kernel
        *kernels;           /* one per entry of the op table; `run` is NULL where it has none */
    struct kernel fallback; /* serves those entries, if its `run` is set */
};

/* Makes `backend`, which must last as long as the process, serve `device`. */
void backend_register(hst_device device, const struct backend *backend);

/* NULL if none serves `device`. */
const struct backend *backend_of(hst_device device);

/* The backend's kernel, else its fallback, else NULL and an error that names op and device. */
const struct kernel *backend_find_kernel(hst_ctx *c, const struct op *op, hst_device device);

#endif
