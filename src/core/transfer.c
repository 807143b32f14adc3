#include "core/transfer.h"

#include "core/device.h"
#include "core/stream.h"

struct lane *lane_current(hst_ctx *c, const char *origin, hst_device device) {
    static struct lane only;
    return device_check(c, origin, device) ? &only : NULL;
}

bool lane_wait_lane(hst_ctx *c, const char *origin, struct lane *waiter, struct lane *other) {
    (void)origin;
    return context_ok(c) && waiter == other;
}

static bool transfer(hst_ctx *c, const char *origin, hst_device device, hst_copy copy) {
    const hst_backend *table = device_table(device);
    if (!table->copy) {
        context_fail(c, HST_ERR_UNSUPPORTED, origin, "the backend %s has no copy", table->name);
        return false;
    }
    copy.size = sizeof copy;
    copy.index = device_index(device);
    hst_fault fault = {{0}};
    return device_report(&c->error, origin, device, table->copy(table->user, &copy, &fault),
                         &fault);
}

bool transfer_upload(hst_ctx *c, const char *origin, hst_device device, void *to, const void *from,
                     int64_t bytes) {
    return transfer(c, origin, device,
                    (hst_copy){.kind = HST_COPY_TO_DEVICE, .to = to, .from = from, .bytes = bytes});
}

bool transfer_download(hst_ctx *c, const char *origin, hst_device device, void *to,
                       const void *from, int64_t bytes) {
    return transfer(c, origin, device,
                    (hst_copy){.kind = HST_COPY_TO_HOST, .to = to, .from = from, .bytes = bytes});
}
