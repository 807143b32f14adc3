/* Moving elements between the caller's buffers and tensors. */
#include "core/device.h"
#include "ops/shapes.h"

#include <halfstep/autograd.h>

#include <math.h>

static bool set_strides(hst_ctx *c, const char *origin, struct array *array,
                        const int64_t *strides) {
    int64_t span = 1;
    for (int dim = 0; strides && dim < array->rank; dim++) {
        int64_t reach;
        if (strides[dim] < 0 || __builtin_mul_overflow(strides[dim], array->sizes[dim], &reach) ||
            __builtin_add_overflow(span, reach, &span) || span > INT64_MAX / 8) {
            context_fail(c, HST_ERR_ARGUMENT, origin, "the strides %s are negative or too large",
                         describe_ints((struct ints){strides, array->rank}).text);
            return false;
        }
        array->strides[dim] = strides[dim];
    }
    return true;
}

static bool set_data(hst_ctx *c, const char *origin, struct array *array, const void *data) {
    /* An empty tensor still needs an address that views can count from. */
    static int64_t nothing;
    if (!data && array_count(array) > 0) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "data is NULL");
    } else if ((uintptr_t)data % dtype_size(array->dtype) != 0) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "data is not aligned for %s",
                     hst_dtype_name(array->dtype));
    }
    array->data = data ? (void *)data : &nothing;
    return context_ok(c);
}

static hst_tensor *wrap(hst_ctx *c, const char *origin, hst_device device, const void *data,
                        hst_dtype dtype, struct ints sizes, const int64_t *strides, void *user,
                        hst_destructor release) {
    struct array array;
    if (!context_ok(c) || !device_check(c, origin, device) ||
        !array_init(&c->error, origin, &array, dtype, sizes) ||
        !set_strides(c, origin, &array, strides) || !set_data(c, origin, &array, data)) {
        if (release) {
            release(user);
        }
        return NULL;
    }
    struct storage *storage = storage_wrap(&c->error, origin, device, user, release);
    hst_tensor *tensor = tensor_alias(c, origin, storage, &array);
    storage_release(storage);
    return scope_adopt(c, tensor);
}

hst_tensor *hst_tensor_wrap(hst_ctx *c, void *data, hst_dtype dtype, const int64_t *sizes,
                            const int64_t *strides, int64_t rank, void *user,
                            hst_destructor release) {
    return wrap(c, __func__, HST_CPU, data, dtype, (struct ints){sizes, rank}, strides, user,
                release);
}

hst_tensor *hst_tensor_wrap_on(hst_ctx *c, hst_device device, void *data, hst_dtype dtype,
                               const int64_t *sizes, const int64_t *strides, int64_t rank,
                               void *user, hst_destructor release) {
    return wrap(c, __func__, device, data, dtype, (struct ints){sizes, rank}, strides, user,
                release);
}

static bool check_count(hst_ctx *c, const char *origin, const struct array *array, int64_t count) {
    if (count != array_count(array)) {
        context_fail(c, HST_ERR_SHAPE, origin,
                     "the buffer has %" PRId64 " elements, but %s has %" PRId64, count,
                     describe_array(array).text, array_count(array));
    }
    return context_ok(c);
}

/* Copies between a tensor and a row-major buffer of `count` elements, in either direction. */
static hst_status transfer(hst_ctx *c, const char *origin, hst_tensor *tensor, const void *data,
                           int64_t count, hst_dtype dtype, bool into_tensor) {
    if (!tensor_accepts(c, origin, "tensor", tensor) ||
        !check_count(c, origin, &tensor->array, count)) {
        return hst_error(c);
    }
    /* A copy from another device counts itself. */
    if (!into_tensor && tensor_device(tensor) == HST_CPU) {
        tensor_begin_host_read(c, origin, tensor);
    }
    hst_scope scope = hst_no_grad_begin(c);
    hst_tensor *buffer =
        wrap(c, origin, HST_CPU, data, dtype, array_sizes(&tensor->array), NULL, NULL, NULL);
    op_copy_(c, into_tensor ? tensor : buffer, into_tensor ? buffer : tensor);
    hst_scope_end(c, scope);
    return hst_error(c);
}

hst_tensor *hst_tensor_from(hst_ctx *c, const void *data, int64_t count, hst_dtype dtype,
                            const int64_t *sizes, int64_t rank) {
    struct array shape;
    if (!context_ok(c) ||
        !array_init(&c->error, __func__, &shape, dtype, (struct ints){sizes, rank}) ||
        !check_count(c, __func__, &shape, count)) {
        return NULL;
    }
    hst_scope scope = hst_scope_begin(c);
    hst_tensor *tensor = scope_adopt(c, tensor_new(c, __func__, &shape, HST_CPU));
    transfer(c, __func__, tensor, data, count, dtype, true);
    return hst_scope_return(c, scope, tensor);
}

hst_status hst_tensor_read(hst_ctx *c, hst_tensor *tensor, void *data, int64_t count,
                           hst_dtype dtype) {
    return transfer(c, __func__, tensor, data, count, dtype, false);
}

hst_status hst_tensor_write(hst_ctx *c, hst_tensor *tensor, const void *data, int64_t count,
                            hst_dtype dtype) {
    return transfer(c, __func__, tensor, data, count, dtype, true);
}

double hst_item(hst_ctx *c, hst_tensor *tensor) {
    if (tensor_accepts(c, __func__, "tensor", tensor) && array_count(&tensor->array) != 1) {
        context_fail(c, HST_ERR_SHAPE, __func__, "the tensor must have one element, but is %s",
                     describe_array(&tensor->array).text);
    }
    double value = NAN;
    transfer(c, __func__, tensor, &value, 1, HST_F64, false);
    return value;
}
