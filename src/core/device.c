#include "core/device.h"

#include "base/lock.h"
#include "core/context.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum standing {
    STANDING_PENDING,
    STANDING_KEPT,
    STANDING_WITHDRAWN,
};

struct device_name {
    char text[MAX_BACKEND_NAME + sizeof ":255"];
};

/* Only `standing` changes once it is in the array, and it is never freed, so readers need no lock.
 */
struct registered {
    hst_backend table;
    void *kernels;
    _Atomic enum standing standing;
    const hst_ctx *registrar;
    char name[MAX_BACKEND_NAME + 1];
    struct device_name device_names[];
};

static struct registered cpu = {
    .table = {.size = sizeof(hst_backend), .name = "cpu", .device_count = 1},
    .standing = STANDING_KEPT,
};

/* Filled from the front, under LOCK_REGISTRY. */
static _Atomic(struct registered *) backends[MAX_BACKENDS] = {&cpu};

static struct registered *backend_numbered(int64_t number) {
    return number >= 0 && number < MAX_BACKENDS
               ? atomic_load_explicit(&backends[number], memory_order_acquire)
               : NULL;
}

static struct registered *backend_with(int64_t device) {
    struct registered *backend =
        device >= 0 ? backend_numbered(device / MAX_DEVICES_PER_BACKEND) : NULL;
    return backend && device % MAX_DEVICES_PER_BACKEND < backend->table.device_count ? backend
                                                                                     : NULL;
}

static hst_device first_device(int number) {
    return number * MAX_DEVICES_PER_BACKEND;
}

const hst_backend *device_table(hst_device device) {
    const struct registered *backend = backend_with(device);
    return backend ? &backend->table : NULL;
}

void *device_kernels(hst_device device) {
    return backend_with(device)->kernels;
}

static bool check_index(hst_ctx *c, const char *origin, const struct registered *backend,
                        int64_t index) {
    int64_t count = backend->table.device_count;
    if (index < 0 || index >= count) {
        context_fail(c, HST_ERR_INDEX, origin,
                     "there is no %s:%" PRId64 ", since %s has %" PRId64 " device%s",
                     backend->table.name, index, backend->table.name, count, count == 1 ? "" : "s");
        return false;
    }
    return true;
}

bool device_check(hst_ctx *c, const char *origin, int64_t device) {
    const struct registered *backend =
        device >= 0 ? backend_numbered(device / MAX_DEVICES_PER_BACKEND) : NULL;
    if (!backend) {
        context_fail(c, HST_ERR_UNSUPPORTED, origin, "there is no device %" PRId64, device);
        return false;
    }
    if (backend->standing == STANDING_WITHDRAWN) {
        context_fail(c, HST_ERR_UNSUPPORTED, origin,
                     "the backend %s was withdrawn when its plug-in failed", backend->table.name);
        return false;
    }
    return check_index(c, origin, backend, device % MAX_DEVICES_PER_BACKEND);
}

bool device_report(struct error *error, const char *origin, hst_device device, hst_status status,
                   const hst_fault *fault) {
    if (status != HST_OK) {
        const char *cause = fault->message[0] ? fault->message : hst_status_text(status);
        error_set(error, status, origin, "%s: %.*s", hst_device_name(device),
                  (int)sizeof fault->message, cause);
    }
    return status == HST_OK;
}

static bool is_called(const struct registered *backend, const char *name, size_t length) {
    return backend->standing != STANDING_WITHDRAWN && strlen(backend->table.name) == length &&
           memcmp(backend->table.name, name, length) == 0;
}

static struct registered *new_backend(hst_ctx *c, const char *origin, const hst_backend *table) {
    struct registered *backend = context_allocate(
        c, origin, 1, sizeof *backend + (size_t)table->device_count * sizeof(struct device_name));
    if (!backend) {
        return NULL;
    }
    snprintf(backend->name, sizeof backend->name, "%s", table->name);
    for (int index = 0; index < table->device_count; index++) {
        struct device_name *name = &backend->device_names[index];
        snprintf(name->text, sizeof name->text, "%.*s:%u", MAX_BACKEND_NAME, table->name,
                 (unsigned)index % MAX_DEVICES_PER_BACKEND);
    }
    backend->table = *table;
    backend->table.name = backend->name;
    backend->table.kernels = NULL;
    backend->table.kernel_count = 0;
    backend->registrar = c;
    return backend;
}

hst_device device_add(hst_ctx *c, const char *origin, const hst_backend *table, void *kernels) {
    struct registered *backend = new_backend(c, origin, table);
    if (!backend) {
        return HST_DEVICE_NONE;
    }
    backend->kernels = kernels;

    lock_take(LOCK_REGISTRY);
    int number = 0;
    bool is_taken = false;
    for (const struct registered *other; (other = backend_numbered(number)); number++) {
        is_taken = is_taken || is_called(other, table->name, strlen(table->name));
    }
    bool is_added = !is_taken && number < MAX_BACKENDS;
    if (is_added) {
        atomic_store_explicit(&backends[number], backend, memory_order_release);
    }
    lock_give(LOCK_REGISTRY);

    if (is_added) {
        return first_device(number);
    }
    free(backend);
    if (is_taken) {
        context_fail(c, HST_ERR_EXISTS, origin, "there is a backend called %s already",
                     table->name);
    } else {
        context_fail(c, HST_ERR_UNSUPPORTED, origin, "a process has room for %d backends",
                     MAX_BACKENDS);
    }
    return HST_DEVICE_NONE;
}

void device_settle(hst_device device, bool keep) {
    backend_with(device)->standing = keep ? STANDING_KEPT : STANDING_WITHDRAWN;
}

static void fail_to_find(hst_ctx *c, const char *origin, const char *name, size_t length) {
    char known[512] = "";
    hst_device device;
    for (int position = 0; (device = hst_backend_at(position)) != HST_DEVICE_NONE; position++) {
        size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s%s", used ? ", " : "",
                 hst_device_backend(device));
    }
    context_fail(c, HST_ERR_NOT_FOUND, origin, "there is no backend \"%.*s\"; there is only %s",
                 (int)(length < 64 ? length : 64), name, known);
}

hst_device device_find(hst_ctx *c, const char *origin, const char *text) {
    if (!context_accepts_pointer(c, origin, "text", text)) {
        return HST_DEVICE_NONE;
    }
    size_t length = strcspn(text, ":");
    const char *digits = text[length] ? text + length + 1 : "0";
    size_t digit_count = strspn(digits, "0123456789");
    if (length == 0 || digit_count == 0 || digit_count > 18 || digits[digit_count] != '\0') {
        context_fail(c, HST_ERR_ARGUMENT, origin,
                     "a device is written as \"name\" or \"name:index\", not \"%.64s\"", text);
        return HST_DEVICE_NONE;
    }
    int64_t index = strtoll(digits, NULL, 10);
    const struct registered *backend;
    for (int number = 0; (backend = backend_numbered(number)); number++) {
        if (is_called(backend, text, length) &&
            (backend->standing == STANDING_KEPT || backend->registrar == c)) {
            return check_index(c, origin, backend, index) ? first_device(number) + (int)index
                                                          : HST_DEVICE_NONE;
        }
    }
    if (length == strlen("cuda") && memcmp(text, "cuda", length) == 0) {
        return DEVICE_NOT_LOADED;
    }
    fail_to_find(c, origin, text, length);
    return HST_DEVICE_NONE;
}

hst_device hst_device_at(hst_ctx *c, hst_device device, int64_t index) {
    bool exists = context_ok(c) && device_check(c, __func__, device) &&
                  check_index(c, __func__, backend_with(device), index);
    return exists ? first_device(device_backend_number(device)) + (int)index : HST_DEVICE_NONE;
}

const char *hst_device_name(hst_device device) {
    const struct registered *backend = backend_with(device);
    return backend && device != HST_CPU ? backend->device_names[device_index(device)].text
                                        : hst_device_backend(device);
}

const char *hst_device_backend(hst_device device) {
    const hst_backend *table = device_table(device);
    return table ? table->name : "none";
}

int64_t hst_device_index(hst_device device) {
    return device_table(device) ? device_index(device) : -1;
}

int64_t hst_device_count(hst_device device) {
    const hst_backend *table = device_table(device);
    return table ? table->device_count : -1;
}

hst_device hst_backend_at(int64_t position) {
    const struct registered *backend;
    for (int number = 0; position >= 0 && (backend = backend_numbered(number)); number++) {
        if (backend->standing == STANDING_KEPT && position-- == 0) {
            return first_device(number);
        }
    }
    return HST_DEVICE_NONE;
}

static hst_status reach_property(hst_ctx *c, const char *origin, hst_device device,
                                 const char *name, int64_t *value, bool sets) {
    if (!context_accepts_pointer(c, origin, "name", name) || !device_check(c, origin, device)) {
        return hst_error(c);
    }
    const hst_backend *table = device_table(device);
    int64_t index = device_index(device);
    hst_fault fault = {"it has none"};
    hst_status status = HST_ERR_NOT_FOUND;
    if (sets && table->set) {
        status = table->set(table->user, index, name, *value, &fault);
    } else if (!sets && table->get) {
        status = table->get(table->user, index, name, value, &fault);
    }
    return status == HST_OK ? HST_OK
                            : context_fail(c, status, NULL, "cannot %s \"%.64s\" of %s: %.*s",
                                           sets ? "set" : "get", name, hst_device_name(device),
                                           (int)sizeof fault.message, fault.message);
}

int64_t hst_device_get(hst_ctx *c, hst_device device, const char *name) {
    int64_t value = -1;
    return reach_property(c, __func__, device, name, &value, false) == HST_OK ? value : -1;
}

hst_status hst_device_set(hst_ctx *c, hst_device device, const char *name, int64_t value) {
    return reach_property(c, __func__, device, name, &value, true);
}
