/* Cross entropy, fused with its softmax. Forward keeps two numbers a row, the largest logit and the
 * log of the summed exponentials below it, from which backward rebuilds the probabilities. Their
 * sum would be one number, but large logits would round the second away. */
#include "cpu/indices.h"
#include "cpu/parallel.h"
#include "dispatch/conventions.h"
#include "generated/cpu_kernels.h"

#include <math.h>

struct row_statistics {
    double largest;
    double log_sum;
};

struct loss_job {
    const struct array *input;
    const struct array *statistics;
    const int64_t *targets;
    int64_t classes;
    int64_t ignore_index;

    double *losses; /* forward */

    const struct array *gradient; /* backward */
    const struct array *result;
    double divisor;
};

static vf32 load_logits(hst_dtype dtype, const void *row, int64_t at, int64_t classes) {
    vf32 x = vf32_load_part(dtype, row, at, classes - at);
    return classes - at >= LANES
               ? x
               : vf32_select(vi32_first_lanes((int)(classes - at)), x, vf32_splat(-INFINITY));
}

static struct row_statistics statistics_f32(hst_dtype dtype, const void *row, int64_t classes) {
    vf32 lanes = vf32_splat(-INFINITY);
    for (int64_t i = 0; i < classes; i += LANES) {
        lanes = vf32_max(lanes, load_logits(dtype, row, i, classes));
    }
    float largest = vf32_reduce_max(lanes);
    vf32 sum = vf32_splat(0);
    for (int64_t i = 0; i < classes; i += LANES) {
        sum += vf32_exp(load_logits(dtype, row, i, classes) - largest);
    }
    return (struct row_statistics){largest, logf(vf32_sum(sum))};
}

static struct row_statistics statistics_f64(const double *row, int64_t classes) {
    double largest = -INFINITY;
    for (int64_t i = 0; i < classes; i++) {
        largest = fmax(largest, row[i]);
    }
    double sum = 0;
    for (int64_t i = 0; i < classes; i++) {
        sum += exp(row[i] - largest);
    }
    return (struct row_statistics){largest, log(sum)};
}

static void forward_rows(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct loss_job *job = argument;
    hst_dtype dtype = job->input->dtype;
    for (int64_t i = begin; i < end; i++) {
        const void *row = array_at(job->input, i * job->classes);
        struct row_statistics found = {0, 0};
        job->losses[i] = 0;
        if (job->targets[i] != job->ignore_index) {
            found = dtype == HST_F64 ? statistics_f64(row, job->classes)
                                     : statistics_f32(dtype, row, job->classes);
            job->losses[i] =
                found.largest - element_load_f64(dtype, row, job->targets[i]) + found.log_sum;
        }
        element_store_f64(job->statistics->dtype, job->statistics->data, 2 * i, found.largest);
        element_store_f64(job->statistics->dtype, job->statistics->data, 2 * i + 1, found.log_sum);
    }
}

static bool prepare(struct kernel_call *k, struct loss_job *job, const struct array *input,
                    const struct array *target, const struct array *statistics,
                    int64_t ignore_index) {
    *job = (struct loss_job){.input = input,
                             .statistics = statistics,
                             .classes = input->sizes[1],
                             .ignore_index = ignore_index};
    job->targets = checked_indices(k, "target", target, job->classes, &ignore_index);
    return job->targets != NULL;
}

void cpu_cross_entropy_forward(struct kernel_call *k, const struct array *input,
                               const struct array *target, int64_t ignore_index, int64_t reduction,
                               const struct array *loss, const struct array *statistics,
                               const struct array *divisor) {
    int64_t rows = input->sizes[0];
    struct loss_job job;
    if (!prepare(k, &job, input, target, statistics, ignore_index) ||
        !(job.losses = kernel_scratch(k, rows, sizeof *job.losses))) {
        return;
    }
    parallel_for(k->threads, rows, job.classes, forward_rows, &job);

    double sum = 0;
    int64_t counted = 0;
    for (int64_t i = 0; i < rows; i++) {
        sum += job.losses[i];
        counted += job.targets[i] != ignore_index;
    }
    double divided_by = reduction == REDUCTION_MEAN ? (double)max_i64(counted, 1) : 1;
    *(double *)divisor->data = divided_by;
    if (reduction == REDUCTION_NONE) {
        elements_convert(loss->dtype, loss->data, 1, HST_F64, job.losses, 1, rows);
    } else {
        element_store_f64(loss->dtype, loss->data, 0, sum / divided_by);
    }
}

static void backward_row(const struct loss_job *job, int64_t i, double weight) {
    hst_dtype dtype = job->input->dtype;
    const void *row = array_at(job->input, i * job->classes);
    void *result = array_at(job->result, i * job->classes);
    double largest = element_load_f64(job->statistics->dtype, job->statistics->data, 2 * i);
    double log_sum = element_load_f64(job->statistics->dtype, job->statistics->data, 2 * i + 1);
    if (dtype == HST_F64) {
        for (int64_t j = 0; j < job->classes; j++) {
            ((double *)result)[j] = weight * exp(((const double *)row)[j] - largest - log_sum);
        }
    } else {
        for (int64_t j = 0; j < job->classes; j += LANES) {
            vf32 x = vf32_load_part(dtype, row, j, job->classes - j);
            vf32 probability = vf32_exp(x - (float)largest - (float)log_sum);
            vf32_store_part(dtype, result, j, job->classes - j, (float)weight * probability);
        }
    }
    double log_probability = element_load_f64(dtype, row, job->targets[i]) - largest - log_sum;
    element_store_f64(dtype, result, job->targets[i], weight * expm1(log_probability));
}

static void backward_rows(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct loss_job *job = argument;
    const struct array *gradient = job->gradient;
    for (int64_t i = begin; i < end; i++) {
        if (job->targets[i] == job->ignore_index) {
            memset(array_at(job->result, i * job->classes), 0,
                   job->classes * dtype_size(job->result->dtype));
        } else {
            backward_row(job, i,
                         element_load_f64(gradient->dtype, gradient->data, gradient->rank ? i : 0) /
                             job->divisor);
        }
    }
}

void cpu_cross_entropy_backward(struct kernel_call *k, const struct array *gradient,
                                const struct array *input, const struct array *target,
                                const struct array *statistics, const struct array *divisor,
                                int64_t ignore_index, const struct array *result) {
    struct loss_job job;
    if (prepare(k, &job, input, target, statistics, ignore_index)) {
        job.gradient = gradient;
        job.result = result;
        job.divisor = element_load_f64(divisor->dtype, divisor->data, 0);
        parallel_for(k->threads, input->sizes[0], job.classes, backward_rows, &job);
    }
}
