/* The autocast layer of a call. It picks types; a cast is only the fallback for kernels that cannot
 * convert as they read. */
#ifndef AUTOCAST_AUTOCAST_H
#define AUTOCAST_AUTOCAST_H

#include "dispatch/arguments.h"

static inline bool autocast_is_active(const hst_ctx *c) {
    return c->modes.autocast != HST_F32 || c->modes.pin.active;
}

/* Sets the call's precision from the op's policy and the context's modes. */
bool autocast_choose(hst_ctx *c, struct call *call);

/* Casts the call's f32, f16 and bf16 inputs to its compute type. */
bool autocast_cast_inputs(hst_ctx *c, struct call *call);

/* These two change the modes until the innermost scope ends. */
void autocast_switch_off(hst_ctx *c);
void autocast_pin(hst_ctx *c, enum op_policy policy, struct precision precision);

#endif
