/* Bytes between the host and a device, in order with the work on the device's current stream. */
#ifndef CORE_TRANSFER_H
#define CORE_TRANSFER_H

#include "core/allocator.h"
#include "core/context.h"
#include "core/lane.h"

/* One copy on `lane`. The host's bytes must last until the lane has passed it. */
bool transfer_queue(hst_ctx *c, const char *origin, const struct lane *lane, hst_copy_kind kind,
                    void *to, const void *from, int64_t bytes);

/* Bytes on their way to a device, in one piece or several. Nothing waits for the device, yet the
 * source can be reused once the upload has ended. */
struct upload {
    const char *origin;
    struct lane *lane;
    const char *source; /* the caller's bytes, or their staged copy */
    struct allocation staged;
};

/* Takes all the memory that the upload needs. End it even if this fails. */
struct upload upload_begin(hst_ctx *c, const char *origin, hst_device device, const void *from,
                           int64_t bytes);

/* Sends the source's `bytes` bytes at `offset`. It does nothing after an error. */
void upload_send(hst_ctx *c, const struct upload *upload, void *to, int64_t offset, int64_t bytes);

void upload_end(struct upload *upload);

/* It waits for the stream, and then reports the device's fault. */
bool transfer_download(hst_ctx *c, const char *origin, hst_device device, void *to,
                       const void *from, int64_t bytes);

#endif
