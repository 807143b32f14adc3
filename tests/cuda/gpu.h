/* Shorthands for the tests that run on the device "cuda". */
#ifndef TESTS_CUDA_GPU_H
#define TESTS_CUDA_GPU_H

#include "support/check.h"

#include <stdlib.h>

static inline hst_device gpu(hst_ctx *c) {
    return hst_device_parse(c, "cuda");
}

static inline hst_tensor *on_gpu(hst_ctx *c, hst_tensor *tensor) {
    return hst_to_device(c, tensor, gpu(c));
}

static inline int64_t counted(hst_ctx *c, const char *counter) {
    return hst_device_get(c, gpu(c), counter);
}

/* Only the emulator's memory follows this setting. */
static inline void skip_unless_emulated(hst_ctx *c) {
    setenv("HALFSTEP_EMULATOR_BYTES", "12345678", 1);
    bool is_emulated = counted(c, "total_bytes") == 12345678;
    unsetenv("HALFSTEP_EMULATOR_BYTES");
    if (!is_emulated) {
        skip();
    }
}

/* Whole numbers from -7 to 7, whose sums of products are exact in any order. */
static inline hst_tensor *whole(hst_ctx *c, hst_dtype dtype, const int64_t *sizes, int64_t rank) {
    return hst_to(c, hst_sub_scalar(c, hst_randint(c, 15, sizes, rank), hst_int(7)), dtype);
}

/* Queues work that finds an index out of range. */
static inline void queue_fault(hst_ctx *c) {
    hst_gather(c, on_gpu(c, VECTOR(c, HST_F32, 1, 2)), 0, on_gpu(c, VECTOR(c, HST_I64, 7)));
}

static inline void expect_fault(hst_ctx *c) {
    expect_ok(c);
    hst_device_synchronize(c, gpu(c));
    expect_error(c, HST_ERR_INDEX, "gather");
}

#endif
