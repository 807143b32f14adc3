/* Stands in for cuBLASLt. It computes by the definition, in column-major order, and ends the
 * process at whatever the real one forbids or would do less exactly.
 *
 * HALFSTEP_EMULATOR_BLAS takes algorithms away: 1 those with a bias, 2 all, and with 3 each is
 * proposed but then turned down. */
#include "machine.h"

#include "core/half.h"

#include <cublasLt.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    WITHOUT_BIAS = 1,
    WITHOUT_ANY,
    TURNING_DOWN,
};

enum {
    DEFAULT_ALIGNMENT = 256,
    BIAS_ALIGNMENT = 16,
    SPLIT_DEPTH = 256, /* from here on, a product is split in two if the workspace allows */
    MARK = 0x4C54,     /* of a descriptor that has been set up */
};

#define REQUIRE(condition) \
    ((condition) ? (void)0 : emulator_abort("cuBLASLt requires %s", #condition))

struct cublasLtContext {
    int device;
};

struct layout {
    int32_t mark, type, count;
    int64_t rows, columns, leading, stride;
};

struct operation {
    int32_t mark, compute, scale, transposes[2];
    uint32_t epilogue;
    const char *bias;
};

struct preference {
    int32_t mark;
    uint32_t reductions, alignments[4];
    uint64_t workspace_bytes;
};

struct algorithm {
    uint64_t problem; /* a digest of the one that it was proposed for */
    uint32_t alignments[4];
    uint32_t pieces; /* of each sum */
    size_t workspace_bytes;
};

/* The layouts and the addresses are those of A, B, C and D. */
struct job {
    struct operation operation;
    struct layout layouts[4];
    const char *data[4];
    double alpha, beta;
    struct algorithm algorithm;
    void *workspace;
};

cublasStatus_t cublasLtCreate(cublasLtHandle_t *lightHandle) {
    static struct cublasLtContext contexts[EMULATED_GPUS];
    *lightHandle = &contexts[emulator_device()];
    (*lightHandle)->device = emulator_device();
    return CUBLAS_STATUS_SUCCESS;
}

const char *cublasLtGetStatusString(cublasStatus_t status) {
    return status == CUBLAS_STATUS_NOT_SUPPORTED ? "the requested functionality is not supported"
                                                 : "an unsupported value was passed";
}

/* Descriptors */

static cublasStatus_t store(void *to, size_t room, const void *from, size_t bytes) {
    REQUIRE(bytes <= room);
    memcpy(to, from, bytes);
    return CUBLAS_STATUS_SUCCESS;
}

/* Each kind of descriptor begins with its mark. */
static void load(void *to, const void *descriptor, size_t bytes) {
    memcpy(to, descriptor, bytes);
    REQUIRE(*(int32_t *)to == MARK);
}

#define TAKE(field) (REQUIRE(sizeInBytes == sizeof(field)), memcpy(&(field), buf, sizeof(field)))

cublasStatus_t cublasLtMatrixLayoutInit_internal(cublasLtMatrixLayout_t matLayout, size_t size,
                                                 cudaDataType type, uint64_t rows, uint64_t cols,
                                                 int64_t ld) {
    REQUIRE(rows > 0 && rows <= INT32_MAX && cols > 0 && cols <= INT32_MAX);
    REQUIRE(ld >= (int64_t)rows && ld <= INT32_MAX);
    struct layout layout = {MARK, type, 1, (int64_t)rows, (int64_t)cols, ld, 0};
    return store(matLayout, size, &layout, sizeof layout);
}

cublasStatus_t cublasLtMatrixLayoutSetAttribute(cublasLtMatrixLayout_t matLayout,
                                                cublasLtMatrixLayoutAttribute_t attr,
                                                const void *buf, size_t sizeInBytes) {
    struct layout layout;
    load(&layout, matLayout, sizeof layout);
    if (attr == CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT) {
        TAKE(layout.count);
    } else {
        REQUIRE(attr == CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET);
        TAKE(layout.stride);
    }
    return store(matLayout, sizeof *matLayout, &layout, sizeof layout);
}

cublasStatus_t cublasLtMatmulDescInit_internal(cublasLtMatmulDesc_t matmulDesc, size_t size,
                                               cublasComputeType_t computeType,
                                               cudaDataType_t scaleType) {
    REQUIRE((computeType == CUBLAS_COMPUTE_32F && scaleType == CUDA_R_32F) ||
            (computeType == CUBLAS_COMPUTE_64F && scaleType == CUDA_R_64F));
    struct operation operation = {
        MARK, computeType, scaleType, {CUBLAS_OP_N, CUBLAS_OP_N}, CUBLASLT_EPILOGUE_DEFAULT, NULL};
    return store(matmulDesc, size, &operation, sizeof operation);
}

cublasStatus_t cublasLtMatmulDescSetAttribute(cublasLtMatmulDesc_t matmulDesc,
                                              cublasLtMatmulDescAttributes_t attr, const void *buf,
                                              size_t sizeInBytes) {
    struct operation operation;
    load(&operation, matmulDesc, sizeof operation);
    if (attr == CUBLASLT_MATMUL_DESC_TRANSA || attr == CUBLASLT_MATMUL_DESC_TRANSB) {
        TAKE(operation.transposes[attr == CUBLASLT_MATMUL_DESC_TRANSB]);
    } else if (attr == CUBLASLT_MATMUL_DESC_EPILOGUE) {
        TAKE(operation.epilogue);
    } else {
        REQUIRE(attr == CUBLASLT_MATMUL_DESC_BIAS_POINTER);
        TAKE(operation.bias);
    }
    return store(matmulDesc, sizeof *matmulDesc, &operation, sizeof operation);
}

cublasStatus_t cublasLtMatmulPreferenceInit_internal(cublasLtMatmulPreference_t pref, size_t size) {
    struct preference preference = {.mark = MARK, .reductions = CUBLASLT_REDUCTION_SCHEME_MASK};
    for (int i = 0; i < 4; i++) {
        preference.alignments[i] = DEFAULT_ALIGNMENT;
    }
    return store(pref, size, &preference, sizeof preference);
}

cublasStatus_t cublasLtMatmulPreferenceSetAttribute(cublasLtMatmulPreference_t pref,
                                                    cublasLtMatmulPreferenceAttributes_t attr,
                                                    const void *buf, size_t sizeInBytes) {
    struct preference preference;
    load(&preference, pref, sizeof preference);
    if (attr == CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES) {
        TAKE(preference.workspace_bytes);
    } else if (attr == CUBLASLT_MATMUL_PREF_REDUCTION_SCHEME_MASK) {
        TAKE(preference.reductions);
    } else {
        REQUIRE(attr >= CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES &&
                attr <= CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES);
        TAKE(preference.alignments[attr - CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES]);
    }
    return store(pref, sizeof *pref, &preference, sizeof preference);
}

/* Rules */

static int64_t bytes_of(int32_t type) {
    return type == CUDA_R_64F ? 8 : type == CUDA_R_32F ? 4 : 2;
}

static size_t span_of(const struct layout *layout) {
    return (size_t)(bytes_of(layout->type) *
                    ((layout->count - 1) * layout->stride +
                     (layout->columns - 1) * layout->leading + layout->rows));
}

static bool has_bias(const struct job *job) {
    return job->operation.epilogue == CUBLASLT_EPILOGUE_BIAS;
}

static bool is_transposed(const struct job *job, int factor) {
    return job->operation.transposes[factor] == CUBLAS_OP_T;
}

static int64_t depth_of(const struct job *job) {
    return is_transposed(job, 0) ? job->layouts[0].rows : job->layouts[0].columns;
}

static struct job read_problem(cublasLtHandle_t handle, cublasLtMatmulDesc_t operation,
                               const cublasLtMatrixLayout_t layouts[4]) {
    struct job job = {0};
    REQUIRE(handle && handle->device == emulator_device());
    load(&job.operation, operation, sizeof job.operation);
    for (int i = 0; i < 4; i++) {
        load(&job.layouts[i], layouts[i], sizeof job.layouts[i]);
        REQUIRE(job.layouts[i].count == job.layouts[0].count && job.layouts[i].stride >= 0);
    }
    const struct layout *a = &job.layouts[0];
    const struct layout *b = &job.layouts[1];
    const struct layout *c = &job.layouts[2];
    const struct layout *d = &job.layouts[3];
    REQUIRE(a->type == b->type && c->type == d->type);
    REQUIRE(d->type == a->type || (d->type == CUDA_R_32F && bytes_of(a->type) == 2));
    REQUIRE((a->type == CUDA_R_64F) == (job.operation.compute == CUBLAS_COMPUTE_64F));
    REQUIRE(d->rows == (is_transposed(&job, 0) ? a->columns : a->rows));
    REQUIRE(d->columns == (is_transposed(&job, 1) ? b->rows : b->columns));
    REQUIRE(depth_of(&job) == (is_transposed(&job, 1) ? b->columns : b->rows));
    REQUIRE(c->rows == d->rows && c->columns == d->columns);
    REQUIRE(d->count == 1 || d->stride >= d->columns * d->leading);
    REQUIRE(has_bias(&job) || job.operation.epilogue == CUBLASLT_EPILOGUE_DEFAULT);
    REQUIRE(!has_bias(&job) ||
            (job.operation.bias && (uintptr_t)job.operation.bias % BIAS_ALIGNMENT == 0));
    return job;
}

static uint64_t digest_of(const struct job *job) {
    uint64_t digest =
        job->operation.epilogue * 4 + is_transposed(job, 0) * 2 + is_transposed(job, 1);
    for (const struct layout *layout = job->layouts; layout < job->layouts + 4; layout++) {
        const int64_t fields[] = {layout->type,    layout->count,   layout->rows,
                                  layout->columns, layout->leading, layout->stride};
        for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
            digest = digest * 1000003 + (uint64_t)fields[i];
        }
    }
    return digest;
}

/* The split algorithm comes first where sums are long, and always takes twice the time. */
cublasStatus_t cublasLtMatmulAlgoGetHeuristic(
    cublasLtHandle_t lightHandle, cublasLtMatmulDesc_t operationDesc, cublasLtMatrixLayout_t Adesc,
    cublasLtMatrixLayout_t Bdesc, cublasLtMatrixLayout_t Cdesc, cublasLtMatrixLayout_t Ddesc,
    cublasLtMatmulPreference_t preference, int requestedAlgoCount,
    cublasLtMatmulHeuristicResult_t heuristicResultsArray[], int *returnAlgoCount) {
    struct job job = read_problem(lightHandle, operationDesc,
                                  (const cublasLtMatrixLayout_t[]){Adesc, Bdesc, Cdesc, Ddesc});
    struct preference wishes;
    load(&wishes, preference, sizeof wishes);
    REQUIRE(requestedAlgoCount > 0);
    REQUIRE((wishes.reductions & ~(uint32_t)CUBLASLT_REDUCTION_SCHEME_COMPUTE_TYPE) == 0);

    int64_t setting = emulator_setting("HALFSTEP_EMULATOR_BLAS", 0);
    *returnAlgoCount = 0;
    if (setting == WITHOUT_BIAS && has_bias(&job)) {
        return CUBLAS_STATUS_NOT_SUPPORTED;
    }
    const struct layout *d = &job.layouts[3];
    for (uint32_t i = 0; i < 2 && setting != WITHOUT_ANY; i++) {
        struct algorithm algorithm = {digest_of(&job),
                                      .pieces = depth_of(&job) >= SPLIT_DEPTH ? 2 - i : 1 + i};
        memcpy(algorithm.alignments, wishes.alignments, sizeof wishes.alignments);
        algorithm.workspace_bytes =
            (algorithm.pieces - 1) * (size_t)(d->count * d->rows * d->columns) * sizeof(double);
        if (algorithm.workspace_bytes <= wishes.workspace_bytes &&
            *returnAlgoCount < requestedAlgoCount) {
            cublasLtMatmulHeuristicResult_t *result = &heuristicResultsArray[(*returnAlgoCount)++];
            *result = (cublasLtMatmulHeuristicResult_t){.workspaceSize = algorithm.workspace_bytes};
            store(&result->algo, sizeof result->algo, &algorithm, sizeof algorithm);
        }
    }
    return CUBLAS_STATUS_SUCCESS;
}

/* Arithmetic */

static double element(int32_t type, const char *data, int64_t i) {
    return type == CUDA_R_64F   ? ((const double *)data)[i]
           : type == CUDA_R_32F ? ((const float *)data)[i]
           : type == CUDA_R_16F ? f16_to_f32(((const uint16_t *)data)[i])
                                : bf16_to_f32(((const uint16_t *)data)[i]);
}

static void set_element(int32_t type, const char *data, int64_t i, double x) {
    if (type == CUDA_R_64F) {
        ((double *)data)[i] = x;
    } else if (type == CUDA_R_32F) {
        ((float *)data)[i] = (float)x;
    } else {
        ((uint16_t *)data)[i] = type == CUDA_R_16F ? f32_to_f16((float)x) : f32_to_bf16((float)x);
    }
}

static int64_t place(const struct layout *layout, int64_t matrix, int64_t row, int64_t column) {
    return matrix * layout->stride + column * layout->leading + row;
}

/* The `count` rows of op(A), or columns of op(B), one after another. */
static double *gather(const struct job *job, int factor, int64_t matrix, int64_t count) {
    const struct layout *layout = &job->layouts[factor];
    int64_t depth = depth_of(job);
    bool sums_down = is_transposed(job, factor) == (factor == 0);
    double *lines = calloc((size_t)(count * depth), sizeof *lines);
    if (!lines) {
        emulator_abort("the host has no memory for a factor");
    }
    for (int64_t line = 0; line < count; line++) {
        for (int64_t step = 0; step < depth; step++) {
            int64_t at = place(layout, matrix, sums_down ? step : line, sums_down ? line : step);
            lines[line * depth + step] = element(layout->type, job->data[factor], at);
        }
    }
    return lines;
}

/* It reads only what gather() has, and is nearly all of a large product's time. */
__attribute__((no_sanitize("address", "undefined"))) static double
sum_of_products(const double *a, const double *b, int64_t count, bool is_f64) {
    double sum = 0;
    for (int64_t i = 0; i < count; i++) {
        sum += a[i] * b[i];
        sum = is_f64 ? sum : (float)sum;
    }
    return sum;
}

/* Both algorithms give the same bits, or no test could compare two layouts of one product. */
static void multiply(void *argument) {
    const struct job *job = argument;
    const struct layout *c = &job->layouts[2];
    const struct layout *d = &job->layouts[3];
    int64_t depth = depth_of(job);
    for (int64_t matrix = 0; matrix < d->count; matrix++) {
        double *a = gather(job, 0, matrix, d->rows);
        double *b = gather(job, 1, matrix, d->columns);
        for (int64_t i = 0; i < d->rows * d->columns; i++) {
            int64_t row = i % d->rows;
            int64_t column = i / d->rows;
            double x = job->alpha * sum_of_products(a + row * depth, b + column * depth, depth,
                                                    d->type == CUDA_R_64F);
            if (job->beta != 0) {
                x += job->beta * element(c->type, job->data[2], place(c, matrix, row, column));
            }
            if (has_bias(job)) {
                x += element(d->type, job->operation.bias, row);
            }
            set_element(d->type, job->data[3], place(d, matrix, row, column), x);
        }
        free(a);
        free(b);
    }
}

static void soil_workspace(void *argument) {
    const struct job *job = argument;
    memset(job->workspace, 0xFF, job->algorithm.workspace_bytes);
}

static void check_memory(const struct job *job, size_t workspace_bytes) {
    int device = emulator_device();
    const struct layout *d = &job->layouts[3];
    for (int i = 0; i < 4; i++) {
        REQUIRE(emulator_holds(device, job->data[i], span_of(&job->layouts[i])));
        REQUIRE(job->algorithm.alignments[i] >= bytes_of(job->layouts[i].type));
        REQUIRE((uintptr_t)job->data[i] % job->algorithm.alignments[i] == 0);
    }
    REQUIRE(job->data[3] != job->data[0] && job->data[3] != job->data[1]);
    REQUIRE(job->data[2] != job->data[3] ||
            (job->layouts[2].leading == d->leading && job->layouts[2].stride == d->stride));
    REQUIRE(!has_bias(job) ||
            emulator_holds(device, job->operation.bias, (size_t)(d->rows * bytes_of(d->type))));
    REQUIRE(workspace_bytes >= job->algorithm.workspace_bytes);
    REQUIRE((uintptr_t)job->workspace % DEFAULT_ALIGNMENT == 0);
    REQUIRE(workspace_bytes == 0 || emulator_holds(device, job->workspace, workspace_bytes));
}

cublasStatus_t cublasLtMatmul(cublasLtHandle_t lightHandle, cublasLtMatmulDesc_t computeDesc,
                              const void *alpha, const void *A, cublasLtMatrixLayout_t Adesc,
                              const void *B, cublasLtMatrixLayout_t Bdesc, const void *beta,
                              const void *C, cublasLtMatrixLayout_t Cdesc, void *D,
                              cublasLtMatrixLayout_t Ddesc, const cublasLtMatmulAlgo_t *algo,
                              void *workspace, size_t workspaceSizeInBytes, cudaStream_t stream) {
    struct job job = read_problem(lightHandle, computeDesc,
                                  (const cublasLtMatrixLayout_t[]){Adesc, Bdesc, Cdesc, Ddesc});
    REQUIRE(algo);
    memcpy(&job.algorithm, algo, sizeof job.algorithm);
    memcpy(job.data, (const void *[]){A, B, C, D}, sizeof job.data);
    job.alpha = element(job.operation.scale, alpha, 0);
    job.beta = element(job.operation.scale, beta, 0);
    job.workspace = workspace;
    REQUIRE(job.algorithm.problem == digest_of(&job));
    check_memory(&job, workspaceSizeInBytes);
    if (emulator_setting("HALFSTEP_EMULATOR_BLAS", 0) == TURNING_DOWN) {
        return CUBLAS_STATUS_NOT_SUPPORTED;
    }
    if (job.algorithm.pieces > 1) {
        REQUIRE(emulator_queue(stream, soil_workspace, &job, sizeof job) == cudaSuccess);
    }
    REQUIRE(emulator_queue(stream, multiply, &job, sizeof job) == cudaSuccess);
    return CUBLAS_STATUS_SUCCESS;
}
