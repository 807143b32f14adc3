/* The inside of a checkpoint's set of items. */
#ifndef CHECKPOINT_SET_H
#define CHECKPOINT_SET_H

#include "checkpoint/kinds.h"

#include <halfstep/checkpoint.h>

struct hst_checkpoint {
    struct object object;
    struct item *items;
    int64_t count;
    int64_t capacity;
};

extern struct object_class checkpoint_class;

static inline bool checkpoint_accepts(hst_ctx *c, const char *origin,
                                      const hst_checkpoint *checkpoint) {
    return context_accepts(c, origin, "checkpoint", checkpoint, &checkpoint_class);
}

#endif
