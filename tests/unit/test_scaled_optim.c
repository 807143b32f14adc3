/* The scaler's wrapping form, and wrappers that share a scaler. */
#include "support/scaling.h"

/* Plays a script from scale 8 with interval 1. Each applied step must move its weight by 1 for each
 * backward, which shows that it divided by the scale that its gradient carried. */
static void expect_outcome(hst_ctx *c, const char *script, double scale, double a, double b) {
    hst_scaler *scaler = make_scaler(c, 8, 1);
    struct rig rigs[] = {make_sgd_rig(c, scaler), make_sgd_rig(c, scaler)};
    play(c, rigs, script);
    expect_near(hst_scaler_get_scale(c, scaler), scale, 0);
    expect_elements(c, rigs[0].w, a);
    expect_elements(c, rigs[1].w, b);
}

static void growth_counts_iterations_and_not_the_steps_of_wrappers(void **state) {
    expect_outcome(*state, "aAbB", 16, -1, -1);
    expect_outcome(*state, "abAB baAB aabbBA", 64, -4, -4);
    expect_outcome(*state, "aA aA aA aA aAbB", 256, -5, -1);
}

static void an_overflow_that_hits_both_wrappers_backs_off_once(void **state) {
    expect_outcome(*state, "a!Ab!B", 4, 0, 0);
    expect_outcome(*state, "a!b!AB", 4, 0, 0);
    expect_outcome(*state, "aAb!B", 4, -1, 0);
    expect_outcome(*state, "a!AbB", 4, 0, -1);
}

static void a_wrapper_that_steps_alone_does_not_wait_for_the_other(void **state) {
    expect_outcome(*state, "a!A a!A a", 2, 0, 0);
}

static void gradients_keep_their_scale_while_another_wrapper_moves_it(void **state) {
    expect_outcome(*state, "b aA b aA b aA B", 64, -3, -3);
}

static void an_overflow_at_a_scale_that_has_since_dropped_does_not_drop_it_again(void **state) {
    expect_outcome(*state, "b! a!A aA B", 4, -1, 0);
}

static void an_update_ends_the_iteration_of_wrappers_at_once(void **state) {
    hst_ctx *c = *state;
    hst_scaler *scaler = make_scaler(c, 8, 1);
    struct rig rigs[] = {make_sgd_rig(c, scaler), make_sgd_rig(c, scaler)};
    play(c, rigs, "aA");
    hst_scaler_update(c, scaler);
    expect_near(hst_scaler_get_scale(c, scaler), 16, 0);
    hst_scaler_update(c, scaler);
    expect_error(c, HST_ERR_STATE, "no optimizer");
}

static void a_wrapper_that_is_gone_is_not_waited_for(void **state) {
    hst_ctx *c = *state;
    hst_scaler *scaler = make_scaler(c, 8, 1);
    for (int i = 1; i <= 3; i++) {
        hst_scope scope = hst_scope_begin(c);
        play(c, (struct rig[]){make_sgd_rig(c, scaler)}, "aA");
        expect_near(hst_scaler_get_scale(c, scaler), 8 << i, 0);
        hst_scope_end(c, scope);
    }
}

static void gradients_made_by_hand_are_divided_by_the_scale_that_they_got(void **state) {
    hst_ctx *c = *state;
    hst_scaler *scaler = make_scaler(c, 8, 1);
    struct rig rigs[] = {make_sgd_rig(c, scaler), make_sgd_rig(c, scaler)};
    for (int i = 1; i <= 3; i++) {
        hst_backward(c, hst_scaler_scale(c, scaler, loss_with_slope(c, rigs[0], 1)));
        play(c, rigs, i == 2 ? "aA" : "A");
    }
    expect_elements(c, rigs[0].w, -4);
}

static void the_explicit_form_is_refused_while_a_wrapper_can_move_the_scale(void **state) {
    hst_ctx *c = *state;
    hst_scaler *scaler = make_scaler(c, 8, 1);
    struct rig rig = make_sgd_rig(c, NULL);
    hst_optim *wrapped = hst_optim_scaled(c, rig.optim, scaler);
    hst_scaler_unscale(c, scaler, rig.optim);
    expect_error(c, HST_ERR_STATE, "wraps an optimizer");
    hst_scaler_step(c, scaler, rig.optim);
    expect_error(c, HST_ERR_STATE, "wraps an optimizer");
    hst_drop(c, wrapped);
    expect_near(explicit_step(c, scaler, rig, false), 16, 0);
}

static void a_wrapper_writes_only_its_own_gradients_and_leaves_them_cleared(void **state) {
    hst_ctx *c = *state;
    hst_scaler *scaler = make_scaler(c, 8, 1);
    struct rig a = make_sgd_rig(c, scaler);
    struct rig b = make_sgd_rig(c, scaler);
    hst_optim_backward(c, a.optim, hst_add(c, a.w, b.w), 0.25);
    assert_null(hst_grad(c, b.w));
    hst_optim_backward(c, a.optim, loss_with_slope(c, a, 4), 0.75);
    hst_scaler_unscale(c, scaler, a.optim);
    hst_scaler_unscale(c, scaler, a.optim);
    expect_error(c, HST_ERR_STATE, "already unscaled");
    expect_elements(c, hst_grad(c, a.w), 0.25 + 0.75 * 4);
    hst_optim_backward(c, a.optim, a.w, 1);
    expect_error(c, HST_ERR_STATE, "are unscaled");
    hst_optim_step(c, a.optim);
    expect_elements(c, a.w, -3.25);
    assert_null(hst_grad(c, a.w));
}

static void clearing_the_gradients_in_any_way_resets_the_wrapper(void **state) {
    hst_ctx *c = *state;
    hst_scaler *scaler = make_scaler(c, 8, 100);
    struct rig rig = make_sgd_rig(c, NULL);
    hst_optim *wrapped = hst_optim_scaled(c, rig.optim, scaler);
    for (int way = 1; way <= 2; way++) {
        hst_optim_backward(c, wrapped, loss_with_slope(c, rig, (double)NAN), 1);
        hst_scaler_unscale(c, scaler, wrapped);
        way == 1 ? hst_optim_zero_grad(c, rig.optim) : hst_set_grad(c, rig.w, NULL);
        hst_optim_backward_step(c, wrapped, loss_with_slope(c, rig, 1));
        expect_elements(c, rig.w, -way);
    }
}

static void a_bad_loss_of_one_wrapper_does_not_excuse_the_overflow_of_another(void **state) {
    hst_ctx *c = *state;
    hst_scaler *scaler = make_scaler(c, 8, 1);
    struct rig rigs[] = {make_sgd_rig(c, scaler), make_sgd_rig(c, scaler)};
    for (int i = 0; i < 2; i++) {
        hst_tensor *bad = hst_add_scalar(c, rigs[0].w, hst_float((double)INFINITY));
        hst_optim_backward(c, rigs[0].optim, bad, 1);
        play(c, rigs, i == 0 ? "aAbB" : "aAb!B");
        expect_near(hst_scaler_get_scale(c, scaler), i == 0 ? 8 : 4, 0);
    }
    expect_elements(c, rigs[0].w, 0);
    expect_elements(c, rigs[1].w, -1);
}

static void count_unscaled_steps(const char *message, void *counter) {
    *(int *)counter += strstr(message, "no loss was scaled") != NULL;
}

static void a_step_after_a_plain_backward_is_warned_of_once(void **state) {
    hst_ctx *c = *state;
    int warnings = 0;
    hst_set_warning_callback(c, count_unscaled_steps, &warnings, NULL);
    struct rig right = make_sgd_rig(c, hst_scaler_new(c));
    play(c, &right, "aA");
    explicit_step(c, hst_scaler_new(c), make_sgd_rig(c, NULL), false);
    assert_int_equal(warnings, 0);

    struct rig wrapped = make_sgd_rig(c, hst_scaler_new(c));
    for (int step = 0; step < 2; step++) {
        hst_backward(c, loss_with_slope(c, wrapped, 1));
        hst_optim_step(c, wrapped.optim);
        assert_int_equal(warnings, 1);
    }
    struct rig plain = make_sgd_rig(c, NULL);
    hst_backward(c, loss_with_slope(c, plain, 1));
    hst_scaler_unscale(c, hst_scaler_new(c), plain.optim);
    assert_int_equal(warnings, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(growth_counts_iterations_and_not_the_steps_of_wrappers),
        CONTEXT_TEST(an_overflow_that_hits_both_wrappers_backs_off_once),
        CONTEXT_TEST(a_wrapper_that_steps_alone_does_not_wait_for_the_other),
        CONTEXT_TEST(gradients_keep_their_scale_while_another_wrapper_moves_it),
        CONTEXT_TEST(an_overflow_at_a_scale_that_has_since_dropped_does_not_drop_it_again),
        CONTEXT_TEST(an_update_ends_the_iteration_of_wrappers_at_once),
        CONTEXT_TEST(a_wrapper_that_is_gone_is_not_waited_for),
        CONTEXT_TEST(gradients_made_by_hand_are_divided_by_the_scale_that_they_got),
        CONTEXT_TEST(the_explicit_form_is_refused_while_a_wrapper_can_move_the_scale),
        CONTEXT_TEST(a_wrapper_writes_only_its_own_gradients_and_leaves_them_cleared),
        CONTEXT_TEST(clearing_the_gradients_in_any_way_resets_the_wrapper),
        CONTEXT_TEST(a_bad_loss_of_one_wrapper_does_not_excuse_the_overflow_of_another),
        CONTEXT_TEST(a_step_after_a_plain_backward_is_warned_of_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
