/* Scaling a loss, and unscaling the gradients that come of it. */
#include "amp/scaler.h"
#include "autograd/leaf.h"
#include "generated/op_functions.h"

#include <halfstep/autograd.h>

void scaling_init(hst_ctx *c, struct scaling *scaling, double scale) {
    scaling->scale = object_retain(op_full(c, EMPTY_INTS, hst_float(scale), HST_F32, HST_CPU));
    scaling->bad_loss = object_retain(op_zeros(c, EMPTY_INTS, HST_F32, HST_CPU));
}

void scaling_release(struct scaling *scaling) {
    object_release(scaling->scale);
    object_release(scaling->bad_loss);
}

hst_tensor *scaling_scale_loss(hst_ctx *c, const char *origin, const struct scaling *scaling,
                               hst_tensor *loss) {
    if (!dtype_is_float(loss->array.dtype)) {
        context_fail(c, HST_ERR_TYPE, origin, "the loss must be of a floating type, but is %s",
                     describe_array(&loss->array).text);
    }
    hst_scope scope = hst_scope_begin(c);
    hst_tensor *wide = op_to(c, loss, dtype_promote(loss->array.dtype, HST_F32));
    /* The graph keeps a copy, since the scale may move on before this loss runs backward. */
    hst_tensor *scaled = op_mul(c, wide, op_clone(c, scaling->scale));
    op_find_non_finite(c, TENSORS(loss), NULL, scaling->bad_loss);
    return hst_scope_return(c, scope, scaled);
}

void scaling_unscale(hst_ctx *c, const char *origin, const struct scaling *scaling,
                     struct optimizer *optimizer) {
    hst_scope scope = hst_no_grad_begin(c);
    struct step_lists lists;
    hst_tensor **wide = NULL;
    if (optimizer_gather(c, origin, optimizer, &lists)) {
        wide = scope_allocate(c, origin, lists.gradients.count, sizeof(void *));
    }
    if (wide) {
        /* Unscaled in 16 bits, a small gradient would vanish after all. */
        for (int64_t i = 0; i < lists.gradients.count; i++) {
            wide[i] = op_to(c, lists.gradients.at[i],
                            dtype_promote(lists.gradients.at[i]->array.dtype, HST_F32));
        }
        op_copy_(c, optimizer->found, scaling->bad_loss);
        op_unscale_(c, (struct tensors){wide, lists.gradients.count}, scaling->scale,
                    optimizer->found);
        for (int64_t i = 0; i < lists.gradients.count && context_ok(c); i++) {
            leaf_set_gradient(leaf_of(lists.parameters.at[i]), wide[i]);
        }
    }
    hst_scope_end(c, scope);
}

void scaling_step(hst_ctx *c, const char *origin, const struct scaling *scaling,
                  struct optimizer *optimizer, bool is_unscaled) {
    hst_scope scope = hst_no_grad_begin(c);
    struct step_lists lists;
    if (optimizer_gather(c, origin, optimizer, &lists)) {
        hst_tensor *scale = is_unscaled ? NULL : scaling->scale;
        if (!is_unscaled) {
            op_copy_(c, optimizer->found, scaling->bad_loss);
        }
        /* Unscaled gradients are checked again, since the caller may have changed them. */
        optimizer_check(c, optimizer, &lists, scale);
        optimizer_apply(c, optimizer, &lists, scale);
    }
    hst_scope_end(c, scope);
}
