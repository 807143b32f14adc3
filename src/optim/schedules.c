/* Schedules: a factor on the learning rate that follows the device's count of applied steps. */
#include "core/options.h"
#include "generated/op_functions.h"
#include "optim/optim.h"
#include "optim/settings.h"

#include <inttypes.h>
#include <math.h>

hst_status optimizer_follow_schedule(hst_ctx *c, struct optimizer *optimizer,
                                     struct schedule schedule) {
    return op_follow_schedule_(c, optimizer->rate_factor, optimizer->counters, schedule.decay,
                               schedule.warmup_steps, schedule.span, schedule.gamma,
                               schedule.final_factor);
}

void optimizer_set_schedule(hst_ctx *c, const char *origin, struct optimizer *optimizer,
                            struct schedule schedule) {
    optim_check_range(c, origin, "warmup_steps", (double)schedule.warmup_steps, 0, INFINITY);
    optim_check_range(c, origin, "gamma", schedule.gamma, 0, INFINITY);
    optim_check_range(c, origin, "final_factor", schedule.final_factor, 0, INFINITY);
    if (schedule.decay == DECAY_STEP) {
        optim_check_range(c, origin, "period", (double)schedule.span, 1, INFINITY);
    } else if (schedule.decay != DECAY_NONE &&
               (schedule.span < 1 || schedule.warmup_steps > schedule.span)) {
        context_fail(c, HST_ERR_ARGUMENT, origin,
                     "total_steps must be positive and warmup_steps within it, but they are "
                     "%" PRId64 " and %" PRId64,
                     schedule.span, schedule.warmup_steps);
    }
    if (optimizer_follow_schedule(c, optimizer, schedule) == HST_OK) {
        optimizer->regime.schedule = schedule;
    }
}

static const hst_schedule_options schedule_defaults = {0};

void hst_schedule_options_init(hst_schedule_options *options, size_t size) {
    options_init(options, size, &schedule_defaults, sizeof schedule_defaults);
}

static hst_status attach(hst_ctx *c, const char *origin, hst_optim *optim, struct schedule schedule,
                         const hst_schedule_options *options) {
    hst_schedule_options chosen = schedule_defaults;
    if (optim_accepts(c, origin, optim) &&
        options_read(c, origin, &chosen, sizeof chosen, options)) {
        schedule.warmup_steps = chosen.warmup_steps;
        schedule.final_factor = chosen.final_factor;
        for (int64_t i = 0; i < optim->members.count; i++) {
            optimizer_set_schedule(c, origin, optim->members.at[i], schedule);
        }
    }
    return hst_error(c);
}

hst_status hst_optim_warmup_schedule(hst_ctx *c, hst_optim *optim, int64_t warmup_steps) {
    hst_schedule_options options = {.size = sizeof options, .warmup_steps = warmup_steps};
    return attach(c, __func__, optim, (struct schedule){.decay = DECAY_NONE}, &options);
}

hst_status hst_optim_cosine_schedule_with(hst_ctx *c, hst_optim *optim, int64_t total_steps,
                                          const hst_schedule_options *options) {
    struct schedule schedule = {.decay = DECAY_COSINE, .span = total_steps};
    return attach(c, "hst_optim_cosine_schedule", optim, schedule, options);
}

hst_status hst_optim_cosine_schedule(hst_ctx *c, hst_optim *optim, int64_t total_steps) {
    return hst_optim_cosine_schedule_with(c, optim, total_steps, NULL);
}

hst_status hst_optim_linear_schedule_with(hst_ctx *c, hst_optim *optim, int64_t total_steps,
                                          const hst_schedule_options *options) {
    struct schedule schedule = {.decay = DECAY_LINEAR, .span = total_steps};
    return attach(c, "hst_optim_linear_schedule", optim, schedule, options);
}

hst_status hst_optim_linear_schedule(hst_ctx *c, hst_optim *optim, int64_t total_steps) {
    return hst_optim_linear_schedule_with(c, optim, total_steps, NULL);
}

hst_status hst_optim_step_schedule_with(hst_ctx *c, hst_optim *optim, int64_t period, double gamma,
                                        const hst_schedule_options *options) {
    struct schedule schedule = {.decay = DECAY_STEP, .span = period, .gamma = gamma};
    return attach(c, "hst_optim_step_schedule", optim, schedule, options);
}

hst_status hst_optim_step_schedule(hst_ctx *c, hst_optim *optim, int64_t period, double gamma) {
    return hst_optim_step_schedule_with(c, optim, period, gamma, NULL);
}

double hst_optim_lr(hst_ctx *c, hst_optim *optim) {
    if (!optim_accepts(c, __func__, optim)) {
        return NAN;
    }
    const struct optimizer *first = optim->members.at[0];
    return first->settings[0][SETTING_LR] * hst_item(c, first->rate_factor);
}
