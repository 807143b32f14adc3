#include "autograd/saved.h"

#include "autograd/recompute.h"
#include "autograd/streams.h"
#include "dispatch/boxed.h"

#include <inttypes.h>
#include <stdlib.h>

void saved_tensor_keep(hst_ctx *c, struct saved_tensor *saved, const hst_tensor *tensor) {
    saved->array = tensor->array;
    /* Dropping a weight would free nothing, and would lose the check of its version. */
    bool is_activation = c->recomputation && !tensor->storage->holds_parameter;
    if (is_activation && recomputation_defer(c->recomputation, saved)) {
        return;
    }
    saved->storage = storage_retain(tensor->storage);
    saved->version = storage_version(tensor->storage);
    if (is_activation) {
        recomputation_collect(c->recomputation, saved);
    }
}

bool saved_tensor_release(struct saved_tensor *saved) {
    struct storage *storage = saved->storage;
    struct recomputation *source = saved->source;
    saved->storage = NULL;
    saved->source = NULL;
    storage_release(storage);
    if (source) {
        recomputation_forget(source, saved->place);
    }
    return storage || source;
}

hst_tensor *saved_tensor_open(hst_ctx *c, const struct saved_tensor *saved, struct edge edge,
                              const struct node *node, const char *what) {
    if (saved->source && !(saved = recomputation_fetch(c, saved))) {
        return NULL;
    }
    if (!saved->storage) {
        context_fail(c, HST_ERR_GRADIENT, node->name,
                     "backward needs %s, but a backward inside this one has freed it", what);
        return NULL;
    }
    uint64_t version = storage_version(saved->storage);
    if (version != saved->version) {
        context_fail(c, HST_ERR_GRADIENT, node->name,
                     "backward needs %s, %s, but it was changed in place after forward saved it "
                     "(version %" PRIu64 ", now %" PRIu64 ")",
                     what, describe_array(&saved->array).text, saved->version, version);
        return NULL;
    }
    /* The node frees it as soon as its own work is queued. */
    storage_record_use(c, saved->storage, c->modes.streams);
    hst_tensor *tensor = tensor_alias(c, "backward", saved->storage, &saved->array);
    if (tensor && c->modes.grad_enabled) {
        tensor_set_edge(tensor, edge);
    }
    return scope_adopt(c, tensor);
}

bool list_holds_tensors_singly(hst_ctx *c, const char *origin, const hst_list *list) {
    for (int64_t i = 0; i < list->count; i++) {
        if (list->entries[i].value.kind == HST_KIND_TENSORS) {
            context_fail(c, HST_ERR_TYPE, origin,
                         "entry %" PRId64 " is a list of tensors; append them one by one", i);
        }
    }
    return context_ok(c);
}

bool saved_list_keep(hst_ctx *c, const char *origin, struct saved_list *saved,
                     const hst_list *list) {
    list_holds_tensors_singly(c, origin, list);
    saved->entries = context_allocate(c, origin, list->count, sizeof *saved->entries);
    saved->others = object_new(c, &list_class, "backward");
    for (int64_t i = 0; i < list->count && context_ok(c); i++) {
        hst_tensor *tensor = list_tensor_at(list, i);
        hst_value other = tensor ? box_none() : list->entries[i].value;
        if (hst_list_append(c, saved->others, list->entries[i].name, &other) == HST_OK && tensor) {
            saved_tensor_keep(c, &saved->entries[i].tensor, tensor);
        }
    }
    return context_ok(c);
}

hst_list *saved_list_open(hst_ctx *c, const struct saved_list *saved, const struct node *node,
                          const char *what) {
    hst_list *list = hst_list_new(c);
    for (int64_t i = 0; i < saved->others->count && context_ok(c); i++) {
        const struct saved_entry *entry = &saved->entries[i];
        hst_value value = saved->others->entries[i].value;
        if (entry->tensor.storage || entry->tensor.source) {
            value = box_tensor(saved_tensor_open(c, &entry->tensor, entry->edge, node, what));
        }
        hst_list_append(c, list, saved->others->entries[i].name, &value);
    }
    return list;
}

void saved_list_release(struct saved_list *saved) {
    for (int64_t i = 0; saved->others && i < saved->others->count; i++) {
        saved_tensor_release(&saved->entries[i].tensor);
    }
    object_release(saved->others);
    free(saved->entries);
    *saved = (struct saved_list){0};
}
