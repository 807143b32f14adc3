/* The checks of the ops behind the optimizers. A whole list is checked before anything is written.
 */
#include "dispatch/optimizers.h"

#include "ops/shapes.h"

static void expect_counters(struct shaping *s, const struct array *counters) {
    shape_expect_dtype(s, "counters", counters, HST_I64);
    shape_expect_sizes(s, "counters", counters, INTS(STEP_COUNTER_COUNT));
}

static void expect_dense_floats(struct shaping *s, const char *name, const struct array *array) {
    if (shape_expect_float(s, name, array) && !array_is_dense(array)) {
        shape_fail(s, HST_ERR_ARGUMENT, "%s must be dense, but %s has the strides %s", name,
                   describe_array(array).text, describe_ints(array_strides(array)).text);
    }
}

void measure_gradients_shape(struct shaping *s, struct arrays gradients, const struct array *scale,
                             const struct array *found, const struct array *norm) {
    for (int64_t i = 0; i < gradients.count; i++) {
        expect_dense_floats(s, "each gradient", arrays_at(gradients, i));
    }
    shape_expect_number(s, "scale", scale, HST_F32);
    shape_expect_number(s, "found", found, HST_F32);
    shape_expect_number(s, "norm", norm, HST_F64);
}

static void expect_companion(struct shaping *s, const char *name, const struct array *companion,
                             const struct array *parameter, hst_dtype dtype) {
    if (companion->dtype == dtype && array_same_layout(companion, parameter)) {
        return;
    }
    if (shape_expect_dtype(s, name, companion, dtype) &&
        shape_expect_sizes(s, name, companion, array_sizes(parameter)) &&
        array_count(parameter) > 0) {
        shape_fail(s, HST_ERR_ARGUMENT, "%s must have its parameter's strides, %s, not %s", name,
                   describe_ints(array_strides(parameter)).text,
                   describe_ints(array_strides(companion)).text);
    }
}

static void expect_copy(struct shaping *s, const struct array *copy, const struct array *parameter,
                        const struct array *master) {
    if (dtype_is_low(copy->dtype) && parameter->dtype == HST_F32 &&
        master->data == parameter->data) {
        expect_companion(s, "each copy", copy, parameter, copy->dtype);
    } else if (copy->data != parameter->data || copy->dtype != parameter->dtype) {
        shape_fail(s, HST_ERR_ARGUMENT,
                   "a copy must have 16 bits, and its parameter must be f32 and have no master");
    }
}

static bool all_below(struct ints values, int64_t limit) {
    bool holds = true;
    for (int64_t i = 0; i < values.count; i++) {
        holds = holds && values.at[i] >= 0 && values.at[i] < limit;
    }
    return holds;
}

void fused_update_shape(struct shaping *s, int64_t rule, struct arrays parameters,
                        struct arrays gradients, struct arrays masters, struct arrays moments,
                        const struct array *steps, struct ints positions, struct ints rows,
                        struct floats settings, const struct array *rate_factor,
                        const struct array *scale, const struct array *found,
                        const struct array *norm, double max_norm, double max_value,
                        const struct array *counters, int64_t seed, struct arrays copies) {
    (void)seed;
    int64_t count = parameters.count;
    if (rule < 0 || rule > RULE_ADAGRAD || !(max_norm >= 0 && max_value >= 0)) {
        shape_fail(s, HST_ERR_ARGUMENT, "the rule is unknown, or a limit is negative");
    }
    if (gradients.count != count || (masters.count != count && masters.count != 0) ||
        (copies.count != count && copies.count != 0) || positions.count != count ||
        !all_below(positions, array_count(steps)) || rows.count != count ||
        !all_below(rows, settings.count / SETTING_COUNT)) {
        shape_fail(s, HST_ERR_SHAPE,
                   "each parameter needs a gradient, a position in steps and a row of settings");
    }
    for (int64_t i = 0; i < count && shape_ok(s); i++) {
        const struct array *parameter = arrays_at(parameters, i);
        const struct array *gradient = arrays_at(gradients, i);
        const struct array *master = masters.count ? arrays_at(masters, i) : parameter;
        hst_dtype wide = parameter->dtype == HST_F64 ? HST_F64 : HST_F32;
        hst_dtype kept = master == parameter && parameter->dtype == HST_BF16 ? HST_BF16 : wide;
        expect_dense_floats(s, "each parameter", parameter);
        expect_companion(s, "each gradient", gradient, parameter,
                         wide == HST_F32 && dtype_is_low(gradient->dtype) ? gradient->dtype : wide);
        expect_companion(s, "each master", master, parameter, kept);
        if (copies.count > 0) {
            expect_copy(s, arrays_at(copies, i), parameter, master);
        }
        int depth =
            moments_needed((enum update_rule)rule, settings.at + rows.at[i] * SETTING_COUNT);
        if (depth * count > moments.count) {
            shape_fail(s, HST_ERR_SHAPE, "each parameter needs %d moments", depth);
        }
        for (int moment = 0; moment < depth && shape_ok(s); moment++) {
            expect_companion(s, "each moment", arrays_at(moments, moment * count + i), parameter,
                             kept);
        }
    }
    shape_expect_dtype(s, "steps", steps, HST_I64);
    shape_expect_rank(s, "steps", steps, 1);
    expect_counters(s, counters);
    if (!array_is_contiguous(steps)) {
        shape_fail(s, HST_ERR_ARGUMENT, "steps must be contiguous");
    }
    shape_expect_number(s, "rate_factor", rate_factor, HST_F64);
    shape_expect_number(s, "scale", scale, HST_F32);
    shape_expect_number(s, "found", found, HST_F32);
    shape_expect_number(s, "norm", norm, HST_F64);
}

void count_step_shape(struct shaping *s, const struct array *counters, const struct array *found,
                      bool warns) {
    (void)warns;
    expect_counters(s, counters);
    shape_expect_number(s, "found", found, HST_F32);
}

void follow_schedule_shape(struct shaping *s, const struct array *rate_factor,
                           const struct array *counters, int64_t decay, int64_t warmup_steps,
                           int64_t span, double gamma, double final_factor) {
    if (decay < 0 || decay >= DECAY_COUNT || warmup_steps < 0 ||
        (decay != DECAY_NONE && span < 1) || !(gamma >= 0 && final_factor >= 0)) {
        shape_fail(s, HST_ERR_ARGUMENT, "the decay is unknown, or a number is out of range");
    }
    shape_expect_number(s, "rate_factor", rate_factor, HST_F64);
    expect_counters(s, counters);
}
