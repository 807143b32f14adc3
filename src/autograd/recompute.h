/* Activation checkpointing. The block is recorded as usual, but its nodes keep a place number for
 * each activation instead of its elements. The first that backward asks for runs the block again,
 * and what that run saves fills the places in order. The graph itself is the ordinary one, so
 * chosen inputs, hooks and second derivatives need nothing more. */
#ifndef AUTOGRAD_RECOMPUTE_H
#define AUTOGRAD_RECOMPUTE_H

#include "autograd/saved.h"
#include "dispatch/arguments.h"

/* In the first run, gives `saved` the next place and returns true. */
bool recomputation_defer(struct recomputation *recomputation, struct saved_tensor *saved);

/* In the second run, fills the next place. */
void recomputation_collect(struct recomputation *recomputation, const struct saved_tensor *saved);

/* What fills the place of `deferred`; NULL after an error. */
const struct saved_tensor *recomputation_fetch(hst_ctx *c, const struct saved_tensor *deferred);

/* Empties a place, and drops its reference to the recomputation. */
void recomputation_forget(struct recomputation *recomputation, int64_t place);

/* An op whose result depends on state that it changes must not change it again in the second run.
 * It first tries to recall what it worked out the first time, which is NULL outside a second run,
 * and then notes what it uses, recalled or not. The tensor has no history and is never written. */
hst_tensor *recomputation_recall(hst_ctx *c);
void recomputation_note(hst_ctx *c, hst_tensor *tensor);

/* Must come before each draw. A block in its first run keeps the generator's state for the second,
 * and fails if it has none. */
void recomputation_watch(hst_ctx *c, hst_generator *generator);
void recomputation_watch_call(hst_ctx *c, const struct call *call);

#endif
