#include "core/sparse.h"

#include <halfstep/sparse.h>

#include <stdlib.h>

static void retain_parts(const struct sparse *entries) {
    object_retain(entries->rows);
    object_retain(entries->sources);
    object_retain(entries->factors);
    object_retain(entries->values);
}

static void release_parts(const struct sparse *entries) {
    object_release(entries->rows);
    object_release(entries->sources);
    object_release(entries->factors);
    object_release(entries->values);
}

static void free_entries(void *entries) {
    release_parts(entries);
    free(entries);
}

hst_tensor *sparse_tensor_new(hst_ctx *c, const char *origin, struct sparse entries,
                              int64_t row_count, hst_dtype dtype) {
    struct array shape;
    if (!context_ok(c) || !array_init(&c->error, origin, &shape, dtype,
                                      INTS(row_count, entries.values->array.sizes[1]))) {
        return NULL;
    }
    struct sparse *kept = context_allocate(c, origin, 1, sizeof *kept);
    if (!kept) {
        return NULL;
    }
    *kept = entries;
    retain_parts(kept);
    struct storage *storage =
        storage_wrap(&c->error, origin, tensor_device(entries.values), kept, free_entries);
    if (!storage) {
        return NULL;
    }
    storage->sparse = kept;
    hst_tensor *tensor = tensor_alias(c, origin, storage, &shape);
    storage_release(storage);
    return scope_adopt(c, tensor);
}

void sparse_replace(hst_ctx *c, hst_tensor *tensor, struct sparse entries) {
    if (context_ok(c)) {
        retain_parts(&entries);
        release_parts(tensor->storage->sparse);
        *tensor->storage->sparse = entries;
    }
}

bool tensor_refuse_sparse(hst_ctx *c, const char *origin, const char *argument,
                          const hst_tensor *tensor) {
    context_fail(c, HST_ERR_UNSUPPORTED, origin,
                 "%s is a sparse %s, but must be strided; coalesce it and take its values, or make "
                 "it dense",
                 argument, describe_array(&tensor->array).text);
    return false;
}

hst_layout hst_tensor_layout(hst_ctx *c, hst_tensor *tensor) {
    if (!object_check(c, __func__, "tensor", tensor, &tensor_class)) {
        return HST_LAYOUT_NONE;
    }
    return tensor_is_sparse(tensor) ? HST_SPARSE_ROWS : HST_STRIDED;
}
