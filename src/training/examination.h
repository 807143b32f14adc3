/* A run under the precision doctor. */
#ifndef TRAINING_EXAMINATION_H
#define TRAINING_EXAMINATION_H

#include "training/run.h"

/* Diagnoses the parts of a batch in turn, until one has a finding, and leaves the report with the
 * trainer. A trainer in f32 is diagnosed as if it were in f16. If the diagnosis fails, as it may
 * for want of memory, that is only warned of. */
void trainer_examine(hst_ctx *c, struct trainer *trainer, trainer_loss loss,
                     const struct micro_batch *parts, int64_t count);

/* The same for the run's bad batch, or else its next one, with no step. Of several ranks the first
 * does it alone, a share at a time, since the whole batch may not fit. */
void run_examine(hst_ctx *c, struct run *run);

#endif
