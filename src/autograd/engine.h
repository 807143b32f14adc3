/* The backward pass. */
#ifndef AUTOGRAD_ENGINE_H
#define AUTOGRAD_ENGINE_H

#include "autograd/node.h"

struct backward_pass {
    const struct edge *roots;
    hst_tensor *const *root_gradients;
    int64_t root_count;

    /* Where gradients are wanted. A count of -1 means every leaf. */
    const struct edge *targets;
    int64_t target_count;
    /* If NULL, gradients gather in the leaves. Otherwise each target's is put here, as a reference
     * that the caller owns, or left NULL if none reaches it. */
    hst_tensor **captured;

    bool keep_graph;
    bool create_graph;
};

void engine_run(hst_ctx *c, const struct backward_pass *pass);

/* A user's `gradient` for a tensor on `device`. One with no dimensions is moved there; any other
 * that is elsewhere is an error, and gives NULL. */
hst_tensor *gradient_on_device(hst_ctx *c, const char *origin, hst_tensor *gradient,
                               hst_device device);

#endif
