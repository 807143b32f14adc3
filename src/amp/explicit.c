/* The scaler's explicit form. Each optimizer goes from ready to unscaled to stepped, and an update
 * makes all ready again. */
#include "amp/scaler.h"
#include "generated/op_functions.h"

#include <halfstep/autograd.h>

static struct visit *find_visit(const hst_scaler *scaler, const struct optimizer *optimizer) {
    for (int64_t i = 0; i < scaler->visit_count; i++) {
        if (scaler->visits[i].optimizer == optimizer) {
            return &scaler->visits[i];
        }
    }
    return NULL;
}

/* Gradients made since a clearing are scaled again. */
static bool is_unscaled(const hst_scaler *scaler, const struct optimizer *optimizer) {
    const struct visit *visit = find_visit(scaler, optimizer);
    return visit && visit->clearings == optimizer->clearings;
}

/* Checks that the optimizers have yet to step, joins them on their device, and makes room for their
 * visits. */
static bool admit(hst_ctx *c, const char *origin, hst_scaler *scaler,
                  struct optimizers optimizers) {
    if (seats_any_taken(scaler)) {
        context_fail(
            c, HST_ERR_STATE, origin,
            "this scaler wraps an optimizer, whose steps move the scale; pass the wrapper, "
            "wrap this optimizer too, or give it another scaler");
    }
    for (int64_t i = 0; i < optimizers.count; i++) {
        const struct visit *visit = find_visit(scaler, optimizers.at[i]);
        if (visit && visit->stepped) {
            context_fail(c, HST_ERR_STATE, origin,
                         "this optimizer was already stepped since the last update");
        }
    }
    scaler_place_with(c, origin, scaler, optimizers);
    return context_ok(c) &&
           context_reserve(c, origin, &scaler->visits, &scaler->visit_capacity,
                           scaler->visit_count + optimizers.count, sizeof *scaler->visits);
}

/* With no gradient nothing was checked, so there is nothing for an update to go by. */
static void note_visits(hst_ctx *c, hst_scaler *scaler, struct optimizers optimizers,
                        bool stepped) {
    if (!context_ok(c) || !optimizers_have_gradients(optimizers)) {
        return;
    }
    for (int64_t i = 0; i < optimizers.count; i++) {
        struct visit *visit = find_visit(scaler, optimizers.at[i]);
        if (!visit) {
            visit = &scaler->visits[scaler->visit_count++];
            visit->optimizer = object_retain(optimizers.at[i]);
        }
        visit->stepped = stepped;
        visit->clearings = optimizers.at[i]->clearings;
    }
}

static void unscale(hst_ctx *c, const char *origin, hst_scaler *scaler,
                    struct optimizers optimizers) {
    scaling_unscale(c, origin, scaler, &scaler->scaling, optimizers);
    note_visits(c, scaler, optimizers, false);
}

static bool any_is_unscaled(const hst_scaler *scaler, struct optimizers optimizers) {
    bool found = false;
    for (int64_t i = 0; i < optimizers.count; i++) {
        found = found || is_unscaled(scaler, optimizers.at[i]);
    }
    return found;
}

hst_status hst_scaler_unscale(hst_ctx *c, hst_scaler *scaler, hst_optim *optim) {
    if (!scaler_accepts(c, __func__, scaler) || !optim_accepts(c, __func__, optim) ||
        !scaler->options.enabled) {
        return hst_error(c);
    }
    struct optimizers members = optim->members;
    if (optim->wrapping) {
        scaled_optim_unscale(c, __func__, scaler, optim);
    } else if (!admit(c, __func__, scaler, members) || any_is_unscaled(scaler, members)) {
        context_fail(c, HST_ERR_STATE, __func__,
                     "this optimizer was already unscaled since the last update");
    } else {
        losses_blame(c, scaler, members, scaler->scaling.bad_loss);
        unscale(c, __func__, scaler, members);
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
    struct optimizers members = optim->members;
    if (!admit(c, __func__, scaler, members)) {
        return hst_error(c);
    }
    losses_blame(c, scaler, members, scaler->scaling.bad_loss);
    /* A member may have been unscaled through its own handle. The others then follow it. */
    bool was_unscaled = any_is_unscaled(scaler, members);
    for (int64_t i = 0; i < members.count; i++) {
        if (!was_unscaled) {
            op_fill_(c, members.at[i]->found, hst_int(0));
        } else if (!is_unscaled(scaler, members.at[i])) {
            unscale(c, __func__, scaler, (struct optimizers){&members.at[i], 1});
        }
    }
    scaling_step(c, __func__, scaler, &scaler->scaling, members, was_unscaled);
    note_visits(c, scaler, members, true);
    return hst_error(c);
}

hst_status hst_scaler_update(hst_ctx *c, hst_scaler *scaler) {
    if (!scaler_accepts(c, __func__, scaler) || !scaler->options.enabled) {
        return hst_error(c);
    }
    if (scaler->visit_count == 0 && !seats_any_stepped(scaler)) {
        return context_fail(
            c, HST_ERR_STATE, __func__,
            "no optimizer with gradients was unscaled or stepped since the last update");
    }
    scaler_advance(c, scaler);
    if (context_ok(c)) {
        losses_forget(scaler);
    }
    return hst_error(c);
}
