/* A task makes LANES rows of the result. It combines source rows along their columns, turns them so
 * that each lane holds a row, combines the columns, and turns the result back. Channels-last
 * images need no turning, since their channels lie across the vectors. */
#include "cpu/spatial/resampling.h"

#include "cpu/parallel.h"
#include "cpu/spatial/formats.h"

struct job {
    const struct array *source, *result;
    struct axis_map y, x;
    int64_t height, width; /* of the source */
    int64_t rows;          /* of the result, over all planes */
    vf32 *columns;         /* for each worker, `width` rounded up to LANES */
};

bool axis_map_make(struct kernel_call *k, struct axis_map *map, int64_t outputs, int64_t terms) {
    *map = (struct axis_map){.starts = kernel_scratch(k, outputs + 1, sizeof *map->starts),
                             .terms = kernel_scratch(k, terms, sizeof *map->terms)};
    if (!map->starts || !map->terms) {
        return false;
    }
    map->starts[0] = 0;
    return true;
}

/* A counting sort, which leaves each output's terms in order. */
static bool transpose_map(struct kernel_call *k, struct axis_map *map, int64_t inputs) {
    struct axis_map given = *map;
    int64_t terms = given.starts[given.outputs];
    if (!axis_map_make(k, map, inputs, terms)) {
        return false;
    }
    map->outputs = inputs;
    memset(map->starts, 0, (inputs + 1) * sizeof *map->starts);
    for (int64_t i = 0; i < terms; i++) {
        map->starts[given.terms[i].input]++;
    }
    for (int64_t i = 1; i <= inputs; i++) {
        map->starts[i] += map->starts[i - 1];
    }
    for (int64_t output = given.outputs - 1; output >= 0; output--) {
        for (int64_t i = given.starts[output + 1] - 1; i >= given.starts[output]; i--) {
            struct term term = given.terms[i];
            map->terms[--map->starts[term.input]] = (struct term){output, term.weight};
        }
    }
    return true;
}

/* Adding to -0 changes nothing, so that a lone term of weight 1 is copied exactly. */
static float empty_sum(const struct axis_map *map, int64_t output) {
    return map->starts[output] < map->starts[output + 1] ? -0.0f : 0.0f;
}

static void combine_rows(const struct job *job, int64_t first_row, int64_t rows, vf32 *columns) {
    const struct array *source = job->source;
    for (int64_t column = 0; column < job->width; column += LANES) {
        vf32 *square = columns + column;
        int64_t plane = first_row / job->y.outputs, row = first_row % job->y.outputs;
        for (int lane = 0; lane < rows; lane++) {
            vf32 sum = vf32_splat(empty_sum(&job->y, row));
            for (int64_t i = job->y.starts[row]; i < job->y.starts[row + 1]; i++) {
                struct term term = job->y.terms[i];
                int64_t at = (plane * job->height + term.input) * job->width + column;
                sum = vf32_fma(vf32_load_part(source->dtype, source->data, at, job->width - column),
                               vf32_splat((float)term.weight), sum);
            }
            square[lane] = sum;
            if (++row == job->y.outputs) {
                row = 0;
                plane++;
            }
        }
        memset(square + rows, 0, (LANES - rows) * sizeof *square);
        vf32_transpose(square);
    }
}

static void combine_columns(const struct job *job, int64_t first_row, int64_t rows,
                            const vf32 *columns) {
    int64_t width = job->x.outputs;
    for (int64_t first = 0; first < width; first += LANES) {
        vf32 square[LANES] = {{0}};
        for (int64_t column = first; column < min_i64(first + LANES, width); column++) {
            vf32 sum = vf32_splat(empty_sum(&job->x, column));
            for (int64_t i = job->x.starts[column]; i < job->x.starts[column + 1]; i++) {
                struct term term = job->x.terms[i];
                sum = vf32_fma(columns[term.input], vf32_splat((float)term.weight), sum);
            }
            square[column - first] = sum;
        }
        vf32_transpose(square);
        for (int lane = 0; lane < rows; lane++) {
            vf32_store_part(job->result->dtype, job->result->data,
                            (first_row + lane) * width + first, width - first, square[lane]);
        }
    }
}

static void resample_bands(void *argument, int64_t begin, int64_t end, int worker) {
    const struct job *job = argument;
    vf32 *columns = job->columns + worker * round_up(job->width, LANES);
    for (int64_t row = begin * LANES; row < end * LANES; row += LANES) {
        combine_rows(job, row, min_i64(job->rows - row, LANES), columns);
        combine_columns(job, row, min_i64(job->rows - row, LANES), columns);
    }
}

/* `first` is the index of the vector's channel in the first pixel of its image. */
ALWAYS_INLINE vf32 combine_pixels(const struct job *job, int64_t first, int64_t row, int64_t column,
                                  int64_t count) {
    const struct array *source = job->source;
    const struct axis_map *y = &job->y, *x = &job->x;
    vf32 sum = vf32_splat(empty_sum(x, column));
    for (int64_t j = x->starts[column]; j < x->starts[column + 1]; j++) {
        vf32 down = vf32_splat(empty_sum(y, row));
        for (int64_t i = y->starts[row]; i < y->starts[row + 1]; i++) {
            int64_t pixel = y->terms[i].input * job->width + x->terms[j].input;
            down = vf32_fma(vf32_load_part(source->dtype, source->data,
                                           first + pixel * source->sizes[1], count),
                            vf32_splat((float)y->terms[i].weight), down);
        }
        sum = vf32_fma(down, vf32_splat((float)x->terms[j].weight), sum);
    }
    return sum;
}

static void resample_pixels(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct job *job = argument;
    const struct array *result = job->result;
    int64_t channels = result->sizes[1];
    for (int64_t line = begin; line < end; line++) {
        int64_t first = line / job->y.outputs * job->source->strides[0],
                row = line % job->y.outputs;
        for (int64_t column = 0; column < job->x.outputs; column++) {
            int64_t at = (line * job->x.outputs + column) * channels;
            for (int64_t i = 0; i < channels; i += LANES) {
                vf32_store_part(result->dtype, result->data, at + i, channels - i,
                                combine_pixels(job, first + i, row, column, channels - i));
            }
        }
    }
}

/* `plane` counts over images and channels. */
static int64_t offset_in(const struct array *array, int64_t plane, int64_t row, int64_t column) {
    const int64_t *strides = array->strides;
    return plane / array->sizes[1] * strides[0] + plane % array->sizes[1] * strides[1] +
           row * strides[array->rank - 2] + column * strides[array->rank - 1];
}

static void resample_one_by_one(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct job *job = argument;
    const struct axis_map *y = &job->y, *x = &job->x;
    int64_t step = job->source->strides[job->source->rank - 1];
    for (int64_t at = begin; at < end; at++) {
        int64_t column = at % x->outputs, row = at / x->outputs % y->outputs;
        int64_t plane = at / x->outputs / y->outputs;
        double sum = empty_sum(y, row) + empty_sum(x, column);
        for (int64_t i = y->starts[row]; i < y->starts[row + 1]; i++) {
            int64_t first = offset_in(job->source, plane, y->terms[i].input, 0);
            for (int64_t j = x->starts[column]; j < x->starts[column + 1]; j++) {
                sum += y->terms[i].weight * x->terms[j].weight *
                       element_load_f64(job->source->dtype, job->source->data,
                                        first + x->terms[j].input * step);
            }
        }
        element_store_f64(job->result->dtype, job->result->data,
                          offset_in(job->result, plane, row, column), sum);
    }
}

void resample(struct kernel_call *k, const struct array *source, const struct axis_map maps[2],
              bool transposes, const struct array *result) {
    int64_t count = array_count(result), width = result->sizes[result->rank - 1];
    /* A result of one pixel lies in both orders, so the source decides. */
    bool by_pixels =
        is_interleaved(result) || (array_prefers_channels_last(source) && source->sizes[1] > 1 &&
                                   plane_height(result) * width == 1);
    struct array dense;
    struct job job = {.source = &dense,
                      .result = result,
                      .y = maps[0],
                      .x = maps[1],
                      .height = plane_height(source),
                      .width = source->sizes[source->rank - 1]};
    if (count == 0 || !lay_out_as(k, source, by_pixels, &dense) ||
        (transposes &&
         !(transpose_map(k, &job.y, plane_height(result)) && transpose_map(k, &job.x, width)))) {
        return;
    }
    int64_t reads = 1 + array_count(source) / count; /* for each element of the result */
    if (!dtype_fits_f32(source->dtype) || !dtype_fits_f32(result->dtype)) {
        parallel_for(k->threads, count, reads, resample_one_by_one, &job);
        return;
    }
    if (by_pixels) {
        int64_t line = width * result->sizes[1];
        parallel_for(k->threads, count / line, line * reads, resample_pixels, &job);
        return;
    }
    job.rows = count / width;
    job.columns = kernel_scratch(k, k->threads * round_up(job.width, LANES), sizeof(vf32));
    if (job.columns) {
        parallel_for(k->threads, divide_up(job.rows, LANES), LANES * width * reads, resample_bands,
                     &job);
    }
}
