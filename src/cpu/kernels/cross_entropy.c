/* Cross entropy, fused with its softmax. Forward keeps two numbers a row, the largest logit and the
 * log of the summed exponentials below it, from which backward rebuilds the probabilities. Their
 * sum would be one number, but large logits would round the second away.
 *
 * With class weights w and smoothing e, a row's loss is the sum of -q[j] log p[j], where q[j] is
 * e w[j] / classes, plus (1 - e) w[j] at the target. Its gradient is p sum(q) - q. The negative log
 * likelihood is here too, since it treats targets, weights and the mean alike. */
#include "cpu/indices.h"
#include "cpu/parallel.h"
#include "cpu/simd/decay.h"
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
    const struct array *weight; /* or NULL */
    int64_t classes;
    int64_t ignore_index;

    double smoothing;
    void *floors; /* the part of q that all rows share, in f32 or f64; NULL with no smoothing */
    double floor_sum;

    double *losses; /* forward */

    const struct array *gradient; /* backward */
    const struct array *result;
    double divisor;
};

ALWAYS_INLINE vf32 load_logits(hst_dtype dtype, const void *row, int64_t at, int64_t classes) {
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
        sum += vf32_decay(load_logits(dtype, row, i, classes) - largest);
    }
    return (struct row_statistics){largest, logf(vf32_sum(sum))};
}

static struct row_statistics statistics_f64(const double *row, int64_t classes) {
    double largest = -INFINITY;
    for (int64_t i = 0; i < classes; i++) {
        largest = row[i] > largest || isnan(row[i]) ? row[i] : largest;
    }
    double sum = 0;
    for (int64_t i = 0; i < classes; i++) {
        sum += exp(row[i] - largest);
    }
    return (struct row_statistics){largest, log(sum)};
}

static double class_weight(const struct loss_job *job, int64_t class) {
    return job->weight ? element_load_f64(job->weight->dtype, job->weight->data, class) : 1;
}

static bool prepare(struct kernel_call *k, struct loss_job *job, const struct array *input,
                    const struct array *target, const struct array *weight, int64_t ignore_index,
                    double smoothing) {
    *job = (struct loss_job){.input = input,
                             .weight = weight,
                             .classes = input->sizes[1],
                             .ignore_index = ignore_index,
                             .smoothing = smoothing};
    job->targets = checked_indices(k, "target", target, job->classes, &ignore_index);
    if (!job->targets || smoothing == 0) {
        return job->targets != NULL;
    }
    hst_dtype dtype = dtype_promote(input->dtype, HST_F32);
    job->floors = kernel_scratch(k, job->classes, dtype_size(dtype));
    for (int64_t j = 0; job->floors && j < job->classes; j++) {
        double share = smoothing * class_weight(job, j) / (double)job->classes;
        element_store_f64(dtype, job->floors, j, share);
        job->floor_sum += share;
    }
    return job->floors != NULL;
}

/* Gives the rows' losses as they are, or summed in order. */
static void reduce_losses(const struct loss_job *job, int64_t reduction, const struct array *loss,
                          const struct array *divisor) {
    int64_t rows = job->input->sizes[0];
    double sum = 0;
    double counted = 0;
    for (int64_t i = 0; i < rows; i++) {
        sum += job->losses[i];
        counted += job->targets[i] == job->ignore_index ? 0 : class_weight(job, job->targets[i]);
    }
    double divided_by = reduction == REDUCTION_MEAN && counted != 0 ? counted : 1;
    *(double *)divisor->data = divided_by;
    if (reduction == REDUCTION_NONE) {
        elements_convert(loss->dtype, loss->data, 1, HST_F64, job->losses, 1, rows);
    } else {
        element_store_f64(loss->dtype, loss->data, 0, sum / divided_by);
    }
}

/* The sum of floors[j] * (largest - row[j]). */
static double floor_distance(const struct loss_job *job, const void *row, double largest) {
    hst_dtype dtype = job->input->dtype;
    if (dtype == HST_F64) {
        double sum = 0;
        for (int64_t j = 0; j < job->classes; j++) {
            sum += ((const double *)job->floors)[j] * (largest - ((const double *)row)[j]);
        }
        return sum;
    }
    vf32 sum = vf32_splat(0);
    for (int64_t j = 0; j < job->classes; j += LANES) {
        sum = vf32_fma(vf32_load_part(HST_F32, job->floors, j, job->classes - j),
                       (float)largest - vf32_load_part(dtype, row, j, job->classes - j), sum);
    }
    return vf32_sum(sum);
}

static double row_loss(const struct loss_job *job, const void *row, int64_t target,
                       struct row_statistics found) {
    double surprise =
        found.largest - element_load_f64(job->input->dtype, row, target) + found.log_sum;
    double loss = (1 - job->smoothing) * class_weight(job, target) * surprise;
    if (job->floors) {
        loss += floor_distance(job, row, found.largest) + job->floor_sum * found.log_sum;
    }
    return loss;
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
            job->losses[i] = row_loss(job, row, job->targets[i], found);
        }
        element_store_f64(job->statistics->dtype, job->statistics->data, 2 * i, found.largest);
        element_store_f64(job->statistics->dtype, job->statistics->data, 2 * i + 1, found.log_sum);
    }
}

void cpu_cross_entropy_forward(struct kernel_call *k, const struct array *input,
                               const struct array *target, const struct array *weight,
                               int64_t ignore_index, int64_t reduction, double label_smoothing,
                               const struct array *loss, const struct array *statistics,
                               const struct array *divisor) {
    int64_t rows = input->sizes[0];
    struct loss_job job;
    if (!prepare(k, &job, input, target, weight, ignore_index, label_smoothing) ||
        !(job.losses = kernel_scratch(k, rows, sizeof *job.losses))) {
        return;
    }
    job.statistics = statistics;
    parallel_for(k->threads, rows, job.classes, forward_rows, &job);
    reduce_losses(&job, reduction, loss, divisor);
}

void cpu_nll_loss_forward(struct kernel_call *k, const struct array *input,
                          const struct array *target, const struct array *weight,
                          int64_t ignore_index, int64_t reduction, const struct array *loss,
                          const struct array *divisor) {
    int64_t rows = input->sizes[0];
    struct loss_job job;
    if (!prepare(k, &job, input, target, weight, ignore_index, 0) ||
        !(job.losses = kernel_scratch(k, rows, sizeof *job.losses))) {
        return;
    }
    for (int64_t i = 0; i < rows; i++) {
        int64_t class = job.targets[i];
        job.losses[i] = 0;
        if (class != ignore_index) {
            int64_t at = i * input->strides[0] + class * input->strides[1];
            job.losses[i] =
                -class_weight(&job, class) * element_load_f64(input->dtype, input->data, at);
        }
    }
    reduce_losses(&job, reduction, loss, divisor);
}

static double floor_at(const struct loss_job *job, int64_t class) {
    return job->floors ? element_load_f64(job->statistics->dtype, job->floors, class) : 0;
}

static void backward_row(const struct loss_job *job, int64_t i, double factor) {
    hst_dtype dtype = job->input->dtype;
    const void *row = array_at(job->input, i * job->classes);
    void *result = array_at(job->result, i * job->classes);
    double largest = element_load_f64(job->statistics->dtype, job->statistics->data, 2 * i);
    double log_sum = element_load_f64(job->statistics->dtype, job->statistics->data, 2 * i + 1);
    int64_t target = job->targets[i];
    double peak = (1 - job->smoothing) * class_weight(job, target);
    double total = factor * (peak + job->floor_sum);
    if (dtype == HST_F64) {
        for (int64_t j = 0; j < job->classes; j++) {
            double probability = exp(((const double *)row)[j] - largest - log_sum);
            ((double *)result)[j] = total * probability - factor * floor_at(job, j);
        }
    } else {
        for (int64_t j = 0; j < job->classes; j += LANES) {
            int64_t count = job->classes - j;
            vf32 x = vf32_load_part(dtype, row, j, count);
            vf32 slope = (float)total * vf32_decay(x - (float)largest - (float)log_sum);
            if (job->floors) {
                slope -= (float)factor * vf32_load_part(HST_F32, job->floors, j, count);
            }
            vf32_store_part(dtype, result, j, count, slope);
        }
    }
    /* p - 1 would cancel for a confident row. */
    double shortfall = expm1(element_load_f64(dtype, row, target) - largest - log_sum);
    element_store_f64(dtype, result, target,
                      total * shortfall + factor * (job->floor_sum - floor_at(job, target)));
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
                                const struct array *weight, const struct array *statistics,
                                const struct array *divisor, int64_t ignore_index,
                                double label_smoothing, const struct array *result) {
    struct loss_job job;
    if (prepare(k, &job, input, target, weight, ignore_index, label_smoothing)) {
        job.statistics = statistics;
        job.gradient = gradient;
        job.result = result;
        job.divisor = element_load_f64(divisor->dtype, divisor->data, 0);
        parallel_for(k->threads, input->sizes[0], job.classes, backward_rows, &job);
    }
}
