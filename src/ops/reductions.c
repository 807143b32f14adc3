/* Ops that fold dimensions away. */
#include "ops/formulas.h"
#include "ops/shapes.h"

static void describe_totals(struct shaping *s, const struct array *self, struct ints dims,
                            bool keepdim, hst_dtype dtype) {
    uint32_t mask;
    if (shape_ok(s) && mask_of_dims(s->error, op_title(s->op), self, dims, &mask)) {
        shape_reduced(s, self, mask, keepdim, dtype);
    }
}

/* The same for an op that chooses an element, so that there must be one. */
static void describe_choices(struct shaping *s, const struct array *self, struct ints dims,
                             bool keepdim, hst_dtype dtype) {
    uint32_t mask;
    if (!shape_ok(s) || !mask_of_dims(s->error, op_title(s->op), self, dims, &mask)) {
        return;
    }
    for (int dim = 0; dim < self->rank; dim++) {
        if (mask_has(mask, dim) && self->sizes[dim] == 0) {
            shape_fail(s, HST_ERR_SHAPE, "dimension %d of %s has no element to choose", dim,
                       describe_array(self).text);
        }
    }
    shape_reduced(s, self, mask, keepdim, dtype);
}

void sum_shape(struct shaping *s, const struct array *self, struct ints dim, bool keepdim,
               hst_dtype dtype) {
    if (dtype == HST_DTYPE_NONE) {
        dtype = dtype_is_float(self->dtype) ? shape_dtype(s, self) : HST_I64;
    }
    describe_totals(s, self, dim, keepdim, dtype);
}

void mean_shape(struct shaping *s, const struct array *self, struct ints dim, bool keepdim,
                hst_dtype dtype) {
    describe_totals(s, self, dim, keepdim, shape_floating_result(s, self, dtype));
}

void amax_shape(struct shaping *s, const struct array *self, struct ints dim, bool keepdim) {
    describe_choices(s, self, dim, keepdim, self->dtype);
}

void any_shape(struct shaping *s, const struct array *self, struct ints dim, bool keepdim) {
    describe_totals(s, self, dim, keepdim, self->dtype == HST_U8 ? HST_U8 : HST_BOOL);
}

void argmax_shape(struct shaping *s, const struct array *self, hst_scalar dim, bool keepdim) {
    describe_choices(s, self, dim.kind == HST_KIND_NONE ? NO_INTS : INTS(dim.integer), keepdim,
                     HST_I64);
}

/* Gradients */

hst_tensor *with_kept_dims(hst_ctx *c, hst_tensor *reduced, struct ints sizes, struct ints dims) {
    struct array kept;
    uint32_t mask;
    if (!context_ok(c) || !array_init(&c->error, "backward", &kept, HST_F32, sizes) ||
        !mask_of_dims(&c->error, "backward", &kept, dims, &mask)) {
        return NULL;
    }
    for (int dim = 0; dim < kept.rank; dim++) {
        kept.sizes[dim] = mask_has(mask, dim) ? 1 : kept.sizes[dim];
    }
    return op_reshape(c, reduced, array_sizes(&kept));
}

hst_tensor *spread_over_reduced(hst_ctx *c, hst_tensor *reduced, struct ints sizes,
                                struct ints dims) {
    return op_expand(c, with_kept_dims(c, reduced, sizes, dims), sizes);
}

/* How many elements of `input` went into each of `reduced`. */
static double term_count(const struct array *input, const hst_tensor *reduced) {
    return (double)array_count(input) / (double)max_i64(array_count(&reduced->array), 1);
}

hst_tensor *mean_gradient(hst_ctx *c, hst_tensor *gradient, const struct array *input,
                          struct ints dims) {
    if (!context_ok(c)) {
        return NULL;
    }
    hst_tensor *share = op_div_scalar(c, gradient, hst_float(term_count(input, gradient)));
    return spread_over_reduced(c, share, array_sizes(input), dims);
}

hst_tensor *extreme_gradient(hst_ctx *c, hst_tensor *gradient, hst_tensor *input,
                             hst_tensor *extremes, struct ints dims) {
    if (!context_ok(c)) {
        return NULL;
    }
    struct ints sizes = array_sizes(&input->array);
    hst_tensor *is_chosen = op_eq(c, input, with_kept_dims(c, extremes, sizes, dims));
    hst_tensor *ties = op_sum(c, is_chosen, dims, true, HST_I64);
    return op_mul(c, op_div(c, with_kept_dims(c, gradient, sizes, dims), ties), is_chosen);
}
