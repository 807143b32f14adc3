/* The public calls on an optimizer, plain, joined or wrapped. */
#include "optim/optim.h"

#include <halfstep/autograd.h>

#include <math.h>
#include <stdlib.h>

static void destroy_optim(void *object) {
    hst_optim *optim = object;
    for (int64_t i = 0; i < optim->members.count; i++) {
        object_release(optim->members.at[i]);
    }
    free((void *)optim->members.at);
    object_release(optim->wrapper);
}

struct object_class optim_class = {
    .name = "optimizer", .size = sizeof(hst_optim), .destroy = destroy_optim};

hst_optim *optim_over(hst_ctx *c, const char *origin, struct optimizers members) {
    hst_optim *optim = scope_adopt(c, object_new(c, &optim_class, origin));
    struct optimizer **at =
        optim ? context_allocate(c, origin, members.count, sizeof(void *)) : NULL;
    if (!at) {
        return NULL;
    }
    for (int64_t i = 0; i < members.count; i++) {
        at[i] = object_retain(members.at[i]);
    }
    optim->members = (struct optimizers){at, members.count};
    return optim;
}

hst_status hst_optim_backward(hst_ctx *c, hst_optim *optim, hst_tensor *loss, double weight) {
    if (!optim_accepts(c, __func__, optim) || !tensor_accepts(c, __func__, "loss", loss)) {
        return hst_error(c);
    }
    if (array_count(&loss->array) != 1) {
        return context_fail(c, HST_ERR_SHAPE, __func__, "the loss must have one element, but is %s",
                            describe_array(&loss->array).text);
    }
    if (!isfinite(weight)) {
        return context_fail(c, HST_ERR_ARGUMENT, __func__, "the weight is %g", weight);
    }
    if (optim->wrapping) {
        optim->wrapping->backward(c, optim, loss, weight);
    } else {
        optimizers_backward(c, __func__, optim->members, loss, weight);
    }
    return hst_error(c);
}

hst_status hst_optim_step(hst_ctx *c, hst_optim *optim) {
    if (optim_accepts(c, __func__, optim)) {
        hst_scope scope = scope_begin_bookkeeping(c, false);
        if (optim->wrapping) {
            optim->wrapping->step(c, optim);
        } else {
            optimizers_step(c, optim->members);
        }
        hst_scope_end(c, scope);
    }
    return hst_error(c);
}

hst_status hst_optim_zero_grad(hst_ctx *c, hst_optim *optim) {
    struct optimizers members = optim_members(c, __func__, optim);
    for (int64_t i = 0; i < members.count; i++) {
        optimizer_clear_gradients(members.at[i]);
    }
    return hst_error(c);
}

hst_status hst_optim_backward_step(hst_ctx *c, hst_optim *optim, hst_tensor *loss) {
    hst_optim_backward(c, optim, loss, 1);
    hst_optim_step(c, optim);
    return hst_optim_zero_grad(c, optim);
}
