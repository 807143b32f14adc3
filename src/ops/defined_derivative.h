/* The autograd layer for an op that was defined at run time. */
#ifndef OPS_DEFINED_DERIVATIVE_H
#define OPS_DEFINED_DERIVATIVE_H

#include "dispatch/arguments.h"

#include <halfstep/library.h>

/* Whether a gradient flows into the call. */
bool defined_is_recorded(const hst_ctx *c, const struct call *call);

/* Fails if such a call cannot be recorded, because of what it writes. */
bool defined_may_record(hst_ctx *c, const struct call *call);

/* Links the tensors in `results` to the graph. `given` are the caller's arguments, and `operands`
 * the kernel's. With no `derivative`, backward will be an error. Recording must be off. */
void defined_record(hst_ctx *c, const struct op *op, hst_registration *derivative,
                    const hst_value *given, const hst_value *operands, hst_list *results);

#endif
