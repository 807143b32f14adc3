/* Matrix products. */
#include "ops/formulas.h"
#include "ops/shapes.h"

void mm_shape(struct shaping *s, const struct array *self, const struct array *mat2) {
    if (!shape_expect_rank(s, "self", self, 2) || !shape_expect_rank(s, "mat2", mat2, 2) ||
        !shape_expect_float(s, "self", self) ||
        !shape_expect_same_dtype(s, "mat2", mat2, "self", self)) {
        return;
    }
    if (self->sizes[1] != mat2->sizes[0]) {
        shape_fail(s, HST_ERR_SHAPE, "self, %s, must have as many columns as mat2, %s, has rows",
                   describe_array(self).text, describe_array(mat2).text);
    }
    shape_result(s, shape_dtype(s, self), INTS(self->sizes[0], mat2->sizes[1]));
}

void linear_shape(struct shaping *s, const struct array *input, const struct array *weight,
                  const struct array *bias) {
    if (!shape_expect_rank(s, "weight", weight, 2) || !shape_expect_float(s, "input", input) ||
        !shape_expect_same_dtype(s, "weight", weight, "input", input) ||
        !shape_expect_same_dtype(s, "bias", bias, "input", input) ||
        (bias && !shape_expect_sizes(s, "bias", bias, INTS(weight->sizes[0])))) {
        return;
    }
    if (input->rank == 0 || input->sizes[input->rank - 1] != weight->sizes[1]) {
        shape_fail(s, HST_ERR_SHAPE,
                   "input is %s, but weight, %s, needs its last size to be %" PRId64,
                   describe_array(input).text, describe_array(weight).text, weight->sizes[1]);
        return;
    }
    struct array result = *input;
    result.sizes[result.rank - 1] = weight->sizes[0];
    shape_result(s, shape_dtype(s, input), array_sizes(&result));
}

hst_tensor *as_rows(hst_ctx *c, hst_tensor *tensor) {
    if (!tensor || tensor->array.rank == 2) {
        return tensor;
    }
    struct fold fold = array_fold(&tensor->array, tensor->array.rank - 1);
    return op_reshape(c, tensor, INTS(fold.outer, fold.length));
}
