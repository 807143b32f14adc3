/* The few ops that take sparse tensors. */
#ifndef OPS_SPARSE_CALL_H
#define OPS_SPARSE_CALL_H

#include "dispatch/arguments.h"

/* Runs a call that has a sparse argument as calls on its entries, or refuses it. Returns a
 * reference to the result that the caller owns; NULL if the op only writes. */
hst_tensor *sparse_call(hst_ctx *c, const struct call *call);

#endif
