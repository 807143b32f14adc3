#include "autograd/streams.h"

#include "autograd/leaf.h"
#include "core/device_allocator.h"
#include "core/sparse.h"
#include "core/stream.h"

#include <stdlib.h>

static const char origin[] = "backward";

static void record_block_use(hst_ctx *c, struct storage *storage, const struct stream_set *set) {
    if (storage->block.device_block) {
        block_record_use(c, origin, storage->block, lane_in(c, origin, set, storage->device));
    }
}

void storage_record_use(hst_ctx *c, struct storage *storage, const struct stream_set *set) {
    record_block_use(c, storage, set);
    const struct sparse *entries = storage->sparse;
    if (entries) {
        record_block_use(c, entries->rows->storage, set);
        record_block_use(c, entries->sources->storage, set);
        record_block_use(c, entries->values->storage, set);
        if (entries->factors) {
            record_block_use(c, entries->factors->storage, set);
        }
    }
}

void gradient_hand_over(hst_ctx *c, hst_tensor *gradient, const struct stream_set *from,
                        const struct stream_set *to) {
    hst_device device = tensor_device(gradient);
    if (from != to && device != HST_CPU) {
        lane_wait_lane(c, origin, lane_in(c, origin, to, device), lane_in(c, origin, from, device));
        storage_record_use(c, gradient->storage, to);
    }
}

/* Adds the lane that `set` has for `device`. */
static void add_side(hst_ctx *c, struct side_lanes *sides, const struct stream_set *set,
                     hst_device device) {
    struct lane *lane = lane_in(c, origin, set, device);
    struct lane *caller = lane_current(c, origin, device);
    bool is_known = !context_ok(c) || lane == caller;
    for (int64_t i = 0; i < sides->count; i++) {
        is_known = is_known || sides->at[i] == lane;
    }
    if (!is_known && context_reserve(c, origin, &sides->at, &sides->capacity, sides->count + 1,
                                     sizeof(void *))) {
        sides->at[sides->count++] = lane;
        lane_wait_lane(c, origin, lane, caller);
    }
}

void side_lanes_fork(hst_ctx *c, struct side_lanes *sides, const struct plan *plan) {
    const struct stream_set *caller = c->modes.streams;
    for (int64_t task = 0; task < plan->task_count; task++) {
        struct node *node = plan->tasks[task].node;
        const struct stream_set *set = node->streams;
        if (set == caller || node_is_leaf(node)) {
            continue;
        }
        for (int64_t i = 0; set && i < set->count; i++) {
            add_side(c, sides, set, set->streams[i]->lane->device);
        }
        for (int64_t i = 0; caller && i < caller->count; i++) {
            add_side(c, sides, set, caller->streams[i]->lane->device);
        }
    }
}

void side_lanes_join(hst_ctx *c, struct side_lanes *sides) {
    for (int64_t i = 0; i < sides->count; i++) {
        lane_wait_lane(c, origin, lane_current(c, origin, sides->at[i]->device), sides->at[i]);
    }
    free(sides->at);
    *sides = (struct side_lanes){0};
}
