#include "autograd/node.h"

#include "autograd/hook.h"
#include "autograd/leaf.h"

#include <stdlib.h>
#include <string.h>

static void release_owner(struct node *node, bool is_leaf) {
    if (is_leaf) {
        leaf_orphan(node);
    }
    node_release(node);
}

void *node_new(hst_ctx *c, const struct node_class *class, const char *name, size_t size,
               int64_t edge_count, int result_count) {
    int64_t edges_at = round_up((int64_t)size, sizeof(int64_t));
    int64_t results_at = edges_at + edge_count * (int64_t)sizeof(struct edge);
    int64_t total = results_at + result_count * (int64_t)sizeof(struct array);
    /* glibc serves malloc() from the thread's cache, but locks its arena for calloc(). */
    char *bytes = context_ok(c) ? malloc(total) : NULL;
    if (!bytes) {
        context_fail(c, HST_ERR_NO_MEMORY, name, "out of memory: cannot allocate a node");
    } else {
        memset(bytes + sizeof(struct node), 0, total - sizeof(struct node));
        *(struct node *)bytes = (struct node){
            .head = {release_owner},
            .references = 1,
            .class = class,
            .name = name,
            .path = c->modes.path,
            .streams = object_retain(c->modes.streams),
            .sequence = c->nodes_made++,
            .edges = (struct edge *)(bytes + edges_at),
            .edge_count = edge_count,
            .results = (struct array *)(bytes + results_at),
            .result_count = result_count,
        };
    }
    return bytes;
}

static void drop_reference(struct node *node, struct node **dead) {
    if (node && references_drop(&node->references)) {
        node->next_dead = *dead;
        *dead = node;
    }
}

/* A graph can be millions deep, so the dead wait in a list rather than on the stack. */
void node_release(struct node *node) {
    struct node *dead = NULL;
    drop_reference(node, &dead);
    while (dead) {
        node = dead;
        dead = node->next_dead;
        if (node->class->release_saved) {
            node->class->release_saved(node);
        }
        hooks_release(node);
        object_release(node->streams);
        for (int64_t i = 0; i < node->edge_count; i++) {
            drop_reference(node->edges[i].node, &dead);
        }
        free(node);
    }
}

void tensor_set_edge(hst_tensor *tensor, struct edge edge) {
    struct node *old = tensor->edge.node;
    bool was_leaf = tensor->is_leaf;
    if (tensor->holder && old) {
        hooks_move_retainer(tensor, edge);
    }
    tensor->edge = edge_retain(edge);
    tensor->is_leaf = false;
    tensor->history++;
    if (old) {
        release_owner(old, was_leaf);
    }
}
