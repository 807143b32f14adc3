/* Leaves: the nodes in which gradients gather. */
#ifndef AUTOGRAD_LEAF_H
#define AUTOGRAD_LEAF_H

#include "autograd/node.h"

struct leaf {
    struct node node;
    hst_tensor *_Atomic gradient; /* or NULL */
    bool is_orphan;               /* its tensor is gone, so nobody can read a gradient */
    bool is_spoiled;              /* a backward failed midway, so the gradient may be partial */
};

static inline bool node_is_leaf(const struct node *node) {
    return node->class->backward == NULL;
}

/* NULL unless the tensor is a leaf that requires a gradient. */
static inline struct leaf *leaf_of(const hst_tensor *tensor) {
    return tensor->is_leaf ? (struct leaf *)tensor->edge.node : NULL;
}

/* Adds `gradient`, which has the leaf's sizes and of which the caller holds one reference. */
void leaf_accumulate(hst_ctx *c, struct leaf *leaf, hst_tensor *gradient);

/* Replaces the gradient, which gains a reference. NULL clears it. */
void leaf_set_gradient(struct leaf *leaf, hst_tensor *gradient);

/* Called when the leaf's tensor goes. This also breaks the cycle that a recorded gradient makes. */
void leaf_orphan(struct node *node);

/* Whether the caller's one reference is the only way to the elements, so they can be overwritten.
 */
bool gradient_is_exclusive(const hst_tensor *gradient);

#endif
