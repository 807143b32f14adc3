/* The handle: one optimizer or several that are joined, seen plainly or through a wrapper. */
#ifndef OPTIM_OPTIM_H
#define OPTIM_OPTIM_H

#include "optim/optimizer.h"

/* A run of optimizers that step or skip together. */
struct optimizers {
    struct optimizer *const *at;
    int64_t count;
};

/* What a wrapper, such as the scaler's, does in place of the plain calls, and the state that it
 * adds under `prefix`. Its load has two steps, as optim/state.h describes. */
struct optim_wrapping {
    void (*backward)(hst_ctx *c, hst_optim *optim, hst_tensor *loss, double weight);
    void (*step)(hst_ctx *c, hst_optim *optim);
    const char *prefix;
    hst_list *(*state)(hst_ctx *c, hst_optim *optim);
    void *(*prepare_load)(hst_ctx *c, const char *origin, hst_optim *optim, const hst_list *state);
    void (*commit_load)(void *loading);
};

struct hst_optim {
    struct object object;
    struct optimizers members;             /* at least one; the handle owns the array */
    const struct optim_wrapping *wrapping; /* or NULL */
    void *wrapper;                         /* a handle of the wrapping's own */
};

extern struct object_class optim_class;

static inline bool optim_accepts(hst_ctx *c, const char *origin, const hst_optim *optim) {
    return context_accepts(c, origin, "optim", optim, &optim_class);
}

/* The members of a public function's argument; none after an error. */
static inline struct optimizers optim_members(hst_ctx *c, const char *origin,
                                              const hst_optim *optim) {
    return optim_accepts(c, origin, optim) ? optim->members : (struct optimizers){NULL, 0};
}

/* A plain handle that retains these, owned by the innermost scope. */
hst_optim *optim_over(hst_ctx *c, const char *origin, struct optimizers members);

/* Fails if one of `others` has the parameter, which would then be unscaled and moved twice. */
bool optimizers_lack(hst_ctx *c, const char *origin, struct optimizers others,
                     const hst_tensor *parameter);

bool optimizers_have_gradients(struct optimizers optimizers);

/* Runs backward from weight * loss into their parameters alone. */
void optimizers_backward(hst_ctx *c, const char *origin, struct optimizers optimizers,
                         hst_tensor *loss, double weight);

/* The rest need a no-grad scope. */

/* One set of lists for each, as optimizer_gather() makes them; NULL if any fails. */
struct step_lists *optimizers_gather(hst_ctx *c, const char *origin, struct optimizers optimizers,
                                     hst_tensor *scale);

/* Once each has been checked, gives them one verdict and applies or skips the step of all. */
void optimizers_apply(hst_ctx *c, struct optimizers optimizers, const struct step_lists *lists,
                      bool warns);

/* The whole of a step with no scaler. */
void optimizers_step(hst_ctx *c, struct optimizers optimizers);

#endif
