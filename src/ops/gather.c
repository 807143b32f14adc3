/* gather and the scatters, whose index gives a position for each single element. */
#include "ops/formulas.h"
#include "ops/shapes.h"

/* Whether `index` has the rank of `array` and is no longer in any dimension but `excepted`. Here a
 * tensor of rank 0 counts as a vector of one element. */
static bool expect_index_within(struct shaping *s, const struct array *index, const char *name,
                                const struct array *array, int excepted) {
    int64_t rank = max_i64(index->rank, 1);
    if (rank != max_i64(array->rank, 1)) {
        return shape_fail(s, HST_ERR_SHAPE, "index, %s, must have as many dimensions as %s, %s",
                          describe_array(index).text, name, describe_array(array).text);
    }
    for (int dim = 0; dim < rank; dim++) {
        if (dim != excepted && array_fold(index, dim).length > array_fold(array, dim).length) {
            return shape_fail(s, HST_ERR_SHAPE, "index, %s, is longer than %s, %s, in dimension %d",
                              describe_array(index).text, name, describe_array(array).text, dim);
        }
    }
    return true;
}

static bool expect_index(struct shaping *s, const struct array *self, int64_t dim,
                         const struct array *index) {
    int along = shape_dim(s, self, dim);
    return shape_expect_integer(s, "index", index) &&
           expect_index_within(s, index, "self", self, along);
}

void gather_shape(struct shaping *s, const struct array *self, int64_t dim,
                  const struct array *index) {
    if (expect_index(s, self, dim, index)) {
        shape_result(s, self->dtype, array_sizes(index));
    }
}

void scatter_shape(struct shaping *s, const struct array *self, int64_t dim,
                   const struct array *index, const struct array *src) {
    if (expect_index(s, self, dim, index) && expect_index_within(s, index, "src", src, -1) &&
        shape_expect_same_dtype(s, "src", src, "self", self)) {
        shape_result(s, self->dtype, array_sizes(self));
    }
}

void scatter_value_shape(struct shaping *s, const struct array *self, int64_t dim,
                         const struct array *index, hst_scalar value) {
    fill_shape(s, self, value);
    if (expect_index(s, self, dim, index)) {
        shape_result(s, self->dtype, array_sizes(self));
    }
}

hst_tensor *gather_backward(hst_ctx *c, hst_tensor *gradient, const struct array *shape,
                            int64_t dim, hst_tensor *index) {
    hst_tensor *whole = zeros_for(c, gradient, array_sizes(shape));
    op_scatter_add_(c, whole, dim, index, gradient);
    return whole;
}

hst_tensor *scatter_source_backward(hst_ctx *c, hst_tensor *gradient, int64_t dim,
                                    hst_tensor *index, const struct array *shape) {
    hst_tensor *used = op_gather(c, gradient, dim, index);
    if (!used || array_count(&used->array) == array_count(shape)) {
        return op_reshape(c, used, array_sizes(shape));
    }
    hst_tensor *whole = zeros_for(c, used, array_sizes(shape));
    if (array_count(&used->array) == 0) {
        return whole;
    }
    hst_tensor *corner = whole;
    for (int each = 0; each < shape->rank; each++) {
        corner = op_narrow(c, corner, each, 0, array_fold(&used->array, each).length);
    }
    op_copy_(c, corner, used);
    return whole;
}
