/* Ops that put the elements along one dimension in order. */
#include "ops/formulas.h"
#include "ops/shapes.h"

void sort_shape(struct shaping *s, const struct array *self, int64_t dim, bool descending,
                bool stable) {
    (void)descending;
    (void)stable;
    shape_dim(s, self, dim);
    shape_result(s, self->dtype, array_sizes(self));
    shape_result(s, HST_I64, array_sizes(self));
}

hst_tensor *argsort_composite(hst_ctx *c, hst_tensor *self, int64_t dim, bool descending,
                              bool stable) {
    return op_sort(c, self, dim, descending, stable).at[1];
}

void topk_shape(struct shaping *s, const struct array *self, int64_t k, int64_t dim, bool largest,
                bool sorted) {
    (void)largest;
    (void)sorted;
    int index = shape_dim(s, self, dim);
    if (index < 0) {
        return;
    }
    int64_t length = array_fold(self, index).length;
    int64_t fewest = self->rank == 0;
    if (k < fewest || k > length) {
        shape_fail(s, HST_ERR_ARGUMENT,
                   "k must be from %" PRId64 " to %" PRId64
                   " for dimension %d of %s, but is %" PRId64,
                   fewest, length, index, describe_array(self).text, k);
    }
    struct array best = *self;
    best.sizes[index] = k;
    shape_result(s, self->dtype, array_sizes(&best));
    shape_result(s, HST_I64, array_sizes(&best));
}

hst_tensor *chosen_gradient(hst_ctx *c, hst_tensor *gradient, const struct array *input,
                            int64_t dim, hst_tensor *indices) {
    if (!context_ok(c) || input->rank == 0) {
        return gradient;
    }
    if (indices->array.rank < input->rank) {
        gradient = op_unsqueeze(c, gradient, dim);
        indices = op_unsqueeze(c, indices, dim);
    }
    hst_tensor *zeros = context_ok(c)
                            ? op_zeros(c, array_sizes(input), input->dtype, tensor_device(gradient))
                            : NULL;
    return op_scatter(c, zeros, dim, indices, gradient);
}
