/* The scaler: its options, and the scale that it moves. */
#include "amp/scaler.h"

#include "core/options.h"
#include "dispatch/conventions.h"
#include "generated/op_functions.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

static const hst_scaler_options defaults = {
    .init_scale = 65536,
    .growth_factor = 2,
    .backoff_factor = 0.5,
    .growth_interval = 2000,
    .hysteresis = 1,
    .min_scale = 0x1p-14,
    .dynamic = true,
    .enabled = true,
};

static void make_all_ready(hst_scaler *scaler) {
    while (scaler->visit_count > 0) {
        object_release(scaler->visits[--scaler->visit_count].optimizer);
    }
    for (int64_t i = 0; i < scaler->seat_count; i++) {
        scaler->seats[i]->has_stepped = false;
    }
}

static void destroy_scaler(void *object) {
    hst_scaler *scaler = object;
    make_all_ready(scaler);
    losses_forget(scaler);
    for (int64_t i = 0; i < scaler->seat_count; i++) {
        object_release(scaler->seats[i]);
    }
    free(scaler->seats);
    free(scaler->losses);
    free(scaler->visits);
    scaling_release(&scaler->scaling);
    object_release(scaler->counters);
}

struct object_class scaler_class = {
    .name = "scaler", .size = sizeof(hst_scaler), .destroy = destroy_scaler};

void hst_scaler_options_init(hst_scaler_options *options, size_t size) {
    options_init(options, size, &defaults, sizeof defaults);
}

bool scaler_check_options(hst_ctx *c, const char *origin, const hst_scaler_options *options) {
    optim_check_range(c, origin, "min_scale", options->min_scale, FLT_MIN, FLT_MAX);
    optim_check_range(c, origin, "growth_interval", (double)options->growth_interval, 1, INFINITY);
    optim_check_range(c, origin, "hysteresis", (double)options->hysteresis, 1, INFINITY);
    if (!(options->growth_factor > 1 && isfinite(options->growth_factor))) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "growth_factor must be above 1, but is %g",
                     options->growth_factor);
    }
    if (!(options->backoff_factor > 0 && options->backoff_factor < 1)) {
        context_fail(c, HST_ERR_ARGUMENT, origin,
                     "backoff_factor must be between 0 and 1, but is %g", options->backoff_factor);
    }
    return context_ok(c);
}

/* Scales are compared as the f32 values that they become. */
bool scaler_check_scale(hst_ctx *c, const char *origin, const char *name, double scale,
                        double min_scale) {
    if (!(fabs(scale) <= (double)FLT_MAX && (float)scale >= (float)min_scale)) {
        context_fail(c, HST_ERR_ARGUMENT, origin,
                     "%s must be finite in f32 and at least min_scale, %g, but is %g", name,
                     min_scale, scale);
    }
    return context_ok(c);
}

hst_scaler *hst_scaler_new_with(hst_ctx *c, const hst_scaler_options *options) {
    static const char origin[] = "hst_scaler_new";
    hst_scaler_options chosen = defaults;
    if (!options_read(c, origin, &chosen, sizeof chosen, options) ||
        !scaler_check_options(c, origin, &chosen) ||
        !scaler_check_scale(c, origin, "init_scale", chosen.init_scale, chosen.min_scale)) {
        return NULL;
    }
    hst_scope scope = hst_scope_begin(c);
    hst_scaler *scaler = scope_adopt(c, object_new(c, &scaler_class, origin));
    if (scaler) {
        scaler->options = chosen;
        scaling_init(c, &scaler->scaling, chosen.enabled ? chosen.init_scale : 1);
        scaler->counters = object_retain(op_zeros(c, INTS(SCALER_COUNTER_COUNT), HST_I64, HST_CPU));
    }
    return hst_scope_return(c, scope, scaler);
}

hst_scaler *hst_scaler_new(hst_ctx *c) {
    return hst_scaler_new_with(c, NULL);
}

void scaler_place(hst_ctx *c, const char *origin, hst_scaler *scaler, hst_device device) {
    hst_tensor **const held[] = {&scaler->scaling.scale, &scaler->scaling.bad_loss,
                                 &scaler->counters};
    if (require_kernels(c, origin, device, FOR_SCALER)) {
        place_held(c, origin, held, COUNT_OF(held), device);
    }
}

void scaler_place_with(hst_ctx *c, const char *origin, hst_scaler *scaler,
                       struct optimizers optimizers) {
    scaler_place(c, origin, scaler, optimizer_device(optimizers.at[0]));
    for (int64_t i = 0; i < optimizers.count; i++) {
        optimizer_place(c, origin, optimizers.at[i]);
    }
}

void scaler_advance(hst_ctx *c, hst_scaler *scaler) {
    const hst_scaler_options *options = &scaler->options;
    if (op_update_scale_(c, scaler->scaling.scale, scaler->counters,
                         options->dynamic ? options->growth_factor : 1,
                         options->dynamic ? options->backoff_factor : 1, options->growth_interval,
                         options->hysteresis, options->min_scale) == HST_OK) {
        make_all_ready(scaler);
    }
}

hst_status hst_scaler_set_scale(hst_ctx *c, hst_scaler *scaler, double scale) {
    if (!scaler_accepts(c, __func__, scaler) || !scaler->options.enabled ||
        !scaler_check_scale(c, __func__, "the scale", scale, scaler->options.min_scale)) {
        return hst_error(c);
    }
    hst_scope scope = hst_scope_begin(c);
    hst_tensor *verdicts = op_narrow(c, scaler->counters, 0, SCALER_HAS_SKIPPED, 2);
    op_fill_(c, scaler->scaling.scale, hst_float(scale));
    if (op_fill_(c, verdicts, hst_int(0)) == HST_OK) {
        make_all_ready(scaler);
        losses_forget(scaler);
    }
    hst_scope_end(c, scope);
    return hst_error(c);
}

double hst_scaler_get_scale(hst_ctx *c, hst_scaler *scaler) {
    if (!scaler_accepts(c, __func__, scaler)) {
        return NAN;
    }
    scaler->is_scale_used = true;
    return hst_item(c, scaler->scaling.scale);
}

bool hst_scaler_is_stuck(hst_ctx *c, hst_scaler *scaler) {
    int64_t counters[SCALER_COUNTER_COUNT];
    return scaler_accepts(c, __func__, scaler) &&
           hst_tensor_read(c, scaler->counters, counters, SCALER_COUNTER_COUNT, HST_I64) ==
               HST_OK &&
           counters[SCALER_IS_STUCK];
}
