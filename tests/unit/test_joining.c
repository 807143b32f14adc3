/* Joining, repeating and padding: types, copies and errors. */
#include "support/check.h"

static hst_tensor *pad_by(hst_ctx *c, hst_tensor *x, const char *mode, int64_t before,
                          int64_t after) {
    hst_pad_options options;
    hst_pad_options_init(&options, sizeof options);
    options.mode = mode;
    return hst_pad_with(c, x, SIZES(before, after), &options);
}

static void cat_promotes_and_each_gradient_has_its_own_type(void **state) {
    hst_ctx *c = *state;
    hst_tensor *parts[] = {as_leaf(c, VECTOR(c, HST_F16, 1)), as_leaf(c, VECTOR(c, HST_BF16, 2, 3)),
                           VECTOR(c, HST_I64, 4)};
    hst_autocast_begin(c, HST_F16);
    hst_tensor *joined = hst_cat(c, parts, 3, 0);
    assert_int_equal(hst_tensor_dtype(c, joined), HST_F32);
    hst_backward(c, hst_sum(c, hst_mul(c, joined, joined)));
    expect_elements(c, hst_grad(c, parts[1]), 4, 6);
    assert_int_equal(hst_tensor_dtype(c, hst_grad(c, parts[1])), HST_BF16);
}

static void an_op_that_changes_nothing_still_makes_a_copy(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = VECTOR(c, HST_F32, 1, 2);
    hst_tensor *copies[] = {hst_cat(c, &x, 1, 0),
                            hst_repeat(c, x, SIZES(1)),
                            hst_repeat_interleave(c, x, 1, NULL),
                            hst_roll(c, x, SIZES(2), NULL, 0),
                            hst_pad(c, x, SIZES(0, 0)),
                            pad_by(c, x, "reflect", 0, 0)};
    hst_fill_(c, x, hst_int(0));
    for (size_t i = 0; i < sizeof copies / sizeof(void *); i++) {
        expect_elements(c, copies[i], 1, 2);
    }
}

static void each_mode_pads_and_crops(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = VECTOR(c, HST_F32, 1, 2, 3, 4);
    expect_elements(c, pad_by(c, x, "constant", 2, -1), 0, 0, 1, 2, 3);
    expect_elements(c, pad_by(c, x, "reflect", 3, -1), 4, 3, 2, 1, 2, 3);
    expect_elements(c, pad_by(c, x, "replicate", -3, 2), 4, 4, 4);
    expect_elements(c, pad_by(c, x, "circular", 2, -1), 2, 3, 1, 2, 3);
}

static void sizes_that_do_not_fit_are_named(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = hst_zeros(c, SIZES(2, 3), HST_F32);
    hst_tensor *unequal[] = {x, hst_t(c, x)};
    hst_cat(c, unequal, 2, 0);
    expect_error(c, HST_ERR_SHAPE, "tensor 1, f32[3, 2], may differ only in dimension 0");
    hst_stack(c, unequal, 2, 0);
    expect_error(c, HST_ERR_SHAPE, "must have equal sizes");
    hst_cat(c, NULL, 0, 0);
    expect_error(c, HST_ERR_ARGUMENT, "tensors is empty");
    hst_repeat(c, x, SIZES(2));
    expect_error(c, HST_ERR_ARGUMENT, "must hold from 2");
    hst_repeat(c, x, SIZES(1, -1));
    expect_error(c, HST_ERR_ARGUMENT, "must not be negative");
    hst_repeat_interleave(c, x, INT64_MAX, NULL);
    expect_error(c, HST_ERR_SHAPE, "overflow");
    hst_roll(c, x, SIZES(1, 2), SIZES(0));
    expect_error(c, HST_ERR_ARGUMENT, "one number for each of dims");
    hst_outer(c, x, x);
    expect_error(c, HST_ERR_SHAPE, "must be vectors");
    hst_flip(c, x, SIZES(0, -2));
    expect_error(c, HST_ERR_ARGUMENT, "twice");
    hst_tril(c, hst_select(c, x, 0, 0), 0);
    expect_error(c, HST_ERR_SHAPE, "two dimensions or more");
}

static void bad_padding_is_named(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = VECTOR(c, HST_F32, 1, 2, 3);
    hst_pad(c, x, SIZES(1));
    expect_error(c, HST_ERR_ARGUMENT, "must hold two numbers");
    hst_pad(c, x, SIZES(-2, -2));
    expect_error(c, HST_ERR_SHAPE, "crops more than f32[3] has");
    hst_pad(c, x, SIZES(INT64_MIN, INT64_MAX));
    expect_error(c, HST_ERR_SHAPE, "crops more");
    hst_pad(c, x, SIZES(INT64_MAX, 1));
    expect_error(c, HST_ERR_SHAPE, "overflows");
    pad_by(c, x, "reflect", 0, 3);
    expect_error(c, HST_ERR_SHAPE, "size 3 is too short for reflect padding of 3");
    pad_by(c, x, "circular", 4, 0);
    expect_error(c, HST_ERR_SHAPE, "too short for circular");
    pad_by(c, x, "mirror", 1, 1);
    expect_error(c, HST_ERR_ARGUMENT, "but is \"mirror\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(cat_promotes_and_each_gradient_has_its_own_type),
        CONTEXT_TEST(an_op_that_changes_nothing_still_makes_a_copy),
        CONTEXT_TEST(each_mode_pads_and_crops),
        CONTEXT_TEST(sizes_that_do_not_fit_are_named),
        CONTEXT_TEST(bad_padding_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
