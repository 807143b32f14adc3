/* The ops that measure, clip and unscale a list of gradients, for a list that holds sparse ones.
 * Each runs its op on strided stand-ins. Results belong to the innermost scope. */
#ifndef OPS_SPARSE_LISTS_H
#define OPS_SPARSE_LISTS_H

#include "dispatch/arguments.h"

hst_tensor *sparse_total_norm(hst_ctx *c, const struct call *call);
hst_tensor *sparse_clip_with_norm(hst_ctx *c, const struct call *call);
hst_tensor *sparse_clip_by_value(hst_ctx *c, const struct call *call);
hst_tensor *sparse_find_non_finite(hst_ctx *c, const struct call *call);
hst_tensor *sparse_unscale(hst_ctx *c, const struct call *call);

#endif
