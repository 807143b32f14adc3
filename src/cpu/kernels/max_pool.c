/* Max pooling. Forward notes which tap of each window won, in one byte where that will do. The
 * other kernels here move elements along those choices. All work on planes; channels-last floats
 * have their own forward and backward, and anything else goes through row-major copies. */
#include "cpu/kernels/convert.h"
#include "cpu/parallel.h"
#include "cpu/spatial/formats.h"
#include "cpu/spatial/interleaved_max_pool.h"
#include "cpu/spatial/tiling.h"
#include "dispatch/pooling.h"
#include "generated/cpu_kernels.h"

#include <math.h>

struct job {
    /* Each is [planes, 1, height, width]. */
    struct array large, small, choices;
    struct pool_axis y, x;

    /* For each row and column of `small`: where its window starts, and its first tap inside. */
    int64_t *starts[2];
    int32_t *first_taps[2];
    int64_t *taps; /* the offset of each from the start of a window */
    struct tiling tiling;
    float *scratch; /* for each worker */
    int64_t scratch_floats;
};

static struct array as_planes(const struct array *array) {
    struct array planes = *array;
    planes.sizes[0] *= planes.sizes[1];
    planes.sizes[1] = 1;
    array_set_contiguous_strides(&planes);
    return planes;
}

static int64_t plane_count(const struct array *planes) {
    return planes->sizes[2] * planes->sizes[3];
}

/* False if there is nothing to do, or no memory. */
static bool prepare(struct kernel_call *k, struct job *job, const struct array *large,
                    const struct array *small, const struct array *choices, struct ints window) {
    if (array_count(small) == 0) {
        return false;
    }
    *job = (struct job){.large = as_planes(large),
                        .small = as_planes(small),
                        .choices = as_planes(choices),
                        .y = pool_axis_of(window, 0, large->sizes[2], small->sizes[2]),
                        .x = pool_axis_of(window, 1, large->sizes[3], small->sizes[3])};
    for (int dim = 0; dim < 2; dim++) {
        struct pool_axis axis = dim == 0 ? job->y : job->x;
        job->starts[dim] = kernel_scratch(k, axis.positions, sizeof(int64_t));
        job->first_taps[dim] = kernel_scratch(k, axis.positions + LANES, sizeof(int32_t));
        if (!job->starts[dim] || !job->first_taps[dim]) {
            return false;
        }
        for (int64_t i = 0; i < axis.positions; i++) {
            struct pool_span span = pool_span_at(axis, i);
            job->starts[dim][i] = span.start;
            job->first_taps[dim][i] = span.first < span.end ? (int32_t)span.first : -1;
        }
    }
    job->taps = kernel_scratch(k, job->y.taps * job->x.taps, sizeof(int64_t));
    for (int64_t tap = 0; job->taps && tap < job->y.taps * job->x.taps; tap++) {
        job->taps[tap] = tap / job->x.taps * job->y.dilation * large->sizes[3] +
                         tap % job->x.taps * job->x.dilation;
    }
    return job->taps != NULL;
}

/* Forward */

static bool beats(hst_scalar value, hst_scalar best) {
    return value.kind == HST_KIND_FLOAT ? value.real > best.real || isnan(value.real)
                                        : value.integer > best.integer;
}

static void pool_rows_one_by_one(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct job *job = argument;
    hst_dtype dtype = job->large.dtype;
    for (int64_t row = begin; row < end; row++) {
        struct pool_span y = pool_span_at(job->y, row % job->y.positions);
        int64_t top = row / job->y.positions * plane_count(&job->large) + y.start * job->x.length;
        for (int64_t column = 0; column < job->x.positions; column++) {
            struct pool_span x = pool_span_at(job->x, column);
            hst_scalar best = hst_float(-INFINITY);
            int64_t choice = NO_CHOICE;
            for (int64_t i = y.first; i < y.end; i++) {
                for (int64_t tap = i * job->x.taps + x.first; tap < i * job->x.taps + x.end;
                     tap++) {
                    hst_scalar value =
                        element_load(dtype, job->large.data, top + x.start + job->taps[tap]);
                    if (choice == NO_CHOICE || beats(value, best)) {
                        best = value;
                        choice = tap;
                    }
                }
            }
            int64_t at = row * job->x.positions + column;
            element_store(dtype, job->small.data, at, best);
            element_store(job->choices.dtype, job->choices.data, at, hst_int(choice));
        }
    }
}

/* Padding is minus infinity, which never beats the first tap inside. */
static void pool_staged_row(const struct job *job, const float *staged, int64_t plane, int64_t row,
                            int64_t first_column, int64_t columns) {
    int32_t taps = (int32_t)tiling_taps(&job->tiling), first_y = job->first_taps[0][row];
    int64_t stride = job->x.stride;
    int64_t at = (plane * job->y.positions + row) * job->x.positions + first_column;
    for (int64_t i = 0; i < columns; i += LANES) {
        int64_t count = min_i64(columns - i, LANES);
        vi32 first_x = {0};
        memcpy(&first_x, job->first_taps[1] + first_column + i, sizeof first_x);
        vi32 choice = (vi32)((vu32)first_x + (uint32_t)(first_y * job->x.taps));
        choice |= (first_x | first_y) < 0; /* all ones is NO_CHOICE */
        vf32 best = vf32_splat(-INFINITY);
        for (int32_t tap = 0; tap < taps; tap++) {
            vf32 value = load_staged(staged + i * stride + job->taps[tap], stride, count);
            vi32 wins = (value > best) | vf32_is_nan(value);
            best = vf32_select(wins, value, best);
            choice = (wins & tap) | (~wins & choice);
        }
        vf32_store_part(job->small.dtype, job->small.data, at + i, count, best);
        store_choices(job->choices.dtype, job->choices.data, at + i, count, choice);
    }
}

static void pool_regions(void *argument, int64_t begin, int64_t end, int worker) {
    const struct job *job = argument;
    const struct tiling *tiling = &job->tiling;
    float *stage = job->scratch + worker * tiling->stage_floats;
    for (int64_t index = begin; index < end; index++) {
        struct region region = tiling_region(tiling, index);
        tiling_stage(tiling, region, &job->large, 0, job->large.dtype, -INFINITY, stage);
        for (int64_t image = 0; image < region.size.images; image++) {
            for (int64_t row = 0; row < region.size.rows; row++) {
                pool_staged_row(job, stage + tiling_staged_row(tiling, image, row),
                                region.start.images + image, region.start.rows + row,
                                region.start.columns, region.size.columns);
            }
        }
    }
}

static struct sweep sweep_of(struct pool_axis axis) {
    return (struct sweep){axis.positions, axis.taps, -axis.padding, axis.stride, axis.dilation};
}

static void pool_planes(struct kernel_call *k, const struct array *input, struct ints window,
                        const struct array *output, const struct array *choices) {
    struct job job;
    if (!prepare(k, &job, input, output, choices, window)) {
        return;
    }
    int64_t planes = job.large.sizes[0], taps = job.y.taps * job.x.taps;
    if (!dtype_fits_f32(input->dtype) || job.x.is_adaptive) {
        parallel_for(k->threads, planes * job.y.positions, job.x.positions * taps,
                     pool_rows_one_by_one, &job);
        return;
    }
    job.tiling =
        tiling_make(planes, 1, sweep_of(job.y), sweep_of(job.x), STAGE_PLANES, REGION_POSITIONS);
    job.scratch = kernel_scratch(k, k->threads * job.tiling.stage_floats, sizeof(float));
    if (job.scratch) {
        tiling_list_taps(&job.tiling, false, job.taps);
        parallel_for(k->threads, job.tiling.count, extent_count(job.tiling.largest) * taps,
                     pool_regions, &job);
    }
}

/* Room for a result in row-major order: its own if it lies so. False if memory ran out. */
static bool begin_planes(struct kernel_call *k, const struct array *result, struct array *planes) {
    *planes = *result;
    array_set_contiguous_strides(planes);
    return array_is_contiguous(result) ||
           (planes->data = kernel_scratch(k, array_count(result), dtype_size(result->dtype)));
}

static void end_planes(struct kernel_call *k, const struct array *result,
                       const struct array *planes) {
    if (planes->data != result->data && k->error->status == HST_OK) {
        cpu_copy(k, result, planes);
    }
}

void cpu_max_pool(struct kernel_call *k, const struct array *input, struct ints size,
                  struct ints window, const struct array *output, const struct array *choices) {
    (void)size;
    bool by_pixels =
        array_prefers_channels_last(input) && input->sizes[1] > 1 && dtype_fits_f32(input->dtype);
    struct array dense, values, taps;
    if (array_count(output) == 0 || !lay_out_as(k, input, by_pixels, &dense)) {
        return;
    }
    if (by_pixels) {
        interleaved_max_pool(k, &dense, window, output, choices);
    } else if (begin_planes(k, output, &values) && begin_planes(k, choices, &taps)) {
        pool_planes(k, &dense, window, &values, &taps);
        end_planes(k, output, &values);
        end_planes(k, choices, &taps);
    }
}

/* Along the choices */

/* The offset in its plane of the element that was chosen for element `at` of the choices, or -1 if
 * there is none. `start` is that of its window. */
ALWAYS_INLINE int64_t chosen(const struct job *job, int64_t at, int64_t start) {
    uint64_t tap = job->choices.dtype == HST_U8 ? ((const uint8_t *)job->choices.data)[at]
                                                : ((const uint32_t *)job->choices.data)[at];
    int64_t offset = tap < (uint64_t)(job->y.taps * job->x.taps) ? start + job->taps[tap] : -1;
    return (uint64_t)offset < (uint64_t)plane_count(&job->large) ? offset : -1;
}

/* `values` and `sums` are planes of f64 if `is_f64`, and otherwise of f32. */
ALWAYS_INLINE void scatter_plane(const struct job *job, int64_t plane, bool is_f64,
                                 const void *values, void *sums) {
    int64_t first = plane * plane_count(&job->small), at = 0;
    memset(sums, 0, plane_count(&job->large) * (is_f64 ? sizeof(double) : sizeof(float)));
    for (int64_t row = 0; row < job->y.positions; row++) {
        int64_t top = job->starts[0][row] * job->x.length;
        for (int64_t column = 0; column < job->x.positions; column++, at++) {
            int64_t offset = chosen(job, first + at, top + job->starts[1][column]);
            if (offset >= 0 && is_f64) {
                ((double *)sums)[offset] += ((const double *)values)[at];
            } else if (offset >= 0) {
                ((float *)sums)[offset] += ((const float *)values)[at];
            }
        }
    }
}

static void scatter_planes(void *argument, int64_t begin, int64_t end, int worker) {
    const struct job copy = *(const struct job *)argument,
                     *job = &copy; /* which no store aliases */
    hst_dtype dtype = job->small.dtype;
    int64_t small = plane_count(&job->small), large = plane_count(&job->large);
    for (int64_t plane = begin; plane < end; plane++) {
        const void *from = array_at(&job->small, plane * small);
        void *to = array_at(&job->large, plane * large);
        if (dtype == HST_F64) {
            scatter_plane(job, plane, true, from, to);
        } else if (dtype == HST_F32) {
            scatter_plane(job, plane, false, from, to);
        } else {
            float *sums = job->scratch + worker * job->scratch_floats, *values = sums + large;
            convert_run(HST_F32, values, 1, dtype, from, 1, small);
            scatter_plane(job, plane, false, values, sums);
            convert_run(dtype, to, 1, HST_F32, sums, 1, large);
        }
    }
}

static void scatter(struct kernel_call *k, const struct array *gradient,
                    const struct array *choices, struct ints window, const struct array *result) {
    struct job job;
    if (!prepare(k, &job, result, gradient, choices, window)) {
        return;
    }
    int64_t floats = plane_count(&job.large) + plane_count(&job.small);
    job.scratch_floats = dtype_is_low(result->dtype) ? round_up(floats, 2 * LANES) : 0;
    job.scratch = kernel_scratch(k, job.scratch_floats, k->threads * sizeof(float));
    if (job.scratch) {
        parallel_for(k->threads, job.large.sizes[0], floats, scatter_planes, &job);
    }
}

void cpu_max_pool_backward(struct kernel_call *k, const struct array *gradient,
                           const struct array *choices, struct ints size, struct ints window,
                           const struct array *result) {
    (void)size;
    if (array_count(gradient) == 0) {
        cpu_fill(k, result, hst_int(0));
        return;
    }
    bool by_pixels = is_interleaved(result) && dtype_fits_f32(result->dtype);
    struct array values, taps, sums;
    if (!lay_out_as(k, gradient, by_pixels, &values) || !lay_out_as(k, choices, by_pixels, &taps)) {
        return;
    }
    if (by_pixels) {
        interleaved_max_pool_backward(k, &values, &taps, window, result);
    } else if (begin_planes(k, result, &sums)) {
        scatter(k, &values, &taps, window, &sums);
        end_planes(k, result, &sums);
    }
}

/* With no elements in `large`, gives their offsets instead. */
static void gather_rows(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct job *job = argument;
    for (int64_t row = begin; row < end; row++) {
        int64_t top = job->starts[0][row % job->y.positions] * job->x.length;
        int64_t plane = row / job->y.positions * plane_count(&job->large);
        for (int64_t column = 0; column < job->x.positions; column++) {
            int64_t at = row * job->x.positions + column;
            int64_t offset = chosen(job, at, top + job->starts[1][column]);
            hst_scalar value = hst_int(job->large.data ? 0 : offset);
            if (job->large.data && offset >= 0) {
                value = element_load(job->large.dtype, job->large.data, plane + offset);
            }
            element_store(job->small.dtype, job->small.data, at, value);
        }
    }
}

void cpu_max_pool_gather(struct kernel_call *k, const struct array *input,
                         const struct array *choices, struct ints window,
                         const struct array *result) {
    struct job job;
    struct array taps, found;
    if (lay_out_as(k, choices, false, &taps) && begin_planes(k, result, &found) &&
        prepare(k, &job, input, &found, &taps, window)) {
        parallel_for(k->threads, job.small.sizes[0] * job.y.positions, job.x.positions, gather_rows,
                     &job);
        end_planes(k, result, &found);
    }
}

void cpu_max_pool_indices(struct kernel_call *k, const struct array *choices, struct ints size,
                          struct ints window, const struct array *result) {
    struct array sizes_alone = {.rank = 4, .sizes = {1, 1, size.at[0], size.at[1]}};
    cpu_max_pool_gather(k, &sizes_alone, choices, window, result);
}
