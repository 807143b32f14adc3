/* The handle on optimizers. */
#ifndef OPTIM_OPTIM_H
#define OPTIM_OPTIM_H

#include "optim/optimizer.h"

/* A borrowed run of optimizers that step or skip together. */
struct optimizers {
    struct optimizer *const *at;
    int64_t count;
};

static inline struct optimizers optim_members(const hst_optim *optim) {
    return (struct optimizers){&optim->optimizer, 1};
}

bool optimizers_have_gradients(struct optimizers optimizers);

/* One set of lists for each, as optimizer_gather() makes them; NULL if any fails. */
struct step_lists *optimizers_gather(hst_ctx *c, const char *origin, struct optimizers optimizers);

#endif
