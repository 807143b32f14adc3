/* Fake quantization: values are rounded to the levels of a symmetric integer type but stay floats,
 * and the gradient passes straight through. */
#include "autograd/recompute.h"
#include "ops/formulas.h"
#include "ops/shapes.h"

#include <halfstep/autograd.h>

#include <math.h>

enum {
    FEWEST_BITS = 2,
    MOST_BITS = 16,
};

static bool check_input(hst_ctx *c, const char *origin, const hst_tensor *self, int64_t bits) {
    if (!dtype_is_float(self->array.dtype)) {
        context_fail(c, HST_ERR_TYPE, origin, "self must be of a floating type, but is %s",
                     describe_array(&self->array).text);
    } else if (bits < FEWEST_BITS || bits > MOST_BITS) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "bits must be from %d to %d, but is %" PRId64,
                     FEWEST_BITS, MOST_BITS, bits);
    }
    return context_ok(c);
}

static bool check_statistic(hst_ctx *c, const char *origin, const char *name,
                            const hst_tensor *statistic) {
    const struct array *array = &statistic->array;
    if (!dtype_is_float(array->dtype) || array_count(array) != 1) {
        context_fail(c, dtype_is_float(array->dtype) ? HST_ERR_SHAPE : HST_ERR_TYPE, origin,
                     "%s must hold one floating number, but is %s", name,
                     describe_array(array).text);
    }
    return context_ok(c);
}

static hst_tensor *largest_magnitude(hst_ctx *c, hst_tensor *self) {
    return op_amax(c, op_abs(c, op_detach(c, self)), EMPTY_INTS, false);
}

static hst_tensor *quantize(hst_ctx *c, hst_tensor *self, hst_tensor *scale, int64_t bits) {
    return op_fake_quantize(c, self, op_reshape(c, scale, EMPTY_INTS), ldexp(1, (int)bits - 1) - 1);
}

hst_tensor *fake_quantize_abs_max_composite(hst_ctx *c, hst_tensor *self, int64_t bits) {
    if (!check_input(c, "fake_quantize_abs_max", self, bits) || array_count(&self->array) == 0) {
        return op_clone(c, self);
    }
    return quantize(c, self, largest_magnitude(c, self), bits);
}

/* The new value of a statistic, or its old one after a batch that is not finite. */
static hst_tensor *updated(hst_ctx *c, hst_tensor *is_finite, hst_tensor *value,
                           hst_tensor *statistic) {
    return op_reshape(c, op_where(c, is_finite, value, statistic), array_sizes(&statistic->array));
}

static void update_statistics(hst_ctx *c, hst_tensor *input, hst_tensor *scale, hst_tensor *accum,
                              hst_tensor *state, double rate) {
    hst_tensor *peak = largest_magnitude(c, input);
    hst_tensor *is_finite = op_isfinite(c, peak);
    hst_tensor *sum = op_add(c, peak, accum, hst_float(rate));
    hst_tensor *weight = one_plus(c, op_mul_scalar(c, state, hst_float(rate)));
    hst_tensor *new_accum = updated(c, is_finite, sum, accum);
    hst_tensor *new_state = updated(c, is_finite, weight, state);
    hst_tensor *new_scale = updated(c, is_finite, op_div(c, sum, weight), scale);
    op_copy_(c, accum, new_accum);
    op_copy_(c, state, new_state);
    op_copy_(c, scale, new_scale);
}

hst_tensor *fake_quantize_moving_average_composite(hst_ctx *c, hst_tensor *self, hst_tensor *scale,
                                                   hst_tensor *accum, hst_tensor *state,
                                                   int64_t bits, double rate, bool training) {
    static const char origin[] = "fake_quantize_moving_average";
    if (!(rate >= 0 && rate <= 1)) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "rate must be from 0 to 1, but is %g", rate);
    }
    if (!check_input(c, origin, self, bits) || !check_statistic(c, origin, "scale", scale) ||
        !check_statistic(c, origin, "accum", accum) ||
        !check_statistic(c, origin, "state", state)) {
        return NULL;
    }
    /* Autocast leaves the casts to this op, since the statistics must keep their type. */
    hst_tensor *input = c->modes.pin.active ? op_to(c, self, c->modes.pin.compute) : self;
    hst_scope unrecorded = hst_no_grad_begin(c);
    hst_tensor *used = recomputation_recall(c);
    if (!used && training && array_count(&self->array) > 0) {
        update_statistics(c, input, scale, accum, state, rate);
    }
    used = hst_scope_return(c, unrecorded, used ? used : op_clone(c, scale));
    recomputation_note(c, used);
    return quantize(c, input, used, bits);
}
