/* Runs a structured op: from its one shape function and one kernel come all of its forms. */
#ifndef DISPATCH_STRUCTURED_H
#define DISPATCH_STRUCTURED_H

#include "dispatch/arguments.h"
#include "dispatch/kernel.h"
#include "dispatch/shaping.h"

/* Expects a scope of its own, with autocast and recording off. A functional form puts references
 * that the caller owns into `results`, also when it fails midway. */
void structured_run(hst_ctx *c, struct call *call, const struct kernel *kernel,
                    hst_tensor *results[OP_MAX_RETURNS]);

/* The same for an op with no shape function, whose kernel from outside checks the arguments and
 * makes the results. `handles` gets tensors, or one list. */
void structured_run_unshaped(hst_ctx *c, struct call *call, const struct kernel *kernel,
                             void *handles[OP_MAX_RETURNS]);

/* The steps of structured_run() that write nothing, for a caller that checks many calls first. */

/* Runs the shape function. */
bool structured_describe(hst_ctx *c, struct call *call, struct shaping *s);

/* Checks that the `self` of an in-place form can take the result that `s` describes. */
bool structured_check_in_place(hst_ctx *c, const struct call *call, const struct shaping *s);

/* Whether an in-place form would have to copy an input that its write could change. */
bool structured_copies_an_input(const struct call *call);

#endif
