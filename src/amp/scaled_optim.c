/* The scaler's wrapping form. Several wrappers may share a scaler and move its scale at any time,
 * so each copies the scale at its first backward and keeps it until its gradients are cleared. */
#include "amp/scaler.h"
#include "amp/state.h"
#include "generated/op_functions.h"

#include <halfstep/autograd.h>

#include <stdlib.h>

enum stage {
    STAGE_CLEAR,
    STAGE_SCALED,
    STAGE_UNSCALED,
};

struct wrapper {
    struct object object;
    hst_scaler *scaler;
    struct seat *seat;
    struct scaling scaling;
    hst_tensor *must_skip; /* f32: not 0 after a bad loss, or an overflow that an unscale found */
    enum stage stage;
    uint64_t *clearings; /* each member's, when the scale was taken */
};

static void destroy_wrapper(void *object) {
    struct wrapper *wrapper = object;
    object_release(wrapper->seat);
    object_release(wrapper->scaler);
    scaling_release(&wrapper->scaling);
    object_release(wrapper->must_skip);
    free(wrapper->clearings);
}

static struct object_class wrapper_class = {
    .name = "wrapper of an optimizer", .size = sizeof(struct wrapper), .destroy = destroy_wrapper};

/* The gradients may have been cleared through any handle on a member, or one by one. */
static struct wrapper *current_wrapper(hst_optim *optim) {
    struct wrapper *wrapper = optim->wrapper;
    struct optimizers members = optim->members;
    for (int64_t i = 0; i < members.count; i++) {
        if (wrapper->clearings[i] == members.at[i]->clearings &&
            optimizers_have_gradients((struct optimizers){&members.at[i], 1})) {
            return wrapper;
        }
    }
    wrapper->stage = STAGE_CLEAR;
    return wrapper;
}

static void place(hst_ctx *c, const char *origin, struct wrapper *wrapper,
                  struct optimizers members) {
    hst_tensor **const held[] = {&wrapper->scaling.scale, &wrapper->scaling.bad_loss,
                                 &wrapper->must_skip};
    scaler_place_with(c, origin, wrapper->scaler, members);
    place_held(c, origin, held, COUNT_OF(held), tensor_device(wrapper->scaler->counters));
}

/* Beginning a turn may move the scale. Gradients or a penalty that were made apart from the
 * wrapper, by hst_scaler_scale(), have the scale from before that. */
static void take_scale(hst_ctx *c, const char *origin, struct wrapper *wrapper,
                       struct optimizers members) {
    hst_scaler *scaler = wrapper->scaler;
    place(c, origin, wrapper, members);
    if (wrapper->stage == STAGE_CLEAR) {
        if (!scaler->feeds_losses && !optimizers_have_gradients(members)) {
            seat_begin_turn(c, scaler, wrapper->seat);
        }
        op_copy_(c, wrapper->scaling.scale, scaler->scaling.scale);
        losses_blame(c, scaler, members, wrapper->scaling.bad_loss);
        if (op_fill_(c, wrapper->must_skip, hst_int(0)) == HST_OK) {
            wrapper->stage = STAGE_SCALED;
        }
    }
    for (int64_t i = 0; i < members.count; i++) {
        wrapper->clearings[i] = members.at[i]->clearings;
    }
    seat_begin_turn(c, scaler, wrapper->seat);
}

static void backward(hst_ctx *c, hst_optim *optim, hst_tensor *loss, double weight) {
    static const char origin[] = "hst_optim_backward";
    struct wrapper *wrapper = current_wrapper(optim);
    if (wrapper->stage == STAGE_UNSCALED) {
        context_fail(c, HST_ERR_STATE, origin,
                     "the gradients are unscaled, so no more can be added before the step");
        return;
    }
    hst_scope scope = scope_begin_bookkeeping(c, true);
    take_scale(c, origin, wrapper, optim->members);
    wrapper->scaler->is_scale_used = true;
    bool is_recorded = hst_requires_grad(c, loss);
    hst_tensor *scaled =
        is_recorded ? scaling_multiply(c, loss, op_clone(c, wrapper->scaling.scale)) : loss;
    optimizers_backward(c, origin, optim->members, scaled, weight);
    op_find_non_finite(c, TENSORS(placed_on(c, loss, tensor_device(wrapper->must_skip))), NULL,
                       wrapper->must_skip);
    if (!wrapper->scaler->feeds_losses) {
        op_add_(c, wrapper->scaling.bad_loss, wrapper->must_skip, hst_int(1));
    }
    hst_scope_end(c, scope);
}

static void step(hst_ctx *c, hst_optim *optim) {
    static const char origin[] = "hst_optim_step";
    struct wrapper *wrapper = current_wrapper(optim);
    struct optimizers members = optim->members;
    take_scale(c, origin, wrapper, members);
    for (int64_t i = 0; i < members.count; i++) {
        op_copy_(c, members.at[i]->found, wrapper->must_skip);
    }
    scaling_step(c, origin, wrapper->scaler, &wrapper->scaling, members,
                 wrapper->stage == STAGE_UNSCALED);
    if (context_ok(c) && optimizers_have_gradients(members)) {
        seat_end_turn(c, wrapper->scaler, wrapper->seat);
        losses_forget(wrapper->scaler);
    }
    hst_optim_zero_grad(c, optim);
}

/* A disabled scaler leaves the gradients cleared as well, so switching it changes nothing else. */
static void unscaled_backward(hst_ctx *c, hst_optim *optim, hst_tensor *loss, double weight) {
    optimizers_backward(c, "hst_optim_backward", optim->members, loss, weight);
}

static void unscaled_step(hst_ctx *c, hst_optim *optim) {
    optimizers_step(c, optim->members);
    hst_optim_zero_grad(c, optim);
}

static hst_list *wrapper_state(hst_ctx *c, hst_optim *optim) {
    return hst_scaler_state(c, ((struct wrapper *)optim->wrapper)->scaler);
}

static void *prepare_load(hst_ctx *c, const char *origin, hst_optim *optim, const hst_list *state) {
    return scaler_prepare_load(c, origin, ((struct wrapper *)optim->wrapper)->scaler, state);
}

static void commit_load(void *loading) {
    scaler_commit_load(loading);
}

static const struct optim_wrapping scaled_wrapping = {backward,      step,         "scaler.",
                                                      wrapper_state, prepare_load, commit_load};
static const struct optim_wrapping disabled_wrapping = {
    unscaled_backward, unscaled_step, "scaler.", wrapper_state, prepare_load, commit_load};

void scaled_optim_unscale(hst_ctx *c, const char *origin, hst_scaler *scaler, hst_optim *optim) {
    struct wrapper *wrapper = current_wrapper(optim);
    struct optimizers members = optim->members;
    if (wrapper->scaler != scaler) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "this optimizer is wrapped in another scaler");
    } else if (wrapper->stage == STAGE_UNSCALED) {
        context_fail(c, HST_ERR_STATE, origin,
                     "this optimizer was already unscaled since its last step");
    }
    take_scale(c, origin, wrapper, members);
    scaling_unscale(c, origin, scaler, &wrapper->scaling, members);
    if (op_add_(c, wrapper->must_skip, members.at[0]->found, hst_int(1)) == HST_OK) {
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
    hst_optim *scaled = optim_over(c, __func__, optim->members);
    struct wrapper *wrapper = object_new(c, &wrapper_class, __func__);
    if (scaled && wrapper) {
        scaled->wrapping = scaler->options.enabled ? &scaled_wrapping : &disabled_wrapping;
        scaled->wrapper = wrapper;
        wrapper->scaler = object_retain(scaler);
        wrapper->seat = seats_take(c, __func__, scaler);
        scaling_init(c, &wrapper->scaling, 1);
        wrapper->must_skip = object_retain(op_zeros(c, EMPTY_INTS, HST_F32, HST_CPU));
        wrapper->clearings = context_allocate(c, __func__, optim->members.count, sizeof(uint64_t));
    }
    return hst_scope_return(c, scope, scaled);
}
