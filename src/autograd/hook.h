/* Hooks on gradients. They hang on the node that a tensor's gradient flows into. */
#ifndef AUTOGRAD_HOOK_H
#define AUTOGRAD_HOOK_H

#include "autograd/node.h"

/* Shows each of the node's hooks its gradient. `gradients` has one reference, or NULL, per result,
 * and a hook may replace it. */
void hooks_run(hst_ctx *c, struct node *node, hst_tensor **gradients);

void hooks_release(struct node *node);

#endif
