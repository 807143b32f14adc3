/* The first pass of an optimizer's step: the finite check and the global norm, from one read. */
#include "cpu/kernels/lookahead.h"
#include "cpu/multi_tensor.h"
#include "cpu/parallel.h"
#include "generated/cpu_kernels.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum {
    SUMS = 4, /* independent ones, to hide the latency of an addition */
    /* No f32 sum takes more than 64 terms, so the error does not grow on narrow vectors. */
    BLOCK = 64 * SUMS * LANES,
};

/* Each piece leaves its norm in a slot of its own, so that they can be joined in a fixed order.
 * Only a tensor's first piece begins before the end of a chunk, which makes the slots distinct. */
struct measure_job {
    struct arrays gradients;
    double inverse_scale;
    int64_t *first_slots; /* one for each gradient */
    double *slots;
    atomic_bool found;
};

static int64_t slot_of(int64_t begin) {
    return divide_up(begin, CHUNK_ELEMENTS);
}

/* NaN if any element is. */
static double largest_f64(const double *x, int64_t count) {
    double largest = 0;
    for (int64_t i = 0; i < count; i++) {
        largest = fabs(x[i]) > largest || isnan(x[i]) ? fabs(x[i]) : largest;
    }
    return largest;
}

/* Relative to the largest element, no square that matters overflows or vanishes. */
static double norm_f64(const double *x, int64_t count, double largest) {
    if (largest == 0 || !isfinite(largest)) {
        return largest;
    }
    double sum = 0;
    for (int64_t i = 0; i < count; i++) {
        sum += (x[i] / largest) * (x[i] / largest);
    }
    return largest * sqrt(sum);
}

static float largest_f32(hst_dtype dtype, const void *x, int64_t count) {
    vf32 largest = vf32_splat(0);
    for (int64_t i = 0; i < count; i += LANES) {
        largest = vf32_max(largest, vf32_abs(vf32_load_part(dtype, x, i, count - i)));
    }
    return vf32_reduce_max(largest);
}

/* It fetches the same elements of `next`, unless that is NULL. */
ALWAYS_INLINE float block_sum(hst_dtype dtype, const void *x, int64_t i, int64_t end, float factor,
                              const void *next) {
    vf32 sums[SUMS] = {0};
    for (; end - i >= (int64_t)SUMS * LANES; i += (int64_t)SUMS * LANES) {
        UNROLLED
        for (int64_t sum = 0; sum < SUMS; sum++) {
            if (next) {
                fetch_ahead(next, (i + sum * LANES) * (dtype == HST_F32 ? 4 : 2));
            }
            vf32 each = vf32_load_as(dtype, x, i + sum * LANES) * factor;
            sums[sum] = vf32_fma(each, each, sums[sum]);
        }
    }
    for (; i < end; i += LANES) {
        vf32 each = vf32_load_part(dtype, x, i, end - i) * factor;
        sums[0] = vf32_fma(each, each, sums[0]);
    }
    return vf32_sum((sums[0] + sums[1]) + (sums[2] + sums[3]));
}

ALWAYS_INLINE double sum_of_squares(hst_dtype dtype, const void *x, int64_t count, float factor,
                                    const void *next) {
    double sum = 0;
    for (int64_t i = 0; i < count; i += BLOCK) {
        sum += (double)block_sum(dtype, x, i, min_i64(i + BLOCK, count), factor, next);
    }
    return sum;
}

/* A moderate sum proves every element finite, also once it is unscaled, and has lost nothing to
 * underflow. Any other piece is read again, from the cache, relative to its largest element. */
static double norm_f32(const struct measure_job *job, int64_t index, int64_t begin, int64_t end,
                       bool *is_finite) {
    hst_dtype dtype = arrays_at(job->gradients, index)->dtype;
    const void *x = array_at(arrays_at(job->gradients, index), begin);
    int64_t count = end - begin;
    float inverse_scale = (float)job->inverse_scale;
    bool fetches = fetches_next_tensor(index, job->gradients.count, end);
    const void *next = fetches ? arrays_at(job->gradients, index + 1)->data : NULL;
    double sum = dtype == HST_F32 ? sum_of_squares(HST_F32, x, count, 1, next)
                                  : sum_of_squares(dtype, x, count, 1, next);
    if (sum > 0x1p-80 && sqrt(sum) * inverse_scale < FLT_MAX / 2) {
        *is_finite = true;
        return sqrt(sum);
    }
    float largest = largest_f32(dtype, x, count);
    *is_finite = isfinite(largest * inverse_scale);
    if (largest == 0 || !isfinite(largest)) {
        return (double)largest;
    }
    float factor = ldexpf(1, -(int)min_i64(max_i64(ilogbf(largest), -120), 120));
    return sqrt(sum_of_squares(dtype, x, count, factor, NULL)) / (double)factor;
}

static void measure_piece(void *argument, int64_t index, int64_t begin, int64_t end) {
    struct measure_job *job = argument;
    const struct array *gradient = arrays_at(job->gradients, index);
    double *norm = &job->slots[job->first_slots[index] + slot_of(begin)];
    bool is_finite;
    if (gradient->dtype == HST_F64) {
        const double *x = array_at(gradient, begin);
        double largest = largest_f64(x, end - begin);
        is_finite = isfinite(largest * job->inverse_scale);
        *norm = norm_f64(x, end - begin, largest);
    } else {
        *norm = norm_f32(job, index, begin, end, &is_finite);
    }
    if (!is_finite) {
        atomic_store_explicit(&job->found, true, memory_order_relaxed);
    }
}

void cpu_measure_gradients(struct kernel_call *k, struct arrays gradients,
                           const struct array *scale, const struct array *found,
                           const struct array *norm) {
    struct measure_job job = {.gradients = gradients,
                              .inverse_scale = scale ? 1.0 / *(const float *)scale->data : 1.0};
    if (!(job.first_slots = kernel_scratch(k, gradients.count, sizeof *job.first_slots))) {
        return;
    }
    int64_t count = 0;
    for (int64_t i = 0; i < gradients.count; i++) {
        job.first_slots[i] = count;
        count += slot_of(array_count(arrays_at(gradients, i))) + 1;
    }
    if (!(job.slots = kernel_scratch(k, count, sizeof *job.slots))) {
        return;
    }
    memset(job.slots, 0, count * sizeof *job.slots);
    if (!multi_tensor_apply(k, gradients, measure_piece, &job)) {
        return;
    }
    *(double *)norm->data =
        norm_f64(job.slots, count, largest_f64(job.slots, count)) * job.inverse_scale;
    if (job.found) {
        *(float *)found->data = 1;
    }
}
