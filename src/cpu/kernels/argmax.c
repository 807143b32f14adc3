/* argmax and argmin, and max and min along a dimension. On vectors, the reduction driver finds each
 * line's extreme, and a second pass finds the first place that holds it. */
#include "cpu/kernels/reduce.h"
#include "cpu/kernels/strips.h"
#include "cpu/parallel.h"
#include "generated/cpu_kernels.h"

#include <math.h>

struct search_job {
    const struct array *self;
    struct fold fold;
    bool wants_largest;
    const float *extremes;
    int64_t *indices;
    const struct array *values; /* may be NULL */
};

static void keep_choice(const struct search_job *job, int64_t line, int64_t index) {
    job->indices[line] = index;
    if (job->values) {
        memcpy(array_at(job->values, line),
               array_at(job->self, line_start(job->fold, line) + index * job->fold.inner),
               dtype_size(job->self->dtype));
    }
}

/* Lanes past the row's end may match, but only after the lane that truly does. */
static void search_row(const struct search_job *job, struct strip strip) {
    float wanted = job->extremes[strip.first_line];
    for (int64_t step = 0; step < strip.steps; step++) {
        vf32 x = strip_load(strip, job->self->dtype, job->self->data, step);
        vi32 found = (x == wanted) | vf32_is_nan(x);
        for (int lane = 0; vi32_any(found); lane++) {
            if (found[lane]) {
                keep_choice(job, strip.first_line, step * LANES + lane);
                return;
            }
        }
    }
}

static void search_columns(const struct search_job *job, struct strip strip) {
    vf32 wanted = vf32_load_part(HST_F32, job->extremes, strip.first_line, strip.width);
    vi32 searching = vi32_first_lanes((int)strip.width);
    vi32 passed = {0};
    for (int64_t step = 0; step < strip.steps && vi32_any(searching); step++) {
        vf32 x = strip_load(strip, job->self->dtype, job->self->data, step);
        searching &= (x != wanted) & ~vf32_is_nan(x);
        passed -= searching;
    }
    for (int lane = 0; lane < strip.width; lane++) {
        keep_choice(job, strip.first_line + lane, passed[lane]);
    }
}

static void search_strips(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct search_job *job = argument;
    for (int64_t i = begin; i < end; i++) {
        if (job->fold.inner == 1) {
            search_row(job, strip_of(job->fold, i, true));
        } else {
            search_columns(job, strip_of(job->fold, i, false));
        }
    }
}

static bool is_less(hst_scalar a, hst_scalar b) {
    return a.kind == HST_KIND_FLOAT ? a.real < b.real : a.integer < b.integer;
}

static void search_lines(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct search_job *job = argument;
    for (int64_t line = begin; line < end; line++) {
        const void *first = array_at(job->self, line_start(job->fold, line));
        int64_t index = 0;
        hst_scalar best = element_load(job->self->dtype, first, 0);
        for (int64_t i = 1; i < job->fold.length && !isnan(best.real); i++) {
            hst_scalar x = element_load(job->self->dtype, first, i * job->fold.inner);
            if (isnan(x.real) || (job->wants_largest ? is_less(best, x) : is_less(x, best))) {
                index = i;
                best = x;
            }
        }
        keep_choice(job, line, index);
    }
}

static void search(struct kernel_call *k, const struct array *self, hst_scalar dim,
                   bool wants_largest, const struct array *values, const struct array *indices) {
    bool is_whole = dim.kind == HST_KIND_NONE;
    struct fold fold =
        is_whole ? (struct fold){1, array_count(self), 1} : array_fold(self, dim.integer);
    struct search_job job = {self, fold, wants_largest, NULL, indices->data, values};
    if (!dtype_fits_f32(self->dtype) || (fold.inner > 1 && fold.length > INT32_MAX)) {
        parallel_for(k->threads, array_count(indices), fold.length, search_lines, &job);
        return;
    }
    struct reduce_call call = {
        .self = self, .dims = optional_dim(&dim), .result = indices, .working = HST_F32};
    if ((job.extremes = reduce(k, &call, wants_largest ? REDUCE_MAX : REDUCE_MIN))) {
        parallel_for(k->threads, strip_count(fold), strip_elements(fold), search_strips, &job);
    }
}

void cpu_argmax(struct kernel_call *k, const struct array *self, hst_scalar dim, bool keepdim,
                const struct array *result) {
    (void)keepdim;
    search(k, self, dim, true, NULL, result);
}

void cpu_argmin(struct kernel_call *k, const struct array *self, hst_scalar dim, bool keepdim,
                const struct array *result) {
    (void)keepdim;
    search(k, self, dim, false, NULL, result);
}

void cpu_max_dim(struct kernel_call *k, const struct array *self, int64_t dim, bool keepdim,
                 const struct array *values, const struct array *indices) {
    (void)keepdim;
    search(k, self, hst_int(dim), true, values, indices);
}

void cpu_min_dim(struct kernel_call *k, const struct array *self, int64_t dim, bool keepdim,
                 const struct array *values, const struct array *indices) {
    (void)keepdim;
    search(k, self, hst_int(dim), false, values, indices);
}
