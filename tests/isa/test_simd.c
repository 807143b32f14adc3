#include "cpu/simd/decay.h"
#include "cpu/simd/philox.h"
#include "cpu/simd/simd.h"
#include "entry.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cmocka.h>

static void assert_same(float actual, float expected) {
    if (f32_to_bits(actual) != f32_to_bits(expected) && !(isnan(actual) && isnan(expected)))
        fail_msg("got %a, expected %a", actual, expected);
}

static float scalar_widen(hst_dtype dtype, uint16_t half) {
    return dtype == HST_F16 ? f16_to_f32(half) : bf16_to_f32(half);
}

static float scalar_round(hst_dtype dtype, float value) {
    return scalar_widen(dtype, dtype == HST_F16 ? f32_to_f16(value) : f32_to_bf16(value));
}

/* 1, 2, 3 ... */
static vf32 counting(void) {
    return vf32_from_i32(vi32_iota() + 1);
}

static void widening_matches_the_scalar_forms(void **state) {
    (void)state;
    for (hst_dtype dtype = HST_F16; dtype <= HST_BF16; dtype++) {
        for (int first = 0; first < 1 << 16; first += LANES) {
            uint16_t halves[LANES];
            for (int lane = 0; lane < LANES; lane++)
                halves[lane] = (uint16_t)(first + lane);
            vf32 wide = vf32_load_as(dtype, halves, 0);
            for (int lane = 0; lane < LANES; lane++)
                assert_same(wide[lane], scalar_widen(dtype, halves[lane]));
        }
    }
}

/* Every tie of either type is a multiple of 2^12 as f32 bits, so this meets all of them and their
 * neighbours, in every lane by turns. */
static void narrowing_matches_the_scalar_forms(void **state) {
    (void)state;
    for (hst_dtype dtype = HST_F16; dtype <= HST_BF16; dtype++) {
        for (uint32_t first = 0; first < 3u << 20; first += LANES) {
            vu32 number = (vu32)vi32_iota() + first;
            vf32 values = (vf32)((number / 3 << 12) + number % 3 - 1);
            uint16_t halves[LANES];
            vf32_store_as(dtype, halves, 0, values);
            vf32 rounded = vf32_round_to(dtype, values);
            for (int lane = 0; lane < LANES; lane++) {
                assert_same(scalar_widen(dtype, halves[lane]), scalar_round(dtype, values[lane]));
                assert_same(rounded[lane], scalar_round(dtype, values[lane]));
            }
        }
    }
}

/* The elements end where an inaccessible page begins, since sanitizers miss masked accesses. */
static void partial_access_stops_at_the_count(void **state) {
    (void)state;
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_true(pages != MAP_FAILED);
    assert_int_equal(mprotect(pages + page, page, PROT_NONE), 0);

    for (hst_dtype dtype = HST_F32; dtype <= HST_BF16; dtype++) {
        for (int count = -1; count <= LANES + 1; count++) {
            int64_t touched = max_i64(0, min_i64(count, LANES));
            int64_t index = (int64_t)page / (dtype == HST_F32 ? 4 : 2) - touched;
            memset(pages, 0, page);
            vf32_store_part(dtype, pages, index, count, counting());
            assert_same(f32_load_as(dtype, pages, index - 1), 0);
            vf32 loaded = vf32_load_part(dtype, pages, index, count);
            for (int lane = 0; lane < LANES; lane++)
                assert_same(loaded[lane], lane < touched ? (float)(lane + 1) : 0);
            for (int lane = 0; lane < touched; lane++)
                assert_same(f32_load_as(dtype, pages, index + lane), (float)(lane + 1));
        }
    }
    munmap(pages, 2 * page);
}

static void masks_pick_lanes(void **state) {
    (void)state;
    for (int count = 0; count <= LANES; count++) {
        vi32 mask = vi32_first_lanes(count);
        vf32 picked = vf32_select(mask, counting(), vf32_splat(-0.0f));
        for (int lane = 0; lane < LANES; lane++)
            assert_same(picked[lane], lane < count ? (float)(lane + 1) : -0.0f);
        assert_int_equal(vi32_any(vi32_iota() == count), count < LANES);
    }
}

static void reductions_see_every_lane(void **state) {
    (void)state;
    for (int lane = 0; lane < LANES; lane++) {
        vf32 values = -counting();
        values[lane] += 100;
        assert_same(vf32_sum(values), 100 - LANES * (LANES + 1) / 2.0f);
        assert_same(vf32_reduce_max(values), (float)(99 - lane));
        values[lane] = NAN;
        assert_true(isnan(vf32_sum(values)));
        assert_true(isnan(vf32_reduce_max(values)));
    }
}

static void max_and_min_keep_a_nan_on_either_side(void **state) {
    (void)state;
    const float values[] = {-INFINITY, -2, 0, 3, INFINITY, NAN};
    for (int i = 0; i < COUNT_OF(values); i++) {
        for (int j = 0; j < COUNT_OF(values); j++) {
            vf32 a = vf32_splat(values[i]), b = vf32_splat(values[j]);
            assert_same(vf32_max(a, b)[1], values[max_i64(i, j)]);
            assert_same(vf32_min(a, b)[1],
                        isnan(a[0]) || isnan(b[0]) ? NAN : values[min_i64(i, j)]);
        }
    }
}

static void assert_within_one_ulp(float actual, double expected) {
    if (!(fabs(actual - expected) <= ldexp(1, ilogb(expected) - 23)))
        fail_msg("got %a, expected %a", actual, expected);
}

static void arithmetic_matches_f64(void **state) {
    (void)state;
    for (int step = -800; step <= 800; step++) {
        vf32 x = (float)step * 0.1f + counting() * 0.0037f;
        vf32 magnitude = vf32_abs(x);
        vf32 exponential = vf32_exp(x), logarithm = vf32_log(magnitude),
             root = vf32_sqrt(magnitude);
        vf32 fused = vf32_fma(x, vf32_splat(4), counting());
        for (int lane = 0; lane < LANES; lane++) {
            assert_same(magnitude[lane], fabsf(x[lane]));
            assert_same(root[lane], sqrtf(magnitude[lane]));
            assert_same(fused[lane], (float)(4.0 * x[lane] + lane + 1));
            assert_within_one_ulp(exponential[lane], exp((double)x[lane]));
            assert_within_one_ulp(logarithm[lane], log((double)magnitude[lane]));
        }
    }
    assert_same(vf32_exp(vf32_splat(-INFINITY))[0], 0);
    assert_same(vf32_exp(vf32_splat(NAN))[0], NAN);
    assert_same(vf32_log(vf32_splat(0))[0], -INFINITY);
}

static void decay_is_the_exponential_of_what_is_not_positive(void **state) {
    (void)state;
    for (int step = 0; step < 20000; step++) {
        vf32 x = (float)step * -0.004345f - counting() * 0.00027f;
        vf32 decayed = vf32_decay(x);
        for (int lane = 0; lane < LANES; lane++) {
            double expected = exp((double)x[lane]);
            if (!(fabs(decayed[lane] - expected) <= ldexp(1.5, ilogb(expected) - 23)))
                fail_msg("got %a, expected %a", decayed[lane], expected);
        }
    }
    assert_same(vf32_decay(vf32_splat(0))[0], 1);
    assert_same(vf32_decay(vf32_splat(-88))[0], 0);
    assert_same(vf32_decay(vf32_splat(-3e38f))[0], 0);
    assert_same(vf32_decay(vf32_splat(-INFINITY))[0], 0);
    assert_same(vf32_decay(vf32_splat(NAN))[0], NAN);
    assert_same(vf32_sigmoid(vf32_splat(INFINITY))[0], 1);
    assert_same(vf32_sigmoid(vf32_splat(NAN))[0], NAN);
}

static void transposing_swaps_rows_and_lanes(void **state) {
    (void)state;
    vf32 square[LANES];
    for (int row = 0; row < LANES; row++)
        square[row] = vf32_from_i32(vi32_iota() + row * LANES);
    vf32_transpose(square);
    for (int row = 0; row < LANES; row++)
        for (int lane = 0; lane < LANES; lane++)
            assert_same(square[row][lane], (float)(lane * LANES + row));
}

/* The draws cross the point where the counter carries into its second word. */
static void random_words_are_those_of_the_scalar_philox(void **state) {
    (void)state;
    struct random_stream stream = {0xFEDCBA98F6543210u, 0x8123456789ABCDEFu};
    for (int64_t block = (INT64_C(1) << 32) - 9; block <= INT64_C(1) << 32; block++) {
        vu32 words[2];
        random_words(stream, block * WORDS_PER_BLOCK, words);
        for (int i = 0; i < WORDS_PER_DRAW; i++) {
            struct philox_block wanted = random_block(stream, block + i / WORDS_PER_BLOCK);
            assert_int_equal(words[i / LANES][i % LANES], wanted.words[i % WORDS_PER_BLOCK]);
        }
    }
}

int run_isa_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(widening_matches_the_scalar_forms),
        cmocka_unit_test(narrowing_matches_the_scalar_forms),
        cmocka_unit_test(partial_access_stops_at_the_count),
        cmocka_unit_test(masks_pick_lanes),
        cmocka_unit_test(reductions_see_every_lane),
        cmocka_unit_test(max_and_min_keep_a_nan_on_either_side),
        cmocka_unit_test(arithmetic_matches_f64),
        cmocka_unit_test(decay_is_the_exponential_of_what_is_not_positive),
        cmocka_unit_test(transposing_swaps_rows_and_lanes),
        cmocka_unit_test(random_words_are_those_of_the_scalar_philox),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
