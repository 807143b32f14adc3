/* The path of every op call: arguments are checked, then pass observers, autocast, autograd and the
 * backend. */
#ifndef OPS_CALL_H
#define OPS_CALL_H

#include "dispatch/op.h"

/* Runs `op` on all of its arguments, which it may overwrite. A functional form sets
 * `results[0 .. result_count)`, to none on failure; other forms leave `results` alone. */
hst_status op_call(hst_ctx *c, const struct op *op, hst_value *arguments, hst_value *results);

/* Copies `count` arguments, and gives the rest their defaults. */
bool op_fill_arguments(hst_ctx *c, const struct op *op, const hst_value *given, int64_t count,
                       hst_value *arguments);

#endif
