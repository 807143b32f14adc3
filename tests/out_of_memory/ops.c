/* Ops, modules, policies and generators. */
#include "out_of_memory/sweep.h"
#include "support/library.h"

#include <stdio.h>

static void rearrange_and_differentiate(hst_ctx *c) {
    hst_tensor *x = as_leaf(c, random_tensor(c, HST_F16, SIZES(3, 4)));
    hst_tensor *ids = VECTOR(c, HST_I32, 2, 0, 2);
    hst_tensor *mask = VECTOR(c, HST_BOOL, 1, 0, 1);
    hst_pad_options reflect;
    hst_pad_options_init(&reflect, sizeof reflect);
    reflect.mode = "reflect";

    hst_tensor *y = hst_roll(c, hst_embedding(c, ids, x), SIZES(1, 1), SIZES(0, 1));
    y = hst_scatter(c, y, 0, hst_one_hot(c, ids, -1), x);
    hst_index_put_(c, y, SIZES(0), &mask, 1, hst_select(c, x, 0, 1), true);
    hst_tensor *parts[] = {hst_list_tensor(c, hst_unbind(c, y, 1), 0), hst_diagonal(c, x)};
    y = hst_repeat(c, hst_stack(c, parts, 2, 0), SIZES(2, 1));
    y = hst_pad_with(c, hst_masked_select(c, y, mask), SIZES(1, 2), &reflect);
    hst_backward(c, hst_sum(c, y));
}

static void indexing_and_joining_fail_cleanly_at_every_allocation(void **state) {
    (void)state;
    SWEEP(30) {
        hst_ctx *fresh = hst_ctx_new();
        begin_shortage();
        rearrange_and_differentiate(fresh);
        end_shortage(fresh);
        hst_ctx_free(fresh);
    }
}

static void bags_fail_cleanly_at_every_allocation(void **state) {
    (void)state;
    SWEEP(20) {
        hst_ctx *c = hst_ctx_new();
        hst_tensor *ids = VECTOR(c, HST_I32, 1, 0, 1), *offsets = VECTOR(c, HST_I32, 0, 1);
        hst_tensor *table = hst_ones(c, SIZES(2, 1), HST_F16);
        hst_tensor *moment = hst_zeros(c, SIZES(2), HST_F32);
        begin_shortage();
        hst_list *inputs = list_of(c, ids);
        hst_list_append_tensor(c, inputs, NULL, offsets);
        hst_list *outputs = hst_module_call(c, hst_nn_embedding_bag(c, 2, 1), inputs);
        hst_backward(c, hst_sum(c, hst_list_tensor(c, outputs, 0)));
        hst_tensor *gradient = hst_embedding_bag(c, ids, table, offsets);
        hst_embedding_bag_adagrad_(c, table, moment, gradient, ids, offsets, 0.5);
        if (end_shortage(c)) {
            expect_elements(c, table, 1, 1);
            expect_elements(c, moment, 0, 0);
        } else {
            expect_elements(c, moment, 0.25, 2.25);
        }
        hst_ctx_free(c);
    }
}

static void sparse_features_fail_cleanly_at_every_allocation(void **state) {
    (void)state;
    SWEEP(20) {
        hst_ctx *c = hst_ctx_new();
        hst_tensor *ones = VECTOR(c, HST_I32, 1, 1), *ids = VECTOR(c, HST_I32, 7, 8);
        hst_tensor *values = LEAF(c, 2, 3), *packed, *lengths;
        begin_shortage();
        hst_list *inputs = list_of(c, ones);
        hst_list_append_tensor(c, inputs, NULL, ids);
        hst_list_append_tensor(c, inputs, NULL, values);
        hst_list *dense = hst_module_call(c, hst_nn_sparse_to_dense(c, SIZES(8, 9)), inputs);
        hst_tensor *ranges = hst_sparse_to_ranges(c, ones, ids, ones, ids, SIZES(7, 8), values);
        hst_gather_ranges(c, values, ranges, &packed, &lengths);
        hst_backward(c, hst_add(c, hst_sum(c, hst_list_tensor(c, dense, 0)), hst_sum(c, packed)));
        if (end_shortage(c)) {
        } else {
            expect_elements(c, hst_grad(c, values), 1, 2);
        }
        hst_ctx_free(c);
    }
}

enum foreach_case {
    ALIKE,
    MIXED_TYPES,
    OVERLAPPING,
    RECORDED,
    FOREACH_CASE_COUNT,
};

static void a_foreach_op_writes_wholly_or_not_at_all(void **state) {
    (void)state;
    for (int kind = 0; kind < FOREACH_CASE_COUNT; kind++) {
        SWEEP(5) {
            hst_ctx *c = hst_ctx_new();
            hst_tensor *line = VECTOR(c, kind == MIXED_TYPES ? HST_F16 : HST_F32, 3, 4, 5);
            hst_tensor *self[] = {VECTOR(c, HST_F32, 1, 2), hst_narrow(c, line, 0, 1, 2)};
            hst_tensor *other[] = {kind == RECORDED ? LEAF(c, 2, 2) : VECTOR(c, HST_F32, 2, 2),
                                   kind == OVERLAPPING ? hst_narrow(c, line, 0, 0, 2)
                                   : kind == RECORDED  ? LEAF(c, 3, 4)
                                                       : VECTOR(c, HST_F32, 3, 4)};
            begin_shortage();
            hst_foreach_norm(c, self, 2, 2);
            hst_foreach_mul_(c, self, 2, other, 2);
            bool failed = end_shortage(c);
            expect_elements(c, self[0], failed ? 1 : 2, failed ? 2 : 4);
            expect_elements(c, line, 3, failed ? 4 : 12, failed ? 5 : 20);
            assert_int_equal(hst_requires_grad(c, self[0]), kind == RECORDED && !failed);
            hst_ctx_free(c);
        }
    }
}

static void an_op_is_defined_and_used_with_any_allocation_failing(void **state) {
    hst_ctx *c = *state;
    int64_t op_count = hst_op_count();
    SWEEP(30) {
        hst_ctx *fresh = hst_ctx_new();
        hst_tensor *x = LEAF(fresh, 3);
        int destroyed = 0;
        begin_shortage();
        const hst_op *op = hst_op_define(fresh, "t::square(Tensor x, str mode='a') -> Tensor");
        add_boxed(fresh, op, "cpu", square_boxed, &destroyed, count_call);
        add_boxed(fresh, op, "cpu", add_hundred, &destroyed, count_call);
        hst_derivative_register(fresh, op, save_first, square_backward, &destroyed, count_call);
        hst_op_arguments(fresh, op);
        hst_op_defaults(fresh, op);
        hst_op_backends(fresh, op);
        hst_list *made = hst_op_call_named(fresh, "t::square", NAMED({"x", TENSOR_VALUE(x)}));
        hst_backward(fresh, hst_list_tensor(fresh, made, 0));
        if (!end_shortage(fresh)) {
            expect_elements(fresh, hst_list_tensor(fresh, made, 0), 109);
            expect_elements(fresh, hst_grad(fresh, x), 6);
        }
        hst_ctx_free(fresh);
        if (op) {
            hst_op_undefine(c, op);
        }
        assert_int_equal(hst_op_count(), op_count);
        assert_int_equal(destroyed, 3);
    }
}

static hst_module *make_stock_layers(hst_ctx *c) {
    hst_module *model = hst_nn_sequential(c);
    hst_module_add(c, model, NULL, hst_nn_conv2d(c, 1, 2, 3));
    hst_module_add(c, model, NULL, hst_nn_batch_norm(c, 2));
    hst_module_add(c, model, NULL, hst_nn_self_attention(c, 4, 2));
    hst_module_add(c, model, NULL, hst_nn_embedding(c, 4, 2));
    hst_module_add(c, model, NULL, hst_nn_loss(c, "mse_loss"));
    return model;
}

static void a_module_is_cloned_and_loaded_wholly_or_not_at_all(void **state) {
    hst_ctx *c = *state;
    hst_list *before = hst_module_state(c, make_stock_layers(c));
    hst_module *source = make_stock_layers(c);
    SWEEP(100) {
        hst_ctx *fresh = hst_ctx_new();
        begin_shortage();
        hst_module *clone = hst_module_clone(fresh, make_stock_layers(fresh));
        hst_module_copy_state(fresh, clone, source);
        hst_list *wanted = end_shortage(fresh) ? before : hst_module_state(fresh, source);
        assert_true(!clone || all_same_bits(fresh, hst_module_state(fresh, clone), wanted));
        hst_ctx_free(fresh);
    }
}

/* Each run has paths of its own, since one that the process has met needs no memory. */
static void use_a_policy(hst_ctx *c, int run) {
    char name[32];
    snprintf(name, sizeof name, "run%d", run);
    hst_module_path_begin(c, name);
    hst_policy *policy = hst_policy_parse(
        c, "{\"version\": 1, \"rules\": [{\"modules\": \"*.fc2\", \"deny\": [\"*\"]}]}");
    policy = hst_policy_at_level(c, hst_policy_allow(c, policy, "exp", NULL), HST_O2);
    hst_module *model = make_mlp(c, 2, 2, 2);
    hst_module_set_autocast(c, model, HST_F16, policy);
    hst_tensor *y = hst_forward(c, model, random_tensor(c, HST_F32, SIZES(2, 2)));
    assert_true(!y || hst_tensor_dtype(c, y) == HST_F32);
    hst_autocast_policy_begin(c, HST_F16, policy);
    y = hst_exp(c, hst_normalize(c, y));
    assert_true(!y || hst_tensor_dtype(c, y) == HST_F16);
    hst_backward(c, hst_sum(c, y));
}

static void policies_and_paths_fail_cleanly_at_every_allocation(void **state) {
    (void)state;
    int run = 0;
    SWEEP(60) {
        sweep_allow_growth();
        hst_ctx *fresh = hst_ctx_new();
        begin_shortage();
        use_a_policy(fresh, run++);
        end_shortage(fresh);
        hst_ctx_free(fresh);
    }
}

static void draw_ones(hst_ctx *c, uint64_t *words, int64_t count, void *user) {
    (void)c;
    (void)user;
    memset(words, 0xFF, count * sizeof *words);
}

static void a_supplied_generator_is_destroyed_once_whatever_fails(void **state) {
    (void)state;
    static const hst_generator_table table = {.size = sizeof table, .draw = draw_ones};
    SWEEP(2) {
        int destructions = 0;
        begin_shortage();
        hst_ctx *c = hst_ctx_new();
        hst_set_default_generator(c, hst_generator_define(c, &table, &destructions, count_call));
        hst_randn(c, SIZES(5), HST_F32);
        end_shortage(c);
        hst_ctx_free(c);
        assert_int_equal(destructions, 1);
    }
}

int test_ops(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(indexing_and_joining_fail_cleanly_at_every_allocation),
        CONTEXT_TEST(bags_fail_cleanly_at_every_allocation),
        CONTEXT_TEST(sparse_features_fail_cleanly_at_every_allocation),
        CONTEXT_TEST(a_foreach_op_writes_wholly_or_not_at_all),
        CONTEXT_TEST(an_op_is_defined_and_used_with_any_allocation_failing),
        CONTEXT_TEST(a_module_is_cloned_and_loaded_wholly_or_not_at_all),
        CONTEXT_TEST(policies_and_paths_fail_cleanly_at_every_allocation),
        CONTEXT_TEST(a_supplied_generator_is_destroyed_once_whatever_fails),
    };
    return cmocka_run_group_tests_name("ops", tests, NULL, NULL);
}
