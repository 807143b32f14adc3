/* The meanings of numbers that inner ops pass between the layers above and every backend's kernels.
 */
#ifndef DISPATCH_CONVENTIONS_H
#define DISPATCH_CONVENTIONS_H

enum reduction {
    REDUCTION_NONE,
    REDUCTION_MEAN,
    REDUCTION_SUM,
};

/* The elements of the scaler's i64 counters. */
enum {
    SCALER_CLEAN_STEPS,
    SCALER_OVERFLOWS, /* since the scale last grew */
    SCALER_SKIPS_IN_A_ROW,
    SCALER_IS_STUCK,
    SCALER_COUNTER_COUNT,
};

enum {
    SCALER_SKIPS_UNTIL_STUCK = 50
};

/* The elements of an optimizer's i64 counters. */
enum {
    STEPS_APPLIED,
    STEPS_SKIPPED,
    STEP_COUNTER_COUNT,
};

#endif
