/* The terms of the elementwise losses, and their slopes. `x` is the input and `t` the target. */
#ifndef FORMULAS_LOSS_TERMS_H
#define FORMULAS_LOSS_TERMS_H

#include "formulas/real.h"

FORMULA real l1_terms_real(real x, real t) {
    return fabs(x - t);
}

FORMULA real huber_terms_real(real x, real t, real delta, real factor) {
    real d = fabs(x - t);
    return factor * (d > delta ? delta * (d - (real)0.5 * delta) : (real)0.5 * d * d);
}

FORMULA real huber_backward_real(real gradient, real x, real t, real delta, real factor) {
    return gradient * (factor * (fabs(x - t) > delta ? copysign(delta, x - t) : x - t));
}

/* Unlike fmax(), it keeps a NaN. */
FORMULA real at_least(real value, real least) {
    return value < least ? least : value;
}

FORMULA real binary_real(real x, real t) {
    return (t - 1) * at_least(log1p(-x), (real)BINARY_LEAST_LOG) -
           t * at_least(log(x), (real)BINARY_LEAST_LOG);
}

FORMULA real binary_backward_real(real gradient, real x, real t) {
    return gradient * (x - t) / at_least(x * (1 - x), (real)BINARY_LEAST_VARIANCE);
}

/* softplus(x) and softplus(-x) share a logarithm, and nothing is subtracted. */
FORMULA real logistic_terms_real(real x, real t, real pos_weight) {
    real shared = log1p(exp(-fabs(x)));
    return (1 - t) * (at_least(x, 0) + shared) + pos_weight * t * (at_least(-x, 0) + shared);
}

FORMULA real logistic_backward_real(real gradient, real x, real t, real pos_weight) {
    return gradient * ((1 - t) / (1 + exp(-x)) - pos_weight * t / (1 + exp(x)));
}

/* A class that the target rules out adds nothing, even where the input rules it out too. An
 * overflow in the input still shows. */
FORMULA real divergence_terms_real(real x, real t) {
    return t == 0 && x < INFINITY ? 0 : t * (log(t) - x);
}

FORMULA real log_divergence_terms_real(real x, real t) {
    return t == -INFINITY && x < INFINITY ? 0 : exp(t) * (t - x);
}

#endif
