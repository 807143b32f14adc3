/* The weight gradient of a correlation: the forward product with taps and positions exchanged. Its
 * sum runs over every position of the batch, so the regions are dealt to a number of partial sums
 * that depends on the problem alone, and those are added in order. */
#include "cpu/parallel.h"
#include "cpu/spatial/correlation.h"
#include "cpu/spatial/product.h"

enum {
    WANTED_TASKS = 32,
    THIN_TAPS = 3, /* summed side by side, to hide the latency of a multiply-add */
};

struct job {
    const struct correlation *correlation;
    hst_dtype compute;
    struct tiling tiling;
    struct blocking blocking;
    int64_t parts;
    int64_t *taps;
    float *partials;           /* [blocks of all groups][parts][taps][width] */
    float *stages, *gradients; /* for each worker */
    int64_t gradients_floats;
};

ALWAYS_INLINE vf32 load_segment(const struct array *placed, hst_dtype compute, int64_t channel,
                                struct segment segment) {
    int64_t at = segment.placed + channel * placed->strides[1];
    prefetch_past(array_at(placed, at), PLANE_LOOKAHEAD);
    vf32 value = vf32_load_part(placed->dtype, placed->data, at, segment.count);
    return placed->dtype == compute ? value : vf32_round_to(compute, value);
}

/* Fills LANES columns of `gradients`, [positions][width], from `channels` planes and with zeros. */
static void load_transposed(const struct job *job, const struct segment *segments, int64_t count,
                            int64_t first, int64_t channels, float *gradients) {
    const struct array placed = job->correlation->placed;
    hst_dtype compute = job->compute;
    int64_t width = job->blocking.width;
    for (int64_t index = 0; index < count; index++) {
        struct segment segment = segments[index];
        vf32 square[LANES];
        for (int i = 0; i < LANES; i++) {
            square[i] =
                i < channels ? load_segment(&placed, compute, first + i, segment) : vf32_splat(0);
        }
        vf32_transpose(square);
        UNROLLED
        for (int i = 0; i < LANES; i++) {
            if (i < segment.count) {
                vf32_store(gradients + i * width, square[i]);
            }
        }
        gradients += segment.count * width;
    }
}

static void add_wide(const struct job *job, struct region region, struct channel_block block,
                     const float *stage, float *gradients, float *partial) {
    struct segment segments[REGION_POSITIONS];
    int64_t count =
        tiling_list_segments(&job->tiling, region, &job->correlation->placed, true, segments);
    for (int64_t i = 0; i < job->blocking.width; i += LANES) {
        load_transposed(job, segments, count, block.first + i, block.count - i, gradients + i);
    }

    int64_t positions[REGION_POSITIONS];
    tiling_list_positions(&job->tiling, region, positions);
    offset_product_run(&(struct offset_product){
        .a = stage,
        .rows = job->taps,
        .row_count = tiling_taps(&job->tiling),
        .steps = positions,
        .step_count = extent_count(region.size),
        .width = job->blocking.width,
        .b = gradients,
        .sums = partial,
        .accumulates = true,
    });
}

static void add_thin(const struct job *job, struct region region, int64_t channel,
                     const float *stage, float *gradients, float *partial) {
    const struct array *placed = &job->correlation->placed;
    struct segment segments[REGION_POSITIONS];
    int64_t count = tiling_list_segments(&job->tiling, region, placed, false, segments);
    for (int64_t index = 0; index < count; index++) {
        vf32_store(gradients + index * LANES,
                   load_segment(placed, job->compute, channel, segments[index]));
    }
    int64_t taps = tiling_taps(&job->tiling), stride = job->tiling.x.stride;
    for (int64_t first = 0; first < taps; first += THIN_TAPS) {
        vf32 sums[THIN_TAPS] = {{0}};
        for (int64_t index = 0; index < count; index++) {
            struct segment segment = segments[index];
            vf32 gradient = vf32_load(gradients + index * LANES);
            vi32 is_inside = vi32_first_lanes((int)segment.count);
            UNROLLED
            for (int i = 0; i < THIN_TAPS; i++) {
                int64_t at = segment.staged + job->taps[min_i64(first + i, taps - 1)];
                vf32 x = load_staged(stage + at, stride, segment.count);
                sums[i] = vf32_fma(vf32_select(is_inside, x, vf32_splat(0)), gradient, sums[i]);
            }
        }
        UNROLLED
        for (int i = 0; i < THIN_TAPS; i++) {
            if (first + i < taps) {
                partial[(first + i) * job->blocking.width] += vf32_sum(sums[i]);
            }
        }
    }
}

/* A task is one partial sum of one block. */
static void sum_parts(void *argument, int64_t begin, int64_t end, int worker) {
    const struct job *job = argument;
    const struct tiling *tiling = &job->tiling;
    float *stage = job->stages + worker * tiling->stage_floats;
    float *gradients = job->gradients + worker * job->gradients_floats;
    int64_t floats = tiling_taps(tiling) * job->blocking.width;
    for (int64_t task = begin; task < end; task++) {
        struct channel_block block = blocking_at(job->blocking, task / job->parts);
        int64_t part = task % job->parts;
        float *partial = memset(job->partials + task * floats, 0, floats * sizeof(float));
        for (int64_t index = tiling->count * part / job->parts;
             index < tiling->count * (part + 1) / job->parts; index++) {
            struct region region = tiling_region(tiling, index);
            tiling_stage(tiling, region, &job->correlation->source, block.group * tiling->channels,
                         job->compute, 0, stage);
            if (!job->blocking.is_thin) {
                add_wide(job, region, block, stage, gradients, partial);
                continue;
            }
            for (int64_t i = 0; i < block.count; i++) {
                add_thin(job, region, block.first + i, stage, gradients, partial + i);
            }
        }
    }
}

/* An item is LANES taps of one block. */
static void join_parts(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct job *job = argument;
    const struct array *weights = &job->correlation->weights;
    int64_t taps = tiling_taps(&job->tiling), width = job->blocking.width;
    for (int64_t item = begin; item < end; item++) {
        int64_t index = item / divide_up(taps, LANES);
        int64_t tap = item % divide_up(taps, LANES) * LANES;
        int64_t count = min_i64(taps - tap, LANES), floats = count * width;
        float *total = job->partials + (index * job->parts * taps + tap) * width;
        for (int64_t part = 1; part < job->parts; part++) {
            for (int64_t i = 0; i < floats; i += LANES) {
                vf32 sum = vf32_load_part(HST_F32, total, i, floats - i) +
                           vf32_load_part(HST_F32, total, part * taps * width + i, floats - i);
                vf32_store_part(HST_F32, total, i, floats - i, sum);
            }
        }
        struct channel_block block = blocking_at(job->blocking, index);
        for (int64_t i = 0; i < block.count; i++) {
            vf32_store_part(weights->dtype, weights->data, (block.first + i) * taps + tap, count,
                            vf32_load_strided(HST_F32, total, i, width, count));
        }
    }
}

void correlate_for_weights(struct kernel_call *k, const struct correlation *correlation) {
    const int64_t *sizes = correlation->weights.sizes;
    struct job job = {
        .correlation = correlation,
        .compute = k->compute,
        .tiling =
            tiling_make(correlation->source.sizes[0], sizes[2], correlation->y, correlation->x),
        .blocking = blocking_make(sizes[1]),
    };
    int64_t taps = tiling_taps(&job.tiling), width = job.blocking.width;
    int64_t blocks = sizes[0] * job.blocking.blocks;
    int64_t positions = extent_count(job.tiling.largest);
    job.parts = min_i64(job.tiling.count, divide_up(WANTED_TASKS, blocks));
    job.gradients_floats = positions * round_up(width, LANES);
    job.taps = kernel_scratch(k, taps, sizeof(int64_t));
    job.partials = kernel_scratch(k, blocks * job.parts * taps * width, sizeof(float));
    job.stages = kernel_scratch(k, k->threads * job.tiling.stage_floats, sizeof(float));
    job.gradients = kernel_scratch(k, k->threads * job.gradients_floats, sizeof(float));
    if (job.taps && job.partials && job.stages && job.gradients) {
        tiling_list_taps(&job.tiling, job.taps);
        parallel_for(k->threads, blocks * job.parts,
                     job.tiling.count / job.parts * positions * width * (1 + taps / LANES),
                     sum_parts, &job);
        parallel_for(k->threads, blocks * divide_up(taps, LANES), job.parts * LANES * width,
                     join_parts, &job);
    }
}
