#include "autocast/autocast.h"

#include "generated/op_functions.h"

#include <halfstep/autocast.h>

hst_scope hst_autocast_begin(hst_ctx *c, hst_dtype dtype) {
    if (!dtype_fits_f32(dtype)) {
        context_fail(c, HST_ERR_TYPE, __func__,
                     "the type must be f16, bf16, or f32 for no autocast, but is %s",
                     hst_dtype_name(dtype));
    }
    hst_scope scope = scope_begin(c, SCOPE_AUTOCAST);
    if (scope) {
        autocast_switch_off(c);
        c->modes.autocast = dtype;
    }
    return scope;
}

hst_dtype hst_autocast_dtype(hst_ctx *c) {
    return c ? c->modes.autocast : HST_DTYPE_NONE;
}

void autocast_switch_off(hst_ctx *c) {
    c->modes.autocast = HST_F32;
    c->modes.pin.active = false;
}

void autocast_pin(hst_ctx *c, enum op_policy policy, struct precision precision) {
    c->modes.autocast = HST_F32;
    c->modes.pin = (struct pin){true, (int)policy, precision.compute, precision.result};
}

/* The widest floating type among the inputs, or HST_DTYPE_NONE if there is none. */
static hst_dtype widest_float(const struct call *call) {
    hst_dtype widest = HST_DTYPE_NONE;
    for (int index = 0; index < call->op->input_count; index++) {
        struct tensors tensors = unbox_tensors(&call->arguments[index]);
        for (int64_t i = 0; i < tensors.count; i++) {
            hst_dtype dtype = tensors.at[i]->array.dtype;
            widest = dtype_is_float(dtype) ? dtype_promote(widest, dtype) : widest;
        }
    }
    return widest;
}

bool autocast_choose(hst_ctx *c, struct call *call) {
    const struct op *op = call->op;
    if (op->form != FORM_FUNCTIONAL || op->policy == POLICY_FOLLOW) {
        return true;
    }
    hst_dtype widest = widest_float(call);
    if (!dtype_fits_f32(widest)) {
        return true;
    }
    const struct pin *pin = &c->modes.pin;
    if (pin->active) {
        if ((int)op->policy == pin->policy) {
            call->precision = (struct precision){pin->compute, pin->result, op->policy};
        }
        return true;
    }
    if (op->policy == POLICY_REFUSE_F16 && c->modes.autocast == HST_F16) {
        context_fail(c, HST_ERR_TYPE, op_title(op),
                     "its gradient is not safe in an f16 region; use %s_with_logits, or switch "
                     "autocast off round it",
                     op_title(op));
        return false;
    }
    hst_dtype compute = HST_F32;
    if (op->policy == POLICY_LOW) {
        compute = c->modes.autocast;
    } else if (op->policy == POLICY_PROMOTE) {
        compute = widest;
    }
    call->precision = (struct precision){compute, compute, op->policy};
    return true;
}

static hst_tensor *cast_to_compute(hst_ctx *c, const struct call *call, int index,
                                   hst_tensor *tensor) {
    (void)index;
    return dtype_fits_f32(tensor->array.dtype) ? op_to(c, tensor, call->precision.compute) : tensor;
}

bool autocast_cast_inputs(hst_ctx *c, struct call *call) {
    return call_rewrite_tensors(c, call, call->op->tensor_inputs, cast_to_compute);
}
