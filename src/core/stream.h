/* Streams as the core knows them. */
#ifndef CORE_STREAM_H
#define CORE_STREAM_H

#include "core/context.h"

#include <halfstep/stream.h>

extern struct object_class stream_class;

struct lane {
    void *native;
};

struct lane *lane_current(hst_ctx *c, const char *origin, hst_device device);
bool lane_wait_lane(hst_ctx *c, const char *origin, struct lane *waiter, struct lane *other);

#endif
