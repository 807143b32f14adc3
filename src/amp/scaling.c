/* Unscaling gradients and stepping by them, for both forms of the scaler. */
#include "amp/scaler.h"
#include "autograd/leaf.h"
#include "autograd/watch.h"
#include "generated/op_functions.h"
#include "optim/tables.h"

#include <halfstep/autograd.h>

void scaling_init(hst_ctx *c, struct scaling *scaling, double scale) {
    scaling->scale = object_retain(op_full(c, EMPTY_INTS, hst_float(scale), HST_F32, HST_CPU));
    scaling->bad_loss = object_retain(op_zeros(c, EMPTY_INTS, HST_F32, HST_CPU));
}

void scaling_release(struct scaling *scaling) {
    object_release(scaling->scale);
    object_release(scaling->bad_loss);
}

static hst_tensor *widened(hst_ctx *c, hst_tensor *tensor) {
    return op_to(c, tensor, dtype_promote(tensor->array.dtype, HST_F32));
}

hst_tensor *scaling_multiply(hst_ctx *c, hst_tensor *loss, hst_tensor *factor) {
    return op_mul(c, widened(c, loss), placed_on(c, factor, tensor_device(loss)));
}

/* Dividing gradients that were never scaled would all but stop the training, with no other sign. */
static void warn_unless_scaled(hst_ctx *c, const char *origin, hst_scaler *scaler,
                               struct optimizers optimizers) {
    if (context_ok(c) && !scaler->is_scale_used && optimizers_have_gradients(optimizers)) {
        scaler->is_scale_used = true;
        context_warn(c, origin,
                     "the gradients will be divided by the scale, but no loss was scaled; pass the "
                     "loss to the scaler's scale, or to a wrapped optimizer's own backward");
    }
}

static struct watch *find_watch(struct optimizers optimizers) {
    for (int64_t member = 0; member < optimizers.count; member++) {
        const struct optimizer *optimizer = optimizers.at[member];
        for (int64_t i = 0; i < optimizer->slot_count; i++) {
            const struct leaf *leaf = leaf_of(optimizer->slots[i].parameter);
            if (leaf && leaf->watch) {
                return leaf->watch;
            }
        }
    }
    return NULL;
}

/* Gives the ranks of a replica one flag and one opinion of the loss, and so one scale. */
static void agree_with_ranks(hst_ctx *c, hst_scaler *scaler, const struct scaling *scaling,
                             struct optimizers optimizers) {
    struct watch *watch = context_ok(c) ? find_watch(optimizers) : NULL;
    if (!watch) {
        return;
    }
    struct verdict verdict = {.scale = hst_item(c, scaling->scale),
                              .has_bad_loss = hst_item(c, scaling->bad_loss) != 0,
                              .is_scale_used = scaler->is_scale_used};
    for (int64_t i = 0; i < optimizers.count; i++) {
        verdict.must_skip = verdict.must_skip || hst_item(c, optimizers.at[i]->found) != 0;
    }
    watch->class->agree(c, watch, &verdict);
    scaler->is_scale_used = verdict.is_scale_used;
    op_fill_(c, scaling->bad_loss, hst_int(verdict.has_bad_loss));
    for (int64_t i = 0; i < optimizers.count; i++) {
        op_fill_(c, optimizers.at[i]->found, hst_int(verdict.must_skip));
    }
}

/* The optimizers share one flag by now. */
static void note_verdict(hst_ctx *c, hst_scaler *scaler, const struct scaling *scaling,
                         struct optimizers optimizers) {
    hst_tensor *found = placed_on(c, optimizers.at[0]->found, tensor_device(scaler->counters));
    op_note_verdict_(c, scaler->counters, found, scaling->bad_loss, scaling->scale,
                     scaler->scaling.scale);
}

static int64_t gradient_count(const struct step_lists *lists) {
    return lists->gradients.count + lists->table_count;
}

/* The gradients of all the lists in one. Unscaled in 16 bits, a small one would vanish after all.
 */
static struct tensors wide_gradients(hst_ctx *c, const char *origin, const struct step_lists *lists,
                                     int64_t list_count) {
    int64_t count = 0;
    for (int64_t list = 0; list < list_count; list++) {
        count += gradient_count(&lists[list]);
    }
    hst_tensor **wide = scope_allocate(c, origin, count, sizeof(void *));
    for (int64_t list = 0, at = 0; wide && list < list_count; list++) {
        for (int64_t i = 0; i < lists[list].gradients.count; i++) {
            wide[at++] = widened(c, lists[list].gradients.at[i]);
        }
        for (int64_t i = 0; i < lists[list].table_count; i++) {
            wide[at++] = widened(c, lists[list].tables[i].gradient);
        }
    }
    return (struct tensors){wide, count};
}

/* One call serves all the lists that follow each other on a device, so that with a single device it
 * divides every gradient or none. Returns the flag. */
static hst_tensor *divide(hst_ctx *c, struct tensors wide, const struct step_lists *lists,
                          int64_t list_count) {
    hst_tensor *found = op_zeros(c, EMPTY_INTS, HST_F32, tensor_device(lists[0].scale));
    struct tensors run = {wide.at, 0};
    for (int64_t list = 0; list < list_count && context_ok(c); list++) {
        hst_device device = tensor_device(lists[list].scale);
        run.count += gradient_count(&lists[list]);
        if (list + 1 == list_count || tensor_device(lists[list + 1].scale) != device) {
            found = placed_on(c, found, device);
            op_unscale_(c, run, lists[list].scale, found);
            run = (struct tensors){run.at + run.count, 0};
        }
    }
    return found;
}

void scaling_unscale(hst_ctx *c, const char *origin, hst_scaler *scaler,
                     const struct scaling *scaling, struct optimizers optimizers) {
    hst_scope scope = scope_begin_bookkeeping(c, false);
    struct step_lists *lists = optimizers_gather(c, origin, optimizers, scaling->scale);
    if (lists) {
        struct tensors wide = wide_gradients(c, origin, lists, optimizers.count);
        hst_tensor *found = divide(c, wide, lists, optimizers.count);
        for (int64_t member = 0, at = 0; wide.at && member < optimizers.count && context_ok(c);
             member++) {
            for (int64_t i = 0; i < lists[member].parameters.count; i++) {
                leaf_set_gradient(leaf_of(lists[member].parameters.at[i]), wide.at[at++]);
            }
            for (int64_t i = 0; i < lists[member].table_count; i++) {
                leaf_set_gradient(leaf_of(lists[member].tables[i].slot->parameter), wide.at[at++]);
            }
            op_copy_(c, optimizers.at[member]->found, found);
        }
        agree_with_ranks(c, scaler, scaling, optimizers);
        warn_unless_scaled(c, origin, scaler, optimizers);
        note_verdict(c, scaler, scaling, optimizers);
    }
    hst_scope_end(c, scope);
}

void scaling_step(hst_ctx *c, const char *origin, hst_scaler *scaler, const struct scaling *scaling,
                  struct optimizers optimizers, bool is_unscaled) {
    hst_scope scope = scope_begin_bookkeeping(c, false);
    hst_tensor *scale = is_unscaled ? NULL : scaling->scale;
    struct step_lists *lists = optimizers_gather(c, origin, optimizers, scale);
    /* Unscaled gradients are checked again, since the caller may have changed them. */
    for (int64_t i = 0; lists && i < optimizers.count; i++) {
        optimizer_check(c, optimizers.at[i], &lists[i]);
    }
    agree_with_ranks(c, scaler, scaling, optimizers);
    warn_unless_scaled(c, origin, scaler, optimizers);
    if (lists) {
        optimizers_apply(c, optimizers, lists, false);
    }
    if (optimizers_have_gradients(optimizers)) {
        note_verdict(c, scaler, scaling, optimizers);
    }
    hst_scope_end(c, scope);
}
