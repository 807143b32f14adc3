/* What is registered for an op at run time and can be removed again: kernels, composites and
 * derivatives. A call counts itself as a user of those that it found, so removal never waits. */
#ifndef DISPATCH_REGISTRATION_H
#define DISPATCH_REGISTRATION_H

#include "core/context.h"
#include "dispatch/backend.h"
#include "dispatch/definition.h"
#include "dispatch/pending.h"

enum role {
    ROLE_KERNEL,
    ROLE_COMPOSITE,
    ROLE_DERIVATIVE,
};

enum {
    EVERY_BACKEND = -1
};

struct service {
    const struct op *op;
    enum role role;
    int backend;          /* its number, or EVERY_BACKEND */
    struct kernel kernel; /* for a composite too */
    hst_save_callback save;
    hst_backward_callback backward;
    struct user_data user;
};

struct hst_registration {
    struct object object;
    struct pending pending;
    struct service service;
    /* The registry, calls and graphs. Together they hold one reference, and the service ends with
     * the last of them, whatever handles are left. */
    _Atomic int64_t users;
    uint64_t rank;           /* it hides those of its role with a lower one */
    hst_registration *older; /* guarded by LOCK_REGISTRY */
};

/* Puts `service` in force, and returns a handle that the innermost scope owns. It takes over the
 * user's data, also if there is an error already. */
hst_registration *registration_add(hst_ctx *c, const char *origin, struct service service);

/* For a caller that is a user already, or that holds the lock. Both accept NULL. */
hst_registration *registration_use(hst_registration *registration);
void registration_leave(hst_registration *registration);

extern _Atomic(hst_registration *) built_in_registrations[];

/* The newest of an op's. The list is written, and followed, only under LOCK_REGISTRY. */
static inline _Atomic(hst_registration *) *registrations_of(const struct op *op) {
    return op->entry < 0 ? &definition_of(op)->newest_registration
                         : &built_in_registrations[op->entry];
}

/* All that a call of a built-in op pays while it is not overridden. */
static inline bool op_may_have_registrations(const struct op *op) {
    return op->entry < 0 ||
           atomic_load_explicit(&built_in_registrations[op->entry], memory_order_relaxed);
}

/* A registered kernel that a context is inside. */
struct running_function {
    const hst_registration *registration;
    int backend;
    const struct running_function *outer;
};

/* What serves one call, taken at one moment. Any of it may be NULL. */
struct services {
    const struct kernel *kernel; /* a registered one, or else the backend's own */
    hst_registration *registered_kernel;
    hst_registration *composite;
    hst_registration *derivative;
    struct running_function running;
};

/* Inside a registered kernel of `op`, it finds the kernel underneath. services_end() must follow.
 */
struct services services_find(const hst_ctx *c, const struct op *op, hst_device device);
void services_end(struct services *services);

/* Between these two, the context is inside the registered kernel, if there is one. */
void services_enter_kernel(hst_ctx *c, struct services *services);
void services_leave_kernel(hst_ctx *c, const struct services *services);

/* Whether a kernel or a composite is registered for exactly this backend, or EVERY_BACKEND. */
bool registrations_serve(const struct op *op, int backend);

/* Takes all of an op's out of force, under the lock; the second finishes the job, without it. */
hst_registration *registrations_detach(const struct op *op);
void registrations_drop(hst_registration *detached);

#endif
