/* What a trainer and its run do differently on several ranks. All that decides a run is the same on
 * each, so rank 0 saves by itself, and its checkpoint serves any number of them. */
#ifndef TRAINING_RANKS_H
#define TRAINING_RANKS_H

#include "distributed/group.h"
#include "training/run.h"

/* Gives the trainer its replica, if its group is shared. */
void trainer_replicate(hst_ctx *c, struct trainer *trainer);

/* Makes the default generator one of this rank's own for a step, so that ranks drop out different
 * units. It is seeded from the shared one, which is returned, and which moves alike on all ranks
 * whatever each then draws. NULL for a process alone. */
hst_generator *trainer_fork_generator(hst_ctx *c, const struct trainer *trainer);
void trainer_restore_generator(hst_ctx *c, hst_generator *shared);

/* Adds up the ranks' parts of a step's loss. NULL stands for that of a rank with no examples. */
hst_tensor *trainer_sum_loss(hst_ctx *c, const struct trainer *trainer, hst_tensor *own);

/* Fails on every rank unless all or none have found a checkpoint, whose flags they would recall. */
void run_compare_folders(hst_ctx *c, const struct run *run);

/* Fails on every rank unless all have one recipe, and start and stop at the same steps. */
void run_compare_ranks(hst_ctx *c, const struct run *run);

#endif
