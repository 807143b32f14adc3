/* Running sums, from either end. What is carried from one step to the next is f64, so the error
 * does not grow with the length. */
#include "cpu/kernels/pointwise.h"
#include "cpu/kernels/strips.h"
#include "cpu/parallel.h"
#include "generated/cpu_kernels.h"

typedef double vf64 __attribute__((vector_size(8 * LANES)));

struct scan_job {
    const struct array *self;
    const struct array *result;
    struct fold fold;
    bool is_reversed;
};

/* At each level a lane adds the total of the neighbouring group of lanes, if that comes first. */
static void scan_row(const struct scan_job *job, struct strip strip) {
    double carry = 0;
    for (int64_t i = 0; i < strip.steps; i++) {
        int64_t step = job->is_reversed ? strip.steps - 1 - i : i;
        vf32 totals = strip_load(strip, job->self->dtype, job->self->data, step);
        vf32 sums = totals;
        UNROLLED
        for (int level = 0; level < LANES_LOG2; level++) {
            vf32 neighbours = vf32_swap_lanes(totals, 1 << level);
            vi32 comes_second = (vi32_iota() >> level & 1) != (int)job->is_reversed;
            sums = vf32_select(comes_second, sums + neighbours, sums);
            totals += neighbours;
        }
        strip_store(strip, job->result->dtype, job->result->data, step, sums + (float)carry);
        carry += totals[0];
    }
}

static void scan_columns(const struct scan_job *job, struct strip strip) {
    vf64 sums = {0};
    for (int64_t i = 0; i < strip.steps; i++) {
        int64_t step = job->is_reversed ? strip.steps - 1 - i : i;
        vf32 x = strip_load(strip, job->self->dtype, job->self->data, step);
        sums += __builtin_convertvector(x, vf64);
        strip_store(strip, job->result->dtype, job->result->data, step,
                    __builtin_convertvector(sums, vf32));
    }
}

static void scan_strips(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct scan_job *job = argument;
    for (int64_t i = begin; i < end; i++) {
        if (job->fold.inner == 1) {
            scan_row(job, strip_of(job->fold, i, true));
        } else {
            scan_columns(job, strip_of(job->fold, i, false));
        }
    }
}

static void scan_lines(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct scan_job *job = argument;
    struct fold fold = job->fold;
    bool is_integer = dtype_class_of(job->result->dtype) == CLASS_INTEGER;
    for (int64_t line = begin; line < end; line++) {
        int64_t start = line_start(fold, line);
        hst_scalar sum = is_integer ? hst_int(0) : hst_float(0);
        for (int64_t i = 0; i < fold.length; i++) {
            int64_t at = start + (job->is_reversed ? fold.length - 1 - i : i) * fold.inner;
            hst_scalar x = element_load(job->self->dtype, job->self->data, at);
            if (is_integer) {
                sum.integer = wrapping_add(sum.integer, scalar_to_i64(x));
            } else {
                sum.real += scalar_to_f64(x);
            }
            element_store(job->result->dtype, job->result->data, at, sum);
        }
    }
}

static void scan(struct kernel_call *k, const struct array *self, int64_t dim, bool is_reversed,
                 const struct array *result) {
    if (array_count(self) == 0) {
        return;
    }
    struct fold fold = array_fold(self, dim);
    struct scan_job job = {self, result, fold, is_reversed};
    if (dtype_fits_f32(self->dtype) && dtype_fits_f32(result->dtype)) {
        parallel_for(k->threads, strip_count(fold), strip_elements(fold), scan_strips, &job);
    } else {
        parallel_for(k->threads, fold.outer * fold.inner, fold.length, scan_lines, &job);
    }
}

void cpu_cumsum(struct kernel_call *k, const struct array *self, int64_t dim, hst_dtype dtype,
                const struct array *result) {
    (void)dtype;
    scan(k, self, dim, false, result);
}

void cpu_cumsum_reversed(struct kernel_call *k, const struct array *self, int64_t dim,
                         hst_dtype dtype, const struct array *result) {
    (void)dtype;
    scan(k, self, dim, true, result);
}
