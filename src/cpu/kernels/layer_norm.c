/* Layer norm, and RMS norm, which is layer norm about a mean of 0. Each row is handled whole while
 * it is in the cache, and backward needs only the input and the row's two statistics. */
#include "cpu/kernels/convert.h"
#include "cpu/kernels/moments.h"
#include "cpu/kernels/reduce.h"
#include "cpu/parallel.h"
#include "dispatch/conventions.h"
#include "generated/cpu_kernels.h"

#include <math.h>

/* Backward sums the parameters' gradients over each block of rows, and then over the blocks. */
enum {
    WANTED_BLOCKS = 32,
    MIN_BLOCK_ROWS = 4,
    MAX_BLOCK_ROWS = 128,
};

struct rows_job {
    const struct array *input;
    const struct array *result; /* the output, or the input's gradient; NULL if that is unwanted */
    int64_t rows, width;
    bool centers;

    /* Of the working type, f32 or f64. */
    void *statistics;
    const void *weight;

    const void *bias; /* forward */
    double eps;

    const struct array *gradient; /* backward */
    int64_t block_rows;
    void *weight_sums, *bias_sums; /* [blocks, width] */
};

/* A parameter in the working type. NULL if memory ran out. */
static const void *widened(struct kernel_call *k, const struct array *parameter, double absent,
                           hst_dtype working, int64_t width) {
    if (parameter && parameter->dtype == working) {
        return parameter->data;
    }
    void *copy = kernel_scratch(k, width, dtype_size(working));
    if (copy && parameter) {
        convert_run(working, copy, 1, parameter->dtype, parameter->data, 1, width);
    } else if (copy) {
        convert_run(working, copy, 1, HST_F64, &absent, 0, width);
    }
    return copy;
}

/* Forward */

ALWAYS_INLINE void forward_row(hst_dtype dtype, hst_dtype output_dtype, const struct rows_job *job,
                               int64_t row) {
    int64_t width = job->width;
    const void *x = array_at(job->input, row * width);
    void *y = array_at(job->result, row * width);
    const float *weight = job->weight;
    const float *bias = job->bias;

    float mean = job->centers ? vf32_sum(run_sum(dtype, x, 0, width)) / (float)width : 0;
    struct lane_sums sums = run_products(dtype, x, HST_DTYPE_NONE, NULL, 0, width, mean);
    /* What rounding took from the first mean, so that equal elements come out as exactly 0. */
    float drift = job->centers ? vf32_sum(sums.factors) / (float)width : 0;
    float variance = vf32_sum(sums.products) / (float)width - drift * drift;
    float scale = 1 / sqrtf((variance < 0 ? 0 : variance) + (float)job->eps);
    mean += drift;

    float *statistics = (float *)job->statistics + row * NORM_STATISTIC_COUNT;
    statistics[NORM_MEAN] = mean;
    statistics[NORM_INVERSE_STD] = scale;
    for (int64_t i = 0; i < width; i += LANES) {
        int64_t count = width - i;
        vf32 normal = (vf32_load_part(dtype, x, i, count) - mean) * scale;
        vf32_store_part(output_dtype, y, i, count,
                        vf32_fma(normal, vf32_load_part(HST_F32, weight, i, count),
                                 vf32_load_part(HST_F32, bias, i, count)));
    }
}

static void forward_row_f64(const struct rows_job *job, int64_t row) {
    int64_t width = job->width;
    const double *x = array_at(job->input, row * width);
    double *y = array_at(job->result, row * width);
    double sum = 0;
    for (int64_t i = 0; job->centers && i < width; i++) {
        sum += x[i];
    }
    double mean = sum / (double)width;
    double squares = 0;
    for (int64_t i = 0; i < width; i++) {
        squares += (x[i] - mean) * (x[i] - mean);
    }
    double scale = 1 / sqrt(squares / (double)width + job->eps);

    double *statistics = (double *)job->statistics + row * NORM_STATISTIC_COUNT;
    statistics[NORM_MEAN] = mean;
    statistics[NORM_INVERSE_STD] = scale;
    for (int64_t i = 0; i < width; i++) {
        y[i] = (x[i] - mean) * scale * ((const double *)job->weight)[i] +
               ((const double *)job->bias)[i];
    }
}

static void forward_rows(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct rows_job *job = argument;
    for (int64_t row = begin; row < end; row++) {
        if (job->input->dtype == HST_F64) {
            forward_row_f64(job, row);
        } else {
            WITH_NORM_TYPES(job->input->dtype, job->result->dtype, forward_row, job, row);
        }
    }
}

static void forward(struct kernel_call *k, struct rows_job job, const struct array *weight,
                    const struct array *bias, const struct array *statistics) {
    if (array_count(job.input) == 0) {
        cpu_fill(k, statistics, hst_int(0));
        return;
    }
    job.rows = statistics->sizes[0];
    job.width = array_count(job.input) / job.rows;
    job.statistics = statistics->data;
    if ((job.weight = widened(k, weight, 1, statistics->dtype, job.width)) &&
        (job.bias = widened(k, bias, 0, statistics->dtype, job.width))) {
        parallel_for(k->threads, job.rows, job.width, forward_rows, &job);
    }
}

void cpu_layer_norm_forward(struct kernel_call *k, const struct array *input,
                            struct ints normalized_shape, const struct array *weight,
                            const struct array *bias, double eps, const struct array *output,
                            const struct array *statistics) {
    (void)normalized_shape;
    struct rows_job job = {.input = input, .result = output, .centers = true, .eps = eps};
    forward(k, job, weight, bias, statistics);
}

void cpu_rms_norm_forward(struct kernel_call *k, const struct array *input,
                          struct ints normalized_shape, const struct array *weight, double eps,
                          const struct array *output, const struct array *statistics) {
    (void)normalized_shape;
    forward(k, (struct rows_job){.input = input, .result = output, .eps = eps}, weight, NULL,
            statistics);
}

/* Backward. With n the normalised input and h = gradient * weight, the input's gradient is
 * (h - mean(h) - n * mean(h * n)) / std. */

ALWAYS_INLINE void backward_row(hst_dtype dtype, hst_dtype gradient_dtype,
                                const struct rows_job *job, int64_t row, int64_t block) {
    int64_t width = job->width;
    const void *x = array_at(job->input, row * width);
    const void *gradient = array_at(job->gradient, row * width);
    const float *weight = job->weight;
    float *weight_sums = (float *)job->weight_sums + block * width;
    float *bias_sums = (float *)job->bias_sums + block * width;
    const float *statistics = (const float *)job->statistics + row * NORM_STATISTIC_COUNT;
    float mean = statistics[NORM_MEAN];
    float scale = statistics[NORM_INVERSE_STD];

    struct lane_sums sums = {{0}, {0}};
    for (int64_t i = 0; i < width; i += LANES) {
        int64_t count = width - i;
        vf32 normal = load_deviation(dtype, x, i, count, mean) * scale;
        vf32 g = vf32_load_part(gradient_dtype, gradient, i, count);
        vf32 h = g * vf32_load_part(HST_F32, weight, i, count);
        sums.factors += h;
        sums.products = vf32_fma(h, normal, sums.products);
        vf32_store_part(HST_F32, weight_sums, i, count,
                        vf32_fma(g, normal, vf32_load_part(HST_F32, weight_sums, i, count)));
        vf32_store_part(HST_F32, bias_sums, i, count,
                        g + vf32_load_part(HST_F32, bias_sums, i, count));
    }
    if (!job->result) {
        return;
    }
    void *result = array_at(job->result, row * width);
    float offset = job->centers ? vf32_sum(sums.factors) / (float)width : 0;
    float slope = vf32_sum(sums.products) / (float)width;
    for (int64_t i = 0; i < width; i += LANES) {
        int64_t count = width - i;
        vf32 normal = (vf32_load_part(dtype, x, i, count) - mean) * scale;
        vf32 h = vf32_load_part(gradient_dtype, gradient, i, count) *
                 vf32_load_part(HST_F32, weight, i, count);
        vf32_store_part(dtype, result, i, count, (h - offset - normal * slope) * scale);
    }
}

static void backward_row_f64(const struct rows_job *job, int64_t row, int64_t block) {
    int64_t width = job->width;
    const double *x = array_at(job->input, row * width);
    const double *gradient = array_at(job->gradient, row * width);
    const double *weight = job->weight;
    const double *statistics = (const double *)job->statistics + row * NORM_STATISTIC_COUNT;
    double mean = statistics[NORM_MEAN];
    double scale = statistics[NORM_INVERSE_STD];

    double offset = 0;
    double slope = 0;
    for (int64_t i = 0; i < width; i++) {
        double normal = (x[i] - mean) * scale;
        offset += job->centers ? gradient[i] * weight[i] / (double)width : 0;
        slope += gradient[i] * weight[i] * normal / (double)width;
        ((double *)job->weight_sums)[block * width + i] += gradient[i] * normal;
        ((double *)job->bias_sums)[block * width + i] += gradient[i];
    }
    for (int64_t i = 0; job->result && i < width; i++) {
        ((double *)job->result->data)[row * width + i] =
            (gradient[i] * weight[i] - offset - (x[i] - mean) * scale * slope) * scale;
    }
}

static void backward_blocks(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct rows_job *job = argument;
    hst_dtype dtype = job->input->dtype;
    int64_t bytes = job->width * dtype_size(dtype_promote(dtype, HST_F32));
    for (int64_t block = begin; block < end; block++) {
        memset((char *)job->weight_sums + block * bytes, 0, bytes);
        memset((char *)job->bias_sums + block * bytes, 0, bytes);
        int64_t last_row = min_i64((block + 1) * job->block_rows, job->rows);
        for (int64_t row = block * job->block_rows; row < last_row; row++) {
            if (dtype == HST_F64) {
                backward_row_f64(job, row, block);
            } else {
                WITH_NORM_TYPES(dtype, job->gradient->dtype, backward_row, job, row, block);
            }
        }
    }
}

static void sum_blocks(struct kernel_call *k, void *sums, int64_t blocks,
                       const struct array *result) {
    int64_t width = array_count(result);
    struct array matrix = {sums, result->dtype, 2, {blocks, width}, {width, 1}};
    struct ints dims = INTS(0);
    struct reduce_call call = reduce_call_of(&matrix, dims, result);
    reduce_finish(k, &call, reduce(k, &call, REDUCE_SUM), NULL);
}

void cpu_layer_norm_backward(struct kernel_call *k, const struct array *gradient,
                             const struct array *input, struct ints normalized_shape,
                             const struct array *weight, const struct array *statistics,
                             bool centers, bool wants_input, const struct array *input_gradient,
                             const struct array *weight_gradient,
                             const struct array *bias_gradient) {
    (void)normalized_shape;
    struct rows_job job = {.input = input,
                           .result = wants_input ? input_gradient : NULL,
                           .rows = statistics->sizes[0],
                           .width = array_count(weight_gradient),
                           .centers = centers,
                           .statistics = statistics->data,
                           .gradient = gradient};
    if (job.width == 0) {
        return;
    }
    hst_dtype working = statistics->dtype;
    job.block_rows = min_i64(max_i64(job.rows / WANTED_BLOCKS, MIN_BLOCK_ROWS), MAX_BLOCK_ROWS);
    int64_t blocks = divide_up(job.rows, job.block_rows);
    if ((job.weight = widened(k, weight, 1, working, job.width)) &&
        (job.weight_sums = kernel_scratch(k, blocks * job.width, dtype_size(working))) &&
        (job.bias_sums = kernel_scratch(k, blocks * job.width, dtype_size(working)))) {
        parallel_for(k->threads, blocks, job.block_rows * job.width, backward_blocks, &job);
        sum_blocks(k, job.weight_sums, blocks, weight_gradient);
        sum_blocks(k, job.bias_sums, blocks, bias_gradient);
    }
}
