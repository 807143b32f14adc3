/* sum. Each pass adds up short pieces of one run of dimensions and leaves their sums for the next,
 * so rounding errors grow with the logarithm of the length and the pieces can run in parallel. */
#include "cpu/kernels/convert.h"
#include "cpu/kernels/pointwise.h"
#include "cpu/parallel.h"
#include "generated/cpu_kernels.h"

enum {
    ACCUMULATORS = 4,
    TILE_COLUMNS = ACCUMULATORS * LANES,
    ROW_PIECE = 4096,   /* elements that lie side by side */
    COLUMN_PIECE = 256, /* elements that lie a row apart */
};

/* Sums [outer, length, inner] into [outer, pieces, inner]. */
struct pass {
    const void *source;
    hst_dtype source_dtype;
    void *sums;
    hst_dtype working; /* the type of `sums`: f32, f64 or i64 */
    struct fold fold;
    int64_t piece_length, pieces, tiles;
};

static float sum_row(hst_dtype dtype, const void *source, int64_t start, int64_t count) {
    vf32 sums[ACCUMULATORS] = {{0}};
    for (int64_t i = 0; i < count; i += TILE_COLUMNS) {
        UNROLLED
        for (int64_t j = 0; j < ACCUMULATORS; j++) {
            sums[j] += vf32_load_part(dtype, source, start + i + j * LANES, count - i - j * LANES);
        }
    }
    return vf32_sum((sums[0] + sums[1]) + (sums[2] + sums[3]));
}

static void sum_columns(const struct pass *pass, int64_t start, int64_t rows, int64_t to,
                        int64_t columns) {
    vf32 sums[ACCUMULATORS] = {{0}};
    for (int64_t row = 0; row < rows; row++, start += pass->fold.inner) {
        UNROLLED
        for (int64_t j = 0; j < ACCUMULATORS; j++) {
            sums[j] += vf32_load_part(pass->source_dtype, pass->source, start + j * LANES,
                                      columns - j * LANES);
        }
    }
    UNROLLED
    for (int64_t j = 0; j < ACCUMULATORS; j++) {
        vf32_store_part(HST_F32, pass->sums, to + j * LANES, columns - j * LANES, sums[j]);
    }
}

static void sum_one_by_one(const struct pass *pass, int64_t start, int64_t rows, int64_t to,
                           int64_t columns) {
    for (int64_t column = 0; column < columns; column++) {
        hst_scalar sum = pass->working == HST_I64 ? hst_int(0) : hst_float(0);
        for (int64_t row = 0; row < rows; row++) {
            hst_scalar term = element_load(pass->source_dtype, pass->source,
                                           start + row * pass->fold.inner + column);
            sum.integer = wrapping_add(sum.integer, scalar_to_i64(term));
            sum.real += scalar_to_f64(term);
        }
        element_store(pass->working, pass->sums, to + column, sum);
    }
}

static void sum_tiles(void *job, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct pass *pass = job;
    struct fold fold = pass->fold;
    for (int64_t item = begin; item < end; item++) {
        int64_t column = item % pass->tiles * TILE_COLUMNS;
        int64_t piece = item / pass->tiles; /* counted over all of `outer` */
        int64_t first_row = piece % pass->pieces * pass->piece_length;
        int64_t rows = min_i64(pass->piece_length, fold.length - first_row);
        int64_t columns = min_i64(TILE_COLUMNS, fold.inner - column);
        int64_t start = (piece / pass->pieces * fold.length + first_row) * fold.inner + column;
        int64_t to = piece * fold.inner + column;
        if (pass->working != HST_F32) {
            sum_one_by_one(pass, start, rows, to, columns);
        } else if (fold.inner == 1) {
            ((float *)pass->sums)[to] = sum_row(pass->source_dtype, pass->source, start, rows);
        } else {
            sum_columns(pass, start, rows, to, columns);
        }
    }
}

/* Folds the middle of `fold` away. The sums become the source of the next pass. */
static bool sum_middle(struct kernel_call *k, struct pass *pass, struct fold fold) {
    for (; fold.length > 1; fold.length = pass->pieces) {
        pass->fold = fold;
        pass->piece_length = min_i64(fold.length, fold.inner == 1 ? ROW_PIECE : COLUMN_PIECE);
        pass->pieces = divide_up(fold.length, pass->piece_length);
        pass->tiles = divide_up(fold.inner, TILE_COLUMNS);
        pass->sums =
            kernel_scratch(k, fold.outer * pass->pieces * fold.inner, dtype_size(pass->working));
        if (!pass->sums) {
            return false;
        }
        parallel_for(k->threads, fold.outer * pass->pieces * pass->tiles,
                     pass->piece_length * min_i64(fold.inner, TILE_COLUMNS), sum_tiles, pass);
        pass->source = pass->sums;
        pass->source_dtype = pass->working;
    }
    return true;
}

static bool is_summed(const struct array *self, struct ints dims, int dim) {
    bool is_named = dims.count <= 0;
    for (int64_t i = 0; i < dims.count; i++) {
        is_named = is_named || dims.at[i] == dim || dims.at[i] == dim - self->rank;
    }
    return is_named || self->sizes[dim] == 1;
}

void cpu_sum(struct kernel_call *k, const struct array *self, struct ints dim, bool keepdim,
             hst_dtype dtype, const struct array *result) {
    (void)keepdim;
    (void)dtype;
    int64_t count = array_count(self);
    if (count == 0) {
        cpu_fill(k, result, hst_int(0));
        return;
    }
    struct pass pass = {.source = self->data, .source_dtype = self->dtype, .working = HST_F64};
    if (dtype_class_of(result->dtype) == CLASS_INTEGER) {
        pass.working = HST_I64;
    } else if (dtype_fits_f32(result->dtype) && dtype_fits_f32(self->dtype)) {
        pass.working = HST_F32;
    }

    /* From the innermost dimension out, taking neighbours that are summed as one. */
    struct fold fold = {count, 1, 1};
    for (int each = self->rank - 1; each >= -1; each--) {
        if (each >= 0 && is_summed(self, dim, each)) {
            fold.outer /= self->sizes[each];
            fold.length *= self->sizes[each];
        } else if (!sum_middle(k, &pass, fold)) {
            return;
        } else if (each >= 0) {
            fold = (struct fold){fold.outer / self->sizes[each], 1, fold.inner * self->sizes[each]};
        }
    }
    convert_run(result->dtype, result->data, 1, pass.source_dtype, pass.source, 1,
                array_count(result));
}
