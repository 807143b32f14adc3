#include "cpu/kernels/channels.h"

#include "cpu/kernels/moments.h"
#include "cpu/parallel.h"

/* Sums are taken in f32 over tiles that fit the cache, and the tiles are joined in f64, in order. A
 * tile is some planes of one channel, or if `inner` is 1, some rows of neighbouring channels. */
enum {
    TILE_ELEMENTS = 4096,
    TILE_ROWS = 256,
    /* Equal terms, as after an average pooling, all round the same way, so chains are kept short.
     */
    STRIP_ROWS = 16,
    TILE_CHANNELS = RUN_STEP,
};

/* What one tile found for one channel. The factor is the gradient, or else x - center. */
struct partial {
    double center, factors, products;
};

/* A block is one tile's share of `outer` and `inner`, in all channels. */
struct sums_job {
    const struct channels *channels;
    int64_t block_outer, block_inner, inner_blocks, blocks;
    int64_t tile_channels, tiles_across;
    struct partial *partials; /* [blocks, channels] */
};

struct tile {
    int64_t start; /* the index of its first element */
    int64_t rows, row_stride, row_length;
    int64_t channel;
    struct partial *partials;
};

static struct tile tile_of(const struct sums_job *job, int64_t block, int64_t channel) {
    struct fold fold = job->channels->fold;
    int64_t outer = block / job->inner_blocks * job->block_outer;
    int64_t inner = block % job->inner_blocks * job->block_inner;
    return (struct tile){.start = (outer * fold.length + channel) * fold.inner + inner,
                         .rows = min_i64(job->block_outer, fold.outer - outer),
                         .row_stride = fold.length * fold.inner,
                         .row_length = min_i64(job->block_inner, fold.inner - inner),
                         .channel = channel,
                         .partials = job->partials + block * fold.length + channel};
}

/* In the three functions below, a gradient type of HST_DTYPE_NONE asks for the moments. */

ALWAYS_INLINE void sum_planes(hst_dtype dtype, hst_dtype gradient_dtype,
                              const struct channels *channels, struct tile tile) {
    const void *x = channels->input->data;
    const void *gradient = channels->gradient ? channels->gradient->data : NULL;
    int64_t stop = tile.start + tile.rows * tile.row_stride;
    float center;
    if (gradient_dtype == HST_DTYPE_NONE) {
        vf32 sum = vf32_splat(0);
        for (int64_t at = tile.start; at < stop; at += tile.row_stride) {
            sum += run_sum(dtype, x, at, at + tile.row_length);
        }
        center = vf32_sum(sum) / (float)(tile.rows * tile.row_length);
    } else {
        center = (float)channels->at[tile.channel].mean;
    }
    struct lane_sums sums = {{0}, {0}};
    for (int64_t at = tile.start; at < stop; at += tile.row_stride) {
        struct lane_sums run =
            run_products(dtype, x, gradient_dtype, gradient, at, at + tile.row_length, center);
        sums.factors += run.factors;
        sums.products += run.products;
    }
    *tile.partials = (struct partial){center, vf32_sum(sums.factors), vf32_sum(sums.products)};
}

/* Takes `vectors` vectors of `lanes` channels each, from the channel `first` of the tile. */
ALWAYS_INLINE void sum_columns(hst_dtype dtype, hst_dtype gradient_dtype,
                               const struct channels *channels, struct tile tile, int64_t first,
                               int vectors, int64_t lanes) {
    bool squares = gradient_dtype == HST_DTYPE_NONE;
    const void *x = channels->input->data;
    const void *gradient = squares ? NULL : channels->gradient->data;
    int64_t start = tile.start + first;
    int64_t stop = start + tile.rows * tile.row_stride;

    float means[TILE_CHANNELS] = {0};
    for (int64_t i = 0; !squares && i < vectors * lanes; i++) {
        means[i] = (float)channels->at[tile.channel + first + i].mean;
    }
    vf32 centers[RUN_VECTORS] = {{0}};
    for (int64_t at = start; squares && at < stop; at += tile.row_stride) {
        UNROLLED
        for (int64_t j = 0; j < vectors; j++) {
            centers[j] += vf32_load_part(dtype, x, at + j * LANES, lanes);
        }
    }
    UNROLLED
    for (int64_t j = 0; j < vectors; j++) {
        centers[j] = squares ? centers[j] / (float)tile.rows : vf32_load(means + j * LANES);
    }

    struct lane_sums sums[RUN_VECTORS] = {{{0}, {0}}};
    for (int64_t at = start; at < stop;) {
        struct lane_sums strip[RUN_VECTORS] = {{{0}, {0}}};
        for (int row = 0; row < STRIP_ROWS && at < stop; row++, at += tile.row_stride) {
            UNROLLED
            for (int64_t j = 0; j < vectors; j++) {
                vf32 deviation = vf32_load_part(dtype, x, at + j * LANES, lanes) - centers[j];
                vf32 factor = squares
                                  ? deviation
                                  : vf32_load_part(gradient_dtype, gradient, at + j * LANES, lanes);
                strip[j].factors += factor;
                strip[j].products = vf32_fma(factor, deviation, strip[j].products);
            }
        }
        UNROLLED
        for (int64_t j = 0; j < vectors; j++) {
            sums[j].factors += strip[j].factors;
            sums[j].products += strip[j].products;
        }
    }

    float factors[TILE_CHANNELS];
    float products[TILE_CHANNELS];
    UNROLLED
    for (int64_t j = 0; j < vectors; j++) {
        vf32_store(means + j * LANES, centers[j]);
        vf32_store(factors + j * LANES, sums[j].factors);
        vf32_store(products + j * LANES, sums[j].products);
    }
    for (int64_t i = 0; i < vectors * lanes; i++) {
        tile.partials[first + i] = (struct partial){means[i], factors[i], products[i]};
    }
}

ALWAYS_INLINE void sum_tile(hst_dtype dtype, hst_dtype gradient_dtype,
                            const struct channels *channels, struct tile tile) {
    int64_t columns = channels->fold.length - tile.channel;
    if (channels->fold.inner > 1) {
        sum_planes(dtype, gradient_dtype, channels, tile);
    } else if (columns >= TILE_CHANNELS) {
        sum_columns(dtype, gradient_dtype, channels, tile, 0, RUN_VECTORS, LANES);
    } else {
        int64_t first = 0;
        if (columns >= TILE_CHANNELS / 2) {
            sum_columns(dtype, gradient_dtype, channels, tile, 0, RUN_VECTORS / 2, LANES);
            first = TILE_CHANNELS / 2;
        }
        for (; first < columns; first += LANES) {
            sum_columns(dtype, gradient_dtype, channels, tile, first, 1,
                        min_i64(columns - first, LANES));
        }
    }
}

static void sum_tile_f64(const struct channels *channels, struct tile tile) {
    const double *x = channels->input->data;
    const double *gradient = channels->gradient ? channels->gradient->data : NULL;
    int64_t count = tile.rows * tile.row_length;
    struct partial partial = {gradient ? channels->at[tile.channel].mean : 0, 0, 0};
    for (int64_t row = 0; !gradient && row < tile.rows; row++) {
        for (int64_t i = 0; i < tile.row_length; i++) {
            partial.center += x[tile.start + row * tile.row_stride + i] / (double)count;
        }
    }
    for (int64_t row = 0; row < tile.rows; row++) {
        for (int64_t i = 0; i < tile.row_length; i++) {
            int64_t at = tile.start + row * tile.row_stride + i;
            double factor = gradient ? gradient[at] : x[at] - partial.center;
            partial.factors += factor;
            partial.products += factor * (x[at] - partial.center);
        }
    }
    *tile.partials = partial;
}

static void sum_tiles(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct sums_job *job = argument;
    const struct channels *channels = job->channels;
    hst_dtype dtype = channels->input->dtype;
    for (int64_t i = begin; i < end; i++) {
        struct tile tile =
            tile_of(job, i / job->tiles_across, i % job->tiles_across * job->tile_channels);
        if (dtype == HST_F64) {
            sum_tile_f64(channels, tile);
        } else if (channels->gradient) {
            WITH_NORM_TYPES(dtype, channels->gradient->dtype, sum_tile, channels, tile);
        } else if (dtype == HST_F32) {
            sum_tile(HST_F32, HST_DTYPE_NONE, channels, tile);
        } else if (dtype == HST_F16) {
            sum_tile(HST_F16, HST_DTYPE_NONE, channels, tile);
        } else {
            sum_tile(HST_BF16, HST_DTYPE_NONE, channels, tile);
        }
    }
}

static bool sum_all_tiles(struct kernel_call *k, const struct channels *channels,
                          struct sums_job *job) {
    struct fold fold = channels->fold;
    bool takes_columns = fold.inner == 1 && channels->input->dtype != HST_F64;
    job->channels = channels;
    job->block_inner = min_i64(fold.inner, TILE_ELEMENTS);
    job->block_outer = min_i64(min_i64(fold.outer, TILE_ROWS), TILE_ELEMENTS / job->block_inner);
    job->inner_blocks = divide_up(fold.inner, job->block_inner);
    job->blocks = divide_up(fold.outer, job->block_outer) * job->inner_blocks;
    job->tile_channels = takes_columns ? min_i64(fold.length, TILE_CHANNELS) : 1;
    job->tiles_across = divide_up(fold.length, job->tile_channels);
    job->partials = kernel_scratch(k, job->blocks * fold.length, sizeof *job->partials);
    if (job->partials) {
        parallel_for(k->threads, job->blocks * job->tiles_across,
                     job->block_outer * job->tile_channels * job->block_inner, sum_tiles, job);
    }
    return job->partials != NULL;
}

bool channels_measure(struct kernel_call *k, const struct channels *channels) {
    struct sums_job job;
    if (!sum_all_tiles(k, channels, &job)) {
        return false;
    }
    struct fold fold = channels->fold;
    struct channel *at = channels->at;
    for (int64_t i = 0; i < fold.length; i++) {
        at[i].mean = at[i].squares = 0;
    }
    for (int64_t block = 0; block < job.blocks; block++) {
        struct tile tile = tile_of(&job, block, 0);
        double count = (double)(tile.rows * tile.row_length);
        for (int64_t i = 0; i < fold.length; i++) {
            at[i].mean += count * tile.partials[i].center + tile.partials[i].factors;
        }
    }
    for (int64_t i = 0; i < fold.length; i++) {
        at[i].mean /= (double)(fold.outer * fold.inner);
    }
    /* Moves each tile's squares from its own center to the channel's mean. */
    for (int64_t block = 0; block < job.blocks; block++) {
        struct tile tile = tile_of(&job, block, 0);
        double count = (double)(tile.rows * tile.row_length);
        for (int64_t i = 0; i < fold.length; i++) {
            struct partial partial = tile.partials[i];
            double shift = partial.center - at[i].mean;
            double squares = partial.products + shift * (2 * partial.factors + count * shift);
            at[i].squares += squares < 0 ? 0 : squares;
        }
    }
    return true;
}

bool channels_correlate(struct kernel_call *k, const struct channels *channels) {
    struct sums_job job;
    if (!sum_all_tiles(k, channels, &job)) {
        return false;
    }
    int64_t count = channels->fold.length;
    struct channel *at = channels->at;
    for (int64_t i = 0; i < count; i++) {
        at[i].gradient_sum = at[i].correlation = 0;
    }
    for (int64_t block = 0; block < job.blocks; block++) {
        for (int64_t i = 0; i < count; i++) {
            at[i].gradient_sum += job.partials[block * count + i].factors;
            at[i].correlation += job.partials[block * count + i].products;
        }
    }
    return true;
}

/* The transform */

struct transform_job {
    const struct channels *channels;
    const struct array *result;
    /* One for each channel, and room to read a whole vector at the end. */
    float *means, *input_factors, *gradient_factors, *offsets;
};

/* A run is one plane, or with `by_lane` one element of every channel. */
ALWAYS_INLINE void transform_runs(hst_dtype dtype, hst_dtype other_dtype, struct transform_job job,
                                  int64_t begin, int64_t end, bool is_backward, bool by_lane) {
    struct fold fold = job.channels->fold;
    const void *x = job.channels->input->data;
    const void *gradient = is_backward ? job.channels->gradient->data : NULL;
    void *result = job.result->data;
    int64_t length = by_lane ? fold.length : fold.inner;
    for (int64_t run = begin; run < end; run++) {
        int64_t channel = by_lane ? 0 : run % fold.length;
        vf32 mean = vf32_splat(job.means[channel]);
        vf32 input_factor = vf32_splat(job.input_factors[channel]);
        vf32 gradient_factor = vf32_splat(job.gradient_factors[channel]);
        vf32 offset = vf32_splat(job.offsets[channel]);
        for (int64_t i = 0; i < length; i += LANES) {
            if (by_lane) {
                mean = vf32_load(job.means + i);
                input_factor = vf32_load(job.input_factors + i);
                gradient_factor = vf32_load(job.gradient_factors + i);
                offset = vf32_load(job.offsets + i);
            }
            int64_t at = run * length + i;
            vf32 y =
                vf32_fma(vf32_load_part(dtype, x, at, length - i) - mean, input_factor, offset);
            if (is_backward) {
                y = vf32_fma(vf32_load_part(other_dtype, gradient, at, length - i), gradient_factor,
                             y);
            }
            vf32_store_part(is_backward ? dtype : other_dtype, result, at, length - i, y);
        }
    }
}

ALWAYS_INLINE void transform_typed(hst_dtype dtype, hst_dtype other_dtype,
                                   const struct transform_job *job, int64_t begin, int64_t end,
                                   bool is_backward) {
    if (job->channels->fold.inner == 1) {
        transform_runs(dtype, other_dtype, *job, begin, end, is_backward, true);
    } else {
        transform_runs(dtype, other_dtype, *job, begin, end, is_backward, false);
    }
}

static void transform_f32(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct transform_job *job = argument;
    hst_dtype dtype = job->channels->input->dtype;
    const struct array *gradient = job->channels->gradient;
    if (gradient) {
        WITH_NORM_TYPES(dtype, gradient->dtype, transform_typed, job, begin, end, true);
    } else {
        WITH_NORM_TYPES(dtype, job->result->dtype, transform_typed, job, begin, end, false);
    }
}

static void transform_f64(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct transform_job *job = argument;
    struct fold fold = job->channels->fold;
    const double *x = job->channels->input->data;
    const double *gradient = job->channels->gradient ? job->channels->gradient->data : NULL;
    for (int64_t plane = begin; plane < end; plane++) {
        const struct channel *channel = &job->channels->at[plane % fold.length];
        for (int64_t at = plane * fold.inner; at < (plane + 1) * fold.inner; at++) {
            ((double *)job->result->data)[at] =
                (x[at] - channel->mean) * channel->input_factor + channel->offset +
                (gradient ? gradient[at] * channel->gradient_factor : 0);
        }
    }
}

void channels_transform(struct kernel_call *k, const struct channels *channels,
                        const struct array *result) {
    struct fold fold = channels->fold;
    struct transform_job job = {.channels = channels, .result = result};
    if (result->dtype == HST_F64) {
        parallel_for(k->threads, fold.outer * fold.length, fold.inner, transform_f64, &job);
        return;
    }
    int64_t padded = round_up(fold.length, LANES);
    if (!(job.means = kernel_scratch(k, 4 * padded, sizeof(float)))) {
        return;
    }
    job.input_factors = job.means + padded;
    job.gradient_factors = job.input_factors + padded;
    job.offsets = job.gradient_factors + padded;
    for (int64_t i = 0; i < padded; i++) {
        struct channel channel = i < fold.length ? channels->at[i] : (struct channel){0};
        job.means[i] = (float)channel.mean;
        job.input_factors[i] = (float)channel.input_factor;
        job.gradient_factors[i] = (float)channel.gradient_factor;
        job.offsets[i] = (float)channel.offset;
    }
    int64_t run_length = fold.inner == 1 ? fold.length : fold.inner;
    parallel_for(k->threads, array_count(result) / run_length, run_length, transform_f32, &job);
}
