/* Products of matrices and of stacks of them, on the GEMM, and of vectors. */
#include "base/pool.h"
#include "cpu/gemm/stack.h"
#include "cpu/parallel.h"
#include "generated/cpu_kernels.h"

enum {
    /* With this many matrices each, threads finish together without sharing any. */
    MATRICES_PER_THREAD = 4,
    /* The multiply-adds below which a product is not worth sharing between threads. */
    SMALL_PRODUCT = 1 << 21,
};

struct stack_job {
    const struct array *a, *b, *addend, *result;
    hst_scalar alpha, beta;
    hst_dtype compute;
    int threads; /* for each product */
    char *workspace;
    size_t workspace_size; /* for each worker */
};

static struct gemm product_at(const struct stack_job *job, int64_t index) {
    struct gemm gemm = {
        .m = stack_rows(job->result),
        .n = stack_columns(job->result),
        .k = stack_columns(job->a),
        .a = stack_broadcast_at(job->a, job->result, index),
        .b = stack_broadcast_at(job->b, job->result, index),
        .out = stack_at(job->result, index),
        .alpha = scalar_to_f64(job->alpha),
        .beta = scalar_to_f64(job->beta),
        .compute = job->compute,
    };
    gemm.out.column_stride = 1;
    if (job->addend) {
        gemm.addend = stack_broadcast_at(job->addend, job->result, index);
    }
    return gemm;
}

/* Unsigned, so that sums wrap. */
static uint64_t integer_at(const struct matrix *matrix, int64_t row, int64_t column) {
    return element_load(matrix->dtype, matrix->data, matrix_index(matrix, row, column)).integer;
}

static void multiply_integers(const struct gemm *gemm, uint64_t alpha, uint64_t beta) {
    for (int64_t i = 0; i < gemm->m; i++) {
        for (int64_t j = 0; j < gemm->n; j++) {
            uint64_t sum = 0;
            for (int64_t step = 0; step < gemm->k; step++) {
                sum += integer_at(&gemm->a, i, step) * integer_at(&gemm->b, step, j);
            }
            sum = alpha * sum + (has_addend(gemm) ? beta * integer_at(&gemm->addend, i, j) : 0);
            element_store(gemm->out.dtype, gemm->out.data, matrix_index(&gemm->out, i, j),
                          hst_int((int64_t)sum));
        }
    }
}

static void multiply_range(void *argument, int64_t begin, int64_t end, int worker) {
    const struct stack_job *job = argument;
    for (int64_t index = begin; index < end; index++) {
        struct gemm gemm = product_at(job, index);
        if (dtype_is_float(job->compute)) {
            gemm_run(&gemm, job->workspace + worker * job->workspace_size, job->threads);
        } else {
            multiply_integers(&gemm, job->alpha.integer, job->beta.integer);
        }
    }
}

/* Threads share either the stack or each product; the GEMM's bits are the same both ways. */
static void multiply_stacks(struct kernel_call *k, struct stack_job job) {
    if (array_count(job.result) == 0) {
        return;
    }
    job.compute = k->compute;
    struct gemm first = product_at(&job, 0);
    int64_t count = stack_height(job.result);
    double work = (double)first.m * (double)first.n * (double)first.k;
    bool shares_stack =
        count > 1 && (work < SMALL_PRODUCT || count >= (int64_t)MATRICES_PER_THREAD * k->threads);
    int workers = shares_stack ? (int)min_i64(k->threads, POOL_MAX_THREADS) : 1;
    job.threads = shares_stack ? 1 : k->threads;
    job.workspace_size = dtype_is_float(k->compute) ? gemm_workspace_size(&first, job.threads) : 0;
    job.workspace = kernel_scratch(k, workers * (int64_t)job.workspace_size, 1);
    if (job.workspace && shares_stack) {
        int64_t elements = first.m * first.n + (first.m + first.n) * first.k;
        parallel_for(workers, count, elements, multiply_range, &job);
    } else if (job.workspace) {
        multiply_range(&job, 0, count, 0);
    }
}

void cpu_stacked_product(struct kernel_call *k, const struct array *self, const struct array *mat2,
                         const struct array *result) {
    multiply_stacks(
        k, (struct stack_job){
               .a = self, .b = mat2, .result = result, .alpha = hst_int(1), .beta = hst_int(0)});
}

void cpu_addmm(struct kernel_call *k, const struct array *self, const struct array *mat1,
               const struct array *mat2, hst_scalar beta, hst_scalar alpha,
               const struct array *result) {
    multiply_stacks(
        k,
        (struct stack_job){
            .a = mat1, .b = mat2, .addend = self, .result = result, .alpha = alpha, .beta = beta});
}

void cpu_add_product(struct kernel_call *k, const struct array *self, const struct array *mat1,
                     const struct array *mat2) {
    cpu_addmm(k, self, mat1, mat2, hst_int(1), hst_int(1), self);
}

/* A contiguous array as a matrix whose columns are its last dimension. */
static struct matrix rows_of(const struct array *array) {
    return (struct matrix){array->data, array->dtype, array->sizes[array->rank - 1], 1};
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
    void *workspace = kernel_scratch(k, (int64_t)gemm_workspace_size(&gemm, k->threads), 1);
    if (workspace) {
        gemm_run(&gemm, workspace, k->threads);
    }
}

struct dot_job {
    const struct array *a, *b;
    double *sums; /* one for each chunk */
};

static void dot_chunk(void *argument, int64_t chunk, int worker) {
    (void)worker;
    const struct dot_job *job = argument;
    const struct array *a = job->a;
    const struct array *b = job->b;
    int64_t end = min_i64((chunk + 1) * CHUNK_ELEMENTS, a->sizes[0]);
    vf32 sum = vf32_splat(0);
    for (int64_t i = chunk * CHUNK_ELEMENTS; i < end; i += LANES) {
        sum = vf32_fma(
            vf32_load_strided(a->dtype, a->data, i * a->strides[0], a->strides[0], end - i),
            vf32_load_strided(b->dtype, b->data, i * b->strides[0], b->strides[0], end - i), sum);
    }
    job->sums[chunk] = vf32_sum(sum);
}

/* The GEMM would sum in one chain on one thread, so it serves only f64 and integers. */
void cpu_dot(struct kernel_call *k, const struct array *self, const struct array *tensor,
             const struct array *result) {
    if (!dtype_fits_f32(k->compute)) {
        struct array column = {
            tensor->data, tensor->dtype, 2, {tensor->sizes[0], 1}, {tensor->strides[0], 1}};
        struct array product = {result->data, result->dtype, 2, {1, 1}, {1, 1}};
        cpu_stacked_product(k, self, &column, &product);
        return;
    }
    int64_t chunks = divide_up(self->sizes[0], CHUNK_ELEMENTS);
    struct dot_job job = {self, tensor, kernel_scratch(k, chunks, sizeof *job.sums)};
    if (!job.sums) {
        return;
    }
    pool_run(k->threads, chunks, dot_chunk, &job);
    double sum = 0;
    for (int64_t chunk = 0; chunk < chunks; chunk++) {
        sum += job.sums[chunk];
    }
    element_store_f64(result->dtype, result->data, 0, sum);
}
