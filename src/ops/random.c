/* Random draws. */
#include "ops/shapes.h"

#include <math.h>

void uniform_shape(struct shaping *s, const struct array *self, double from, double to,
                   hst_generator *generator) {
    (void)generator;
    if (!shape_expect_float(s, "self", self)) {
        return;
    }
    double lowest = dtype_round(self->dtype, from);
    double highest = dtype_round(self->dtype, to);
    if (!(from <= to) || !isfinite(lowest) || !isfinite(highest) || !isfinite(to - from)) {
        shape_fail(s, HST_ERR_ARGUMENT, "from %g to %g is not a finite range of %s", from, to,
                   hst_dtype_name(self->dtype));
    }
}

void randperm_shape(struct shaping *s, int64_t n, hst_generator *generator, hst_dtype dtype,
                    hst_device device) {
    static const int exact_bits[DTYPE_COUNT] = {
        [HST_F32] = 24, [HST_F16] = 11, [HST_BF16] = 8, [HST_F64] = 53,
        [HST_I64] = 62, [HST_I32] = 31, [HST_U8] = 8,   [HST_BOOL] = 1,
    };
    (void)generator;
    (void)device;
    dtype = dtype == HST_DTYPE_NONE ? HST_I64 : dtype;
    if (n > (int64_t)1 << exact_bits[dtype]) {
        shape_fail(s, HST_ERR_TYPE, "%s cannot hold every number below %" PRId64,
                   hst_dtype_name(dtype), n);
    }
    shape_result(s, dtype, INTS(n));
}
