/* The scaler, and its explicit form. Each optimizer goes from ready to unscaled to stepped, and an
 * update makes all ready again. */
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

static void forget_visits(hst_scaler *scaler) {
    while (scaler->visit_count > 0) {
        object_release(scaler->visits[--scaler->visit_count].optimizer);
    }
}

static void destroy_scaler(void *object) {
    hst_scaler *scaler = object;
    forget_visits(scaler);
    free(scaler->visits);
    scaling_release(&scaler->scaling);
    object_release(scaler->counters);
}

struct object_class scaler_class = {
    .name = "scaler", .size = sizeof(hst_scaler), .destroy = destroy_scaler};

void hst_scaler_options_init(hst_scaler_options *options, size_t size) {
    options_init(options, size, &defaults, sizeof defaults);
}

static void check_options(hst_ctx *c, const char *origin, const hst_scaler_options *options) {
    optim_check_range(c, origin, "min_scale", options->min_scale, FLT_MIN, FLT_MAX);
    optim_check_range(c, origin, "init_scale", options->init_scale, options->min_scale, FLT_MAX);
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
}

hst_scaler *hst_scaler_new_with(hst_ctx *c, const hst_scaler_options *options) {
    static const char origin[] = "hst_scaler_new";
    hst_scaler_options chosen = defaults;
    options_read(c, origin, &chosen, sizeof chosen, options);
    check_options(c, origin, &chosen);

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

hst_tensor *hst_scaler_scale(hst_ctx *c, hst_scaler *scaler, hst_tensor *loss) {
    if (!scaler_accepts(c, __func__, scaler) || !tensor_accepts(c, __func__, "loss", loss)) {
        return NULL;
    }
    return scaler->options.enabled ? scaling_scale_loss(c, __func__, &scaler->scaling, loss)
                                   : scope_share(c, loss);
}

/* The optimizer's visit, or else room for one just past the last; NULL if there is none. */
static struct visit *find_visit(hst_ctx *c, const char *origin, hst_scaler *scaler,
                                struct optimizer *optimizer) {
    for (int64_t i = 0; i < scaler->visit_count; i++) {
        if (scaler->visits[i].optimizer == optimizer) {
            return &scaler->visits[i];
        }
    }
    if (!context_reserve(c, origin, &scaler->visits, &scaler->visit_capacity,
                         scaler->visit_count + 1, sizeof *scaler->visits)) {
        return NULL;
    }
    scaler->visits[scaler->visit_count] = (struct visit){0};
    return &scaler->visits[scaler->visit_count];
}

static void note_visit(hst_scaler *scaler, struct visit *visit, struct optimizer *optimizer,
                       bool stepped) {
    if (!visit->optimizer) {
        visit->optimizer = object_retain(optimizer);
        scaler->visit_count++;
    }
    visit->stepped = stepped;
    visit->clearings = optimizer->clearings;
}

/* Gradients made since a clearing are scaled again. */
static bool is_unscaled(const struct visit *visit) {
    return visit->optimizer && visit->clearings == visit->optimizer->clearings;
}

hst_status hst_scaler_unscale(hst_ctx *c, hst_scaler *scaler, hst_optim *optim) {
    if (!scaler_accepts(c, __func__, scaler) || !optim_accepts(c, __func__, optim) ||
        !scaler->options.enabled) {
        return hst_error(c);
    }
    if (optim->wrapping) {
        scaled_optim_unscale(c, __func__, scaler, optim);
        return hst_error(c);
    }
    struct visit *visit = find_visit(c, __func__, scaler, optim->optimizer);
    if (visit && (visit->stepped || is_unscaled(visit))) {
        return context_fail(c, HST_ERR_STATE, __func__,
                            "this optimizer was already %s since the last update",
                            visit->stepped ? "stepped" : "unscaled");
    }
    scaling_unscale(c, __func__, &scaler->scaling, optim->optimizer);
    if (visit && context_ok(c)) {
        note_visit(scaler, visit, optim->optimizer, false);
    }
    return hst_error(c);
}

hst_status hst_scaler_step(hst_ctx *c, hst_scaler *scaler, hst_optim *optim) {
    if (!scaler_accepts(c, __func__, scaler) || !optim_accepts(c, __func__, optim)) {
        return hst_error(c);
    }
    if (optim->wrapping) {
        return context_fail(c, HST_ERR_ARGUMENT, __func__,
                            "this optimizer is wrapped in a scaler already; use hst_optim_step()");
    }
    if (!scaler->options.enabled) {
        return hst_optim_step(c, optim);
    }
    struct visit *visit = find_visit(c, __func__, scaler, optim->optimizer);
    if (!visit || visit->stepped) {
        return context_fail(c, HST_ERR_STATE, __func__,
                            "this optimizer was already stepped since the last update");
    }
    scaling_step(c, __func__, &scaler->scaling, optim->optimizer, is_unscaled(visit));
    if (context_ok(c)) {
        note_visit(scaler, visit, optim->optimizer, true);
    }
    return hst_error(c);
}

void scaler_advance(hst_ctx *c, hst_scaler *scaler, struct tensors found, hst_tensor *bad_loss) {
    const hst_scaler_options *options = &scaler->options;
    op_update_scale_(c, scaler->scaling.scale, scaler->counters, found, bad_loss,
                     options->dynamic ? options->growth_factor : 1,
                     options->dynamic ? options->backoff_factor : 1, options->growth_interval,
                     options->hysteresis, options->min_scale);
}

hst_status hst_scaler_update(hst_ctx *c, hst_scaler *scaler) {
    if (!scaler_accepts(c, __func__, scaler) || !scaler->options.enabled) {
        return hst_error(c);
    }
    if (scaler->visit_count == 0) {
        return context_fail(c, HST_ERR_STATE, __func__,
                            "no optimizer was unscaled or stepped since the last update");
    }
    hst_scope scope = hst_scope_begin(c);
    hst_tensor **found = scope_allocate(c, __func__, scaler->visit_count, sizeof(void *));
    for (int64_t i = 0; found && i < scaler->visit_count; i++) {
        found[i] = scaler->visits[i].optimizer->found;
    }
    scaler_advance(c, scaler, (struct tensors){found, scaler->visit_count},
                   scaler->scaling.bad_loss);
    if (op_fill_(c, scaler->scaling.bad_loss, hst_int(0)) == HST_OK) {
        forget_visits(scaler);
    }
    hst_scope_end(c, scope);
    return hst_error(c);
}

double hst_scaler_get_scale(hst_ctx *c, hst_scaler *scaler) {
    return scaler_accepts(c, __func__, scaler) ? hst_item(c, scaler->scaling.scale) : NAN;
}

bool hst_scaler_is_stuck(hst_ctx *c, hst_scaler *scaler) {
    int64_t counters[SCALER_COUNTER_COUNT];
    return scaler_accepts(c, __func__, scaler) &&
           hst_tensor_read(c, scaler->counters, counters, SCALER_COUNTER_COUNT, HST_I64) ==
               HST_OK &&
           counters[SCALER_IS_STUCK];
}
