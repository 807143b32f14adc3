/* Combining one value from each thread of a warp or a block, in a fixed order. Every thread of the
 * group must call these, and each gets the result. */
#ifndef CUDA_FOLDS_CUH
#define CUDA_FOLDS_CUH

#include "launch.cuh"

#include <string.h>

struct adding {
    template <class T> DEVICE T operator()(T a, T b) const {
        return a + b;
    }
};

/* Unlike fmax(), it passes a NaN on. */
struct taking_greater {
    template <class T> DEVICE T operator()(T a, T b) const {
        return a > b || a != a ? a : b;
    }
};

/* The value of the lane whose number differs by `bits`. T may be any struct of whole words. */
template <class T> DEVICE T from_partner(T value, int bits) {
    unsigned words[sizeof value / sizeof(unsigned)];
    static_assert(sizeof words == sizeof value);
    memcpy(words, &value, sizeof value);
#pragma unroll
    for (unsigned &word : words) {
        word = __shfl_xor_sync(ALL_LANES, word, bits);
    }
    memcpy(&value, words, sizeof value);
    return value;
}

/* The lower lane's value is always on the left, so all get the same bits. */
template <class T, class Combine> DEVICE T warp_fold(T value, Combine combine) {
#pragma unroll
    for (int bit = 1; bit < WARP; bit *= 2) {
        T other = from_partner(value, bit);
        bool is_upper = threadIdx.x & bit;
        value = combine(is_upper ? other : value, is_upper ? value : other);
    }
    return value;
}

template <class T, class Combine> DEVICE T block_fold(T value, Combine combine) {
    __shared__ T of_warps[WARP];
    value = warp_fold(value, combine);
    if (blockDim.x == WARP) {
        return value;
    }
    if (threadIdx.x % WARP == 0) {
        of_warps[threadIdx.x / WARP] = value;
    }
    __syncthreads(); /* all are written */
    value = of_warps[0];
    for (unsigned warp = 1; warp < blockDim.x / WARP; warp++) {
        value = combine(value, of_warps[warp]);
    }
    __syncthreads(); /* and read, before the next fold writes them */
    return value;
}

#endif
