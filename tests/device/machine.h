/* The parts of the test device. One lock guards them all, and is held while work runs. */
#ifndef DEVICE_MACHINE_H
#define DEVICE_MACHINE_H

#include "async_device.h"

#include <pthread.h>

enum {
    DEVICES_PER_BACKEND = 2
};

/* One device. A backend's `user` is an array of them. */
struct unit {
    struct stream *default_stream;
    int64_t used_bytes;
    hst_status fault_status;
    hst_fault fault;
};

extern pthread_mutex_t machine_lock;
extern struct async_counts machine_counts;

static inline struct unit *unit_at(void *user, int64_t index) {
    return (struct unit *)user + index;
}

/* Keeps the first fault. */
void unit_fail(struct unit *unit, hst_status status, const char *origin, const char *message);

/* The host's memory behind `bytes` bytes at `address`. If they are not all in one block of `unit`,
 * that is a fault, and it returns NULL. */
void *memory_behind(struct unit *unit, const char *origin, const void *address, int64_t bytes);

/* The head of a malloc()ed piece of work, which is freed once it has run. */
struct work {
    void (*run)(struct work *work, struct unit *unit);
    struct work *next;
};

/* Takes the lock, and adds one to the counter at `kind` unless that is NULL. On failure it frees
 * the work. */
hst_status work_queue(struct unit *unit, void *native, struct work *work, int64_t *kind);

/* Each sets its callbacks in the table. */
void fill_memory_callbacks(hst_backend *table);
void fill_stream_callbacks(hst_backend *table);

/* Queues the CPU's kernel, which is the hst_kernel at `call->user`. */
hst_status deferred_kernel(hst_kernel_call *call);

/* The functions of the core that the device calls, which a plug-in cannot link. */
#define CORE_FUNCTIONS(X)   \
    X(hst_backend_register) \
    X(hst_cpu_fallback)     \
    X(hst_cpu_kernel)       \
    X(hst_dtype_size)       \
    X(hst_error)            \
    X(hst_error_clear)      \
    X(hst_error_set)        \
    X(hst_op_at)            \
    X(hst_op_count)         \
    X(hst_op_name)          \
    X(hst_op_signature)

extern struct core_functions {
#define CORE_FIELD(name) __typeof__(name) *(name);
    CORE_FUNCTIONS(CORE_FIELD)
#undef CORE_FIELD
} core;

/* Registers both backends. `core` has been set. */
hst_status machine_register(hst_ctx *c);

#endif
