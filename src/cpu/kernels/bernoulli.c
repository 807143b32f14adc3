/* Draws of 0 or 1, and dropout. Element i takes draw i of the call. */
#include "cpu/kernels/convert.h"
#include "cpu/kernels/draws.h"
#include "cpu/kernels/pointwise.h"
#include "cpu/parallel.h"
#include "dispatch/conventions.h"
#include "formulas/dropout.h"
#include "generated/cpu_kernels.h"

#include <inttypes.h>
#include <math.h>

enum {
    BATCH = 1024 /* elements, whose flags stay in the nearest cache */
};

struct flip_job {
    struct draws draws;
    double chance; /* of a 1 */
    const struct array *input;
    const struct array *result;
    uint8_t *mask;
};

/* Writes whole draws, so `flags` has room for `count` rounded up to WORDS_PER_DRAW. */
ALWAYS_INLINE void flags_below(uint32_t limit, struct draws draws, int64_t first, int64_t count,
                               uint8_t *flags) {
    for (int64_t i = 0; i < count;) {
        vu32 words[2];
        draw_vectors(&draws, first + i, words);
        UNROLLED
        for (int j = 0; j < 2; j++, i += LANES) {
            vu32 is_below = ((words[j] >> 1) - limit) >> 31;
            *(vu8 *)(flags + i) = __builtin_convertvector(vu32_narrow(is_below), vu8);
        }
    }
}

static void draw_flags(const struct flip_job *job, int64_t first, int64_t count, uint8_t *flags) {
    uint32_t limit = (uint32_t)nearbyint(job->chance * 0x1p31);
    if (job->draws.supplied) {
        flags_below(limit, job->draws, first, count, flags);
    } else {
        flags_below(limit, draws_built_in(&job->draws), first, count, flags);
    }
}

static void one_chance_range(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct flip_job *job = argument;
    for (int64_t at = begin; at < end; at += BATCH) {
        uint8_t flags[BATCH];
        int64_t count = min_i64(BATCH, end - at);
        draw_flags(job, at, count, flags);
        convert_run(job->result->dtype, array_at(job->result, at), 1, HST_BOOL, flags, 1, count);
    }
}

void cpu_bernoulli_float(struct kernel_call *k, const struct array *self, double p,
                         hst_generator *generator) {
    struct flip_job job = {.chance = p, .result = self};
    if (kernel_draw(k, generator, array_count(self), &job.draws)) {
        parallel_for(k->threads, array_count(self), 1, one_chance_range, &job);
    }
}

static void own_chances_f64(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct flip_job *job = argument;
    for (int64_t i = begin; i < end; i++) {
        ((double *)job->result->data)[i] =
            draw_unit(&job->draws, i) < ((const double *)job->input->data)[i];
    }
}

static void own_chances_f32(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct flip_job job = *(const struct flip_job *)argument;
    hst_dtype dtype = job.input->dtype;
    for (int64_t i = begin; i < end;) {
        vu32 words[2];
        draw_vectors(&job.draws, i, words);
        UNROLLED
        for (int j = 0; j < 2; j++, i += LANES) {
            vi32 is_set =
                vf32_unit_of(words[j]) < vf32_load_part(dtype, job.input->data, i, end - i);
            vf32_store_part(dtype, job.result->data, i, end - i, vf32_from_mask(is_set));
        }
    }
}

static bool check_probabilities(struct kernel_call *k, const struct array *self) {
    int64_t count = array_count(self);
    int64_t i = 0;
    for (; self->dtype != HST_F64 && i + LANES <= count; i += LANES) {
        vf32 p = vf32_load_as(self->dtype, self->data, i);
        if (vi32_any(~((p >= 0) & (p <= 1)))) {
            break;
        }
    }
    for (; i < count; i++) {
        double p = element_load_f64(self->dtype, self->data, i);
        if (!(p >= 0 && p <= 1)) {
            kernel_fail(k, HST_ERR_ARGUMENT,
                        "a probability must be from 0 to 1, but element %" PRId64 " is %g", i, p);
            return false;
        }
    }
    return true;
}

void cpu_bernoulli(struct kernel_call *k, const struct array *self, hst_generator *generator,
                   const struct array *result) {
    struct flip_job job = {.input = self, .result = result};
    if (check_probabilities(k, self) && kernel_draw(k, generator, array_count(self), &job.draws)) {
        parallel_for(k->threads, array_count(self), 1,
                     self->dtype == HST_F64 ? own_chances_f64 : own_chances_f32, &job);
    }
}

static inline vf32 dropout_backward_f32(vf32 x, vf32 is_kept, vf32 scale) {
    return x * (is_kept * scale);
}
POINTWISE_FLOAT(dropout_backward, 3);

static void dropout_range(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct flip_job *job = argument;
    hst_dtype dtype = job->input->dtype;
    double scale = dropout_scale(job->chance);
    for (int64_t at = begin; at < end; at += BATCH) {
        uint8_t flags[BATCH];
        int64_t count = min_i64(BATCH, end - at);
        const void *input = array_at(job->input, at);
        void *result = array_at(job->result, at);
        draw_flags(job, at, count, flags);
        memcpy(job->mask + at, flags, count);
        if (dtype == HST_F64) {
            for (int64_t i = 0; i < count; i++) {
                ((double *)result)[i] =
                    dropout_backward_real(((const double *)input)[i], flags[i], scale);
            }
            continue;
        }
        for (int64_t i = 0; i < count; i += LANES) {
            vf32 x = vf32_load_part(dtype, input, i, count - i);
            vf32 is_kept = vf32_from_i32(vi32_load_bytes(flags + i));
            vf32_store_part(dtype, result, i, count - i,
                            dropout_backward_f32(x, is_kept, vf32_splat((float)scale)));
        }
    }
}

void cpu_dropout_with_mask(struct kernel_call *k, const struct array *input, double p,
                           hst_generator *generator, const struct array *output,
                           const struct array *mask) {
    struct flip_job job = {.chance = 1 - p, .input = input, .result = output, .mask = mask->data};
    if (kernel_draw(k, generator, array_count(input), &job.draws)) {
        parallel_for(k->threads, array_count(input), 1, dropout_range, &job);
    }
}
