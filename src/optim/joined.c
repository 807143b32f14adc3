/* The stages of a step, for optimizers that take it together. */
#include "autograd/leaf.h"
#include "optim/optim.h"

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

struct step_lists *optimizers_gather(hst_ctx *c, const char *origin, struct optimizers optimizers) {
    struct step_lists *lists = scope_allocate(c, origin, optimizers.count, sizeof *lists);
    for (int64_t i = 0; i < optimizers.count && context_ok(c); i++) {
        optimizer_gather(c, origin, optimizers.at[i], &lists[i]);
    }
    return context_ok(c) ? lists : NULL;
}
