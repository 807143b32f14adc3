/* The vector forms of formulas/loss_terms.h. */
#include "cpu/kernels/pointwise.h"
#include "cpu/simd/maths.h"
#include "cpu/walk.h"
#include "formulas/loss_terms.h"
#include "generated/cpu_kernels.h"

#include <math.h>

static inline vf32 l1_terms_f32(vf32 x, vf32 t) {
    return vf32_abs(x - t);
}
POINTWISE_FLOAT(l1_terms, 2);

static inline vf32 huber_terms_f32(vf32 x, vf32 t, vf32 delta, vf32 factor) {
    vf32 d = vf32_abs(x - t);
    return factor * vf32_select(d > delta, delta * (d - 0.5f * delta), 0.5f * d * d);
}
POINTWISE_FLOAT(huber_terms, 4);

static inline vf32 huber_backward_f32(vf32 gradient, vf32 x, vf32 t, vf32 delta, vf32 factor) {
    return gradient * (factor * vf32_min(vf32_max(x - t, -delta), delta));
}
POINTWISE_FLOAT(huber_backward, 5);

static inline vf32 binary_f32(vf32 x, vf32 t) {
    vf32 least = vf32_splat((float)BINARY_LEAST_LOG);
    return (t - 1) * vf32_max(vf32_log1p(-x), least) - t * vf32_max(vf32_log(x), least);
}
POINTWISE_FLOAT_CASE(binary, 2);

struct range_check {
    hst_dtype dtype;
    atomic_bool failed;
};

static void check_probabilities(void *argument, const struct row *row) {
    struct range_check *check = argument;
    int64_t stride = row->strides[0];
    vi32 outside = {0};
    if (dtype_fits_f32(check->dtype)) {
        for (int64_t i = 0; i < row->count; i += LANES) {
            vf32 x =
                vf32_load_strided(check->dtype, row->data[0], i * stride, stride, row->count - i);
            outside |= (x < 0) | (x > 1);
        }
    } else {
        for (int64_t i = 0; i < row->count; i++) {
            double x = element_load_f64(check->dtype, row->data[0], i * stride);
            outside |= -(x < 0 || x > 1);
        }
    }
    if (vi32_any(outside)) {
        atomic_store(&check->failed, true);
    }
}

/* A NaN passes, so that an overflow upstream reaches the scaler and does not end the run. */
static const struct pointwise *checked_binary(struct kernel_call *k, hst_value *operands) {
    for (int index = 0; index < 2; index++) {
        const struct array *array = unbox_array(&operands[index]);
        struct range_check check = {array->dtype, false};
        walk_rows(k->threads, &array, 1, check_probabilities, &check);
        if (atomic_load(&check.failed)) {
            kernel_fail(k, HST_ERR_ARGUMENT, "%s has elements outside [0, 1]%s",
                        k->op->arguments[index].name,
                        index == 0 ? "; for logits use binary_cross_entropy_with_logits" : "");
            return NULL;
        }
    }
    return &binary_case;
}
const struct pointwise cpu_binary_terms = {.choose = checked_binary};

static inline vf32 binary_backward_f32(vf32 gradient, vf32 x, vf32 t) {
    return gradient * (x - t) / vf32_max(x * (1 - x), vf32_splat((float)BINARY_LEAST_VARIANCE));
}
POINTWISE_FLOAT(binary_backward, 3);

static inline vf32 logistic_terms_f32(vf32 x, vf32 t, vf32 pos_weight) {
    vf32 zero = vf32_splat(0);
    vf32 shared = vf32_log1p(vf32_exp(-vf32_abs(x)));
    return (1 - t) * (vf32_max(x, zero) + shared) + pos_weight * t * (vf32_max(-x, zero) + shared);
}
POINTWISE_FLOAT(logistic_terms, 3);

static inline vf32 logistic_backward_f32(vf32 gradient, vf32 x, vf32 t, vf32 pos_weight) {
    vf32 e = vf32_exp(-vf32_abs(x));
    vf32 up = 1 - t;
    vf32 down = pos_weight * t;
    return gradient * vf32_select(x < 0, up * e - down, up - down * e) / (1 + e);
}
POINTWISE_FLOAT(logistic_backward, 4);

static inline vf32 divergence_terms_f32(vf32 x, vf32 t) {
    return vf32_select((t == 0) & (x < INFINITY), vf32_splat(0), t * (vf32_log(t) - x));
}
POINTWISE_FLOAT(divergence_terms, 2);

static inline vf32 log_divergence_terms_f32(vf32 x, vf32 t) {
    return vf32_select((t == -INFINITY) & (x < INFINITY), vf32_splat(0), vf32_exp(t) * (t - x));
}
POINTWISE_FLOAT(log_divergence_terms, 2);
