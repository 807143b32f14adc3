/* mm and linear, on the GEMM. */
#include "cpu/gemm/gemm.h"
#include "generated/cpu_kernels.h"

static struct matrix matrix_of(const struct array *array) {
    return (struct matrix){array->data, array->dtype, array->strides[0], array->strides[1]};
}

/* A contiguous array as a matrix whose columns are its last dimension. */
static struct matrix rows_of(const struct array *array) {
    return (struct matrix){array->data, array->dtype, array->sizes[array->rank - 1], 1};
}

static void multiply(struct kernel_call *k, const struct gemm *gemm) {
    void *workspace = kernel_scratch(k, (int64_t)gemm_workspace_size(gemm, k->threads), 1);
    if (workspace) {
        gemm_run(gemm, workspace, k->threads);
    }
}

void cpu_mm(struct kernel_call *k, const struct array *self, const struct array *mat2,
            const struct array *result) {
    struct gemm gemm = {
        .m = self->sizes[0],
        .n = mat2->sizes[1],
        .k = self->sizes[1],
        .a = matrix_of(self),
        .b = matrix_of(mat2),
        .out = rows_of(result),
        .alpha = 1,
        .compute = k->compute,
    };
    multiply(k, &gemm);
}

void cpu_linear(struct kernel_call *k, const struct array *input, const struct array *weight,
                const struct array *bias, const struct array *result) {
    struct gemm gemm = {
        .m = array_fold(input, -1).outer,
        .n = weight->sizes[0],
        .k = weight->sizes[1],
        .a = rows_of(input),
        .b = {weight->data, weight->dtype, weight->strides[1], weight->strides[0]},
        .out = rows_of(result),
        .alpha = 1,
        .compute = k->compute,
    };
    if (bias) {
        gemm.addend = (struct matrix){bias->data, bias->dtype, 0, bias->strides[0]};
        gemm.beta = 1;
    }
    multiply(k, &gemm);
}
