/* The arithmetic of an optimizer's step, which the CPU's kernels and CUDA's share. */
#ifndef DISPATCH_RECIPES_H
#define DISPATCH_RECIPES_H

#include "dispatch/optimizers.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>

/* The factor that clips a huge gradient is too small for one f32, and is applied as two. */
#define TINY_FACTOR 0x1p-100
#define SHRINK 0x1p-64f

/* What clipping by norm multiplies by. As in PyTorch, a norm that is NaN spreads. */
FORMULA double clipping_factor(double norm, double max_norm) {
    double clip = max_norm / (norm + 1e-6);
    return clip >= 1 ? 1 : clip;
}

/* It unscales a gradient too. `scale` may be NULL. */
FORMULA double step_factor(const float *scale, double norm, double max_norm) {
    return (isinf(max_norm) ? 1 : clipping_factor(norm, max_norm)) / (scale ? *scale : 1.0);
}

/* The moments of a weight whose gradient stays zero decay into subnormal numbers, on which
 * processors are a hundred times slower. Long before, they have stopped moving the weight. */
#define NEGLIGIBLE_MOMENT 0x1p-100f

/* The numbers of one parameter's step, which all rules cast in one mould:
 *
 *     g = clamp(factor * gradient, -limit, limit) + penalty * w
 *     m = keep1 * m + gain1 * g                 (SGD with momentum, Adam)
 *     v = keep2 * v + gain2 * g * g + start     (Adam, Adagrad)
 *     peak = max(peak, v)                       (AMSGrad, which divides by this instead)
 *     direction = from_gradient * g + from_moment * m
 *     w = decay * w - step_size * direction / (sqrt(v) * inverse_root + eps)
 *
 * A rule with no m or no v leaves out the terms that hold it. */
struct recipe {
    bool has_m, has_v, has_peak;
    double factor, limit, penalty, keep1, gain1, keep2, gain2, start, from_gradient, from_moment;
    double decay, step_size, inverse_root, eps;
};

/* What is the same for every parameter of a step. */
struct common {
    enum update_rule rule;
    double rate_factor;
    double factor; /* unscales a gradient and clips it by norm */
    double limit;
};

/* `step` counts from 1. */
FORMULA struct recipe recipe_for(struct common common, const double *settings, double step) {
    enum update_rule rule = common.rule;
    double lr = settings[SETTING_LR] * common.rate_factor;
    struct recipe r = {.factor = settings[SETTING_MAXIMIZE] != 0 ? -common.factor : common.factor,
                       .limit = common.limit,
                       .penalty = settings[SETTING_WEIGHT_DECAY],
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
        r.has_peak = settings[SETTING_AMSGRAD] != 0;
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

/* The terms of a recipe that a rule may leave out. */
enum {
    TERM_M = 1 << 0,
    TERM_V = 1 << 1,
    TERM_PEAK = 1 << 2,
    TERM_PENALTY = 1 << 3,
    TERM_LIMIT = 1 << 4,
    TERM_SHRINK = 1 << 5,
};

FORMULA int terms_of(const struct recipe *r) {
    return r->has_m * TERM_M | r->has_v * TERM_V | r->has_peak * TERM_PEAK |
           (r->penalty != 0) * TERM_PENALTY | (r->limit < FLT_MAX) * TERM_LIMIT |
           (fabs(r->factor) < TINY_FACTOR) * TERM_SHRINK;
}

/* Moves element `i` of the moments that the recipe has, and returns the new weight. */
FORMULA double follow_recipe_f64(const struct recipe *r, double w, double gradient, double *m,
                                 double *v, double *peak, int64_t i) {
    double g = gradient * r->factor;
    g = fabs(g) > r->limit ? copysign(r->limit, g) : g;
    g += r->penalty != 0 ? r->penalty * w : 0;
    double direction = r->from_gradient * g;
    if (r->has_m) {
        m[i] = r->keep1 * m[i] + r->gain1 * g;
        direction += r->from_moment * m[i];
    }
    if (r->has_v) {
        v[i] = r->keep2 * v[i] + r->gain2 * g * g + r->start;
        if (r->has_peak) {
            peak[i] = peak[i] > v[i] ? peak[i] : v[i];
        }
        direction /= sqrt(r->has_peak ? peak[i] : v[i]) * r->inverse_root + r->eps;
    }
    return r->decay * w - r->step_size * direction;
}

#endif
