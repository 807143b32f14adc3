/* Ops that pick or place elements by index. Their kernels check the indices themselves. */
#include "ops/shapes.h"

/* Sets `slices` to the shape of `self` with as many positions along `dim` as `index` lists. */
static bool indexed_shape(struct shaping *s, const struct array *self, int64_t dim,
                          const struct array *index, struct array *slices) {
    int along = shape_dim(s, self, dim);
    if (self->rank == 0 || index->rank > 1) {
        shape_fail(s, HST_ERR_SHAPE,
                   "self needs a dimension and index at most one, but they are %s and %s",
                   describe_array(self).text, describe_array(index).text);
    }
    if (!shape_expect_integer(s, "index", index)) {
        return false;
    }
    *slices = *self;
    slices->sizes[along] = array_count(index);
    return true;
}

void index_select_shape(struct shaping *s, const struct array *self, int64_t dim,
                        const struct array *index) {
    struct array slices;
    if (indexed_shape(s, self, dim, index, &slices)) {
        shape_result(s, self->dtype, array_sizes(&slices));
    }
}

void index_add_shape(struct shaping *s, const struct array *self, int64_t dim,
                     const struct array *index, const struct array *source) {
    struct array slices;
    if (indexed_shape(s, self, dim, index, &slices) &&
        shape_expect_sizes(s, "source", source, array_sizes(&slices)) &&
        shape_expect_same_dtype(s, "source", source, "self", self)) {
        shape_result(s, self->dtype, array_sizes(self));
    }
}
