#include "cpu/backend.h"
#include "cpu/gemm/gemm.h"
#include "entry.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

enum layout {
    BY_ROWS,
    BY_COLUMNS,
    SCATTERED,
    ONE_ROW,
    ONE_COLUMN,
    LAYOUT_COUNT
};

struct shape {
    int64_t m, n, k;
};

static uint64_t random_state = 1;

static int random_below(int limit) {
    random_state = random_state * 6364136223846793005u + 1442695040888963407u;
    return (int)((random_state >> 33) % (uint64_t)limit);
}

static hst_dtype random_dtype(void) {
    return (hst_dtype)random_below(3);
}

static int64_t index_of(struct matrix matrix, int64_t row, int64_t column) {
    return row * matrix.row_stride + column * matrix.column_stride;
}

static double get(struct matrix matrix, int64_t row, int64_t column) {
    int64_t index = index_of(matrix, row, column);
    return matrix.dtype == HST_F64 ? ((double *)matrix.data)[index]
                                   : f32_load_as(matrix.dtype, matrix.data, index);
}

static void set(struct matrix matrix, int64_t row, int64_t column, double value) {
    int64_t index = index_of(matrix, row, column);
    if (matrix.dtype == HST_F64)
        ((double *)matrix.data)[index] = value;
    else if (matrix.dtype == HST_F32)
        ((float *)matrix.data)[index] = (float)value;
    else
        ((uint16_t *)matrix.data)[index] =
            matrix.dtype == HST_F16 ? f64_to_f16(value) : f64_to_bf16(value);
}

static size_t bytes_of(struct matrix matrix, int64_t rows, int64_t columns) {
    size_t size = matrix.dtype == HST_F64 ? 8 : matrix.dtype == HST_F32 ? 4 : 2;
    return rows && columns ? size * (index_of(matrix, rows - 1, columns - 1) + 1) : 0;
}

/* All ones, which is a NaN in every type, also in the gaps. It ends with its last element. */
static struct matrix nan_matrix(hst_dtype dtype, enum layout layout, int64_t rows,
                                int64_t columns) {
    const int64_t strides[LAYOUT_COUNT][2] = {
        [BY_ROWS] = {columns + 1, 1},
        [BY_COLUMNS] = {1, rows + 3},
        [SCATTERED] = {2 * columns + 3, 2},
        [ONE_ROW] = {0, 1},
        [ONE_COLUMN] = {1, 0},
    };
    struct matrix matrix = {NULL, dtype, strides[layout][0], strides[layout][1]};
    size_t bytes = bytes_of(matrix, rows, columns);
    matrix.data = memset(malloc(bytes ? bytes : 1), 0xFF, bytes);
    return matrix;
}

static struct matrix random_matrix(hst_dtype dtype, enum layout layout, int64_t rows,
                                   int64_t columns) {
    struct matrix matrix = nan_matrix(dtype, layout, rows, columns);
    for (int64_t i = 0; i < rows; i++)
        for (int64_t j = 0; j < columns; j++)
            set(matrix, i, j, random_below(1 << 30) * 0x1p-29 - 1);
    return matrix;
}

static struct matrix cast(struct matrix source, hst_dtype dtype, enum layout layout, int64_t rows,
                          int64_t columns) {
    struct matrix copy = nan_matrix(dtype, layout, rows, columns);
    for (int64_t i = 0; i < rows; i++)
        for (int64_t j = 0; j < columns; j++)
            set(copy, i, j, get(source, i, j));
    return copy;
}

static struct gemm random_product(struct shape shape, enum layout a, enum layout b, bool f64) {
    hst_dtype types[5];
    for (int i = 0; i < COUNT_OF(types); i++)
        types[i] = f64 ? HST_F64 : random_dtype();
    if (cpu_uses_dot_pairs() && !f64)
        types[0] = HST_BF16; /* the other compute types run as they do without the extension */
    struct gemm gemm = {.m = shape.m, .n = shape.n, .k = shape.k, .compute = types[0]};
    gemm.a = random_matrix(types[1], a, shape.m, shape.k);
    gemm.b = random_matrix(types[2], b, shape.k, shape.n);
    gemm.addend = random_matrix(types[3], random_below(LAYOUT_COUNT), shape.m, shape.n);
    gemm.out = nan_matrix(types[4], BY_ROWS, shape.m, shape.n);
    gemm.alpha = random_below(3) ? 1 : -0.3;
    gemm.beta = random_below(2) ? 0 : random_below(2) ? 1 : 1.7;
    return gemm;
}

/* The same product with operands that are already of the compute type, and its own output. */
static struct gemm cast_first(struct gemm gemm) {
    gemm.a = cast(gemm.a, gemm.compute, BY_ROWS, gemm.m, gemm.k);
    gemm.b = cast(gemm.b, gemm.compute, BY_ROWS, gemm.k, gemm.n);
    gemm.addend = cast(gemm.addend, gemm.compute, BY_ROWS, gemm.m, gemm.n);
    gemm.out = nan_matrix(gemm.out.dtype, BY_ROWS, gemm.m, gemm.n);
    return gemm;
}

static void free_product(struct gemm gemm) {
    free(gemm.a.data);
    free(gemm.b.data);
    free(gemm.addend.data);
    free(gemm.out.data);
}

static void run(struct gemm gemm, int threads) {
    size_t size = gemm_workspace_size(&gemm, threads);
    assert_int_equal(size % 64, 0);
    void *workspace = size ? memset(aligned_alloc(64, size), 0xFF, size) : NULL;
    gemm_run(&gemm, workspace, threads);
    free(workspace);
}

static void check_element(const struct gemm *gemm, int64_t i, int64_t j, double expected,
                          double magnitude) {
    /* The textbook bound for a sum of k products, with six more roundings for alpha, beta and the
     * addend; then half a step of the output's type, which for f16 is at least 2^-25. */
    static const double roundoff[] = {
        [HST_F32] = 0x1p-24, [HST_F16] = 0x1p-11, [HST_BF16] = 0x1p-8, [HST_F64] = 0x1p-53};
    double bound =
        (double)(gemm->k + 6) * roundoff[gemm->compute == HST_F64 ? HST_F64 : HST_F32] * magnitude;
    bound += (fabs(expected) + bound) * roundoff[gemm->out.dtype];
    bound += gemm->out.dtype == HST_F16 ? 0x1p-25 : 0;

    double actual = get(gemm->out, i, j);
    bool correct = isfinite(expected) ? fabs(actual - expected) <= bound
                                      : actual == expected || (isnan(actual) && isnan(expected));
    if (!correct)
        fail_msg("%d x %d x %d: out[%d, %d] is %.9g, not %.9g", (int)gemm->m, (int)gemm->n,
                 (int)gemm->k, (int)i, (int)j, actual, expected);
}

/* `exact` holds the operands as the product should see them. */
static void check_against_f64(const struct gemm *gemm, const struct gemm *exact) {
    struct matrix a = cast(exact->a, HST_F64, BY_ROWS, gemm->m, gemm->k);
    struct matrix b = cast(exact->b, HST_F64, BY_COLUMNS, gemm->k, gemm->n);
    const double *a_values = a.data, *b_values = b.data;
    for (int64_t i = 0; i < gemm->m; i++) {
        for (int64_t j = 0; j < gemm->n; j++) {
            double sum = 0, magnitude = 0;
            for (int64_t step = 0; step < gemm->k; step++) {
                double term =
                    a_values[i * a.row_stride + step] * b_values[j * b.column_stride + step];
                sum += term;
                magnitude += fabs(term);
            }
            double addend = gemm->beta == 0 ? 0 : gemm->beta * get(exact->addend, i, j);
            check_element(gemm, i, j, gemm->alpha * sum + addend,
                          fabs(gemm->alpha) * magnitude + fabs(addend));
        }
        if (i > 0 && gemm->n > 0)
            assert_true(isnan(get(gemm->out, i, -1))); /* the gap between rows */
    }
    free(a.data);
    free(b.data);
}

static void assert_same_output(struct gemm first, struct gemm second) {
    assert_memory_equal(first.out.data, second.out.data, bytes_of(first.out, first.m, first.n));
}

/* Checks the values, and that casts, layouts and threads change no bit. Frees the product. */
static void check_product(struct gemm gemm) {
    struct gemm exact = cast_first(gemm);
    run(gemm, 1);
    check_against_f64(&gemm, &exact);
    for (int threads = 2; threads <= 3; threads++) {
        memset(exact.out.data, 0xFF, bytes_of(exact.out, exact.m, exact.n));
        run(exact, threads);
        assert_same_output(gemm, exact);
    }
    free_product(exact);
    free_product(gemm);
}

static void check_unit_stride_layouts(const struct shape *shapes, int count) {
    for (int i = 0; i < count; i++)
        for (enum layout a = BY_ROWS; a <= BY_COLUMNS; a++)
            for (enum layout b = BY_ROWS; b <= BY_COLUMNS; b++)
                check_product(random_product(shapes[i], a, b, false));
}

static void every_size_of_edge_is_right(void **state) {
    (void)state;
    for (int m = 1; m <= 19; m++) {
        for (int n = 1; n <= 81; n++) {
            struct shape shape = {m, n, 1 + random_below(40)};
            check_product(random_product(shape, random_below(2), random_below(2), false));
        }
    }
}

static void all_layouts_and_types_are_right(void **state) {
    (void)state;
    const struct shape shapes[] = {{21, 35, 19}, {3, 35, 37}, {35, 2, 37}};
    for (int i = 0; i < COUNT_OF(shapes); i++)
        for (enum layout a = 0; a < LAYOUT_COUNT; a++)
            for (enum layout b = 0; b < LAYOUT_COUNT; b++)
                for (int draw = 0; draw < 30; draw++)
                    check_product(random_product(shapes[i], a, b, false));
}

static void products_of_several_blocks_are_right(void **state) {
    (void)state;
    const struct shape shapes[] = {{101, 70, 1100}, {1200, 37, 33},  {13, 1100, 10}, {11, 600, 513},
                                   {130, 131, 132}, {256, 10, 1024}, {1100, 5, 530}};
    check_unit_stride_layouts(shapes, COUNT_OF(shapes));
}

static void skinny_products_of_several_blocks_are_right(void **state) {
    (void)state;
    const struct shape shapes[] = {
        {1, 1100, 200}, {1100, 1, 200}, {4, 90, 2100}, {90, 2, 2100}, {1, 1, 3000}};
    check_unit_stride_layouts(shapes, COUNT_OF(shapes));
}

static void empty_products_give_the_addend_or_nothing(void **state) {
    (void)state;
    const struct shape shapes[] = {{0, 7, 7},  {7, 0, 7},  {0, 0, 0},
                                   {9, 33, 0}, {1, 33, 0}, {33, 1, 0}};
    for (int draw = 0; draw < 5; draw++)
        check_unit_stride_layouts(shapes, COUNT_OF(shapes));
}

static void f64_products_are_right(void **state) {
    (void)state;
    const struct shape shapes[] = {{1, 1, 1}, {5, 3, 0}, {70, 131, 120}};
    for (int i = 0; i < COUNT_OF(shapes); i++)
        for (enum layout a = 0; a < LAYOUT_COUNT; a++)
            check_product(random_product(shapes[i], a, (a + 1) % LAYOUT_COUNT, true));
}

/* One shape for the tiled method and one for each direction of the skinny one. */
static const struct shape long_shapes[] = {{9, 21, 1500}, {2, 21, 1500}, {21, 2, 1500}};

static void nan_and_infinity_reach_only_their_row_and_column(void **state) {
    (void)state;
    for (int draw = 0; draw < 24; draw++) {
        struct shape shape = long_shapes[draw % 3];
        shape.k += draw % 2; /* no padding may meet the infinity */
        struct gemm gemm = random_product(shape, random_below(2), random_below(2), false);
        set(gemm.a, 0, gemm.k - 1, INFINITY);
        set(gemm.b, 3, gemm.n - 1, NAN);
        struct gemm exact = cast_first(gemm);
        run(gemm, 2);
        check_against_f64(&gemm, &exact);
        free_product(exact);
        free_product(gemm);
    }
}

static void an_absent_or_unweighted_addend_is_not_read(void **state) {
    (void)state;
    for (int draw = 0; draw < 6; draw++) {
        struct gemm gemm = random_product(long_shapes[draw % 3], BY_ROWS, BY_ROWS, draw >= 3);
        memset(gemm.addend.data, 0xFF, bytes_of(gemm.addend, gemm.m, gemm.n));
        gemm.beta = 0;
        struct gemm absent = cast_first(gemm);
        run(gemm, 1);
        check_against_f64(&gemm, &absent);

        free(absent.addend.data);
        absent.addend.data = NULL;
        absent.beta = 1;
        run(absent, 1);
        assert_same_output(gemm, absent);
        free_product(absent);
        free_product(gemm);
    }
}

/* A short k keeps the bound far below the error of rounding the total to 16 bits. */
static void accumulating_does_not_round_the_total(void **state) {
    (void)state;
    for (int draw = 0; draw < 48; draw++) {
        struct shape shape = long_shapes[draw % 3];
        shape.k = draw % 2 ? shape.k : 5;
        struct gemm gemm = random_product(shape, BY_COLUMNS, BY_ROWS, false);
        struct gemm exact = cast_first(gemm);
        free(exact.addend.data);
        exact.addend = random_matrix(gemm.out.dtype, BY_ROWS, gemm.m, gemm.n);

        struct gemm in_place = gemm;
        in_place.out = cast(exact.addend, gemm.out.dtype, BY_ROWS, gemm.m, gemm.n);
        in_place.addend = in_place.out;
        in_place.beta = 1;
        run(in_place, 2);
        check_against_f64(&in_place, &exact);
        free(in_place.out.data);
        free_product(exact);
        free_product(gemm);
    }
}

/* The sums pass f16's largest value on the way, and end at 1. */
static void partial_sums_are_never_narrowed(void **state) {
    (void)state;
    for (int i = 0; i < COUNT_OF(long_shapes); i++) {
        struct gemm gemm = {.m = long_shapes[i].m,
                            .n = long_shapes[i].n,
                            .k = 3001,
                            .alpha = 1,
                            .compute = HST_F16};
        gemm.a = nan_matrix(HST_F16, ONE_ROW, gemm.m, gemm.k);
        gemm.b = nan_matrix(HST_F16, ONE_COLUMN, gemm.k, gemm.n);
        gemm.out = nan_matrix(HST_F16, BY_ROWS, gemm.m, gemm.n);
        for (int step = 0; step < gemm.k; step++) {
            set(gemm.a, 0, step, step == 0 ? 1 : step <= gemm.k / 2 ? 1024 : -1024);
            set(gemm.b, step, 0, 1);
        }
        run(gemm, 1);
        for (int64_t row = 0; row < gemm.m; row++)
            for (int64_t column = 0; column < gemm.n; column++)
                assert_true(get(gemm.out, row, column) == 1);
        free_product(gemm);
    }
}

static void a_row_does_not_depend_on_the_batch(void **state) {
    (void)state;
    for (int draw = 0; draw < 8; draw++) {
        struct gemm batch = random_product(long_shapes[0], BY_ROWS, draw % 2, false);
        struct gemm single = batch;
        single.m = 1;
        single.out = nan_matrix(batch.out.dtype, BY_ROWS, 1, batch.n);
        run(batch, 1);
        run(single, 1);
        assert_same_output(single, batch);
        free(single.out.data);
        free_product(batch);
    }
}

/* 2^-130 is a subnormal bf16. This also shows that a set with BF16 does reach its instruction. */
static void only_a_bf16_dot_product_flushes_subnormals(void **state) {
    (void)state;
    for (int draw = 0; draw < 6; draw++) {
        struct shape shape = long_shapes[draw % 3];
        struct gemm gemm = {.m = shape.m, .n = shape.n, .k = 3, .alpha = 1};
        gemm.compute = draw % 2 ? HST_BF16 : HST_F32;
        gemm.a = nan_matrix(HST_BF16, ONE_ROW, gemm.m, gemm.k);
        gemm.b = nan_matrix(HST_BF16, ONE_COLUMN, gemm.k, gemm.n);
        gemm.out = nan_matrix(HST_F32, BY_ROWS, gemm.m, gemm.n);
        for (int step = 0; step < gemm.k; step++) {
            set(gemm.a, 0, step, 0x1p-130);
            set(gemm.b, step, 0, 0x1p120);
        }
        run(gemm, 1);
        double expected = gemm.compute == HST_BF16 && cpu_uses_dot_pairs() ? 0 : 3 * 0x1p-10;
        for (int64_t i = 0; i < gemm.m * gemm.n; i++)
            assert_true(get(gemm.out, i / gemm.n, i % gemm.n) == expected);
        free_product(gemm);
    }
}

int run_isa_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_size_of_edge_is_right),
        cmocka_unit_test(all_layouts_and_types_are_right),
        cmocka_unit_test(products_of_several_blocks_are_right),
        cmocka_unit_test(skinny_products_of_several_blocks_are_right),
        cmocka_unit_test(empty_products_give_the_addend_or_nothing),
        cmocka_unit_test(f64_products_are_right),
        cmocka_unit_test(nan_and_infinity_reach_only_their_row_and_column),
        cmocka_unit_test(an_absent_or_unweighted_addend_is_not_read),
        cmocka_unit_test(accumulating_does_not_round_the_total),
        cmocka_unit_test(partial_sums_are_never_narrowed),
        cmocka_unit_test(a_row_does_not_depend_on_the_batch),
        cmocka_unit_test(only_a_bf16_dot_product_flushes_subnormals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
