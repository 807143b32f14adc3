#include "gemm.h"

#include "../properties.h"
#include "../runtime.h"
#include "../vendor.h"
#include "plans.h"

#include <pthread.h>
#include <stdatomic.h>

enum {
    USEFUL_WORKSPACE = 32 << 20, /* what NVIDIA advises for an H100 */
    MOST_CANDIDATES = 32,
};

static bool check(struct cuda_call *k, cublasStatus_t status, const char *function) {
    if (status != CUBLAS_STATUS_SUCCESS) {
        cuda_fail(k, status == CUBLAS_STATUS_ALLOC_FAILED ? HST_ERR_NO_MEMORY : HST_ERR_DEVICE,
                  "%s failed: %s", function, cublasLtGetStatusString(status));
    }
    return k->status == HST_OK;
}

#define BLAS_CALL(k, function, ...) \
    ((k)->status == HST_OK && check(k, function(__VA_ARGS__), #function))

/* Sets an attribute to `value`, as `type`. */
#define SET(k, function, object, attribute, type, value) \
    (void)BLAS_CALL(k, function, object, attribute, &(type){value}, sizeof(type))

/* One for each GPU, which all threads share, and which lasts as long as the process. */
static cublasLtHandle_t handle_for(struct cuda_call *k) {
    static _Atomic(cublasLtHandle_t) handles[MOST_GPUS];
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    if (!handles[k->gpu->index]) {
        pthread_mutex_lock(&lock);
        cublasLtHandle_t made;
        if (!handles[k->gpu->index] && BLAS_CALL(k, cublasLtCreate, &made)) {
            handles[k->gpu->index] = made;
        }
        pthread_mutex_unlock(&lock);
    }
    return handles[k->gpu->index];
}

/* It lives on the stack, so a call allocates nothing and shares no descriptor. */
struct description {
    cublasLtHandle_t handle;
    cublasLtMatmulDescOpaque_t operation;
    cublasLtMatrixLayoutOpaque_t a, b, d;
};

static void describe_matrices(struct cuda_call *k, cublasLtMatrixLayout_t layout,
                              const struct stored *stored, int64_t count) {
    static const cudaDataType types[] = {[HST_F32] = CUDA_R_32F,
                                         [HST_F16] = CUDA_R_16F,
                                         [HST_BF16] = CUDA_R_16BF,
                                         [HST_F64] = CUDA_R_64F};
    if (BLAS_CALL(k, cublasLtMatrixLayoutInit, layout, types[stored->dtype], (uint64_t)stored->rows,
                  (uint64_t)stored->columns, stored->leading) &&
        count > 1) {
        SET(k, cublasLtMatrixLayoutSetAttribute, layout, CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT,
            int32_t, (int32_t)count);
        SET(k, cublasLtMatrixLayoutSetAttribute, layout,
            CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, int64_t, stored->stride);
    }
}

/* CUBLAS_COMPUTE_32F sums in f32 whatever the operands are, and never rounds f32 ones to TF32. */
static bool describe(struct cuda_call *k, const struct gemm *gemm, struct description *d) {
    const struct gemm_shape *shape = &gemm->shape;
    bool is_f64 = shape->d.dtype == HST_F64;
    d->handle = handle_for(k);
    (void)BLAS_CALL(k, cublasLtMatmulDescInit, &d->operation,
                    is_f64 ? CUBLAS_COMPUTE_64F : CUBLAS_COMPUTE_32F,
                    is_f64 ? CUDA_R_64F : CUDA_R_32F);
    SET(k, cublasLtMatmulDescSetAttribute, &d->operation, CUBLASLT_MATMUL_DESC_TRANSA, int32_t,
        shape->a.is_transposed ? CUBLAS_OP_T : CUBLAS_OP_N);
    SET(k, cublasLtMatmulDescSetAttribute, &d->operation, CUBLASLT_MATMUL_DESC_TRANSB, int32_t,
        shape->b.is_transposed ? CUBLAS_OP_T : CUBLAS_OP_N);
    if (shape->has_bias) {
        SET(k, cublasLtMatmulDescSetAttribute, &d->operation, CUBLASLT_MATMUL_DESC_EPILOGUE,
            uint32_t, CUBLASLT_EPILOGUE_BIAS);
        SET(k, cublasLtMatmulDescSetAttribute, &d->operation, CUBLASLT_MATMUL_DESC_BIAS_POINTER,
            const void *, gemm->bias);
    }
    describe_matrices(k, &d->a, &shape->a, shape->count);
    describe_matrices(k, &d->b, &shape->b, shape->count);
    describe_matrices(k, &d->d, &shape->d, shape->count);
    return k->status == HST_OK;
}

/* cuBLASLt may still turn down an algorithm that it has proposed. */
static bool queue(struct cuda_call *k, const struct gemm *gemm, struct description *d,
                  const struct plan *plan, void *workspace) {
    if (k->status != HST_OK) {
        return false;
    }
    bool is_f64 = gemm->shape.d.dtype == HST_F64;
    const float narrow[] = {(float)gemm->alpha, (float)gemm->beta};
    const void *alpha = is_f64 ? (const void *)&gemm->alpha : &narrow[0];
    const void *beta = is_f64 ? (const void *)&gemm->beta : &narrow[1];
    cublasStatus_t status = cublasLtMatmul(
        d->handle, &d->operation, alpha, gemm->a, &d->a, gemm->b, &d->b, beta, gemm->d, &d->d,
        gemm->d, &d->d, &plan->algorithm, workspace, plan->workspace_bytes, k->stream);
    if (status == CUBLAS_STATUS_NOT_SUPPORTED || !check(k, status, "cublasLtMatmul")) {
        return false;
    }
    cuda_count(COUNTER_CUBLAS_CALLS);
    return true;
}

/* Lists the algorithms that fit, the most promising first, and returns their number. */
static int propose(struct cuda_call *k, const struct plan_key *key, struct description *d,
                   struct plan plans[MOST_CANDIDATES]) {
    cublasLtMatmulPreferenceOpaque_t wishes;
    (void)BLAS_CALL(k, cublasLtMatmulPreferenceInit, &wishes);
    SET(k, cublasLtMatmulPreferenceSetAttribute, &wishes, CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES,
        uint64_t, (uint64_t)key->workspace_limit);
    /* The other schemes would keep the partial sums of a split product in the result's type. */
    SET(k, cublasLtMatmulPreferenceSetAttribute, &wishes,
        CUBLASLT_MATMUL_PREF_REDUCTION_SCHEME_MASK, uint32_t,
        CUBLASLT_REDUCTION_SCHEME_COMPUTE_TYPE);
    const struct stored *matrices[] = {&key->shape.a, &key->shape.b, &key->shape.d, &key->shape.d};
    static const cublasLtMatmulPreferenceAttributes_t alignments[] = {
        CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES, CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES,
        CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES, CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES};
    for (int i = 0; i < COUNT_OF(alignments); i++) {
        SET(k, cublasLtMatmulPreferenceSetAttribute, &wishes, alignments[i], uint32_t,
            (uint32_t)matrices[i]->alignment);
    }
    if (k->status != HST_OK) {
        return 0;
    }
    cublasLtMatmulHeuristicResult_t found[MOST_CANDIDATES];
    int found_count = 0;
    cublasStatus_t status = cublasLtMatmulAlgoGetHeuristic(
        d->handle, &d->operation, &d->a, &d->b, &d->d, &d->d, &wishes,
        key->is_exhaustive ? MOST_CANDIDATES : 1, found, &found_count);
    if (status == CUBLAS_STATUS_NOT_SUPPORTED ||
        !check(k, status, "cublasLtMatmulAlgoGetHeuristic")) {
        return 0;
    }
    int count = 0;
    for (int i = 0; i < found_count; i++) {
        if (found[i].state == CUBLAS_STATUS_SUCCESS) {
            plans[count++] = (struct plan){true, found[i].algo, found[i].workspaceSize};
        }
    }
    return count;
}

struct trial {
    const struct gemm *gemm;
    struct description *description;
    const struct plan *plans;
    void *workspace;
};

static bool try_plan(struct cuda_call *k, const void *user, int candidate) {
    const struct trial *trial = user;
    return queue(k, trial->gemm, trial->description, &trial->plans[candidate], trial->workspace);
}

/* The trials write scratch, since D may hold an addend. */
static int fastest(struct cuda_call *k, const struct gemm *gemm, struct description *d,
                   const struct plan *plans, int count) {
    const struct stored *result = &gemm->shape.d;
    int64_t bytes = element_bytes(result->dtype) *
                    ((gemm->shape.count - 1) * result->stride + result->columns * result->leading);
    struct gemm trial = *gemm;
    trial.d = cuda_scratch(k, bytes, 1);
    int64_t workspace_bytes = 0;
    for (int i = 0; i < count; i++) {
        workspace_bytes = max_i64(workspace_bytes, (int64_t)plans[i].workspace_bytes);
    }
    void *workspace = cuda_scratch(k, workspace_bytes, 1);
    (void)CUDA_CALL(k, cudaMemsetAsync, trial.d, 0, (size_t)bytes, k->stream);

    return vendor_fastest(k, count, try_plan, &(struct trial){&trial, d, plans, workspace});
}

static struct plan plan_for(struct cuda_call *k, const struct gemm *gemm, struct description *d) {
    const struct plan_key key = {gemm->shape, k->gpu->index,
                                 min_i64(cuda_option(OPTION_WORKSPACE_BYTES), USEFUL_WORKSPACE),
                                 cuda_option(OPTION_EXHAUSTIVE_SEARCH)};
    struct plan plan = {0};
    if (plan_recall(&key, &plan)) {
        return plan;
    }
    struct plan plans[MOST_CANDIDATES];
    int count = propose(k, &key, d, plans);
    if (count > 0) {
        plan = plans[count > 1 ? fastest(k, gemm, d, plans, count) : 0];
    }
    if (k->status == HST_OK) {
        plan_remember(&key, &plan);
    }
    return plan;
}

bool gemm_run(struct cuda_call *k, const struct gemm *gemm) {
    struct description d;
    if (!describe(k, gemm, &d)) {
        return false;
    }
    struct plan plan = plan_for(k, gemm, &d);
    return plan.exists &&
           queue(k, gemm, &d, &plan, vendor_workspace(k, (int64_t)plan.workspace_bytes));
}
