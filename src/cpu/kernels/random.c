/* Random draws. Element i of a tensor takes word i of the call's stream, or for f64 words 2i and
 * 2i + 1, whatever thread or instruction set computes it. */
#include "core/generator.h"
#include "cpu/parallel.h"
#include "generated/cpu_kernels.h"

enum {
    WORDS_PER_BLOCK = 4
};

struct uniform_job {
    const struct array *self;
    struct random_stream stream;
    double from, to;
};

static uint64_t wide_word(struct random_stream stream, int64_t index) {
    struct philox_block block = random_block(stream, index / 2);
    return (uint64_t)block.words[index % 2 * 2 + 1] << 32 | block.words[index % 2 * 2];
}

/* Rounding to the tensor's type can reach the open end of the range, which then wraps round. */

static void uniform_f64(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct uniform_job *job = argument;
    for (int64_t i = begin; i < end; i++) {
        double value = job->from + (job->to - job->from) *
                                       ((double)(wide_word(job->stream, i) >> 11) * 0x1p-53);
        ((double *)job->self->data)[i] = value < job->to ? value : job->from;
    }
}

static void uniform_f32(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct uniform_job *job = argument;
    hst_dtype dtype = job->self->dtype;
    vf32 from = vf32_splat((float)job->from);
    vf32 to = vf32_round_to(dtype, vf32_splat((float)job->to));
    float half_width = (float)((job->to - job->from) / 2); /* the whole width could overflow */
    for (int64_t i = begin; i < end; i += LANES) {
        vu32 words;
        for (int lane = 0; lane < LANES; lane += WORDS_PER_BLOCK) {
            struct philox_block block = random_block(job->stream, (i + lane) / WORDS_PER_BLOCK);
            memcpy((uint32_t *)&words + lane, &block, sizeof block);
        }
        vf32 half_step = vf32_from_i32((vi32)(words >> 8)) * 0x1p-24f * half_width;
        vf32 value = vf32_round_to(dtype, from + half_step + half_step);
        vf32_store_part(dtype, job->self->data, i, end - i, vf32_select(value < to, value, from));
    }
}

void cpu_uniform(struct kernel_call *k, const struct array *self, double from, double to,
                 hst_generator *generator) {
    struct uniform_job job = {self, generator_next_stream(generator), from, to};
    parallel_for(k->threads, array_count(self), 1,
                 self->dtype == HST_F64 ? uniform_f64 : uniform_f32, &job);
}

/* Fisher and Yates's shuffle, from the inside out. Taking 64 bits modulo i + 1 favours no place by
 * more than n / 2^64. */
void cpu_randperm(struct kernel_call *k, int64_t n, hst_generator *generator, hst_dtype dtype,
                  hst_device device, const struct array *result) {
    (void)dtype;
    (void)device;
    struct random_stream stream = generator_next_stream(generator);
    for (int64_t i = 0; i < n; i++) {
        int64_t place = (int64_t)(wide_word(stream, i) % (uint64_t)(i + 1));
        if (place != i) {
            element_store(result->dtype, result->data, i,
                          element_load(result->dtype, result->data, place));
        }
        element_store(result->dtype, result->data, place, hst_int(i));
    }
    (void)k;
}
