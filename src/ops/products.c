/* Matrix products. */
#include "ops/formulas.h"
#include "ops/shapes.h"

struct operand {
    const char *name;
    const struct array *array;
};

static bool expect_factor_types(struct shaping *s, struct operand left, struct operand right) {
    if (left.array->dtype == HST_BOOL) {
        return shape_fail(s, HST_ERR_TYPE, "%s must hold numbers, but is %s", left.name,
                          describe_array(left.array).text);
    }
    return shape_expect_same_dtype(s, right.name, right.array, left.name, left.array);
}

/* The factors have at least two dimensions, and those before the last two broadcast. */
static struct array *shape_product(struct shaping *s, struct operand left, struct operand right) {
    if (!expect_factor_types(s, left, right)) {
        return NULL;
    }
    struct array result = *left.array;
    struct array other = *right.array;
    result.rank -= 2;
    other.rank -= 2;
    int64_t rows = result.sizes[result.rank];
    if (result.sizes[result.rank + 1] != other.sizes[other.rank]) {
        shape_fail(s, HST_ERR_SHAPE, "%s, %s, must have as many columns as %s, %s, has rows",
                   left.name, describe_array(left.array).text, right.name,
                   describe_array(right.array).text);
    } else if (!broadcast_with(&result, &other)) {
        shape_fail(s, HST_ERR_SHAPE, "the batch sizes of %s, %s, and %s, %s, do not broadcast",
                   left.name, describe_array(left.array).text, right.name,
                   describe_array(right.array).text);
    }
    result.sizes[result.rank++] = rows;
    result.sizes[result.rank++] = other.sizes[other.rank + 1];
    return shape_result(s, shape_dtype(s, left.array), array_sizes(&result));
}

/* Two matrices if `rank` is 2, and two stacks of one height if it is 3. */
static struct array *shape_plain_product(struct shaping *s, int rank, struct operand left,
                                         struct operand right) {
    if (!shape_expect_rank(s, left.name, left.array, rank) ||
        !shape_expect_rank(s, right.name, right.array, rank)) {
        return NULL;
    }
    if (rank == 3 && left.array->sizes[0] != right.array->sizes[0]) {
        shape_fail(s, HST_ERR_SHAPE, "%s, %s, and %s, %s, must hold as many matrices", left.name,
                   describe_array(left.array).text, right.name, describe_array(right.array).text);
        return NULL;
    }
    return shape_product(s, left, right);
}

static void shape_product_and_addend(struct shaping *s, int rank, const struct array *self,
                                     struct operand left, struct operand right, hst_scalar beta,
                                     hst_scalar alpha) {
    const struct array *result = shape_plain_product(s, rank, left, right);
    if (!result || !shape_expect_same_dtype(s, "self", self, left.name, left.array)) {
        return;
    }
    if (!broadcasts_to(self, result)) {
        shape_fail(s, HST_ERR_SHAPE, "self, %s, does not broadcast to the product, %s",
                   describe_array(self).text, describe_array(result).text);
    } else if (!dtype_is_float(result->dtype) &&
               (beta.kind == HST_KIND_FLOAT || alpha.kind == HST_KIND_FLOAT)) {
        shape_fail(s, HST_ERR_TYPE, "beta and alpha must be integers for a product of %s",
                   hst_dtype_name(result->dtype));
    }
}

void mm_shape(struct shaping *s, const struct array *self, const struct array *mat2) {
    shape_plain_product(s, 2, (struct operand){"self", self}, (struct operand){"mat2", mat2});
}

void bmm_shape(struct shaping *s, const struct array *self, const struct array *mat2) {
    shape_plain_product(s, 3, (struct operand){"self", self}, (struct operand){"mat2", mat2});
}

void addmm_shape(struct shaping *s, const struct array *self, const struct array *mat1,
                 const struct array *mat2, hst_scalar beta, hst_scalar alpha) {
    shape_product_and_addend(s, 2, self, (struct operand){"mat1", mat1},
                             (struct operand){"mat2", mat2}, beta, alpha);
}

void baddbmm_shape(struct shaping *s, const struct array *self, const struct array *batch1,
                   const struct array *batch2, hst_scalar beta, hst_scalar alpha) {
    shape_product_and_addend(s, 3, self, (struct operand){"batch1", batch1},
                             (struct operand){"batch2", batch2}, beta, alpha);
}

void add_product_shape(struct shaping *s, const struct array *self, const struct array *mat1,
                       const struct array *mat2) {
    if (shape_expect_rank(s, "mat1", mat1, 2) && shape_expect_rank(s, "mat2", mat2, 2) &&
        shape_expect_float(s, "mat1", mat1) && shape_expect_dtype(s, "mat2", mat2, mat1->dtype) &&
        shape_expect_sizes(s, "mat2", mat2, INTS(mat1->sizes[1], mat2->sizes[1])) &&
        shape_expect_dtype(s, "self", self, dtype_promote(mat1->dtype, HST_F32)) &&
        shape_expect_sizes(s, "self", self, INTS(mat1->sizes[0], mat2->sizes[1]))) {
        s->compute = mat1->dtype;
    }
}

void stacked_product_shape(struct shaping *s, const struct array *self, const struct array *other) {
    if (self->rank < 2 || other->rank < 2) {
        shape_fail(s, HST_ERR_SHAPE, "self, %s, and other, %s, must be matrices or stacks of them",
                   describe_array(self).text, describe_array(other).text);
        return;
    }
    shape_product(s, (struct operand){"self", self}, (struct operand){"other", other});
}

void dot_shape(struct shaping *s, const struct array *self, const struct array *tensor) {
    if (shape_expect_rank(s, "self", self, 1) &&
        shape_expect_sizes(s, "tensor", tensor, array_sizes(self)) &&
        expect_factor_types(s, (struct operand){"self", self},
                            (struct operand){"tensor", tensor})) {
        shape_result(s, shape_dtype(s, self), EMPTY_INTS);
    }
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

hst_tensor *matmul_composite(hst_ctx *c, hst_tensor *self, hst_tensor *other) {
    const struct array *left = &self->array;
    const struct array *right = &other->array;
    if (left->rank == 0 || right->rank == 0 ||
        left->sizes[left->rank - 1] != right->sizes[max_i64(right->rank - 2, 0)]) {
        context_fail(c, HST_ERR_SHAPE, "matmul",
                     "self, %s, must have as many columns as other, %s, has rows",
                     describe_array(left).text, describe_array(right).text);
        return NULL;
    }
    hst_tensor *columns = right->rank == 1 ? op_view(c, other, INTS(right->sizes[0], 1)) : other;

    /* A stack times one matrix is one tall product, which also sums that matrix's gradient as it
     * goes. That is worth a copy of an activation, but not of a weight. */
    bool folds = right->rank <= 2 && (!self->storage->holds_parameter || array_is_contiguous(left));
    hst_tensor *product =
        op_stacked_product(c, folds || left->rank == 1 ? as_rows(c, self) : self, columns);
    if (!product) {
        return NULL;
    }
    struct array result = right->rank <= 2 ? *left : product->array;
    result.rank -= right->rank > 2 && left->rank == 1 ? 2 : 1;
    if (right->rank > 1) {
        result.sizes[result.rank++] = right->sizes[right->rank - 1];
    }
    return array_same_sizes(&result, &product->array) ? product
                                                      : op_view(c, product, array_sizes(&result));
}

hst_tensor *mv_composite(hst_ctx *c, hst_tensor *self, hst_tensor *vec) {
    if (self->array.rank != 2 ||
        !ints_equal(array_sizes(&vec->array), INTS(self->array.sizes[1]))) {
        context_fail(c, HST_ERR_SHAPE, "mv",
                     "self, %s, must be a matrix, and vec, %s, a vector as long as its rows",
                     describe_array(&self->array).text, describe_array(&vec->array).text);
    }
    return op_matmul(c, self, vec);
}

static hst_tensor *transposed(hst_ctx *c, hst_tensor *matrices) {
    return op_transpose(c, matrices, -1, -2);
}

static bool is_column_major(const struct array *matrices) {
    int last = matrices->rank - 1;
    return matrices->strides[last - 1] == 1 && matrices->strides[last] > 1;
}

hst_tensor *left_factor_gradient(hst_ctx *c, hst_tensor *gradient, const struct array *left,
                                 hst_tensor *right) {
    return is_column_major(left)
               ? transposed(c, op_stacked_product(c, right, transposed(c, gradient)))
               : op_stacked_product(c, gradient, transposed(c, right));
}

hst_tensor *right_factor_gradient(hst_ctx *c, hst_tensor *gradient, hst_tensor *left,
                                  const struct array *right) {
    return is_column_major(right)
               ? transposed(c, op_stacked_product(c, transposed(c, gradient), left))
               : op_stacked_product(c, transposed(c, left), gradient);
}

hst_tensor *addend_gradient(hst_ctx *c, hst_tensor *gradient, const struct array *addend,
                            hst_scalar beta) {
    return scalar_to_f64(beta) == 1 ? gradient
                                    : op_mul_scalar(c, op_to(c, gradient, addend->dtype), beta);
}
