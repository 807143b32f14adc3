/* The two routes of every foreach op, written once for all backends. */
#ifndef OPS_FOREACH_H
#define OPS_FOREACH_H

#include "dispatch/op.h"

/* The composite function of `op`, whose `element` is set. */
void foreach_run(hst_ctx *c, const struct op *op, const hst_value *arguments, hst_value *results);

/* Adds to what hst_foreach_calls() gives, unless there is an error. */
void foreach_count_call(hst_ctx *c, bool is_fast);

#endif
