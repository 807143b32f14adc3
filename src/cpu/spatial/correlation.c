/* A task takes one region and one block of output channels. It stages the source, multiplies
 * positions by taps with the packed weights, and stores the sums. */
#include "cpu/spatial/correlation.h"

#include "cpu/parallel.h"
#include "cpu/spatial/formats.h"
#include "cpu/spatial/winograd.h"

enum {
    THIN_SEGMENTS = 4 /* summed side by side, to hide the latency of a multiply-add */
};

struct job {
    const struct correlation *correlation;
    const struct array *bias;
    hst_dtype compute;
    struct plan plan;
    int64_t *taps;
    float *packed;        /* [blocks][taps][width] */
    float *stages, *sums; /* for each worker */
    int64_t sums_floats;
};

struct plan correlation_plan(const struct correlation *correlation) {
    struct plan plan = {.weights = correlation->weights};
    int64_t *sizes = plan.weights.sizes, channels = sizes[2];
    bool has_pixels = is_interleaved(&correlation->source);
    bool is_depthwise = sizes[1] == 1 && channels == 1 && !blocking_make(sizes[0]).is_thin &&
                        (has_pixels || is_interleaved(&correlation->placed));
    if (is_depthwise) {
        sizes[1] = sizes[0];
        sizes[0] = 1;
        plan.weights.strides[1] = plan.weights.strides[0];
    }
    plan.blocking = blocking_make(sizes[1]);
    plan.blocks = sizes[0] * plan.blocking.blocks;
    enum stage_order order = has_pixels && !plan.blocking.is_thin ? STAGE_PIXELS : STAGE_PLANES;
    plan.tiling = tiling_make(correlation->source.sizes[0],
                              is_depthwise ? plan.blocking.width : channels, correlation->y,
                              correlation->x, is_depthwise ? STAGE_LANES : order, REGION_POSITIONS);
    return plan;
}

/* An item is one source channel of one block. */
static void pack_weights(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct job *job = argument;
    const struct array *weights = &job->plan.weights;
    const int64_t *sizes = weights->sizes, *strides = weights->strides;
    int64_t width = job->plan.blocking.width;
    float *to = job->packed + begin * sizes[3] * sizes[4] * width;
    for (int64_t item = begin; item < end; item++) {
        struct channel_block block = blocking_at(job->plan.blocking, item / sizes[2]);
        int64_t first = block.group * strides[0] + block.within_group * strides[1] +
                        item % sizes[2] * strides[2];
        for (int64_t y = 0; y < sizes[3]; y++) {
            for (int64_t x = 0; x < sizes[4]; x++, to += width) {
                for (int64_t i = 0; i < width; i += LANES) {
                    int64_t at = first + y * strides[3] + x * strides[4] + i * strides[1];
                    vf32 value = vf32_load_strided(weights->dtype, weights->data, at, strides[1],
                                                   block.count - i);
                    vf32_store_part(HST_F32, to, i, width - i, vf32_round_to(job->compute, value));
                }
            }
        }
    }
}

static void run_wide(const struct job *job, struct region region, struct channel_block block,
                     const float *stage, const float *packed, float *sums) {
    int64_t positions[REGION_POSITIONS];
    tiling_list_positions(&job->plan.tiling, region, positions);
    offset_product_run(&(struct offset_product){
        .a = stage,
        .rows = positions,
        .row_count = extent_count(region.size),
        .steps = job->taps,
        .step_count = tiling_taps(&job->plan.tiling),
        .width = job->plan.blocking.width,
        .b = packed,
        .sums = sums,
        .is_lanewise = job->plan.tiling.order == STAGE_LANES,
    });
    struct patch patch = plan_patch(&job->plan, region, block, sums);
    patch_store(&patch, &job->correlation->placed, job->bias, job->compute);
}

static void run_thin(const struct job *job, struct region region, int64_t channel,
                     const float *stage, const float *packed) {
    const struct array *placed = &job->correlation->placed;
    struct segment segments[REGION_POSITIONS];
    int64_t count = tiling_list_segments(&job->plan.tiling, region, placed, segments);
    int64_t taps = tiling_taps(&job->plan.tiling), stride = job->plan.tiling.x.stride;
    float bias = load_bias(job->bias, job->compute, channel, 1)[0];
    for (int64_t first = 0; first < count; first += THIN_SEGMENTS) {
        vf32 sums[THIN_SEGMENTS] = {{0}};
        for (int64_t tap = 0; tap < taps; tap++) {
            vf32 weight = vf32_splat(packed[tap * job->plan.blocking.width]);
            UNROLLED
            for (int i = 0; i < THIN_SEGMENTS; i++) {
                struct segment segment = segments[min_i64(first + i, count - 1)];
                vf32 x =
                    load_staged(stage + segment.staged + job->taps[tap], stride, segment.count);
                sums[i] = vf32_fma(x, weight, sums[i]);
            }
        }
        UNROLLED
        for (int i = 0; i < THIN_SEGMENTS; i++) {
            if (first + i < count) {
                struct segment segment = segments[first + i];
                int64_t at = segment.placed + channel * placed->strides[1];
                prefetch_past(array_at(placed, at), PLANE_LOOKAHEAD);
                store_strided(placed->dtype, placed->data, at, placed->strides[3], segment.count,
                              sums[i] + bias);
            }
        }
    }
}

static void run_tasks(void *argument, int64_t begin, int64_t end, int worker) {
    const struct job *job = argument;
    const struct tiling *tiling = &job->plan.tiling;
    float *stage = job->stages + worker * tiling->stage_floats;
    for (int64_t task = begin; task < end; task++) {
        /* Neighbouring tasks share a block, whose weights are then still in the cache. */
        int64_t index = task / tiling->count;
        struct region region = tiling_region(tiling, task % tiling->count);
        struct channel_block block = blocking_at(job->plan.blocking, index);
        const float *packed = job->packed + index * tiling_taps(tiling) * job->plan.blocking.width;
        tiling_stage(tiling, region, &job->correlation->source,
                     plan_first_channel(&job->plan, block), job->compute, 0, stage);
        if (!job->plan.blocking.is_thin) {
            run_wide(job, region, block, stage, packed, job->sums + worker * job->sums_floats);
            continue;
        }
        for (int64_t i = 0; i < block.count; i++) {
            run_thin(job, region, block.first + i, stage, packed + i);
        }
    }
}

static void *reserve(struct kernel_call *k, struct reserve *room, int64_t count, size_t item_size) {
    if (!room->data || room->count < count) {
        *room = (struct reserve){kernel_scratch(k, count, item_size), count};
    }
    return room->data;
}

void correlate(struct kernel_call *k, const struct correlation *correlation,
               const struct array *bias, struct workspace *workspace) {
    if (winograd_correlate(k, correlation, bias)) {
        return;
    }
    struct job job = {.correlation = correlation,
                      .bias = bias,
                      .compute = k->compute,
                      .plan = correlation_plan(correlation)};
    const int64_t *sizes = job.plan.weights.sizes;
    int64_t taps = tiling_taps(&job.plan.tiling), width = job.plan.blocking.width;
    job.sums_floats = extent_count(job.plan.tiling.largest) * width;
    job.taps = reserve(k, &workspace->taps, taps, sizeof(int64_t));
    job.packed = reserve(k, &workspace->weights, job.plan.blocks * taps * width, sizeof(float));
    job.stages =
        reserve(k, &workspace->stages, k->threads * job.plan.tiling.stage_floats, sizeof(float));
    job.sums = reserve(k, &workspace->sums, k->threads * job.sums_floats, sizeof(float));
    if (job.taps && job.packed && job.stages && job.sums) {
        tiling_list_taps(&job.plan.tiling, false, job.taps);
        parallel_for(k->threads, job.plan.blocks * sizes[2], sizes[3] * sizes[4] * width,
                     pack_weights, &job);
        parallel_for(k->threads, job.plan.blocks * job.plan.tiling.count,
                     job.sums_floats * (1 + taps / LANES), run_tasks, &job);
    }
}
