/* What the samples of pointwise ops and factories cannot show: edge values and refusals. */
#include "support/check.h"

#include <float.h>

static hst_tensor *gradient_of_sum(hst_ctx *c, hst_tensor *result, hst_tensor *leaf) {
    hst_set_grad(c, leaf, NULL);
    hst_backward(c, hst_sum(c, result));
    return hst_grad(c, leaf);
}

static void masked_fill_keeps_a_finite_number_finite(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = VECTOR(c, HST_F16, 1, 2);
    hst_tensor *mask = VECTOR(c, HST_BOOL, 1, 0);
    expect_elements(c, hst_masked_fill(c, x, mask, hst_float(-1e9)), -65504, 2);
    hst_tensor *value = hst_full(c, NULL, 0, hst_float(-1e9), HST_F32);
    expect_elements(c, hst_masked_fill_tensor(c, x, mask, value), -65504, 2);
    expect_elements(c, hst_masked_fill(c, x, mask, hst_float(-INFINITY)), -INFINITY, 2);
    expect_elements(c, hst_masked_fill(c, hst_to(c, x, HST_BF16), mask, hst_float(-FLT_MAX)),
                    -0x1.FEp127, 2);
    expect_elements(c, hst_to(c, VECTOR(c, HST_F32, -1e9), HST_F16), -INFINITY);
    hst_masked_fill_(c, x, mask, hst_int(100000));
    expect_elements(c, x, 65504, 2);
}

/* Rounded to f16 first, the addend would make a tie, which goes down to 1. */
static void an_f16_tensor_takes_an_f32_addend_in_f32(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = VECTOR(c, HST_F16, 1);
    hst_add_(c, x, VECTOR(c, HST_F32, 0x1p-11 + 0x1p-23));
    assert_int_equal(hst_tensor_dtype(c, x), HST_F16);
    expect_elements(c, x, 1 + 0x1p-10);

    /* These operands are beyond f16's range, and the results within it. */
    hst_tensor *many = hst_full(c, SIZES(37), hst_int(-60000), HST_F16);
    hst_add_(c, many, hst_full(c, SIZES(37), hst_int(70000), HST_F32));
    hst_sub_(c, many, hst_full(c, NULL, 0, hst_int(70000), HST_F32));
    hst_div_(c, many, VECTOR(c, HST_F32, 120000));
    assert_true(same_bits(c, many, hst_full(c, SIZES(37), hst_float(-0.5), HST_F16)));
}

static void a_comparison_rounds_its_number_to_the_tensors_type(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = VECTOR(c, HST_F16, 0.1, 0.2);
    expect_elements(c, hst_eq_scalar(c, x, hst_float(0.1)), 1, 0);
    hst_ge_scalar_(c, x, hst_float(0.1));
    expect_elements(c, x, 1, 1);
}

static void rounded_division_follows_python(void **state) {
    hst_ctx *c = *state;
    for (hst_dtype dtype = HST_F32; dtype <= HST_I32; dtype++) {
        hst_tensor *a = VECTOR(c, dtype, 7, -7, 7, -7, 6);
        hst_tensor *b = VECTOR(c, dtype, 2, 2, -2, -2, -2);
        expect_elements(c, hst_floor_divide(c, a, b), 3, -4, -4, 3, -3);
        expect_elements(c, hst_div_rounded(c, a, b, "trunc"), 3, -3, -3, 3, -3);
        expect_elements(c, hst_remainder(c, a, b), 1, 1, -1, -1, 0);
    }
    expect_elements(c, hst_floor_divide_scalar(c, VECTOR(c, HST_F32, 1), hst_float(0.1)), 9);
    expect_elements(c, hst_floor_divide_scalar(c, VECTOR(c, HST_F32, -1e30), hst_float(1e-30)),
                    -INFINITY);
    hst_tensor *lowest = VECTOR(c, HST_I64, -0x1p63);
    expect_elements(c, hst_floor_divide_scalar(c, lowest, hst_int(-1)), -0x1p63);
    expect_elements(c, hst_remainder_scalar(c, lowest, hst_int(-1)), 0);
}

static void integer_division_by_zero_writes_nothing(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = VECTOR(c, HST_I32, 8, 9);
    hst_floor_divide_(c, x, VECTOR(c, HST_I32, 2, 0));
    expect_error(c, HST_ERR_ARGUMENT, "divided by zero");
    hst_remainder_scalar_(c, x, hst_int(0));
    expect_error(c, HST_ERR_ARGUMENT, "divided by zero");
    expect_elements(c, x, 8, 9);
}

static void the_gradient_of_a_small_f16_divisor_does_not_overflow_on_the_way(void **state) {
    hst_ctx *c = *state;
    hst_tensor *divisor = as_leaf(c, VECTOR(c, HST_F16, 0x1p-10));
    hst_tensor *quotient = hst_div(c, VECTOR(c, HST_F16, 1), divisor);
    hst_tensor *scaled = hst_mul_scalar(c, quotient, hst_float(0x1p-8));
    expect_elements(c, gradient_of_sum(c, scaled, divisor), -0x1p12);
}

static void powers_have_finite_gradients_at_zero(void **state) {
    hst_ctx *c = *state;
    hst_tensor *base = LEAF(c, 0, 0, 0);
    hst_tensor *exponent = LEAF(c, 0, 1, 2);
    expect_elements(c, gradient_of_sum(c, hst_pow(c, base, exponent), base), 0, 1, 0);
    expect_elements(c, hst_grad(c, exponent), 0, 0, 0);
    expect_elements(c, gradient_of_sum(c, hst_pow_scalar(c, base, hst_int(0)), base), 0, 0, 0);
}

static void integer_powers_are_exact(void **state) {
    hst_ctx *c = *state;
    hst_tensor *base = VECTOR(c, HST_I64, 3, 2, 1, -1, -1);
    expect_elements(c, hst_pow(c, base, VECTOR(c, HST_I64, 33, -1, -5, -5, -4)), 5559060566555523,
                    0, 1, -1, 1);
    hst_pow_scalar(c, base, hst_int(-1));
    expect_error(c, HST_ERR_ARGUMENT, "negative power");
}

static void ties_share_a_gradient_and_fixed_bounds_stop_it(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = LEAF(c, 0, 1, 2);
    hst_tensor *ones = VECTOR(c, HST_F32, 1, 1, 1);
    expect_elements(c, gradient_of_sum(c, hst_maximum(c, x, ones), x), 0, 0.5, 1);
    expect_elements(c, gradient_of_sum(c, hst_clamp_tensor(c, x, NULL, ones), x), 1, 0.5, 0);
    expect_elements(c, gradient_of_sum(c, hst_clamp_min(c, x, hst_int(1)), x), 0, 0, 1);
}

static void nan_passes_through_every_activation(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = VECTOR(c, HST_F16, NAN);
    hst_tensor *results[] = {
        hst_relu(c, x),       hst_relu6(c, x),    hst_leaky_relu(c, x, 0),
        hst_elu(c, x, 1),     hst_gelu(c, x),     hst_silu(c, x),
        hst_sigmoid(c, x),    hst_tanh(c, x),     hst_softplus(c, x),
        hst_logsigmoid(c, x), hst_hardtanh(c, x), hst_dropout(c, x, 1, true),
    };
    expect_ok(c);
    for (size_t i = 0; i < sizeof results / sizeof results[0]; i++) {
        assert_true(isnan(hst_item(c, results[i])));
    }
}

/* Rounding x^2 / 2 to f32 costs that many units in its exponential; the rest is a few roundings. */
static void gelu_keeps_its_relative_accuracy_in_the_negative_tail(void **state) {
    hst_ctx *c = *state;
    hst_tensor *inputs = hst_linspace(c, hst_int(-12), hst_int(12), 4001, HST_F32);
    const float *x = hst_tensor_data(c, inputs);
    const float *y = hst_tensor_data(c, hst_gelu(c, inputs));
    for (int i = 0; i < 4001; i++) {
        double wanted = x[i] * erfc(-x[i] / M_SQRT2) / 2;
        expect_near(y[i], wanted, (10 + x[i] * x[i] / 2) * 0x1p-24 * fabs(wanted));
    }
}

static void nan_to_num_takes_its_defaults_from_the_type(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = VECTOR(c, HST_F16, NAN, INFINITY, -INFINITY, 3);
    expect_elements(c, hst_nan_to_num(c, x), 0, 65504, -65504, 3);
}

static void a_transposed_copy_keeps_every_bit(void **state) {
    hst_ctx *c = *state;
    for (hst_dtype dtype = HST_F16; dtype <= HST_BF16; dtype++) {
        hst_tensor *patterns = hst_empty(c, SIZES(256, 256), dtype);
        uint16_t *from = hst_tensor_data(c, patterns);
        for (int i = 0; i < 65536; i++) {
            from[i] = (uint16_t)i;
        }
        const uint16_t *to =
            hst_tensor_data(c, hst_contiguous(c, hst_transpose(c, patterns, 0, 1)));
        for (int i = 0; i < 65536; i++) {
            assert_int_equal(to[i], i % 256 * 256 + i / 256);
        }
    }
}

static void bad_operands_are_refused(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = VECTOR(c, HST_F32, 1, 2);
    hst_tensor *bytes = VECTOR(c, HST_U8, 1, 2);
    hst_tensor *mask = VECTOR(c, HST_BOOL, 1, 0);
    hst_sub(c, x, VECTOR(c, HST_F32, 1, 2, 3));
    expect_error(c, HST_ERR_SHAPE, "does not broadcast");
    hst_neg(c, mask);
    expect_error(c, HST_ERR_TYPE, "bool");
    hst_sqrt_(c, bytes);
    expect_error(c, HST_ERR_TYPE, "cannot take");
    hst_bitwise_and(c, x, x);
    expect_error(c, HST_ERR_TYPE, "integers or bools");
    hst_gelu(c, bytes);
    expect_error(c, HST_ERR_TYPE, "floating");
    hst_where(c, bytes, x, x);
    expect_error(c, HST_ERR_TYPE, "condition");
    hst_masked_fill(c, x, x, hst_int(0));
    expect_error(c, HST_ERR_TYPE, "mask");
    hst_masked_fill(c, bytes, mask, hst_int(-1));
    expect_error(c, HST_ERR_ARGUMENT, "does not fit u8");
    hst_clamp_min(c, bytes, hst_int(300));
    expect_error(c, HST_ERR_ARGUMENT, "does not fit u8");
    hst_masked_fill_tensor(c, x, mask, x);
    expect_error(c, HST_ERR_SHAPE, "value");
    hst_clamp(c, x, NULL, NULL);
    expect_error(c, HST_ERR_ARGUMENT, "at least one of min and max");
    hst_div_rounded(c, x, x, "ceil");
    expect_error(c, HST_ERR_ARGUMENT, "rounding_mode");

    hst_gelu_options options;
    hst_gelu_options_init(&options, sizeof options);
    options.approximate = "fast";
    hst_gelu_with(c, x, &options);
    expect_error(c, HST_ERR_ARGUMENT, "approximate");
}

static void sequences_are_exact_where_doubles_are_not(void **state) {
    hst_ctx *c = *state;
    int64_t values[2];
    hst_tensor *last =
        hst_arange_from(c, hst_int(INT64_MAX - 3), hst_int(INT64_MAX), hst_int(2), HST_I64);
    assert_int_equal(hst_tensor_read(c, last, values, 2, HST_I64), HST_OK);
    assert_int_equal(values[1], INT64_MAX - 1);
    expect_elements(c, hst_linspace(c, hst_float(0.1), hst_float(1e-20), 2, HST_F64), 0.1, 1e-20);
}

static void impossible_sequences_are_refused(void **state) {
    hst_ctx *c = *state;
    hst_arange_from(c, hst_int(0), hst_int(5), hst_int(0), HST_I64);
    expect_error(c, HST_ERR_ARGUMENT, "do not lead");
    hst_arange(c, hst_int(-1), HST_I64);
    expect_error(c, HST_ERR_ARGUMENT, "do not lead");
    hst_arange(c, hst_float(INFINITY), HST_F32);
    expect_error(c, HST_ERR_ARGUMENT, "do not lead");
    hst_arange_from(c, hst_int(INT64_MIN), hst_int(INT64_MAX), hst_int(1), HST_I64);
    expect_error(c, HST_ERR_SHAPE, "arange");
    hst_linspace(c, hst_int(0), hst_int(1), -1, HST_F32);
    expect_error(c, HST_ERR_ARGUMENT, "steps");
    hst_eye(c, INT64_C(1) << 40, HST_F32);
    expect_error(c, HST_ERR_SHAPE, "eye");
}

/* Casts 37 copies of an f32, so that whole vectors and a tail are both met, with this stride. */
static uint16_t narrowed_bits(hst_ctx *c, uint32_t bits, hst_dtype dtype, int64_t stride) {
    uint32_t wide[2 * 37];
    for (int i = 0; i < 2 * 37; i++) {
        wide[i] = bits;
    }
    hst_tensor *x = hst_tensor_wrap(c, wide, HST_F32, (int64_t[]){37}, &stride, 1, NULL, NULL);
    uint16_t narrow[37];
    assert_int_equal(hst_tensor_read(c, hst_to(c, x, dtype), narrow, 37, dtype), HST_OK);
    assert_memory_equal(narrow, narrow + 1, 36 * sizeof *narrow);
    return narrow[0];
}

static void a_cast_rounds_ties_to_even_and_keeps_subnormals_and_nans(void **state) {
    hst_ctx *c = *state;
    for (int64_t stride = 0; stride <= 2; stride++) {
        assert_int_equal(narrowed_bits(c, 0x3F801000, HST_F16, stride), 0x3C00); /* 1 + 2^-11 */
        assert_int_equal(narrowed_bits(c, 0x38000000, HST_F16, stride), 0x0200); /* 2^-15 */
        assert_true((narrowed_bits(c, 0x7F800001, HST_BF16, stride) & 0x7FFF) > 0x7F80);
        assert_true((narrowed_bits(c, 0x7F800001, HST_F16, stride) & 0x7FFF) > 0x7C00);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(masked_fill_keeps_a_finite_number_finite),
        CONTEXT_TEST(an_f16_tensor_takes_an_f32_addend_in_f32),
        CONTEXT_TEST(a_comparison_rounds_its_number_to_the_tensors_type),
        CONTEXT_TEST(rounded_division_follows_python),
        CONTEXT_TEST(integer_division_by_zero_writes_nothing),
        CONTEXT_TEST(the_gradient_of_a_small_f16_divisor_does_not_overflow_on_the_way),
        CONTEXT_TEST(powers_have_finite_gradients_at_zero),
        CONTEXT_TEST(integer_powers_are_exact),
        CONTEXT_TEST(ties_share_a_gradient_and_fixed_bounds_stop_it),
        CONTEXT_TEST(nan_passes_through_every_activation),
        CONTEXT_TEST(gelu_keeps_its_relative_accuracy_in_the_negative_tail),
        CONTEXT_TEST(nan_to_num_takes_its_defaults_from_the_type),
        CONTEXT_TEST(a_transposed_copy_keeps_every_bit),
        CONTEXT_TEST(bad_operands_are_refused),
        CONTEXT_TEST(sequences_are_exact_where_doubles_are_not),
        CONTEXT_TEST(impossible_sequences_are_refused),
        CONTEXT_TEST(a_cast_rounds_ties_to_even_and_keeps_subnormals_and_nans),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
