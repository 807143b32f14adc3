/* The devices of the process. An hst_device is the number of its backend, then 8 bits of index. */
#ifndef CORE_DEVICE_H
#define CORE_DEVICE_H

#include "base/error.h"

#include <halfstep/backend.h>
#include <halfstep/device.h>

enum {
    MAX_BACKENDS = 64,
    MAX_DEVICES_PER_BACKEND = 256,
    MAX_BACKEND_NAME = 31,
};

static inline int device_backend_number(hst_device device) {
    return device / MAX_DEVICES_PER_BACKEND;
}

static inline int device_index(hst_device device) {
    return device % MAX_DEVICES_PER_BACKEND;
}

/* Its backend's table, at full size, with NULL for each callback that was left out; NULL if there
 * is no such device. The CPU's has only a name and a count. It takes no lock, and lasts as long as
 * the process. */
const hst_backend *device_table(hst_device device);

/* Fails unless `device` is one that new tensors can be made on. */
bool device_check(hst_ctx *c, const char *origin, int64_t device);

/* Whether a callback of the device's backend succeeded. If not, it records why. */
bool device_report(struct error *error, const char *origin, hst_device device, hst_status status,
                   const hst_fault *fault);

/* Takes a name and a number for a copy of the checked `table`, and returns its device 0. Until
 * device_settle(), only the context `c` finds it. `kernels` is for the dispatcher. */
hst_device device_add(hst_ctx *c, const char *origin, const hst_backend *table, void *kernels);

/* Shows the backend to all, or gives up its name. Tensors that it has can still be freed. */
void device_settle(hst_device device, bool keep);

/* What device_add() was given for a device that exists. */
void *device_kernels(hst_device device);

enum {
    DEVICE_NOT_LOADED = -2
};

/* As hst_device_parse(), but it loads nothing: while there is no CUDA backend, a name of one of its
 * devices gives DEVICE_NOT_LOADED, and no error. */
hst_device device_find(hst_ctx *c, const char *origin, const char *text);

#endif
