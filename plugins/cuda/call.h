/* What the CUDA backend's kernels are given, and how they are listed. For C and C++.
 *
 * A call keeps its first error. After it nothing more is launched, so a kernel checks only the
 * pointers that the host itself goes on to use. */
#ifndef CUDA_CALL_H
#define CUDA_CALL_H

#include "base/compiler.h"

#include <halfstep/backend.h>

#include <cuda_runtime_api.h>

#ifdef __cplusplus
extern "C" {
#endif

struct cuda_call {
    hst_kernel_call *call;
    const void *user; /* from the kernel's row */
    const struct gpu *gpu;
    cudaStream_t stream;
    hst_dtype compute;
    /* For a call that changes values which were there: the device's word that is not zero after a
     * fault, when it must write nothing. NULL for other calls. */
    const int *halt;
    hst_status status;
};

/* The last four are those of hst_kernel. A list of these ends with one that is all zeros. */
struct cuda_kernel {
    const char *op;
    void (*run)(struct cuda_call *k);
    const void *user;
    int64_t strided, converts, promotes, takes_weight_copies;
};

/* Where queued work leaves the first fault that it finds. The host can read it with no copy. */
struct fault_record {
    const char *op, *format; /* the host's own strings */
    int64_t values[3];
    int status; /* written last */
};

struct gpu {
    int index;
    int processors;
    int capability;              /* 90 for sm_90 */
    int *is_faulty;              /* in the device's memory */
    struct fault_record *record; /* in pinned memory, which both can reach */
};

void cuda_fail(struct cuda_call *k, hst_status status, const char *format, ...) PRINTF_LIKE(3, 4);

/* Fails the call unless `error` is cudaSuccess. Returns whether the call is still well. */
bool cuda_check(struct cuda_call *k, cudaError_t error, const char *function);
#define CUDA_CALL(k, function, ...) \
    ((k)->status == HST_OK && cuda_check(k, function(__VA_ARGS__), #function))

/* Device memory for this call's work, aligned to 256 bytes. NULL after an error, and for 0 items.
 */
void *cuda_scratch(struct cuda_call *k, int64_t count, int64_t item_bytes);

/* The same for a row-major array. */
hst_array cuda_scratch_array(struct cuda_call *k, hst_dtype dtype, const int64_t *sizes,
                             int64_t rank);

/* Copies and converts between arrays of the same sizes and any strides. It does not halt. */
void cuda_copy(struct cuda_call *k, const hst_array *to, const hst_array *from);

/* Arguments, by their place in the op's signature. */

static inline bool is_given(const struct cuda_call *k, int index) {
    return k->call->arguments[index].kind != HST_KIND_NONE;
}

/* NULL if an optional one was left out. For a list, the first of count_at(). */
static inline const hst_array *array_at(const struct cuda_call *k, int index) {
    return is_given(k, index) ? k->call->arguments[index].as.array : NULL;
}

static inline int64_t count_at(const struct cuda_call *k, int index) {
    return k->call->arguments[index].count;
}

static inline int64_t integer_at(const struct cuda_call *k, int index) {
    return k->call->arguments[index].as.integer;
}

static inline const int64_t *integers_at(const struct cuda_call *k, int index) {
    return k->call->arguments[index].as.integers;
}

/* A float, or a Scalar of any kind. */
static inline double real_at(const struct cuda_call *k, int index) {
    const hst_operand *operand = &k->call->arguments[index];
    return operand->kind == HST_KIND_FLOAT ? operand->as.real : (double)operand->as.integer;
}

static inline const hst_array *result_at(const struct cuda_call *k, int index) {
    return &k->call->results[index];
}

/* Arrays */

static inline int64_t element_count(const hst_array *array) {
    int64_t count = 1;
    for (int64_t dim = 0; dim < array->rank; dim++) {
        count *= array->sizes[dim];
    }
    return count;
}

static inline int64_t element_bytes(int64_t dtype) {
    static const int8_t bytes[] = {4, 2, 2, 8, 8, 4, 1, 1};
    return bytes[dtype];
}

static inline bool is_row_major(const hst_array *array) {
    int64_t stride = 1;
    for (int64_t dim = array->rank - 1; dim >= 0; dim--) {
        if (array->sizes[dim] != 1 && array->strides[dim] != stride) {
            return false;
        }
        stride *= array->sizes[dim];
    }
    return true;
}

#ifdef __cplusplus
}
#endif

#endif
