/* The callbacks of a backend whose memory is the host's. */
#ifndef PLUGINS_HOST_MEMORY_H
#define PLUGINS_HOST_MEMORY_H

#include <halfstep/halfstep.h>

#include <stdlib.h>
#include <string.h>

static inline hst_status allocate(void *user, int64_t index, int64_t bytes, void **data,
                                  hst_fault *fault) {
    (void)user, (void)index, (void)fault;
    *data = malloc((size_t)bytes);
    return *data ? HST_OK : HST_ERR_NO_MEMORY;
}

static inline void release(void *user, int64_t index, void *data, int64_t bytes) {
    (void)user, (void)index, (void)bytes;
    free(data);
}

static inline hst_status copy(void *user, const hst_copy *run, hst_fault *fault) {
    (void)user, (void)fault;
    memcpy(run->to, run->from, (size_t)run->bytes);
    return HST_OK;
}

#endif
