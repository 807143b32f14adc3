/* The rules of the gradient scaler, and its explicit form. */
#include "support/scaling.h"

/* `script` has an "x" for each step that overflows. */
static void expect_scales(hst_ctx *c, hst_scaler_options options, const char *script,
                          const double *scales, int64_t count) {
    hst_scaler *scaler = hst_scaler_new_with(c, &options);
    struct rig rig = make_rig(c, HST_F32);
    for (int64_t i = 0; i < count; i++) {
        double before = hst_item(c, rig.w);
        expect_near(explicit_step(c, scaler, rig, script[i] == 'x'), scales[i], 0);
        assert_int_equal(hst_item(c, rig.w) == before, script[i] == 'x');
    }
}

static void the_scale_grows_on_a_clean_run_and_backs_off_on_overflow(void **state) {
    hst_ctx *c = *state;
    hst_scaler_options options = options_with(4, 2);
    options.backoff_factor = 0.25;
    expect_scales(c, options, "..x.x..", VALUES(4, 8, 2, 2, 0.5, 0.5, 1));

    hst_scaler *scaler = hst_scaler_new_with(c, &options);
    for (int i = 0; i < 3; i++) {
        explicit_step(c, scaler, make_rig(c, HST_F32), i == 2);
        assert_int_equal(entry_of(c, hst_scaler_state(c, scaler), "_growth_tracker").as.integer,
                         i == 0);
    }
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
        expect_near(explicit_step(c, scaler, rig, true), fmax(ldexp(1, 16 - i), 0x1p-14), 0);
        assert_int_equal(hst_scaler_is_stuck(c, scaler), i > 30);
    }
    expect_elements(c, rig.w, 0);
    explicit_step(c, scaler, rig, false);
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

/* Its gradient is finite, so the loss alone can stop the step. */
static hst_tensor *infinite_loss(hst_ctx *c, hst_tensor *x) {
    return hst_add_scalar(c, x, hst_float((double)INFINITY));
}

static void a_bad_loss_skips_only_the_optimizers_that_it_reaches(void **state) {
    hst_ctx *c = *state;
    hst_scaler *scaler = make_scaler(c, 8, 1);
    struct rig a = make_sgd_rig(c, NULL);
    struct rig b = make_sgd_rig(c, NULL);
    for (int b_overflows = 0; b_overflows < 2; b_overflows++) {
        hst_backward(c, hst_scaler_scale(c, scaler, a.w));
        hst_backward(c, hst_scaler_scale(c, scaler, infinite_loss(c, a.w)));
        hst_scaler_step(c, scaler, a.optim);
        hst_optim_zero_grad(c, a.optim);
        expect_near(explicit_step(c, scaler, b, b_overflows), b_overflows ? 4 : 8, 0);
    }
    expect_elements(c, a.w, 0);
    expect_elements(c, b.w, -1);
}

/* As in a GAN, whose generator's loss runs through the critic. */
static void a_bad_loss_whose_gradients_were_cleared_stops_nothing(void **state) {
    hst_ctx *c = *state;
    hst_scaler *scaler = make_scaler(c, 8, 1);
    struct rig generator = make_sgd_rig(c, NULL);
    struct rig critic = make_sgd_rig(c, NULL);
    hst_tensor *loss = infinite_loss(c, hst_add(c, generator.w, critic.w));
    hst_backward(c, hst_scaler_scale(c, scaler, loss));
    hst_scaler_step(c, scaler, generator.optim);
    hst_optim_zero_grad(c, critic.optim);
    expect_near(explicit_step(c, scaler, critic, false), 8, 0);
    expect_elements(c, generator.w, 0);
    expect_elements(c, critic.w, -1);
}

static void a_bad_loss_with_no_graph_excuses_gradients_made_by_hand(void **state) {
    hst_ctx *c = *state;
    hst_scaler *scaler = make_scaler(c, 8, 1);
    struct rig rig = make_sgd_rig(c, NULL);
    hst_set_grad(c, rig.w, VECTOR(c, HST_F32, (double)NAN));
    for (int is_finite = 0; is_finite < 2; is_finite++) {
        hst_scaler_scale(c, scaler, VECTOR(c, HST_F32, is_finite ? 1 : (double)NAN));
        hst_scaler_step(c, scaler, rig.optim);
        hst_scaler_update(c, scaler);
        expect_near(hst_scaler_get_scale(c, scaler), is_finite ? 4 : 8, 0);
    }
}

/* At scale 65536 the inner f16 gradient is infinite, and so then is the loss. */
static void a_penalty_that_overflows_with_the_scale_backs_it_off(void **state) {
    hst_ctx *c = *state;
    for (int wraps = 0; wraps < 2; wraps++) {
        hst_scaler *scaler = hst_scaler_new(c);
        struct rig rig = make_sgd_rig(c, wraps ? scaler : NULL);
        hst_tensor *score = hst_to(c, rig.w, HST_F16);
        hst_backward_options inner = {
            .size = sizeof inner, .create_graph = true, .inputs = &rig.w, .inputs_count = 1};
        hst_list *slopes = hst_gradients(c, hst_scaler_scale(c, scaler, score), &inner);
        hst_tensor *loss = hst_add(c, score, hst_list_tensor(c, slopes, 0));
        assert_true(isinf(hst_item(c, loss)));
        if (wraps) {
            hst_optim_backward_step(c, rig.optim, loss);
        } else {
            hst_backward(c, hst_scaler_scale(c, scaler, loss));
            hst_scaler_step(c, scaler, rig.optim);
            hst_scaler_update(c, scaler);
        }
        expect_near(hst_scaler_get_scale(c, scaler), 32768, 0);
        expect_elements(c, rig.w, 0);
    }
}

static void a_step_with_no_gradients_tells_the_scaler_nothing(void **state) {
    hst_ctx *c = *state;
    hst_scaler *scaler = make_scaler(c, 8, 1);
    struct rig idle = make_sgd_rig(c, NULL);
    hst_scaler_step(c, scaler, idle.optim);
    expect_near(explicit_step(c, scaler, make_sgd_rig(c, NULL), false), 16, 0);
    hst_scaler_unscale(c, scaler, idle.optim);
    hst_scaler_step(c, scaler, idle.optim);
    expect_ok(c);
    hst_scaler_update(c, scaler);
    expect_error(c, HST_ERR_STATE, "no optimizer with gradients");
    hst_optim_step(c, hst_optim_scaled(c, idle.optim, scaler));
    expect_near(hst_scaler_get_scale(c, scaler), 16, 0);
}

static void a_skipped_step_does_not_advance_the_schedule(void **state) {
    hst_ctx *c = *state;
    hst_scaler *scaler = make_scaler(c, 8, 1);
    struct rig rig = make_sgd_rig(c, NULL);
    hst_optim_cosine_schedule(c, rig.optim, 2);
    explicit_step(c, scaler, rig, true);
    expect_near(hst_optim_lr(c, rig.optim), 1, 0);
    explicit_step(c, scaler, rig, false);
    explicit_step(c, scaler, rig, true);
    expect_near(hst_optim_lr(c, rig.optim), 0.5, 1e-15);
}

/* Each step is a quarter of f16's spacing below 1, so only a master can add them up. */
static void trainable_f16_weights_train_through_their_masters(void **state) {
    hst_ctx *c = *state;
    hst_scaler *scaler = make_scaler(c, 1024, 100);
    hst_tensor *w = as_leaf(c, VECTOR(c, HST_F16, 1));
    struct rig rig = {w, hst_optim_sgd(c, list_of(c, w), 0x1p-13)};
    for (int i = 0; i < 32; i++) {
        explicit_step(c, scaler, rig, false);
    }
    expect_elements(c, w, 1 - 0x1p-8);
}

/* The loss is the mean of w * x, whose gradient over all ten is 5.5. */
static void batches_of_1_and_9_give_the_gradient_of_one_of_10(void **state) {
    hst_ctx *c = *state;
    struct rig rig = make_sgd_rig(c, hst_scaler_new(c));
    hst_tensor *one = VECTOR(c, HST_F32, 1);
    hst_tensor *nine = VECTOR(c, HST_F32, 2, 3, 4, 5, 6, 7, 8, 9, 10);
    hst_optim_backward(c, rig.optim, hst_mean(c, hst_mul(c, rig.w, one)), 0.1);
    hst_optim_backward(c, rig.optim, hst_mean(c, hst_mul(c, rig.w, nine)), 0.9);
    hst_optim_step(c, rig.optim);
    expect_near(hst_item(c, rig.w), -5.5, 1e-6);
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

static void an_unscaled_f32_gradient_can_be_replaced_until_it_is_cleared(void **state) {
    hst_ctx *c = *state;
    hst_scaler *scaler = make_scaler(c, 128, 100);
    struct rig rig = make_rig(c, HST_F16);
    hst_backward(c, hst_scaler_scale(c, scaler, loss_with_slope(c, rig, 1)));
    hst_scaler_unscale(c, scaler, rig.optim);
    hst_set_grad(c, rig.w, hst_mul_scalar(c, hst_grad(c, rig.w), hst_float(0x1p-30)));
    expect_elements(c, hst_grad(c, rig.w), 0x1p-30);
    hst_optim_zero_grad(c, rig.optim);
    hst_set_grad(c, rig.w, VECTOR(c, HST_F32, 1));
    expect_error(c, HST_ERR_TYPE, "the gradient is f32");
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
        CONTEXT_TEST(a_bad_loss_skips_only_the_optimizers_that_it_reaches),
        CONTEXT_TEST(a_bad_loss_whose_gradients_were_cleared_stops_nothing),
        CONTEXT_TEST(a_bad_loss_with_no_graph_excuses_gradients_made_by_hand),
        CONTEXT_TEST(a_penalty_that_overflows_with_the_scale_backs_it_off),
        CONTEXT_TEST(a_step_with_no_gradients_tells_the_scaler_nothing),
        CONTEXT_TEST(a_skipped_step_does_not_advance_the_schedule),
        CONTEXT_TEST(trainable_f16_weights_train_through_their_masters),
        CONTEXT_TEST(batches_of_1_and_9_give_the_gradient_of_one_of_10),
        CONTEXT_TEST(gradients_made_after_a_clearing_are_unscaled_again),
        CONTEXT_TEST(an_unscaled_f32_gradient_can_be_replaced_until_it_is_cleared),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
