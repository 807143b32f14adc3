/* What the kernels of all norm layers start with. */
#ifndef CUDA_NORMS_CUH
#define CUDA_NORMS_CUH

#include "launch.cuh"

/* The two functions are given only inputs that have elements. */
struct norm_kernel {
    int input; /* its place among the arguments */
    void (*in_f32)(cuda_call *k);
    void (*in_f64)(cuda_call *k);
};

/* Runs the norm_kernel in `user`. With no elements, the results after the first are zeros. */
inline void run_norm(cuda_call *k) {
    const norm_kernel *kernel = (const norm_kernel *)k->user;
    const hst_array *input = array_at(k, kernel->input);
    if (element_count(input) > 0) {
        (input->dtype == HST_F64 ? kernel->in_f64 : kernel->in_f32)(k);
        return;
    }
    for (int i = 1; i < k->call->result_count; i++) {
        const hst_array *result = result_at(k, i);
        size_t bytes = (size_t)(element_count(result) * element_bytes(result->dtype));
        if (bytes > 0 && !CUDA_CALL(k, cudaMemsetAsync, result->data, 0, bytes, k->stream)) {
            return;
        }
    }
}

#endif
