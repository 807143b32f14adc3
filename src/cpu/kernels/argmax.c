/* argmax. */
#include "cpu/parallel.h"
#include "generated/cpu_kernels.h"

#include <math.h>

struct argmax_job {
    const struct array *self;
    struct fold fold;
    int64_t *indices;
};

/* Finds the largest value on vectors, then the first place that holds it. */
static int64_t argmax_row(hst_dtype dtype, const void *row, int64_t length) {
    vf32 largest = vf32_splat(-INFINITY);
    for (int64_t i = 0; i < length; i += LANES) {
        vi32 inside = vi32_first_lanes((int)min_i64(length - i, LANES));
        largest = vf32_max(largest,
                           vf32_select(inside, vf32_load_part(dtype, row, i, length - i), largest));
    }
    float wanted = vf32_reduce_max(largest);
    for (int64_t i = 0;; i += LANES) {
        vf32 x = vf32_load_part(dtype, row, i, length - i);
        vi32 found = (x == wanted) | (x != x);
        for (int lane = 0; vi32_any(found); lane++) {
            if (found[lane]) {
                return i + lane;
            }
        }
    }
}

static int64_t argmax_strided(hst_dtype dtype, const void *first, int64_t stride, int64_t length) {
    int64_t best = 0;
    hst_scalar largest = element_load(dtype, first, 0);
    for (int64_t i = 1; i < length && !isnan(largest.real); i++) {
        hst_scalar x = element_load(dtype, first, i * stride);
        if (x.kind == HST_KIND_FLOAT ? !(x.real <= largest.real) : x.integer > largest.integer) {
            best = i;
            largest = x;
        }
    }
    return best;
}

static void argmax_range(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct argmax_job *job = argument;
    struct fold fold = job->fold;
    hst_dtype dtype = job->self->dtype;
    for (int64_t i = begin; i < end; i++) {
        const void *first =
            array_at(job->self, i / fold.inner * fold.length * fold.inner + i % fold.inner);
        job->indices[i] = fold.inner == 1 && dtype_fits_f32(dtype)
                              ? argmax_row(dtype, first, fold.length)
                              : argmax_strided(dtype, first, fold.inner, fold.length);
    }
}

void cpu_argmax(struct kernel_call *k, const struct array *self, hst_scalar dim, bool keepdim,
                const struct array *result) {
    (void)keepdim;
    struct fold whole = {1, array_count(self), 1};
    struct argmax_job job = {
        self, dim.kind == HST_KIND_NONE ? whole : array_fold(self, dim.integer), result->data};
    parallel_for(k->threads, array_count(result), job.fold.length, argmax_range, &job);
}
