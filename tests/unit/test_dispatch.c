/* What every op call shares: arguments, the three forms and overlap. */
#include "support/check.h"

static hst_value boxed(hst_tensor *tensor) {
    return (hst_value){.kind = HST_KIND_TENSOR, .as.tensor = tensor};
}

static void every_listed_op_is_found_by_its_name(void **state) {
    hst_ctx *c = *state;
    for (int64_t i = 0; i < hst_op_count(); i++) {
        assert_ptr_equal(hst_op_find(c, hst_op_name(hst_op_at(i))), hst_op_at(i));
    }
    assert_null(hst_op_at(hst_op_count()));
    hst_op_find(c, "add");
    expect_error(c, HST_ERR_NOT_FOUND, "add.Tensor");
    hst_op_find(c, "absent");
    expect_error(c, HST_ERR_NOT_FOUND, "no op \"absent\"");
}

static void a_call_by_name_takes_defaults_and_checks_kinds(void **state) {
    hst_ctx *c = *state;
    const hst_op *add = hst_op_find(c, "add.Tensor");
    hst_value arguments[] = {boxed(VECTOR(c, HST_F32, 1, 2)),
                             boxed(VECTOR(c, HST_F32, 10)),
                             {.kind = HST_KIND_INT, .as.integer = 3}};
    hst_value result;
    hst_op_call(c, add, arguments, 2, &result, 1);
    expect_elements(c, result.as.tensor, 11, 12);
    hst_op_call(c, add, arguments, 3, &result, 1);
    expect_elements(c, result.as.tensor, 31, 32);
    hst_op_call(c, add, arguments, 1, &result, 1);
    expect_error(c, HST_ERR_ARGUMENT, "other is missing");
    hst_op_call(c, add, arguments, 2, NULL, 0);
    expect_error(c, HST_ERR_ARGUMENT, "room for 1");
    hst_op_call(c, add, arguments + 1, 2, &result, 1);
    expect_error(c, HST_ERR_TYPE, "add: other must be a tensor, but is an int");
    assert_int_equal(result.kind, HST_KIND_NONE);
}

static void errors_name_the_op_the_argument_and_the_shapes(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = hst_zeros(c, SIZES(2, 3), HST_F32);
    hst_linear(c, x, hst_zeros(c, SIZES(4, 5), HST_F32), NULL);
    expect_error(c, HST_ERR_SHAPE, "linear: input is f32[2, 3], but weight, f32[4, 5]");
    hst_mm(c, x, hst_zeros(c, SIZES(3, 2), HST_F16));
    expect_error(c, HST_ERR_TYPE, "mm: self is f32[2, 3] and mat2 is f16[3, 2]");
}

static void out_resizes_but_needs_the_exact_type(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = VECTOR(c, HST_F32, -1, 2, 3);
    hst_tensor *out = VECTOR(c, HST_F32, 7);
    hst_relu_out(c, x, out);
    expect_elements(c, out, 0, 2, 3);
    hst_relu_out(c, x, VECTOR(c, HST_F64, 0, 0, 0));
    expect_error(c, HST_ERR_TYPE, "out, f64[3]");
}

static void out_never_resizes_a_tensor_that_others_are_tied_to(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = VECTOR(c, HST_F32, 1, 2, 3);
    hst_tensor *base = VECTOR(c, HST_F32, 7, 8);
    hst_tensor *tied[] = {base, hst_narrow(c, base, 0, 0, 1), hst_narrow(c, base, 0, 0, 0),
                          hst_detach(c, base), LEAF(c, 1)};
    hst_no_grad_begin(c);
    for (size_t i = 0; i < sizeof tied / sizeof(void *); i++) {
        hst_relu_out(c, x, tied[i]);
        expect_error(c, HST_ERR_SHAPE, "the result is f32[3]");
    }
}

static void a_failed_in_place_call_changes_nothing(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = VECTOR(c, HST_I32, 1, 2);
    hst_add_(c, x, hst_zeros(c, SIZES(2, 2), HST_I32));
    expect_error(c, HST_ERR_SHAPE, "i32[2, 2]");
    hst_add_(c, x, VECTOR(c, HST_F32, 1, 1));
    expect_error(c, HST_ERR_TYPE, "self, i32[2]");
    hst_index_add_(c, x, 0, VECTOR(c, HST_I64, 0, 2), VECTOR(c, HST_I32, 5, 5));
    expect_error(c, HST_ERR_INDEX, "index_add_");
    hst_fill_(c, hst_expand(c, x, SIZES(2, 2)), hst_int(0));
    expect_error(c, HST_ERR_ARGUMENT, "share one place");
    expect_elements(c, x, 1, 2);
}

static void overlapping_inputs_are_read_before_they_are_written(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = VECTOR(c, HST_F32, 1, 2, 3, 4);
    hst_add_(c, hst_narrow(c, x, 0, 1, 3), hst_narrow(c, x, 0, 0, 3));
    expect_elements(c, x, 1, 3, 5, 7);
    hst_tensor *square = hst_view(c, x, SIZES(2, 2));
    hst_copy_(c, square, hst_transpose(c, square, 0, 1));
    expect_elements(c, x, 1, 5, 3, 7);
    hst_mm_out(c, square, square, square);
    expect_elements(c, x, 16, 40, 24, 64);
}

/* Rounded to f16 first, the addend would be 2^-11, and the tie would go down to 1. */
static void f16_plus_f32_in_place_is_computed_in_f32(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = VECTOR(c, HST_F16, 1);
    hst_add_(c, x, VECTOR(c, HST_F32, 0x1p-11 + 0x1p-23));
    assert_int_equal(hst_tensor_dtype(c, x), HST_F16);
    expect_elements(c, x, 1 + 0x1p-10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(every_listed_op_is_found_by_its_name),
        CONTEXT_TEST(a_call_by_name_takes_defaults_and_checks_kinds),
        CONTEXT_TEST(errors_name_the_op_the_argument_and_the_shapes),
        CONTEXT_TEST(out_resizes_but_needs_the_exact_type),
        CONTEXT_TEST(out_never_resizes_a_tensor_that_others_are_tied_to),
        CONTEXT_TEST(a_failed_in_place_call_changes_nothing),
        CONTEXT_TEST(overlapping_inputs_are_read_before_they_are_written),
        CONTEXT_TEST(f16_plus_f32_in_place_is_computed_in_f32),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
