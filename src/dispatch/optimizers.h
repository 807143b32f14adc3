/* The meanings of the numbers that the optimizers pass to every backend's kernels. */
#ifndef DISPATCH_OPTIMIZERS_H
#define DISPATCH_OPTIMIZERS_H

#include "base/compiler.h"

enum update_rule {
    RULE_SGD,
    RULE_ADAM,
    RULE_ADAMW,
    RULE_ADAGRAD,
    RULE_ROWWISE_ADAGRAD, /* only _update_rows_ follows it */
    RULE_COUNT,
};

/* The columns of a row of settings. A rule reads only its own. */
enum setting {
    SETTING_LR,
    SETTING_WEIGHT_DECAY,
    SETTING_EPS,
    SETTING_BETA1,
    SETTING_BETA2,
    SETTING_MOMENTUM,
    SETTING_DAMPENING,
    SETTING_NESTEROV,
    SETTING_LR_DECAY,
    SETTING_INITIAL_ACCUMULATOR,
    SETTING_MAXIMIZE,
    SETTING_AMSGRAD,
    SETTING_COUNT,
};

enum {
    MAX_MOMENTS = 3,
};

/* How many running moments a parameter has. */
FORMULA int moments_needed(enum update_rule rule, const double settings[SETTING_COUNT]) {
    if (rule == RULE_SGD) {
        return settings[SETTING_MOMENTUM] != 0;
    }
    return rule == RULE_ADAM || rule == RULE_ADAMW ? 2 + (settings[SETTING_AMSGRAD] != 0) : 1;
}

/* What the rate does after its warm-up. */
enum decay {
    DECAY_NONE,
    DECAY_COSINE,
    DECAY_LINEAR,
    DECAY_STEP,
    DECAY_COUNT,
};

/* The elements of an optimizer's i64 counters. */
enum {
    STEPS_APPLIED,
    STEPS_SKIPPED,
    LAST_STEP_WAS_APPLIED,
    STEP_COUNTER_COUNT,
};

/* Stochastic rounding draws from the stream whose `call` holds the count of applied steps below
 * this bit, and the parameter's position above. */
enum {
    NOISE_POSITION_SHIFT = 40
};

#endif
