/* Launching kernels, and what a kernel does about faults.
 *
 * The tests compile these sources for the host too, so a kernel is launched by launch() and not by
 * <<< >>>, uses no inline PTX and no dynamic shared memory, and takes a large argument as
 * `type const __grid_constant__ name`. No result may depend on the order in which blocks run, which
 * rules out atomic sums of floats. */
#ifndef CUDA_LAUNCH_CUH
#define CUDA_LAUNCH_CUH

#include "../families.h"
#include "../properties.h"

#include <cuda_runtime.h>

#define DEVICE __device__ __forceinline__
#define ANYWHERE __host__ __device__ __forceinline__

constexpr int WARP = 32;
constexpr int BLOCK = 256; /* threads, unless a kernel has a reason for another number */
constexpr unsigned ALL_LANES = 0xFFFFFFFFu;
constexpr int MOST_ARGUMENT_BYTES = 32764;

template <class T> ANYWHERE T lesser(T a, T b) {
    return b < a ? b : a;
}

template <class T> ANYWHERE T greater(T a, T b) {
    return a < b ? b : a;
}

ANYWHERE int64_t pieces_in(int64_t count, int64_t piece) {
    return (count + piece - 1) / piece;
}

/* Grids and blocks have one dimension. Nothing is launched for no blocks, or after an error. */
template <class... Parameters, class... Arguments>
void launch(cuda_call *k, void (*kernel)(Parameters...), int64_t blocks, int threads,
            const Arguments &...arguments) {
    static_assert((sizeof(Arguments) + ... + 0) <= MOST_ARGUMENT_BYTES);
    if (blocks > INT32_MAX) {
        cuda_fail(k, HST_ERR_UNSUPPORTED, "it needs more blocks than one launch can have");
    }
    cudaLaunchConfig_t config = {};
    config.gridDim = dim3((unsigned)blocks);
    config.blockDim = dim3((unsigned)threads);
    config.stream = k->stream;
    if (blocks > 0 && CUDA_CALL(k, cudaLaunchKernelEx, &config, kernel, arguments...)) {
        cuda_count(COUNTER_LAUNCHES);
    }
}

DEVICE int64_t thread_in_grid() {
    return (int64_t)blockIdx.x * blockDim.x + threadIdx.x;
}

DEVICE int64_t threads_in_grid() {
    return (int64_t)gridDim.x * blockDim.x;
}

/* A kernel that writes an argument returns at once if this holds of its call's `halt`. So that all
 * its threads agree, what may sound an alarm goes in an earlier launch. */
DEVICE bool is_halted(const int *halt) {
    return halt && *halt;
}

template <class Body>
__global__ void each_index(int64_t count, const int *halt, Body const __grid_constant__ body) {
    if (!is_halted(halt)) {
        for (int64_t i = thread_in_grid(); i < count; i += threads_in_grid()) {
            body(i);
        }
    }
}

/* Runs `[=] __device__(int64_t i) { ... }` for each i below `count`, unless the call is halted. */
template <class Body> void for_each(cuda_call *k, int64_t count, const Body &body) {
    int64_t blocks = lesser<int64_t>(pieces_in(count, BLOCK), 64 * k->gpu->processors);
    int threads = count < BLOCK ? (int)pieces_in(count, WARP) * WARP : BLOCK;
    launch(k, each_index<Body>, blocks, threads, count, k->halt, body);
}

/* A fault that a kernel may find in its data. The host hears of the first at its next wait. */
struct fault_alarm {
    int *is_faulty;
    fault_record *record;
    const char *op, *format;
    hst_status status;

    __device__ void sound(int64_t first = 0, int64_t second = 0, int64_t third = 0) const {
        if (atomicCAS(is_faulty, 0, 1) == 0) {
            *record = {op, format, {first, second, third}, HST_OK};
            __threadfence_system();
            record->status = status;
        }
    }
};

/* `format` is a literal with up to three PRId64, which the host fills in. */
inline fault_alarm alarm_for(const cuda_call *k, hst_status status, const char *format) {
    return {k->gpu->is_faulty, k->gpu->record, cuda_op_name(k), format, status};
}

#endif
