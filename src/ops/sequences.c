/* Factories whose elements follow from their indices. */
#include "ops/shapes.h"

#include <math.h>

hst_tensor *arange_composite(hst_ctx *c, hst_scalar end, hst_dtype dtype, hst_device device) {
    return op_arange_from(c, hst_int(0), end, hst_int(1), dtype, device);
}

/* Exact at any magnitude, which a count in doubles is not. The step points toward the end. */
static int64_t count_whole_steps(int64_t start, int64_t end, int64_t step) {
    uint64_t distance =
        step > 0 ? (uint64_t)end - (uint64_t)start : (uint64_t)start - (uint64_t)end;
    uint64_t stride = step > 0 ? (uint64_t)step : -(uint64_t)step;
    uint64_t count = distance / stride + (distance % stride != 0);
    return count > INT64_MAX ? INT64_MAX : (int64_t)count;
}

void arange_from_shape(struct shaping *s, hst_scalar start, hst_scalar end, hst_scalar step,
                       hst_dtype dtype, hst_device device) {
    (void)device;
    bool is_whole =
        start.kind != HST_KIND_FLOAT && end.kind != HST_KIND_FLOAT && step.kind != HST_KIND_FLOAT;
    double from = scalar_to_f64(start);
    double to = scalar_to_f64(end);
    double by = scalar_to_f64(step);
    bool rises = is_whole ? start.integer < end.integer : from < to;
    bool falls = is_whole ? start.integer > end.integer : from > to;
    if (!isfinite(from) || !isfinite(to) || !((by > 0 && !falls) || (by < 0 && !rises))) {
        shape_fail(s, HST_ERR_ARGUMENT, "steps of %g do not lead from %g to %g", by, from, to);
        return;
    }
    if (dtype == HST_BOOL) {
        shape_fail(s, HST_ERR_TYPE, "it is not defined for bool");
    } else if (dtype == HST_DTYPE_NONE) {
        dtype = is_whole ? HST_I64 : HST_F32;
    }
    int64_t count = is_whole ? count_whole_steps(start.integer, end.integer, step.integer)
                             : scalar_to_i64(hst_float(ceil((to - from) / by)));
    shape_result(s, dtype, INTS(count));
}

void linspace_shape(struct shaping *s, hst_scalar start, hst_scalar end, int64_t steps,
                    hst_dtype dtype, hst_device device) {
    (void)device;
    dtype = dtype == HST_DTYPE_NONE ? HST_F32 : dtype;
    if (steps < 0) {
        shape_fail(s, HST_ERR_ARGUMENT, "steps cannot be negative, but is %" PRId64, steps);
    } else if (shape_expect_fits(s, start, dtype) && shape_expect_fits(s, end, dtype)) {
        shape_result(s, dtype, INTS(steps));
    }
}

void eye_shape(struct shaping *s, int64_t n, hst_scalar m, hst_dtype dtype, hst_device device) {
    (void)device;
    shape_result(s, dtype == HST_DTYPE_NONE ? HST_F32 : dtype,
                 INTS(n, m.kind == HST_KIND_NONE ? n : m.integer));
}
