/* A plug-in for another to load. It registers the backend "inner", which never has any memory. */
#include <halfstep/backend.h>
#include <halfstep/plugin.h>

static hst_status allocate(void *user, int64_t index, int64_t bytes, void **data,
                           hst_fault *fault) {
    (void)user, (void)index, (void)bytes, (void)data, (void)fault;
    return HST_ERR_NO_MEMORY;
}

static void release(void *user, int64_t index, void *data, int64_t bytes) {
    (void)user, (void)index, (void)data, (void)bytes;
}

hst_status hst_plugin_init(hst_ctx *c, const hst_core *core) {
    hst_backend table = {.size = sizeof table,
                         .name = "inner",
                         .device_count = 1,
                         .allocate = allocate,
                         .free = release};
    /* A failure is on the context already. */
    HST_CORE(core, hst_backend_register)(c, &table);
    return HST_OK;
}
