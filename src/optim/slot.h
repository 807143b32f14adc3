/* Keeping a parameter's master and moments in its sizes, layout and type. Each function needs a
 * no-grad scope. */
#ifndef OPTIM_SLOT_H
#define OPTIM_SLOT_H

#include "optim/optimizer.h"

/* A table is updated row by row, and a master would triple its memory. */
static inline bool slot_is_table(const struct optimizer *optimizer, const struct slot *slot) {
    return slot->is_sparse || optimizer->rule == RULE_ROWWISE_ADAGRAD;
}

static inline bool slot_needs_master(const struct optimizer *optimizer, const struct slot *slot) {
    return dtype_is_low(slot->parameter->array.dtype) && !optimizer->regime.is_compact &&
           !slot_is_table(optimizer, slot);
}

/* The type, sizes and strides of its master and moments. */
struct array slot_state_layout(const struct optimizer *optimizer, const struct slot *slot);

/* Whether the first `depth` moments, and any master, are there and fit the parameter. */
static inline bool slot_is_ready(const struct slot *slot, int depth) {
    return slot->is_fitted && slot->is_started && slot->placement == slot->parameter->placement &&
           (depth == 0 || slot->moments[depth - 1]);
}

/* Fails if compact mode cannot take the parameter. */
void slot_check_compact(hst_ctx *c, const char *origin, const struct slot *slot);

/* Fits the state to a parameter that hst_set_data() may have changed, and makes whatever a started
 * slot lacks. Nothing that a user can see changes. */
bool slot_fit(hst_ctx *c, const char *origin, struct optimizer *optimizer, struct slot *slot);

/* The next two return a handle that the innermost scope owns. */

/* `source` laid out as the slot's parameter, in the type of a master or of a moment. Unless
 * `copies` is set, that may be `source` itself. */
hst_tensor *slot_fitted(hst_ctx *c, const struct optimizer *optimizer, const struct slot *slot,
                        hst_tensor *source, bool copies);

/* Whether there is a master, and all of it still rounds to the parameter. It waits for the device.
 */
bool slot_master_is_current(hst_ctx *c, const struct optimizer *optimizer, const struct slot *slot);

/* A row-major copy of the value that the next step would start from, in f32 or f64. */
hst_tensor *slot_full_value(hst_ctx *c, const struct optimizer *optimizer, const struct slot *slot);

#endif
