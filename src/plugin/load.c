#include "base/c_locale.h"
#include "dispatch/pending.h"
#include "plugin/functions.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static int compare_with_name(const void *name, const void *function) {
    return strcmp(name, ((const struct public_function *)function)->name);
}

static hst_any_function find(const char *name) {
    const struct public_function *found =
        name ? bsearch(name, public_functions, public_function_count, sizeof *found,
                       compare_with_name)
             : NULL;
    return found ? found->address : NULL;
}

/* Built plug-ins rely on this, and libabigail cannot see it. */
_Static_assert(offsetof(hst_core, version) == 8 && offsetof(hst_core, find) == 16,
               "hst_core may grow only at its end");

static const hst_core core = {sizeof core, HALFSTEP_VERSION, find};

/* A library whose entry point has succeeded, or is running. */
struct plugin {
    struct pending pending; /* first, for settle() */
    void *library;
    struct plugin *older;
};

/* Held while an entry point runs, which may load another plug-in. It guards `newest`. */
static pthread_mutex_t loading = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static struct plugin *newest;

static void settle(struct pending *pending, bool keep) {
    if (!keep) {
        struct plugin **link = &newest;
        while (&(*link)->pending != pending) {
            link = &(*link)->older;
        }
        *link = (*link)->older;
        free(pending);
    }
}

static bool is_loaded(const void *library) {
    const struct plugin *plugin = newest;
    while (plugin && plugin->library != library) {
        plugin = plugin->older;
    }
    return plugin != NULL;
}

typedef hst_status (*entry_point)(hst_ctx *c, const hst_core *core);

static void run_entry_point(hst_ctx *c, const char *path, entry_point enter) {
    hst_scope scope = scope_begin_callback(c);
    hst_status status = scope ? enter(c, &core) : HST_OK;
    scope_end_callback(c, scope);
    if (status != HST_OK) {
        hst_error_set(c, status, NULL);
    }
    if (!context_ok(c)) {
        struct error cause = c->error;
        error_clear(&c->error);
        context_fail(c, cause.status, "hst_plugin_load", "%s: %s", path, cause.message);
    }
}

/* A plug-in that another loads stays pending until the outer one has succeeded. */
static void start(hst_ctx *c, const char *path, struct plugin *plugin, entry_point enter) {
    struct pending *outermost = NULL;
    bool is_nested = c->pending != NULL;
    c->pending = is_nested ? c->pending : &outermost;
    struct pending *before = *c->pending;

    plugin->older = newest;
    newest = plugin;
    pending_add(c, &plugin->pending);
    run_entry_point(c, path, enter);

    bool keep = context_ok(c);
    while (!(is_nested && keep) && *c->pending != before) {
        struct pending *pending = *c->pending;
        *c->pending = pending->next;
        pending->settle(pending, keep);
    }
    c->pending = is_nested ? c->pending : NULL;
}

static void *open_library(hst_ctx *c, const char *path) {
    /* dlopen() would search the system's folders for a name with no slash. */
    char absolute[PATH_MAX];
    if (!realpath(path, absolute)) {
        error_set_system(&c->error, errno, "load the plug-in", path);
        return NULL;
    }
    void *library = dlopen(absolute, RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        locale_t before = c_locale_enter();
        const char *reason = dlerror();
        c_locale_leave(before);
        context_fail(c, HST_ERR_IO, NULL, "cannot load the plug-in %s: %s", path, reason);
    }
    return library;
}

hst_status hst_plugin_load(hst_ctx *c, const char *path) {
    void *library =
        context_accepts_pointer(c, __func__, "path", path) ? open_library(c, path) : NULL;
    if (!library) {
        return hst_error(c);
    }
    entry_point enter = (entry_point)dlsym(library, "hst_plugin_init");
    if (!enter) {
        context_fail(c, HST_ERR_NOT_FOUND, __func__,
                     "%s is no plug-in, since it lacks the function hst_plugin_init", path);
    }
    pthread_mutex_lock(&loading);
    struct plugin *plugin =
        enter && !is_loaded(library) ? context_allocate(c, __func__, 1, sizeof *plugin) : NULL;
    bool starts = plugin != NULL;
    if (starts) {
        *plugin = (struct plugin){.pending.settle = settle, .library = library};
        start(c, path, plugin, enter);
    }
    pthread_mutex_unlock(&loading);
    if (!starts) {
        dlclose(library);
    }
    return hst_error(c);
}
