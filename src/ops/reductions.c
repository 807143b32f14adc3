/* Ops that fold dimensions away. */
#include "ops/formulas.h"
#include "ops/shapes.h"

void sum_shape(struct shaping *s, const struct array *self, struct ints dim, bool keepdim,
               hst_dtype dtype) {
    uint32_t mask;
    if (dtype == HST_DTYPE_NONE) {
        dtype = dtype_is_float(self->dtype) ? shape_dtype(s, self) : HST_I64;
    }
    if (mask_of_dims(s->error, op_title(s->op), self, dim, &mask)) {
        shape_reduced(s, self, mask, keepdim, dtype);
    }
}

void argmax_shape(struct shaping *s, const struct array *self, hst_scalar dim, bool keepdim) {
    uint32_t mask;
    struct ints dims = dim.kind == HST_KIND_NONE ? NO_INTS : (struct ints){&dim.integer, 1};
    if (!mask_of_dims(s->error, op_title(s->op), self, dims, &mask)) {
        return;
    }
    for (int each = 0; each < self->rank; each++) {
        if (mask_has(mask, each) && self->sizes[each] == 0) {
            shape_fail(s, HST_ERR_SHAPE, "dimension %d of %s has no element to choose", each,
                       describe_array(self).text);
        }
    }
    shape_reduced(s, self, mask, keepdim, HST_I64);
}

hst_tensor *spread_over_reduced(hst_ctx *c, hst_tensor *reduced, struct ints sizes,
                                struct ints dims) {
    struct array kept;
    uint32_t mask;
    if (!context_ok(c) || !array_init(&c->error, "backward", &kept, HST_F32, sizes) ||
        !mask_of_dims(&c->error, "backward", &kept, dims, &mask)) {
        return NULL;
    }
    for (int dim = 0; dim < kept.rank; dim++) {
        kept.sizes[dim] = mask_has(mask, dim) ? 1 : kept.sizes[dim];
    }
    return op_expand(c, op_reshape(c, reduced, array_sizes(&kept)), sizes);
}
