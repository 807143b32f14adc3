/* The modes of a context as a value. */
#include "core/context.h"

struct hst_modes {
    struct object object;
    struct modes modes;
    struct observer *observer;
};

static void destroy_modes(void *object) {
    hst_modes *captured = object;
    modes_release(&captured->modes);
    object_release(captured->observer);
}

static struct object_class modes_class = {
    .name = "set of modes", .size = sizeof(hst_modes), .destroy = destroy_modes};

/* The innermost scope owns a reference to each handle but the one that it `inherited`. */
static void exchange_reference(void *old, void *new, const void *inherited) {
    object_retain(new == inherited ? NULL : new);
    object_release(old == inherited ? NULL : old);
}

static const struct modes *inherited_modes(const hst_ctx *c) {
    return &c->frames[c->frame_count - 1].outer_modes;
}

void modes_set_policy(hst_ctx *c, hst_policy *policy) {
    hst_policy *old = c->modes.policy;
    c->modes.policy = policy;
    exchange_reference(old, policy, inherited_modes(c)->policy);
}

void modes_set_observer(hst_ctx *c, struct observer *observer) {
    struct observer *old = c->modes.observer;
    c->modes.observer = observer;
    exchange_reference(old, observer, inherited_modes(c)->observer);
}

void modes_set_streams(hst_ctx *c, struct stream_set *streams) {
    struct stream_set *old = c->modes.streams;
    c->modes.streams = streams;
    exchange_reference(old, streams, inherited_modes(c)->streams);
}

void modes_apply(hst_ctx *c, const struct modes *modes) {
    struct observer *observer = c->modes.observer;
    modes_set_policy(c, modes->policy);
    modes_set_streams(c, modes->streams);
    c->modes = *modes;
    c->modes.observer = observer;
}

hst_modes *hst_modes_capture(hst_ctx *c) {
    hst_modes *captured = object_new(c, &modes_class, __func__);
    if (captured) {
        captured->modes = modes_retain(c);
        captured->observer = object_retain(c->modes.observer);
    }
    return scope_adopt(c, captured);
}

hst_status hst_modes_apply(hst_ctx *c, hst_modes *modes) {
    if (context_accepts(c, __func__, "modes", modes, &modes_class)) {
        modes_apply(c, &modes->modes);
        modes_set_observer(c, modes->observer);
    }
    return hst_error(c);
}
