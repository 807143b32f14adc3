/* The scaler's wrapping form. Several wrappers may share a scaler and move its scale at any time,
 * so each copies the scale at its first backward and keeps it until its gradients are cleared. */
#include "amp/scaler.h"
#include "generated/op_functions.h"

#include <halfstep/autograd.h>

enum stage {
    STAGE_CLEAR,
    STAGE_SCALED,
    STAGE_UNSCALED,
};

struct wrapper {
    struct object object;
    hst_scaler *scaler;
    struct scaling scaling;
    enum stage stage;
    uint64_t clearings; /* the optimizer's, when `stage` was last right */
};

static void destroy_wrapper(void *object) {
    struct wrapper *wrapper = object;
    object_release(wrapper->scaler);
    scaling_release(&wrapper->scaling);
}

static struct object_class wrapper_class = {
    .name = "wrapper of an optimizer", .size = sizeof(struct wrapper), .destroy = destroy_wrapper};

/* The gradients may have been cleared through any handle on the optimizer. */
static struct wrapper *current_wrapper(hst_optim *optim) {
    struct wrapper *wrapper = optim->wrapper;
    if (wrapper->clearings != optim->optimizer->clearings) {
        wrapper->clearings = optim->optimizer->clearings;
        wrapper->stage = STAGE_CLEAR;
    }
    return wrapper;
}

/* A loss that went through hst_scaler_scale() left its verdict with the scaler; that moves too. */
static void take_scale(hst_ctx *c, struct wrapper *wrapper) {
    if (wrapper->stage == STAGE_CLEAR) {
        const struct scaling *shared = &wrapper->scaler->scaling;
        op_copy_(c, wrapper->scaling.scale, shared->scale);
        op_copy_(c, wrapper->scaling.bad_loss, shared->bad_loss);
        if (op_fill_(c, shared->bad_loss, hst_int(0)) == HST_OK) {
            wrapper->stage = STAGE_SCALED;
        }
    }
}

static void backward(hst_ctx *c, hst_optim *optim, hst_tensor *loss, double weight) {
    static const char origin[] = "hst_optim_backward";
    struct wrapper *wrapper = current_wrapper(optim);
    if (wrapper->stage == STAGE_UNSCALED) {
        context_fail(c, HST_ERR_STATE, origin,
                     "the gradients are unscaled, so no more can be added before the step");
    }
    hst_scope scope = hst_grad_mode_begin(c, true);
    take_scale(c, wrapper);
    hst_tensor *scaled =
        hst_requires_grad(c, loss) ? scaling_scale_loss(c, origin, &wrapper->scaling, loss) : loss;
    optimizer_backward(c, origin, optim->optimizer, scaled, weight);
    hst_scope_end(c, scope);
}

static void step(hst_ctx *c, hst_optim *optim) {
    struct wrapper *wrapper = current_wrapper(optim);
    take_scale(c, wrapper);
    scaling_step(c, "hst_optim_step", &wrapper->scaling, optim->optimizer,
                 wrapper->stage == STAGE_UNSCALED);
    scaler_advance(c, wrapper->scaler, TENSORS(optim->optimizer->found), wrapper->scaling.bad_loss);
    hst_optim_zero_grad(c, optim);
}

static const struct optim_wrapping scaled_wrapping = {backward, step};

/* A disabled scaler leaves the gradients cleared as well, so switching it changes nothing else. */
static void unscaled_backward(hst_ctx *c, hst_optim *optim, hst_tensor *loss, double weight) {
    optimizer_backward(c, "hst_optim_backward", optim->optimizer, loss, weight);
}

static void unscaled_step(hst_ctx *c, hst_optim *optim) {
    optimizer_step(c, optim->optimizer);
    hst_optim_zero_grad(c, optim);
}

static const struct optim_wrapping disabled_wrapping = {unscaled_backward, unscaled_step};

void scaled_optim_unscale(hst_ctx *c, const char *origin, hst_scaler *scaler, hst_optim *optim) {
    struct wrapper *wrapper = current_wrapper(optim);
    if (wrapper->scaler != scaler) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "this optimizer is wrapped in another scaler");
    } else if (wrapper->stage == STAGE_UNSCALED) {
        context_fail(c, HST_ERR_STATE, origin,
                     "this optimizer was already unscaled since its last step");
    }
    take_scale(c, wrapper);
    scaling_unscale(c, origin, &wrapper->scaling, optim->optimizer);
    if (context_ok(c)) {
        wrapper->stage = STAGE_UNSCALED;
    }
}

hst_optim *hst_optim_scaled(hst_ctx *c, hst_optim *optim, hst_scaler *scaler) {
    if (!optim_accepts(c, __func__, optim) || !scaler_accepts(c, __func__, scaler)) {
        return NULL;
    }
    if (optim->wrapping) {
        context_fail(c, HST_ERR_ARGUMENT, __func__,
                     "this optimizer is wrapped in a scaler already");
    }
    hst_scope scope = hst_scope_begin(c);
    hst_optim *scaled = scope_adopt(c, object_new(c, &optim_class, __func__));
    struct wrapper *wrapper = object_new(c, &wrapper_class, __func__);
    if (scaled && wrapper) {
        scaled->optimizer = object_retain(optim->optimizer);
        scaled->wrapping = scaler->options.enabled ? &scaled_wrapping : &disabled_wrapping;
        scaled->wrapper = wrapper;
        wrapper->scaler = object_retain(scaler);
        scaling_init(c, &wrapper->scaling, 1);
    }
    return hst_scope_return(c, scope, scaled);
}
