/* Takes the place of CUDA's header of this name, so that a host's C++ compiler takes the kernels.
 * It has only what they use. Blocks run one at a time, so their shared memory can be static and an
 * atomic can be a plain operation. */
#ifndef EMULATOR_CUDA_RUNTIME_H
#define EMULATOR_CUDA_RUNTIME_H

#include "machine.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <math.h>
#include <string.h>
#include <type_traits>
#include <utility>

/* The names are CUDA's. */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl*,bugprone-macro-parentheses) */
#undef __shared__
#undef __grid_constant__
#undef __launch_bounds__
#undef __forceinline__
#define __shared__ static
#define __grid_constant__ &/* so that each thread does not copy a table */
#define __launch_bounds__(...)
#define __forceinline__ inline

#define __syncthreads() emulator_barrier(__FILE__, __LINE__)
#define __syncwarp() (void)emulator_exchange(0xFFFFFFFFu, 0, __FILE__, __LINE__)
#define __shfl_sync(mask, value, lane) emulated_shuffle(mask, value, lane, __FILE__, __LINE__)
#define __shfl_xor_sync(mask, value, bits) __shfl_sync(mask, value, threadIdx.x ^ (bits))
#define __shfl_up_sync(mask, value, by) \
    __shfl_sync(mask, value, threadIdx.x - (threadIdx.x % 32 < (by) ? 0 : (by)))
#define __ballot_sync(mask, vote) emulated_ballot(mask, vote, __FILE__, __LINE__)

template <class T>
T emulated_shuffle(unsigned mask, T value, unsigned lane, const char *file, int line) {
    uint32_t words[sizeof value / sizeof(uint32_t)];
    memcpy(words, &value, sizeof value);
    if (!(mask >> lane % 32 & 1)) {
        emulator_abort("%s:%d: a shuffle reads a lane outside its mask", file, line);
    }
    for (uint32_t &word : words) {
        word = emulator_exchange(mask, word, file, line)[lane % 32];
    }
    memcpy(&value, words, sizeof value);
    return value;
}

inline unsigned emulated_ballot(unsigned mask, bool vote, const char *file, int line) {
    const uint32_t *votes = emulator_exchange(mask, vote, file, line);
    unsigned bits = 0;
    for (unsigned lane = 0; lane < 32; lane++) {
        bits |= (votes[lane] & 1) << lane;
    }
    return bits & mask;
}

template <class T> T atomicCAS(T *at, T expected, T value) {
    return std::exchange(*at, *at == expected ? value : *at);
}

/* Integers alone: a sum of floats would depend on the order of the threads. */
template <class T> std::enable_if_t<std::is_integral_v<T>, T> atomicAdd(T *at, T value) {
    return std::exchange(*at, *at + value);
}

template <class T> T atomicMax(T *at, T value) {
    return std::exchange(*at, *at < value ? value : *at);
}

template <class T> T atomicMin(T *at, T value) {
    return std::exchange(*at, value < *at ? value : *at);
}

inline void __threadfence_system() {}

inline int __popc(unsigned bits) {
    return __builtin_popcount(bits);
}

/* NOLINTEND(bugprone-reserved-identifier,cert-dcl*,bugprone-macro-parentheses) */

template <class Thread> struct emulated_grid {
    unsigned blocks, threads;
    Thread thread;

    static void run(void *data) {
        auto *grid = (emulated_grid *)data;
        emulator_run_grid(
            grid->blocks, grid->threads, [](void *own) { (*(Thread *)own)(); }, &grid->thread);
    }
};

/* As on a GPU, the arguments travel as bytes. */
template <class... Parameters, class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config, void (*kernel)(Parameters...),
                               const Arguments &...arguments) {
    static_assert((std::is_trivially_copyable_v<std::decay_t<Arguments>> && ...));
    dim3 grid = config->gridDim;
    dim3 block = config->blockDim;
    if (grid.x < 1 || block.x < 1 || block.x > 1024 || grid.y * grid.z * block.y * block.z != 1) {
        return cudaErrorInvalidConfiguration;
    }
    auto thread = [=] { kernel(arguments...); };
    emulated_grid<decltype(thread)> work = {grid.x, block.x, thread};
    return emulator_queue(config->stream, work.run, &work, sizeof work);
}

#endif
