/* Draws from continuous distributions. Element i of a tensor takes word i of a built-in generator's
 * stream, or for f64 words 2i and 2i + 1, whatever thread or instruction set computes it. */
#include "cpu/kernels/draws.h"
#include "cpu/parallel.h"
#include "cpu/simd/maths.h"
#include "formulas/distributions.h"
#include "generated/cpu_kernels.h"

#include <math.h>

struct draw_job {
    const struct array *self;
    double from, to;
    double mean, std;
    struct draws draws;
};

/* Rounding to the tensor's type can reach the open end of the range, which then wraps round. */

static void uniform_f64(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct draw_job *job = argument;
    for (int64_t i = begin; i < end; i++) {
        double value = job->from + (job->to - job->from) * draw_unit(&job->draws, i);
        ((double *)job->self->data)[i] = value < job->to ? value : job->from;
    }
}

ALWAYS_INLINE void uniform_vectors(struct draw_job job, struct draws draws, int64_t begin,
                                   int64_t end) {
    hst_dtype dtype = job.self->dtype;
    vf32 from = vf32_splat((float)job.from);
    vf32 to = vf32_round_to(dtype, vf32_splat((float)job.to));
    float half_width = (float)((job.to - job.from) / 2); /* the whole width could overflow */
    for (int64_t i = begin; i < end;) {
        vu32 words[2];
        draw_vectors(&draws, i, words);
        UNROLLED
        for (int j = 0; j < 2; j++, i += LANES) {
            vf32 half_step = vf32_unit_of(words[j]) * half_width;
            vf32 value = vf32_round_to(dtype, from + half_step + half_step);
            vf32_store_part(dtype, job.self->data, i, end - i,
                            vf32_select(value < to, value, from));
        }
    }
}

static void uniform_f32(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct draw_job *job = argument;
    if (job->draws.supplied) {
        uniform_vectors(*job, job->draws, begin, end);
    } else {
        uniform_vectors(*job, draws_built_in(&job->draws), begin, end);
    }
}

void cpu_uniform(struct kernel_call *k, const struct array *self, double from, double to,
                 hst_generator *generator) {
    struct draw_job job = {self, .from = from, .to = to};
    if (kernel_draw(k, generator, array_count(self), &job.draws)) {
        parallel_for(k->threads, array_count(self), 1,
                     self->dtype == HST_F64 ? uniform_f64 : uniform_f32, &job);
    }
}

static void normal_f64(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct draw_job *job = argument;
    for (int64_t i = begin; i < end; i++) {
        double z = box_muller(draw_unit(&job->draws, i & -2), draw_unit(&job->draws, i | 1), i & 1);
        ((double *)job->self->data)[i] = job->mean + job->std * z;
    }
}

static void normal_f32(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct draw_job job = *(const struct draw_job *)argument;
    for (int64_t i = begin; i < end;) {
        vu32 pair[2];
        draw_vectors(&job.draws, i, pair);
        vu32_transpose_pairs(pair, 1);
        /* Never 0, and fine enough near it that the tails reach 6.6 deviations. */
        vf32 unit = (vf32_from_i32((vi32)(pair[0] >> 1)) + 0.5f) * 0x1p-31f;
        vf32 radius = vf32_sqrt(-2 * vf32_log(unit));
        vf32 angle = (float)(2 * M_PI) * vf32_unit_of(pair[1]);
        pair[0] = (vu32)(radius * vf32_cos(angle));
        pair[1] = (vu32)(radius * vf32_sin(angle));
        vu32_transpose_pairs(pair, 1);
        UNROLLED
        for (int j = 0; j < 2; j++, i += LANES) {
            vf32 value = (float)job.mean + (float)job.std * (vf32)pair[j];
            vf32_store_part(job.self->dtype, job.self->data, i, end - i, value);
        }
    }
}

static range_task normal_task(hst_dtype dtype) {
    return dtype == HST_F64 ? normal_f64 : normal_f32;
}

void cpu_normal(struct kernel_call *k, const struct array *self, double mean, double std,
                hst_generator *generator) {
    struct draw_job job = {self, .mean = mean, .std = std};
    if (kernel_draw(k, generator, round_up(array_count(self), 2), &job.draws)) {
        parallel_for(k->threads, array_count(self), 1, normal_task(self->dtype), &job);
    }
}

/* A supplied generator could repeat a rejected try for ever, so the words of the element's pair key
 * a stream that cannot. */
static struct random_stream retry_stream(const struct draws *draws, int64_t element) {
    return draws->supplied
               ? (struct random_stream){draws->supplied[element & -2], draws->supplied[element | 1]}
               : draws->stream;
}

/* Plain normal draws are fast and mostly in range. The rest are drawn again, from the blocks that
 * follow theirs in the stream. */
static void truncated_normal_range(void *argument, int64_t begin, int64_t end, int worker) {
    const struct draw_job *job = argument;
    hst_dtype dtype = job->self->dtype;
    int64_t count = array_count(job->self);
    double low = (job->from - job->mean) / job->std;
    double high = (job->to - job->mean) / job->std;
    normal_task(dtype)(argument, begin, end, worker);
    for (int64_t i = begin; i < end; i++) {
        double value = element_load_f64(dtype, job->self->data, i);
        if (value >= job->from && value <= job->to) {
            continue;
        }
        struct random_stream retries = retry_stream(&job->draws, i);
        double z = NAN;
        for (int64_t block = count + i; isnan(z); block += count) {
            z = try_truncated(low, high, random_unit(retries, 2 * block),
                              random_unit(retries, 2 * block + 1));
        }
        element_store_f64(dtype, job->self->data, i,
                          fmin(fmax(job->mean + job->std * z, job->from), job->to));
    }
}

void cpu_truncated_normal(struct kernel_call *k, const struct array *self, double mean, double std,
                          double a, double b, hst_generator *generator) {
    struct draw_job job = {self, .from = a, .to = b, .mean = mean, .std = std};
    if (kernel_draw(k, generator, round_up(array_count(self), 2), &job.draws)) {
        parallel_for(k->threads, array_count(self), 1, truncated_normal_range, &job);
    }
}
