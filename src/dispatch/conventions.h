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
