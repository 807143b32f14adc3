/* Joined optimizers, and the state of a joined or scaled one. */
#include "support/scaling.h"

static hst_optim *join(hst_ctx *c, hst_optim *a, hst_optim *b) {
    return hst_optim_join(c, (hst_optim *[]){a, b}, 2);
}

enum form {
    FORM_PLAIN,
    FORM_EXPLICIT,
    FORM_UNSCALE_FIRST,
    FORM_UNSCALE_ONE_MEMBER,
    FORM_WRAPPING,
    FORM_COUNT,
};

/* One step from gradients 3 and 4, of which the second may overflow. Returns the scale after it. */
static double step_in(hst_ctx *c, enum form form, hst_optim *joined, struct rig a, struct rig b,
                      bool overflows) {
    hst_scaler *scaler = make_scaler(c, 8, 1);
    hst_optim *optim = form == FORM_WRAPPING ? hst_optim_scaled(c, joined, scaler) : joined;
    bool is_explicit = form != FORM_PLAIN && form != FORM_WRAPPING;
    hst_tensor *loss = hst_add(c, loss_with_slope(c, a, 3), loss_with_slope(c, b, 4));
    hst_optim_backward(c, optim, is_explicit ? hst_scaler_scale(c, scaler, loss) : loss, 1);
    if (overflows) {
        overflow(c, b.w);
    }
    if (form == FORM_UNSCALE_FIRST || form == FORM_UNSCALE_ONE_MEMBER) {
        hst_scaler_unscale(c, scaler, form == FORM_UNSCALE_FIRST ? joined : a.optim);
        expect_elements(c, hst_grad(c, a.w), 3);
    }
    if (is_explicit) {
        hst_scaler_step(c, scaler, optim);
        hst_scaler_update(c, scaler);
    } else {
        hst_optim_step(c, optim);
    }
    hst_optim_zero_grad(c, optim);
    return hst_scaler_get_scale(c, scaler);
}

static void members_of_two_kinds_step_or_skip_together(void **state) {
    hst_ctx *c = *state;
    for (enum form form = 0; form < FORM_COUNT; form++) {
        struct rig a = make_sgd_rig(c, NULL);
        struct rig b = make_rig(c, HST_F16);
        hst_optim *joined = join(c, a.optim, b.optim);
        expect_near(step_in(c, form, joined, a, b, true), form == FORM_PLAIN ? 8 : 4, 0);
        expect_elements(c, a.w, 0);
        assert_false(hst_optim_was_applied(c, joined));
        assert_int_equal(hst_optim_skipped_steps(c, a.optim), 1);

        expect_near(step_in(c, form, joined, a, b, false), form == FORM_PLAIN ? 8 : 16, 0);
        expect_elements(c, a.w, -3);
        expect_elements(c, b.w, -0.125);
        assert_true(hst_optim_was_applied(c, joined));
    }
}

static void members_clip_by_their_joint_norm(void **state) {
    hst_ctx *c = *state;
    for (enum form form = 0; form < FORM_COUNT; form++) {
        struct rig a = make_sgd_rig(c, NULL);
        struct rig b = make_sgd_rig(c, NULL);
        hst_optim *joined = join(c, a.optim, b.optim);
        hst_optim_set_clip_norm(c, joined, 1);
        step_in(c, form, joined, a, b, false);
        expect_near(hst_optim_grad_norm(c, joined), 5, 1e-6);
        expect_near(hst_item(c, a.w), -3 / (5 + 1e-6), 1e-7);
        expect_near(hst_item(c, b.w), -4 / (5 + 1e-6), 1e-7);
    }
}

/* The second member has many more parameters, so its kernel needs more scratch than the first's. */
static void under_any_limit_of_memory_all_members_step_or_none(void **state) {
    hst_ctx *c = *state;
    hst_list *many = hst_list_new(c);
    for (int i = 0; i < 100; i++) {
        hst_tensor *w = LEAF(c, 0);
        hst_set_grad(c, w, VECTOR(c, HST_F32, 1));
        hst_list_append_tensor(c, many, NULL, w);
    }
    struct rig first = make_sgd_rig(c, NULL);
    hst_set_grad(c, first.w, VECTOR(c, HST_F32, 1));
    hst_optim *second = hst_optim_sgd(c, many, 1);
    hst_optim *joined = join(c, first.optim, second);
    int64_t room = 0;
    do {
        hst_memory_set_limit(HST_CPU, live_bytes() + (room += 256));
        hst_status status = hst_optim_step(c, joined);
        hst_memory_set_limit(HST_CPU, 0);
        expect_error(c, status ? HST_ERR_NO_MEMORY : HST_OK, "");
        expect_elements(c, first.w, status ? 0 : -1);
        assert_int_equal(hst_optim_applied_steps(c, second), !status);
    } while (hst_optim_applied_steps(c, joined) == 0);
    assert_true(room > 1024);
}

static void groups_run_on_through_the_members_and_settings_reach_all(void **state) {
    hst_ctx *c = *state;
    struct rig rigs[] = {make_sgd_rig(c, NULL), make_rig(c, HST_F32), make_sgd_rig(c, NULL)};
    hst_optim *joined = join(c, join(c, rigs[0].optim, rigs[1].optim), rigs[2].optim);
    assert_int_equal(hst_optim_add_group(c, joined, list_of(c, LEAF(c, 0))), 3);
    hst_optim_set(c, joined, 3, "momentum", 0.5);
    expect_near(hst_optim_get(c, rigs[2].optim, 1, "momentum"), 0.5, 0);
    expect_near(hst_optim_get(c, joined, 1, "beta1"), 0.9, 0);
    hst_optim_get(c, joined, 4, "lr");
    expect_error(c, HST_ERR_INDEX, "among 4");
    hst_optim_set_matching(c, joined, "*", "beta1", 0.5);
    hst_optim_set_lr(c, joined, 8);
    hst_optim_warmup_schedule(c, joined, 4);
    for (int i = 0; i < 3; i++) {
        expect_near(hst_optim_lr(c, rigs[i].optim), 2, 0);
        expect_elements(c, hst_optim_master(c, joined, rigs[i].w), 0);
    }
}

static void what_cannot_be_joined_is_refused(void **state) {
    hst_ctx *c = *state;
    struct rig a = make_sgd_rig(c, NULL);
    join(c, a.optim, hst_optim_adam(c, list_of(c, a.w), 1));
    expect_error(c, HST_ERR_ARGUMENT, "two joined");
    hst_optim_add_group(c, join(c, a.optim, make_sgd_rig(c, NULL).optim), list_of(c, a.w));
    expect_error(c, HST_ERR_ARGUMENT, "two joined");
    join(c, a.optim, make_sgd_rig(c, hst_scaler_new(c)).optim);
    expect_error(c, HST_ERR_ARGUMENT, "optims[1] is wrapped");
    join(c, a.optim, NULL);
    expect_error(c, HST_ERR_HANDLE, "optim");
    hst_optim_join(c, &a.optim, 0);
    expect_error(c, HST_ERR_ARGUMENT, "count");
}

/* Adagrad and AdamW under a schedule and a scaler that starts at 256, or else the second alone. */
static struct rig make_trainer(hst_ctx *c, bool joins, hst_tensor **other) {
    struct rig rig = make_rig(c, HST_F16);
    *other = LEAF(c, 1);
    if (joins) {
        rig.optim = join(c, hst_optim_adagrad(c, list_of(c, *other), 0.1), rig.optim);
    }
    hst_optim_cosine_schedule(c, rig.optim, 20);
    return (struct rig){rig.w, hst_optim_scaled(c, rig.optim, make_scaler(c, 256, 2))};
}

/* The f16 gradient overflows whenever the scale passes 1024. */
static void train_step(hst_ctx *c, struct rig rig, hst_tensor *other) {
    hst_optim_backward_step(c, rig.optim,
                            hst_add(c, loss_with_slope(c, rig, 40), hst_square(c, other)));
}

static void a_scaled_optimizer_resumes_with_the_same_bits_joined_or_not(void **state) {
    hst_ctx *c = *state;
    for (int joins = 0; joins < 2; joins++) {
        hst_tensor *other, *resumed_other;
        struct rig steady = make_trainer(c, joins, &other);
        for (int step = 0; step < 12; step++) {
            struct rig resumed = make_trainer(c, joins, &resumed_other);
            hst_scope no_grad = hst_no_grad_begin(c);
            hst_copy_(c, resumed.w, steady.w);
            hst_copy_(c, resumed_other, other);
            hst_scope_end(c, no_grad);
            hst_optim_load_state(c, resumed.optim, hst_optim_state(c, steady.optim));
            train_step(c, steady, other);
            train_step(c, resumed, resumed_other);
            assert_true(same_bits(c, steady.w, resumed.w) && same_bits(c, other, resumed_other));
            assert_true(
                same_state(c, hst_optim_state(c, steady.optim), hst_optim_state(c, resumed.optim)));
        }
        assert_int_equal(hst_optim_skipped_steps(c, steady.optim), 2);
        hst_list *saved = hst_optim_state(c, steady.optim);
        expect_near(entry_of(c, saved, "scaler.scale").as.real, 2048, 0);
        assert_string_equal(entry_of(c, saved, joins ? "members.1.rule" : "rule").as.text, "adamw");
    }
}

static void a_fault_in_any_part_of_a_state_leaves_every_part_unchanged(void **state) {
    hst_ctx *c = *state;
    hst_tensor *other;
    struct rig rig = make_trainer(c, true, &other);
    const char *keys[] = {"members.0.odd", "members.1.odd", "members.2.odd", "scaler.odd"};
    for (int i = 0; i < 4; i++) {
        hst_list *spoiled = hst_optim_state(c, rig.optim);
        hst_list_append_tensor(c, spoiled, keys[i], other);
        train_step(c, rig, other);
        hst_list *before = hst_optim_state(c, rig.optim);
        hst_optim_load_state(c, rig.optim, spoiled);
        expect_error(c, HST_ERR_NOT_FOUND, "odd");
        assert_true(same_state(c, before, hst_optim_state(c, rig.optim)));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(members_of_two_kinds_step_or_skip_together),
        CONTEXT_TEST(members_clip_by_their_joint_norm),
        CONTEXT_TEST(under_any_limit_of_memory_all_members_step_or_none),
        CONTEXT_TEST(groups_run_on_through_the_members_and_settings_reach_all),
        CONTEXT_TEST(what_cannot_be_joined_is_refused),
        CONTEXT_TEST(a_scaled_optimizer_resumes_with_the_same_bits_joined_or_not),
        CONTEXT_TEST(a_fault_in_any_part_of_a_state_leaves_every_part_unchanged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
