#include "dispatch/backend.h"

#include "core/device_allocator.h"
#include "core/stream.h"
#include "dispatch/outside.h"
#include "dispatch/pending.h"
#include "generated/op_functions.h"
#include "generated/op_table.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

_Atomic(const struct backend *) cpu_backend;

const struct backend *backend_of(hst_device device) {
    if (device == HST_CPU) {
        return atomic_load_explicit(&cpu_backend, memory_order_acquire);
    }
    return device_table(device) ? device_kernels(device) : NULL;
}

const struct kernel *backend_own_kernel(const struct op *op, hst_device device) {
    const struct backend *backend = backend_of(device);
    bool has_one = backend && !op_is_defined(op) && backend->kernels[op->entry].run;
    return has_one ? &backend->kernels[op->entry] : NULL;
}

/* The allocator is the core's, so the core serves this on every device. A backend's own kernel runs
 * too, for memory that it manages itself. */
static void record_stream(struct kernel_call *k, const hst_value *arguments) {
    const struct kernel *own = backend_own_kernel(k->op, k->device);
    if (block_record_use(k->context, op_title(k->op), arguments[0].as.tensor->storage->block,
                         arguments[1].as.stream->lane) &&
        own) {
        kernel_run(own, k, arguments);
    }
}

static const struct kernel record_stream_kernel = {
    .run = record_stream, .converts = true, .strided = STRIDED_ALL};

const struct kernel *backend_find_kernel(hst_ctx *c, const struct op *op, hst_device device) {
    if (op == &descriptor_record_stream && device != HST_CPU) {
        return &record_stream_kernel;
    }
    const struct kernel *kernel = backend_own_kernel(op, device);
    if (kernel) {
        return kernel;
    }
    const struct backend *backend = backend_of(device);
    if (backend && backend->fallback.run) {
        return &backend->fallback;
    }
    context_fail(c, HST_ERR_UNSUPPORTED, op_title(op),
                 "the device %s has no kernel for %s, and no fallback", hst_device_name(device),
                 op_main_form(op)->full_name);
    return NULL;
}

/* Registering */

struct registered_backend {
    struct backend backend; /* first, for backend_of() */
    struct pending pending;
    hst_device device;
    struct kernel kernels[OP_ENTRY_COUNT];
};

static bool check_name(hst_ctx *c, const char *origin, const char *name) {
    if (!context_accepts_pointer(c, origin, "the backend's name", name)) {
        return false;
    }
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_");
    if (name[0] < 'a' || name[length] != '\0' || length > MAX_BACKEND_NAME ||
        strcmp(name, hst_device_name(HST_DEVICE_NONE)) == 0) {
        context_fail(c, HST_ERR_ARGUMENT, origin,
                     "a backend's name is up to %d lower-case letters, digits and underscores, "
                     "with a letter first, and is not \"none\"; it is \"%.64s\"",
                     MAX_BACKEND_NAME, name);
    }
    return context_ok(c);
}

struct callback {
    const char *name;
    bool is_set;
};

#define CALLBACK(field) \
    { #field, table->field != NULL }

static void check_all_or_none(hst_ctx *c, const char *origin, const hst_backend *table,
                              const struct callback *group, int count) {
    for (int i = 1; i < count; i++) {
        if (group[i].is_set != group[0].is_set) {
            context_fail(c, HST_ERR_ARGUMENT, origin, "%s has %s, so it needs %s too", table->name,
                         group[group[0].is_set ? 0 : i].name, group[group[0].is_set ? i : 0].name);
        }
    }
}

static bool check_table(hst_ctx *c, const char *origin, const hst_backend *table) {
    if (!check_name(c, origin, table->name)) {
        return false;
    }
    if (table->device_count < 1 || table->device_count > MAX_DEVICES_PER_BACKEND) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "%s must have 1 to %d devices, not %" PRId64,
                     table->name, MAX_DEVICES_PER_BACKEND, table->device_count);
    }
    if (!table->allocate || !table->free) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "%s lacks %s, which every backend needs",
                     table->name, table->allocate ? "free" : "allocate");
    }
    if (table->kernel_count < 0 || (table->kernel_count > 0 && !table->kernels)) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "%s has a kernel_count of %" PRId64 "%s",
                     table->name, table->kernel_count, table->kernels ? "" : ", but no kernels");
    }
    const struct callback queues[] = {
        CALLBACK(stream_new),   CALLBACK(stream_query), CALLBACK(stream_synchronize),
        CALLBACK(stream_wait),  CALLBACK(event_new),    CALLBACK(event_free),
        CALLBACK(event_record), CALLBACK(event_query),  CALLBACK(event_synchronize)};
    const struct callback pinning[] = {CALLBACK(allocate_pinned), CALLBACK(free_pinned)};
    check_all_or_none(c, origin, table, queues, COUNT_OF(queues));
    check_all_or_none(c, origin, table, pinning, COUNT_OF(pinning));
    return context_ok(c);
}

static bool read_kernels(hst_ctx *c, const char *origin, const hst_backend *table,
                         struct kernel *kernels) {
    /* Each row says how long it is, so an array of shorter ones can be walked too. */
    const hst_kernel *row = table->kernels;
    for (int64_t i = 0; i < table->kernel_count; i++) {
        struct kernel kernel;
        const struct op *op = NULL;
        if (!outside_kernel_init(c, origin, &kernel, row, &op)) {
            return false;
        }
        if (op_is_defined(op)) {
            context_fail(c, HST_ERR_ARGUMENT, origin,
                         "%s is not built in; give it a kernel with hst_kernel_register()",
                         op->full_name);
            return false;
        }
        if (kernels[op->entry].run) {
            context_fail(c, HST_ERR_EXISTS, origin, "%s has two kernels for %s", table->name,
                         op->full_name);
            return false;
        }
        kernels[op->entry] = kernel;
        row = (const void *)((const char *)row + row->size);
    }
    return true;
}

static void settle(struct pending *pending, bool keep) {
    const struct registered_backend *registered =
        (const void *)((char *)pending - offsetof(struct registered_backend, pending));
    device_settle(registered->device, keep);
}

hst_device hst_backend_register(hst_ctx *c, const hst_backend *backend) {
    hst_backend table;
    if (!context_accepts_pointer(c, __func__, "backend", backend) ||
        !outside_read_table(c, __func__, "hst_backend", &table, sizeof table, backend) ||
        !check_table(c, __func__, &table)) {
        return HST_DEVICE_NONE;
    }
    struct registered_backend *registered = context_allocate(c, __func__, 1, sizeof *registered);
    if (registered && read_kernels(c, __func__, &table, registered->kernels)) {
        registered->backend.kernels = registered->kernels;
        if (table.fallback) {
            registered->backend.fallback =
                (struct kernel)OUTSIDE_FALLBACK(table.fallback, table.user);
        }
        registered->device = device_add(c, __func__, &table, registered);
    }
    if (!registered || !context_ok(c)) {
        free(registered);
        return HST_DEVICE_NONE;
    }
    registered->pending.settle = settle;
    pending_add(c, &registered->pending);
    return registered->device;
}
