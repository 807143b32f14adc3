/* Joining optimizers, and the work that the members of a handle do together. */
#include "autograd/leaf.h"
#include "generated/op_functions.h"
#include "optim/optim.h"

#include <halfstep/autograd.h>

#include <inttypes.h>
#include <math.h>

bool optimizers_lack(hst_ctx *c, const char *origin, struct optimizers others,
                     const hst_tensor *parameter) {
    for (int64_t i = 0; i < others.count; i++) {
        int64_t position = optimizer_find(others.at[i], parameter);
        if (position >= 0) {
            context_fail(c, HST_ERR_ARGUMENT, origin,
                         "the parameter \"%s\" cannot belong to two joined optimizers",
                         others.at[i]->slots[position].name);
        }
    }
    return context_ok(c);
}

static int64_t count_members(hst_ctx *c, const char *origin, hst_optim *const *optims,
                             int64_t count) {
    int64_t total = 0;
    for (int64_t i = 0; i < count && optim_accepts(c, origin, optims[i]); i++) {
        if (optims[i]->wrapping) {
            context_fail(c, HST_ERR_ARGUMENT, origin,
                         "optims[%" PRId64 "] is wrapped in a scaler; join first, and then wrap",
                         i);
        }
        total += optims[i]->members.count;
    }
    return total;
}

hst_optim *hst_optim_join(hst_ctx *c, hst_optim *const *optims, int64_t count) {
    if (count < 1) {
        context_fail(c, HST_ERR_ARGUMENT, __func__, "count must be positive, but is %" PRId64,
                     count);
    }
    if (!context_ok(c) || !context_accepts_pointer(c, __func__, "optims", optims)) {
        return NULL;
    }
    hst_scope scope = hst_scope_begin(c);
    struct optimizer **at =
        scope_allocate(c, __func__, count_members(c, __func__, optims, count), sizeof(void *));
    struct optimizers members = {at, 0};
    for (int64_t i = 0; at && i < count; i++) {
        for (int64_t k = 0; k < optims[i]->members.count; k++) {
            struct optimizer *member = optims[i]->members.at[k];
            for (int64_t slot = 0; slot < member->slot_count; slot++) {
                optimizers_lack(c, __func__, members, member->slots[slot].parameter);
            }
            at[members.count++] = member;
        }
    }
    return hst_scope_return(c, scope, optim_over(c, __func__, members));
}

bool optimizers_have_gradients(struct optimizers optimizers) {
    for (int64_t member = 0; member < optimizers.count; member++) {
        const struct optimizer *optimizer = optimizers.at[member];
        for (int64_t i = 0; i < optimizer->slot_count; i++) {
            const struct leaf *leaf = leaf_of(optimizer->slots[i].parameter);
            if (leaf && leaf->gradient) {
                return true;
            }
        }
    }
    return false;
}

void optimizers_backward(hst_ctx *c, const char *origin, struct optimizers optimizers,
                         hst_tensor *loss, double weight) {
    int64_t room = 0;
    for (int64_t member = 0; member < optimizers.count; member++) {
        room += optimizers.at[member]->slot_count;
    }
    hst_scope scope = hst_scope_begin(c);
    hst_tensor **leaves = scope_allocate(c, origin, room, sizeof(void *));
    hst_backward_options options = {.size = sizeof options, .inputs = leaves};
    for (int64_t member = 0; leaves && member < optimizers.count; member++) {
        const struct optimizer *optimizer = optimizers.at[member];
        for (int64_t i = 0; i < optimizer->slot_count; i++) {
            if (optimizer->slots[i].parameter->is_leaf) {
                leaves[options.inputs_count++] = optimizer->slots[i].parameter;
            }
        }
    }
    if (context_ok(c)) {
        options.gradient = op_full(c, array_sizes(&loss->array), hst_float(weight),
                                   loss->array.dtype, tensor_device(loss));
    }
    hst_backward_with(c, loss, &options);
    hst_scope_end(c, scope);
}

struct step_lists *optimizers_gather(hst_ctx *c, const char *origin, struct optimizers optimizers,
                                     hst_tensor *scale) {
    struct step_lists *lists = scope_allocate(c, origin, optimizers.count, sizeof *lists);
    for (int64_t i = 0; i < optimizers.count && context_ok(c); i++) {
        optimizer_gather(c, origin, optimizers.at[i], scale, &lists[i]);
    }
    return context_ok(c) ? lists : NULL;
}

/* Well above what an update's kernel takes as scratch. */
enum {
    SCRATCH_PER_MEMBER = 4096,
    SCRATCH_PER_PARAMETER = 1024,
};

/* Once the first member has moved, the others must not run short of memory, so their scratch is
 * held back until then. */
static hst_tensor *hold_scratch(hst_ctx *c, const struct step_lists *lists, int64_t count) {
    int64_t most = 0;
    for (int64_t i = 1; i < count; i++) {
        most =
            max_i64(most, SCRATCH_PER_MEMBER + SCRATCH_PER_PARAMETER * lists[i].parameters.count);
    }
    return most > 0 ? tensor_empty(c, "step", HST_U8, INTS(most)) : NULL;
}

void optimizers_apply(hst_ctx *c, struct optimizers optimizers, const struct step_lists *lists,
                      bool warns) {
    optimizer_share_verdict(c, optimizers.at, optimizers.count);
    hst_tensor *scratch = hold_scratch(c, lists, optimizers.count);
    optimizer_apply(c, optimizers.at[0], &lists[0], warns);
    hst_drop(c, scratch);
    for (int64_t i = 1; i < optimizers.count; i++) {
        optimizer_apply(c, optimizers.at[i], &lists[i], warns);
    }
}

static bool need_check(struct optimizers optimizers) {
    bool is_needed = false;
    for (int64_t i = 0; i < optimizers.count; i++) {
        const struct regime *regime = &optimizers.at[i]->regime;
        is_needed = is_needed || regime->skips_non_finite || isfinite(regime->max_norm);
    }
    return is_needed;
}

void optimizers_step(hst_ctx *c, struct optimizers optimizers) {
    struct step_lists *lists = optimizers_gather(c, "hst_optim_step", optimizers, NULL);
    if (!lists) {
        return;
    }
    bool checks = need_check(optimizers);
    for (int64_t i = 0; i < optimizers.count; i++) {
        if (checks) {
            optimizer_check_unscaled(c, optimizers.at[i], &lists[i]);
        } else {
            op_fill_(c, optimizers.at[i]->found, hst_int(0));
            op_fill_(c, optimizers.at[i]->norm, hst_float(NAN));
        }
    }
    optimizers_apply(c, optimizers, lists, true);
}
