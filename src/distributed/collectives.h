/* Collectives on tensors. Each needs a bookkeeping scope with recording off. */
#ifndef DISTRIBUTED_COLLECTIVES_H
#define DISTRIBUTED_COLLECTIVES_H

#include "dispatch/boxed.h"
#include "distributed/group.h"
#include "distributed/stage.h"

enum reduction_phase {
    REDUCTION_DOWNLOADS,
    REDUCTION_SCATTERS,
    REDUCTION_GATHERS,
};

/* A weighted sum over the ranks that goes on between other work. Each rank is sent everyone's part
 * of one shard, adds those up, and sends the result to all. So every element is summed in one
 * place, and rounded once. All zeros is none. */
struct reduction {
    struct stage stage;
    hst_tensor *shards;    /* retained, [ranks, the length of this rank's] */
    const double *factors; /* one for each rank; NULL for ones */
    enum reduction_phase phase;
};

/* After a greeting, and once the stage's flat tensor is filled. */
void reduction_start(hst_ctx *c, hst_group *group, struct reduction *reduction);

/* Whether the flat tensor now holds the sum; false after an error. */
bool reduction_advance(hst_ctx *c, hst_group *group, struct reduction *reduction, bool waits);

void reduction_free(struct reduction *reduction);

/* Gives the tensors the values that they have on `root`. The writes are not counted, so a graph
 * that saved one can still run. */
void group_broadcast(hst_ctx *c, hst_group *group, struct tensors tensors, int64_t root);

/* The rows of all ranks' tensors in rank order, after a greeting whose first number is each one's
 * count of rows. The innermost scope owns the result, which is of `dtype`. */
hst_tensor *group_concatenate(hst_ctx *c, hst_group *group, hst_tensor *own, hst_dtype dtype);

/* Mixes in the type and the sizes. */
uint64_t fingerprint_add_tensor(uint64_t fingerprint, const hst_tensor *tensor);

#endif
