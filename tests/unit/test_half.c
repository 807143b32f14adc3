/* The reference is the definition of a binary format, evaluated in f64. */
#include "core/half.h"

#include <fenv.h>
#include <float.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

struct format {
    int fraction_bits, bias;
    unsigned infinity;
    float (*widen)(uint16_t);
    uint16_t (*from_f32)(float);
    uint16_t (*from_f64)(double);
};

static struct format f16 = {10, 15, 0x7C00, f16_to_f32, f32_to_f16, f64_to_f16};
static struct format bf16 = {7, 127, 0x7F80, bf16_to_f32, f32_to_bf16, f64_to_bf16};

enum {
    SIGN = 0x8000
};

/* For infinity's code this gives the next power of two, which is what rounding measures from. */
static double magnitude_of(const struct format *format, unsigned code) {
    int exponent = (int)(code >> format->fraction_bits);
    double fraction = ldexp(code & ((1u << format->fraction_bits) - 1), -format->fraction_bits);
    if (exponent == 0)
        return ldexp(fraction, 1 - format->bias);
    return ldexp(1 + fraction, exponent - format->bias);
}

static void check_f64(const struct format *format, double value, unsigned code) {
    assert_int_equal(format->from_f64(value), code);
    assert_int_equal(format->from_f64(-value), code | SIGN);
}

static void check_f32(const struct format *format, float value, unsigned code) {
    assert_int_equal(format->from_f32(value), code);
    assert_int_equal(format->from_f32(-value), code | SIGN);
    check_f64(format, value, code);
}

static void every_code_widens_exactly(void **state) {
    const struct format *format = *state;
    for (unsigned code = 0; code < SIGN; code++) {
        float positive = format->widen((uint16_t)code);
        float negative = format->widen((uint16_t)(code | SIGN));
        if (code > format->infinity) {
            assert_true(isnan(positive) && isnan(negative));
            continue;
        }
        double expected = code == format->infinity ? INFINITY : magnitude_of(format, code);
        assert_true(positive == expected && !signbit(positive));
        assert_true(negative == -expected && signbit(negative));
    }
}

static void every_boundary_rounds_to_nearest_even(void **state) {
    const struct format *format = *state;
    for (unsigned code = 0; code < format->infinity; code++) {
        float exact = (float)magnitude_of(format, code);
        check_f32(format, exact, code);
        check_f32(format, nextafterf(exact, 0), code);
        check_f32(format, nextafterf(exact, INFINITY), code);

        double tie = (magnitude_of(format, code) + magnitude_of(format, code + 1)) / 2;
        check_f32(format, (float)tie, code + (code & 1));
        check_f32(format, nextafterf((float)tie, 0), code);
        check_f32(format, nextafterf((float)tie, INFINITY), code + 1);

        /* Rounding to f32 first would move these two onto the tie. */
        check_f64(format, nextafter(tie, 0), code);
        check_f64(format, nextafter(tie, INFINITY), code + 1);
    }
}

static void values_out_of_range_become_zero_or_infinity(void **state) {
    const struct format *format = *state;
    check_f32(format, FLT_MAX, format->infinity);
    check_f32(format, INFINITY, format->infinity);
    check_f64(format, DBL_MAX, format->infinity);
    check_f32(format, FLT_TRUE_MIN, 0);
    check_f64(format, DBL_TRUE_MIN, 0);
}

static void every_nan_stays_a_nan(void **state) {
    const struct format *format = *state;
    for (uint32_t payload = 1; payload < 1u << 23; payload++) {
        float nan = f32_from_bits(0x7F800000 | payload | payload << 31);
        if ((format->from_f32(nan) & 0x7FFFu) <= format->infinity ||
            (format->from_f64(nan) & 0x7FFFu) <= format->infinity)
            fail_msg("payload %#x", payload);
    }
}

static void the_rounding_mode_is_ignored(void **state) {
    const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    for (int i = 0; i < 3; i++) {
        fesetround(modes[i]);
        every_boundary_rounds_to_nearest_even(state);
    }
    fesetround(FE_TONEAREST);
}

#define FORMAT_TEST(test, format) \
    { #test " (" #format ")", test, NULL, NULL, &(format) }

int main(void) {
    const struct CMUnitTest tests[] = {
        FORMAT_TEST(every_code_widens_exactly, f16),
        FORMAT_TEST(every_code_widens_exactly, bf16),
        FORMAT_TEST(every_boundary_rounds_to_nearest_even, f16),
        FORMAT_TEST(every_boundary_rounds_to_nearest_even, bf16),
        FORMAT_TEST(values_out_of_range_become_zero_or_infinity, f16),
        FORMAT_TEST(values_out_of_range_become_zero_or_infinity, bf16),
        FORMAT_TEST(every_nan_stays_a_nan, f16),
        FORMAT_TEST(every_nan_stays_a_nan, bf16),
        FORMAT_TEST(the_rounding_mode_is_ignored, f16),
        FORMAT_TEST(the_rounding_mode_is_ignored, bf16),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
