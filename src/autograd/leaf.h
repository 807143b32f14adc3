/* Leaves: the nodes in which gradients gather. */
#ifndef AUTOGRAD_LEAF_H
#define AUTOGRAD_LEAF_H

#include "autograd/node.h"
#include "core/sparse.h"

struct leaf {
    struct node node;
    hst_tensor *_Atomic gradient; /* or NULL */
    struct watch *watch;          /* or NULL; see watch.h */
    _Atomic bool is_orphan;       /* its tensor is gone, so nobody can read a gradient */
    bool is_holder;               /* its tensor is no leaf now, so backward passes it by */
    bool is_spoiled;              /* a backward failed midway, so the gradient may be partial */
};

static inline bool node_is_leaf(const struct node *node) {
    return node->class->backward == NULL;
}

static inline bool node_gathers(const struct node *node) {
    return node_is_leaf(node) && !((const struct leaf *)node)->is_holder;
}

/* Where the tensor's gradient is kept; NULL if nowhere. */
static inline struct leaf *leaf_of(const hst_tensor *tensor) {
    return (struct leaf *)(tensor->is_leaf ? tensor->edge.node : tensor->holder);
}

/* Adds `gradient`, which has the leaf's sizes and of which the caller holds one reference. The
 * sum will be read on the streams `readers`. */
void leaf_accumulate(hst_ctx *c, struct leaf *leaf, hst_tensor *gradient,
                     const struct stream_set *readers);

/* Replaces the gradient, which gains a reference. NULL clears it. */
void leaf_set_gradient(struct leaf *leaf, hst_tensor *gradient);

/* Gives a tensor that is no leaf the node that it will have as one. False after an error. */
bool leaf_give_holder(hst_ctx *c, hst_tensor *tensor);

/* Makes a leaf constant. Its node stays, as its holder, so that its gradient, its hooks and the
 * graphs that reach it are still there after a thaw. */
void leaf_freeze(hst_tensor *tensor);

/* Called when the leaf's tensor goes. This also breaks the cycle that a recorded gradient makes. */
void leaf_orphan(struct node *node);

/* hst_set_data() in two steps, for changing many tensors wholly or not at all. Only the first can
 * fail. The second must follow in any case, and after an error changes nothing. */
struct replacement {
    hst_tensor *tensor, *data; /* borrowed */
    struct node *leaf;         /* the tensor's next node, if it needs another */
};

struct replacement replacement_prepare(hst_ctx *c, const char *origin, hst_tensor *tensor,
                                       hst_tensor *data);
void replacement_finish(hst_ctx *c, struct replacement replacement);

/* The type that `gradient` must have to be that of a tensor like `shape`. */
static inline hst_dtype gradient_type(const hst_tensor *gradient, const struct array *shape) {
    return tensor_is_sparse(gradient) ? sparse_type_for(shape->dtype) : shape->dtype;
}

/* Whether the caller's one reference is the only way to the elements, so they can be overwritten.
 */
bool gradient_is_exclusive(const hst_tensor *gradient);

#endif
