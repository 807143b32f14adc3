#include "vendor.h"

#include "properties.h"

#include <math.h>

enum {
    TIMED_RUNS = 3
};

/* Each shape wants another size. A block for each would overflow a small model's cache, and every
 * step would then wait in cudaFree(). Powers of two add up to less than twice the largest. */
void *vendor_workspace(struct cuda_call *k, int64_t bytes) {
    int64_t rounded = bytes > 0;
    while (rounded < bytes) {
        rounded *= 2;
    }
    return cuda_scratch(k, max_i64(bytes, min_i64(rounded, cuda_option(OPTION_WORKSPACE_BYTES))),
                        1);
}

int vendor_fastest(struct cuda_call *k, int count,
                   bool (*queue)(struct cuda_call *k, const void *user, int candidate),
                   const void *user) {
    cudaEvent_t events[2];
    int made = 0;
    while (made < 2 && CUDA_CALL(k, cudaEventCreateWithFlags, &events[made], cudaEventDefault)) {
        made++;
    }
    int fastest = 0;
    float least = INFINITY;
    for (int i = 0; i < count && made == 2; i++) {
        /* The first run may load code, and is not timed. */
        bool runs = queue(k, user, i) && CUDA_CALL(k, cudaEventRecord, events[0], k->stream);
        for (int run = 0; run < TIMED_RUNS; run++) {
            runs = runs && queue(k, user, i);
        }
        float milliseconds = INFINITY;
        runs = runs && CUDA_CALL(k, cudaEventRecord, events[1], k->stream) &&
               CUDA_CALL(k, cudaEventSynchronize, events[1]) &&
               CUDA_CALL(k, cudaEventElapsedTime, &milliseconds, events[0], events[1]);
        if (runs && milliseconds < least) {
            fastest = i;
            least = milliseconds;
        }
    }
    while (made > 0) {
        cuda_check(k, cudaEventDestroy(events[--made]), "cudaEventDestroy");
    }
    return fastest;
}
