#include "autocast/autocast.h"

#include "autocast/policy.h"
#include "core/list.h"
#include "dispatch/registry.h"
#include "generated/op_functions.h"

void autocast_switch_off(hst_ctx *c) {
    c->modes.autocast = HST_F32;
    c->modes.pin.active = false;
}

void autocast_pin(hst_ctx *c, enum op_policy policy, struct precision precision) {
    c->modes.autocast = HST_F32;
    c->modes.pin = (struct pin){true, (int)policy, precision.compute, precision.result};
}

static hst_dtype widened_by(hst_dtype widest, const hst_tensor *tensor) {
    return tensor && dtype_is_float(tensor->array.dtype)
               ? dtype_promote(widest, tensor->array.dtype)
               : widest;
}

/* The widest floating type among the inputs, or HST_DTYPE_NONE if there is none. */
static hst_dtype widest_float(const struct call *call) {
    hst_dtype widest = HST_DTYPE_NONE;
    for (int index = 0; index < call->op->input_count; index++) {
        struct tensors tensors = unbox_tensors(&call->arguments[index]);
        for (int64_t i = 0; i < tensors.count; i++) {
            widest = widened_by(widest, tensors.at[i]);
        }
    }
    return widest;
}

static bool names_its_type(const struct call *call) {
    for (int index = 0; index < call->op->input_count; index++) {
        if (call->op->arguments[index].type == ARGUMENT_DTYPE &&
            unbox_dtype(&call->arguments[index]) != HST_DTYPE_NONE) {
            return true;
        }
    }
    return false;
}

/* What a rule forces the call to, or POLICY_FOLLOW. The plumbing of a composite is its own affair:
 * a rule for mul is not about the mul in dropout. */
static enum op_policy ruling(hst_ctx *c, const struct call *call) {
    const struct op *op = call->op;
    if (!c->modes.policy || c->modes.pin.active ||
        (c->modes.is_in_composite && !is_cast_by_table(op->policy))) {
        return POLICY_FOLLOW;
    }
    enum op_policy forced = policy_lookup(c, c->modes.policy, op->name, op->policy);
    return forced != POLICY_FOLLOW && names_its_type(call) ? POLICY_FOLLOW : forced;
}

static hst_dtype compute_type(const hst_ctx *c, enum op_policy policy, hst_dtype widest) {
    return policy == POLICY_LOW ? c->modes.autocast : policy == POLICY_PROMOTE ? widest : HST_F32;
}

/* Only a rule that asks for f32 lifts a refusal. */
static bool is_refused(const hst_ctx *c, enum op_policy own, enum op_policy forced) {
    return own == POLICY_REFUSE_F16 && forced != POLICY_F32 && c->modes.autocast == HST_F16;
}

static void fail_as_unsafe(hst_ctx *c, const char *name) {
    context_fail(c, HST_ERR_TYPE, name,
                 "it is not safe in an f16 region; switch autocast off round it");
}

static void fail_as_refused(hst_ctx *c, const struct op *op) {
    if (op_is_defined(op)) {
        fail_as_unsafe(c, op_title(op));
    } else {
        context_fail(c, HST_ERR_TYPE, op_title(op),
                     "its gradient is not safe in an f16 region; use %s_with_logits, or switch "
                     "autocast off round it",
                     op_title(op));
    }
}

static bool is_rounded_at_o2(const hst_ctx *c, const struct call *call) {
    return call->op->is_low_at_o2 && c->modes.policy && c->modes.policy->level == HST_O2 &&
           !names_its_type(call);
}

static void take_pinned_types(const struct pin *pin, struct call *call) {
    const struct op *op = call->op;
    if ((int)op->policy == pin->policy) {
        bool stays_f32 = op->policy == POLICY_F32 && !op->is_low_at_o2;
        call->precision =
            (struct precision){pin->compute, stays_f32 ? HST_F32 : pin->result, op->policy};
    }
}

bool autocast_choose(hst_ctx *c, struct call *call) {
    const struct op *op = call->op;
    if (op->form != FORM_FUNCTIONAL) {
        return true;
    }
    enum op_policy forced = ruling(c, call);
    enum op_policy policy = forced == POLICY_FOLLOW ? op->policy : forced;
    hst_dtype widest = policy == POLICY_FOLLOW ? HST_DTYPE_NONE : widest_float(call);
    if (!dtype_fits_f32(widest)) {
        return context_ok(c);
    }
    if (c->modes.pin.active) {
        take_pinned_types(&c->modes.pin, call);
        return true;
    }
    if (is_refused(c, op->policy, forced)) {
        fail_as_refused(c, op);
        return false;
    }
    hst_dtype compute = compute_type(c, policy, widest);
    bool is_rounded = forced == POLICY_FOLLOW && is_rounded_at_o2(c, call);
    call->precision = (struct precision){compute, is_rounded ? c->modes.autocast : compute, policy};
    return context_ok(c);
}

/* An op that reads any type and is told which to return, as embedding_bag is, needs no cast. One
 * would copy its whole table, and make the gradient dense. */
static bool ask_for_result_type(struct call *call) {
    const struct op *op = call->op;
    for (int index = 0; op->converts && op->policy == POLICY_FOLLOW && index < op->input_count;
         index++) {
        if (op->arguments[index].type == ARGUMENT_DTYPE) {
            call->arguments[index] = box_dtype(call->precision.compute);
            return true;
        }
    }
    return false;
}

bool autocast_obey_rule(hst_ctx *c, struct call *call) {
    if (call->precision.compute == HST_DTYPE_NONE || autocast_is_pending(call)) {
        return true;
    }
    autocast_switch_off(c);
    return ask_for_result_type(call) || autocast_cast_inputs(c, call);
}

static hst_tensor *cast_to_compute(hst_ctx *c, const struct call *call, int index,
                                   hst_tensor *tensor) {
    bool is_cast = dtype_fits_f32(tensor->array.dtype) && !call->op->arguments[index].written;
    return is_cast ? op_to(c, tensor, call->precision.compute) : tensor;
}

bool autocast_cast_inputs(hst_ctx *c, struct call *call) {
    return call_rewrite_tensors(c, call, call->op->tensor_inputs, cast_to_compute);
}

void autocast_round_result(hst_ctx *c, const struct call *call, void **result) {
    hst_tensor *wide = *result;
    if (call->op->is_low_at_o2 && dtype_is_low(call->precision.result) && wide &&
        wide->array.dtype == HST_F32) {
        *result = object_retain(op_to(c, wide, call->precision.result));
        object_release(wide);
    }
}

hst_list *autocast_function_inputs(hst_ctx *c, const char *name, const char *declared,
                                   hst_list *inputs) {
    enum op_policy own = op_policy_named(c, name, declared);
    hst_dtype widest = HST_DTYPE_NONE;
    for (int64_t i = 0; i < inputs->count; i++) {
        widest = widened_by(widest, list_tensor_at(inputs, i));
    }
    if (own == POLICY_FOLLOW || c->modes.autocast == HST_F32 || !dtype_fits_f32(widest)) {
        return inputs;
    }
    /* Its name is no op's, so only the rules for every op concern it. */
    enum op_policy forced =
        c->modes.policy ? policy_lookup(c, c->modes.policy, EVERY_CAST_OP, own) : POLICY_FOLLOW;
    if (is_refused(c, own, forced)) {
        fail_as_unsafe(c, name);
    }
    hst_dtype compute = compute_type(c, forced == POLICY_FOLLOW ? own : forced, widest);
    autocast_switch_off(c);
    hst_list *cast = hst_list_new(c);
    for (int64_t i = 0; i < inputs->count; i++) {
        hst_value value = inputs->entries[i].value;
        hst_tensor *tensor = list_tensor_at(inputs, i);
        if (tensor && dtype_fits_f32(tensor->array.dtype)) {
            value = box_tensor(op_to(c, tensor, compute));
        }
        hst_list_append(c, cast, inputs->entries[i].name, &value);
    }
    return cast;
}
