/* The passes that read the rows of a list of entries: sums, maxima, dot products and the norm. */
#include "cpu/kernels/row_sums.h"

#include "formulas/joined_norms.h"
#include "generated/cpu_kernels.h"

#include <float.h>
#include <math.h>
#include <string.h>

struct dense_job {
    struct entries entries;
    const struct array *result;
    int blank; /* the byte that fills a row with no entry */
};

static void blank_rows(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct dense_job *job = argument;
    memset(array_at(job->result, begin), job->blank,
           (end - begin) * dtype_size(job->result->dtype));
}

static void sum_rows_f64(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct dense_job *job = argument;
    const struct entries *e = &job->entries;
    for (struct run run = first_run(e, begin, end); run.row >= 0; run = next_run(e, run, end)) {
        for (int64_t column = 0; column < e->width; column++) {
            element_store_f64(job->result->dtype, job->result->data, run.row * e->width + column,
                              sum_run_f64(e, run, column));
        }
    }
}

static void sum_rows_f32(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct dense_job *job = argument;
    const struct entries *e = &job->entries;
    const hst_dtype dtype = job->result->dtype;
    void *result = job->result->data;
    _Alignas(LINE_BYTES) float sums[STRIP_COLUMNS];
    for (struct run run = first_run(e, begin, end); run.row >= 0; run = next_run(e, run, end)) {
        for (int64_t first = 0; first < e->width; first += STRIP_COLUMNS) {
            int64_t columns = sum_strip(e, run, first, sums);
            for (int64_t j = 0; j < columns; j += LANES) {
                vf32_store_part(dtype, result, run.row * e->width + first + j, columns - j,
                                vf32_load(sums + j));
            }
        }
    }
}

void cpu_sum_rows(struct kernel_call *k, const struct array *values, const struct array *rows,
                  const struct array *sources, const struct array *factors, int64_t row_count,
                  hst_dtype dtype, bool sparse, const struct array *result) {
    (void)dtype;
    (void)sparse;
    struct dense_job job = {.result = result, .blank = 0};
    if (entries_read(k, values, rows, sources, factors, row_count, &job.entries)) {
        bool fits_f32 = entries_fit_f32(&job.entries) && result->dtype != HST_F64;
        parallel_for(k->threads, array_count(result), 1, blank_rows, &job);
        entries_for_each(k, &job.entries, fits_f32 ? sum_rows_f32 : sum_rows_f64, &job);
    }
}

ALWAYS_INLINE double value_at(const struct entries *e, int64_t source, int64_t column) {
    int64_t index = source * e->width + column;
    return e->value_type == HST_F64 ? ((const double *)e->values)[index]
                                    : (double)f32_load_as(e->value_type, e->values, index);
}

/* A NaN wins, so that the scaler sees it. */
static void find_largest(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct dense_job *job = argument;
    const struct entries *e = &job->entries;
    for (struct run run = first_run(e, begin, end); run.row >= 0; run = next_run(e, run, end)) {
        int64_t *winners = array_at(job->result, run.row * e->width);
        for (int64_t column = 0; column < e->width; column++) {
            int64_t winner = -1;
            double largest = 0;
            for (int64_t i = run.begin; i < run.end && !isnan(largest); i++) {
                if (e->sources[i] >= 0) {
                    double value = value_at(e, e->sources[i], column);
                    bool wins = winner < 0 || !(value <= largest);
                    winner = wins ? e->sources[i] : winner;
                    largest = wins ? value : largest;
                }
            }
            winners[column] = winner;
        }
    }
}

void cpu_argmax_rows(struct kernel_call *k, const struct array *values, const struct array *rows,
                     const struct array *sources, int64_t row_count, const struct array *result) {
    struct dense_job job = {.result = result, .blank = 0xFF};
    if (entries_read(k, values, rows, sources, NULL, row_count, &job.entries)) {
        parallel_for(k->threads, array_count(result), 1, blank_rows, &job);
        entries_for_each(k, &job.entries, find_largest, &job);
    }
}

struct dot_job {
    const struct array *table, *values, *result;
    const int64_t *rows, *sources;
};

static double dot_f64(const struct dot_job *job, int64_t row, int64_t source) {
    int64_t width = job->table->sizes[1];
    double sum = 0;
    for (int64_t j = 0; j < width; j++) {
        sum += element_load_f64(job->table->dtype, job->table->data, row * width + j) *
               element_load_f64(job->values->dtype, job->values->data, source * width + j);
    }
    return sum;
}

static float dot_f32(const struct dot_job *job, int64_t row, int64_t source) {
    int64_t width = job->table->sizes[1];
    vf32 sum = vf32_splat(0);
    for (int64_t j = 0; j < width; j += LANES) {
        sum = vf32_fma(
            vf32_load_part(job->table->dtype, job->table->data, row * width + j, width - j),
            vf32_load_part(job->values->dtype, job->values->data, source * width + j, width - j),
            sum);
    }
    return vf32_sum(sum);
}

static void dot_rows(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct dot_job *job = argument;
    const struct array *result = job->result;
    bool fits_f32 = job->table->dtype != HST_F64 && job->values->dtype != HST_F64;
    int64_t row_bytes = job->values->sizes[1] * dtype_size(job->values->dtype);
    for (int64_t i = begin; i < end; i++) {
        fetch_range(job->values->data,
                    job->sources[min_i64(i + ENTRIES_AHEAD, end - 1)] * row_bytes, row_bytes);
        int64_t row = job->rows[i];
        int64_t source = job->sources[i];
        double dot = row < 0 || source < 0 ? 0
                     : fits_f32            ? (double)dot_f32(job, row, source)
                                           : dot_f64(job, row, source);
        if (result->dtype == HST_F32) {
            ((float *)result->data)[i] = (float)dot;
        } else {
            element_store_f64(result->dtype, result->data, i, dot);
        }
    }
}

void cpu_dot_rows(struct kernel_call *k, const struct array *table, const struct array *values,
                  const struct array *rows, const struct array *sources, hst_dtype dtype,
                  const struct array *result) {
    (void)dtype;
    bool ascends;
    if (entries_check(k, "rows", rows, table->sizes[0], &ascends) &&
        entries_check(k, "sources", sources, values->sizes[0], &ascends)) {
        struct dot_job job = {table, values, result, rows->data, sources->data};
        parallel_for(k->threads, array_count(rows), table->sizes[1], dot_rows, &job);
    }
}

struct measure_job {
    struct entries entries;
    double inverse_scale;
    double *norms; /* one for each task, to be joined in a fixed order */
    atomic_bool found;
};

static void report(struct measure_job *job, int64_t begin, double norm, bool is_finite) {
    job->norms[begin / entries_per_task(&job->entries)] = norm;
    if (!is_finite) {
        atomic_store_explicit(&job->found, true, memory_order_relaxed);
    }
}

static void measure_rows_f64(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    struct measure_job *job = argument;
    const struct entries *e = &job->entries;
    double norm = 0;
    bool is_finite = true;
    for (struct run run = first_run(e, begin, end); run.row >= 0; run = next_run(e, run, end)) {
        for (int64_t column = 0; column < e->width; column++) {
            double sum = sum_run_f64(e, run, column);
            norm = join_norms(norm, sum);
            is_finite = is_finite && isfinite(sum * job->inverse_scale);
        }
    }
    report(job, begin, norm, is_finite);
}

/* The squares of f32 sums neither overflow nor vanish in f64. */
static void measure_rows_slowly(struct measure_job *job, int64_t begin, int64_t end) {
    const struct entries *e = &job->entries;
    _Alignas(LINE_BYTES) float sums[STRIP_COLUMNS];
    double squares = 0;
    bool is_finite = true;
    for (struct run run = first_run(e, begin, end); run.row >= 0; run = next_run(e, run, end)) {
        for (int64_t first = 0; first < e->width; first += STRIP_COLUMNS) {
            for (int64_t j = 0, columns = sum_strip(e, run, first, sums); j < columns; j++) {
                squares += (double)sums[j] * (double)sums[j];
                is_finite = is_finite && isfinite(sums[j] * (float)job->inverse_scale);
            }
        }
    }
    report(job, begin, sqrt(squares), is_finite);
}

/* A moderate sum of squares proves every element finite, also once it is unscaled, and has lost
 * nothing to underflow. */
static void measure_rows_f32(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    struct measure_job *job = argument;
    const struct entries *e = &job->entries;
    _Alignas(LINE_BYTES) float sums[STRIP_COLUMNS];
    vf32 total = vf32_splat(0);
    for (struct run run = first_run(e, begin, end); run.row >= 0; run = next_run(e, run, end)) {
        for (int64_t first = 0; first < e->width; first += STRIP_COLUMNS) {
            int64_t columns = sum_strip(e, run, first, sums);
            vf32 even = vf32_splat(0);
            vf32 odd = vf32_splat(0);
            for (int64_t j = 0; j < columns; j += (int64_t)2 * LANES) {
                vf32 low = vf32_load_part(HST_F32, sums, j, columns - j);
                vf32 high = vf32_load_part(HST_F32, sums, j + LANES, columns - j - LANES);
                even = vf32_fma(low, low, even);
                odd = vf32_fma(high, high, odd);
            }
            total += even + odd;
        }
    }
    float squares = vf32_sum(total);
    if (squares > 0x1p-80f && sqrtf(squares) * (float)job->inverse_scale < FLT_MAX / 2) {
        report(job, begin, sqrt((double)squares), true);
    } else {
        measure_rows_slowly(job, begin, end);
    }
}

void cpu_measure_rows(struct kernel_call *k, const struct array *values, const struct array *rows,
                      const struct array *sources, const struct array *factors, int64_t row_count,
                      const struct array *scale, const struct array *found,
                      const struct array *norm) {
    struct measure_job job = {.inverse_scale = scale ? 1.0 / *(const float *)scale->data : 1.0};
    const struct entries *e = &job.entries;
    if (!entries_read(k, values, rows, sources, factors, row_count, &job.entries)) {
        return;
    }
    int64_t task_count = e->width > 0 ? divide_up(e->count, entries_per_task(e)) : 0;
    if (!(job.norms = kernel_scratch(k, task_count, sizeof *job.norms))) {
        return;
    }
    entries_for_each(k, e, entries_fit_f32(e) ? measure_rows_f32 : measure_rows_f64, &job);
    double joined = 0;
    for (int64_t task = 0; task < task_count; task++) {
        joined = join_norms(joined, job.norms[task]);
    }
    *(double *)norm->data = join_norms(*(double *)norm->data, joined * job.inverse_scale);
    if (job.found) {
        *(float *)found->data = 1;
    }
}
