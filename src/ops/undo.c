#include "ops/undo.h"

#include "autograd/node.h"
#include "dispatch/backend.h"
#include "generated/op_functions.h"

struct undo_entry {
    hst_tensor *tensor;
    hst_tensor *copy;
    const struct kernel *copier;
    uint64_t version;
    struct edge edge; /* of the root, on which a write through a view is recorded */
};

static hst_tensor *root_of(hst_tensor *tensor) {
    return tensor->base ? tensor->base : tensor;
}

/* Straight to the kernel, since a call would be recorded, and does nothing after an error. */
static void copy_elements(hst_ctx *c, const struct kernel *copier, hst_tensor *to, hst_tensor *from,
                          struct error *error) {
    struct kernel_call k = {
        .op = &descriptor_copy_, .compute = HST_DTYPE_NONE, .threads = c->threads, .error = error};
    kernel_run(copier, &k, (hst_value[]){box_tensor(to), box_tensor(from)});
}

void undo_begin(hst_ctx *c, struct undo *undo, const char *origin, struct tensors tensors) {
    *undo = (struct undo){scope_allocate(c, origin, tensors.count, sizeof *undo->entries), 0};
    while (undo->count < tensors.count && context_ok(c)) {
        hst_tensor *tensor = tensors.at[undo->count];
        const struct kernel *copier =
            backend_find_kernel(c, &descriptor_copy_, tensor_device(tensor));
        struct array shape = tensor->array;
        array_set_strides_like(&shape, &tensor->array);
        hst_tensor *copy = scope_adopt(c, tensor_new(c, origin, &shape, tensor_device(tensor)));
        if (copy) {
            copy_elements(c, copier, copy, tensor, &c->error);
        }
        if (context_ok(c)) {
            undo->entries[undo->count++] =
                (struct undo_entry){tensor, copy, copier, storage_version(tensor->storage),
                                    edge_retain(root_of(tensor)->edge)};
        }
    }
}

static void restore(hst_ctx *c, const struct undo_entry *entry) {
    struct error ignored = {0};
    copy_elements(c, entry->copier, entry->tensor, entry->copy, &ignored);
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
