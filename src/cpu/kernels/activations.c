/* The vector forms of formulas/activations.h. */
#include "formulas/activations.h"
#include "cpu/kernels/pointwise.h"
#include "cpu/simd/decay.h"
#include "cpu/simd/maths.h"
#include "generated/cpu_kernels.h"

#include <math.h>
#include <string.h>

static inline vf32 relu_f32(vf32 x) {
    return vf32_select(x <= 0, vf32_splat(0), x);
}
POINTWISE(relu, 1);

static inline vf32 relu_backward_f32(vf32 gradient, vf32 output) {
    return vf32_select(output <= 0, vf32_splat(0), gradient);
}
POINTWISE_FLOAT(relu_backward, 2);

static inline vf32 sigmoid_f32(vf32 x) {
    return vf32_sigmoid(x);
}
POINTWISE_FLOAT(sigmoid, 1);

static inline vf32 sigmoid_backward_f32(vf32 gradient, vf32 output) {
    return gradient * (1 - output) * output;
}
POINTWISE_FLOAT(sigmoid_backward, 2);

static inline vf32 tanh_f32(vf32 x) {
    return vf32_tanh(x);
}
POINTWISE_FLOAT(tanh, 1);

static inline vf32 tanh_backward_f32(vf32 gradient, vf32 output) {
    return gradient * vf32_fma(-output, output, vf32_splat(1));
}
POINTWISE_FLOAT(tanh_backward, 2);

static inline vf32 relu6_f32(vf32 x) {
    return vf32_select(x >= 6, vf32_splat(6), relu_f32(x));
}
POINTWISE(relu6, 1);

static inline vf32 leaky_relu_f32(vf32 x, vf32 slope) {
    return vf32_select(x > 0, x, x * slope);
}
POINTWISE_FLOAT(leaky_relu, 2);

static inline vf32 leaky_relu_backward_f32(vf32 gradient, vf32 x, vf32 slope) {
    return vf32_select(x > 0, gradient, gradient * slope);
}
POINTWISE_FLOAT(leaky_relu_backward, 3);

static inline vf32 elu_f32(vf32 x, vf32 alpha) {
    return vf32_select(x <= 0, alpha * vf32_expm1(x), x);
}
POINTWISE_FLOAT(elu, 2);

static inline vf32 elu_backward_f32(vf32 gradient, vf32 x, vf32 alpha) {
    return vf32_select(x <= 0, gradient * alpha * vf32_exp(x), gradient);
}
POINTWISE_FLOAT(elu_backward, 3);

static inline vf32 silu_f32(vf32 x) {
    return x * vf32_sigmoid(x);
}
POINTWISE_FLOAT(silu, 1);

static inline vf32 silu_backward_f32(vf32 gradient, vf32 x) {
    vf32 gate = vf32_sigmoid(x);
    return gradient * gate * (1 + x * (1 - gate));
}
POINTWISE_FLOAT(silu_backward, 2);

static inline vf32 vf32_log1p_exp(vf32 x) {
    return relu_f32(x) + vf32_log1p(vf32_exp(-vf32_abs(x)));
}

static inline vf32 softplus_f32(vf32 x, vf32 beta, vf32 threshold) {
    return vf32_select(beta * x > threshold, x, vf32_log1p_exp(beta * x) / beta);
}
POINTWISE_FLOAT(softplus, 3);

static inline vf32 softplus_backward_f32(vf32 gradient, vf32 x, vf32 beta, vf32 threshold) {
    return vf32_select(beta * x > threshold, gradient, gradient * sigmoid_f32(beta * x));
}
POINTWISE_FLOAT(softplus_backward, 4);

static inline vf32 logsigmoid_f32(vf32 x) {
    return -vf32_log1p_exp(-x);
}
POINTWISE_FLOAT(logsigmoid, 1);

static inline vf32 logsigmoid_backward_f32(vf32 gradient, vf32 x) {
    return gradient * sigmoid_f32(-x);
}
POINTWISE_FLOAT(logsigmoid_backward, 2);

/* The standard normal probability below x, given bell = exp(-x^2 / 2), which the slope needs too.
 * The tail is the bell times a polynomial in t, a minimax fit with a relative error under 3e-8 for
 * |x| up to 14.5, where f32 ends. Unlike 1 + erf(x / sqrt(2)), it does not cancel for negative x.
 */
ALWAYS_INLINE vf32 normal_probability(vf32 x, vf32 bell) {
    static const float coefficients[] = {-0.0275847177f, 0.142815473f,  -0.269702815f,
                                         0.188766994f,   -0.037922944f, 0.112113269f,
                                         0.11686823f,    0.137525987f,  0.137120535f};
    vf32 t = 1 / vf32_fma(vf32_abs(x), vf32_splat(0.34375f), vf32_splat(1));
    vf32 polynomial = vf32_splat(coefficients[0]);
    UNROLLED
    for (int i = 1; i < COUNT_OF(coefficients); i++) {
        polynomial = vf32_fma(polynomial, t, vf32_splat(coefficients[i]));
    }
    vf32 tail = polynomial * t * bell;
    return vf32_select(x < 0, tail, 1 - tail);
}

static inline vf32 exact_gelu_f32(vf32 x) {
    return x * normal_probability(x, vf32_decay(-0.5f * x * x));
}
POINTWISE_FLOAT_CASE(exact_gelu, 1);

static inline vf32 exact_gelu_backward_f32(vf32 gradient, vf32 x) {
    vf32 bell = vf32_decay(-0.5f * x * x);
    return gradient * vf32_fma(x * (float)NORMAL_PEAK, bell, normal_probability(x, bell));
}
POINTWISE_FLOAT_CASE(exact_gelu_backward, 2);

static inline vf32 tanh_gelu_f32(vf32 x) {
    return x * vf32_sigmoid(x * ((float)GELU_LINEAR + (float)GELU_CUBIC * x * x));
}
POINTWISE_FLOAT_CASE(tanh_gelu, 1);

static inline vf32 tanh_gelu_backward_f32(vf32 gradient, vf32 x) {
    vf32 gate = vf32_sigmoid(x * ((float)GELU_LINEAR + (float)GELU_CUBIC * x * x));
    vf32 slope = (float)GELU_LINEAR + (float)(3 * GELU_CUBIC) * x * x;
    return gradient * gate * (1 + x * (1 - gate) * slope);
}
POINTWISE_FLOAT_CASE(tanh_gelu_backward, 2);

static const struct pointwise *choose_gelu(struct kernel_call *k, hst_value *operands) {
    (void)k;
    bool is_tanh = strcmp(unbox_text(&operands[1]), "tanh") == 0;
    return is_tanh ? &tanh_gelu_case : &exact_gelu_case;
}
POINTWISE_CHOICE(gelu);

static const struct pointwise *choose_gelu_backward(struct kernel_call *k, hst_value *operands) {
    (void)k;
    bool is_tanh = strcmp(unbox_text(&operands[2]), "tanh") == 0;
    return is_tanh ? &tanh_gelu_backward_case : &exact_gelu_backward_case;
}
POINTWISE_CHOICE(gelu_backward);
