/* The fused optimizer step, and its schedule. */
#include "cpu/multi_tensor.h"
#include "dispatch/conventions.h"
#include "generated/cpu_kernels.h"

#include <float.h>
#include <math.h>

/* The moments of a weight whose gradient stays zero decay into subnormal numbers, on which
 * processors are a hundred times slower. Long before, they have stopped moving the weight. */
#define NEGLIGIBLE_MOMENT 0x1p-100f

/* The numbers of one parameter's step, which all rules cast in one mould:
 *
 *     g = gradient / scale + penalty * w
 *     m = keep1 * m + gain1 * g                 (SGD with momentum, Adam)
 *     v = keep2 * v + gain2 * g * g + start     (Adam, Adagrad)
 *     direction = from_gradient * g + from_moment * m
 *     w = decay * w - step_size * direction / (sqrt(v) * inverse_root + eps)
 *
 * A rule with no m or no v leaves out the terms that hold it. */
struct recipe {
    bool has_m, has_v;
    double penalty, keep1, gain1, keep2, gain2, start, from_gradient, from_moment;
    double decay, step_size, inverse_root, eps;
};

/* `step` counts from 1. */
static struct recipe recipe_for(enum update_rule rule, const double *settings, double lr,
                                double step) {
    struct recipe r = {.penalty = settings[SETTING_WEIGHT_DECAY],
                       .from_gradient = 1,
                       .decay = 1,
                       .step_size = lr,
                       .inverse_root = 1,
                       .eps = settings[SETTING_EPS]};
    if (rule == RULE_SGD && moments_needed(rule, settings) > 0) {
        bool nesterov = settings[SETTING_NESTEROV] != 0;
        r.has_m = true;
        r.keep1 = settings[SETTING_MOMENTUM];
        r.gain1 = step == 1 ? 1 : 1 - settings[SETTING_DAMPENING];
        r.from_gradient = nesterov;
        r.from_moment = nesterov ? r.keep1 : 1;
    } else if (rule == RULE_ADAGRAD) {
        r.has_v = true;
        r.keep2 = r.gain2 = 1;
        r.start = step == 1 ? settings[SETTING_INITIAL_ACCUMULATOR] : 0;
        r.step_size = lr / (1 + (step - 1) * settings[SETTING_LR_DECAY]);
    } else if (rule != RULE_SGD) {
        r.has_m = r.has_v = true;
        r.keep1 = settings[SETTING_BETA1];
        r.gain1 = 1 - r.keep1;
        r.keep2 = settings[SETTING_BETA2];
        r.gain2 = 1 - r.keep2;
        r.from_gradient = 0;
        r.from_moment = 1;
        r.step_size = lr / (1 - pow(r.keep1, step));
        r.inverse_root = 1 / sqrt(1 - pow(r.keep2, step));
    }
    if (rule == RULE_ADAMW) {
        r.decay = 1 - lr * r.penalty;
        r.penalty = 0;
    }
    return r;
}

struct update_job {
    struct arrays parameters, gradients, masters, first_moments, second_moments;
    const struct recipe *recipes; /* one per parameter */
    double inverse_scale;
};

/* Where one parameter's state lies. A rule with only a v keeps it as its first moment. */
struct state {
    void *master, *m, *v;
};

static struct state state_of(const struct update_job *job, int64_t index) {
    void *first = arrays_at(job->first_moments, index)->data;
    void *second = arrays_at(job->second_moments, index)->data;
    return (struct state){arrays_at(job->masters, index)->data, first,
                          job->recipes[index].has_m ? second : first};
}

static void update_f64(const struct update_job *job, int64_t index, int64_t begin, int64_t end) {
    const double *gradient = arrays_at(job->gradients, index)->data;
    double *parameter = arrays_at(job->parameters, index)->data;
    struct state state = state_of(job, index);
    double *w = state.master;
    double *m = state.m;
    double *v = state.v;
    struct recipe r = job->recipes[index];
    for (int64_t i = begin; i < end; i++) {
        double g = gradient[i] * job->inverse_scale + (r.penalty != 0 ? r.penalty * w[i] : 0);
        double direction = r.from_gradient * g;
        if (r.has_m) {
            m[i] = r.keep1 * m[i] + r.gain1 * g;
            direction += r.from_moment * m[i];
        }
        if (r.has_v) {
            v[i] = r.keep2 * v[i] + r.gain2 * g * g + r.start;
            direction /= sqrt(v[i]) * r.inverse_root + r.eps;
        }
        parameter[i] = w[i] = r.decay * w[i] - r.step_size * direction;
    }
}

ALWAYS_INLINE void update_f32(const struct update_job *job, int64_t index, int64_t begin,
                              int64_t end, bool has_m, bool has_v) {
    const struct array gradient = *arrays_at(job->gradients, index);
    const struct array parameter = *arrays_at(job->parameters, index);
    const struct state state = state_of(job, index);
    const struct recipe r = job->recipes[index];
    const float inverse_scale = (float)job->inverse_scale;
    const vf32 zero = vf32_splat(0);

    for (int64_t i = begin; i < end; i += LANES) {
        int64_t left = end - i;
        vf32 w = vf32_load_part(HST_F32, state.master, i, left);
        vf32 m = has_m ? vf32_load_part(HST_F32, state.m, i, left) : zero;
        vf32 v = has_v ? vf32_load_part(HST_F32, state.v, i, left) : zero;
        vf32 g = vf32_load_part(gradient.dtype, gradient.data, i, left) * inverse_scale;
        if (r.penalty != 0) {
            g += (float)r.penalty * w;
        }
        vf32 direction = (float)r.from_gradient * g;
        if (has_m) {
            m = (float)r.keep1 * m + (float)r.gain1 * g;
            m = vf32_select(vf32_abs(m) < NEGLIGIBLE_MOMENT, zero, m);
            direction += (float)r.from_moment * m;
            vf32_store_part(HST_F32, state.m, i, left, m);
        }
        if (has_v) {
            v = (float)r.keep2 * v + (float)r.gain2 * g * g + (float)r.start;
            v = vf32_select((v < FLT_MIN) & (direction == 0), zero, v);
            direction /= vf32_sqrt(v) * (float)r.inverse_root + (float)r.eps;
            vf32_store_part(HST_F32, state.v, i, left, v);
        }
        w = (float)r.decay * w - (float)r.step_size * direction;
        vf32_store_part(HST_F32, state.master, i, left, w);
        if (parameter.data != state.master) {
            vf32_store_part(parameter.dtype, parameter.data, i, left, w);
        }
    }
}

static void update_piece(void *argument, int64_t index, int64_t begin, int64_t end) {
    const struct update_job *job = argument;
    const struct recipe *r = &job->recipes[index];
    if (arrays_at(job->parameters, index)->dtype == HST_F64) {
        update_f64(job, index, begin, end);
    } else if (r->has_m && r->has_v) {
        update_f32(job, index, begin, end, true, true);
    } else {
        update_f32(job, index, begin, end, r->has_m, r->has_v);
    }
}

void cpu_fused_update(struct kernel_call *k, int64_t rule, struct arrays parameters,
                      struct arrays gradients, struct arrays masters, struct arrays first_moments,
                      struct arrays second_moments, struct arrays steps,
                      const struct array *rate_factor, const struct array *scale,
                      const struct array *found, struct ints groups, struct floats settings) {
    struct recipe *recipes = kernel_scratch(k, parameters.count, sizeof *recipes);
    if (!recipes || *(const float *)found->data != 0) {
        return;
    }
    for (int64_t i = 0; i < parameters.count; i++) {
        const double *row = settings.at + groups.at[i] * SETTING_COUNT;
        double step = (double)*(const int64_t *)arrays_at(steps, i)->data + 1;
        recipes[i] = recipe_for((enum update_rule)rule, row,
                                row[SETTING_LR] * *(const double *)rate_factor->data, step);
    }
    double inverse_scale = scale ? 1.0 / *(const float *)scale->data : 1.0;
    struct update_job job = {parameters,     gradients, masters,      first_moments,
                             second_moments, recipes,   inverse_scale};
    if (multi_tensor_apply(k, parameters, update_piece, &job)) {
        for (int64_t i = 0; i < parameters.count; i++) {
            ++*(int64_t *)arrays_at(steps, i)->data;
        }
    }
}

void cpu_advance_schedule(struct kernel_call *k, const struct array *counters,
                          const struct array *rate_factor, const struct array *found,
                          int64_t warmup_steps, int64_t total_steps, double final_factor) {
    (void)k;
    int64_t *count = counters->data;
    if (found) {
        count[*(const float *)found->data != 0 ? STEPS_SKIPPED : STEPS_APPLIED]++;
    }
    int64_t step = count[STEPS_APPLIED];
    double factor = 1;
    if (step < warmup_steps) {
        factor = (double)(step + 1) / (double)warmup_steps;
    } else if (total_steps > 0 && step >= total_steps) {
        factor = final_factor;
    } else if (total_steps > 0) {
        double progress = (double)(step - warmup_steps) / (double)(total_steps - warmup_steps);
        factor = final_factor + (1 - final_factor) * (1 + cos(M_PI * progress)) / 2;
    }
    *(double *)rate_factor->data = factor;
}
