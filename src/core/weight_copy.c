#include "core/weight_copy.h"

#include "core/device_allocator.h"
#include "core/stream.h"

enum {
    /* A view of the copy must look to a kernel as its own cast would, dense and on a boundary of
     * this many elements, or it might sum in another order. */
    VIEW_ALIGNMENT = 8
};

static uint64_t stamp_of(struct storage *storage, hst_dtype dtype) {
    return storage_version(storage) << 8 | (uint64_t)dtype;
}

/* A wrapped buffer has no block, and its owner can write it. */
static bool may_have_copy(const hst_tensor *tensor) {
    const struct storage *storage = tensor->storage;
    return storage->device != HST_CPU && storage->holds_parameter && storage->block.data &&
           tensor->array.dtype == HST_F32 && !storage->copy.is_forbidden;
}

static int64_t offset_of(const hst_tensor *tensor) {
    return (const float *)tensor->array.data - (const float *)tensor->storage->block.data;
}

/* No user can name the copy to record_stream, so each use is recorded here. */
static hst_tensor *view_of_copy(hst_ctx *c, const char *origin, const hst_tensor *tensor,
                                hst_dtype dtype) {
    struct storage *elements = tensor->storage->copy.elements;
    struct array view = tensor->array;
    view.dtype = dtype;
    view.data = (uint16_t *)elements->block.data + offset_of(tensor);
    return block_record_use(c, origin, elements->block, lane_current(c, origin, elements->device))
               ? scope_adopt(c, tensor_alias(c, origin, elements, &view))
               : NULL;
}

bool weight_copy_is_current(const hst_tensor *parameter, hst_dtype dtype) {
    return parameter->storage->copy.stamp == stamp_of(parameter->storage, dtype);
}

hst_tensor *weight_copy_to_read(hst_ctx *c, const char *origin, hst_tensor *tensor,
                                hst_dtype dtype) {
    if (!may_have_copy(tensor) || !array_is_dense(&tensor->array) ||
        offset_of(tensor) % VIEW_ALIGNMENT != 0) {
        return tensor;
    }
    struct weight_copy *copy = &tensor->storage->copy;
    atomic_store_explicit(&copy->wanted, dtype, memory_order_relaxed);
    bool serves = weight_copy_is_current(tensor, dtype) &&
                  offset_of(tensor) + array_count(&tensor->array) <= copy->count;
    return serves ? view_of_copy(c, origin, tensor, dtype) : tensor;
}

hst_tensor *weight_copy_to_write(hst_ctx *c, const char *origin, hst_tensor *parameter) {
    if (!may_have_copy(parameter)) {
        return parameter;
    }
    struct weight_copy *copy = &parameter->storage->copy;
    int64_t count = array_count(&parameter->array);
    /* Parameters that share out a storage could write each other's part behind the copy's back. */
    if (offset_of(parameter) != 0 || !array_is_dense(&parameter->array) ||
        (copy->count > 0 && copy->count != count)) {
        weight_copy_forbid(parameter->storage);
        return parameter;
    }
    if (copy->count == 0) {
        copy->count = count;
    }
    hst_dtype dtype = copy->wanted;
    if (!dtype_is_low(dtype) || count == 0) {
        return parameter;
    }
    if (!copy->elements) {
        copy->elements =
            storage_new(c, origin, count * dtype_size(dtype), tensor_device(parameter));
    }
    return copy->elements ? view_of_copy(c, origin, parameter, dtype) : NULL;
}

void weight_copy_stamp(hst_tensor *parameter, hst_dtype dtype) {
    struct weight_copy *copy = &parameter->storage->copy;
    atomic_store_explicit(&copy->wanted, HST_F32, memory_order_relaxed);
    atomic_store_explicit(&copy->stamp, stamp_of(parameter->storage, dtype), memory_order_release);
}
