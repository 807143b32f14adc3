/* The distributions of the draws, of dropout and of the initializers. Seeds are fixed, and each
 * bound is one that a true sample passes all but about once in a million times. */
#include "support/check.h"

#include <stdlib.h>

enum {
    DRAWS = 100003
};

static double *elements_of(hst_ctx *c, hst_tensor *tensor) {
    double *elements = hst_tensor_data(c, hst_clone(c, hst_to(c, tensor, HST_F64)));
    expect_ok(c);
    return elements;
}

static double mean_of(hst_ctx *c, hst_tensor *tensor) {
    return hst_item(c, hst_mean(c, hst_to(c, tensor, HST_F64)));
}

static void expect_share(hst_ctx *c, hst_tensor *flags, double p) {
    double count = (double)hst_tensor_count(c, flags);
    expect_near(mean_of(c, flags), p, 5 * sqrt(p * (1 - p) / count));
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double normal_tail(double z) {
    return erfc(z / M_SQRT2) / 2;
}

/* Kolmogorov and Smirnov's test against the standard normal distribution cut to [low, high]. */
static void expect_normal(hst_ctx *c, hst_tensor *draws, double low, double high) {
    double *z = elements_of(c, draws);
    qsort(z, DRAWS, sizeof *z, ascending);
    assert_true(z[0] >= low && z[DRAWS - 1] <= high);
    double mass = normal_tail(low) - normal_tail(high);
    for (int i = 0; i < DRAWS; i++) {
        expect_near((normal_tail(low) - normal_tail(z[i])) / mass, (i + 0.5) / DRAWS,
                    2.7 / sqrt(DRAWS));
    }
}

static void normal_draws_are_normal_and_neighbours_independent(void **state) {
    hst_ctx *c = *state;
    const hst_dtype dtypes[] = {HST_F32, HST_F16, HST_F64};
    for (int i = 0; i < 3; i++) {
        hst_tensor *z = hst_randn(c, SIZES(DRAWS), dtypes[i]);
        expect_normal(c, z, -INFINITY, INFINITY);
        hst_tensor *squares = hst_sub_scalar(c, hst_square(c, hst_to(c, z, HST_F64)), hst_int(1));
        hst_tensor *products = hst_mul(c, hst_narrow(c, squares, 0, 0, DRAWS - 1),
                                       hst_narrow(c, squares, 0, 1, DRAWS - 1));
        expect_near(mean_of(c, products), 0, 5 * 2 / sqrt(DRAWS));

        hst_normal_(c, z, 3, 2);
        expect_normal(c, hst_div_scalar(c, hst_sub_scalar(c, z, hst_int(3)), hst_int(2)), -INFINITY,
                      INFINITY);
    }
}

static hst_tensor *truncated(hst_ctx *c, hst_dtype dtype, double mean, double a, double b) {
    hst_trunc_normal_options options;
    hst_trunc_normal_options_init(&options, sizeof options);
    options.mean = mean;
    options.std = 2;
    options.a = a;
    options.b = b;
    hst_tensor *draws = hst_empty(c, SIZES(DRAWS), dtype);
    hst_trunc_normal_with_(c, draws, &options);
    return draws;
}

static void truncated_draws_are_right_in_the_middle_and_in_the_tails(void **state) {
    hst_ctx *c = *state;
    const double ranges[][2] = {{-2, 2}, {-0.5, 0.25}, {0.5, INFINITY},
                                {9, 10}, {6, 6.125},   {-4, -3}};
    for (int i = 0; i < 6; i++) {
        hst_tensor *draws =
            truncated(c, i % 2 ? HST_F64 : HST_F32, 4, 4 + 2 * ranges[i][0], 4 + 2 * ranges[i][1]);
        expect_normal(c, hst_div_scalar(c, hst_sub_scalar(c, draws, hst_int(4)), hst_int(2)),
                      ranges[i][0], ranges[i][1]);
    }
    expect_share(c, hst_eq_scalar(c, truncated(c, HST_F32, 0, 3, 3), hst_int(3)), 1);
    truncated(c, HST_F32, 0, 2, 1);
    expect_error(c, HST_ERR_ARGUMENT, "nothing from 2 to 1");
}

static void integers_are_drawn_evenly(void **state) {
    hst_ctx *c = *state;
    hst_tensor *draws = hst_randint_from(c, -2, 5, SIZES(DRAWS));
    for (int value = -3; value <= 5; value++) {
        expect_share(c, hst_eq_scalar(c, draws, hst_int(value)),
                     value >= -2 && value < 5 ? 1.0 / 7 : 0);
    }
    /* A plain remainder would put half of these in the first third of the range. */
    hst_random_from_(c, draws, INT64_MIN, &(int64_t){INT64_C(1) << 62});
    expect_share(c, hst_lt_scalar(c, draws, hst_int(-(INT64_C(1) << 62))), 1.0 / 3);
    hst_random_from_(c, draws, INT64_MIN, NULL);
    expect_share(c, hst_lt_scalar(c, draws, hst_int(0)), 0.5);

    hst_tensor *halves = hst_empty(c, SIZES(DRAWS), HST_BF16);
    hst_random_(c, halves);
    expect_share(c, hst_ge_scalar(c, halves, hst_int(256)), 1.0 / 257);
}

static void bernoulli_draws_have_their_probability(void **state) {
    hst_ctx *c = *state;
    const double chances[] = {0, 0.125, 1};
    for (int i = 0; i < 3; i++) {
        for (hst_dtype dtype = HST_F32; dtype <= HST_BOOL; dtype++) {
            hst_tensor *flags = hst_empty(c, SIZES(DRAWS), dtype);
            hst_bernoulli_float_(c, flags, chances[i]);
            expect_share(c, flags, chances[i]);
            hst_bernoulli_tensor_(c, flags, VECTOR(c, dtype % (HST_F64 + 1), chances[2 - i]));
            expect_share(c, flags, chances[2 - i]);
        }
    }
}

static void multinomial_follows_its_weights(void **state) {
    hst_ctx *c = *state;
    const double weights[] = {1, 0, 4, 2, 1};
    hst_tensor *row = make_vector(c, HST_BF16, weights, 5);
    hst_tensor *draws = hst_multinomial(c, row, DRAWS, true);
    for (int i = 0; i < 5; i++) {
        expect_share(c, hst_eq_scalar(c, draws, hst_int(i)), weights[i] / 8);
    }

    hst_tensor *orders = hst_multinomial(c, hst_expand(c, row, SIZES(DRAWS, 5)), 4, false);
    for (int first = 0; first < 5; first++) {
        for (int second = 0; second < 5; second++) {
            hst_tensor *matches =
                hst_logical_and(c, hst_eq_scalar(c, hst_select(c, orders, 1, 0), hst_int(first)),
                                hst_eq_scalar(c, hst_select(c, orders, 1, 1), hst_int(second)));
            double p = weights[first] / 8 * weights[second] / (8 - weights[first]);
            expect_share(c, matches, first == second ? 0 : p);
        }
    }
    for (int i = 0; i < 5; i++) {
        expect_near(mean_of(c, hst_eq_scalar(c, orders, hst_int(i))), weights[i] > 0 ? 0.25 : 0,
                    1e-12);
    }
}

static void dropout_scales_what_it_keeps_and_saves_a_byte_each(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = as_leaf(c, hst_ones(c, SIZES(DRAWS), HST_F32));
    int64_t bytes_before = live_bytes();
    hst_tensor *y = hst_dropout(c, x, 0.75, true);
    assert_in_range(live_bytes() - bytes_before, 5 * DRAWS, 6 * DRAWS - 1);
    expect_share(c, hst_eq_scalar(c, y, hst_int(4)), 0.25);
    expect_share(c, hst_eq_scalar(c, y, hst_int(0)), 0.75);
    hst_backward(c, hst_sum(c, y));
    assert_true(same_bits(c, hst_grad(c, x), y));
    assert_false(same_bits(c, hst_dropout(c, x, 0.75, true), y));
    assert_true(same_bits(c, hst_dropout(c, x, 0.75, false), x));
}

/* The mean square of normal draws has a relative variance of 2 / n, and that of uniform ones less.
 */
static void expect_variance(hst_ctx *c, hst_tensor *weight, double variance) {
    double count = (double)hst_tensor_count(c, weight);
    expect_near(mean_of(c, hst_square(c, weight)), variance, 5 * variance * sqrt(2 / count));
    assert_true(hst_is_leaf(c, weight) && hst_grad_enabled(c));
}

static void initializers_scale_by_the_fans_of_a_parameter(void **state) {
    hst_ctx *c = *state;
    hst_tensor *weight = as_leaf(c, hst_empty(c, SIZES(200, 50, 3, 3), HST_F32));
    hst_kaiming_normal_(c, weight);
    expect_variance(c, weight, 2.0 / 450);
    hst_xavier_normal_(c, weight);
    expect_variance(c, weight, 2.0 / (450 + 1800));
    hst_xavier_uniform_(c, weight);
    expect_variance(c, weight, 2.0 / (450 + 1800));

    hst_kaiming_uniform_options options;
    hst_kaiming_uniform_options_init(&options, sizeof options);
    options.a = sqrt(5);
    hst_kaiming_uniform_with_(c, weight, &options);
    expect_variance(c, weight, 1.0 / 3 / 450);
    expect_share(c, hst_le_scalar(c, hst_abs(c, weight), hst_float(1 / sqrt(450))), 1);
    options.mode = "fan_out";
    options.nonlinearity = "tanh";
    hst_kaiming_uniform_with_(c, weight, &options);
    expect_variance(c, weight, 25.0 / 9 / 1800);

    options.nonlinearity = "swish";
    hst_kaiming_uniform_with_(c, weight, &options);
    expect_error(c, HST_ERR_ARGUMENT, "swish");
    options.mode = "fan";
    hst_kaiming_uniform_with_(c, weight, &options);
    expect_error(c, HST_ERR_ARGUMENT, "mode");
    hst_xavier_normal_(c, VECTOR(c, HST_F32, 1));
    expect_error(c, HST_ERR_SHAPE, "2 dimensions");
}

static void bad_parameters_are_refused(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = VECTOR(c, HST_F16, 1, 2);
    hst_normal_(c, x, 0, -1);
    expect_error(c, HST_ERR_ARGUMENT, "std");
    hst_randn(c, SIZES(2), HST_I64);
    expect_error(c, HST_ERR_TYPE, "i64");
    hst_randint(c, 0, SIZES(2));
    expect_error(c, HST_ERR_ARGUMENT, "is empty");
    hst_random_to_(c, x, 2050);
    expect_error(c, HST_ERR_ARGUMENT, "from -2048 to 2048");
    hst_bernoulli_float_(c, x, NAN);
    expect_error(c, HST_ERR_ARGUMENT, "p must be");
    hst_bernoulli_tensor_(c, x, x);
    expect_error(c, HST_ERR_ARGUMENT, "element 1 is 2");
    hst_bernoulli(c, hst_linspace(c, hst_int(-1), hst_int(1), 100, HST_F32));
    expect_error(c, HST_ERR_ARGUMENT, "element 0 is -1");
    hst_dropout(c, x, 1.5, false);
    expect_error(c, HST_ERR_ARGUMENT, "p must be");
    expect_elements(c, x, 1, 2);
}

static void bad_weights_are_refused(void **state) {
    hst_ctx *c = *state;
    hst_multinomial(c, VECTOR(c, HST_F32, 1, -1), 1, true);
    expect_error(c, HST_ERR_ARGUMENT, "weight 1 of row 0 is -1");
    hst_multinomial(c, VECTOR(c, HST_F16, NAN, 1), 1, true);
    expect_error(c, HST_ERR_ARGUMENT, "weight 0 of row 0");
    hst_multinomial(c, VECTOR(c, HST_F32, 0, 0), 1, true);
    expect_error(c, HST_ERR_ARGUMENT, "sum to 0");
    hst_multinomial(c, VECTOR(c, HST_F32, 0, 1), 2, false);
    expect_error(c, HST_ERR_ARGUMENT, "1 positive weights");
    hst_multinomial(c, VECTOR(c, HST_F32, 1, 1), 3, false);
    expect_error(c, HST_ERR_ARGUMENT, "too short");
    hst_multinomial(c, VECTOR(c, HST_F32, 1, 1), 0, true);
    expect_error(c, HST_ERR_ARGUMENT, "num_samples");
    hst_multinomial(c, hst_ones(c, SIZES(2, 0), HST_F32), 1, true);
    expect_error(c, HST_ERR_SHAPE, "row of weights");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(normal_draws_are_normal_and_neighbours_independent),
        CONTEXT_TEST(truncated_draws_are_right_in_the_middle_and_in_the_tails),
        CONTEXT_TEST(integers_are_drawn_evenly),
        CONTEXT_TEST(bernoulli_draws_have_their_probability),
        CONTEXT_TEST(multinomial_follows_its_weights),
        CONTEXT_TEST(dropout_scales_what_it_keeps_and_saves_a_byte_each),
        CONTEXT_TEST(initializers_scale_by_the_fans_of_a_parameter),
        CONTEXT_TEST(bad_parameters_are_refused),
        CONTEXT_TEST(bad_weights_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
