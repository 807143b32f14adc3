/* Backward on several streams. A node runs on the streams that its forward ran on; these keep that
 * in order with the other nodes and with the caller. */
#ifndef AUTOGRAD_STREAMS_H
#define AUTOGRAD_STREAMS_H

#include "autograd/plan.h"

/* Notes that the stream which `set` has for the storage's device uses it. */
void storage_record_use(hst_ctx *c, struct storage *storage, const struct stream_set *set);

/* Lets the streams `to` read a gradient whose making is queued on the streams `from`. */
void gradient_hand_over(hst_ctx *c, hst_tensor *gradient, const struct stream_set *from,
                        const struct stream_set *to);

/* The streams of a pass that are not the caller's. All zeros is none. */
struct side_lanes {
    struct lane **at;
    int64_t count;
    int64_t capacity;
};

/* Finds them, and makes them wait for the current streams. */
void side_lanes_fork(hst_ctx *c, struct side_lanes *sides, const struct plan *plan);

/* Makes the current streams wait for them, after an error too, and frees the list. */
void side_lanes_join(hst_ctx *c, struct side_lanes *sides);

#endif
