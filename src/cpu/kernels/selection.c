/* The formulas of ops that choose among their operands. */
#include "cpu/kernels/pointwise.h"
#include "generated/cpu_kernels.h"

#include <math.h>

static inline vf32 where_f32(vf32 condition, vf32 a, vf32 b) {
    return vf32_select(condition != 0, a, b);
}
static inline double where_f64(double condition, double a, double b) {
    return condition != 0 ? a : b;
}
static inline int64_t where_i64(int64_t condition, int64_t a, int64_t b) {
    return condition != 0 ? a : b;
}
POINTWISE(where, 3);

/* A model written for f32 masks with -1e9. As -inf, that would turn a fully masked row to NaN. */
static const struct pointwise *choose_masked_fill(struct kernel_call *k, hst_value *operands) {
    const struct array *tensor = unbox_array(&operands[2]);
    hst_scalar value =
        tensor ? element_load(tensor->dtype, tensor->data, 0) : unbox_scalar(&operands[2]);
    double number = scalar_to_f64(value);
    if (k->compute == HST_BOOL) {
        value = hst_bool(number != 0);
    } else if (dtype_is_float(k->compute) && isfinite(number)) {
        value = hst_float(copysign(fmin(fabs(number), dtype_largest(k->compute)), number));
    }
    operands[2] = operands[0];
    operands[0] = operands[1];
    operands[1] = box_scalar(value);
    return &cpu_where;
}
POINTWISE_CHOICE(masked_fill);

static inline vf32 maximum_f32(vf32 a, vf32 b) {
    return vf32_max(a, b);
}
static inline double maximum_f64(double a, double b) {
    return a > b || isnan(a) ? a : b;
}
static inline int64_t maximum_i64(int64_t a, int64_t b) {
    return a > b ? a : b;
}
POINTWISE(maximum, 2);

static inline vf32 minimum_f32(vf32 a, vf32 b) {
    return vf32_min(a, b);
}
static inline double minimum_f64(double a, double b) {
    return a < b || isnan(a) ? a : b;
}
static inline int64_t minimum_i64(int64_t a, int64_t b) {
    return a < b ? a : b;
}
POINTWISE(minimum, 2);

static inline vf32 maximum_backward_f32(vf32 gradient, vf32 a, vf32 b) {
    return vf32_select(a < b, vf32_splat(0), vf32_select(a == b, gradient * 0.5f, gradient));
}
static inline double maximum_backward_f64(double gradient, double a, double b) {
    if (a == b) {
        return gradient / 2;
    }
    return a < b ? 0 : gradient;
}
POINTWISE_FLOAT(maximum_backward, 3);

static inline vf32 between_f32(vf32 x, vf32 min, vf32 max) {
    return minimum_f32(maximum_f32(x, min), max);
}
static inline double between_f64(double x, double min, double max) {
    return minimum_f64(maximum_f64(x, min), max);
}
static inline int64_t between_i64(int64_t x, int64_t min, int64_t max) {
    return minimum_i64(maximum_i64(x, min), max);
}
POINTWISE_CASE(between, 3);

static const struct pointwise *choose_clamp(struct kernel_call *k, hst_value *operands) {
    (void)k;
    if (operands[1].kind == HST_KIND_NONE) {
        operands[1] = operands[2];
        return &cpu_minimum;
    }
    return operands[2].kind == HST_KIND_NONE ? &cpu_maximum : &between_case;
}
POINTWISE_CHOICE(clamp);

/* A bound that was left out is NaN, which nothing reaches. */
static inline vf32 clamp_backward_f32(vf32 gradient, vf32 x, vf32 min, vf32 max) {
    return vf32_select((x <= min) | (x >= max), vf32_splat(0), gradient);
}
static inline double clamp_backward_f64(double gradient, double x, double min, double max) {
    return x <= min || x >= max ? 0 : gradient;
}
POINTWISE_FLOAT(clamp_backward, 4);
