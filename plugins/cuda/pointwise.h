/* Pointwise ops. pointwise.c picks a call's formula and operands, and kernels/pointwise.cu runs it.
 *
 * A kernel serves a whole group of formulas, and takes as many registers as the hungriest of them.
 * X(name, arity) stands for name_real(), or name_i64(), in src/formulas. */
#ifndef CUDA_POINTWISE_H
#define CUDA_POINTWISE_H

#include "call.h"

/* clang-format off */

/* These three groups move eight elements at a time. */
#define LIGHT_FORMULAS(X) \
    X(add, 3) X(sub, 3) X(rsub, 3) X(mul, 2) X(div, 2) X(neg, 1) X(square, 1) X(where, 3) \
    X(relu, 1) X(relu_backward, 2) X(dropout_backward, 3)

#define GATE_FORMULAS(X) \
    X(exact_gelu, 1) X(exact_gelu_backward, 2) X(tanh_gelu, 1) X(tanh_gelu_backward, 2) \
    X(silu, 1) X(silu_backward, 2) X(sigmoid_backward, 2) X(tanh_backward, 2)

#define COMMON_FORMULAS(X) \
    X(eq, 2) X(ne, 2) X(lt, 2) X(le, 2) X(gt, 2) X(ge, 2) X(isfinite, 1) \
    X(abs, 1) X(sign, 1) X(sqrt, 1) X(rsqrt, 1) X(reciprocal, 1) X(identity, 1) X(cube, 1) \
    X(exp, 1) X(log, 1) X(sigmoid, 1) X(tanh, 1) X(lerp, 3) X(addcmul, 4) X(addcdiv, 4) \
    X(maximum, 2) X(minimum, 2) X(between, 3) X(clamp_backward, 4) \
    X(relu6, 1) X(leaky_relu, 2) X(leaky_relu_backward, 3)

/* These are long or seldom used, and go one element at a time. */
#define RARE_FORMULAS(X) \
    X(elu, 2) X(elu_backward, 3) X(softplus, 3) X(softplus_backward, 4) \
    X(logsigmoid, 1) X(logsigmoid_backward, 2) \
    X(divisor_backward, 3) X(truncated, 2) X(floored, 2) X(modulo, 2) \
    X(pow, 2) X(inverse_square, 1) X(exp2, 1) X(expm1, 1) X(log2, 1) X(log10, 1) X(log1p, 1) \
    X(sin, 1) X(cos, 1) X(tan, 1) X(asin, 1) X(acos, 1) X(atan, 1) X(atan2, 2) \
    X(sinh, 1) X(cosh, 1) X(erf, 1) X(floor, 1) X(ceil, 1) X(round, 1) X(trunc, 1) \
    X(round_fraction, 2) X(round_tens, 2) X(replace_specials, 4) X(isnan, 1) X(isinf, 1) \
    X(logical_not, 1) X(logical_and, 2) X(logical_or, 2) X(logical_xor, 2) \
    X(maximum_backward, 3) X(fake_quantize, 3) \
    X(l1_terms, 2) X(huber_terms, 4) X(huber_backward, 5) X(binary, 2) X(binary_backward, 3) \
    X(logistic_terms, 3) X(logistic_backward, 4) X(divergence_terms, 2) X(log_divergence_terms, 2)

#define REAL_FORMULAS(X) LIGHT_FORMULAS(X) GATE_FORMULAS(X) COMMON_FORMULAS(X) RARE_FORMULAS(X)

#define BIT_FORMULAS(X) X(bitwise_and, 2) X(bitwise_or, 2) X(bitwise_xor, 2)

/* Those, and the ones above that have a meaning for integers. */
#define INTEGER_FORMULAS(X) \
    BIT_FORMULAS(X) \
    X(add, 3) X(sub, 3) X(rsub, 3) X(mul, 2) X(addcmul, 4) X(neg, 1) X(abs, 1) X(sign, 1) \
    X(truncated, 2) X(floored, 2) X(modulo, 2) X(pow, 2) X(square, 1) \
    X(eq, 2) X(ne, 2) X(lt, 2) X(le, 2) X(gt, 2) X(ge, 2) X(isnan, 1) X(isinf, 1) X(isfinite, 1) \
    X(logical_not, 1) X(logical_and, 2) X(logical_or, 2) X(logical_xor, 2) \
    X(where, 3) X(maximum, 2) X(minimum, 2) X(between, 3) X(relu, 1) X(relu6, 1) \
    X(floor, 1) X(ceil, 1) X(round, 1) X(trunc, 1) X(replace_specials, 4)

#define FORMULA_NUMBER(name, arity) FORMULA_##name,
enum formula {
    REAL_FORMULAS(FORMULA_NUMBER)
    BIT_FORMULAS(FORMULA_NUMBER)
    FORMULA_COUNT
};

/* clang-format on */

#ifdef __cplusplus
extern "C" {
#endif

enum {
    MOST_OPERANDS = 5
};

/* An operand that the formula reads is a number, a tensor with the result's sizes or with no
 * dimensions, or was left out and counts as NaN. */
struct pointwise_job {
    enum formula formula;
    const hst_array *result;
    hst_operand operands[MOST_OPERANDS];
};

void pointwise_launch(struct cuda_call *k, const struct pointwise_job *job);

/* For the fast route of a foreach op. Jobs of one formula have operands of the same kinds. */
void pointwise_launch_list(struct cuda_call *k, const struct pointwise_job *jobs, int64_t count);

/* These two sound an alarm with `message`, which is a literal. A NaN passes both. */
void alarm_if_any_is_zero(struct cuda_call *k, const hst_array *array, const char *message);
void alarm_unless_probabilities(struct cuda_call *k, const hst_array *array, const char *message);

/* Writes kept_finite() of the first element of `from` to that of `to`. */
void copy_kept_finite(struct cuda_call *k, const hst_array *to, const hst_array *from,
                      double largest);

#ifdef __cplusplus
}
#endif

#endif
