/* An optimizer's counts of steps, and the schedules that follow them. */
#include "dispatch/optimizers.h"
#include "generated/cpu_kernels.h"

#include <math.h>

void cpu_count_step(struct kernel_call *k, const struct array *counters, const struct array *found,
                    bool warns) {
    int64_t *count = counters->data;
    bool is_applied = *(const float *)found->data == 0;
    count[is_applied ? STEPS_APPLIED : STEPS_SKIPPED]++;
    count[LAST_STEP_WAS_APPLIED] = is_applied;
    if (warns && !is_applied) {
        k->warning = "a gradient is infinite or NaN, so the optimizer's step was skipped";
    }
}

void cpu_follow_schedule(struct kernel_call *k, const struct array *rate_factor,
                         const struct array *counters, int64_t decay, int64_t warmup_steps,
                         int64_t span, double gamma, double final_factor) {
    (void)k;
    int64_t step = ((const int64_t *)counters->data)[STEPS_APPLIED];
    double *factor = rate_factor->data;
    if (step < warmup_steps) {
        *factor = (double)(step + 1) / (double)warmup_steps;
    } else if (decay == DECAY_NONE) {
        *factor = 1;
    } else if (decay == DECAY_STEP) {
        int64_t periods = (step - warmup_steps) / span;
        *factor = fmax(pow(gamma, (double)periods), final_factor);
    } else if (step >= span) {
        *factor = final_factor;
    } else {
        double progress = (double)(step - warmup_steps) / (double)(span - warmup_steps);
        double left = decay == DECAY_LINEAR ? 1 - progress : (1 + cos(M_PI * progress)) / 2;
        *factor = final_factor + (1 - final_factor) * left;
    }
}
