/* The passes that change the rows that a list of entries names, and no others. */
#include "cpu/kernels/row_sums.h"
#include "cpu/kernels/unscaling.h"
#include "cpu/simd/philox.h"
#include "dispatch/optimizers.h"
#include "generated/cpu_kernels.h"

#include <float.h>

/* For the sum g of each row's entries, and its weights w:
 *
 *     x = clamp(factor * g, -limit, limit) + penalty * w
 *     h += mean(x * x) for the row, or x * x for each element
 *     w -= step_size * x / (sqrt(h) + eps)
 *
 * With no moment h, the step is not divided. */
struct update_job {
    struct entries entries;
    hst_dtype dtype;
    void *table, *row_moments, *element_moments;
    double factor, limit, penalty, step_size, eps;
    bool is_stochastic;
    struct random_stream noise;
};

static double direction_f64(const struct update_job *job, struct run run, int64_t column,
                            double *w) {
    *w = element_load_f64(job->dtype, job->table, run.row * job->entries.width + column);
    double g = sum_run_f64(&job->entries, run, column) * job->factor;
    g = fabs(g) > job->limit ? copysign(job->limit, g) : g;
    return job->penalty != 0 ? g + job->penalty * *w : g;
}

static void update_rows_f64(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct update_job *job = argument;
    const struct entries *e = &job->entries;
    double *row_moments = job->row_moments;
    double *element_moments = job->element_moments;
    for (struct run run = first_run(e, begin, end); run.row >= 0; run = next_run(e, run, end)) {
        double w;
        double divisor = 1;
        if (row_moments) {
            double squares = 0;
            for (int64_t column = 0; column < e->width; column++) {
                double x = direction_f64(job, run, column, &w);
                squares += x * x;
            }
            row_moments[run.row] += squares / (double)e->width;
            divisor = sqrt(row_moments[run.row]) + job->eps;
        }
        for (int64_t column = 0; column < e->width; column++) {
            int64_t index = run.row * e->width + column;
            double x = direction_f64(job, run, column, &w);
            if (element_moments) {
                element_moments[index] += x * x;
                divisor = sqrt(element_moments[index]) + job->eps;
            }
            element_store_f64(job->dtype, job->table, index, w - job->step_size * x / divisor);
        }
    }
}

/* One of the two neighbours of x in f16, chosen by 16 uniform bits so that the mean is x. Below the
 * normal range the bits to be lost are no longer the last 13, so such a number is rounded in fixed
 * point instead. */
ALWAYS_INLINE vf32 round_to_f16_stochastically(vf32 x, vu32 noise) {
    vf32 rounded = (vf32)((((vu32)x + (noise >> 3)) | (vu32)vf32_is_nan(x)) & ~0x1FFFu);
    vi32 is_subnormal = vf32_abs(x) < 0x1p-14f;
    if (!vi32_any(is_subnormal)) {
        return rounded;
    }
    vf32 small = vf32_select(is_subnormal, vf32_abs(x), vf32_splat(0));
    vi32 fixed = __builtin_convertvector(small * 0x1p40f + 0.5f, vi32);
    vf32 magnitude = vf32_from_i32((fixed + (vi32)noise) >> 16) * 0x1p-24f;
    return vf32_select(is_subnormal, (vf32)((vi32)magnitude | ((vi32)x & INT32_MIN)), rounded);
}

ALWAYS_INLINE void store_stochastically(hst_dtype dtype, uint16_t *base, int64_t i, int64_t left,
                                        vf32 x, vu32 noise) {
    vu16 rounded = dtype == HST_F16 ? vf32_to_f16(round_to_f16_stochastically(x, noise))
                                    : vu32_narrow((((vu32)x + noise) | (vu32)vf32_is_nan(x)) >> 16);
    if (left >= LANES) {
        *(vu16_unaligned *)(base + i) = rounded;
    } else {
        vu16_store_first(base + i, (int)left, rounded);
    }
}

/* Each element has half a word of the stream, and each row starts a block. */
ALWAYS_INLINE void draw_noise(const struct update_job *job, int64_t row, int64_t first,
                              int64_t columns, uint16_t noise[STRIP_COLUMNS]) {
    int64_t start = row * round_up(job->entries.width, (int64_t)2 * WORDS_PER_BLOCK) + first;
    for (int64_t j = 0; j < columns; j += (int64_t)2 * WORDS_PER_DRAW) {
        vu32 words[2];
        random_words(job->noise, (start + j) / 2, words);
        memcpy(noise + j, words, sizeof words);
    }
}

/* What a task reads: the job, and its numbers in f32. */
struct update {
    struct update_job job;
    vf32 shrink, factor, limit, penalty;
    float step_size, eps;
    bool decays;
};

/* The terms that most steps lack get loops of their own. */
enum form {
    PLAIN,
    GENERAL,
};

/* Turns a vector of g into x, and returns it. `i` is its place in the table. */
ALWAYS_INLINE vf32 read_vector(const struct update *u, hst_dtype dtype, enum form form, float *g,
                               int64_t i, int64_t left) {
    vf32 x = vf32_load_part(HST_F32, g, 0, left);
    if (form == GENERAL) {
        x = vf32_min(vf32_max(x * u->shrink * u->factor, -u->limit), u->limit);
    } else {
        x *= u->factor;
    }
    if (u->decays) {
        x = vf32_fma(u->penalty, vf32_load_part(dtype, u->job.table, i, left), x);
    }
    vf32_store(g, x);
    return x;
}

/* Fills `x` for the strip that starts at the column `first`. Returns each lane's sum of squares. */
ALWAYS_INLINE vf32 read_strip(const struct update *u, hst_dtype dtype, enum form form,
                              struct run run, int64_t first, float *x) {
    const int64_t columns = sum_strip(&u->job.entries, run, first, x);
    const int64_t start = run.row * u->job.entries.width + first;
    vf32 squares = vf32_splat(0);
    int64_t j = 0;
    for (; columns - j >= LANES; j += LANES) {
        vf32 each = read_vector(u, dtype, form, x + j, start + j, LANES);
        squares = vf32_fma(each, each, squares);
    }
    if (j < columns) {
        vf32 each = read_vector(u, dtype, form, x + j, start + j, columns - j);
        squares = vf32_fma(each, each, squares);
    }
    return squares;
}

/* Advances the moments of up to LANES rows, if they have any, and returns their factors on x. One
 * row at a time, the processor would wait for roots and quotients. */
ALWAYS_INLINE vf32 steps_of_rows(const struct update *u, const int64_t *rows, int count,
                                 vf32 squares[LANES]) {
    float *moments = u->job.row_moments;
    if (!moments) {
        return vf32_splat(u->step_size);
    }
    vf32_transpose(squares);
    vf32 sums = vf32_splat(0);
    UNROLLED
    for (int lane = 0; lane < LANES; lane++) {
        sums += squares[lane];
    }
    vf32 h = vf32_splat(0);
    UNROLLED
    for (int lane = 0; lane < LANES; lane++) {
        h[lane] = moments[rows[lane < count ? lane : 0]];
    }
    h += sums / (float)u->job.entries.width;
    for (int i = 0; i < count; i++) {
        moments[rows[i]] = h[i];
    }
    return u->step_size / (vf32_sqrt(h) + u->eps);
}

ALWAYS_INLINE void write_vector(const struct update *u, hst_dtype dtype, enum form form, vf32 x,
                                float step, const uint16_t *noise, int64_t i, int64_t left) {
    const struct update_job *job = &u->job;
    if (form == GENERAL && job->element_moments) {
        vf32 h = vf32_fma(x, x, vf32_load_part(HST_F32, job->element_moments, i, left));
        vf32_store_part(HST_F32, job->element_moments, i, left, h);
        x /= vf32_sqrt(h) + u->eps;
    }
    vf32 w = vf32_fma(vf32_splat(-step), x, vf32_load_part(dtype, job->table, i, left));
    if (dtype != HST_F32 && job->is_stochastic) {
        store_stochastically(dtype, job->table, i, left, w,
                             vu32_widen(*(const vu16_unaligned *)noise));
    } else {
        vf32_store_part(dtype, job->table, i, left, w);
    }
}

ALWAYS_INLINE void write_strip(const struct update *u, hst_dtype dtype, enum form form, int64_t row,
                               int64_t first, const float *x, float step) {
    const int64_t columns = min_i64(u->job.entries.width - first, STRIP_COLUMNS);
    const int64_t start = row * u->job.entries.width + first;
    _Alignas(LINE_BYTES) uint16_t noise[STRIP_COLUMNS];
    if (dtype != HST_F32 && u->job.is_stochastic) {
        draw_noise(&u->job, row, first, columns, noise);
    }
    int64_t j = 0;
    for (; columns - j >= LANES; j += LANES) {
        write_vector(u, dtype, form, vf32_load(x + j), step, noise + j, start + j, LANES);
    }
    if (j < columns) {
        write_vector(u, dtype, form, vf32_load(x + j), step, noise + j, start + j, columns - j);
    }
}

ALWAYS_INLINE void fetch_row(const struct update_job *job, hst_dtype dtype, enum form form,
                             int64_t row) {
    const int64_t width = job->entries.width;
    fetch_range(job->table, row * width * float_size(dtype), width * float_size(dtype));
    if (job->row_moments) {
        fetch_ahead(job->row_moments, row * 4);
    }
    if (form == GENERAL && job->element_moments) {
        fetch_range(job->element_moments, row * width * 4, width * 4);
    }
}

/* Rows of one strip are read a few at a time, and then written. */
ALWAYS_INLINE void update_short_rows(const struct update *u, hst_dtype dtype, enum form form,
                                     int64_t begin, int64_t end) {
    const struct entries *e = &u->job.entries;
    _Alignas(LINE_BYTES) float x[4 * STRIP_COLUMNS];
    const int64_t stride = round_up(e->width, LANES);
    const int64_t most_rows = min_i64(COUNT_OF(x) / stride, LANES);
    int64_t fetched = begin;
    for (struct run run = first_run(e, begin, end); run.row >= 0;) {
        int64_t rows[LANES];
        vf32 squares[LANES] = {0};
        int count = 0;
        for (; count < most_rows && run.row >= 0; count++, run = next_run(e, run, end)) {
            for (fetched = max_i64(fetched, run.end);
                 fetched < min_i64(run.end + ENTRIES_AHEAD, end); fetched++) {
                fetch_row(&u->job, dtype, form, e->rows[fetched]);
            }
            rows[count] = run.row;
            squares[count] = read_strip(u, dtype, form, run, 0, x + count * stride);
        }
        vf32 steps = steps_of_rows(u, rows, count, squares);
        for (int i = 0; i < count; i++) {
            write_strip(u, dtype, form, rows[i], 0, x + i * stride, steps[i]);
        }
    }
}

/* A row of several strips is summed twice if its step depends on all of them. */
static void update_long_rows(const struct update *u, int64_t begin, int64_t end) {
    const struct entries *e = &u->job.entries;
    _Alignas(LINE_BYTES) float x[STRIP_COLUMNS];
    for (struct run run = first_run(e, begin, end); run.row >= 0; run = next_run(e, run, end)) {
        vf32 squares[LANES] = {0};
        for (int64_t first = 0; u->job.row_moments && first < e->width; first += STRIP_COLUMNS) {
            squares[0] += read_strip(u, u->job.dtype, GENERAL, run, first, x);
        }
        float step = steps_of_rows(u, &run.row, 1, squares)[0];
        for (int64_t first = 0; first < e->width; first += STRIP_COLUMNS) {
            read_strip(u, u->job.dtype, GENERAL, run, first, x);
            write_strip(u, u->job.dtype, GENERAL, run.row, first, x, step);
        }
    }
}

static void update_rows_f32(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct update_job *job = argument;
    bool shrinks = fabs(job->factor) < TINY_FACTOR;
    const struct update u = {
        .job = *job,
        .shrink = vf32_splat(shrinks ? SHRINK : 1),
        .factor = vf32_splat((float)(shrinks ? job->factor / SHRINK : job->factor)),
        .limit = vf32_splat(job->limit < FLT_MAX ? (float)job->limit : INFINITY),
        .penalty = vf32_splat((float)job->penalty),
        .step_size = (float)job->step_size,
        .eps = (float)job->eps,
        .decays = job->penalty != 0,
    };
    if (job->entries.width > STRIP_COLUMNS) {
        update_long_rows(&u, begin, end);
    } else if (shrinks || job->limit < FLT_MAX || job->element_moments) {
        update_short_rows(&u, job->dtype, GENERAL, begin, end);
    } else if (job->dtype == HST_F32) {
        update_short_rows(&u, HST_F32, PLAIN, begin, end);
    } else if (job->dtype == HST_F16) {
        update_short_rows(&u, HST_F16, PLAIN, begin, end);
    } else {
        update_short_rows(&u, HST_BF16, PLAIN, begin, end);
    }
}

static void run_update(struct kernel_call *k, struct update_job *job) {
    entries_for_each(k, &job->entries, job->dtype == HST_F64 ? update_rows_f64 : update_rows_f32,
                     job);
}

void cpu_add_rows(struct kernel_call *k, const struct array *table, const struct array *values,
                  const struct array *rows, const struct array *sources,
                  const struct array *factors, double alpha) {
    struct update_job job = {.dtype = table->dtype,
                             .table = table->data,
                             .factor = 1,
                             .limit = INFINITY,
                             .step_size = -alpha};
    if (entries_read(k, values, rows, sources, factors, table->sizes[0], &job.entries)) {
        run_update(k, &job);
    }
}

void cpu_update_rows(struct kernel_call *k, const struct array *table, const struct array *moment,
                     const struct array *values, const struct array *rows,
                     const struct array *sources, const struct array *factors,
                     const struct array *steps, int64_t position, struct floats settings,
                     const struct array *rate_factor, const struct array *scale,
                     const struct array *found, const struct array *norm, double max_norm,
                     double max_value, const struct array *counters, int64_t seed,
                     bool stochastic) {
    const double *setting = settings.at;
    int64_t *taken = steps ? array_at(steps, position) : NULL;
    double factor = gradient_factor(scale, norm ? *(const double *)norm->data : 0, max_norm);
    double lr = setting[SETTING_LR] * (rate_factor ? *(const double *)rate_factor->data : 1);
    uint64_t applied = counters ? *(const uint64_t *)array_at(counters, STEPS_APPLIED) : 0;
    struct update_job job = {
        .dtype = table->dtype,
        .table = table->data,
        .row_moments = moment && moment->rank == 1 ? moment->data : NULL,
        .element_moments = moment && moment->rank == 2 ? moment->data : NULL,
        .factor = setting[SETTING_MAXIMIZE] != 0 ? -factor : factor,
        .limit = max_value,
        .penalty = setting[SETTING_WEIGHT_DECAY],
        .step_size = moment && taken ? lr / (1 + (double)*taken * setting[SETTING_LR_DECAY]) : lr,
        .eps = setting[SETTING_EPS],
        .is_stochastic = stochastic,
        .noise = {(uint64_t)seed, (uint64_t)position << NOISE_POSITION_SHIFT ^ applied},
    };
    if (!entries_read(k, values, rows, sources, factors, table->sizes[0], &job.entries) ||
        (found && *(const float *)found->data != 0)) {
        return;
    }
    run_update(k, &job);
    if (taken) {
        ++*taken;
    }
}
