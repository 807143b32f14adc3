/* Scratch memory, and moving bytes whatever their type, for the kernels that rearrange elements. */
#ifndef CUDA_MOVING_CUH
#define CUDA_MOVING_CUH

#include "elements.cuh"

#include <utility>

template <class T> T *scratch_of(cuda_call *k, int64_t count) {
    return (T *)cuda_scratch(k, count, sizeof(T));
}

inline void set_bytes(cuda_call *k, void *data, int value, int64_t bytes) {
    if (bytes > 0) {
        (void)CUDA_CALL(k, cudaMemsetAsync, data, value, (size_t)bytes, k->stream);
    }
}

/* A for_each() that does not halt, for a body that writes only scratch memory. */
template <class Body> void prepare_each(cuda_call *k, int64_t count, const Body &body) {
    const int *halt = std::exchange(k->halt, nullptr);
    for_each(k, count, body);
    k->halt = halt;
}

/* One access of 1, 2, 4, 8 or 16 bytes, which is aligned. */
DEVICE void move_bytes(void *to, const void *from, int bytes) {
    if (bytes == ACCESS_BYTES) {
        *(sixteen_bytes *)to = *(const sixteen_bytes *)from;
    } else if (bytes == 8) {
        *(uint64_t *)to = *(const uint64_t *)from;
    } else if (bytes == 4) {
        *(uint32_t *)to = *(const uint32_t *)from;
    } else if (bytes == 2) {
        *(uint16_t *)to = *(const uint16_t *)from;
    } else {
        *(uint8_t *)to = *(const uint8_t *)from;
    }
}

#endif
