/* Ops that make, fill, copy and cast tensors. */
#include "ops/formulas.h"
#include "ops/shapes.h"

hst_tensor *empty_generic(hst_ctx *c, struct ints size, hst_dtype dtype, hst_device device) {
    struct array shape;
    if (!array_init(&c->error, "empty", &shape, dtype == HST_DTYPE_NONE ? HST_F32 : dtype, size)) {
        return NULL;
    }
    return scope_adopt(
        c, tensor_new(c, "empty", &shape, device == HST_DEVICE_NONE ? HST_CPU : device));
}

hst_tensor *zeros_composite(hst_ctx *c, struct ints size, hst_dtype dtype, hst_device device) {
    return op_full(c, size, hst_float(0), dtype, device);
}

hst_tensor *full_composite(hst_ctx *c, struct ints size, hst_scalar fill_value, hst_dtype dtype,
                           hst_device device) {
    hst_tensor *tensor =
        op_empty(c, size, dtype == HST_DTYPE_NONE ? dtype_of_scalar(fill_value) : dtype, device);
    op_fill_(c, tensor, fill_value);
    return tensor;
}

hst_tensor *ones_composite(hst_ctx *c, struct ints size, hst_dtype dtype, hst_device device) {
    return op_full(c, size, hst_float(1), dtype, device);
}

hst_tensor *empty_like_generic(hst_ctx *c, hst_tensor *self, hst_dtype dtype, hst_device device) {
    struct array shape;
    if (!array_init(&c->error, "empty_like", &shape,
                    dtype == HST_DTYPE_NONE ? self->array.dtype : dtype,
                    array_sizes(&self->array))) {
        return NULL;
    }
    array_set_strides_like(&shape, &self->array);
    device = device == HST_DEVICE_NONE ? tensor_device(self) : device;
    if (device == HST_CPU) {
        return scope_adopt(c, tensor_new(c, "empty_like", &shape, HST_CPU));
    }
    /* A backend may have its own kernel for empty. */
    hst_tensor *tensor = op_empty(c, array_sizes(&shape), shape.dtype, device);
    if (tensor && array_is_dense(&tensor->array) &&
        array_same_sizes(&tensor->array, &self->array)) {
        array_set_strides_like(&tensor->array, &self->array);
    }
    return tensor;
}

hst_tensor *full_like_composite(hst_ctx *c, hst_tensor *self, hst_scalar fill_value,
                                hst_dtype dtype, hst_device device) {
    hst_tensor *tensor = op_empty_like(c, self, dtype, device);
    op_fill_(c, tensor, fill_value);
    return tensor;
}

hst_tensor *zeros_like_composite(hst_ctx *c, hst_tensor *self, hst_dtype dtype, hst_device device) {
    return op_full_like(c, self, hst_int(0), dtype, device);
}

hst_tensor *ones_like_composite(hst_ctx *c, hst_tensor *self, hst_dtype dtype, hst_device device) {
    return op_full_like(c, self, hst_int(1), dtype, device);
}

hst_tensor *scalar_like(hst_ctx *c, hst_scalar value, hst_tensor *model) {
    return model ? op_full(c, EMPTY_INTS, value, model->array.dtype, tensor_device(model)) : NULL;
}

hst_tensor *zeros_like(hst_ctx *c, hst_tensor *model) {
    return model ? op_zeros(c, array_sizes(&model->array), model->array.dtype, tensor_device(model))
                 : NULL;
}

void fill_shape(struct shaping *s, const struct array *self, hst_scalar value) {
    shape_expect_fits(s, value, self->dtype);
}

hst_status zero_composite(hst_ctx *c, hst_tensor *self) {
    return op_fill_(c, self, hst_int(0));
}

void copy_shape(struct shaping *s, const struct array *self, const struct array *src) {
    if (!broadcasts_to(src, self)) {
        shape_fail(s, HST_ERR_SHAPE, "src, %s, does not broadcast to self, %s",
                   describe_array(src).text, describe_array(self).text);
    }
}

hst_tensor *to_copy_generic(hst_ctx *c, hst_tensor *self, hst_dtype dtype, bool contiguous) {
    struct array shape = self->array;
    shape.dtype = dtype;
    if (contiguous) {
        array_set_contiguous_strides(&shape);
    } else {
        array_set_strides_like(&shape, &self->array);
    }
    hst_tensor *copy = scope_adopt(c, tensor_new(c, "to", &shape, tensor_device(self)));
    op_copy_(c, copy, self);
    return copy;
}

hst_tensor *clone_generic(hst_ctx *c, hst_tensor *self) {
    return to_copy_generic(c, self, self->array.dtype, false);
}

hst_tensor *contiguous_composite(hst_ctx *c, hst_tensor *self) {
    return array_is_contiguous(&self->array) ? self : op_to_copy(c, self, self->array.dtype, true);
}

hst_tensor *to_channels_last_composite(hst_ctx *c, hst_tensor *self) {
    struct array shape = self->array;
    if (shape.rank != 4) {
        context_fail(c, HST_ERR_SHAPE, "to_channels_last", "self must be [N, C, H, W], but is %s",
                     describe_array(&shape).text);
        return NULL;
    }
    array_set_channels_last_strides(&shape);
    /* The strides of dimensions of size 1 count, since they choose the order of later results. */
    if (ints_equal(array_strides(&shape), array_strides(&self->array))) {
        return self;
    }
    hst_tensor *copy =
        scope_adopt(c, tensor_new(c, "to_channels_last", &shape, tensor_device(self)));
    op_copy_(c, copy, self);
    return copy;
}

hst_tensor *to_composite(hst_ctx *c, hst_tensor *self, hst_dtype dtype) {
    return self->array.dtype == dtype ? self : op_to_copy(c, self, dtype, false);
}

hst_tensor *to_device_composite(hst_ctx *c, hst_tensor *self, hst_device device) {
    return tensor_device(self) == device ? self : op_transfer(c, self, tensor_device(self), device);
}

hst_tensor *transfer_generic(hst_ctx *c, hst_tensor *self, hst_device source,
                             hst_device destination) {
    (void)source;
    struct array shape = self->array;
    array_set_strides_like(&shape, &self->array);
    hst_tensor *copy = scope_adopt(c, tensor_new(c, "to", &shape, destination));
    op_copy_(c, copy, self);
    return copy;
}
