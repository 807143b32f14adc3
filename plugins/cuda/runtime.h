/* The backend's memory, copies, streams, events and faults, on the CUDA runtime. */
#ifndef CUDA_RUNTIME_GLUE_H
#define CUDA_RUNTIME_GLUE_H

#include "call.h"

enum {
    MOST_GPUS = 64
};

/* Counts the GPUs and fills in the callbacks, or says what is missing. It starts no GPU. */
hst_status runtime_open(hst_backend *table, hst_fault *fault);

/* Makes a GPU the thread's current one, as every callback must, and starts it on its first use. */
hst_status runtime_enter(int64_t index, const struct gpu **gpu, hst_fault *fault);

hst_status runtime_check(cudaError_t error, const char *function, hst_fault *fault);

/* Returns from the function at hand, which has a `fault`, if a CUDA call fails. */
#define TRY(function, ...)                                                         \
    do {                                                                           \
        hst_status tried = runtime_check(function(__VA_ARGS__), #function, fault); \
        if (tried != HST_OK) {                                                     \
            return tried;                                                          \
        }                                                                          \
    } while (0)

#endif
