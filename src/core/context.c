#include "core/context.h"

#include "base/cpu.h"
#include "base/pool.h"
#include "core/module_path.h"

#include <halfstep/random.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    SERIAL_BITS_PER_CONTEXT = 40
};

hst_ctx *hst_ctx_new(void) {
    static _Atomic uint64_t contexts_made;
    hst_ctx *c = calloc(1, sizeof *c);
    if (!c) {
        return NULL;
    }
    c->modes = (struct modes){.autocast = HST_F32, .grad_enabled = true, .path = module_path_root};
    c->threads = cpu_default_threads();
    c->first_serial =
        (atomic_fetch_add(&contexts_made, 1) % (1 << 20) << SERIAL_BITS_PER_CONTEXT) + 1;
    c->next_serial = c->first_serial;
    scope_begin(c, SCOPE_PLAIN);
    c->generator = object_retain(hst_generator_new(c, 0));
    if (!context_ok(c)) {
        hst_ctx_free(c);
        return NULL;
    }
    return c;
}

void hst_ctx_free(hst_ctx *c) {
    if (!c) {
        return;
    }
    if (c->callback_depth > 0) {
        context_fail(c, HST_ERR_STATE, __func__, "a callback cannot free the context it runs on");
        return;
    }
    scope_end_all(c);
    object_release(c->generator);
    if (c->warn_destroy) {
        c->warn_destroy(c->warn_user);
    }
    free(c->handles);
    free(c->frames);
    free(c);
}

hst_status hst_set_threads(hst_ctx *c, int64_t threads) {
    if (!context_ok(c)) {
        return hst_error(c);
    }
    if (threads < 0 || threads > POOL_MAX_THREADS) {
        return context_fail(c, HST_ERR_ARGUMENT, __func__,
                            "threads must be from 0 to %d, but is %" PRId64, POOL_MAX_THREADS,
                            threads);
    }
    c->threads = threads ? (int)threads : cpu_default_threads();
    return HST_OK;
}

int64_t hst_threads(hst_ctx *c) {
    return c ? c->threads : -1;
}

hst_status hst_set_warning_callback(hst_ctx *c, hst_warning_callback warn, void *user,
                                    hst_destructor destroy) {
    if (!context_ok(c)) {
        if (destroy) {
            destroy(user);
        }
        return hst_error(c);
    }
    if (c->warn_destroy) {
        c->warn_destroy(c->warn_user);
    }
    c->warn = warn;
    c->warn_user = user;
    c->warn_destroy = destroy;
    return HST_OK;
}

bool hst_ok(hst_ctx *c) {
    return context_ok(c);
}

hst_status hst_error(hst_ctx *c) {
    return c ? c->error.status : HST_ERR_NO_MEMORY;
}

const char *hst_error_message(hst_ctx *c) {
    return c ? c->error.message : "out of memory: the context is NULL";
}

void hst_error_clear(hst_ctx *c) {
    if (c) {
        error_clear(&c->error);
    }
}

hst_status hst_error_set(hst_ctx *c, hst_status status, const char *message) {
    status = status == HST_OK ? HST_ERR_CALLBACK : status;
    return context_fail(c, status, NULL, "%s", message ? message : hst_status_text(status));
}

hst_status context_fail(hst_ctx *c, hst_status status, const char *origin, const char *format,
                        ...) {
    if (c) {
        va_list arguments;
        va_start(arguments, format);
        error_vset(&c->error, status, origin, format, arguments);
        va_end(arguments);
    }
    return hst_error(c);
}

void context_warn(hst_ctx *c, const char *origin, const char *format, ...) {
    if (c->warn) {
        struct error warning = {0};
        va_list arguments;
        va_start(arguments, format);
        error_vset(&warning, HST_ERR_ARGUMENT, origin, format, arguments);
        va_end(arguments);
        c->warn(warning.message, c->warn_user);
    }
}

bool context_accepts_pointer(hst_ctx *c, const char *origin, const char *argument,
                             const void *pointer) {
    if (!pointer) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "%s is NULL", argument);
    }
    return pointer && context_ok(c);
}

static void fail_for_memory(hst_ctx *c, const char *origin, int64_t count, size_t item_size) {
    context_fail(c, HST_ERR_NO_MEMORY, origin,
                 "out of memory: cannot allocate %" PRId64 " items of %zu bytes", count, item_size);
}

void *context_allocate(hst_ctx *c, const char *origin, int64_t count, size_t item_size) {
    if (!context_ok(c)) {
        return NULL;
    }
    void *items =
        count <= INT64_MAX / (int64_t)item_size ? calloc(max_i64(count, 1), item_size) : NULL;
    if (!items) {
        fail_for_memory(c, origin, count, item_size);
    }
    return items;
}

char *context_copy_text(hst_ctx *c, const char *origin, const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = context_allocate(c, origin, (int64_t)size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

bool context_grow(hst_ctx *c, const char *origin, void *items, int64_t *capacity, int64_t needed,
                  size_t item_size) {
    int64_t grown = max_i64(max_i64(needed, 2 * *capacity), 4);
    void *pointer;
    memcpy(&pointer, items, sizeof pointer);
    pointer = grown <= INT64_MAX / (int64_t)item_size ? realloc(pointer, grown * item_size) : NULL;
    if (!pointer) {
        fail_for_memory(c, origin, grown, item_size);
        return false;
    }
    memcpy(items, &pointer, sizeof pointer);
    *capacity = grown;
    return true;
}
