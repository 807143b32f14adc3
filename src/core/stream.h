/* The handles of streams, and the mode that says which are current. */
#ifndef CORE_STREAM_H
#define CORE_STREAM_H

#include "core/context.h"
#include "core/lane.h"

#include <halfstep/stream.h>

struct hst_stream {
    struct object object;
    struct lane *lane;
};

extern struct object_class stream_class;

/* The current stream of each device where that is not the default one. It never changes. */
struct stream_set {
    struct object object;
    hst_stream **streams;
    int64_t count;
};

/* Where the work of `device` goes under `set`, which may be NULL; NULL after recording an error. */
struct lane *lane_in(hst_ctx *c, const char *origin, const struct stream_set *set,
                     hst_device device);

static inline struct lane *lane_current(hst_ctx *c, const char *origin, hst_device device) {
    return lane_in(c, origin, c->modes.streams, device);
}

/* The host waits, and then reports the device's fault. */
bool lane_synchronize(hst_ctx *c, const char *origin, struct lane *lane);

/* Makes later work on `waiter` wait for all that is queued on `other`. It acts after an error too,
 * so that a failed pass leaves its streams in order. A NULL lane is one that could not be found. */
bool lane_wait_lane(hst_ctx *c, const char *origin, struct lane *waiter, struct lane *other);

#endif
