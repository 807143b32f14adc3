#include "ops/undo.h"

#include "autograd/node.h"
#include "dispatch/copy.h"

struct undo_entry {
    hst_tensor *tensor;
    hst_tensor *copy;
    uint64_t version;
    struct edge edge; /* of the root, on which a write through a view is recorded */
};

static hst_tensor *root_of(hst_tensor *tensor) {
    return tensor->base ? tensor->base : tensor;
}

void undo_begin(hst_ctx *c, struct undo *undo, const char *origin, struct tensors tensors) {
    *undo = (struct undo){scope_allocate(c, origin, tensors.count, sizeof *undo->entries), 0};
    while (undo->count < tensors.count && context_ok(c)) {
        hst_tensor *tensor = tensors.at[undo->count];
        struct array shape = tensor->array;
        array_set_strides_like(&shape, &tensor->array);
        hst_tensor *copy = scope_adopt(c, tensor_new(c, origin, &shape, tensor_device(tensor)));
        if (copy) {
            copy_directly(c, copy, tensor, &c->error);
        }
        if (context_ok(c)) {
            undo->entries[undo->count++] = (struct undo_entry){
                tensor, copy, storage_version(tensor->storage), edge_retain(root_of(tensor)->edge)};
        }
    }
}

static void restore(hst_ctx *c, const struct undo_entry *entry) {
    struct error ignored = {0};
    copy_directly(c, entry->tensor, entry->copy, &ignored);
    atomic_store_explicit(&entry->tensor->storage->version, entry->version, memory_order_relaxed);
    hst_tensor *root = root_of(entry->tensor);
    if (root->edge.node != entry->edge.node) {
        tensor_set_edge(root, entry->edge);
    }
}

void undo_end(hst_ctx *c, struct undo *undo) {
    for (int64_t i = 0; i < undo->count; i++) {
        if (!context_ok(c)) {
            restore(c, &undo->entries[i]);
        }
        node_release(undo->entries[i].edge.node);
    }
}
