/* The gradient of the kernel is G' [the sum over tiles of (B' d B) * (A y A')] G, where y is that
 * of a tile's results. A task makes one partial sum, for a slice of the source's channels and a
 * block of outputs. */
#include "cpu/parallel.h"
#include "cpu/spatial/partials.h"
#include "cpu/spatial/winograd.h"
#include "cpu/spatial/winograd_tiles.h"

#include <stdatomic.h>

enum {
    REGION_TILES = 64,
    WANTED_TASKS = 16,
    /* Fewer would not repay restoring the kernels of another partial sum. */
    FEWEST_REGIONS_IN_A_PART = 2,
};

struct worker {
    float *pixels; /* of the source, and then of the gradient */
    struct spectrum sources, gradients, sums;
};

struct job {
    const struct correlation *correlation;
    hst_dtype compute;
    int side;
    struct tiling tiling;
    struct blocking slicing;
    struct partials partials;
    int64_t *tile_offsets, *channel_offsets;
    struct worker *workers;
    atomic_bool is_spoiled;
};

static void load_gradients(const struct job *job, struct region region, struct channel_block block,
                           const struct worker *own) {
    int64_t width = job->partials.blocking.width;
    struct patch patch =
        tiles_patch(job->correlation, job->side, region, block, width, own->pixels);
    int64_t room = extent_count(region.size) * job->side * job->side * width;
    if (extent_count(patch.region.size) * round_up(block.count, LANES) < room) {
        memset(own->pixels, 0, room * sizeof(float));
    }
    patch_load(&patch, &job->correlation->placed, job->compute);
    patch.channels = width;
    transform_gradients(job->side, region.size, &patch, own->gradients);
}

static void add_region(const struct job *job, struct region region, struct channel_block slice,
                       struct channel_block block, bool is_first, const struct worker *own) {
    tiling_stage(&job->tiling, region, &job->correlation->source, slice.first, job->compute, 0,
                 own->pixels);
    transform_sources(&job->tiling, region.size, slice.count, own->pixels, own->sources);
    load_gradients(job, region, block, own);
    for (int64_t point = 0; point < tile_points(job->side); point++) {
        offset_product_run(&(struct offset_product){
            .a = spectrum_point(own->sources, point),
            .rows = job->channel_offsets,
            .row_count = slice.count,
            .steps = job->tile_offsets,
            .step_count = extent_count(region.size),
            .width = job->partials.blocking.width,
            .b = spectrum_point(own->gradients, point),
            .sums = spectrum_point(own->sums, point),
            .accumulates = !is_first,
        });
    }
}

static bool restore_partial(const struct job *job, struct channel_block slice, struct spectrum sums,
                            float *partial) {
    int64_t width = job->partials.blocking.width;
    int64_t channel_stride = (job->partials.channels_last ? 1 : KERNEL_TAPS) * width;
    int64_t tap_stride = (job->partials.channels_last ? job->slicing.outputs : 1) * width;
    for (int64_t channel = 0; channel < slice.count; channel++) {
        float *kernels = partial + (slice.within_group + channel) * channel_stride;
        for (int64_t i = 0; i < width; i += LANES) {
            vf32 taps[KERNEL_TAPS];
            if (!restore_kernel(job->side, spectrum_from(sums, channel, i), taps)) {
                return false;
            }
            for (int tap = 0; tap < KERNEL_TAPS; tap++) {
                vf32_store(kernels + tap * tap_stride + i, taps[tap]);
            }
        }
    }
    return true;
}

static void sum_parts(void *argument, int64_t begin, int64_t end, int worker) {
    struct job *job = argument;
    const struct worker *own = &job->workers[worker];
    int64_t parts = job->partials.parts, slices = job->slicing.blocks, regions = job->tiling.count;
    for (int64_t task = begin; task < end && !job->is_spoiled; task++) {
        int64_t part = task % parts, index = task / parts / slices;
        struct channel_block block = blocking_at(job->partials.blocking, index);
        struct channel_block slice =
            blocking_at(job->slicing, block.group * slices + task / parts % slices);
        int64_t first = regions * part / parts;
        for (int64_t i = first; i < regions * (part + 1) / parts; i++) {
            add_region(job, tiling_region(&job->tiling, i), slice, block, i == first, own);
        }
        if (!restore_partial(job, slice, own->sums, partials_at(&job->partials, index, part))) {
            job->is_spoiled = true;
        }
    }
}

static bool equip_workers(struct kernel_call *k, struct job *job) {
    int64_t tiles = extent_count(job->tiling.largest), points = tile_points(job->side);
    int64_t width = job->partials.blocking.width;
    struct worker model = {.sources = spectrum_make(tiles, job->slicing.width),
                           .gradients = spectrum_make(tiles, width),
                           .sums = spectrum_make(job->slicing.width, width)};
    int64_t pixel_floats =
        max_i64(job->tiling.stage_floats, odd_lines(tiles * job->side * job->side * width));
    int64_t floats =
        pixel_floats + points * (model.sources.point_stride + model.gradients.point_stride +
                                 model.sums.point_stride);
    float *room = kernel_scratch(k, floats, k->threads * sizeof(float));
    job->workers = kernel_scratch(k, k->threads, sizeof model);
    for (int i = 0; room && job->workers && i < k->threads; i++) {
        model.pixels = room + i * floats;
        model.sources.data = model.pixels + pixel_floats;
        model.gradients.data = spectrum_point(model.sources, points);
        model.sums.data = spectrum_point(model.gradients, points);
        job->workers[i] = model;
    }
    return room && job->workers;
}

/* A task's work, counted in the vectors that it multiplies. Each is a chunk, however small. */
static int64_t task_elements(const struct job *job, int64_t parts) {
    int64_t tiles = job->tiling.count / parts * extent_count(job->tiling.largest);
    int64_t vectors = divide_up(job->slicing.width, LANES) * job->partials.blocking.width;
    return max_i64(tiles * tile_points(job->side) * vectors, CHUNK_ELEMENTS);
}

bool winograd_correlate_for_weights(struct kernel_call *k, const struct correlation *correlation) {
    int side = tiles_choose_side(correlation, k->compute);
    if (side == 0) {
        return false;
    }
    const int64_t *sizes = correlation->weights.sizes;
    struct job job = {.correlation = correlation,
                      .compute = k->compute,
                      .side = side,
                      .slicing = blocking_make(sizes[2])};
    job.tiling = tiles_make(correlation, side, job.slicing.width, REGION_TILES);
    int64_t pieces = sizes[0] * blocking_make(sizes[1]).blocks * job.slicing.blocks;
    int64_t parts = min_i64(divide_up(job.tiling.count, FEWEST_REGIONS_IN_A_PART),
                            divide_up(WANTED_TASKS, pieces));
    job.partials = partials_make(k, &correlation->weights, parts);
    job.tile_offsets = list_multiples(k, extent_count(job.tiling.largest), job.slicing.width);
    job.channel_offsets = list_multiples(k, job.slicing.width, 1);
    if (!job.partials.sums || !job.tile_offsets || !job.channel_offsets ||
        !equip_workers(k, &job)) {
        return true;
    }
    parallel_for(k->threads, pieces * parts, task_elements(&job, parts), sum_parts, &job);
    if (!job.is_spoiled) {
        partials_join(k, &job.partials);
    }
    return !job.is_spoiled;
}
