/* An optimizer's state as a flat list, keyed by the names of its parameters. docs/optimizers.md
 * lists the keys. Each function that takes a context needs a no-grad scope. */
#ifndef OPTIM_STATE_H
#define OPTIM_STATE_H

#include "optim/optimizer.h"

/* Unless `copies` is set, the moments and masters may share their elements with the optimizer's,
 * and so last only until its next step. */
hst_list *optimizer_state(hst_ctx *c, const char *origin, struct optimizer *optimizer, bool copies);

/* Does every check and allocation of a load, and changes nothing. The innermost scope owns the
 * result. Unless `copies` is set, it may take over tensors that only the list holds. */
struct optimizer *optimizer_prepare_load(hst_ctx *c, const char *origin,
                                         const struct optimizer *optimizer, const hst_list *state,
                                         bool copies);

/* Swaps the prepared state in. The optimizer must have gained no group since. */
void optimizer_commit_load(struct optimizer *optimizer, struct optimizer *prepared);

/* The same three for a handle, whose state takes in its members' and its wrapper's. The innermost
 * scope owns the loading, which is NULL after an error, and a commit cannot fail. Unless `copies`
 * is set, preparing takes the values out of `state`. */
struct optim_loading;

hst_list *optim_state(hst_ctx *c, const char *origin, hst_optim *optim, bool copies);
struct optim_loading *optim_prepare_load(hst_ctx *c, const char *origin, hst_optim *optim,
                                         hst_list *state, bool copies);
void optim_commit_load(struct optim_loading *loading);

#endif
