/* The autograd layer of a call: decides whether it is recorded, and links its results to the graph.
 * Everything that can fail happens before the op runs. */
#ifndef AUTOGRAD_RECORD_H
#define AUTOGRAD_RECORD_H

#include "autograd/node.h"
#include "dispatch/arguments.h"

struct recording {
    bool enabled;           /* whether the caller had recording on */
    hst_tensor *self;       /* the first argument, as the caller gave it */
    struct node *node;      /* NULL if the call is not recorded */
    struct node *base_node; /* for a write through a view: the new history of its base */
};

/* Whether its base has been given other elements, so that it is no longer a window on it. */
static inline bool tensor_is_left_behind(const hst_tensor *tensor) {
    return tensor->base && tensor->base->placement != tensor->base_placement;
}

static inline bool tensor_is_stale_view(const hst_tensor *tensor) {
    return tensor->base && tensor->base->history != tensor->base_history &&
           !tensor_is_left_behind(tensor);
}

static inline bool tensor_requires_grad(const hst_tensor *tensor) {
    return (tensor_is_stale_view(tensor) ? tensor->base : tensor)->edge.node != NULL;
}

/* Where the tensor's gradient goes. A view whose base has a new history first gets one to match. */
struct edge tensor_edge(hst_ctx *c, hst_tensor *tensor);

/* Switches recording off until the innermost scope ends. Always follow it with recording_end(). */
void recording_begin(hst_ctx *c, struct recording *recording, struct call *call);

/* `results` are those of a functional form. */
void recording_end(hst_ctx *c, struct recording *recording, const struct op *op,
                   hst_tensor *const *results);

#endif
