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

/* One of the two neighbours of x in a 16-bit `dtype`, chosen by 16 uniform bits so that the mean is
 * x. Below f16's normal range the bits to be lost are no longer the last 13, so such a number is
 * rounded in fixed point instead. */
ALWAYS_INLINE vf32 round_stochastically(hst_dtype dtype, vf32 x, vu32 noise) {
    const int lost_bits = dtype == HST_F16 ? 13 : 16;
    vu32 bumped = ((vu32)x + (noise >> (16 - lost_bits))) | (vu32)vf32_is_nan(x);
    vf32 rounded = (vf32)(bumped >> lost_bits << lost_bits);
    vi32 is_subnormal = vf32_abs(x) < 0x1p-14f;
    if (dtype == HST_BF16 || !vi32_any(is_subnormal)) {
        return rounded;
    }
    vf32 small = vf32_select(is_subnormal, vf32_abs(x), vf32_splat(0));
    vi32 fixed = __builtin_convertvector(small * 0x1p40f + 0.5f, vi32);
    vf32 magnitude = vf32_from_i32((fixed + (vi32)noise) >> 16) * 0x1p-24f;
    return vf32_select(is_subnormal, (vf32)((vi32)magnitude | ((vi32)x & INT32_MIN)), rounded);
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

/* What a task keeps of one strip of a row, and the job's numbers in f32. */
struct strip {
    _Alignas(LINE_BYTES) float w[STRIP_COLUMNS], x[STRIP_COLUMNS];
    _Alignas(LINE_BYTES) uint16_t noise[STRIP_COLUMNS];
    vf32 shrink, factor, limit, penalty;
    float step_size, eps;
};

/* The terms that most steps lack get loops of their own. */
enum {
    PLAIN,
    GENERAL
};

/* Fills a vector of w and of x, and returns x. */
ALWAYS_INLINE vf32 read_vector(const struct update_job *job, hst_dtype dtype, int form,
                               struct strip *strip, int64_t start, int64_t j, int64_t left) {
    vf32 w = vf32_load_part(dtype, job->table, start + j, left);
    vf32 x = vf32_load_part(HST_F32, strip->x, j, left);
    if (form == GENERAL) {
        x = vf32_min(vf32_max(x * strip->shrink * strip->factor, -strip->limit), strip->limit);
    } else {
        x *= strip->factor;
    }
    if (job->penalty != 0) {
        x = vf32_fma(strip->penalty, w, x);
    }
    vf32_store(strip->w + j, w);
    vf32_store(strip->x + j, x);
    return x;
}

/* Returns the sum of the squares of x. */
ALWAYS_INLINE float read_strip(const struct update_job *job, hst_dtype dtype, int form,
                               struct run run, int64_t first, struct strip *strip) {
    int64_t columns = sum_strip(&job->entries, run, first, strip->x);
    int64_t start = run.row * job->entries.width + first;
    vf32 squares = vf32_splat(0);
    int64_t j = 0;
    for (; columns - j >= LANES; j += LANES) {
        vf32 x = read_vector(job, dtype, form, strip, start, j, LANES);
        squares = vf32_fma(x, x, squares);
    }
    if (j < columns) {
        vf32 x = read_vector(job, dtype, form, strip, start, j, columns - j);
        squares = vf32_fma(x, x, squares);
    }
    return vf32_sum(squares);
}

ALWAYS_INLINE void write_vector(const struct update_job *job, hst_dtype dtype, int form,
                                const struct strip *strip, float step, int64_t start, int64_t j,
                                int64_t left) {
    vf32 x = vf32_load(strip->x + j);
    if (form == GENERAL && job->element_moments) {
        vf32 h = vf32_fma(x, x, vf32_load_part(HST_F32, job->element_moments, start + j, left));
        vf32_store_part(HST_F32, job->element_moments, start + j, left, h);
        x /= vf32_sqrt(h) + strip->eps;
    }
    vf32 w = vf32_fma(vf32_splat(-step), x, vf32_load(strip->w + j));
    if (dtype != HST_F32 && job->is_stochastic) {
        w = round_stochastically(dtype, w, vu32_widen(*(const vu16_unaligned *)(strip->noise + j)));
    }
    vf32_store_part(dtype, job->table, start + j, left, w);
}

ALWAYS_INLINE void write_strip(const struct update_job *job, hst_dtype dtype, int form, int64_t row,
                               int64_t first, float step, struct strip *strip) {
    int64_t columns = min_i64(job->entries.width - first, STRIP_COLUMNS);
    int64_t start = row * job->entries.width + first;
    if (dtype != HST_F32 && job->is_stochastic) {
        draw_noise(job, row, first, columns, strip->noise);
    }
    int64_t j = 0;
    for (; columns - j >= LANES; j += LANES) {
        write_vector(job, dtype, form, strip, step, start, j, LANES);
    }
    if (j < columns) {
        write_vector(job, dtype, form, strip, step, start, j, columns - j);
    }
}

/* The processor follows a long row by itself once it has started. */
ALWAYS_INLINE void fetch_row(const struct update_job *job, hst_dtype dtype, int form, int64_t row) {
    int64_t start = row * job->entries.width;
    int64_t columns = min_i64(job->entries.width, 256);
    fetch_range(job->table, start * float_size(dtype), columns * float_size(dtype));
    if (job->row_moments) {
        fetch_ahead(job->row_moments, row * 4);
    }
    if (form == GENERAL && job->element_moments) {
        fetch_range(job->element_moments, start * 4, columns * 4);
    }
}

/* A row of several strips is summed twice, since its step depends on all of them. */
ALWAYS_INLINE void update_row(const struct update_job *job, hst_dtype dtype, int form,
                              struct run run, struct strip *strip) {
    const int64_t width = job->entries.width;
    const bool is_one_strip = form == PLAIN || width <= STRIP_COLUMNS;
    float squares = read_strip(job, dtype, form, run, 0, strip);
    float step = strip->step_size;
    if (job->row_moments) {
        for (int64_t first = STRIP_COLUMNS; !is_one_strip && first < width;
             first += STRIP_COLUMNS) {
            squares += read_strip(job, dtype, form, run, first, strip);
        }
        float *h = (float *)job->row_moments + run.row;
        *h += squares / (float)width;
        step /= sqrtf(*h) + strip->eps;
    }
    for (int64_t first = 0; first < width; first += STRIP_COLUMNS) {
        if (!is_one_strip) {
            read_strip(job, dtype, form, run, first, strip);
        }
        write_strip(job, dtype, form, run.row, first, step, strip);
    }
}

ALWAYS_INLINE void update_rows_as(const struct update_job *job, hst_dtype dtype, int form,
                                  int64_t begin, int64_t end, struct strip *strip) {
    const struct entries *e = &job->entries;
    int64_t fetched = begin;
    for (struct run run = first_run(e, begin, end); run.row >= 0; run = next_run(e, run, end)) {
        for (fetched = max_i64(fetched, run.end); fetched < min_i64(run.end + ENTRIES_AHEAD, end);
             fetched++) {
            fetch_row(job, dtype, form, e->rows[fetched]);
        }
        update_row(job, dtype, form, run, strip);
    }
}

static void update_rows_f32(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct update_job job = *(const struct update_job *)argument;
    bool shrinks = fabs(job.factor) < TINY_FACTOR;
    struct strip strip;
    strip.shrink = vf32_splat(shrinks ? SHRINK : 1);
    strip.factor = vf32_splat((float)(shrinks ? job.factor / SHRINK : job.factor));
    strip.limit = vf32_splat(job.limit < FLT_MAX ? (float)job.limit : INFINITY);
    strip.penalty = vf32_splat((float)job.penalty);
    strip.step_size = (float)job.step_size;
    strip.eps = (float)job.eps;
    if (shrinks || job.limit < FLT_MAX || job.element_moments ||
        job.entries.width > STRIP_COLUMNS) {
        update_rows_as(&job, job.dtype, GENERAL, begin, end, &strip);
    } else if (job.dtype == HST_F32) {
        update_rows_as(&job, HST_F32, PLAIN, begin, end, &strip);
    } else if (job.dtype == HST_F16) {
        update_rows_as(&job, HST_F16, PLAIN, begin, end, &strip);
    } else {
        update_rows_as(&job, HST_BF16, PLAIN, begin, end, &strip);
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
