#include "core/tensor.h"
#include "core/weight_copy.h"

#include <halfstep/device.h>

#include <inttypes.h>
#include <string.h>

static void destroy_tensor(void *object) {
    hst_tensor *tensor = object;
    if (tensor->edge.node) {
        ((struct node_head *)tensor->edge.node)->release_owner(tensor->edge.node, tensor->is_leaf);
    }
    if (tensor->holder) {
        ((struct node_head *)tensor->holder)->release_owner(tensor->holder, true);
    }
    object_release(tensor->base);
    storage_release(tensor->storage);
}

struct object_class tensor_class = {
    .name = "tensor",
    .size = sizeof(hst_tensor),
    .destroy = destroy_tensor,
};

hst_array array_publish(const struct array *array) {
    hst_array published = {.data = array->data, .dtype = array->dtype, .rank = array->rank};
    memcpy(published.sizes, array->sizes, array->rank * sizeof *array->sizes);
    memcpy(published.strides, array->strides, array->rank * sizeof *array->strides);
    return published;
}

bool array_init(struct error *error, const char *origin, struct array *array, hst_dtype dtype,
                struct ints sizes) {
    if (!dtype_is_valid(dtype)) {
        error_set(error, HST_ERR_TYPE, origin, "%d is not an element type", (int)dtype);
        return false;
    }
    if (sizes.count < 0 || sizes.count > HST_MAX_RANK) {
        error_set(error, HST_ERR_SHAPE, origin, "a tensor has 0 to %d dimensions, not %" PRId64,
                  HST_MAX_RANK, sizes.count);
        return false;
    }
    if (sizes.count > 0 && !sizes.at) {
        error_set(error, HST_ERR_ARGUMENT, origin, "sizes is NULL");
        return false;
    }
    struct array fresh = {.dtype = dtype, .rank = (int)sizes.count};
    bool negative = false;
    for (int dim = 0; dim < fresh.rank; dim++) {
        fresh.sizes[dim] = sizes.at[dim];
        negative = negative || sizes.at[dim] < 0;
    }
    if (!sizes_are_valid(sizes)) {
        error_set(error, HST_ERR_SHAPE, origin, "the sizes %s %s", describe_ints(sizes).text,
                  negative ? "hold a negative one" : "overflow the count of bytes");
        return false;
    }
    array_set_contiguous_strides(&fresh);
    *array = fresh;
    return true;
}

hst_tensor *tensor_new(hst_ctx *c, const char *origin, const struct array *shape,
                       hst_device device) {
    hst_tensor *tensor = object_new(c, &tensor_class, origin);
    if (!tensor) {
        return NULL;
    }
    int64_t bytes = array_count(shape) * dtype_size(shape->dtype);
    tensor->storage = storage_new(c, origin, bytes, device);
    if (!tensor->storage) {
        object_release(tensor);
        return NULL;
    }
    tensor->array = *shape;
    tensor->array.data = tensor->storage->block.data;
    c->bytes_made += bytes;
    return tensor;
}

hst_tensor *tensor_alias(hst_ctx *c, const char *origin, struct storage *storage,
                         const struct array *array) {
    hst_tensor *tensor = object_new(c, &tensor_class, origin);
    if (tensor) {
        tensor->storage = storage_retain(storage);
        tensor->array = *array;
    }
    return tensor;
}

hst_tensor *tensor_empty(hst_ctx *c, const char *origin, hst_dtype dtype, struct ints sizes) {
    struct array shape;
    if (!context_ok(c) || !array_init(&c->error, origin, &shape, dtype, sizes)) {
        return NULL;
    }
    return scope_adopt(c, tensor_new(c, origin, &shape, HST_CPU));
}

void *scope_allocate(hst_ctx *c, const char *origin, int64_t count, size_t item_size) {
    hst_tensor *bytes = tensor_empty(c, origin, HST_U8, INTS(count, (int64_t)item_size));
    if (!bytes) {
        return NULL;
    }
    c->bytes_made -= array_count(&bytes->array); /* to the user it is no tensor */
    return bytes->array.data;
}

int wrap_dim(struct error *error, const char *origin, const struct array *array, int64_t dim) {
    int rank = array->rank > 0 ? array->rank : 1;
    if (dim < -rank || dim >= rank) {
        error_set(error, HST_ERR_INDEX, origin,
                  "dimension %" PRId64 " is out of range for %s, which has %d to %d", dim,
                  describe_array(array).text, -rank, rank - 1);
        return -1;
    }
    return (int)(dim < 0 ? dim + rank : dim);
}

/* Unlike other calls, a query answers after an error. */
static const struct array *queried(hst_ctx *c, const char *origin, const hst_tensor *tensor) {
    return object_check(c, origin, "tensor", tensor, &tensor_class) ? &tensor->array : NULL;
}

hst_dtype hst_tensor_dtype(hst_ctx *c, hst_tensor *tensor) {
    return queried(c, __func__, tensor) ? tensor->array.dtype : HST_DTYPE_NONE;
}

hst_device hst_tensor_device(hst_ctx *c, hst_tensor *tensor) {
    return queried(c, __func__, tensor) ? tensor_device(tensor) : HST_DEVICE_NONE;
}

int64_t hst_tensor_rank(hst_ctx *c, hst_tensor *tensor) {
    return queried(c, __func__, tensor) ? tensor->array.rank : -1;
}

int64_t hst_tensor_count(hst_ctx *c, hst_tensor *tensor) {
    return queried(c, __func__, tensor) ? array_count(&tensor->array) : -1;
}

static int queried_dim(hst_ctx *c, const char *origin, const hst_tensor *tensor, int64_t dim) {
    if (!c || !queried(c, origin, tensor)) {
        return -1;
    }
    if (tensor->array.rank == 0) {
        context_fail(c, HST_ERR_INDEX, origin, "the tensor has no dimensions");
        return -1;
    }
    return wrap_dim(&c->error, origin, &tensor->array, dim);
}

int64_t hst_tensor_size(hst_ctx *c, hst_tensor *tensor, int64_t dim) {
    int index = queried_dim(c, __func__, tensor, dim);
    return index < 0 ? -1 : tensor->array.sizes[index];
}

int64_t hst_tensor_stride(hst_ctx *c, hst_tensor *tensor, int64_t dim) {
    int index = queried_dim(c, __func__, tensor, dim);
    return index < 0 ? -1 : tensor->array.strides[index];
}

bool tensor_begin_host_read(hst_ctx *c, const char *origin, const hst_tensor *tensor) {
    if (!tensor_accepts(c, origin, "tensor", tensor)) {
        return false;
    }
    c->host_reads++;
    return true;
}

int64_t hst_host_reads(hst_ctx *c) {
    return c ? c->host_reads : -1;
}

void *hst_tensor_data(hst_ctx *c, hst_tensor *tensor) {
    if (tensor_accepts(c, __func__, "tensor", tensor) && tensor_device(tensor) != HST_CPU) {
        context_fail(
            c, HST_ERR_UNSUPPORTED, __func__,
            "the tensor is on %s, whose memory is not the host's; move it to the CPU first",
            hst_device_name(tensor_device(tensor)));
    }
    return tensor_begin_host_read(c, __func__, tensor) ? tensor->array.data : NULL;
}

hst_status hst_tensor_describe(hst_ctx *c, hst_tensor *tensor, hst_array *array) {
    bool is_known = tensor_accepts(c, __func__, "tensor", tensor) &&
                    context_accepts_pointer(c, __func__, "array", array);
    if (is_known) {
        weight_copy_forbid(tensor->storage);
    }
    if (array) {
        *array = is_known ? array_publish(&tensor->array) : (hst_array){0};
    }
    return hst_error(c);
}
