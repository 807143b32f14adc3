/* The files of a run: its checkpoint and its weights.
 *
 * The recipe alone decides a run's state before its first step, so the checkpoint of step 0 holds
 * nothing else. It is written at once: a run that is killed before its first real save has then
 * claimed its folder, and resumes with its own flags. */
#ifndef TRAINING_SAVES_H
#define TRAINING_SAVES_H

#include "base/error.h"
#include "training/run.h"

#define RUN_CHECKPOINT_NAME "checkpoint.safetensors"

/* Opens the folder's checkpoint as `run->resumed`, and reads its step count and its recipe. */
void saves_open(hst_ctx *c, struct run *run);

/* Loads the rest of `run->resumed`, and closes it. */
void saves_load(hst_ctx *c, struct run *run);

/* Brings the folder's checkpoint up to date. A failure is returned, not left on the context. */
struct error saves_update(hst_ctx *c, struct run *run);

/* Saves the checkpoint and the weights. If either fails, it keeps what it can, and fails with a
 * message that says where that is. */
void saves_finish(hst_ctx *c, struct run *run);

#endif
