/* Activations. Each tests for the side that gives zero, so a NaN passes through and an overflow
 * upstream still reaches the scaler. */
#ifndef FORMULAS_ACTIVATIONS_H
#define FORMULAS_ACTIVATIONS_H

#include "formulas/real.h"

FORMULA real relu_real(real x) {
    return x <= 0 ? 0 : x;
}
FORMULA int64_t relu_i64(int64_t x) {
    return x <= 0 ? 0 : x;
}

FORMULA real relu_backward_real(real gradient, real output) {
    return output <= 0 ? 0 : gradient;
}

FORMULA real sigmoid_real(real x) {
    return 1 / (1 + exp(-x));
}

FORMULA real sigmoid_backward_real(real gradient, real output) {
    return gradient * (1 - output) * output;
}

FORMULA real tanh_real(real x) {
    return tanh(x);
}

FORMULA real tanh_backward_real(real gradient, real output) {
    return gradient * (1 - output * output);
}

FORMULA real relu6_real(real x) {
    return x >= 6 ? 6 : relu_real(x);
}
FORMULA int64_t relu6_i64(int64_t x) {
    return x >= 6 ? 6 : relu_i64(x);
}

FORMULA real leaky_relu_real(real x, real slope) {
    return x > 0 ? x : x * slope;
}

FORMULA real leaky_relu_backward_real(real gradient, real x, real slope) {
    return x > 0 ? gradient : gradient * slope;
}

FORMULA real elu_real(real x, real alpha) {
    return x <= 0 ? alpha * expm1(x) : x;
}

FORMULA real elu_backward_real(real gradient, real x, real alpha) {
    return x <= 0 ? gradient * alpha * exp(x) : gradient;
}

FORMULA real silu_real(real x) {
    return x / (1 + exp(-x));
}

FORMULA real silu_backward_real(real gradient, real x) {
    real gate = sigmoid_real(x);
    return gradient * gate * (1 + x * (1 - gate));
}

/* log(1 + exp(x)), arranged so that the exponential cannot overflow. */
FORMULA real log1p_exp(real x) {
    return relu_real(x) + log1p(exp(-fabs(x)));
}

FORMULA real softplus_real(real x, real beta, real threshold) {
    return beta * x > threshold ? x : log1p_exp(beta * x) / beta;
}

FORMULA real softplus_backward_real(real gradient, real x, real beta, real threshold) {
    return beta * x > threshold ? gradient : gradient * sigmoid_real(beta * x);
}

FORMULA real logsigmoid_real(real x) {
    return -log1p_exp(-x);
}

FORMULA real logsigmoid_backward_real(real gradient, real x) {
    return gradient * sigmoid_real(-x);
}

FORMULA real exact_gelu_real(real x) {
    return x * (erfc(-x * (real)M_SQRT1_2) / 2);
}

FORMULA real exact_gelu_backward_real(real gradient, real x) {
    return gradient *
           (x * (real)NORMAL_PEAK * exp((real)-0.5 * x * x) + erfc(-x * (real)M_SQRT1_2) / 2);
}

FORMULA real tanh_gelu_real(real x) {
    return x / (1 + exp(-x * ((real)GELU_LINEAR + (real)GELU_CUBIC * x * x)));
}

FORMULA real tanh_gelu_backward_real(real gradient, real x) {
    real gate = sigmoid_real(x * ((real)GELU_LINEAR + (real)GELU_CUBIC * x * x));
    real slope = (real)GELU_LINEAR + (real)(3 * GELU_CUBIC) * x * x;
    return gradient * gate * (1 + x * (1 - gate) * slope);
}

#endif
