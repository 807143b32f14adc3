/* Each pass folds short pieces of one run of dimensions and leaves their totals for the next, so
 * rounding errors grow with the logarithm of the length and the pieces can run in parallel. */
#include "cpu/kernels/reduce.h"

#include "cpu/kernels/convert.h"
#include "cpu/kernels/pointwise.h"
#include "cpu/parallel.h"

#include <math.h>

enum {
    ACCUMULATORS = 4,
    TILE_COLUMNS = ACCUMULATORS * LANES,
    COLUMN_PIECE = 256, /* elements that lie a row apart */
};

/* What each reducer means */

/* The reducer that joins two totals of this one. */
ALWAYS_INLINE enum reducer joiner_of(enum reducer reducer) {
    switch (reducer) {
    case REDUCE_PRODUCT:
    case REDUCE_ALL:
        return REDUCE_PRODUCT;
    case REDUCE_MAX:
    case REDUCE_MAX_MAGNITUDE:
        return REDUCE_MAX;
    case REDUCE_MIN:
    case REDUCE_MIN_MAGNITUDE:
        return REDUCE_MIN;
    case REDUCE_ANY:
        return REDUCE_ANY;
    default:
        return REDUCE_SUM;
    }
}

ALWAYS_INLINE float identity_of(enum reducer reducer) {
    switch (joiner_of(reducer)) {
    case REDUCE_PRODUCT:
        return 1;
    case REDUCE_MAX:
        return reducer == REDUCE_MAX ? -INFINITY : 0;
    case REDUCE_MIN:
        return INFINITY;
    default:
        return 0;
    }
}

ALWAYS_INLINE vf32 term_f32(enum reducer reducer, vf32 x, float power) {
    switch (reducer) {
    case REDUCE_ANY:
    case REDUCE_ALL:
    case REDUCE_COUNT_NONZERO:
        return vf32_from_mask(x != 0);
    case REDUCE_MAX_MAGNITUDE:
    case REDUCE_MIN_MAGNITUDE:
    case REDUCE_SUM_MAGNITUDES:
        return vf32_abs(x);
    case REDUCE_SUM_SQUARES:
        return x * x;
    case REDUCE_SUM_POWERS:
        return vf32_exp(power * vf32_log(vf32_abs(x)));
    case REDUCE_SUM_EXPONENTIALS:
        return vf32_exp(x);
    default:
        return x;
    }
}

static double term_f64(enum reducer reducer, double x, double power) {
    switch (reducer) {
    case REDUCE_ANY:
    case REDUCE_ALL:
    case REDUCE_COUNT_NONZERO:
        return x != 0;
    case REDUCE_MAX_MAGNITUDE:
    case REDUCE_MIN_MAGNITUDE:
    case REDUCE_SUM_MAGNITUDES:
        return fabs(x);
    case REDUCE_SUM_SQUARES:
        return x * x;
    case REDUCE_SUM_POWERS:
        return pow(fabs(x), power);
    case REDUCE_SUM_EXPONENTIALS:
        return exp(x);
    default:
        return x;
    }
}

ALWAYS_INLINE vf32 join_f32(enum reducer reducer, vf32 a, vf32 b) {
    switch (joiner_of(reducer)) {
    case REDUCE_PRODUCT:
        return a * b;
    case REDUCE_MAX:
    case REDUCE_ANY:
        return vf32_max(a, b);
    case REDUCE_MIN:
        return vf32_min(a, b);
    default:
        return a + b;
    }
}

double reduce_join(enum reducer reducer, double a, double b) {
    switch (joiner_of(reducer)) {
    case REDUCE_PRODUCT:
        return a * b;
    case REDUCE_MAX:
    case REDUCE_ANY:
        return a > b || isnan(a) ? a : b;
    case REDUCE_MIN:
        return a < b || isnan(a) ? a : b;
    default:
        return a + b;
    }
}

static int64_t take_i64(enum reducer reducer, int64_t total, int64_t x) {
    switch (reducer) {
    case REDUCE_PRODUCT:
        return wrapping_mul(total, x);
    case REDUCE_MAX:
        return max_i64(total, x);
    case REDUCE_MIN:
        return min_i64(total, x);
    case REDUCE_ANY:
        return total || x;
    case REDUCE_ALL:
        return total && x;
    default:
        return wrapping_add(total, x);
    }
}

/* One pass */

/* Folds [outer, length, inner] into [outer, pieces, inner]. */
struct pass {
    const struct reduce_call *call;
    enum reducer reducer;
    const void *source;
    hst_dtype source_dtype;
    const void *centers; /* in the first pass only */
    void *totals;
    int outer_rank; /* how many dimensions of the input make up `outer` */
    struct fold fold;
    int64_t piece_length, pieces, tiles;
};

/* The first three are indices into the source, the centers and the totals. */
struct tile {
    int64_t start, center, total;
    int64_t rows, columns;
};

ALWAYS_INLINE void fold_row(enum reducer reducer, const struct pass *pass, struct tile tile) {
    hst_dtype dtype = pass->source_dtype;
    float center = pass->centers ? ((const float *)pass->centers)[tile.center] : 0;
    float power = (float)pass->call->power;
    vf32 identity = vf32_splat(identity_of(reducer));
    vf32 totals[ACCUMULATORS] = {identity, identity, identity, identity};
    int64_t i = 0;
    for (; i + TILE_COLUMNS <= tile.rows; i += TILE_COLUMNS) {
        UNROLLED
        for (int64_t j = 0; j < ACCUMULATORS; j++) {
            vf32 x = vf32_load_as(dtype, pass->source, tile.start + i + j * LANES);
            totals[j] = join_f32(reducer, totals[j], term_f32(reducer, x - center, power));
        }
    }
    vf32 total = join_f32(reducer, join_f32(reducer, totals[0], totals[1]),
                          join_f32(reducer, totals[2], totals[3]));
    for (; i < tile.rows; i += LANES) {
        vf32 x = vf32_load_part(dtype, pass->source, tile.start + i, tile.rows - i);
        vi32 inside = vi32_first_lanes((int)(tile.rows - i));
        total = join_f32(reducer, total,
                         vf32_select(inside, term_f32(reducer, x - center, power), identity));
    }
    UNROLLED
    for (int level = LANES_LOG2 - 1; level >= 0; level--) {
        total = join_f32(reducer, total, vf32_swap_lanes(total, 1 << level));
    }
    ((float *)pass->totals)[tile.total] = total[0];
}

/* Folds the columns that `vectors` vectors hold, from the column `first` of the tile. */
ALWAYS_INLINE void fold_columns(enum reducer reducer, const struct pass *pass, struct tile tile,
                                int64_t first, int vectors) {
    int64_t lanes = vectors == 1 ? tile.columns - first : LANES;
    float power = (float)pass->call->power;
    vf32 totals[ACCUMULATORS];
    vf32 centers[ACCUMULATORS];
    UNROLLED
    for (int64_t j = 0; j < vectors; j++) {
        totals[j] = vf32_splat(identity_of(reducer));
        centers[j] = vf32_load_part(HST_F32, pass->centers, tile.center + first + j * LANES,
                                    pass->centers ? lanes : 0);
    }
    for (int64_t row = 0, at = tile.start + first; row < tile.rows; row++, at += pass->fold.inner) {
        UNROLLED
        for (int64_t j = 0; j < vectors; j++) {
            vf32 x = vf32_load_part(pass->source_dtype, pass->source, at + j * LANES, lanes);
            totals[j] = join_f32(reducer, totals[j], term_f32(reducer, x - centers[j], power));
        }
    }
    UNROLLED
    for (int64_t j = 0; j < vectors; j++) {
        vf32_store_part(HST_F32, pass->totals, tile.total + first + j * LANES, lanes, totals[j]);
    }
}

ALWAYS_INLINE void fold_vectors(enum reducer reducer, const struct pass *pass, struct tile tile) {
    if (pass->fold.inner == 1) {
        fold_row(reducer, pass, tile);
    } else if (tile.columns == TILE_COLUMNS) {
        fold_columns(reducer, pass, tile, 0, ACCUMULATORS);
    } else {
        for (int64_t first = 0; first < tile.columns; first += LANES) {
            fold_columns(reducer, pass, tile, first, 1);
        }
    }
}

static void fold_f32(const struct pass *pass, struct tile tile) {
#define CASE(reducer)                      \
    case reducer:                          \
        fold_vectors(reducer, pass, tile); \
        break
    switch (pass->reducer) {
        CASE(REDUCE_SUM);
        CASE(REDUCE_PRODUCT);
        CASE(REDUCE_MAX);
        CASE(REDUCE_MIN);
        CASE(REDUCE_ANY);
        CASE(REDUCE_ALL);
        CASE(REDUCE_COUNT_NONZERO);
        CASE(REDUCE_MAX_MAGNITUDE);
        CASE(REDUCE_MIN_MAGNITUDE);
        CASE(REDUCE_SUM_MAGNITUDES);
        CASE(REDUCE_SUM_SQUARES);
        CASE(REDUCE_SUM_POWERS);
        CASE(REDUCE_SUM_EXPONENTIALS);
    }
#undef CASE
}

static void fold_f64(const struct pass *pass, struct tile tile) {
    for (int64_t column = 0; column < tile.columns; column++) {
        double center = pass->centers ? ((const double *)pass->centers)[tile.center + column] : 0;
        double total = identity_of(pass->reducer);
        for (int64_t row = 0; row < tile.rows; row++) {
            double x = element_load_f64(pass->source_dtype, pass->source,
                                        tile.start + row * pass->fold.inner + column);
            total = reduce_join(pass->reducer, total,
                                term_f64(pass->reducer, x - center, pass->call->power));
        }
        ((double *)pass->totals)[tile.total + column] = total;
    }
}

static void fold_i64(const struct pass *pass, struct tile tile) {
    int64_t identity = scalar_to_i64(hst_float(identity_of(pass->reducer)));
    for (int64_t column = 0; column < tile.columns; column++) {
        int64_t total = identity;
        for (int64_t row = 0; row < tile.rows; row++) {
            hst_scalar x = element_load(pass->source_dtype, pass->source,
                                        tile.start + row * pass->fold.inner + column);
            total = take_i64(pass->reducer, total, scalar_to_i64(x));
        }
        ((int64_t *)pass->totals)[tile.total + column] = total;
    }
}

double reduce_run(enum reducer reducer, double power, hst_dtype dtype, const void *first,
                  int64_t count) {
    union element total;
    struct reduce_call call = {.working = dtype_promote(dtype, HST_F32), .power = power};
    struct pass pass = {.call = &call,
                        .reducer = reducer,
                        .source = first,
                        .source_dtype = dtype,
                        .totals = &total,
                        .fold = {1, count, 1}};
    (dtype == HST_F64 ? fold_f64 : fold_f32)(&pass, (struct tile){.rows = count, .columns = 1});
    return element_load_f64(call.working, &total, 0);
}

double reduce_pieces(enum reducer reducer, hst_dtype working, void *totals, int64_t count) {
    for (; count > 1; count = divide_up(count, ROW_PIECE)) {
        for (int64_t first = 0; first < count; first += ROW_PIECE) {
            double total = reduce_run(joiner_of(reducer), 0, working,
                                      (char *)totals + first * dtype_size(working),
                                      min_i64(ROW_PIECE, count - first));
            element_store_f64(working, totals, first / ROW_PIECE, total);
        }
    }
    return count > 0 ? element_load_f64(working, totals, 0) : identity_of(reducer);
}

static bool is_reduced(const struct reduce_call *call, int dim) {
    bool is_named = call->dims.count <= 0;
    for (int64_t i = 0; i < call->dims.count; i++) {
        is_named =
            is_named || call->dims.at[i] == dim || call->dims.at[i] == dim - call->self->rank;
    }
    return is_named;
}

/* Drops from an index into `outer` the dimensions that later passes fold away. */
static int64_t kept_part(const struct pass *pass, int64_t outer) {
    int64_t kept = 0;
    int64_t stride = 1;
    for (int dim = pass->outer_rank - 1; dim >= 0; dim--) {
        int64_t size = pass->call->self->sizes[dim];
        if (!is_reduced(pass->call, dim)) {
            kept += outer % size * stride;
            stride *= size;
        }
        outer /= size;
    }
    return kept;
}

static void fold_tiles(void *job, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct pass *pass = job;
    struct fold fold = pass->fold;
    hst_dtype working = pass->call->working;
    for (int64_t item = begin; item < end; item++) {
        int64_t column = item % pass->tiles * TILE_COLUMNS;
        int64_t piece = item / pass->tiles; /* counted over all of `outer` */
        int64_t outer = piece / pass->pieces;
        int64_t first_row = piece % pass->pieces * pass->piece_length;
        struct tile tile = {
            .start = (outer * fold.length + first_row) * fold.inner + column,
            .center = pass->centers ? kept_part(pass, outer) * fold.inner + column : 0,
            .total = piece * fold.inner + column,
            .rows = min_i64(pass->piece_length, fold.length - first_row),
            .columns = min_i64(TILE_COLUMNS, fold.inner - column),
        };
        (working == HST_F32 ? fold_f32 : working == HST_F64 ? fold_f64 : fold_i64)(pass, tile);
    }
}

/* Folds the middle of `fold` away. The totals of each pass become the source of the next. */
static bool fold_middle(struct kernel_call *k, struct pass *pass, struct fold fold) {
    hst_dtype working = pass->call->working;
    do {
        pass->fold = fold;
        pass->piece_length = min_i64(fold.length, fold.inner == 1 ? ROW_PIECE : COLUMN_PIECE);
        pass->pieces = divide_up(fold.length, pass->piece_length);
        pass->tiles = divide_up(fold.inner, TILE_COLUMNS);
        pass->totals =
            kernel_scratch(k, fold.outer * pass->pieces * fold.inner, dtype_size(working));
        if (!pass->totals) {
            return false;
        }
        parallel_for(k->threads, fold.outer * pass->pieces * pass->tiles,
                     pass->piece_length * min_i64(fold.inner, TILE_COLUMNS), fold_tiles, pass);
        pass->source = pass->totals;
        pass->source_dtype = working;
        pass->centers = NULL;
        pass->reducer = joiner_of(pass->reducer);
        fold.length = pass->pieces;
    } while (fold.length > 1);
    return true;
}

static void *totals_of_nothing(struct kernel_call *k, const struct reduce_call *call,
                               enum reducer reducer) {
    int64_t count = array_count(call->result);
    void *totals = kernel_scratch(k, count, dtype_size(call->working));
    float identity = identity_of(reducer);
    if (totals) {
        convert_run(call->working, totals, 1, HST_F32, &identity, 0, count);
    }
    return totals;
}

void *reduce(struct kernel_call *k, const struct reduce_call *call, enum reducer reducer) {
    const struct array *self = call->self;
    struct fold fold = {array_count(self), 1, 1};
    if (fold.outer == 0) {
        return totals_of_nothing(k, call, reducer);
    }
    struct pass pass = {.call = call,
                        .reducer = reducer,
                        .source = self->data,
                        .source_dtype = self->dtype,
                        .centers = call->centers};

    /* From the innermost dimension out, taking neighbours that are reduced as one. */
    for (int dim = self->rank - 1; dim >= 0; dim--) {
        int64_t size = self->sizes[dim];
        if (size == 1 || is_reduced(call, dim)) {
            fold = (struct fold){fold.outer / size, fold.length * size, fold.inner};
            continue;
        }
        pass.outer_rank = dim + 1;
        if (fold.length > 1 && !fold_middle(k, &pass, fold)) {
            return NULL;
        }
        fold = (struct fold){fold.outer / size, 1, fold.inner * size};
    }
    pass.outer_rank = 0;
    bool is_done = fold.length == 1 && pass.totals;
    return is_done || fold_middle(k, &pass, fold) ? pass.totals : NULL;
}

/* From totals to the result */

void *reduce_divide(const struct reduce_call *call, void *totals, double divisor) {
    int64_t count = totals ? array_count(call->result) : 0;
    if (call->working == HST_F64) {
        for (int64_t i = 0; i < count; i++) {
            ((double *)totals)[i] /= divisor;
        }
    } else {
        for (int64_t i = 0; i < count; i += LANES) {
            vf32 quotient = vf32_load_part(HST_F32, totals, i, count - i) / (float)divisor;
            vf32_store_part(HST_F32, totals, i, count - i, quotient);
        }
    }
    return totals;
}

struct finish_job {
    const struct reduce_call *call;
    void *totals;
    reduce_step last_step;
};

static void finish_range(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct finish_job *job = argument;
    const struct reduce_call *call = job->call;
    for (int64_t i = begin; job->last_step && i < end; i++) {
        if (call->working == HST_F64) {
            double *total = (double *)job->totals + i;
            double center = call->centers ? ((const double *)call->centers)[i] : 0;
            *total = job->last_step(*total, center, call->power);
        } else {
            float *total = (float *)job->totals + i;
            float center = call->centers ? ((const float *)call->centers)[i] : 0;
            *total = (float)job->last_step(*total, center, call->power);
        }
    }
    convert_run(call->result->dtype, array_at(call->result, begin), 1, call->working,
                (char *)job->totals + begin * dtype_size(call->working), 1, end - begin);
}

void reduce_finish(struct kernel_call *k, const struct reduce_call *call, void *totals,
                   reduce_step last_step) {
    struct finish_job job = {call, totals, last_step};
    parallel_for(k->threads, totals ? array_count(call->result) : 0, 1, finish_range, &job);
}
