/* The gradient scaler, explicit and wrapping. */
#include "support/check.h"

/* One weight, at 0, under its own optimizer. */
struct rig {
    hst_tensor *w;
    hst_optim *optim;
};

static struct rig make_rig(hst_ctx *c, hst_dtype dtype) {
    hst_tensor *w = as_leaf(c, VECTOR(c, dtype, 0));
    return (struct rig){w, hst_optim_adamw(c, list_of(c, w), 0.125)};
}

static hst_scaler_options options_with(double scale, int64_t interval) {
    hst_scaler_options options;
    hst_scaler_options_init(&options, sizeof options);
    options.init_scale = scale;
    options.growth_interval = interval;
    return options;
}

static hst_scaler *make_scaler(hst_ctx *c, double scale, int64_t interval) {
    hst_scaler_options options = options_with(scale, interval);
    return hst_scaler_new_with(c, &options);
}

static hst_tensor *loss_with_slope(hst_ctx *c, struct rig rig, double slope) {
    return hst_mul_scalar(c, hst_to(c, rig.w, HST_F32), hst_float(slope));
}

static void overflow(hst_ctx *c, hst_tensor *leaf) {
    hst_fill_(c, hst_grad(c, leaf), hst_float((double)INFINITY));
}

/* Runs one explicit step, and returns the scale after it. */
static double step(hst_ctx *c, hst_scaler *scaler, struct rig rig, bool overflows) {
    hst_backward(c, hst_scaler_scale(c, scaler, loss_with_slope(c, rig, 1)));
    if (overflows) {
        overflow(c, rig.w);
    }
    hst_scaler_step(c, scaler, rig.optim);
    hst_scaler_update(c, scaler);
    hst_optim_zero_grad(c, rig.optim);
    expect_ok(c);
    return hst_scaler_get_scale(c, scaler);
}

/* `script` has an "x" for each step that overflows. */
static void expect_scales(hst_ctx *c, hst_scaler_options options, const char *script,
                          const double *scales, int64_t count) {
    hst_scaler *scaler = hst_scaler_new_with(c, &options);
    struct rig rig = make_rig(c, HST_F32);
    for (int64_t i = 0; i < count; i++) {
        double before = hst_item(c, rig.w);
        expect_near(step(c, scaler, rig, script[i] == 'x'), scales[i], 0);
        assert_int_equal(hst_item(c, rig.w) == before, script[i] == 'x');
    }
}

static void the_scale_grows_on_a_clean_run_and_backs_off_on_overflow(void **state) {
    hst_ctx *c = *state;
    hst_scaler_options options = options_with(4, 2);
    options.backoff_factor = 0.25;
    expect_scales(c, options, "..x.x..", VALUES(4, 8, 2, 2, 0.5, 0.5, 1));
}

static void hysteresis_delays_backoff_and_refills_on_growth(void **state) {
    hst_ctx *c = *state;
    hst_scaler_options options = options_with(16, 2);
    options.hysteresis = 2;
    expect_scales(c, options, "x.xx..xx", VALUES(16, 16, 8, 4, 4, 8, 8, 4));
}

static void a_fixed_or_disabled_scale_never_moves(void **state) {
    hst_ctx *c = *state;
    hst_scaler_options options = options_with(16, 1);
    options.dynamic = false;
    expect_scales(c, options, ".x.", VALUES(16, 16, 16));
    options.enabled = false;
    expect_scales(c, options, ".x.", VALUES(1, 1, 1));
}

static void the_scale_never_grows_to_infinity(void **state) {
    hst_ctx *c = *state;
    hst_scaler_options options = options_with(1e38, 1);
    options.growth_factor = 16;
    expect_scales(c, options, ".", VALUES((double)1e38f));
}

static void endless_overflow_stops_at_the_minimum_and_is_reported(void **state) {
    hst_ctx *c = *state;
    hst_scaler *scaler = hst_scaler_new(c);
    struct rig rig = make_rig(c, HST_F32);
    for (int i = 1; i <= 200; i++) {
        expect_near(step(c, scaler, rig, true), fmax(ldexp(1, 16 - i), 0x1p-14), 0);
        assert_int_equal(hst_scaler_is_stuck(c, scaler), i > 30);
    }
    expect_elements(c, rig.w, 0);
    step(c, scaler, rig, false);
    assert_false(hst_scaler_is_stuck(c, scaler));
}

static void a_bad_loss_skips_with_no_backoff(void **state) {
    hst_ctx *c = *state;
    hst_scaler *scaler = make_scaler(c, 8, 100);
    struct rig rig = make_rig(c, HST_F32);
    hst_optim *wrapped = hst_optim_scaled(c, rig.optim, scaler);
    for (int i = 1; i <= 50; i++) {
        hst_optim_backward_step(c, wrapped, loss_with_slope(c, rig, (double)NAN));
        assert_int_equal(hst_scaler_is_stuck(c, scaler), i == 50);
    }
    expect_elements(c, rig.w, 0);
    expect_near(hst_scaler_get_scale(c, scaler), 8, 0);
}

static void calls_out_of_order_are_errors_and_unscale_divides_once(void **state) {
    hst_ctx *c = *state;
    hst_scaler *scaler = make_scaler(c, 8, 100);
    struct rig rig = make_rig(c, HST_F32);
    hst_scaler_update(c, scaler);
    expect_error(c, HST_ERR_STATE, "no optimizer");
    hst_backward(c, hst_scaler_scale(c, scaler, loss_with_slope(c, rig, 3)));
    expect_elements(c, hst_grad(c, rig.w), 24);
    hst_scaler_unscale(c, scaler, rig.optim);
    hst_scaler_unscale(c, scaler, rig.optim);
    expect_error(c, HST_ERR_STATE, "already unscaled");
    expect_elements(c, hst_grad(c, rig.w), 3);
    hst_scaler_step(c, scaler, rig.optim);
    hst_scaler_unscale(c, scaler, rig.optim);
    expect_error(c, HST_ERR_STATE, "already stepped");
    hst_scaler_step(c, scaler, rig.optim);
    expect_error(c, HST_ERR_STATE, "already stepped");
    make_scaler(c, 8, 0);
    expect_error(c, HST_ERR_ARGUMENT, "growth_interval");
}

static void a_gradient_too_small_for_f16_survives_unscaling(void **state) {
    hst_ctx *c = *state;
    hst_scaler *scaler = hst_scaler_new(c);
    struct rig rig = make_rig(c, HST_F16);
    hst_backward(c, hst_scaler_scale(c, scaler, loss_with_slope(c, rig, 0x1p-26)));
    hst_scaler_unscale(c, scaler, rig.optim);
    expect_elements(c, hst_grad(c, rig.w), 0x1p-26);
    hst_scaler_step(c, scaler, rig.optim);
    expect_near(hst_item(c, rig.w), -0.125 * 0x1p-26 / (0x1p-26 + 1e-8), 0x1p-15);
}

static void finiteness_is_judged_after_unscaling(void **state) {
    hst_ctx *c = *state;
    hst_scaler *scaler = make_scaler(c, 0.25, 100);
    struct rig rig = make_rig(c, HST_F32);
    hst_set_grad(c, rig.w, VECTOR(c, HST_F32, 3e38));
    hst_scaler_step(c, scaler, rig.optim);
    assert_int_equal(hst_optim_skipped_steps(c, rig.optim), 1);
}

static void of_two_optimizers_only_the_one_that_overflows_skips(void **state) {
    hst_ctx *c = *state;
    hst_scaler *scaler = make_scaler(c, 8, 1);
    struct rig rigs[] = {make_rig(c, HST_F32), make_rig(c, HST_F32), make_rig(c, HST_F32)};
    for (int i = 0; i < 3; i++) {
        hst_backward(c, hst_scaler_scale(c, scaler, loss_with_slope(c, rigs[i], 1)));
        if (i != 1) {
            overflow(c, rigs[i].w);
        }
        hst_scaler_step(c, scaler, rigs[i].optim);
        assert_int_equal(hst_optim_applied_steps(c, rigs[i].optim), i == 1);
    }
    hst_scaler_update(c, scaler);
    expect_near(hst_scaler_get_scale(c, scaler), 4, 0);
}

static void wrappers_that_share_a_scaler_keep_their_own_gradients_and_scale(void **state) {
    hst_ctx *c = *state;
    hst_scaler *scaler = make_scaler(c, 8, 1);
    struct rig a = make_rig(c, HST_F32);
    struct rig b = make_rig(c, HST_F32);
    a.optim = hst_optim_scaled(c, a.optim, scaler);
    b.optim = hst_optim_scaled(c, b.optim, scaler);
    hst_optim_backward(c, a.optim, hst_add(c, a.w, b.w), 0.25);
    assert_null(hst_grad(c, b.w));
    hst_optim_backward_step(c, b.optim, hst_add(c, a.w, b.w));
    expect_near(hst_scaler_get_scale(c, scaler), 16, 0);
    hst_optim_backward(c, a.optim, loss_with_slope(c, a, 4), 0.75);
    hst_scaler_unscale(c, scaler, a.optim);
    expect_elements(c, hst_grad(c, a.w), 0.25 + 0.75 * 4);
    hst_optim_backward(c, a.optim, a.w, 1);
    expect_error(c, HST_ERR_STATE, "are unscaled");
    hst_optim_step(c, a.optim);
    assert_null(hst_grad(c, a.w));
}

static void clearing_through_the_plain_optimizer_resets_its_wrapper(void **state) {
    hst_ctx *c = *state;
    hst_scaler *scaler = make_scaler(c, 8, 100);
    struct rig rig = make_rig(c, HST_F32);
    hst_optim *wrapped = hst_optim_scaled(c, rig.optim, scaler);
    hst_optim_backward(c, wrapped, loss_with_slope(c, rig, (double)NAN), 1);
    hst_scaler_unscale(c, scaler, wrapped);
    hst_optim_zero_grad(c, rig.optim);
    hst_optim_backward_step(c, wrapped, loss_with_slope(c, rig, 1));
    expect_ok(c);
    assert_int_equal(hst_optim_applied_steps(c, wrapped), 1);
}

/* AdamW's first step is lr * g / (g + eps), so a gradient of eps shows its scale. */
static void gradients_made_after_a_clearing_are_unscaled_again(void **state) {
    hst_ctx *c = *state;
    hst_scaler *scaler = hst_scaler_new(c);
    struct rig rig = make_rig(c, HST_F32);
    hst_backward(c, hst_scaler_scale(c, scaler, loss_with_slope(c, rig, 1)));
    hst_scaler_unscale(c, scaler, rig.optim);
    hst_optim_zero_grad(c, rig.optim);
    hst_backward(c, hst_scaler_scale(c, scaler, loss_with_slope(c, rig, 1e-8)));
    hst_scaler_step(c, scaler, rig.optim);
    expect_near(hst_item(c, rig.w), -0.125 / 2, 1e-7);
}

enum way {
    WAY_CONTROL,
    WAY_EXPLICIT,
    WAY_UNSCALE_FIRST,
    WAY_WRAPPING,
};

/* Four batches, of which the third overflows; the control has no scaler and leaves it out. */
static hst_list *run_scenario(hst_ctx *c, hst_dtype dtype, enum way way) {
    hst_seed(c, 1);
    hst_module *model = make_mlp(c, 8, 8, 8);
    hst_scaler *scaler = make_scaler(c, 128, 1);
    hst_optim *optim = hst_optim_adamw(c, hst_module_parameters(c, model), 0.1);
    optim = way == WAY_WRAPPING ? hst_optim_scaled(c, optim, scaler) : optim;
    bool is_explicit = way == WAY_EXPLICIT || way == WAY_UNSCALE_FIRST;
    for (int batch = 0; batch < 4; batch++) {
        hst_tensor *x = random_tensor(c, HST_F32, SIZES(8, 8));
        hst_tensor *loss = loss_in_region(c, dtype, model, x, hst_randperm(c, 8));
        if (way == WAY_CONTROL && batch == 2) {
            continue;
        }
        hst_optim_backward(c, optim, is_explicit ? hst_scaler_scale(c, scaler, loss) : loss, 1);
        if (batch == 2) {
            overflow(c, hst_module_parameter(c, model, "fc2.bias"));
        }
        if (way == WAY_UNSCALE_FIRST) {
            hst_scaler_unscale(c, scaler, optim);
        }
        if (is_explicit) {
            hst_scaler_step(c, scaler, optim);
            hst_scaler_update(c, scaler);
        } else {
            hst_optim_step(c, optim);
        }
        hst_optim_zero_grad(c, optim);
    }
    expect_near(hst_scaler_get_scale(c, scaler), way == WAY_CONTROL ? 128 : 512, 0);
    return snapshot(c, model);
}

/* A power of two scales exactly, except where f16 is subnormal: so f16 has no control. */
static void every_way_in_ends_with_the_bits_of_an_unscaled_control(void **state) {
    hst_ctx *c = *state;
    const hst_dtype dtypes[] = {HST_F32, HST_BF16, HST_F16};
    for (int i = 0; i < 3; i++) {
        enum way first = dtypes[i] == HST_F16 ? WAY_EXPLICIT : WAY_CONTROL;
        hst_list *wanted = run_scenario(c, dtypes[i], first);
        for (enum way way = first + 1; way <= WAY_WRAPPING; way++) {
            assert_true(all_same_bits(c, wanted, run_scenario(c, dtypes[i], way)));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(the_scale_grows_on_a_clean_run_and_backs_off_on_overflow),
        CONTEXT_TEST(hysteresis_delays_backoff_and_refills_on_growth),
        CONTEXT_TEST(a_fixed_or_disabled_scale_never_moves),
        CONTEXT_TEST(the_scale_never_grows_to_infinity),
        CONTEXT_TEST(endless_overflow_stops_at_the_minimum_and_is_reported),
        CONTEXT_TEST(a_bad_loss_skips_with_no_backoff),
        CONTEXT_TEST(calls_out_of_order_are_errors_and_unscale_divides_once),
        CONTEXT_TEST(a_gradient_too_small_for_f16_survives_unscaling),
        CONTEXT_TEST(finiteness_is_judged_after_unscaling),
        CONTEXT_TEST(of_two_optimizers_only_the_one_that_overflows_skips),
        CONTEXT_TEST(wrappers_that_share_a_scaler_keep_their_own_gradients_and_scale),
        CONTEXT_TEST(clearing_through_the_plain_optimizer_resets_its_wrapper),
        CONTEXT_TEST(gradients_made_after_a_clearing_are_unscaled_again),
        CONTEXT_TEST(every_way_in_ends_with_the_bits_of_an_unscaled_control),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
