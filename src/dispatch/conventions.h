/* The meanings of numbers that inner ops pass between the layers above and every backend's kernels.
 */
#ifndef DISPATCH_CONVENTIONS_H
#define DISPATCH_CONVENTIONS_H

#include "base/compiler.h"

enum reduction {
    REDUCTION_NONE,
    REDUCTION_MEAN,
    REDUCTION_SUM,
};

/* The floors that keep binary cross entropy and its gradient finite at 0 and 1. */
#define BINARY_LEAST_LOG (-100.0)
#define BINARY_LEAST_VARIANCE 1e-12

/* The columns of the statistics that a norm layer keeps for backward. */
enum {
    NORM_MEAN,
    NORM_INVERSE_STD,
    NORM_STATISTIC_COUNT,
};

/* What dropout multiplies the survivors by, given the share of the elements that it keeps. */
FORMULA double dropout_scale(double kept) {
    return kept > 0 ? 1 / kept : 0;
}

/* The tanh form of GELU is x * sigmoid(GELU_LINEAR * x + GELU_CUBIC * x^3). */
#define GELU_LINEAR 1.5957691216057308 /* 2 * sqrt(2 / pi) */
#define GELU_CUBIC (0.044715 * GELU_LINEAR)

/* The standard normal density at 0, which is 1 / sqrt(2 * pi). */
#define NORMAL_PEAK 0.3989422804014327

/* The elements of the scaler's i64 counters. */
enum {
    SCALER_CLEAN_STEPS,
    SCALER_OVERFLOWS, /* since the scale last grew */
    SCALER_SKIPS_IN_A_ROW,
    SCALER_IS_STUCK,
    SCALER_HAS_SKIPPED, /* this and the next: in the iteration at hand */
    SCALER_HAS_OVERFLOWED,
    SCALER_COUNTER_COUNT,
};

enum {
    SCALER_SKIPS_UNTIL_STUCK = 50
};

#endif
