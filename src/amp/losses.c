/* Scaling a loss in the explicit form, where nobody says which optimizers it is for.
 *
 * A loss that is not finite is scaled by NaN, so just the gradients that come of it fail their
 * check. The leaves that it reaches are noted, so that this is not taken for an overflow. One
 * with no graph has a backward of the caller's own, which may reach any. */
#include "amp/scaler.h"
#include "autograd/leaf.h"
#include "autograd/plan.h"
#include "autograd/record.h"
#include "generated/op_functions.h"

#include <halfstep/autograd.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char origin[] = "hst_scaler_scale";

static int compare_nodes(const void *left, const void *right) {
    uintptr_t a = (uintptr_t) * (struct node *const *)left;
    uintptr_t b = (uintptr_t) * (struct node *const *)right;
    return (a > b) - (a < b);
}

static void release_record(struct loss_record *record) {
    for (int64_t i = 0; i < record->leaf_count; i++) {
        node_release(record->leaves[i]);
    }
    free(record->leaves);
    object_release(record->is_bad);
}

void losses_forget(hst_scaler *scaler) {
    while (scaler->loss_count > 0) {
        release_record(&scaler->losses[--scaler->loss_count]);
    }
    scaler->feeds_losses = false;
}

static void find_leaves(hst_ctx *c, struct edge root, struct loss_record *record) {
    struct plan plan = {0};
    if (plan_build(c, &plan, &root, root.node != NULL, NULL, 0)) {
        record->leaves = context_allocate(c, origin, plan.task_count, sizeof(void *));
    }
    if (record->leaves) {
        for (int64_t i = 0; i < plan.task_count; i++) {
            if (node_is_leaf(plan.tasks[i].node)) {
                record->leaves[record->leaf_count++] = node_retain(plan.tasks[i].node);
            }
        }
        qsort(record->leaves, record->leaf_count, sizeof(void *), compare_nodes);
    }
    plan_free(&plan);
}

static struct loss_record *find_alike(const hst_scaler *scaler, const struct loss_record *record) {
    for (int64_t i = 0; i < scaler->loss_count; i++) {
        struct loss_record *known = &scaler->losses[i];
        if (known->leaf_count == record->leaf_count &&
            memcmp(known->leaves, record->leaves, record->leaf_count * sizeof(void *)) == 0) {
            return known;
        }
    }
    return NULL;
}

/* The batches of an accumulation share one record. */
static void note_loss(hst_ctx *c, hst_scaler *scaler, struct edge root, hst_tensor *is_bad) {
    struct loss_record record = {.is_bad = object_retain(is_bad)};
    find_leaves(c, root, &record);
    struct loss_record *known = record.leaves ? find_alike(scaler, &record) : NULL;
    if (known) {
        op_add_(c, known->is_bad, placed_on(c, is_bad, tensor_device(known->is_bad)), hst_int(1));
    } else if (context_ok(c) && context_reserve(c, origin, &scaler->losses, &scaler->loss_capacity,
                                                scaler->loss_count + 1, sizeof record)) {
        scaler->losses[scaler->loss_count++] = record;
        return;
    }
    release_record(&record);
}

static void watch_backward(hst_ctx *c, hst_tensor *gradient, hst_list *replacement, void *scaler) {
    (void)gradient;
    (void)replacement;
    if (hst_grad_enabled(c)) {
        ((hst_scaler *)scaler)->feeds_losses = true;
    }
}

/* The factor is a copy, since the scale may move on before this loss runs backward. */
static hst_tensor *scale_loss(hst_ctx *c, hst_scaler *scaler, hst_tensor *loss) {
    scaler_place(c, origin, scaler, tensor_device(loss));
    hst_tensor *is_bad = op_zeros(c, EMPTY_INTS, HST_F32, tensor_device(loss));
    hst_tensor *factor = scaler->scaling.scale;
    bool is_recorded = hst_grad_enabled(c) && tensor_requires_grad(loss);
    op_find_non_finite(c, TENSORS(loss), NULL, is_bad);
    if (is_recorded) {
        factor = op_masked_fill(c, factor, op_to(c, is_bad, HST_BOOL), hst_float((double)NAN));
    }
    scaler->is_scale_used = true;
    hst_tensor *scaled = scaling_multiply(c, loss, factor);
    if (is_recorded) {
        hst_hook_add(c, scaled, watch_backward, object_retain(scaler), object_release);
    }
    if (context_ok(c) && !scaler->feeds_losses) {
        note_loss(c, scaler, tensor_edge(c, scaled), is_bad);
    }
    return scaled;
}

hst_tensor *hst_scaler_scale(hst_ctx *c, hst_scaler *scaler, hst_tensor *loss) {
    if (!scaler_accepts(c, origin, scaler) || !tensor_accepts(c, origin, "loss", loss)) {
        return NULL;
    }
    if (!scaler->options.enabled) {
        return scope_share(c, loss);
    }
    if (!dtype_is_float(loss->array.dtype)) {
        context_fail(c, HST_ERR_TYPE, origin, "the loss must be of a floating type, but is %s",
                     describe_array(&loss->array).text);
        return NULL;
    }
    hst_scope scope = scope_begin_bookkeeping(c, hst_grad_enabled(c));
    return hst_scope_return(c, scope, scale_loss(c, scaler, loss));
}

static bool reaches(const struct loss_record *record, struct optimizers optimizers) {
    for (int64_t member = 0; member < optimizers.count; member++) {
        const struct optimizer *optimizer = optimizers.at[member];
        for (int64_t i = 0; i < optimizer->slot_count; i++) {
            const struct node *leaf = (struct node *)leaf_of(optimizer->slots[i].parameter);
            if (bsearch(&leaf, record->leaves, record->leaf_count, sizeof(void *), compare_nodes)) {
                return true;
            }
        }
    }
    return false;
}

void losses_blame(hst_ctx *c, const hst_scaler *scaler, struct optimizers optimizers,
                  hst_tensor *bad_loss) {
    hst_scope scope = hst_scope_begin(c);
    op_fill_(c, bad_loss, hst_int(0));
    for (int64_t i = 0; i < scaler->loss_count; i++) {
        if (scaler->losses[i].leaf_count == 0 || reaches(&scaler->losses[i], optimizers)) {
            hst_tensor *is_bad = placed_on(c, scaler->losses[i].is_bad, tensor_device(bad_loss));
            op_add_(c, bad_loss, is_bad, hst_int(1));
        }
    }
    hst_scope_end(c, scope);
}
