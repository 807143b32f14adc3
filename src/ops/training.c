/* The checks of the multi-tensor ops behind the scaler. A whole list is checked
 * before anything is written. */
#include "dispatch/conventions.h"
#include "dispatch/exponents.h"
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

void note_verdict_shape(struct shaping *s, const struct array *counters, const struct array *found,
                        const struct array *bad_loss, const struct array *carried_scale,
                        const struct array *scale) {
    expect_counters(s, counters, SCALER_COUNTER_COUNT);
    expect_number(s, "found", found);
    expect_number(s, "bad_loss", bad_loss);
    expect_number(s, "carried_scale", carried_scale);
    expect_number(s, "scale", scale);
}

void update_scale_shape(struct shaping *s, const struct array *scale, const struct array *counters,
                        double growth_factor, double backoff_factor, int64_t growth_interval,
                        int64_t hysteresis, double min_scale) {
    if (!(growth_factor >= 1 && backoff_factor > 0 && backoff_factor <= 1 && growth_interval > 0 &&
          hysteresis > 0 && min_scale > 0)) {
        shape_fail(s, HST_ERR_ARGUMENT, "a factor, a count or the minimum scale is out of range");
    }
    expect_number(s, "scale", scale);
    expect_counters(s, counters, SCALER_COUNTER_COUNT);
}

void count_exponents_shape(struct shaping *s, const struct array *counts,
                           const struct array *self) {
    expect_counters(s, counts, EXPONENTS_SIZE);
    shape_expect_float(s, "self", self);
}
