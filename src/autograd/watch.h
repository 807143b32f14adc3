/* A watch follows whole backward passes into a set of leaves, where a hook sees one gradient. That
 * is how replicas exchange gradients while a pass still runs. */
#ifndef AUTOGRAD_WATCH_H
#define AUTOGRAD_WATCH_H

#include "autograd/plan.h"
#include "dispatch/boxed.h"

struct watch;

/* What a scaler has found out about a step. */
struct verdict {
    double scale;
    bool must_skip;
    bool has_bad_loss;
    bool is_scale_used;
};

/* The first three run under the streams of the pass's caller. */
struct watch_class {
    /* False leaves the watch out of this pass. */
    bool (*begin)(hst_ctx *c, struct watch *watch, const struct plan *plan);
    /* After each task. It must not wait. */
    void (*advance)(hst_ctx *c, struct watch *watch);
    /* After the last, or after an error. */
    void (*finish)(hst_ctx *c, struct watch *watch);
    /* Makes one verdict of those of all who share these leaves' gradients. */
    void (*agree)(hst_ctx *c, struct watch *watch, struct verdict *verdict);
    /* Gives all of those the values that the first of them has in `tensors`. */
    void (*share)(hst_ctx *c, struct watch *watch, struct tensors tensors);
};

/* The head of a handle. Leaves point to it with no reference, and it clears those when it goes. */
struct watch {
    struct object object;
    const struct watch_class *class;
    int64_t serial; /* of several in one pass, the highest finishes first, and alone advances */
};

/* Those of one pass, with a reference each. All zeros is none. */
struct watches {
    struct watch **at;
    int64_t count;
    int64_t capacity;
};

/* Begins the watch of each leaf that the plan has as a target. */
void watches_begin(hst_ctx *c, struct watches *watches, const struct plan *plan);

/* Finishes them, and frees the list. */
void watches_finish(hst_ctx *c, struct watches *watches);

#endif
