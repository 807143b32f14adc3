/* A flat tensor on any device, and its bytes in the host's memory, where a transport can reach
 * them. On the CPU the two are one. For another device the second is pinned. */
#ifndef DISTRIBUTED_STAGE_H
#define DISTRIBUTED_STAGE_H

#include "core/lane.h"
#include "core/tensor.h"

/* All zeros is none. The tensors are retained. */
struct stage {
    hst_tensor *flat;
    hst_tensor *host;
    struct allocation pinned;
    struct marker arrival;
};

/* Its elements are not set. Free it even if this fails. */
struct stage stage_new(hst_ctx *c, hst_dtype dtype, int64_t count, hst_device device);
void stage_free(struct stage *stage);

/* The elements of `flat` from `first` on, with the sizes of `like`; the innermost scope's. */
hst_tensor *stage_view(hst_ctx *c, const struct stage *stage, int64_t first,
                       const hst_tensor *like);

/* Queue a copy from `flat` to `host`, or back, on the current stream. */
void stage_download(hst_ctx *c, struct stage *stage);
void stage_upload(hst_ctx *c, const struct stage *stage);

/* Whether the download is done; false after an error. */
bool stage_await(hst_ctx *c, const struct stage *stage, bool waits);

#endif
