/* The routes, launches and faults of CUDA's pointwise, foreach and joining kernels. */
#include "gpu.h"

enum {
    MANY = 1000,
    LONG = 20011, /* several blocks of a list's launch, and a tail */
};

/* Views of `flat` that follow one another, so that most are not aligned. The first is long, and
 * some are empty. */
static void cut_up(hst_ctx *c, hst_tensor *flat, hst_tensor **pieces, int64_t count) {
    for (int64_t i = 0, start = 0; i < count; i++) {
        int64_t length = i == 0 ? LONG : i % 19;
        pieces[i] = hst_narrow(c, flat, 0, start, length);
        start += length;
    }
}

static void a_list_of_a_thousand_tensors_takes_two_launches(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = random_tensor(c, HST_BF16, SIZES(LONG + 10 * MANY));
    hst_tensor *y = random_tensor(c, HST_BF16, SIZES(LONG + 10 * MANY));
    hst_tensor *flats[] = {x, on_gpu(c, x)};
    hst_tensor *factors[] = {y, on_gpu(c, y)};
    int64_t before = counted(c, "launches");
    for (int side = 0; side < 2; side++) {
        hst_tensor *xs[MANY], *ys[MANY];
        cut_up(c, flats[side], xs, MANY);
        cut_up(c, factors[side], ys, MANY);
        hst_foreach_mul_(c, xs, MANY, ys, MANY);
    }
    assert_int_equal(counted(c, "launches") - before, 2);
    assert_true(same_bits(c, flats[1], flats[0]));
}

static void each_tensor_of_a_long_list_gets_its_own_number(void **state) {
    hst_ctx *c = *state;
    enum {
        COUNT = 1500 /* more than one launch of any of these holds */
    };
    static hst_tensor *xs[COUNT], *ys[COUNT];
    static hst_scalar numbers[COUNT];
    for (int i = 0; i < COUNT; i++) {
        numbers[i] = hst_int(i);
    }
    hst_tensor *x = hst_zeros(c, SIZES(LONG + 10 * COUNT), HST_I32);
    hst_tensor *sources[] = {x, on_gpu(c, x)};
    hst_tensor *copies[] = {hst_clone(c, x), on_gpu(c, x)};
    int64_t before = counted(c, "launches");
    for (int side = 0; side < 2; side++) {
        cut_up(c, sources[side], xs, COUNT);
        cut_up(c, copies[side], ys, COUNT);
        hst_foreach_fill_scalar_list_(c, xs, COUNT, numbers, COUNT);
        hst_foreach_copy_(c, ys, COUNT, xs, COUNT);
        hst_foreach_add_scalar_list_(c, ys, COUNT, numbers, COUNT);
    }
    assert_int_equal(counted(c, "launches") - before, 2 + 2 + 3);
    assert_true(same_bits(c, copies[1], copies[0]));
}

static void a_list_of_exponents_takes_a_launch_for_each_formula(void **state) {
    hst_ctx *c = *state;
    const hst_scalar exponents[] = {hst_int(2), hst_float(0.5), hst_int(2), hst_int(0)};
    hst_tensor *xs[4];
    for (int i = 0; i < 4; i++) {
        xs[i] = on_gpu(c, VECTOR(c, HST_F32, 4, 9));
    }
    int64_t before = counted(c, "launches");
    hst_foreach_pow_scalar_list_(c, xs, 4, exponents, 4);
    assert_int_equal(counted(c, "launches") - before, 3);
    expect_elements(c, hst_cat(c, xs, 4, 0), 16, 81, 2, 3, 16, 81, 1, 1);
}

static void mixed_types_and_broadcasts_take_one_launch(void **state) {
    hst_ctx *c = *state;
    const hst_dtype dtypes[] = {HST_F32, HST_F16, HST_BF16, HST_BOOL};
    for (int pair = 0; pair < 16; pair++) {
        /* Rows of 24 are all aligned, and those of 21 seldom. */
        for (int64_t width = 21; width <= 24; width += 3) {
            hst_tensor *x = hst_relu(c, random_tensor(c, HST_F32, SIZES(2, 9, width)));
            hst_tensor *others[] = {random_tensor(c, HST_F32, SIZES(9, width)),
                                    random_tensor(c, HST_F32, SIZES(9, 1))};
            x = hst_to(c, x, dtypes[pair / 4]);
            for (int i = 0; i < 2; i++) {
                hst_tensor *y = hst_to(c, hst_relu(c, others[i]), dtypes[pair % 4]);
                hst_tensor *a = on_gpu(c, x), *b = on_gpu(c, y);
                int64_t before = counted(c, "launches");
                hst_tensor *sum = hst_add(c, a, b);
                hst_tensor *is_less = hst_lt(c, a, b);
                assert_int_equal(counted(c, "launches") - before, 2);
                assert_true(same_bits(c, sum, hst_add(c, x, y)));
                assert_true(same_bits(c, is_less, hst_lt(c, x, y)));
            }
        }
    }
}

static void a_comparison_rounds_a_number_or_a_lone_element_first(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = on_gpu(c, VECTOR(c, HST_F16, 0.1, 0.2, 0, 0, 0, 0, 0, 0.1));
    hst_tensor *tenth = on_gpu(c, hst_full(c, NULL, 0, hst_float(0.1), HST_F64));
    expect_elements(c, hst_eq_scalar(c, x, hst_float(0.1)), 1, 0, 0, 0, 0, 0, 0, 1);
    expect_elements(c, hst_eq(c, x, tenth), 1, 0, 0, 0, 0, 0, 0, 1);
}

static void masked_fill_keeps_a_finite_value_finite(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = on_gpu(c, VECTOR(c, HST_F16, 1, 2));
    hst_tensor *mask = on_gpu(c, VECTOR(c, HST_BOOL, 0, 1));
    hst_tensor *value = on_gpu(c, hst_full(c, NULL, 0, hst_float(-1e300), HST_F64));
    expect_elements(c, hst_masked_fill(c, x, mask, hst_float(-1e9)), 1, -65504);
    expect_elements(c, hst_masked_fill_tensor(c, x, mask, value), 1, -65504);
    expect_elements(c, hst_masked_fill(c, x, mask, hst_float(-INFINITY)), 1, -INFINITY);
}

/* As the gradients of queries, keys and values arrive: [batch, head, token, width], transposed. */
static void strided_inputs_are_joined_in_one_launch(void **state) {
    hst_ctx *c = *state;
    hst_tensor *hosts[3], *parts[3];
    for (int i = 0; i < 3; i++) {
        hst_tensor *part = random_tensor(c, HST_BF16, SIZES(2, 3, 90, 16));
        hosts[i] = hst_transpose(c, part, 1, 2);
        parts[i] = hst_transpose(c, on_gpu(c, part), 1, 2);
    }
    int64_t before = counted(c, "launches");
    hst_tensor *joined = hst_cat(c, parts, 3, 2);
    assert_int_equal(counted(c, "launches") - before, 1);
    assert_true(same_bits(c, joined, hst_cat(c, hosts, 3, 2)));
}

static void more_inputs_than_a_launch_holds_are_joined_in_order(void **state) {
    hst_ctx *c = *state;
    hst_tensor *flat = random_tensor(c, HST_F32, SIZES(LONG + 2000));
    hst_tensor *parts[200];
    cut_up(c, on_gpu(c, flat), parts, 200);
    int64_t before = counted(c, "launches");
    hst_tensor *joined = hst_cat(c, parts, 200, 0);
    assert_int_equal(counted(c, "launches") - before, 2);
    assert_true(same_bits(c, joined, hst_narrow(c, flat, 0, 0, hst_tensor_size(c, joined, 0))));
}

static void integers_are_converted_as_they_are_joined(void **state) {
    hst_ctx *c = *state;
    hst_tensor *parts[] = {on_gpu(c, VECTOR(c, HST_I32, -3, 7)),
                           on_gpu(c, VECTOR(c, HST_F16, 0.5))};
    expect_elements(c, hst_cat(c, parts, 2, 0), -3, 7, 0.5);
}

static void a_zero_divisor_halts_updates_but_not_fills_or_copies(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = on_gpu(c, VECTOR(c, HST_I64, 6, 8));
    hst_tensor *divisors = on_gpu(c, VECTOR(c, HST_I64, 2, 0));
    hst_tensor *filled = hst_clone(c, x), *copied = hst_clone(c, x);
    hst_floor_divide_scalar_(c, x, hst_int(0));
    expect_error(c, HST_ERR_ARGUMENT, "integers cannot be divided by zero");

    hst_floor_divide_(c, x, divisors);
    hst_tensor *rests = hst_remainder(c, x, divisors);
    hst_foreach_add_scalar_(c, &x, 1, hst_int(1));
    hst_foreach_fill_scalar_(c, &filled, 1, hst_int(5));
    hst_foreach_copy_(c, &copied, 1, &divisors, 1);
    expect_ok(c);
    hst_device_synchronize(c, gpu(c));
    expect_error(c, HST_ERR_ARGUMENT, "integers cannot be divided by zero");
    expect_elements(c, x, 6, 8);
    expect_elements(c, rests, 0, 0);
    expect_elements(c, filled, 5, 5);
    expect_elements(c, copied, 2, 0);
}

static void a_probability_out_of_range_is_a_fault(void **state) {
    hst_ctx *c = *state;
    hst_tensor *good = on_gpu(c, VECTOR(c, HST_F32, 0.5, 1));
    hst_tensor *bad = on_gpu(c, VECTOR(c, HST_F32, 0.5, 1.5));
    hst_bernoulli(c, bad);
    hst_device_synchronize(c, gpu(c));
    expect_error(c, HST_ERR_ARGUMENT, "from 0 to 1, but element 1 is not");
    hst_binary_cross_entropy(c, bad, good);
    hst_device_synchronize(c, gpu(c));
    expect_error(c, HST_ERR_ARGUMENT, "input has elements outside [0, 1]");
    hst_binary_cross_entropy(c, good, bad);
    hst_device_synchronize(c, gpu(c));
    expect_error(c, HST_ERR_ARGUMENT, "target has elements outside [0, 1]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(a_list_of_a_thousand_tensors_takes_two_launches),
        CONTEXT_TEST(each_tensor_of_a_long_list_gets_its_own_number),
        CONTEXT_TEST(a_list_of_exponents_takes_a_launch_for_each_formula),
        CONTEXT_TEST(mixed_types_and_broadcasts_take_one_launch),
        CONTEXT_TEST(a_comparison_rounds_a_number_or_a_lone_element_first),
        CONTEXT_TEST(masked_fill_keeps_a_finite_value_finite),
        CONTEXT_TEST(strided_inputs_are_joined_in_one_launch),
        CONTEXT_TEST(more_inputs_than_a_launch_holds_are_joined_in_order),
        CONTEXT_TEST(integers_are_converted_as_they_are_joined),
        CONTEXT_TEST(a_zero_divisor_halts_updates_but_not_fills_or_copies),
        CONTEXT_TEST(a_probability_out_of_range_is_a_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
