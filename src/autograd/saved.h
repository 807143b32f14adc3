/* Tensors and values kept for backward, without their place in the graph. */
#ifndef AUTOGRAD_SAVED_H
#define AUTOGRAD_SAVED_H

#include "autograd/node.h"
#include "core/list.h"

/* All zeros keeps nothing. With neither storage nor source, only the shape is kept. */
struct saved_tensor {
    struct array array;
    struct storage *storage;
    struct recomputation *source; /* makes the elements again when they are wanted */
    union {
        uint64_t version; /* of the storage */
        int64_t place;    /* among what the source saves */
    };
};

/* It cannot fail. */
void saved_tensor_keep(hst_ctx *c, struct saved_tensor *saved, const hst_tensor *tensor);

/* Returns whether there were elements to let go of. */
bool saved_tensor_release(struct saved_tensor *saved);

/* A tensor over the saved elements, owned by the innermost scope. While backward is being recorded
 * its gradient goes to `edge`. Fails, naming `node` and `what`, if the elements were written. */
hst_tensor *saved_tensor_open(hst_ctx *c, const struct saved_tensor *saved, struct edge edge,
                              const struct node *node, const char *what);

/* A list whose tensors are saved. All zeros is an empty one. */
struct saved_list {
    hst_list *others; /* with none in the place of each tensor */
    struct saved_entry {
        struct saved_tensor tensor;
        struct edge edge; /* borrowed; the keeper sets it */
    } * entries;
};

/* Fails if the list holds a list of tensors, whose gradients would have no place. */
bool list_holds_tensors_singly(hst_ctx *c, const char *origin, const hst_list *list);

bool saved_list_keep(hst_ctx *c, const char *origin, struct saved_list *saved,
                     const hst_list *list);
hst_list *saved_list_open(hst_ctx *c, const struct saved_list *saved, const struct node *node,
                          const char *what);
void saved_list_release(struct saved_list *saved);

#endif
