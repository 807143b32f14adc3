/* The layers of a call below autocast's choice, for an op that was defined at run time. */
#ifndef OPS_DEFINED_H
#define OPS_DEFINED_H

#include "dispatch/arguments.h"
#include "dispatch/registration.h"

/* Runs in the call's own scope, and leaves references that the caller owns in `handles`: tensors,
 * or one list. */
void defined_run(hst_ctx *c, struct call *call, struct services *services, void **handles);

#endif
