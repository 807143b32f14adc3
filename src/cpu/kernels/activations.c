/* The formulas of activations. Each tests for the side that gives zero, so a NaN passes through and
 * an overflow upstream still reaches the scaler. */
#include "cpu/kernels/pointwise.h"
#include "cpu/simd/maths.h"
#include "generated/cpu_kernels.h"

#include <math.h>

static inline vf32 relu_f32(vf32 x) {
    return vf32_select(x <= 0, vf32_splat(0), x);
}
static inline double relu_f64(double x) {
    return x <= 0 ? 0 : x;
}
static inline int64_t relu_i64(int64_t x) {
    return x <= 0 ? 0 : x;
}
POINTWISE(relu, 1);

static inline vf32 relu_backward_f32(vf32 gradient, vf32 output) {
    return vf32_select(output <= 0, vf32_splat(0), gradient);
}
static inline double relu_backward_f64(double gradient, double output) {
    return output <= 0 ? 0 : gradient;
}
POINTWISE_FLOAT(relu_backward, 2);

static inline vf32 sigmoid_f32(vf32 x) {
    return 1 / (1 + vf32_exp(-x));
}
static inline double sigmoid_f64(double x) {
    return 1 / (1 + exp(-x));
}
POINTWISE_FLOAT(sigmoid, 1);

static inline vf32 sigmoid_backward_f32(vf32 gradient, vf32 output) {
    return gradient * (1 - output) * output;
}
static inline double sigmoid_backward_f64(double gradient, double output) {
    return gradient * (1 - output) * output;
}
POINTWISE_FLOAT(sigmoid_backward, 2);

static inline vf32 tanh_f32(vf32 x) {
    return vf32_tanh(x);
}
static inline double tanh_f64(double x) {
    return tanh(x);
}
POINTWISE_FLOAT(tanh, 1);

static inline vf32 tanh_backward_f32(vf32 gradient, vf32 output) {
    return gradient * vf32_fma(-output, output, vf32_splat(1));
}
static inline double tanh_backward_f64(double gradient, double output) {
    return gradient * (1 - output * output);
}
POINTWISE_FLOAT(tanh_backward, 2);
