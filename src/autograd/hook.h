/* Hooks on gradients. They hang on the node that a tensor's gradient flows into. */
#ifndef AUTOGRAD_HOOK_H
#define AUTOGRAD_HOOK_H

#include "autograd/node.h"

/* Shows each of the node's hooks its gradient. `gradients` has one reference, or NULL, per result,
 * and a hook may replace it. */
void hooks_run(hst_ctx *c, struct node *node, hst_tensor **gradients);

void hooks_release(struct node *node);

/* Makes backward gather the gradient of a recorded result in its holder, if it does not yet. */
void hooks_add_retainer(hst_ctx *c, const char *origin, const hst_tensor *tensor);

/* A retained gradient is that of the tensor's latest value, so it follows it to a new edge. */
void hooks_move_retainer(const hst_tensor *tensor, struct edge edge);

#endif
