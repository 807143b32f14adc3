/* A backend's streams and events, below their handles.
 *
 * A lane is one stream. It lasts as long as the process, so that cached blocks can point to it. A
 * device that queues no work has lanes too, on which everything succeeds at once. No backend is
 * ever called under a lock, since a callback may wait, or run the CPU's kernels. */
#ifndef CORE_LANE_H
#define CORE_LANE_H

#include "core/device.h"

#include <stdatomic.h>

struct lane {
    hst_device device;
    const hst_backend *table;
    int64_t id;            /* 0 for the default lane */
    void *native;          /* the backend's stream; NULL for the default one */
    _Atomic bool is_taken; /* a handle names it */

    struct lane *_Atomic next;          /* of its device, whose first is the default */
    struct lane *_Atomic next_device;   /* from default lane to default lane */
    struct lane_memory *_Atomic memory; /* the device allocator's; NULL until that needs it */
};

static inline bool lane_queues_work(const struct lane *lane) {
    return lane->table->stream_new != NULL;
}

/* `device` must exist. These two return NULL after recording an error. */
struct lane *lane_default(struct error *error, const char *origin, hst_device device);

/* A lane that was not taken, and now is. */
struct lane *lane_take(struct error *error, const char *origin, hst_device device);

/* The default lane of the first device that has any. */
struct lane *lane_first(void);

bool lane_query(struct error *error, const char *origin, struct lane *lane);

/* The host waits. A fault in the data stays with the device, for lane_report_fault(). */
bool lane_drain(struct error *error, const char *origin, struct lane *lane);

/* Records the fault that the lane's device has kept, if there is one, and then returns false. */
bool lane_report_fault(struct error *error, const char *origin, struct lane *lane);

/* A point in a lane. All zeros is one that has been passed. */
struct marker {
    struct lane *lane;
    void *native; /* the backend's event; NULL if the lane queues no work */
};

/* Marks the present end of `lane`. On failure `marker` is all zeros. */
bool marker_place(struct error *error, const char *origin, struct marker *marker,
                  struct lane *lane);
void marker_free(struct marker marker);

bool marker_query(struct error *error, const char *origin, struct marker marker);

/* The host waits, as in lane_drain(). */
bool marker_reach(struct error *error, const char *origin, struct marker marker);

/* Makes later work on `lane` wait. Where no backend can do that, the host waits. */
bool lane_wait_marker(struct error *error, const char *origin, struct lane *lane,
                      struct marker marker);

#endif
