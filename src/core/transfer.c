#include "core/transfer.h"

#include "core/device_allocator.h"
#include "core/stream.h"

#include <string.h>

bool transfer_queue(hst_ctx *c, const char *origin, const struct lane *lane, hst_copy_kind kind,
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

struct upload upload_begin(hst_ctx *c, const char *origin, hst_device device, const void *from,
                           int64_t bytes) {
    struct upload upload = {origin, lane_current(c, origin, device), from, {0}};
    if (upload.lane && lane_queues_work(upload.lane)) {
        upload.staged = staging_block_allocate(&c->error, origin, upload.lane, bytes);
        if (upload.staged.data && block_record_use(c, origin, upload.staged, upload.lane)) {
            upload.source = memcpy(upload.staged.data, from, bytes);
        }
    }
    return upload;
}

void upload_send(hst_ctx *c, const struct upload *upload, void *to, int64_t offset, int64_t bytes) {
    if (context_ok(c)) {
        transfer_queue(c, upload->origin, upload->lane, HST_COPY_TO_DEVICE, to,
                       upload->source + offset, bytes);
    }
}

/* The allocator holds the staged bytes until the stream has passed the copies. */
void upload_end(struct upload *upload) {
    block_free(upload->staged);
}

bool transfer_download(hst_ctx *c, const char *origin, hst_device device, void *to,
                       const void *from, int64_t bytes) {
    struct lane *lane = lane_current(c, origin, device);
    return lane && transfer_queue(c, origin, lane, HST_COPY_TO_HOST, to, from, bytes) &&
           lane_synchronize(c, origin, lane);
}
