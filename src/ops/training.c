/* The checks of the multi-tensor ops behind the scaler and the optimizers. A whole list is checked
 * before anything is written. */
#include "dispatch/conventions.h"
#include "ops/shapes.h"

/* An f32 tensor with no dimensions, or NULL. */
static bool expect_number(struct shaping *s, const char *name, const struct array *array) {
    return array
               ? shape_expect_dtype(s, name, array, HST_F32) && shape_expect_rank(s, name, array, 0)
               : shape_ok(s);
}

static void expect_counters(struct shaping *s, const struct array *counters, int64_t count) {
    shape_expect_dtype(s, "counters", counters, HST_I64);
    shape_expect_sizes(s, "counters", counters, INTS(count));
}

void find_non_finite_shape(struct shaping *s, struct arrays tensors, const struct array *scale,
                           const struct array *found) {
    for (int64_t i = 0; i < tensors.count; i++) {
        shape_expect_float(s, "each tensor", arrays_at(tensors, i));
    }
    expect_number(s, "scale", scale);
    expect_number(s, "found", found);
}

void unscale_shape(struct shaping *s, struct arrays tensors, const struct array *scale,
                   const struct array *found) {
    find_non_finite_shape(s, tensors, scale, found);
}

void update_scale_shape(struct shaping *s, const struct array *scale, const struct array *counters,
                        struct arrays found, const struct array *bad_loss, double growth_factor,
                        double backoff_factor, int64_t growth_interval, int64_t hysteresis,
                        double min_scale) {
    if (!(growth_factor >= 1 && backoff_factor > 0 && backoff_factor <= 1 && growth_interval > 0 &&
          hysteresis > 0 && min_scale > 0)) {
        shape_fail(s, HST_ERR_ARGUMENT, "a factor, a count or the minimum scale is out of range");
    }
    expect_number(s, "scale", scale);
    expect_counters(s, counters, SCALER_COUNTER_COUNT);
    for (int64_t i = 0; i < found.count; i++) {
        expect_number(s, "each of found", arrays_at(found, i));
    }
    expect_number(s, "bad_loss", bad_loss);
}

void advance_schedule_shape(struct shaping *s, const struct array *counters,
                            const struct array *rate_factor, const struct array *found,
                            int64_t warmup_steps, int64_t total_steps, double final_factor) {
    if (warmup_steps < 0 || total_steps < 0 || !(final_factor >= 0)) {
        shape_fail(s, HST_ERR_ARGUMENT, "the steps and the final factor must not be negative");
    }
    expect_counters(s, counters, STEP_COUNTER_COUNT);
    shape_expect_dtype(s, "rate_factor", rate_factor, HST_F64);
    shape_expect_rank(s, "rate_factor", rate_factor, 0);
    expect_number(s, "found", found);
}

/* One tensor for each parameter, with its sizes. State is f32, or f64 for an f64 parameter, and a
 * gradient may be 16-bit wherever state is f32. */
static void expect_companions(struct shaping *s, const char *name, struct arrays companions,
                              struct arrays parameters, bool is_state) {
    if (companions.count != parameters.count) {
        shape_fail(s, HST_ERR_SHAPE, "there are %" PRId64 " parameters, but %" PRId64 " %s",
                   parameters.count, companions.count, name);
    }
    for (int64_t i = 0; i < companions.count && shape_ok(s); i++) {
        const struct array *parameter = arrays_at(parameters, i);
        const struct array *companion = arrays_at(companions, i);
        hst_dtype wide = parameter->dtype == HST_F64 ? HST_F64 : HST_F32;
        shape_expect_float(s, "each parameter", parameter);
        shape_expect_sizes(s, name, companion, array_sizes(parameter));
        if (is_state || wide == HST_F64 || !dtype_is_low(companion->dtype)) {
            shape_expect_dtype(s, name, companion, wide);
        }
    }
}

void fused_update_shape(struct shaping *s, int64_t rule, struct arrays parameters,
                        struct arrays gradients, struct arrays masters, struct arrays first_moments,
                        struct arrays second_moments, struct arrays steps,
                        const struct array *rate_factor, const struct array *scale,
                        const struct array *found, struct ints groups, struct floats settings) {
    bool fits = rule >= 0 && rule < RULE_COUNT && groups.count == parameters.count;
    for (int64_t i = 0; fits && i < groups.count; i++) {
        fits = groups.at[i] >= 0 && groups.at[i] < settings.count / SETTING_COUNT;
    }
    if (!fits) {
        shape_fail(s, HST_ERR_ARGUMENT,
                   "the rule is unknown, or a parameter has no row of settings");
    }
    expect_companions(s, "gradients", gradients, parameters, false);
    expect_companions(s, "masters", masters, parameters, true);
    expect_companions(s, "first_moments", first_moments, parameters, true);
    expect_companions(s, "second_moments", second_moments, parameters, true);
    if (steps.count != parameters.count) {
        shape_fail(s, HST_ERR_SHAPE, "each parameter needs one count of steps");
    }
    for (int64_t i = 0; i < steps.count; i++) {
        shape_expect_dtype(s, "steps", arrays_at(steps, i), HST_I64);
        shape_expect_rank(s, "steps", arrays_at(steps, i), 0);
    }
    shape_expect_dtype(s, "rate_factor", rate_factor, HST_F64);
    shape_expect_rank(s, "rate_factor", rate_factor, 0);
    expect_number(s, "scale", scale);
    expect_number(s, "found", found);
}
