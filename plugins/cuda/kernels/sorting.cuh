/* The one scan and the one sort that the kernels share. Both work on scratch memory, so they do not
 * halt. */
#ifndef CUDA_SORTING_CUH
#define CUDA_SORTING_CUH

#include "launch.cuh"

/* Replaces each number by the sum of those before it. */
void cuda_scan(cuda_call *k, int64_t *numbers, int64_t count);

struct sorted_keys {
    const uint64_t *keys;
    const int64_t *order; /* where in its line each came from */
};

/* Stably sorts each of `lines` lines of `length` keys, none above `largest`. It may overwrite
 * `keys`. If all lines already ascend, they cost a read and a copy. */
sorted_keys cuda_sort(cuda_call *k, uint64_t *keys, int64_t lines, int64_t length,
                      uint64_t largest);

#endif
