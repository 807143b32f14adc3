/* The modes of a context as a value. */
#include "core/context.h"

struct hst_modes {
    struct object object;
    struct modes modes;
};

static struct object_class modes_class = {.name = "set of modes", .size = sizeof(hst_modes)};

hst_modes *hst_modes_capture(hst_ctx *c) {
    hst_modes *captured = object_new(c, &modes_class, __func__);
    if (captured) {
        captured->modes = c->modes;
    }
    return scope_adopt(c, captured);
}

hst_status hst_modes_apply(hst_ctx *c, hst_modes *modes) {
    if (context_accepts(c, __func__, "modes", modes, &modes_class)) {
        c->modes = modes->modes;
    }
    return hst_error(c);
}
