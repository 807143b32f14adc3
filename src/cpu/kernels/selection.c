/* The kernels of ops that choose among their operands, and the vector forms of their formulas. */
#include "formulas/selection.h"
#include "cpu/kernels/pointwise.h"
#include "generated/cpu_kernels.h"

#include <math.h>

static inline vf32 where_f32(vf32 condition, vf32 a, vf32 b) {
    return vf32_select(condition != 0, a, b);
}
POINTWISE(where, 3);

static const struct pointwise *choose_masked_fill(struct kernel_call *k, hst_value *operands) {
    const struct array *tensor = unbox_array(&operands[2]);
    hst_scalar value =
        tensor ? element_load(tensor->dtype, tensor->data, 0) : unbox_scalar(&operands[2]);
    double number = scalar_to_f64(value);
    if (k->compute == HST_BOOL) {
        value = hst_bool(number != 0);
    } else if (dtype_is_float(k->compute)) {
        value = hst_float(kept_finite(number, dtype_largest(k->compute)));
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
POINTWISE(maximum, 2);

static inline vf32 minimum_f32(vf32 a, vf32 b) {
    return vf32_min(a, b);
}
POINTWISE(minimum, 2);

static inline vf32 maximum_backward_f32(vf32 gradient, vf32 a, vf32 b) {
    return vf32_select(a < b, vf32_splat(0), vf32_select(a == b, gradient * 0.5f, gradient));
}
POINTWISE_FLOAT(maximum_backward, 3);

static inline vf32 between_f32(vf32 x, vf32 min, vf32 max) {
    return minimum_f32(maximum_f32(x, min), max);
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

static inline vf32 clamp_backward_f32(vf32 gradient, vf32 x, vf32 min, vf32 max) {
    return vf32_select((x <= min) | (x >= max), vf32_splat(0), gradient);
}
POINTWISE_FLOAT(clamp_backward, 4);
