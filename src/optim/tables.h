/* The part of a step that goes row by row: parameters with a sparse gradient, and all of row-wise
 * Adagrad's. Its time and memory follow the entries, never the table. Each function is a part of
 * the stage of that name in optimizer.h. */
#ifndef OPTIM_TABLES_H
#define OPTIM_TABLES_H

#include "core/sparse.h"
#include "optim/optimizer.h"

struct table_step {
    const struct slot *slot;
    hst_tensor *gradient;  /* as the parameter holds it */
    hst_tensor *table;     /* the parameter as [rows, features] */
    struct sparse entries; /* sorted, once for both the check and the update */
    double settings[SETTING_COUNT];
};

static inline bool goes_by_rows(const struct optimizer *optimizer, const hst_tensor *gradient) {
    return optimizer->rule == RULE_ROWWISE_ADAGRAD || tensor_is_sparse(gradient);
}

/* Starts a slot, or changes it, for the layout of the gradient at hand. */
void slot_set_sparse(hst_ctx *c, const char *origin, struct optimizer *optimizer, struct slot *slot,
                     bool is_sparse);

/* Fails if the rule or a setting would have to touch the other rows too. */
void table_gather(hst_ctx *c, const char *origin, struct optimizer *optimizer, struct slot *slot,
                  hst_tensor *gradient, struct table_step *step);

/* It adds to the norm of the other gradients, so it comes after their check. */
void tables_check(hst_ctx *c, struct optimizer *optimizer, const struct step_lists *lists);

void tables_apply(hst_ctx *c, struct optimizer *optimizer, const struct step_lists *lists);

#endif
