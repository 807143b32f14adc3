#include "dispatch/registration.h"

#include "base/lock.h"
#include "core/device.h"
#include "generated/op_table.h"

/* A kernel for one backend outranks any that is for all. */
#define ONE_BACKEND_RANK (UINT64_C(1) << 63)

_Atomic(hst_registration *) built_in_registrations[OP_ENTRY_COUNT];
static uint64_t registrations_made; /* guarded by LOCK_REGISTRY */

static struct object_class registration_class = {.name = "registration",
                                                 .size = sizeof(hst_registration)};

hst_registration *registration_use(hst_registration *registration) {
    if (registration) {
        references_add(&registration->users);
    }
    return registration;
}

void registration_leave(hst_registration *registration) {
    if (registration && references_drop(&registration->users)) {
        user_data_release(&registration->service.user);
        object_release(registration);
    }
}

static bool link_in(hst_registration *registration) {
    const struct op *op = registration->service.op;
    lock_take(LOCK_REGISTRY);
    bool exists = !op_is_defined(op) || definition_of(op)->is_in_force;
    if (exists) {
        bool is_for_all = registration->service.backend == EVERY_BACKEND;
        registration->rank = ++registrations_made | (is_for_all ? 0 : ONE_BACKEND_RANK);
        registration->older = atomic_exchange(registrations_of(op), registration);
    }
    lock_give(LOCK_REGISTRY);
    return exists;
}

static void remove_if_in_force(hst_registration *registration) {
    _Atomic(hst_registration *) *newest = registrations_of(registration->service.op);
    lock_take(LOCK_REGISTRY);
    hst_registration *newer = NULL;
    hst_registration *found = *newest;
    for (; found && found != registration; found = found->older) {
        newer = found;
    }
    if (found && newer) {
        newer->older = found->older;
    } else if (found) {
        *newest = found->older;
    }
    lock_give(LOCK_REGISTRY);
    registration_leave(found);
}

static void settle(struct pending *pending, bool keep) {
    hst_registration *registration =
        (hst_registration *)((char *)pending - offsetof(hst_registration, pending));
    if (!keep) {
        remove_if_in_force(registration);
    }
    object_release(registration);
}

hst_registration *registration_add(hst_ctx *c, const char *origin, struct service service) {
    hst_registration *registration = scope_adopt(c, object_new(c, &registration_class, origin));
    if (!registration) {
        user_data_release(&service.user);
        return NULL;
    }
    registration->service = service;
    registration->pending.settle = settle;
    registration_use(object_retain(registration));
    if (!link_in(registration)) {
        definition_fail_as_gone(c, service.op);
        registration_leave(registration);
        return NULL;
    }
    object_retain(registration);
    pending_add(c, &registration->pending);
    return registration;
}

hst_status hst_registration_remove(hst_ctx *c, hst_registration *registration) {
    if (object_check(c, __func__, "registration", registration, &registration_class)) {
        remove_if_in_force(registration);
    }
    return hst_error(c);
}

hst_registration *registrations_detach(const struct op *op) {
    return atomic_exchange(registrations_of(op), NULL);
}

void registrations_drop(hst_registration *detached) {
    while (detached) {
        hst_registration *older = detached->older;
        registration_leave(detached);
        detached = older;
    }
}

/* The highest of those that rank below `ceiling`. The caller holds the lock. */
static hst_registration *find(const struct op *op, enum role role, int backend, uint64_t ceiling) {
    hst_registration *best = NULL;
    for (hst_registration *at = *registrations_of(op); at; at = at->older) {
        bool serves = at->service.backend == backend || at->service.backend == EVERY_BACKEND;
        if (serves && at->service.role == role && at->rank < ceiling &&
            (!best || at->rank > best->rank)) {
            best = at;
        }
    }
    return best;
}

/* By rank, and not by identity, so that what is registered meanwhile does not get underneath. */
static uint64_t rank_ceiling(const hst_ctx *c, const struct op *op, int backend) {
    for (const struct running_function *at = c->running_function; at; at = at->outer) {
        if (at->backend == backend &&
            registrations_of(at->registration->service.op) == registrations_of(op)) {
            return at->registration->rank;
        }
    }
    return UINT64_MAX;
}

struct services services_find(const hst_ctx *c, const struct op *op, hst_device device) {
    int backend = device_backend_number(device);
    uint64_t ceiling = rank_ceiling(c, op, backend);
    struct services found = {.kernel = backend_own_kernel(op, device), .running.backend = backend};

    lock_take(LOCK_REGISTRY);
    found.composite = registration_use(find(op, ROLE_COMPOSITE, backend, UINT64_MAX));
    found.derivative = registration_use(find(op, ROLE_DERIVATIVE, backend, UINT64_MAX));
    hst_registration *kernel = find(op, ROLE_KERNEL, backend, ceiling);
    if (!kernel && !found.kernel && !found.composite && op_is_defined(op)) {
        /* With nothing underneath, a kernel that calls its own op is recursive. */
        kernel = find(op, ROLE_KERNEL, backend, UINT64_MAX);
    }
    if (kernel && (kernel->service.backend == backend || !found.kernel)) {
        found.registered_kernel = registration_use(kernel);
        found.kernel = &kernel->service.kernel;
    }
    lock_give(LOCK_REGISTRY);
    return found;
}

void services_enter_kernel(hst_ctx *c, struct services *services) {
    if (services->registered_kernel) {
        services->running.registration = services->registered_kernel;
        services->running.outer = c->running_function;
        c->running_function = &services->running;
    }
}

void services_leave_kernel(hst_ctx *c, const struct services *services) {
    if (services->registered_kernel) {
        c->running_function = services->running.outer;
    }
}

void services_end(struct services *services) {
    registration_leave(services->registered_kernel);
    registration_leave(services->composite);
    registration_leave(services->derivative);
}

bool registrations_serve(const struct op *op, int backend) {
    bool serves = false;
    lock_take(LOCK_REGISTRY);
    for (const hst_registration *at = *registrations_of(op); at; at = at->older) {
        serves = serves || (at->service.role != ROLE_DERIVATIVE && at->service.backend == backend);
    }
    lock_give(LOCK_REGISTRY);
    return serves;
}
