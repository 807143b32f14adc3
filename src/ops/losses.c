/* Losses. */
#include "dispatch/conventions.h"
#include "ops/shapes.h"

#include <string.h>

static enum reduction reduction_named(hst_ctx *c, const char *origin, const char *name) {
    static const char *const names[] = {
        [REDUCTION_NONE] = "none", [REDUCTION_MEAN] = "mean", [REDUCTION_SUM] = "sum"};
    for (int reduction = 0; reduction < COUNT_OF(names); reduction++) {
        if (strcmp(name, names[reduction]) == 0) {
            return reduction;
        }
    }
    context_fail(c, HST_ERR_ARGUMENT, origin,
                 "reduction must be \"mean\", \"sum\" or \"none\", but is \"%s\"", name);
    return REDUCTION_NONE;
}

hst_tensor *cross_entropy_composite(hst_ctx *c, hst_tensor *input, hst_tensor *target,
                                    int64_t ignore_index, const char *reduction) {
    enum reduction code = reduction_named(c, "cross_entropy", reduction);
    return op_cross_entropy_forward(c, input, target, ignore_index, code).at[0];
}

static bool expect_logits_and_target(struct shaping *s, const struct array *input,
                                     const struct array *target) {
    return shape_expect_rank(s, "input", input, 2) && shape_expect_float(s, "input", input) &&
           shape_expect_integer(s, "target", target) &&
           shape_expect_sizes(s, "target", target, INTS(input->sizes[0]));
}

static hst_dtype statistics_dtype(const struct array *input) {
    return input->dtype == HST_F64 ? HST_F64 : HST_F32;
}

void cross_entropy_forward_shape(struct shaping *s, const struct array *input,
                                 const struct array *target, int64_t ignore_index,
                                 int64_t reduction) {
    (void)ignore_index;
    if (expect_logits_and_target(s, input, target)) {
        shape_result(s, shape_dtype(s, input),
                     reduction == REDUCTION_NONE ? array_sizes(target) : EMPTY_INTS);
        shape_result(s, statistics_dtype(input), INTS(input->sizes[0], 2));
        shape_result(s, HST_F64, EMPTY_INTS);
    }
}

void cross_entropy_backward_shape(struct shaping *s, const struct array *gradient,
                                  const struct array *input, const struct array *target,
                                  const struct array *statistics, const struct array *divisor,
                                  int64_t ignore_index) {
    (void)ignore_index;
    if (expect_logits_and_target(s, input, target) &&
        (gradient->rank == 0 || shape_expect_sizes(s, "gradient", gradient, array_sizes(target))) &&
        shape_expect_dtype(s, "statistics", statistics, statistics_dtype(input)) &&
        shape_expect_sizes(s, "statistics", statistics, INTS(input->sizes[0], 2)) &&
        shape_expect_rank(s, "divisor", divisor, 0)) {
        shape_result(s, input->dtype, array_sizes(input));
    }
}
