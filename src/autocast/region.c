/* Opening autocast regions, and asking about them. */
#include "autocast/autocast.h"
#include "autocast/policy.h"

bool autocast_accepts_region(hst_ctx *c, const char *origin, hst_dtype dtype,
                             const hst_policy *policy) {
    if (!dtype_fits_f32(dtype)) {
        context_fail(c, HST_ERR_TYPE, origin,
                     "the type must be f16, bf16, or f32 for no autocast, but is %s",
                     hst_dtype_name(dtype));
    }
    return policy ? policy_accepts(c, origin, policy) : context_ok(c);
}

void autocast_enter(hst_ctx *c, hst_dtype dtype, hst_policy *policy) {
    c->modes.autocast = dtype;
    c->modes.pin.active = false;
    c->modes.is_in_composite = false;
    if (policy) {
        modes_set_policy(c, policy);
    }
}

static hst_scope begin(hst_ctx *c, const char *origin, hst_dtype dtype, hst_policy *policy) {
    hst_scope scope =
        autocast_accepts_region(c, origin, dtype, policy) ? scope_begin(c, SCOPE_AUTOCAST) : 0;
    if (scope) {
        autocast_enter(c, dtype, policy);
    }
    return scope;
}

hst_scope hst_autocast_begin(hst_ctx *c, hst_dtype dtype) {
    return begin(c, __func__, dtype, NULL);
}

hst_scope hst_autocast_policy_begin(hst_ctx *c, hst_dtype dtype, hst_policy *policy) {
    return begin(c, __func__, dtype, policy);
}

hst_dtype hst_autocast_dtype(hst_ctx *c) {
    return c ? c->modes.autocast : HST_DTYPE_NONE;
}

hst_policy *hst_autocast_policy(hst_ctx *c) {
    return c && c->modes.policy ? scope_share(c, c->modes.policy) : hst_policy_new(c, HST_O1);
}
