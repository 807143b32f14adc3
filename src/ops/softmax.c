/* Ops that turn scores along one dimension into probabilities. */
#include "ops/formulas.h"
#include "ops/shapes.h"

#include <halfstep/autograd.h>

void softmax_shape(struct shaping *s, const struct array *self, int64_t dim, hst_dtype dtype) {
    dtype = shape_floating_result(s, self, dtype);
    if (shape_ok(s) && shape_dim(s, self, dim) >= 0) {
        shape_result(s, dtype, array_sizes(self));
    }
}

void softmax_backward_shape(struct shaping *s, const struct array *gradient,
                            const struct array *output, int64_t dim, bool is_log, hst_dtype dtype) {
    (void)is_log;
    if (shape_expect_sizes(s, "gradient", gradient, array_sizes(output)) &&
        shape_expect_same_dtype(s, "gradient", gradient, "output", output)) {
        softmax_shape(s, output, dim, dtype);
    }
}

hst_tensor *softmax_gradient(hst_ctx *c, hst_tensor *gradient, hst_tensor *output, int64_t dim,
                             bool is_log, hst_dtype input_dtype) {
    if (!hst_grad_enabled(c)) {
        return op_softmax_backward(c, gradient, output, dim, is_log, input_dtype);
    }
    hst_tensor *weighted = is_log ? gradient : op_mul(c, gradient, output);
    hst_tensor *sum = op_sum(c, weighted, INTS(dim), true, HST_DTYPE_NONE);
    hst_tensor *probabilities = is_log ? op_exp(c, output) : output;
    return op_sub(c, weighted, op_mul(c, probabilities, sum), hst_int(1));
}
