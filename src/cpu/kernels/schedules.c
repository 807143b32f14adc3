/* An optimizer's counts of steps, and the schedules that follow them. */
#include "dispatch/tallies.h"
#include "generated/cpu_kernels.h"

void cpu_count_step(struct kernel_call *k, const struct array *counters, const struct array *found,
                    bool warns) {
    bool is_applied = *(const float *)found->data == 0;
    count_step(counters->data, is_applied);
    if (warns && !is_applied) {
        k->warning = "a gradient is infinite or NaN, so the optimizer's step was skipped";
    }
}

void cpu_follow_schedule(struct kernel_call *k, const struct array *rate_factor,
                         const struct array *counters, int64_t decay, int64_t warmup_steps,
                         int64_t span, double gamma, double final_factor) {
    (void)k;
    int64_t step = ((const int64_t *)counters->data)[STEPS_APPLIED];
    *(double *)rate_factor->data =
        scheduled_factor(step, decay, warmup_steps, span, gamma, final_factor);
}
