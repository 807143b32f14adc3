/* A task takes one region of tiles and one block of output channels. */
#include "cpu/spatial/winograd.h"

#include "cpu/parallel.h"
#include "cpu/spatial/winograd_tiles.h"

#include <stdatomic.h>

enum {
    REGION_TILES = 32, /* few enough that their points stay in the second-level cache */
};

struct worker {
    float *stage, *results;
    struct spectrum sources, sums;
    int64_t holds; /* the group and region that `sources` were made from, counted together */
};

struct job {
    const struct correlation *correlation;
    const struct array *bias;
    hst_dtype compute;
    int side;
    struct tiling tiling;
    struct blocking blocking;
    struct spectrum weights; /* the points of one block after those of another */
    int64_t *tile_offsets, *channel_offsets;
    struct worker *workers;
    atomic_bool is_spoiled;
};

static struct spectrum weights_of(const struct job *job, int64_t block) {
    struct spectrum weights = job->weights;
    weights.data = spectrum_point(weights, block * tile_points(job->side));
    return weights;
}

static int64_t forward_tap(struct sweep sweep, int64_t tap) {
    return sweep.dilation < 0 ? KERNEL_SIDE - 1 - tap : tap;
}

/* An item is one source channel of one block. */
static void transform_weights(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct job *job = argument;
    const struct array *weights = &job->correlation->weights;
    const int64_t *strides = weights->strides;
    int64_t channels = weights->sizes[2], offsets[KERNEL_TAPS];
    for (int64_t tap = 0; tap < KERNEL_TAPS; tap++) {
        offsets[tap] = forward_tap(job->correlation->y, tap / KERNEL_SIDE) * strides[3] +
                       forward_tap(job->correlation->x, tap % KERNEL_SIDE) * strides[4];
    }
    for (int64_t item = begin; item < end; item++) {
        struct channel_block block = blocking_at(job->blocking, item / channels);
        for (int64_t i = 0; i < job->blocking.width; i += LANES) {
            int64_t first = block.group * strides[0] + (block.within_group + i) * strides[1] +
                            item % channels * strides[2];
            vf32 taps[KERNEL_TAPS];
            for (int tap = 0; tap < KERNEL_TAPS; tap++) {
                taps[tap] = vf32_load_strided(weights->dtype, weights->data, first + offsets[tap],
                                              strides[1], block.count - i);
            }
            for (int tap = 0; tap < KERNEL_TAPS; tap++) {
                taps[tap] = vf32_round_to(job->compute, taps[tap]);
            }
            transform_kernel(job->side, taps,
                             spectrum_from(weights_of(job, item / channels), item % channels, i));
        }
    }
}

static bool run_task(const struct job *job, int64_t task, struct worker *own) {
    const struct tiling *tiling = &job->tiling;
    /* Neighbouring tasks share their source, which a worker then transforms once. */
    int64_t source = task / job->blocking.blocks, group = source / tiling->count;
    int64_t index = group * job->blocking.blocks + task % job->blocking.blocks;
    struct region region = tiling_region(tiling, source % tiling->count);
    if (own->holds != source) {
        own->holds = source;
        tiling_stage(tiling, region, &job->correlation->source, group * tiling->channels,
                     job->compute, 0, own->stage);
        transform_sources(tiling, region.size, tiling->channels, own->stage, own->sources);
    }
    for (int64_t point = 0; point < tile_points(job->side); point++) {
        offset_product_run(&(struct offset_product){
            .a = spectrum_point(own->sources, point),
            .rows = job->tile_offsets,
            .row_count = extent_count(region.size),
            .steps = job->channel_offsets,
            .step_count = tiling->channels,
            .width = job->blocking.width,
            .b = spectrum_point(weights_of(job, index), point),
            .sums = spectrum_point(own->sums, point),
        });
    }
    struct patch results =
        tiles_patch(job->correlation, job->side, region, blocking_at(job->blocking, index),
                    job->blocking.width, own->results);
    bool is_finite = restore_results(job->side, region.size, own->sums, &results);
    patch_store(&results, &job->correlation->placed, job->bias, job->compute);
    return is_finite;
}

static void run_tasks(void *argument, int64_t begin, int64_t end, int worker) {
    struct job *job = argument;
    for (int64_t task = begin; task < end && !job->is_spoiled; task++) {
        if (!run_task(job, task, &job->workers[worker])) {
            job->is_spoiled = true;
        }
    }
}

static bool equip_workers(struct kernel_call *k, struct job *job) {
    int64_t tiles = extent_count(job->tiling.largest), points = tile_points(job->side);
    struct worker model = {.sources = spectrum_make(tiles, job->tiling.strides.columns),
                           .sums = spectrum_make(tiles, job->blocking.width),
                           .holds = -1};
    /* The stage is done with before the results are restored. */
    int64_t pixel_floats = max_i64(job->tiling.stage_floats,
                                   odd_lines(tiles * job->side * job->side * job->blocking.width));
    int64_t floats = pixel_floats + points * (model.sources.point_stride + model.sums.point_stride);
    float *room = kernel_scratch(k, floats, k->threads * sizeof(float));
    job->workers = kernel_scratch(k, k->threads, sizeof model);
    for (int i = 0; room && job->workers && i < k->threads; i++) {
        model.stage = model.results = room + i * floats;
        model.sources.data = model.stage + pixel_floats;
        model.sums.data = spectrum_point(model.sources, points);
        job->workers[i] = model;
    }
    return room && job->workers;
}

bool winograd_correlate(struct kernel_call *k, const struct correlation *correlation,
                        const struct array *bias) {
    int side = tiles_choose_side(correlation, k->compute);
    if (side == 0) {
        return false;
    }
    const int64_t *sizes = correlation->weights.sizes;
    struct job job = {
        .correlation = correlation,
        .bias = bias,
        .compute = k->compute,
        .side = side,
        .tiling = tiles_make(correlation, side, sizes[2], REGION_TILES),
        .blocking = blocking_make(sizes[1]),
    };
    int64_t blocks = sizes[0] * job.blocking.blocks, width = job.blocking.width;
    int64_t tiles = extent_count(job.tiling.largest), points = tile_points(side);
    job.weights = spectrum_make(sizes[2], width);
    job.weights.data = kernel_scratch(k, blocks * points * job.weights.point_stride, sizeof(float));
    job.tile_offsets = list_multiples(k, tiles, job.tiling.strides.columns);
    job.channel_offsets = list_multiples(k, sizes[2], 1);
    if (job.weights.data && job.tile_offsets && job.channel_offsets && equip_workers(k, &job)) {
        parallel_for(k->threads, blocks * sizes[2], points * width, transform_weights, &job);
        parallel_for(k->threads, blocks * job.tiling.count,
                     points * tiles * width * (1 + sizes[2] / LANES), run_tasks, &job);
    }
    return !job.is_spoiled;
}
