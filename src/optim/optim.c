/* The public calls on an optimizer, plain or wrapped. */
#include "optim/optimizer.h"

#include <halfstep/autograd.h>

#include <math.h>

static void destroy_optim(void *object) {
    hst_optim *optim = object;
    object_release(optim->optimizer);
    object_release(optim->wrapper);
}

struct object_class optim_class = {
    .name = "optimizer", .size = sizeof(hst_optim), .destroy = destroy_optim};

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
        optimizer_backward(c, __func__, optim->optimizer, loss, weight);
    }
    return hst_error(c);
}

hst_status hst_optim_step(hst_ctx *c, hst_optim *optim) {
    if (optim_accepts(c, __func__, optim)) {
        hst_scope scope = hst_no_grad_begin(c);
        if (optim->wrapping) {
            optim->wrapping->step(c, optim);
        } else {
            optimizer_step(c, optim->optimizer);
        }
        hst_scope_end(c, scope);
    }
    return hst_error(c);
}

hst_status hst_optim_zero_grad(hst_ctx *c, hst_optim *optim) {
    if (optim_accepts(c, __func__, optim)) {
        optimizer_clear_gradients(optim->optimizer);
    }
    return hst_error(c);
}

hst_status hst_optim_backward_step(hst_ctx *c, hst_optim *optim, hst_tensor *loss) {
    hst_optim_backward(c, optim, loss, 1);
    hst_optim_step(c, optim);
    return hst_optim_zero_grad(c, optim);
}
