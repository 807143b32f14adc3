/* Ops that fold dimensions away. */
#include "ops/formulas.h"
#include "ops/shapes.h"

#include <string.h>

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

static hst_dtype total_dtype(const struct shaping *s, const struct array *self, hst_dtype dtype) {
    if (dtype != HST_DTYPE_NONE) {
        return dtype;
    }
    return dtype_is_float(self->dtype) ? shape_dtype(s, self) : HST_I64;
}

void sum_shape(struct shaping *s, const struct array *self, struct ints dim, bool keepdim,
               hst_dtype dtype) {
    describe_totals(s, self, dim, keepdim, total_dtype(s, self, dtype));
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
    describe_choices(s, self, optional_dim(&dim), keepdim, HST_I64);
}

void max_shape(struct shaping *s, const struct array *self) {
    describe_choices(s, self, NO_INTS, false, self->dtype);
}

void max_dim_shape(struct shaping *s, const struct array *self, int64_t dim, bool keepdim) {
    describe_choices(s, self, INTS(dim), keepdim, self->dtype);
    describe_choices(s, self, INTS(dim), keepdim, HST_I64);
}

hst_tensor *max_other_composite(hst_ctx *c, hst_tensor *self, hst_tensor *other) {
    return op_maximum(c, self, other);
}

hst_tensor *min_other_composite(hst_ctx *c, hst_tensor *self, hst_tensor *other) {
    return op_minimum(c, self, other);
}

void prod_shape(struct shaping *s, const struct array *self, hst_scalar dim, bool keepdim,
                hst_dtype dtype) {
    sum_shape(s, self, optional_dim(&dim), keepdim, dtype);
}

void cumsum_shape(struct shaping *s, const struct array *self, int64_t dim, hst_dtype dtype) {
    shape_dim(s, self, dim);
    shape_result(s, total_dtype(s, self, dtype), array_sizes(self));
}

void var_shape(struct shaping *s, const struct array *self, struct ints dim, double correction,
               bool keepdim) {
    (void)correction;
    mean_shape(s, self, dim, keepdim, HST_DTYPE_NONE);
}

hst_tensor *var_unbiased_composite(hst_ctx *c, hst_tensor *self, struct ints dim, bool unbiased,
                                   bool keepdim) {
    return op_var(c, self, dim, unbiased, keepdim);
}

hst_tensor *std_unbiased_composite(hst_ctx *c, hst_tensor *self, struct ints dim, bool unbiased,
                                   bool keepdim) {
    return op_std(c, self, dim, unbiased, keepdim);
}

void logsumexp_shape(struct shaping *s, const struct array *self, struct ints dim, bool keepdim) {
    describe_totals(s, self, dim, keepdim,
                    dtype_is_float(self->dtype) ? shape_dtype(s, self) : HST_F32);
}

/* Norms, and what is built on them */

void norm_shape(struct shaping *s, const struct array *self, double p, struct ints dim,
                bool keepdim, hst_dtype dtype) {
    if (isnan(p)) {
        shape_fail(s, HST_ERR_ARGUMENT, "p is NaN");
    }
    shape_expect_float(s, "self", self);
    bool needs_an_element = p < 0 || isinf(p);
    (needs_an_element ? describe_choices : describe_totals)(s, self, dim, keepdim,
                                                            shape_floating_result(s, self, dtype));
}

hst_tensor *norm_named_composite(hst_ctx *c, hst_tensor *self, const char *p, struct ints dim,
                                 bool keepdim, hst_dtype dtype) {
    if (strcmp(p, "fro") != 0) {
        context_fail(c, HST_ERR_ARGUMENT, "norm", "p must be a number or \"fro\", but is \"%s\"",
                     p);
    }
    return op_norm(c, self, 2, dim, keepdim, dtype);
}

/* The norm stays f32, where neither it nor eps leaves the range of a 16-bit type. */
static hst_tensor *over_own_norm(hst_ctx *c, hst_tensor *tensor, double p, struct ints dims,
                                 double eps) {
    tensor = at_least_f32(c, tensor);
    hst_tensor *norm = op_norm(c, tensor, p, dims, true, HST_DTYPE_NONE);
    return op_div(c, tensor, op_clamp_min(c, norm, hst_float(eps)));
}

hst_tensor *normalize_composite(hst_ctx *c, hst_tensor *input, double p, struct ints dim,
                                double eps) {
    return op_to(c, over_own_norm(c, input, p, dim, eps), input->array.dtype);
}

hst_tensor *cosine_similarity_composite(hst_ctx *c, hst_tensor *x1, hst_tensor *x2, int64_t dim,
                                        double eps) {
    const char *origin = "cosine_similarity";
    struct array joint = x1->array;
    hst_dtype dtype = dtype_promote(x1->array.dtype, x2->array.dtype);
    if (!broadcast_with(&joint, &x2->array) || !dtype_is_float(dtype)) {
        context_fail(c, dtype_is_float(dtype) ? HST_ERR_SHAPE : HST_ERR_TYPE, origin,
                     "x1, %s, and x2, %s, must broadcast, and promote to a floating type",
                     describe_array(&x1->array).text, describe_array(&x2->array).text);
        return NULL;
    }
    int index = wrap_dim(&c->error, origin, &joint, dim);
    if (index < 0) {
        return NULL;
    }
    /* Each is repeated along `dim` only, so that all pairs of two sets take each norm once. */
    hst_tensor *units[] = {x1, x2};
    for (int i = 0; i < COUNT_OF(units); i++) {
        struct array shape = joint;
        for (int each = 0; each < joint.rank; each++) {
            shape.sizes[each] = each == index ? joint.sizes[each] : 1;
        }
        broadcast_with(&shape, &units[i]->array);
        hst_tensor *repeated = op_expand(c, op_to(c, units[i], dtype), array_sizes(&shape));
        units[i] = over_own_norm(c, repeated, 2, INTS(index), eps);
    }
    hst_tensor *products = op_mul(c, units[0], units[1]);
    return op_to(c, op_sum(c, products, INTS(index), false, HST_DTYPE_NONE), dtype);
}
