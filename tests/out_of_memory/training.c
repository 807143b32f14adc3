/* Whole training steps. */
#include "out_of_memory/sweep.h"
#include "support/learners.h"
#include "support/scaling.h"

static void set_up_fails_cleanly_at_every_allocation(void **state) {
    (void)state;
    for (int kind = 0; kind < LEARNER_KIND_COUNT; kind++) {
        SWEEP(50) {
            begin_shortage();
            hst_ctx *c = hst_ctx_new();
            make_learner(c, kind, 2);
            end_shortage(c);
            hst_ctx_free(c);
        }
    }
}

/* The step `failing` of two is tried again if it fails. A batch norm's running
 * statistics are not compared, since a forward pass that succeeded has counted its batch. */
static void fail_throughout_a_learners_step(hst_ctx *c, enum learner_kind kind, int failing) {
    struct learner control = make_learner(c, kind, 2);
    hst_list *before = NULL;
    for (int step = 0; step < 2; step++) {
        before = step == failing ? snapshot(c, control.model) : before;
        learner_step(c, &control, step);
    }
    assert_int_equal(hst_optim_applied_steps(c, control.optim), 2);
    hst_list *after = snapshot(c, control.model);
    hst_list *moments = hst_optim_state(c, control.optim);
    assert_false(all_same_bits(c, before, after));

    SWEEP(100) {
        hst_ctx *fresh = hst_ctx_new();
        struct learner learner = make_learner(fresh, kind, 2);
        hst_list *weights = hst_module_parameters(fresh, learner.model);
        for (int step = 0; step < 2; step++) {
            if (step == failing) {
                begin_shortage();
            }
            learner_step(fresh, &learner, step);
            if (step == failing && end_shortage(fresh)) {
                assert_true(all_same_bits(fresh, weights, before));
                hst_optim_zero_grad(fresh, learner.optim);
                learner_step(fresh, &learner, step);
            }
        }
        assert_true(all_same_bits(fresh, weights, after));
        assert_true(same_state(fresh, hst_optim_state(fresh, learner.optim), moments));
        hst_ctx_free(fresh);
    }
}

static void an_mlp_trains_to_the_same_bits_after_a_failed_step(void **state) {
    fail_throughout_a_learners_step(*state, LEARNER_MLP, 0);
    fail_throughout_a_learners_step(*state, LEARNER_MLP, 1);
}

static void a_convolutional_model_trains_to_the_same_bits_after_a_failed_step(void **state) {
    fail_throughout_a_learners_step(*state, LEARNER_CONVOLUTIONAL, 0);
}

static void a_transformer_trains_to_the_same_bits_after_a_failed_step(void **state) {
    fail_throughout_a_learners_step(*state, LEARNER_TRANSFORMER, 0);
}

struct trainer {
    hst_module *model;
    hst_scaler *scaler;
    hst_optim *optim;
    hst_tensor *inputs;
    hst_tensor *labels;
};

/* The first weight is large enough to be mapped. The gain is f16 and strided, so it has a master
 * and is stepped through a copy. */
static struct trainer make_trainer(hst_ctx *c, bool wraps) {
    hst_set_threads(c, 1);
    struct trainer t = {.model = make_mlp(c, 512, 64, 3)};
    hst_module_add_parameter(c, t.model, "gain",
                             hst_transpose(c, random_tensor(c, HST_F16, SIZES(3, 2)), 0, 1));
    hst_scaler_options options;
    hst_scaler_options_init(&options, sizeof options);
    options.init_scale = 64;
    options.growth_interval = 1;
    t.scaler = hst_scaler_new_with(c, &options);
    t.optim = hst_optim_adamw(c, hst_module_parameters(c, t.model), 0.01);
    t.optim = wraps ? hst_optim_scaled(c, t.optim, t.scaler) : t.optim;
    t.inputs = random_tensor(c, HST_F32, SIZES(2, 512));
    t.labels = VECTOR(c, HST_I64, 0, 2);
    return t;
}

static void train_step(hst_ctx *c, struct trainer t, bool wraps) {
    hst_scope scope = hst_autocast_begin(c, HST_F16);
    hst_tensor *logits = hst_forward(c, t.model, t.inputs);
    hst_add_(c, hst_view(c, logits, SIZES(2, 3)), hst_module_parameter(c, t.model, "gain"));
    hst_tensor *loss = hst_cross_entropy(c, logits, t.labels);
    if (wraps) {
        hst_optim_backward_step(c, t.optim, loss);
    } else {
        hst_backward(c, hst_scaler_scale(c, t.scaler, loss));
        hst_scaler_unscale(c, t.scaler, t.optim);
        hst_scaler_step(c, t.scaler, t.optim);
        hst_scaler_update(c, t.scaler);
        hst_optim_zero_grad(c, t.optim);
    }
    hst_scope_end(c, scope);
}

/* After a failed step and a second try, weights and scale must be those of a run with no failure.
 */
static void fail_throughout_a_step(hst_ctx *c, bool wraps) {
    struct trainer control = make_trainer(c, wraps);
    hst_list *before = snapshot(c, control.model);
    train_step(c, control, wraps);
    hst_list *after = snapshot(c, control.model);
    assert_false(all_same_bits(c, before, after));

    SWEEP(30) {
        hst_ctx *fresh = hst_ctx_new();
        struct trainer t = make_trainer(fresh, wraps);
        begin_shortage();
        train_step(fresh, t, wraps);
        bool failed = end_shortage(fresh);
        if (hst_optim_applied_steps(fresh, t.optim) == 0) {
            assert_true(failed);
            assert_true(all_same_bits(fresh, before, snapshot(fresh, t.model)));
            hst_optim_zero_grad(fresh, t.optim);
            train_step(fresh, t, wraps);
        } else if (failed) {
            assert_false(wraps);
            hst_scaler_update(fresh, t.scaler);
        }
        expect_ok(fresh);
        assert_true(all_same_bits(fresh, after, snapshot(fresh, t.model)));
        expect_near(hst_scaler_get_scale(fresh, t.scaler), 128, 0);
        hst_ctx_free(fresh);
    }
}

static void a_wrapped_step_applies_wholly_or_not_at_all(void **state) {
    hst_ctx *c = *state;
    fail_throughout_a_step(c, true);
}

static void an_explicit_step_applies_wholly_or_not_at_all(void **state) {
    hst_ctx *c = *state;
    fail_throughout_a_step(c, false);
}

int test_training(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(set_up_fails_cleanly_at_every_allocation),
        CONTEXT_TEST(an_mlp_trains_to_the_same_bits_after_a_failed_step),
        CONTEXT_TEST(a_convolutional_model_trains_to_the_same_bits_after_a_failed_step),
        CONTEXT_TEST(a_transformer_trains_to_the_same_bits_after_a_failed_step),
        CONTEXT_TEST(a_wrapped_step_applies_wholly_or_not_at_all),
        CONTEXT_TEST(an_explicit_step_applies_wholly_or_not_at_all),
    };
    return cmocka_run_group_tests_name("training", tests, NULL, NULL);
}
