/* The modes of a context as a value. */
#include "core/context.h"

struct hst_modes {
    struct object object;
    struct modes modes;
};

static void destroy_modes(void *object) {
    modes_release(&((hst_modes *)object)->modes);
}

static struct object_class modes_class = {
    .name = "set of modes", .size = sizeof(hst_modes), .destroy = destroy_modes};

void modes_set_policy(hst_ctx *c, hst_policy *policy) {
    const hst_policy *inherited = c->frames[c->frame_count - 1].outer_modes.policy;
    hst_policy *old = c->modes.policy;
    if (policy != old) {
        c->modes.policy = policy == inherited ? policy : object_retain(policy);
        object_release(old == inherited ? NULL : old);
    }
}

void modes_apply(hst_ctx *c, const struct modes *modes) {
    modes_set_policy(c, modes->policy);
    c->modes = *modes;
}

hst_modes *hst_modes_capture(hst_ctx *c) {
    hst_modes *captured = object_new(c, &modes_class, __func__);
    if (captured) {
        captured->modes = modes_retain(c);
    }
    return scope_adopt(c, captured);
}

hst_status hst_modes_apply(hst_ctx *c, hst_modes *modes) {
    if (context_accepts(c, __func__, "modes", modes, &modes_class)) {
        modes_apply(c, &modes->modes);
    }
    return hst_error(c);
}
