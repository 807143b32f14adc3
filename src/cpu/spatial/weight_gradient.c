/* The weight gradient of a correlation: the forward product with taps and positions exchanged. */
#include "cpu/parallel.h"
#include "cpu/spatial/correlation.h"
#include "cpu/spatial/partials.h"
#include "cpu/spatial/winograd.h"

enum {
    WANTED_TASKS = 32,
    THIN_TAPS = 3, /* summed side by side, to hide the latency of a multiply-add */
};

struct job {
    const struct correlation *correlation;
    hst_dtype compute;
    struct plan plan;
    struct partials partials;
    int64_t *taps;
    float *stages, *gradients; /* for each worker */
    int64_t gradients_floats;
};

ALWAYS_INLINE vf32 load_segment(const struct array *placed, hst_dtype compute, int64_t channel,
                                struct segment segment) {
    int64_t at = segment.placed + channel * placed->strides[1];
    prefetch_past(array_at(placed, at), PLANE_LOOKAHEAD);
    vf32 value =
        vf32_load_strided(placed->dtype, placed->data, at, placed->strides[3], segment.count);
    return placed->dtype == compute ? value : vf32_round_to(compute, value);
}

static void add_wide(const struct job *job, struct region region, struct channel_block block,
                     const float *stage, float *gradients, float *partial) {
    struct patch patch = plan_patch(&job->plan, region, block, gradients);
    patch_load(&patch, &job->correlation->placed, job->compute);
    /* Stale lanes past the last channel would reach no result, but could be slow subnormals. */
    for (int64_t i = round_up(block.count, LANES); i < job->plan.blocking.width; i += LANES) {
        for (int64_t position = 0; position < extent_count(region.size); position++) {
            vf32_store(gradients + position * job->plan.blocking.width + i, vf32_splat(0));
        }
    }

    int64_t positions[REGION_POSITIONS];
    tiling_list_positions(&job->plan.tiling, region, positions);
    offset_product_run(&(struct offset_product){
        .a = stage,
        .rows = job->taps,
        .row_count = tiling_taps(&job->plan.tiling),
        .steps = positions,
        .step_count = extent_count(region.size),
        .width = job->plan.blocking.width,
        .b = gradients,
        .sums = partial,
        .accumulates = true,
        .is_lanewise = job->plan.tiling.order == STAGE_LANES,
    });
}

static void add_thin(const struct job *job, struct region region, int64_t channel,
                     const float *stage, float *gradients, float *partial) {
    const struct array *placed = &job->correlation->placed;
    struct segment segments[REGION_POSITIONS];
    int64_t count = tiling_list_segments(&job->plan.tiling, region, placed, segments);
    for (int64_t index = 0; index < count; index++) {
        vf32_store(gradients + index * LANES,
                   load_segment(placed, job->compute, channel, segments[index]));
    }
    int64_t taps = tiling_taps(&job->plan.tiling), stride = job->plan.tiling.x.stride;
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
                partial[(first + i) * job->plan.blocking.width] += vf32_sum(sums[i]);
            }
        }
    }
}

/* A task is one partial sum of one block. */
static void sum_parts(void *argument, int64_t begin, int64_t end, int worker) {
    const struct job *job = argument;
    const struct tiling *tiling = &job->plan.tiling;
    float *stage = job->stages + worker * tiling->stage_floats;
    float *gradients = job->gradients + worker * job->gradients_floats;
    int64_t floats = tiling_taps(tiling) * job->plan.blocking.width;
    for (int64_t task = begin; task < end; task++) {
        struct channel_block block = blocking_at(job->plan.blocking, task / job->partials.parts);
        int64_t part = task % job->partials.parts;
        float *partial = memset(partials_at(&job->partials, task / job->partials.parts, part), 0,
                                floats * sizeof(float));
        for (int64_t index = tiling->count * part / job->partials.parts;
             index < tiling->count * (part + 1) / job->partials.parts; index++) {
            struct region region = tiling_region(tiling, index);
            tiling_stage(tiling, region, &job->correlation->source,
                         plan_first_channel(&job->plan, block), job->compute, 0, stage);
            if (!job->plan.blocking.is_thin) {
                add_wide(job, region, block, stage, gradients, partial);
                continue;
            }
            for (int64_t i = 0; i < block.count; i++) {
                add_thin(job, region, block.first + i, stage, gradients, partial + i);
            }
        }
    }
}

void correlate_for_weights(struct kernel_call *k, const struct correlation *correlation) {
    if (winograd_correlate_for_weights(k, correlation)) {
        return;
    }
    struct job job = {
        .correlation = correlation, .compute = k->compute, .plan = correlation_plan(correlation)};
    const struct tiling *tiling = &job.plan.tiling;
    int64_t taps = tiling_taps(tiling), width = job.plan.blocking.width;
    int64_t positions = extent_count(tiling->largest);
    int64_t parts = min_i64(tiling->count, divide_up(WANTED_TASKS, job.plan.blocks));
    job.partials = partials_make(k, &job.plan.weights, parts);
    job.gradients_floats = positions * round_up(width, LANES);
    job.taps = kernel_scratch(k, taps, sizeof(int64_t));
    job.stages = kernel_scratch(k, k->threads * tiling->stage_floats, sizeof(float));
    job.gradients = kernel_scratch(k, k->threads * job.gradients_floats, sizeof(float));
    if (job.taps && job.partials.sums && job.stages && job.gradients) {
        tiling_list_taps(tiling, job.partials.channels_last, job.taps);
        parallel_for(k->threads, job.plan.blocks * parts,
                     tiling->count / parts * positions * width * (1 + taps / LANES), sum_parts,
                     &job);
        partials_join(k, &job.partials);
    }
}
