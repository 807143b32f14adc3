#include "cpu/spatial/interleaved_max_pool.h"

#include "cpu/parallel.h"

#include <math.h>

/* Tap `tap` of the window at `position`. */
struct reader {
    int64_t position, tap;
};

/* The taps that read element i of an axis are readers[starts[i]] up to readers[starts[i + 1]]. */
struct readers {
    int64_t *starts;
    struct reader *at;
};

struct job {
    void *large, *small, *choices;
    hst_dtype dtype, choices_dtype;
    int64_t channels;
    struct pool_axis y, x;
    struct pool_span *columns;        /* in forward */
    struct readers by_row, by_column; /* in backward */
};

static struct job job_make(const struct array *large, const struct array *small,
                           const struct array *choices, struct ints window) {
    return (struct job){.large = large->data,
                        .small = small->data,
                        .choices = choices->data,
                        .dtype = large->dtype,
                        .choices_dtype = choices->dtype,
                        .channels = large->sizes[1],
                        .y = pool_axis_of(window, 0, large->sizes[2], small->sizes[2]),
                        .x = pool_axis_of(window, 1, large->sizes[3], small->sizes[3])};
}

/* Forward */

/* `corner` is the index of the window's tap 0, which may lie in the padding. */
ALWAYS_INLINE void pool_vector(hst_dtype dtype, const struct job *job, struct pool_span y,
                               struct pool_span x, int64_t corner, int64_t at, int64_t count) {
    bool is_empty = y.first >= y.end || x.first >= x.end;
    vi32 choice = (vi32){0} + (int32_t)(is_empty ? NO_CHOICE : y.first * job->x.taps + x.first);
    vf32 best = vf32_splat(-INFINITY);
    for (int64_t i = y.first; i < y.end; i++) {
        int64_t row = corner + i * job->y.dilation * job->x.length * job->channels;
        for (int64_t j = x.first; j < x.end; j++) {
            vf32 value =
                vf32_load_part(dtype, job->large, row + j * job->x.dilation * job->channels, count);
            vi32 wins = (value > best) | vf32_is_nan(value);
            best = vf32_select(wins, value, best);
            choice = (wins & (int32_t)(i * job->x.taps + j)) | (~wins & choice);
        }
    }
    vf32_store_part(dtype, job->small, at, count, best);
    store_choices(job->choices_dtype, job->choices, at, count, choice);
}

ALWAYS_INLINE void pool_row(hst_dtype dtype, struct job job, int64_t row) {
    struct pool_span y = pool_span_at(job.y, row % job.y.positions);
    int64_t top = (row / job.y.positions * job.y.length + y.start) * job.x.length;
    for (int64_t column = 0; column < job.x.positions; column++) {
        struct pool_span x = job.columns[column];
        int64_t corner = (top + x.start) * job.channels;
        int64_t at = (row * job.x.positions + column) * job.channels, i = 0;
        for (; i + LANES <= job.channels; i += LANES) {
            pool_vector(dtype, &job, y, x, corner + i, at + i, LANES);
        }
        if (i < job.channels) {
            pool_vector(dtype, &job, y, x, corner + i, at + i, job.channels - i);
        }
    }
}

static void pool_rows(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct job *job = argument;
    for (int64_t row = begin; row < end; row++) {
        if (job->dtype == HST_F16) {
            pool_row(HST_F16, *job, row);
        } else if (job->dtype == HST_BF16) {
            pool_row(HST_BF16, *job, row);
        } else {
            pool_row(HST_F32, *job, row);
        }
    }
}

void interleaved_max_pool(struct kernel_call *k, const struct array *input, struct ints window,
                          const struct array *output, const struct array *choices) {
    struct job job = job_make(input, output, choices, window);
    job.columns = kernel_scratch(k, job.x.positions, sizeof *job.columns);
    if (!job.columns) {
        return;
    }
    for (int64_t column = 0; column < job.x.positions; column++) {
        job.columns[column] = pool_span_at(job.x, column);
    }
    int64_t reads = min_i64(job.y.taps * job.x.taps, CHUNK_ELEMENTS);
    parallel_for(k->threads, input->sizes[0] * job.y.positions,
                 job.x.positions * job.channels * reads, pool_rows, &job);
}

/* Backward, in which each element gathers from the windows that may have chosen it */

/* A counting sort, which leaves each element's readers in order. */
static bool list_readers(struct kernel_call *k, struct pool_axis axis, struct readers *readers) {
    int64_t *starts = readers->starts = kernel_scratch(k, axis.length + 2, sizeof *starts);
    readers->at =
        kernel_scratch(k, axis.positions * min_i64(axis.taps, axis.length), sizeof *readers->at);
    if (!starts || !readers->at) {
        return false;
    }
    memset(starts, 0, (axis.length + 2) * sizeof *starts);
    for (int64_t position = 0; position < axis.positions; position++) {
        struct pool_span span = pool_span_at(axis, position);
        for (int64_t tap = span.first; tap < span.end; tap++) {
            starts[span.start + tap * axis.dilation + 2]++;
        }
    }
    for (int64_t i = 2; i < axis.length + 2; i++) {
        starts[i] += starts[i - 1];
    }
    for (int64_t position = 0; position < axis.positions; position++) {
        struct pool_span span = pool_span_at(axis, position);
        for (int64_t tap = span.first; tap < span.end; tap++) {
            readers->at[starts[span.start + tap * axis.dilation + 1]++] =
                (struct reader){position, tap};
        }
    }
    return true;
}

ALWAYS_INLINE vi32 load_choices(const struct job *job, int64_t at, int64_t count) {
    if (job->choices_dtype == HST_U8) {
        uint8_t bytes[LANES] = {0};
        memcpy(bytes, (const uint8_t *)job->choices + at, count);
        return vi32_load_bytes(bytes);
    }
    vi32 taps = {0};
    memcpy(&taps, (const int32_t *)job->choices + at, count * sizeof(int32_t));
    return taps;
}

/* `first` is the index of the vector's channel at the first position of its image. */
ALWAYS_INLINE vf32 gather_vector(hst_dtype dtype, const struct job *job, int64_t first, int64_t row,
                                 int64_t column, int64_t count) {
    vf32 sum = vf32_splat(0);
    for (int64_t i = job->by_row.starts[row]; i < job->by_row.starts[row + 1]; i++) {
        struct reader y = job->by_row.at[i];
        for (int64_t j = job->by_column.starts[column]; j < job->by_column.starts[column + 1];
             j++) {
            struct reader x = job->by_column.at[j];
            int64_t at = first + (y.position * job->x.positions + x.position) * job->channels;
            vi32 is_chosen = load_choices(job, at, count) == (int32_t)(y.tap * job->x.taps + x.tap);
            sum += (vf32)(is_chosen & (vi32)vf32_load_part(dtype, job->small, at, count));
        }
    }
    return sum;
}

ALWAYS_INLINE void gather_row(hst_dtype dtype, struct job job, int64_t line) {
    int64_t first = line / job.y.length * job.y.positions * job.x.positions * job.channels;
    int64_t row = line % job.y.length;
    for (int64_t column = 0; column < job.x.length; column++) {
        int64_t at = (line * job.x.length + column) * job.channels, i = 0;
        for (; i + LANES <= job.channels; i += LANES) {
            vf32_store_as(dtype, job.large, at + i,
                          gather_vector(dtype, &job, first + i, row, column, LANES));
        }
        if (i < job.channels) {
            vf32_store_part(dtype, job.large, at + i, job.channels - i,
                            gather_vector(dtype, &job, first + i, row, column, job.channels - i));
        }
    }
}

static void gather_rows(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct job *job = argument;
    for (int64_t line = begin; line < end; line++) {
        if (job->dtype == HST_F16) {
            gather_row(HST_F16, *job, line);
        } else if (job->dtype == HST_BF16) {
            gather_row(HST_BF16, *job, line);
        } else {
            gather_row(HST_F32, *job, line);
        }
    }
}

void interleaved_max_pool_backward(struct kernel_call *k, const struct array *gradient,
                                   const struct array *choices, struct ints window,
                                   const struct array *result) {
    struct job job = job_make(result, gradient, choices, window);
    if (list_readers(k, job.y, &job.by_row) && list_readers(k, job.x, &job.by_column)) {
        parallel_for(k->threads, result->sizes[0] * job.y.length, job.x.length * job.channels,
                     gather_rows, &job);
    }
}
