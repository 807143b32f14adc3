/* Bytes between the host and a device, in order with the work on the device's current stream. */
#ifndef CORE_TRANSFER_H
#define CORE_TRANSFER_H

#include "core/context.h"

/* It does not wait for the device, yet `from` can be reused as soon as it returns. */
bool transfer_upload(hst_ctx *c, const char *origin, hst_device device, void *to, const void *from,
                     int64_t bytes);

/* It waits for the stream, and then reports the device's fault. */
bool transfer_download(hst_ctx *c, const char *origin, hst_device device, void *to,
                       const void *from, int64_t bytes);

#endif
