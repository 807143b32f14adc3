/* The checks of gradient clipping. A whole list is checked before anything is written. */
#include "ops/shapes.h"

#include <math.h>

/* Returns f64 if any tensor has that type, and otherwise f32. */
static hst_dtype expect_floats(struct shaping *s, struct arrays tensors) {
    hst_dtype widest = HST_F32;
    for (int64_t i = 0; i < tensors.count; i++) {
        shape_expect_float(s, "each tensor", arrays_at(tensors, i));
        widest = dtype_promote(widest, arrays_at(tensors, i)->dtype);
    }
    return widest;
}

static void expect_limit(struct shaping *s, const char *name, double limit) {
    if (!(limit >= 0)) {
        shape_fail(s, HST_ERR_ARGUMENT, "%s must not be negative, but is %g", name, limit);
    }
}

void get_total_norm_shape(struct shaping *s, struct arrays tensors, double norm_type) {
    if (isnan(norm_type)) {
        shape_fail(s, HST_ERR_ARGUMENT, "norm_type is NaN");
    }
    shape_result(s, expect_floats(s, tensors), EMPTY_INTS);
}

void clip_tensors_with_norm_shape(struct shaping *s, struct arrays tensors, double max_norm,
                                  const struct array *total_norm) {
    expect_floats(s, tensors);
    expect_limit(s, "max_norm", max_norm);
    shape_expect_float(s, "total_norm", total_norm);
    shape_expect_rank(s, "total_norm", total_norm, 0);
}

void clip_tensors_by_value_shape(struct shaping *s, struct arrays tensors, double clip_value) {
    expect_floats(s, tensors);
    expect_limit(s, "clip_value", clip_value);
}
