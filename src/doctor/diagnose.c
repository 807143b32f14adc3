/* A diagnosis: a pass in f32, one under the policy, a search, and the verdict on them. */
#include "autocast/autocast.h"
#include "autocast/policy.h"
#include "core/list.h"
#include "doctor/diagnosis.h"
#include "nn/layer.h"

#include <halfstep/halfstep.h>

#include <stdio.h>

static const char origin[] = "hst_diagnose";

DEFINE_OPTIONS(hst_diagnose_options, .scale = 0)

/* -inf from outside is a mask only to the ops that take masks. */
static bool is_bad_input(const struct source *culprit) {
    return culprit->kind == SOURCE_INPUT || culprit->kind == SOURCE_WEIGHT ||
           (culprit->mask_is_outside && !op_takes_masks(culprit->op));
}

static void point_at(struct diagnosis *d, const char *module, const char *op, hst_phase phase) {
    d->culprit = (struct source){
        .module = module, .phase = phase, .input = HST_DTYPE_NONE, .result = d->patient->dtype};
    snprintf(d->culprit.op, sizeof d->culprit.op, "%s", op);
}

/* The first site in backward where, at this scale, most of what f32 keeps turned to zero. */
static bool blame_underflow(hst_ctx *c, struct diagnosis *d) {
    const hst_census *in_f32 = d->patient->census;
    int64_t first_turn = INT64_MAX;
    for (int64_t i = 0; d->patient->dtype == HST_F16 && i < d->first.census->site_count; i++) {
        const struct site *site = &d->first.census->sites[i];
        int64_t twin = census_find(in_f32, site->module, site->op);
        if (twin < 0 || !site->gradients.low || site->gradients.turn > first_turn) {
            continue;
        }
        struct histogram got = flow_read(c, &site->gradients);
        struct histogram wanted = flow_read(c, &in_f32->sites[twin].gradients);
        double kept = (double)histogram_below(&got, INT16_MAX) / (double)histogram_total(&got);
        double there =
            (double)histogram_below(&wanted, INT16_MAX) / (double)histogram_total(&wanted);
        if (kept < there / 2) {
            first_turn = site->gradients.turn;
            point_at(d, site->module, site->op, HST_PHASE_BACKWARD);
            d->magnitude = histogram_largest(&wanted) * d->first.scale;
        }
    }
    return first_turn < INT64_MAX;
}

static void blame_rounding(struct diagnosis *d) {
    const struct drift *drift = &d->patient->drift;
    double most = -1;
    point_at(d, "", "unknown", HST_PHASE_FORWARD);
    for (const struct drift_step *step = drift->steps; step < drift->steps + drift->compared;
         step++) {
        if (step->added > most) {
            most = step->added;
            point_at(d, step->module, op_title(op_of_handle(step->op)), HST_PHASE_FORWARD);
        }
    }
}

/* A node bears an inner op's name, and the user knows the op by the outer one. */
static void name_as_called(struct diagnosis *d) {
    const hst_census *census = d->first.census;
    int64_t index = census_find(census, d->culprit.module, d->culprit.op);
    if (index >= 0 && d->culprit.phase == HST_PHASE_BACKWARD) {
        snprintf(d->culprit.op, sizeof d->culprit.op, "%s", census->sites[index].op);
    }
}

static void find_cause(hst_ctx *c, struct patient *patient, struct diagnosis *d, bool has_scale) {
    bool needs_no_rule =
        outcome_is_good(&d->repair.outcome) &&
        strcmp(hst_policy_json(c, d->repair.policy), hst_policy_json(c, d->first.policy)) == 0;
    if (d->outcome.has_culprit) {
        d->kind = FAULT_OVERFLOW;
        d->cause = needs_no_rule ? CAUSE_SCALE_TOO_HIGH : CAUSE_NEEDS_F32;
        d->culprit = d->outcome.culprit;
        d->magnitude = trial_magnitude(c, patient, d->first, &d->culprit);
        return;
    }
    /* Some small gradients always vanish at a scale of 1, which is what scalers are for. */
    bool is_usual = !has_scale && needs_no_rule && d->outcome.cosine >= LEAST_COSINE;
    if (outcome_is_good(&d->outcome) || is_usual) {
        return;
    }
    d->kind = blame_underflow(c, d) || needs_no_rule ? FAULT_UNDERFLOW : FAULT_ROUNDING;
    d->cause = needs_no_rule ? CAUSE_SCALE_TOO_LOW : CAUSE_NEEDS_F32;
    if (!d->culprit.module) {
        blame_rounding(d);
    }
}

/* The model's own cast to 16 bits overflows in the pass in f32 too, yet precision is the cause. */
static bool blame_own_cast(hst_ctx *c, struct patient *patient, struct diagnosis *d,
                           const struct source *in_f32) {
    if (in_f32->kind != SOURCE_MADE || in_f32->result != HST_F16 || !d->outcome.has_culprit ||
        d->outcome.culprit.module != in_f32->module ||
        strcmp(d->outcome.culprit.op, in_f32->op) != 0) {
        return false;
    }
    find_cause(c, patient, d, true);
    return d->magnitude >= F16_OVERFLOW;
}

static hst_report *diagnose(hst_ctx *c, struct patient *patient, hst_diagnose_options options) {
    struct outcome in_f32 = trial_in_f32(c, patient);
    int64_t count = patient->parameters->count;
    struct diagnosis d = {
        .patient = patient,
        .first = {options.policy, options.scale > 0 ? options.scale : 1,
                  hst_census_new(c, patient->parameters), true,
                  scope_allocate(c, origin, count, sizeof(double))},
        .loss_in_f32 = in_f32.loss,
        .magnitude = NAN,
    };
    for (int64_t i = 0; context_ok(c) && i < count; i++) {
        d.first.gradient_errors[i] = NAN;
    }
    patient->gradients = in_f32.has_culprit ? NULL : patient->gradients;
    d.outcome = trial_take(c, patient, d.first);
    d.repair = repair_search(c, patient, d.first, d.outcome);
    if (!context_ok(c)) {
        return NULL;
    }
    if (!in_f32.has_culprit) {
        find_cause(c, patient, &d, options.scale > 0);
    } else if (!blame_own_cast(c, patient, &d, &in_f32.culprit)) {
        d.kind = FAULT_OVERFLOW;
        d.cause = is_bad_input(&in_f32.culprit) ? CAUSE_BAD_INPUT : CAUSE_IN_F32_TOO;
        d.culprit = in_f32.culprit;
        d.magnitude = d.cause == CAUSE_IN_F32_TOO && d.culprit.is_negative ? INFINITY : NAN;
    }
    if (d.kind != FAULT_NONE) {
        name_as_called(&d);
    }
    return report_new(c, &d, options.census ? options.census : d.first.census);
}

hst_report *hst_diagnose_with(hst_ctx *c, hst_list *parameters, hst_dtype dtype,
                              hst_loss_callback forward, void *user,
                              const hst_diagnose_options *given) {
    READ_OPTIONS(c, origin, hst_diagnose_options, options, given);
    if (!dtype_is_low(dtype)) {
        context_fail(c, HST_ERR_TYPE, origin, "dtype must be f16 or bf16");
    } else if (!forward) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "forward is NULL");
    } else if (!(options.scale >= 0 && options.scale <= FLT_MAX)) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "scale must be positive, not %g", options.scale);
    } else if (options.census) {
        context_accepts(c, origin, "census", options.census, &census_class);
    }
    hst_scope scope = hst_grad_mode_begin(c, true);
    options.policy = options.policy ? options.policy : hst_autocast_policy(c);
    struct patient patient = {
        .dtype = dtype, .forward = forward, .user = user, .census = hst_census_new(c, parameters)};
    hst_report *report = NULL;
    if (policy_accepts(c, origin, options.policy) && patient.census->parameters->count == 0) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "no parameter requires a gradient");
    } else if (context_ok(c)) {
        /* Its passes are no part of what the caller's observers are counting. */
        modes_set_observer(c, NULL);
        autocast_switch_off(c);
        patient.parameters = patient.census->parameters;
        report = diagnose(c, &patient, options);
    }
    trail_free(&patient.trail);
    drift_free(&patient.drift);
    return hst_scope_return(c, scope, report);
}

hst_report *hst_diagnose(hst_ctx *c, hst_list *parameters, hst_dtype dtype,
                         hst_loss_callback forward, void *user) {
    return hst_diagnose_with(c, parameters, dtype, forward, user, NULL);
}
