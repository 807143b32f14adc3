/* Ops that pick or place elements by index. Their kernels check the indices themselves. */
#include "ops/formulas.h"
#include "ops/sparse_tensor.h"
#include "ops/views.h"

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

hst_tensor *index_select_backward(hst_ctx *c, hst_tensor *gradient, const struct array *shape,
                                  int64_t dim, hst_tensor *index) {
    hst_tensor *whole = zeros_for(c, gradient, array_sizes(shape));
    op_index_add_(c, whole, dim, index, gradient, hst_int(1));
    return whole;
}

void index_add_shape(struct shaping *s, const struct array *self, int64_t dim,
                     const struct array *index, const struct array *source, hst_scalar alpha) {
    if (alpha.kind == HST_KIND_FLOAT && !dtype_is_float(self->dtype)) {
        shape_fail(s, HST_ERR_TYPE, "alpha must be an integer for %s", describe_array(self).text);
    }
    struct array slices;
    if (indexed_shape(s, self, dim, index, &slices) &&
        shape_expect_sizes(s, "source", source, array_sizes(&slices)) &&
        shape_expect_same_dtype(s, "source", source, "self", self)) {
        shape_result(s, self->dtype, array_sizes(self));
    }
}

static void shape_with_last(struct shaping *s, hst_dtype dtype, const struct array *leading,
                            int64_t last) {
    struct size_list sizes = sizes_spliced(leading, leading->rank, 0, INTS(last));
    shape_result(s, dtype, size_list_ints(&sizes));
}

void embedding_shape(struct shaping *s, const struct array *input, const struct array *weight,
                     hst_scalar padding_idx, bool sparse) {
    (void)sparse;
    if (shape_expect_integer(s, "input", input) && shape_expect_rank(s, "weight", weight, 2)) {
        shape_check_padding_row(s, padding_idx, weight->sizes[0]);
        shape_with_last(s, weight->dtype, input, weight->sizes[1]);
    }
}

void embedding_backward_shape(struct shaping *s, const struct array *gradient,
                              const struct array *input, int64_t num_embeddings,
                              hst_scalar padding_idx) {
    int64_t width = array_fold(gradient, -1).length;
    struct size_list sizes = sizes_spliced(input, input->rank, 0, INTS(width));
    if (shape_expect_integer(s, "input", input) &&
        shape_expect_sizes(s, "gradient", gradient, size_list_ints(&sizes)) &&
        shape_result(s, gradient->dtype, INTS(num_embeddings, width))) {
        shape_check_padding_row(s, padding_idx, num_embeddings);
    }
}

hst_tensor *embedding_gradient(hst_ctx *c, hst_tensor *gradient, hst_tensor *input,
                               const struct array *table, hst_scalar padding_idx, bool sparse) {
    int64_t row_count = table->sizes[0];
    if (!sparse || !context_ok(c)) {
        return op_embedding_backward(c, gradient, input, row_count, padding_idx);
    }
    int64_t count = array_count(&input->array);
    hst_tensor *rows = op_to(c, op_reshape(c, input, INTS(count)), HST_I64);
    if (padding_idx.kind != HST_KIND_NONE) {
        int64_t padding = padding_idx.integer + (padding_idx.integer < 0 ? row_count : 0);
        rows = op_masked_fill(c, rows, op_eq_scalar(c, rows, hst_int(padding)), hst_int(-1));
    }
    struct sparse entries = {
        .rows = rows,
        .sources = op_arange(c, hst_int(count), HST_I64, tensor_device(gradient)),
        .values = op_reshape(c, gradient, INTS(count, table->sizes[1])),
    };
    return sparse_from_entries(c, "backward", entries, row_count, table->dtype);
}

hst_tensor *without_padding_row(hst_ctx *c, hst_tensor *table, hst_scalar padding_idx) {
    if (padding_idx.kind == HST_KIND_NONE) {
        return table;
    }
    hst_tensor *copy = op_clone(c, table);
    op_fill_(c, op_select(c, copy, 0, padding_idx.integer), hst_int(0));
    return copy;
}

hst_tensor *one_hot_composite(hst_ctx *c, hst_tensor *self, int64_t num_classes) {
    if (num_classes == -1 && array_count(&self->array) == 0) {
        context_fail(c, HST_ERR_ARGUMENT, "one_hot", "self is empty, so num_classes must be given");
    } else if (num_classes == -1) {
        int64_t largest = 0;
        hst_tensor_read(c, op_amax(c, self, EMPTY_INTS, false), &largest, 1, HST_I64);
        num_classes = min_i64(max_i64(largest, 0), INT64_MAX - 1) + 1;
    }
    return op_one_hot_of(c, self, num_classes);
}

void one_hot_of_shape(struct shaping *s, const struct array *self, int64_t num_classes) {
    if (num_classes < 1) {
        shape_fail(s, HST_ERR_ARGUMENT, "num_classes must be positive or -1, but is %" PRId64,
                   num_classes);
    }
    if (shape_expect_integer(s, "self", self)) {
        shape_with_last(s, HST_I64, self, num_classes);
    }
}
