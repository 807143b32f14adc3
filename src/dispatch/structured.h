/* Runs a structured op: from its one shape function and one kernel come all of its forms. */
#ifndef DISPATCH_STRUCTURED_H
#define DISPATCH_STRUCTURED_H

#include "dispatch/arguments.h"
#include "dispatch/kernel.h"

/* Expects a scope of its own, with autocast and recording off. A functional form puts references
 * that the caller owns into `results`, also when it fails midway. */
void structured_run(hst_ctx *c, struct call *call, const struct kernel *kernel,
                    hst_tensor *results[OP_MAX_RETURNS]);

#endif
