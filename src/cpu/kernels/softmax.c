/* softmax and log_softmax along any dimension, and their gradients. */
#include "cpu/kernels/strips.h"
#include "cpu/parallel.h"
#include "cpu/simd/decay.h"
#include "generated/cpu_kernels.h"

#include <math.h>

struct softmax_job {
    const struct array *source;   /* forward's input, or for backward its output */
    const struct array *gradient; /* NULL in forward */
    const struct array *result;
    bool is_log;
    struct fold fold;
    float *exponentials; /* one strip for each slot */
    int threads;
};

ALWAYS_INLINE void forward_strip(const struct softmax_job *job, struct strip strip, int64_t slot) {
    hst_dtype dtype = job->source->dtype;
    const void *source = job->source->data;
    vf32 largest = vf32_splat(-INFINITY);
    for (int64_t i = 0; i < strip.steps; i++) {
        vf32 x = strip_pad(strip, i, strip_load(strip, dtype, source, i), -INFINITY);
        largest = vf32_max(largest, x);
    }
    largest = strip_max(strip, largest);

    float *kept = job->is_log ? NULL : job->exponentials + slot * strip_elements(job->fold);
    vf32 sum = vf32_splat(0);
    for (int64_t i = 0; i < strip.steps; i++) {
        vf32 exponential = vf32_decay(strip_load(strip, dtype, source, i) - largest);
        sum += strip_pad(strip, i, exponential, 0);
        if (kept) {
            strip_store(strip_packed(strip), HST_F32, kept, i, exponential);
        }
    }
    sum = strip_sum(strip, sum);

    vf32 normalizer = kept ? 1.0f / sum : vf32_log(sum);
    for (int64_t i = 0; i < strip.steps; i++) {
        vf32 y = kept ? strip_load(strip_packed(strip), HST_F32, kept, i) * normalizer
                      : strip_load(strip, dtype, source, i) - largest - normalizer;
        strip_store(strip, job->result->dtype, job->result->data, i, y);
    }
}

ALWAYS_INLINE void backward_strip(const struct softmax_job *job, struct strip strip) {
    const struct array *gradient = job->gradient;
    const struct array *output = job->source;
    vf32 sum = vf32_splat(0);
    for (int64_t i = 0; i < strip.steps; i++) {
        vf32 g = strip_load(strip, gradient->dtype, gradient->data, i);
        sum += job->is_log ? g : g * strip_load(strip, output->dtype, output->data, i);
    }
    sum = strip_sum(strip, sum);
    for (int64_t i = 0; i < strip.steps; i++) {
        vf32 g = strip_load(strip, gradient->dtype, gradient->data, i);
        vf32 y = strip_load(strip, output->dtype, output->data, i);
        strip_store(strip, job->result->dtype, job->result->data, i,
                    job->is_log ? g - vf32_exp(y) * sum : y * (g - sum));
    }
}

static void forward_strips(void *argument, int64_t begin, int64_t end, int worker) {
    const struct softmax_job *job = argument;
    int64_t slot = scratch_slot(job->threads, strip_count(job->fold), begin, worker);
    for (int64_t i = begin; i < end; i++) {
        if (job->fold.inner == 1) {
            forward_strip(job, strip_of(job->fold, i, true), slot);
        } else {
            forward_strip(job, strip_of(job->fold, i, false), slot);
        }
    }
}

static void backward_strips(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct softmax_job *job = argument;
    for (int64_t i = begin; i < end; i++) {
        if (job->fold.inner == 1) {
            backward_strip(job, strip_of(job->fold, i, true));
        } else {
            backward_strip(job, strip_of(job->fold, i, false));
        }
    }
}

static double element_of(const struct array *array, int64_t index) {
    return element_load_f64(array->dtype, array->data, index);
}

static void forward_line(const struct softmax_job *job, int64_t start, int64_t stop) {
    double largest = -INFINITY;
    for (int64_t at = start; at < stop; at += job->fold.inner) {
        largest = fmax(largest, element_of(job->source, at));
    }
    double sum = 0;
    for (int64_t at = start; at < stop; at += job->fold.inner) {
        sum += exp(element_of(job->source, at) - largest);
    }
    double log_sum = log(sum);
    for (int64_t at = start; at < stop; at += job->fold.inner) {
        double shifted = element_of(job->source, at) - largest;
        element_store_f64(job->result->dtype, job->result->data, at,
                          job->is_log ? shifted - log_sum : exp(shifted) / sum);
    }
}

static void backward_line(const struct softmax_job *job, int64_t start, int64_t stop) {
    double sum = 0;
    for (int64_t at = start; at < stop; at += job->fold.inner) {
        sum += element_of(job->gradient, at) * (job->is_log ? 1 : element_of(job->source, at));
    }
    for (int64_t at = start; at < stop; at += job->fold.inner) {
        double g = element_of(job->gradient, at);
        double y = element_of(job->source, at);
        element_store_f64(job->result->dtype, job->result->data, at,
                          job->is_log ? g - exp(y) * sum : y * (g - sum));
    }
}

static void plain_lines(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct softmax_job *job = argument;
    for (int64_t line = begin; line < end; line++) {
        int64_t start = line_start(job->fold, line);
        int64_t stop = start + job->fold.length * job->fold.inner;
        (job->gradient ? backward_line : forward_line)(job, start, stop);
    }
}

static void run(struct kernel_call *k, struct softmax_job job, int64_t dim) {
    if (array_count(job.result) == 0) {
        return;
    }
    struct fold fold = job.fold = array_fold(job.source, dim);
    if (!dtype_fits_f32(job.source->dtype) || !dtype_fits_f32(job.result->dtype)) {
        parallel_for(k->threads, fold.outer * fold.inner, fold.length, plain_lines, &job);
        return;
    }
    job.threads = k->threads;
    int64_t slots = scratch_slots(k->threads, strip_count(fold));
    if (!job.gradient && !job.is_log &&
        !(job.exponentials = kernel_scratch(k, slots * strip_elements(fold), sizeof(float)))) {
        return;
    }
    parallel_for(k->threads, strip_count(fold), strip_elements(fold),
                 job.gradient ? backward_strips : forward_strips, &job);
}

void cpu_softmax(struct kernel_call *k, const struct array *self, int64_t dim, hst_dtype dtype,
                 const struct array *result) {
    (void)dtype;
    run(k, (struct softmax_job){.source = self, .result = result}, dim);
}

void cpu_log_softmax(struct kernel_call *k, const struct array *self, int64_t dim, hst_dtype dtype,
                     const struct array *result) {
    (void)dtype;
    run(k, (struct softmax_job){.source = self, .result = result, .is_log = true}, dim);
}

void cpu_softmax_backward(struct kernel_call *k, const struct array *gradient,
                          const struct array *output, int64_t dim, bool is_log, hst_dtype dtype,
                          const struct array *result) {
    (void)dtype;
    struct softmax_job job = {
        .source = output, .gradient = gradient, .result = result, .is_log = is_log};
    run(k, job, dim);
}
