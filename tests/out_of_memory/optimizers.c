/* Optimizers' state, sparse steps, and the conversion to O2. */
#include "out_of_memory/sweep.h"
#include "support/runs.h"
#include "support/scaling.h"

static void an_optimizer_loads_its_state_wholly_or_not_at_all(void **state) {
    hst_ctx *c = *state;
    hst_module *model = make_mlp(c, 2, 3, 2);
    round_parameters(c, hst_module_child(c, model, "fc2"));
    hst_optim *source = hst_optim_adamw(c, hst_module_parameters(c, model), 0.01);
    hst_tensor *x = random_tensor(c, HST_F32, SIZES(1, 2));
    hst_optim_backward_step(c, source, loss_in_region(c, HST_F16, model, x, VECTOR(c, HST_I64, 1)));
    hst_optim *target = hst_optim_adamw(c, hst_module_parameters(c, model), 5);
    hst_list *blank = hst_optim_state(c, target);
    SWEEP(100) {
        hst_ctx *fresh = hst_ctx_new();
        begin_shortage();
        hst_optim_load_state(fresh, target, hst_optim_state(fresh, source));
        bool is_loaded = !end_shortage(fresh);
        assert_int_equal(hst_optim_applied_steps(fresh, target), is_loaded);
        expect_near(hst_optim_lr(fresh, target), is_loaded ? 0.01 : 5, 0);
        assert_int_equal(hst_list_count(fresh, hst_optim_state(fresh, target)),
                         hst_list_count(fresh, is_loaded ? hst_optim_state(fresh, source) : blank));
        hst_optim_load_state(fresh, target, blank);
        hst_ctx_free(fresh);
    }
}

/* Two members under a scaler, a few steps on. */
static hst_optim *make_joined(hst_ctx *c, int steps) {
    hst_tensor *a = LEAF(c, 1, 2);
    hst_tensor *b = LEAF(c, 3, 4);
    hst_optim *members[] = {hst_optim_adagrad(c, list_of(c, a), 0.1),
                            hst_optim_adamw(c, list_of(c, b), 0.1)};
    hst_optim *optim = hst_optim_scaled(c, hst_optim_join(c, members, 2), make_scaler(c, 8, 1));
    for (int i = 0; i < steps; i++) {
        hst_optim_backward_step(c, optim, hst_sum(c, hst_mul(c, a, b)));
    }
    return optim;
}

static void a_scaled_and_joined_optimizer_is_loaded_wholly_or_not_at_all(void **state) {
    hst_ctx *c = *state;
    hst_optim *source = make_joined(c, 2);
    hst_list *saved = hst_optim_state(c, source);
    SWEEP(100) {
        hst_ctx *fresh = hst_ctx_new();
        hst_optim *optim = make_joined(fresh, 0);
        hst_list *before = hst_optim_state(fresh, optim);
        begin_shortage();
        hst_optim_load_state(fresh, optim, hst_optim_state(fresh, source));
        hst_list *wanted = end_shortage(fresh) ? before : saved;
        assert_true(same_state(fresh, hst_optim_state(fresh, optim), wanted));
        hst_ctx_free(fresh);
    }
}

/* A dense weight and three f16 tables under two rules, so that a step has many writes. */
static hst_optim *make_tables(hst_ctx *c, hst_module *model, hst_scaler *scaler) {
    static const char *const names[] = {"dense", "first", "second", "third"};
    hst_list *lists[] = {hst_list_new(c), hst_list_new(c)};
    for (int i = 0; i < 4; i++) {
        hst_module_add_parameter(c, model, names[i], random_tensor(c, HST_F16, SIZES(9, 3)));
        hst_list_append_tensor(c, lists[i / 2], NULL, hst_module_parameter(c, model, names[i]));
    }
    hst_optim *members[] = {hst_optim_sgd(c, lists[0], 0.1),
                            hst_optim_rowwise_adagrad(c, lists[1], 0.1)};
    return hst_optim_scaled(c, hst_optim_join(c, members, 2), scaler);
}

static hst_list *step_tables(hst_ctx *c, bool is_short, bool unscales, hst_list **before) {
    hst_module *model = hst_nn_sequential(c);
    hst_scaler *scaler = make_scaler(c, 8, 1);
    hst_optim *optim = make_tables(c, model, scaler);
    hst_list *tables = hst_module_parameters(c, model);
    hst_tensor *ids = VECTOR(c, HST_I32, 2, 0, 2);
    *before = snapshot(c, model);
    if (is_short) {
        begin_shortage();
    }
    for (int use = 0; use < 8; use++) {
        hst_embedding_options options;
        hst_embedding_options_init(&options, sizeof options);
        options.sparse = use > 0;
        hst_tensor *rows =
            hst_embedding_with(c, ids, hst_list_tensor(c, tables, use % 4), &options);
        hst_optim_backward(c, optim, hst_sum(c, rows), 1);
    }
    if (unscales) {
        hst_scaler_unscale(c, scaler, optim);
    }
    hst_optim_step(c, optim);
    end_shortage(c);
    return snapshot(c, model);
}

static void a_step_of_tables_applies_wholly_or_not_at_all(void **state) {
    hst_ctx *c = *state;
    hst_list *before;
    hst_list *after = step_tables(c, false, false, &before);
    assert_false(all_same_bits(c, before, after));
    for (int unscales = 0; unscales < 2; unscales++) {
        SWEEP(100) {
            hst_ctx *fresh = hst_ctx_new();
            hst_list *unchanged;
            hst_list *tables = step_tables(fresh, true, unscales, &unchanged);
            assert_true(all_same_bits(fresh, tables, unchanged) ||
                        all_same_bits(fresh, tables, after));
            hst_ctx_free(fresh);
        }
    }
}

static void a_model_is_converted_wholly_or_not_at_all(void **state) {
    hst_ctx *c = *state;
    hst_list *before = snapshot(c, make_mlp(c, 2, 3, 2));
    SWEEP(15) {
        hst_ctx *fresh = hst_ctx_new();
        hst_module *model = make_mlp(fresh, 2, 3, 2);
        hst_list *parameters = hst_module_parameters(fresh, model);
        hst_optim *optim = hst_optim_adamw(fresh, parameters, 0.1);
        begin_shortage();
        hst_amp_decorate(fresh, model, HST_F16, &optim, 1, (const char *[]){"fc2.bias"}, 1);
        if (end_shortage(fresh)) {
            assert_true(all_same_bits(fresh, before, snapshot(fresh, model)));
        } else {
            assert_int_equal(hst_tensor_dtype(fresh, hst_list_tensor(fresh, parameters, 2)),
                             HST_F16);
        }
        hst_ctx_free(fresh);
    }
}

int test_optimizers(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(an_optimizer_loads_its_state_wholly_or_not_at_all),
        CONTEXT_TEST(a_scaled_and_joined_optimizer_is_loaded_wholly_or_not_at_all),
        CONTEXT_TEST(a_step_of_tables_applies_wholly_or_not_at_all),
        CONTEXT_TEST(a_model_is_converted_wholly_or_not_at_all),
    };
    return cmocka_run_group_tests_name("optimizers", tests, NULL, NULL);
}
