/* A tensor is an array over a storage, with its place in the graph. */
#ifndef CORE_TENSOR_H
#define CORE_TENSOR_H

#include "core/array.h"
#include "core/context.h"
#include "core/storage.h"

#include <halfstep/tensor.h>

/* A node of the graph, as far as the layers below autograd need to know it. */
struct node;

struct node_head {
    /* Drops the reference that a dying tensor holds. A leaf takes its gradient with it. */
    void (*release_owner)(struct node *node, bool is_leaf);
};

/* Where a gradient goes: into one result of a node. */
struct edge {
    struct node *node;
    int index;
};

struct hst_tensor {
    struct object object;
    struct array array;
    struct storage *storage;

    struct edge edge; /* no node if no gradient flows here */
    bool is_leaf;     /* the node is its own, and gathers its gradient */
    /* A leaf node outside the graph, which holds the gradient of a tensor that is no leaf: one that
     * is frozen, or a recorded result that retains it. NULL until one is needed. */
    struct node *holder;

    /* A view keeps the tensor that it was taken from, which is never a view itself. A write through
     * either changes the history of both. */
    hst_tensor *base;
    uint64_t base_history;   /* the base's `history` when `edge` was last right */
    uint64_t history;        /* counts the changes of `edge` */
    uint64_t base_placement; /* the base's `placement` when the view was taken */
    uint64_t placement;      /* counts the changes of `storage` by hst_set_data() */
    bool is_unrecorded_view; /* taken with recording off, so it follows no history */
};

extern struct object_class tensor_class;

static inline hst_device tensor_device(const hst_tensor *tensor) {
    return tensor->storage->device;
}

static inline bool tensor_is_sparse(const hst_tensor *tensor) {
    return tensor->storage->sparse != NULL;
}

/* Records that `argument` must not be sparse, and returns false. */
bool tensor_refuse_sparse(hst_ctx *c, const char *origin, const char *argument,
                          const hst_tensor *tensor);

static inline bool tensor_accepts_any_layout(hst_ctx *c, const char *origin, const char *argument,
                                             const hst_tensor *tensor) {
    return context_accepts(c, origin, argument, tensor, &tensor_class);
}

static inline bool tensor_accepts(hst_ctx *c, const char *origin, const char *argument,
                                  const hst_tensor *tensor) {
    return tensor_accepts_any_layout(c, origin, argument, tensor) &&
           (!tensor_is_sparse(tensor) || tensor_refuse_sparse(c, origin, argument, tensor));
}

/* What code outside the library sees of an array. */
hst_array array_publish(const struct array *array);

/* Fills in the type and the sizes of `array`, with row-major strides, after checking them. */
bool array_init(struct error *error, const char *origin, struct array *array, hst_dtype dtype,
                struct ints sizes);

/* The next two return a reference that the caller owns, not a scope. */

/* A tensor with the type, sizes and dense strides of `shape`, over fresh storage. */
hst_tensor *tensor_new(hst_ctx *c, const char *origin, const struct array *shape,
                       hst_device device);

/* A tensor that sees `array` within `storage`, with no link to the graph. */
hst_tensor *tensor_alias(hst_ctx *c, const char *origin, struct storage *storage,
                         const struct array *array);

/* A row-major CPU tensor whose elements are not set, owned by the innermost scope. */
hst_tensor *tensor_empty(hst_ctx *c, const char *origin, hst_dtype dtype, struct ints sizes);

/* Room for `count` items, not set, that lasts until the innermost scope ends. */
void *scope_allocate(hst_ctx *c, const char *origin, int64_t count, size_t item_size);

/* The opening check of whatever shows a tensor's values to the host. Code above the backends reads
 * elements only behind it, so that hst_host_reads() misses nothing. */
bool tensor_begin_host_read(hst_ctx *c, const char *origin, const hst_tensor *tensor);

/* Counts a write to the tensor's elements, so that what autograd saved of them is known stale. */
static inline void tensor_mark_written(hst_tensor *tensor) {
    atomic_fetch_add_explicit(&tensor->storage->version, 1, memory_order_relaxed);
}

/* Turns a dimension that may count from the end into an index; -1 after recording an error. A
 * tensor of rank 0 has the dimensions 0 and -1, as in PyTorch. */
int wrap_dim(struct error *error, const char *origin, const struct array *array, int64_t dim);

#endif
