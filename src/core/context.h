/* The inside of a context, and how the library's own code reports errors and owns handles. */
#ifndef CORE_CONTEXT_H
#define CORE_CONTEXT_H

#include "base/error.h"
#include "core/object.h"

#include <halfstep/context.h>
#include <halfstep/observer.h>

/* While the inner ops of a low or f32 op run, forward or backward, autocast does not choose again:
 * those with the outer op's policy take its types, and the others are left alone. */
struct pin {
    bool active;
    int policy; /* an enum op_policy */
    hst_dtype compute;
    hst_dtype result;
};

struct modes {
    hst_dtype autocast; /* HST_F32 when off */
    struct pin pin;
    bool grad_enabled;
    bool is_in_composite; /* the calls are made by an op, not by the user */
    /* NULL for the op table at O1. A scope owns a reference while it has another policy than it
     * began with, so only modes_set_policy() and modes_apply() may change a context's. */
    hst_policy *policy;
    const char *path;          /* of the running module; see module_path.h */
    struct observer *observer; /* the innermost, or NULL; owned as `policy` is */
    /* The current streams; NULL if each is its device's default. Owned as `policy` is. */
    struct stream_set *streams;
};

/* What observers are told of the place of a call. It belongs to the call stack, so it is no mode.
 */
struct activity {
    hst_phase phase;
    const char *forward_op;
    int depth;
};

enum scope_kind {
    SCOPE_PLAIN,
    SCOPE_UNMANAGED,
    SCOPE_AUTOCAST,
    SCOPE_GRAD_MODE,
    SCOPE_MODULE_PATH,
    SCOPE_OBSERVER,
    SCOPE_STREAM,
    SCOPE_CALLBACK, /* code inside it cannot end it, or reach past it */
    SCOPE_KIND_COUNT,
};

struct frame {
    hst_scope id;
    int64_t first_handle;
    struct modes outer_modes;
};

struct hst_ctx {
    struct error error;
    struct modes modes;
    int threads;
    hst_generator *generator;
    uint64_t nodes_made; /* orders the nodes of a graph */
    int64_t host_reads;
    int64_t bytes_made;       /* in all the tensors that it has allocated */
    int64_t foreach_calls[2]; /* by hst_foreach_route */
    int callback_depth;
    struct pending **pending; /* the registrations of the plug-in that is loading, or NULL */
    struct activity activity;
    struct recomputation *recomputation; /* the innermost activation checkpoint that is running */
    hst_module *module;                  /* the innermost whose forward is running; borrowed */
    const struct running_function *running_function; /* the innermost that is an op's kernel */

    /* The handles of all open scopes, outermost first. Frame 0 lasts as long as the context. */
    void **handles;
    int64_t handle_count;
    int64_t handle_capacity;
    struct frame *frames;
    int64_t frame_count;
    int64_t frame_capacity;

    /* Scopes are numbered from a range that no other context uses. */
    uint64_t first_serial;
    uint64_t next_serial;

    hst_warning_callback warn;
    void *warn_user;
    hst_destructor warn_destroy;
};

static inline bool context_ok(const hst_ctx *c) {
    return c && c->error.status == HST_OK;
}

/* Records "origin: text" unless an error is there already, and returns the context's status. */
hst_status context_fail(hst_ctx *c, hst_status status, const char *origin, const char *format, ...)
    PRINTF_LIKE(4, 5);

void context_warn(hst_ctx *c, const char *origin, const char *format, ...) PRINTF_LIKE(3, 4);

/* Zeroed room for `count` items, to be given to free(). On failure it records the error. */
void *context_allocate(hst_ctx *c, const char *origin, int64_t count, size_t item_size);

/* A copy of `text`, to be given to free(). */
char *context_copy_text(hst_ctx *c, const char *origin, const char *text);

bool context_grow(hst_ctx *c, const char *origin, void *items, int64_t *capacity, int64_t needed,
                  size_t item_size);

/* Makes the array whose pointer is at `items` hold at least `needed` items, keeping its contents.
 */
static inline bool context_reserve(hst_ctx *c, const char *origin, void *items, int64_t *capacity,
                                   int64_t needed, size_t item_size) {
    return needed <= *capacity || context_grow(c, origin, items, capacity, needed, item_size);
}

/* The opening check of a public function: no error so far, and `handle` is a live `class`. */
static inline bool context_accepts(hst_ctx *c, const char *origin, const char *argument,
                                   const void *handle, const struct object_class *class) {
    return context_ok(c) &&
           (object_is(handle, class) || object_check(c, origin, argument, handle, class));
}

/* Fails with HST_ERR_ARGUMENT, naming `argument`, if `pointer` is NULL. */
bool context_accepts_pointer(hst_ctx *c, const char *origin, const char *argument,
                             const void *pointer);

/* A callback's data, and what frees it. */
struct user_data {
    void *pointer;
    hst_destructor destroy;
};

/* Runs the destructor, if it has not run yet. */
static inline void user_data_release(struct user_data *user) {
    hst_destructor destroy = user->destroy;
    user->destroy = NULL;
    if (destroy) {
        destroy(user->pointer);
    }
}

hst_scope scope_begin(hst_ctx *c, enum scope_kind kind);

/* Opens a scope for the library's own work on parameters, gradients and scales. Autocast is off in
 * it, or a user's rule for mul or clone would reach them. */
hst_scope scope_begin_bookkeeping(hst_ctx *c, bool grad_enabled);

/* Opens the scope that a user's callback runs in; fails if callbacks nest too deeply for the stack.
 * Only scope_end_callback() ends it. */
hst_scope scope_begin_callback(hst_ctx *c);
void scope_end_callback(hst_ctx *c, hst_scope scope);

/* Hands the caller's reference to the innermost scope and returns the handle. If the handle is
 * NULL, or there is an error, it releases it and returns NULL. */
void *scope_adopt(hst_ctx *c, void *handle);

/* Makes sure that the next `count` adoptions need no memory. */
static inline void scope_reserve(hst_ctx *c, const char *origin, int64_t count) {
    if (context_ok(c)) {
        context_reserve(c, origin, &c->handles, &c->handle_capacity, c->handle_count + count,
                        sizeof *c->handles);
    }
}

/* Gives the innermost scope a new reference. */
static inline void *scope_share(hst_ctx *c, void *handle) {
    return scope_adopt(c, object_retain(handle));
}

/* These hold until the innermost scope ends. modes_apply() leaves the observers as they are. */
void modes_set_policy(hst_ctx *c, hst_policy *policy);
void modes_set_observer(hst_ctx *c, struct observer *observer);
void modes_set_streams(hst_ctx *c, struct stream_set *streams);
void modes_apply(hst_ctx *c, const struct modes *modes);

/* The present modes but the observers, to be kept beyond their scope and given to modes_release()
 * in the end. */
static inline struct modes modes_retain(const hst_ctx *c) {
    struct modes kept = c->modes;
    object_retain(kept.policy);
    object_retain(kept.streams);
    kept.observer = NULL;
    return kept;
}

static inline void modes_release(struct modes *modes) {
    object_release(modes->policy);
    object_release(modes->streams);
    modes->policy = NULL;
    modes->streams = NULL;
}

/* Releases the handles of every scope, for hst_ctx_free(). */
void scope_end_all(hst_ctx *c);

#endif
