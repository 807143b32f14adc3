/* A task takes one region and one block of output channels. It stages the source, multiplies
 * positions by taps with the packed weights, and transposes the sums into planes. */
#include "cpu/spatial/correlation.h"

#include "cpu/parallel.h"
#include "cpu/spatial/product.h"

enum {
    THIN_SEGMENTS = 4 /* summed side by side, to hide the latency of a multiply-add */
};

struct job {
    const struct correlation *correlation;
    const struct array *bias;
    hst_dtype compute;
    struct tiling tiling;
    struct blocking blocking;
    int64_t blocks; /* of all groups */
    int64_t *taps;
    float *packed;        /* [blocks][taps][width] */
    float *stages, *sums; /* for each worker */
    int64_t sums_floats;
};

/* An item is one source channel of one block. */
static void pack_weights(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct job *job = argument;
    const struct array *weights = &job->correlation->weights;
    const int64_t *sizes = weights->sizes, *strides = weights->strides;
    int64_t width = job->blocking.width;
    float *to = job->packed + begin * sizes[3] * sizes[4] * width;
    for (int64_t item = begin; item < end; item++) {
        struct channel_block block = blocking_at(job->blocking, item / sizes[2]);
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

static vf32 load_bias(const struct job *job, int64_t channel, int64_t count) {
    const struct array *bias = job->bias;
    return bias ? vf32_round_to(job->compute,
                                vf32_load_part(bias->dtype, bias->data, channel, count))
                : vf32_splat(0);
}

static void store_apart(const struct array *placed, int64_t at, int64_t count, vf32 value) {
    vu16 narrowed = vf32_narrow(placed->dtype, value);
    for (int lane = 0; lane < count; lane++, at += placed->strides[3]) {
        if (placed->dtype == HST_F32) {
            ((float *)placed->data)[at] = value[lane];
        } else {
            ((uint16_t *)placed->data)[at] = narrowed[lane];
        }
    }
}

ALWAYS_INLINE void store_segment(const struct array *placed, int64_t channel,
                                 struct segment segment, vf32 value) {
    int64_t at = segment.placed + channel * placed->strides[1];
    if (placed->strides[3] == 1) {
        prefetch_past(array_at(placed, at), PLANE_LOOKAHEAD);
        vf32_store_part(placed->dtype, placed->data, at, segment.count, value);
    } else {
        store_apart(placed, at, segment.count, value);
    }
}

/* `sums` is [positions][width], of which `channels` columns go to the planes from `first` on. */
static void store_transposed(const struct job *job, const struct segment *segments, int64_t count,
                             const float *sums, int64_t first, int64_t channels) {
    const struct array placed = job->correlation->placed;
    int64_t width = job->blocking.width;
    vf32 bias = load_bias(job, first, channels);
    for (int64_t index = 0; index < count; index++) {
        struct segment segment = segments[index];
        vf32 square[LANES];
        UNROLLED
        for (int i = 0; i < LANES; i++) {
            square[i] = i < segment.count ? vf32_load(sums + i * width) + bias : bias;
        }
        vf32_transpose(square);
        for (int i = 0; i < channels; i++) {
            store_segment(&placed, first + i, segment, square[i]);
        }
        sums += segment.count * width;
    }
}

static void run_wide(const struct job *job, struct region region, struct channel_block block,
                     const float *stage, const float *packed, float *sums) {
    int64_t positions[REGION_POSITIONS];
    tiling_list_positions(&job->tiling, region, positions);
    offset_product_run(&(struct offset_product){
        .a = stage,
        .rows = positions,
        .row_count = extent_count(region.size),
        .steps = job->taps,
        .step_count = tiling_taps(&job->tiling),
        .width = job->blocking.width,
        .b = packed,
        .sums = sums,
    });

    struct segment segments[REGION_POSITIONS];
    int64_t count =
        tiling_list_segments(&job->tiling, region, &job->correlation->placed, true, segments);
    for (int64_t i = 0; i < block.count; i += LANES) {
        store_transposed(job, segments, count, sums + i, block.first + i,
                         min_i64(block.count - i, LANES));
    }
}

static void run_thin(const struct job *job, struct region region, int64_t channel,
                     const float *stage, const float *packed) {
    const struct array *placed = &job->correlation->placed;
    struct segment segments[REGION_POSITIONS];
    int64_t count = tiling_list_segments(&job->tiling, region, placed, false, segments);
    int64_t taps = tiling_taps(&job->tiling), stride = job->tiling.x.stride;
    float bias = load_bias(job, channel, 1)[0];
    for (int64_t first = 0; first < count; first += THIN_SEGMENTS) {
        vf32 sums[THIN_SEGMENTS] = {{0}};
        for (int64_t tap = 0; tap < taps; tap++) {
            vf32 weight = vf32_splat(packed[tap * job->blocking.width]);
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
                store_segment(placed, channel, segments[first + i], sums[i] + bias);
            }
        }
    }
}

static void run_tasks(void *argument, int64_t begin, int64_t end, int worker) {
    const struct job *job = argument;
    const struct tiling *tiling = &job->tiling;
    float *stage = job->stages + worker * tiling->stage_floats;
    for (int64_t task = begin; task < end; task++) {
        /* Neighbouring tasks share a block, whose weights are then still in the cache. */
        int64_t index = task / tiling->count;
        struct region region = tiling_region(tiling, task % tiling->count);
        struct channel_block block = blocking_at(job->blocking, index);
        const float *packed = job->packed + index * tiling_taps(tiling) * job->blocking.width;
        tiling_stage(tiling, region, &job->correlation->source, block.group * tiling->channels,
                     job->compute, 0, stage);
        if (!job->blocking.is_thin) {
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
    const int64_t *sizes = correlation->weights.sizes;
    struct job job = {
        .correlation = correlation,
        .bias = bias,
        .compute = k->compute,
        .tiling =
            tiling_make(correlation->source.sizes[0], sizes[2], correlation->y, correlation->x),
        .blocking = blocking_make(sizes[1]),
    };
    int64_t taps = tiling_taps(&job.tiling), width = job.blocking.width;
    job.blocks = sizes[0] * job.blocking.blocks;
    job.sums_floats = extent_count(job.tiling.largest) * width;
    job.taps = reserve(k, &workspace->taps, taps, sizeof(int64_t));
    job.packed = reserve(k, &workspace->weights, job.blocks * taps * width, sizeof(float));
    job.stages =
        reserve(k, &workspace->stages, k->threads * job.tiling.stage_floats, sizeof(float));
    job.sums = reserve(k, &workspace->sums, k->threads * job.sums_floats, sizeof(float));
    if (job.taps && job.packed && job.stages && job.sums) {
        tiling_list_taps(&job.tiling, job.taps);
        parallel_for(k->threads, job.blocks * sizes[2], sizes[3] * sizes[4] * width, pack_weights,
                     &job);
        parallel_for(k->threads, job.blocks * job.tiling.count,
                     job.sums_floats * (1 + taps / LANES), run_tasks, &job);
    }
}
