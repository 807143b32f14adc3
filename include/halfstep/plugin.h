/* Plug-ins: shared libraries that add backends, ops and generators at run time.
 *
 * A plug-in does not link Halfstep. It calls the core through the table that it is passed, so it
 * works in a statically linked program and in Python too. */
#ifndef HALFSTEP_PLUGIN_H
#define HALFSTEP_PLUGIN_H

#include <halfstep/types.h>

typedef void (*hst_any_function)(void);

/* It lasts as long as the process. Later versions add fields at the end. */
typedef struct hst_core {
    uint64_t size;
    const char *version;
    /* Any function of the public headers, by name, to be cast to its type; NULL if this version
     * lacks it. */
    hst_any_function (*find)(const char *name);
} hst_core;

/* `find`, with the cast: HST_CORE(core, hst_backend_register)(c, &table). */
#define HST_CORE(core, function) ((__typeof__(&(function)))(core)->find(#function))

/* The one function that a plug-in defines. It runs in a fresh scope, and fails with
 * hst_error_set(), or by returning a status. */
HST_API hst_status hst_plugin_init(hst_ctx *c, const hst_core *core);

/* Loads the shared library at `path`, which is a file's and is not searched for, and runs its
 * hst_plugin_init(). If that fails, all that it registered through `c` is withdrawn. Loading one
 * that has loaded before does nothing. A library whose entry point has run is never unloaded.
 *
 * Fails with HST_ERR_NOT_FOUND if the file or its entry point is missing, HST_ERR_IO if the system
 * cannot load it, and otherwise with the plug-in's own error. */
HST_API hst_status hst_plugin_load(hst_ctx *c, const char *path);

#endif
