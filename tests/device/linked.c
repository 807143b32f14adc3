/* The test device as a part of a program. */
#include "machine.h"

#include <stdio.h>
#include <stdlib.h>

static void register_once(void) {
#define CORE_ADDRESS(name) core.name = name;
    CORE_FUNCTIONS(CORE_ADDRESS)
#undef CORE_ADDRESS
    hst_ctx *c = hst_ctx_new();
    if (!c || machine_register(c) != HST_OK) {
        fprintf(stderr, "cannot register the test device: %s\n", hst_error_message(c));
        abort();
    }
    hst_ctx_free(c);
}

static hst_device find(hst_ctx *c, const char *backend, int index) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, register_once);
    return hst_device_at(c, hst_device_parse(c, backend), index);
}

hst_device async_device(hst_ctx *c, int index) {
    return find(c, "async", index);
}

hst_device async_bare_device(hst_ctx *c, int index) {
    return find(c, "async_bare", index);
}
