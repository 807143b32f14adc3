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

hst_tensor *zeros_like(hst_ctx *c, hst_tensor *model) {
    return model ? op_zeros(c, array_sizes(&model->array), model->array.dtype, tensor_device(model))
                 : NULL;
}

void fill_shape(struct shaping *s, const struct array *self, hst_scalar value) {
    /* A cast may wrap, but a number written in the program that does not fit is a mistake. */
    double number = scalar_to_f64(value);
    bool fits = (self->dtype != HST_U8 || (number > -1 && number < 256)) &&
                (self->dtype != HST_I32 || (number > -0x1p31 - 1 && number < 0x1p31)) &&
                (self->dtype != HST_I64 || (number >= -0x1p63 && number <= 0x1p63));
    if (!fits) {
        shape_fail(s, HST_ERR_ARGUMENT, "the value %.17g does not fit %s", number,
                   hst_dtype_name(self->dtype));
    }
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

hst_tensor *to_composite(hst_ctx *c, hst_tensor *self, hst_dtype dtype) {
    return self->array.dtype == dtype ? self : op_to_copy(c, self, dtype, false);
}
