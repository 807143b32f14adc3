#include "distributed/stage.h"

#include "core/device_allocator.h"
#include "core/stream.h"
#include "core/transfer.h"
#include "generated/op_functions.h"

static const char origin[] = "an exchange between ranks";

struct stage stage_new(hst_ctx *c, hst_dtype dtype, int64_t count, hst_device device) {
    hst_scope scope = hst_scope_begin(c);
    struct stage stage = {.flat = object_retain(op_empty(c, INTS(count), dtype, device))};
    if (device == HST_CPU) {
        stage.host = object_retain(stage.flat);
    } else if (context_ok(c)) {
        struct lane *lane = lane_current(c, origin, device);
        int64_t bytes = max_i64(count * dtype_size(dtype), 1);
        stage.pinned = lane ? staging_block_allocate(&c->error, origin, lane, bytes) : stage.pinned;
        if (stage.pinned.data && block_record_use(c, origin, stage.pinned, lane)) {
            stage.host = object_retain(
                hst_tensor_wrap(c, stage.pinned.data, dtype, &count, NULL, 1, NULL, NULL));
        }
    }
    hst_scope_end(c, scope);
    return stage;
}

/* The allocator holds the pinned bytes until the stream has passed the copies. */
void stage_free(struct stage *stage) {
    object_release(stage->flat);
    object_release(stage->host);
    block_free(stage->pinned);
    marker_free(stage->arrival);
    *stage = (struct stage){0};
}

hst_tensor *stage_view(hst_ctx *c, const struct stage *stage, int64_t first,
                       const hst_tensor *like) {
    hst_tensor *run = op_narrow(c, stage->flat, 0, first, array_count(&like->array));
    return op_view(c, run, array_sizes(&like->array));
}

/* The lane that the copy is queued on; NULL if there is none to make, or after an error. */
static struct lane *queue(hst_ctx *c, const struct stage *stage, hst_copy_kind kind) {
    if (!context_ok(c) || stage->host == stage->flat || array_count(&stage->flat->array) == 0) {
        return NULL;
    }
    const struct array *flat = &stage->flat->array;
    bool is_down = kind == HST_COPY_TO_HOST;
    struct lane *lane = lane_current(c, origin, tensor_device(stage->flat));
    return lane && transfer_queue(c, origin, lane, kind, is_down ? stage->pinned.data : flat->data,
                                  is_down ? flat->data : stage->pinned.data,
                                  array_count(flat) * dtype_size(flat->dtype))
               ? lane
               : NULL;
}

void stage_download(hst_ctx *c, struct stage *stage) {
    struct lane *lane = queue(c, stage, HST_COPY_TO_HOST);
    if (lane) {
        marker_place(&c->error, origin, &stage->arrival, lane);
    }
}

void stage_upload(hst_ctx *c, const struct stage *stage) {
    queue(c, stage, HST_COPY_TO_DEVICE);
}

/* What a device computed after a fault must not reach the other ranks. */
bool stage_await(hst_ctx *c, const struct stage *stage, bool waits) {
    if (!context_ok(c) || !stage->arrival.lane) {
        return context_ok(c);
    }
    return (waits ? marker_reach : marker_query)(&c->error, origin, stage->arrival) &&
           lane_report_fault(&c->error, origin, stage->arrival.lane);
}
