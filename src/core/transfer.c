#include "core/transfer.h"

#include "core/device_allocator.h"
#include "core/stream.h"

#include <string.h>

static bool queue_copy(hst_ctx *c, const char *origin, const struct lane *lane, hst_copy_kind kind,
                       void *to, const void *from, int64_t bytes) {
    hst_copy copy = {.size = sizeof copy,
                     .kind = kind,
                     .to = to,
                     .from = from,
                     .bytes = bytes,
                     .index = device_index(lane->device),
                     .stream = lane->native};
    hst_fault fault = {0};
    hst_status status = lane->table->copy(lane->table->user, &copy, &fault);
    return device_report(&c->error, origin, lane->device, status, &fault);
}

bool transfer_upload(hst_ctx *c, const char *origin, hst_device device, void *to, const void *from,
                     int64_t bytes) {
    struct lane *lane = lane_current(c, origin, device);
    if (!lane || !lane_queues_work(lane)) {
        return lane && queue_copy(c, origin, lane, HST_COPY_TO_DEVICE, to, from, bytes);
    }
    /* The staged bytes are freed at once, and so are held until the stream has passed the copy. */
    struct allocation staged = staging_block_allocate(&c->error, origin, lane, bytes);
    bool ok = staged.data && block_record_use(c, origin, staged, lane) &&
              queue_copy(c, origin, lane, HST_COPY_TO_DEVICE, to, memcpy(staged.data, from, bytes),
                         bytes);
    block_free(staged);
    return ok;
}

bool transfer_download(hst_ctx *c, const char *origin, hst_device device, void *to,
                       const void *from, int64_t bytes) {
    struct lane *lane = lane_current(c, origin, device);
    return lane && queue_copy(c, origin, lane, HST_COPY_TO_HOST, to, from, bytes) &&
           lane_synchronize(c, origin, lane);
}
