/* The autocast layer of a call. It picks types; a cast is only the fallback for kernels that cannot
 * convert as they read. */
#ifndef AUTOCAST_AUTOCAST_H
#define AUTOCAST_AUTOCAST_H

#include "dispatch/arguments.h"

static inline bool autocast_is_active(const hst_ctx *c) {
    return c->modes.autocast != HST_F32 || c->modes.pin.active;
}

/* Sets the call's precision from the op's own policy and the context's modes. */
bool autocast_choose(hst_ctx *c, struct call *call);

/* A kernel or a formula copes with mixed types only under its op's own policy. So if a rule chose
 * another, this casts the inputs, above autograd, and the op then runs with autocast off. */
bool autocast_obey_rule(hst_ctx *c, struct call *call);

/* Whether it is left to the op to bring about the types that were chosen. */
static inline bool autocast_is_pending(const struct call *call) {
    return call->precision.compute != HST_DTYPE_NONE && call->precision.policy == call->op->policy;
}

/* Casts the call's f32, f16 and bf16 inputs to its compute type, but for those that it writes. */
bool autocast_cast_inputs(hst_ctx *c, struct call *call);

/* At O2, replaces the caller's reference to an f32 result that the op could not write in 16 bits
 * itself with one to a rounded copy. */
void autocast_round_result(hst_ctx *c, const struct call *call, void **result);

/* For a user's function that declares the policy `declared`: `inputs` cast as a built-in op's would
 * be, in a list that the innermost scope owns. It switches autocast off. */
hst_list *autocast_function_inputs(hst_ctx *c, const char *name, const char *declared,
                                   hst_list *inputs);

/* These two change the modes until the innermost scope ends. */
void autocast_switch_off(hst_ctx *c);
void autocast_pin(hst_ctx *c, enum op_policy policy, struct precision precision);

/* Checks the arguments of a region, and puts them in force until the innermost scope ends. */
bool autocast_accepts_region(hst_ctx *c, const char *origin, hst_dtype dtype,
                             const hst_policy *policy);
void autocast_enter(hst_ctx *c, hst_dtype dtype, hst_policy *policy);

#endif
