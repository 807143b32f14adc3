/* Scopes: a stack of handles, cut into frames. */
#include "core/context.h"

#include <string.h>

enum {
    /* An id ends in its scope's kind, so that even a stale one can say what opened it. */
    KIND_BITS = 4,
    MAX_CALLBACK_DEPTH = 200,
};

static enum scope_kind kind_of(hst_scope scope) {
    return (enum scope_kind)(scope % (1 << KIND_BITS));
}

static const char *opener_of(hst_scope scope) {
    switch (kind_of(scope)) {
    case SCOPE_UNMANAGED:
        return "hst_unmanaged_begin";
    case SCOPE_AUTOCAST:
        return "hst_autocast_begin";
    case SCOPE_GRAD_MODE:
        return "hst_no_grad_begin or hst_grad_mode_begin";
    case SCOPE_MODULE_PATH:
        return "hst_module_path_begin";
    case SCOPE_OBSERVER:
        return "hst_observer_begin or hst_trace_begin";
    case SCOPE_STREAM:
        return "hst_stream_begin";
    default:
        return "hst_scope_begin";
    }
}

static struct frame *innermost(hst_ctx *c) {
    return &c->frames[c->frame_count - 1];
}

hst_scope scope_begin(hst_ctx *c, enum scope_kind kind) {
    if (!context_ok(c) || !context_reserve(c, "hst_scope_begin", &c->frames, &c->frame_capacity,
                                           c->frame_count + 1, sizeof *c->frames)) {
        return 0;
    }
    hst_scope id = c->next_serial++ << KIND_BITS | kind;
    c->frames[c->frame_count++] = (struct frame){id, c->handle_count, c->modes};
    return id;
}

hst_scope hst_scope_begin(hst_ctx *c) {
    return scope_begin(c, SCOPE_PLAIN);
}

hst_scope hst_unmanaged_begin(hst_ctx *c) {
    return scope_begin(c, SCOPE_UNMANAGED);
}

hst_scope scope_begin_bookkeeping(hst_ctx *c, bool grad_enabled) {
    hst_scope scope = scope_begin(c, SCOPE_PLAIN);
    if (scope) {
        c->modes.autocast = HST_F32;
        c->modes.grad_enabled = grad_enabled;
    }
    return scope;
}

static void end_frames_from(hst_ctx *c, int64_t first) {
    struct frame frame = c->frames[first];
    for (; c->frame_count > first; c->frame_count--) {
        if (c->modes.policy != innermost(c)->outer_modes.policy) {
            modes_set_policy(c, innermost(c)->outer_modes.policy);
        }
        if (c->modes.observer != innermost(c)->outer_modes.observer) {
            modes_set_observer(c, innermost(c)->outer_modes.observer);
        }
        if (c->modes.streams != innermost(c)->outer_modes.streams) {
            modes_set_streams(c, innermost(c)->outer_modes.streams);
        }
    }
    c->modes = frame.outer_modes;
    while (c->handle_count > frame.first_handle) {
        hst_release(c->handles[--c->handle_count]);
    }
}

void scope_end_all(hst_ctx *c) {
    if (c->frame_count > 0) {
        end_frames_from(c, 0);
    }
}

/* The frame of a scope that the caller may end; 0 after recording why there is none. */
static int64_t find_frame(hst_ctx *c, const char *origin, hst_scope scope) {
    bool past_callback = false;
    for (int64_t frame = c->frame_count - 1; frame > 0; frame--) {
        past_callback = past_callback || kind_of(c->frames[frame].id) == SCOPE_CALLBACK;
        if (c->frames[frame].id == scope && !past_callback) {
            return frame;
        }
        if (c->frames[frame].id == scope) {
            context_fail(c, HST_ERR_STATE, origin,
                         "a callback cannot end the scope that its caller opened with %s",
                         opener_of(scope));
            return 0;
        }
    }
    uint64_t serial = scope >> KIND_BITS;
    if (serial > c->first_serial && serial < c->next_serial) {
        context_fail(c, HST_ERR_STATE, origin,
                     "the scope opened by %s has ended already, by itself or with one around it",
                     opener_of(scope));
    } else {
        context_fail(c, HST_ERR_STATE, origin, "this is not a scope of this context");
    }
    return 0;
}

void hst_scope_end(hst_ctx *c, hst_scope scope) {
    int64_t frame = c && scope ? find_frame(c, __func__, scope) : 0;
    if (frame) {
        end_frames_from(c, frame);
    }
}

hst_scope scope_begin_callback(hst_ctx *c) {
    if (context_ok(c) && c->callback_depth == MAX_CALLBACK_DEPTH) {
        context_fail(c, HST_ERR_STATE, NULL, "modules and callbacks nest more than %d deep",
                     MAX_CALLBACK_DEPTH);
    }
    hst_scope scope = scope_begin(c, SCOPE_CALLBACK);
    if (scope) {
        c->callback_depth++;
    }
    return scope;
}

void scope_end_callback(hst_ctx *c, hst_scope scope) {
    if (scope) {
        int64_t frame = c->frame_count - 1;
        while (c->frames[frame].id != scope) {
            frame--;
        }
        end_frames_from(c, frame);
        c->callback_depth--;
    }
}

/* Puts the caller's reference at the end of `frame`, which need not be the innermost. */
static void *adopt_into(hst_ctx *c, int64_t frame, void *handle) {
    if (kind_of(c->frames[frame].id) == SCOPE_UNMANAGED) {
        return handle;
    }
    if (!context_reserve(c, ((struct object *)handle)->origin, &c->handles, &c->handle_capacity,
                         c->handle_count + 1, sizeof *c->handles)) {
        object_release(handle);
        return NULL;
    }
    /* Order within a frame means nothing, so each inner one makes room by moving one handle. */
    int64_t hole = c->handle_count++;
    for (int64_t inner = c->frame_count - 1; inner > frame; inner--) {
        int64_t first = c->frames[inner].first_handle++;
        c->handles[hole] = c->handles[first];
        hole = first;
    }
    c->handles[hole] = handle;
    return handle;
}

void *scope_adopt(hst_ctx *c, void *handle) {
    if (!handle || !context_ok(c)) {
        object_release(handle);
        return NULL;
    }
    return adopt_into(c, c->frame_count - 1, handle);
}

/* Takes one reference to `handle` from the frames from `first` on, and gives it to the caller. */
static bool disown(hst_ctx *c, int64_t first, const void *handle) {
    int64_t at = c->handle_count - 1;
    while (at >= c->frames[first].first_handle && c->handles[at] != handle) {
        at--;
    }
    if (at < c->frames[first].first_handle) {
        return false;
    }
    c->handle_count--;
    memmove(&c->handles[at], &c->handles[at + 1], (c->handle_count - at) * sizeof *c->handles);
    for (int64_t frame = c->frame_count - 1; c->frames[frame].first_handle > at; frame--) {
        c->frames[frame].first_handle--;
    }
    return true;
}

void *hst_scope_escape(hst_ctx *c, void *handle) {
    if (!context_accepts(c, __func__, "handle", handle, NULL)) {
        return NULL;
    }
    if (c->frame_count == 1 || kind_of(innermost(c)->id) == SCOPE_CALLBACK) {
        context_fail(c, HST_ERR_STATE, __func__,
                     "there is no scope of the caller's to escape from; use hst_retain()");
        return NULL;
    }
    if (!disown(c, c->frame_count - 1, handle)) {
        object_retain(handle);
    }
    return adopt_into(c, c->frame_count - 2, handle);
}

void *hst_scope_return(hst_ctx *c, hst_scope scope, void *handle) {
    void *kept =
        context_accepts(c, __func__, "handle", handle, NULL) ? object_retain(handle) : NULL;
    int64_t frame = c && scope ? find_frame(c, __func__, scope) : 0;
    if (frame) {
        end_frames_from(c, frame);
    }
    return scope_adopt(c, kept);
}

void hst_drop(hst_ctx *c, void *handle) {
    if (!c || !handle || !object_check(c, __func__, "handle", handle, NULL)) {
        return;
    }
    /* A callback borrows its arguments, so it must not drop its caller's references. */
    int64_t first = c->frame_count - 1;
    while (first > 0 && kind_of(c->frames[first].id) != SCOPE_CALLBACK) {
        first--;
    }
    if (disown(c, first, handle)) {
        object_release(handle);
    } else {
        const struct object *object = handle;
        context_fail(c, HST_ERR_HANDLE, __func__,
                     "no scope of the caller's owns this %s, made by %s", object->class->name,
                     object->origin);
    }
}
