/* Saving, loading and setting a scaler. */
#include "support/scaling.h"

static hst_value real(double value) {
    return (hst_value){.kind = HST_KIND_FLOAT, .as.real = value};
}

static hst_value integer(int64_t value) {
    return (hst_value){.kind = HST_KIND_INT, .as.integer = value};
}

/* PyTorch's five keys. `key` is added or replaced, or left out if `value` is none. */
static hst_list *pytorch_state_with(hst_ctx *c, const char *key, hst_value value) {
    const char *keys[] = {"scale", "growth_factor", "backoff_factor", "growth_interval",
                          "_growth_tracker"};
    hst_value values[] = {real(256), real(4), real(0.25), integer(3), integer(2)};
    hst_list *state = hst_list_new(c);
    for (int i = 0; i < 5; i++) {
        if (strcmp(keys[i], key) != 0) {
            hst_list_append(c, state, keys[i], &values[i]);
        }
    }
    if (value.kind != HST_KIND_NONE) {
        hst_list_append(c, state, key, &value);
    }
    return state;
}

/* Odd factors make every rounding count, and the run meets hysteresis and the floor. */
static void a_scaler_loaded_after_any_step_goes_on_with_the_same_bits(void **state) {
    hst_ctx *c = *state;
    hst_scaler_options options = options_with(256, 3);
    options.growth_factor = 1.7;
    options.backoff_factor = 0.3;
    options.hysteresis = 2;
    options.min_scale = 10.1;
    hst_scaler *steady = hst_scaler_new_with(c, &options);
    hst_scaler *resumed = hst_scaler_new_with(c, &options);
    struct rig rigs[] = {make_rig(c, HST_F32), make_rig(c, HST_F32)};
    int stuck = 0;
    for (const char *step = "..x...x.xxxxx.......x.x"; *step; step++) {
        hst_list *saved = hst_scaler_state(c, resumed);
        resumed = hst_scaler_new(c);
        hst_scaler_load_state(c, resumed, saved);
        assert_int_equal(hst_scaler_is_stuck(c, resumed), hst_scaler_is_stuck(c, steady));
        stuck += hst_scaler_is_stuck(c, resumed);
        expect_near(explicit_step(c, resumed, rigs[0], *step == 'x'),
                    explicit_step(c, steady, rigs[1], *step == 'x'), 0);
        assert_true(same_state(c, hst_scaler_state(c, resumed), hst_scaler_state(c, steady)));
    }
    assert_true(stuck > 0 && same_bits(c, rigs[0].w, rigs[1].w));
}

static void wrappers_resume_in_the_middle_of_an_iteration(void **state) {
    hst_ctx *c = *state;
    const char *turns[] = {"aA", "bB", "a!A", "bB", "aA", "aA", "a!A", "aA", "b!B", "bB", "aA"};
    hst_scaler *steady = make_scaler(c, 64, 2);
    struct rig rigs[] = {make_sgd_rig(c, steady), make_sgd_rig(c, steady)};
    for (int i = 0; i < 11; i++) {
        hst_scaler *resumed = hst_scaler_new(c);
        hst_scaler_load_state(c, resumed, hst_scaler_state(c, steady));
        struct rig fresh[2];
        fresh[0] = make_sgd_rig(c, resumed);
        fresh[1] = make_sgd_rig(c, resumed);
        play(c, fresh, turns[i]);
        play(c, rigs, turns[i]);
        assert_true(same_state(c, hst_scaler_state(c, resumed), hst_scaler_state(c, steady)));
    }
}

static void the_five_keys_of_pytorch_are_enough(void **state) {
    hst_ctx *c = *state;
    hst_scaler_options options = options_with(8, 100);
    options.hysteresis = 2;
    hst_scaler *scaler = hst_scaler_new_with(c, &options);
    struct rig rig = make_rig(c, HST_F32);
    explicit_step(c, scaler, rig, true);
    hst_value scale = {.kind = HST_KIND_TENSOR, .as.tensor = VECTOR(c, HST_F32, 256)};
    hst_scaler_load_state(c, scaler, pytorch_state_with(c, "scale", scale));
    assert_int_equal(entry_of(c, hst_scaler_state(c, scaler), "_overflows").as.integer, 0);
    expect_near(explicit_step(c, scaler, rig, false), 1024, 0);
    expect_near(explicit_step(c, scaler, rig, true), 1024, 0);
    expect_near(explicit_step(c, scaler, rig, true), 256, 0);

    hst_scaler_load_state(c, scaler, pytorch_state_with(c, "scale", real(1e-30)));
    expect_near(hst_scaler_get_scale(c, scaler), 0x1p-14, 0);
}

static void a_bad_state_is_refused_by_its_key_and_changes_nothing(void **state) {
    hst_ctx *c = *state;
    const struct {
        const char *key;
        hst_value value;
        hst_status status;
    } faults[] = {
        {"_growth_tracker", {0}, HST_ERR_NOT_FOUND},
        {"growth", real(2), HST_ERR_NOT_FOUND},
        {"scale", {.kind = HST_KIND_TEXT, .as.text = "8"}, HST_ERR_TYPE},
        {"scale", {.kind = HST_KIND_TENSOR, .as.tensor = VECTOR(c, HST_F32, 1, 2)}, HST_ERR_TYPE},
        {"_stepped_wrappers", integer(1), HST_ERR_TYPE},
        {"scale", real(0), HST_ERR_ARGUMENT},
        {"scale", real(1e39), HST_ERR_ARGUMENT},
        {"scale", real((double)NAN), HST_ERR_ARGUMENT},
        {"min_scale", real(512), HST_ERR_ARGUMENT},
        {"backoff_factor", real(1), HST_ERR_ARGUMENT},
        {"growth_interval", real(2.5), HST_ERR_ARGUMENT},
        {"growth_interval", integer(0), HST_ERR_ARGUMENT},
        {"_growth_tracker", integer(-1), HST_ERR_ARGUMENT},
    };
    hst_scaler *scaler = hst_scaler_new(c);
    hst_list *before = hst_scaler_state(c, scaler);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        hst_scaler_load_state(c, scaler, pytorch_state_with(c, faults[i].key, faults[i].value));
        expect_error(c, faults[i].status, faults[i].key);
        assert_true(same_state(c, before, hst_scaler_state(c, scaler)));
    }
}

static void a_disabled_scaler_has_no_state(void **state) {
    hst_ctx *c = *state;
    hst_scaler_options options = options_with(8, 1);
    options.enabled = false;
    hst_scaler *disabled = hst_scaler_new_with(c, &options);
    hst_scaler_load_state(c, disabled, hst_scaler_state(c, hst_scaler_new(c)));
    hst_scaler_set_scale(c, disabled, 4);
    expect_near(hst_scaler_get_scale(c, disabled), 1, 0);
    assert_int_equal(hst_list_count(c, hst_scaler_state(c, disabled)), 0);
    hst_scaler_load_state(c, hst_scaler_new(c), hst_scaler_state(c, disabled));
    expect_error(c, HST_ERR_NOT_FOUND, "disabled");
}

static void a_new_scale_replaces_the_update_and_keeps_the_count(void **state) {
    hst_ctx *c = *state;
    hst_scaler *scaler = make_scaler(c, 8, 2);
    struct rig rig = make_rig(c, HST_F32);
    explicit_step(c, scaler, rig, false);
    hst_set_grad(c, rig.w, VECTOR(c, HST_F32, (double)INFINITY));
    hst_scaler_step(c, scaler, rig.optim);
    hst_optim_zero_grad(c, rig.optim);
    hst_scaler_set_scale(c, scaler, 0);
    expect_error(c, HST_ERR_ARGUMENT, "min_scale");
    hst_scaler_set_scale(c, scaler, 100);
    expect_near(explicit_step(c, scaler, rig, false), 200, 0);
}

static void options_are_set_by_name_and_checked(void **state) {
    hst_ctx *c = *state;
    hst_scaler *scaler = make_scaler(c, 8, 100);
    struct rig rig = make_rig(c, HST_F32);
    explicit_step(c, scaler, rig, false);
    explicit_step(c, scaler, rig, false);
    hst_scaler_set(c, scaler, "growth_interval", 1);
    hst_scaler_set(c, scaler, "growth_factor", 3);
    expect_near(explicit_step(c, scaler, rig, false), 24, 0);
    hst_scaler_set(c, scaler, "growth_factor", 1);
    expect_error(c, HST_ERR_ARGUMENT, "growth_factor");
    hst_scaler_set(c, scaler, "min_scale", 25);
    expect_error(c, HST_ERR_ARGUMENT, "min_scale");
    hst_scaler_set(c, scaler, "scale", 1);
    expect_error(c, HST_ERR_NOT_FOUND, "no setting \"scale\"");
    expect_near(hst_scaler_get(c, scaler, "growth_factor"), 3, 0);
    expect_near(hst_scaler_get(c, scaler, "min_scale"), 0x1p-14, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(a_scaler_loaded_after_any_step_goes_on_with_the_same_bits),
        CONTEXT_TEST(wrappers_resume_in_the_middle_of_an_iteration),
        CONTEXT_TEST(the_five_keys_of_pytorch_are_enough),
        CONTEXT_TEST(a_bad_state_is_refused_by_its_key_and_changes_nothing),
        CONTEXT_TEST(a_disabled_scaler_has_no_state),
        CONTEXT_TEST(a_new_scale_replaces_the_update_and_keeps_the_count),
        CONTEXT_TEST(options_are_set_by_name_and_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
