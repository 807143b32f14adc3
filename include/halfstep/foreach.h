/* The rules of the foreach ops, which ops.h declares, and the count of their routes.
 *
 * hst_foreach_NAME() gives the bits, types and gradients of a loop that calls the ordinary op on
 * each place of its lists in turn, also where tensors repeat or overlap. The lists must be of one
 * length, which may be zero. The functional form returns a new list, owned by the innermost scope.
 * An in-place form that fails, for whatever reason, leaves every tensor as it was. */
#ifndef HALFSTEP_FOREACH_H
#define HALFSTEP_FOREACH_H

#include <halfstep/types.h>

typedef enum hst_foreach_route {
    /* One parallel region over the whole list. It needs one device and type, dense tensors that do
     * not overlap what is written, matching strides, no promotion, and no gradient to record. */
    HST_FOREACH_FAST = 0,
    /* The ordinary op, once for each place. */
    HST_FOREACH_SLOW = 1,
} hst_foreach_route;

/* How many foreach ops have succeeded on this context by `route`; empty lists take neither. A
 * query: -1 for a NULL context or an unknown route. */
HST_API int64_t hst_foreach_calls(hst_ctx *c, hst_foreach_route route);

#endif
