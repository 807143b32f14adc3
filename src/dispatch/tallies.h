/* How the counts of an optimizer and a scaler move, and the rate and the scale with them. The CPU's
 * kernels and CUDA's share it. */
#ifndef DISPATCH_TALLIES_H
#define DISPATCH_TALLIES_H

#include "dispatch/conventions.h"
#include "dispatch/optimizers.h"

#include <math.h>
#include <stdbool.h>

FORMULA void count_step(int64_t count[STEP_COUNTER_COUNT], bool is_applied) {
    count[is_applied ? STEPS_APPLIED : STEPS_SKIPPED]++;
    count[LAST_STEP_WAS_APPLIED] = is_applied;
}

/* The factor on the rate once `step` steps have been applied. */
FORMULA double scheduled_factor(int64_t step, int64_t decay, int64_t warmup_steps, int64_t span,
                                double gamma, double final_factor) {
    if (step < warmup_steps) {
        return (double)(step + 1) / (double)warmup_steps;
    }
    if (decay == DECAY_NONE) {
        return 1;
    }
    if (decay == DECAY_STEP) {
        int64_t periods = (step - warmup_steps) / span;
        return fmax(pow(gamma, (double)periods), final_factor);
    }
    if (step >= span) {
        return final_factor;
    }
    double progress = (double)(step - warmup_steps) / (double)(span - warmup_steps);
    double left = decay == DECAY_LINEAR ? 1 - progress : (1 + cos(M_PI * progress)) / 2;
    return final_factor + (1 - final_factor) * left;
}

FORMULA void note_verdict(int64_t count[SCALER_COUNTER_COUNT], float found, float bad_loss,
                          float carried_scale, float scale) {
    if (found != 0) {
        count[SCALER_HAS_SKIPPED] = true;
        if (bad_loss == 0 && carried_scale <= scale) {
            count[SCALER_HAS_OVERFLOWED] = true;
        }
    }
}

FORMULA void update_scale(float *value, int64_t count[SCALER_COUNTER_COUNT], double growth_factor,
                          double backoff_factor, int64_t growth_interval, int64_t hysteresis,
                          double min_scale) {
    bool skipped = count[SCALER_HAS_SKIPPED];
    bool overflowed = count[SCALER_HAS_OVERFLOWED];
    count[SCALER_HAS_SKIPPED] = count[SCALER_HAS_OVERFLOWED] = false;

    count[SCALER_CLEAN_STEPS] = skipped ? 0 : count[SCALER_CLEAN_STEPS] + 1;
    count[SCALER_SKIPS_IN_A_ROW] = skipped ? count[SCALER_SKIPS_IN_A_ROW] + 1 : 0;
    count[SCALER_IS_STUCK] = (overflowed && *value <= (float)min_scale) ||
                             count[SCALER_SKIPS_IN_A_ROW] >= SCALER_SKIPS_UNTIL_STUCK;

    if (overflowed && ++count[SCALER_OVERFLOWS] >= hysteresis) {
        *value = (float)fmax(*value * backoff_factor, min_scale);
    } else if (count[SCALER_CLEAN_STEPS] >= growth_interval) {
        float grown = (float)(*value * growth_factor);
        *value = isfinite(grown) ? grown : *value;
        count[SCALER_CLEAN_STEPS] = 0;
        count[SCALER_OVERFLOWS] = 0;
    }
}

#endif
