/* The nodes of the graph. Tensors point to nodes and nodes to nodes, never back, so a graph is
 * freed by counting alone. */
#ifndef AUTOGRAD_NODE_H
#define AUTOGRAD_NODE_H

#include "core/tensor.h"

struct node;

/* One run of a node. Gradients that did not arrive, or are not given, are NULL. */
struct node_run {
    hst_tensor *const *result_gradients; /* one per result; borrowed */
    const bool *wanted;                  /* one per edge */
    hst_tensor **input_gradients;        /* one per edge; each set to a new reference */
};

struct node_class {
    /* Runs in a scope of its own, with autocast off. NULL for a leaf. */
    void (*backward)(hst_ctx *c, struct node *node, const struct node_run *run);
    /* Lets go of what the node saved. It may be called twice, and is NULL if nothing is. */
    void (*release_saved)(struct node *node);
};

struct node {
    struct node_head head;
    _Atomic int64_t references;
    const struct node_class *class;
    const char *name;
    const char *path;           /* of the module that was running when it was made */
    struct stream_set *streams; /* that were current then; a reference, or NULL */
    uint64_t sequence; /* later nodes run first, which frees memory in the order it was taken */
    bool is_spent;     /* backward has freed tensors that it needs to run again */
    struct node *next_dead;
    hst_hook *hooks; /* on the gradients of its results, oldest first */

    struct edge *edges; /* one per input tensor */
    int64_t edge_count;
    struct array *results; /* their types, sizes and strides; no data */
    int result_count;
};

/* A zeroed node with one reference. It takes `size` bytes, which begin with the struct node, and
 * brings room for its edges and results. */
void *node_new(hst_ctx *c, const struct node_class *class, const char *name, size_t size,
               int64_t edge_count, int result_count);

/* These accept NULL. */
static inline struct node *node_retain(struct node *node) {
    if (node) {
        references_add(&node->references);
    }
    return node;
}

void node_release(struct node *node);

static inline struct edge edge_retain(struct edge edge) {
    node_retain(edge.node);
    return edge;
}

/* The type and sizes that a gradient sent along `edge` must have. */
static inline const struct array *edge_shape(struct edge edge) {
    return &edge.node->results[edge.index];
}

/* Makes `edge`, which gains a reference, the place where the tensor's gradient goes. */
void tensor_set_edge(hst_tensor *tensor, struct edge edge);

#endif
