/* Rules and levels: what they do to ops, which of them wins, and how regions pass them on. */
#include "support/check.h"

#include <stdio.h>

static hst_policy *plain(hst_ctx *c) {
    return hst_policy_new(c, HST_O1);
}

static hst_tensor *matrix(hst_ctx *c, hst_dtype dtype) {
    return hst_ones(c, SIZES(2, 2), dtype);
}

static hst_dtype product_type(hst_ctx *c) {
    return hst_tensor_dtype(c, hst_linear(c, matrix(c, HST_F32), matrix(c, HST_F32), NULL));
}

static hst_dtype product_type_at(hst_ctx *c, hst_policy *policy, const char *path) {
    hst_scope region = hst_autocast_policy_begin(c, HST_F16, policy);
    hst_module_path_set(c, path);
    hst_dtype dtype = product_type(c);
    assert_int_equal(product_type(c), dtype); /* as remembered */
    hst_scope_end(c, region);
    return dtype;
}

#define expect_type(c, tensor, dtype) assert_int_equal(hst_tensor_dtype(c, tensor), dtype)

static void a_listed_op_leaves_its_default_list(void **state) {
    hst_ctx *c = *state;
    hst_policy *policy = hst_policy_allow(c, plain(c), "softmax", NULL);
    policy = hst_policy_deny(c, hst_policy_deny(c, policy, "matmul", NULL), "relu", NULL);
    hst_autocast_policy_begin(c, HST_BF16, hst_policy_allow(c, policy, "add", NULL));
    hst_tensor *wide = matrix(c, HST_F32), *low = matrix(c, HST_BF16);
    expect_type(c, hst_softmax(c, wide, 0), HST_BF16);
    expect_type(c, hst_log_softmax(c, low, 0), HST_F32);
    expect_type(c, hst_matmul(c, low, low), HST_F32);
    expect_type(c, hst_mm(c, wide, wide), HST_BF16);
    expect_type(c, hst_relu(c, low), HST_F32);
    expect_type(c, hst_add(c, wide, wide), HST_BF16);
    expect_type(c, hst_add_scalar(c, wide, hst_int(1)), HST_BF16);
}

/* 1 + 2^-11 is not an f16 number. */
static void a_denied_product_is_exact_in_forward_and_backward(void **state) {
    hst_ctx *c = *state;
    const double fine = 1 + 0x1p-11;
    hst_tensor *x = as_leaf(c, hst_full(c, SIZES(1, 1, 1, 1), hst_float(fine), HST_F32));
    hst_tensor *w = as_leaf(c, hst_full(c, SIZES(1, 1, 1, 1), hst_float(2 * fine), HST_F32));
    hst_scope region =
        hst_autocast_policy_begin(c, HST_F16, hst_policy_deny(c, plain(c), "conv2d", NULL));
    hst_tensor *y = hst_scope_return(c, region, hst_conv2d(c, x, w, NULL));
    expect_elements(c, y, 2 * fine * fine);
    hst_autocast_begin(c, HST_F16);
    hst_backward(c, hst_sum(c, y));
    expect_elements(c, hst_grad(c, x), 2 * fine);
    expect_elements(c, hst_grad(c, w), fine);
}

static void rules_leave_alone_what_autocast_does(void **state) {
    hst_ctx *c = *state;
    hst_policy *policy = hst_policy_allow(c, hst_policy_new(c, HST_O2), "sum", NULL);
    hst_autocast_policy_begin(c, HST_BF16, hst_policy_allow(c, policy, "mul", NULL));
    hst_tensor *fine = VECTOR(c, HST_F32, 1 + 0x1p-11);
    expect_type(c, hst_mul(c, fine, VECTOR(c, HST_F64, 1)), HST_F64);
    expect_type(c, hst_sum(c, VECTOR(c, HST_I64, 1)), HST_I64);
    expect_type(c, hst_zeros(c, SIZES(1), HST_F32), HST_F32);
    hst_mul_(c, fine, VECTOR(c, HST_F32, 1));
    expect_elements(c, fine, 1 + 0x1p-11);
    expect_elements(c, hst_outer(c, fine, VECTOR(c, HST_F32, 1)), 1 + 0x1p-11);

    hst_sum_options sum;
    hst_sum_options_init(&sum, sizeof sum);
    sum.dtype = HST_F32;
    expect_elements(c, hst_sum_with(c, fine, &sum), 1 + 0x1p-11);
    hst_softmax_options softmax;
    hst_softmax_options_init(&softmax, sizeof softmax);
    softmax.dtype = HST_F32;
    expect_type(c, hst_softmax_with(c, fine, 0, &softmax), HST_F32);

    hst_autocast_begin(c, HST_F32);
    expect_type(c, hst_mul(c, fine, fine), HST_F32);
}

static void binary_cross_entropy_is_refused_under_f16_unless_denied(void **state) {
    hst_ctx *c = *state;
    hst_tensor *p = VECTOR(c, HST_F16, 0.5);
    const char *name = "binary_cross_entropy";
    hst_autocast_begin(c, HST_BF16);
    expect_type(c, hst_binary_cross_entropy(c, p, p), HST_F32);
    hst_policy *refusing[] = {plain(c), hst_policy_allow(c, plain(c), name, NULL),
                              hst_policy_deny(c, plain(c), "*", NULL)};
    for (int i = 0; i < 3; i++) {
        hst_autocast_policy_begin(c, HST_F16, refusing[i]);
        hst_binary_cross_entropy(c, p, p);
        expect_error(c, HST_ERR_TYPE, "use binary_cross_entropy_with_logits");
    }
    hst_autocast_policy_begin(c, HST_F16, hst_policy_deny(c, plain(c), name, NULL));
    expect_type(c, hst_binary_cross_entropy(c, p, p), HST_F32);
}

static void a_rule_holds_in_the_modules_that_match_and_inside_them(void **state) {
    hst_ctx *c = *state;
    hst_policy *policy = hst_policy_deny(c, plain(c), "linear", "blocks.*.mlp.down");
    assert_int_equal(product_type_at(c, policy, "blocks.12.mlp.down"), HST_F32);
    assert_int_equal(product_type_at(c, policy, "blocks.0.mlp.down.lora.a"), HST_F32);
    assert_int_equal(product_type_at(c, policy, "blocks.0.mlp.downer"), HST_F16);
    assert_int_equal(product_type_at(c, policy, "blocks.0.mlp"), HST_F16);
    assert_int_equal(product_type_at(c, policy, "my.blocks.0.mlp.down"), HST_F16);
    assert_int_equal(product_type_at(c, policy, ""), HST_F16);

    /* More paths than the policy can remember. */
    policy = hst_policy_deny(c, plain(c), "linear", "many.*[02468]");
    for (int i = 0; i < 3000; i++) {
        char path[32];
        snprintf(path, sizeof path, "many.%d", i);
        assert_int_equal(product_type_at(c, policy, path), i % 2 ? HST_F16 : HST_F32);
    }
}

static void the_more_specific_rule_wins(void **state) {
    hst_ctx *c = *state;
    const struct {
        const char *op, *modules;
    } weakest_first[] = {
        {"*", NULL},
        {"linear", NULL},
        {"*", "blocks"},
        {"linear", "blocks"},
        {"linear", "blocks.*"},
        {"linear", "blocks.[0-9]"},
        {"*", "blocks.3"},
        {"linear", "*.mlp"},
        {"*", "*.down"},
        {"*", "blocks.*.down"},
        {"*", "blocks.3.mlp.down"},
    };
    for (int first_allows = 0; first_allows < 2; first_allows++) {
        hst_policy *policy = plain(c);
        for (size_t i = 0; i < sizeof weakest_first / sizeof *weakest_first; i++) {
            bool allows = (i + first_allows) % 2;
            policy = (allows ? hst_policy_allow : hst_policy_deny)(c, policy, weakest_first[i].op,
                                                                   weakest_first[i].modules);
            assert_int_equal(product_type_at(c, policy, "blocks.3.mlp.down"),
                             allows ? HST_F16 : HST_F32);
        }
    }
    const char *equals[] = {"a*", "*b"};
    for (int i = 0; i < 2; i++) {
        hst_policy *tied = hst_policy_allow(c, plain(c), "linear", equals[i]);
        tied = hst_policy_deny(c, tied, "linear", equals[1 - i]);
        assert_int_equal(product_type_at(c, tied, "ab"), HST_F32);
    }
}

static void a_star_covers_low_and_f32_ops_but_not_those_that_follow(void **state) {
    hst_ctx *c = *state;
    hst_autocast_policy_begin(c, HST_F16, hst_policy_allow(c, plain(c), "*", NULL));
    expect_type(c, hst_exp(c, matrix(c, HST_F32)), HST_F16);
    expect_type(c, hst_relu(c, matrix(c, HST_F32)), HST_F32);
    hst_autocast_policy_begin(c, HST_F16, hst_policy_deny(c, plain(c), "*", NULL));
    expect_type(c, hst_mm(c, matrix(c, HST_F16), matrix(c, HST_F16)), HST_F32);
    expect_type(c, hst_relu(c, matrix(c, HST_F16)), HST_F16);
}

static void bad_rules_are_refused_by_name(void **state) {
    hst_ctx *c = *state;
    hst_policy *policy = hst_policy_allow(c, plain(c), "exp", "head");
    const struct {
        const char *op, *modules, *message;
    } cases[] = {
        {"exp", "head", "\"exp\" is both allowed and denied in head"},
        {"softmx", NULL, "there is no op \"softmx\"; did you mean softmax?"},
        {"add.Tensor", NULL, "did you mean add?"},
        {"_layer_norm", NULL, "did you mean layer_norm?"},
        {"", NULL, "there is no op \"\""},
        {"reshape", NULL, "no rule can cast reshape, since its result can be a view"},
        {"zeros_like", NULL, "it is a factory"},
        {"add_", NULL, "it writes in place"},
        {NULL, NULL, "op is NULL"},
        {"exp", "", "matches no module"},
        {"exp", "blocks.", "matches no module"},
        {"exp", "caf\xE9", "must be UTF-8"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_null(hst_policy_deny(c, policy, cases[i].op, cases[i].modules));
        expect_error(c, HST_ERR_ARGUMENT, cases[i].message);
    }
    assert_null(hst_policy_new(c, 3));
    expect_error(c, HST_ERR_ARGUMENT, "must be HST_O1 or HST_O2");
    assert_int_equal(hst_autocast_policy_begin(c, HST_F16, (hst_policy *)matrix(c, HST_F32)), 0);
    expect_error(c, HST_ERR_HANDLE, "must be a policy");
    assert_int_equal(hst_policy_level(c, NULL), HST_LEVEL_NONE);
    expect_error(c, HST_ERR_HANDLE, "policy is NULL");
}

/* Opens a region in which linear is denied, and which alone holds its policy. */
static hst_scope begin_denying(hst_ctx *c, hst_dtype dtype) {
    hst_scope making = hst_scope_begin(c);
    hst_policy *policy = hst_retain(hst_policy_deny(c, plain(c), "linear", NULL));
    hst_scope_end(c, making);
    hst_scope region = hst_autocast_policy_begin(c, dtype, policy);
    hst_release(policy);
    return region;
}

static void a_region_inherits_its_policy_and_restores_it_after_an_error(void **state) {
    hst_ctx *c = *state;
    hst_scope outer = begin_denying(c, HST_F16);
    hst_policy *held = hst_autocast_policy(c);
    hst_scope off = hst_autocast_begin(c, HST_F32);
    hst_autocast_begin(c, HST_BF16);
    assert_int_equal(product_type(c), HST_F32);
    hst_autocast_policy_begin(c, HST_BF16, plain(c));
    assert_int_equal(product_type(c), HST_BF16);
    hst_error_set(c, HST_ERR_IO, "trouble");
    hst_scope_end(c, off);
    expect_error(c, HST_ERR_IO, "trouble");

    assert_int_equal(hst_autocast_dtype(c), HST_F16);
    assert_ptr_equal(hst_autocast_policy(c), held);
    assert_int_equal(product_type(c), HST_F32);
    hst_scope_end(c, outer);
    assert_null(hst_retain(held));
    assert_string_equal(hst_policy_json(c, hst_autocast_policy(c)), hst_policy_json(c, plain(c)));
}

static void captured_modes_carry_policy_and_path_beyond_their_context(void **state) {
    hst_ctx *c = *state;
    hst_ctx *other = hst_ctx_new();
    begin_denying(other, HST_F16);
    hst_module_path_begin(other, "head");
    hst_policy *policy = hst_autocast_policy(other);
    hst_modes *modes = hst_retain(hst_modes_capture(other));
    hst_ctx_free(other);

    hst_scope scope = hst_scope_begin(c);
    hst_modes_apply(c, modes);
    hst_modes_apply(c, modes);
    hst_release(modes);
    assert_string_equal(hst_module_path(c), "head");
    assert_int_equal(hst_autocast_dtype(c), HST_F16);
    assert_int_equal(product_type(c), HST_F32);
    hst_scope_end(c, scope);
    assert_null(hst_retain(policy));
}

static void at_o2_norms_softmax_and_upsampling_return_low(void **state) {
    hst_ctx *c = *state;
    hst_policy *o2 =
        hst_policy_at_level(c, hst_policy_deny(c, plain(c), "softmax", "head"), HST_O2);
    assert_int_equal(hst_policy_level(c, o2), HST_O2);
    hst_tensor *x = hst_ones(c, SIZES(1, 2, 2, 2), HST_F16);
    hst_tensor *weight = VECTOR(c, HST_F32, 1, 2);
    for (int is_o2 = 0; is_o2 < 2; is_o2++) {
        hst_autocast_policy_begin(c, HST_F16, is_o2 ? o2 : NULL);
        hst_dtype wanted = is_o2 ? HST_F16 : HST_F32;
        expect_type(c, hst_layer_norm(c, x, SIZES(2), weight, weight, 1e-5), wanted);
        expect_type(c, hst_rms_norm(c, x, SIZES(2), weight, NULL), wanted);
        expect_type(c, hst_group_norm(c, x, 1, weight, weight, 1e-5), wanted);
        expect_type(c, hst_softmax(c, x, 1), wanted);
        expect_type(c, hst_interpolate(c, x, SIZES(4, 4)), wanted);
        expect_type(c, hst_mse_loss(c, x, x), HST_F32);
        expect_type(c, hst_cross_entropy(c, x, x), HST_F32);
        expect_type(c, hst_sum(c, x), HST_F32);
        expect_type(c, hst_exp(c, x), HST_F32);
        expect_type(c, hst_pow(c, x, x), HST_F32);
    }
    hst_module_path_begin(c, "head");
    expect_type(c, hst_softmax(c, x, 1), HST_F32);
}

static void at_o2_those_ops_make_no_f32_copy(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = random_tensor(c, HST_BF16, SIZES(4, 16, 32, 32));
    const int64_t result_bytes = 4 * 16 * 32 * 32 * 2;
    hst_autocast_policy_begin(c, HST_BF16, hst_policy_new(c, HST_O2));
    for (int op = 0; op < 4; op++) {
        int64_t before = live_bytes();
        hst_memory_reset_peak(HST_CPU);
        hst_drop(c, op == 0   ? hst_layer_norm(c, x, SIZES(32, 32), NULL, NULL, 1e-5)
                    : op == 1 ? hst_group_norm(c, x, 4, NULL, NULL, 1e-5)
                    : op == 2 ? hst_softmax(c, x, -1)
                              : hst_interpolate(c, x, SIZES(32, 32)));
        assert_in_range(hst_memory_read(HST_CPU, HST_MEMORY_PEAK_BYTES) - before, result_bytes,
                        2 * result_bytes - 1);
    }
}

static void a_wrapped_sequential_runs_in_its_own_region(void **state) {
    hst_ctx *c = *state;
    hst_module *model = make_mlp(c, 2, 3, 2);
    hst_tensor *x = random_tensor(c, HST_F32, SIZES(4, 2));
    hst_scope region = hst_autocast_begin(c, HST_BF16);
    hst_tensor *wanted = hst_scope_return(c, region, hst_forward(c, model, x));

    hst_module_set_autocast(c, model, HST_BF16, NULL);
    assert_true(same_bits(c, hst_forward(c, model, x), wanted));
    assert_int_equal(hst_autocast_dtype(c), HST_F32);
    assert_string_equal(hst_list_name(c, hst_module_state(c, model), 0), "fc1.weight");

    hst_module_set_autocast(c, model, HST_F16, hst_policy_deny(c, plain(c), "linear", "fc2"));
    hst_module *clone = hst_module_clone(c, model);
    hst_module_set_autocast(c, model, HST_I64, NULL);
    expect_error(c, HST_ERR_TYPE, "but is i64");
    hst_module_set_autocast(c, model, HST_DTYPE_NONE, NULL);
    hst_tensor *unwrapped = hst_forward(c, model, x);
    expect_type(c, unwrapped, HST_F32);
    expect_type(c, hst_forward(c, clone, x), HST_F32);
    assert_false(same_bits(c, hst_forward(c, clone, x), unwrapped));

    hst_module_set_autocast(c, model, HST_F32, NULL);
    hst_autocast_begin(c, HST_F16);
    assert_true(same_bits(c, hst_forward(c, model, x), unwrapped));
}

static void noisy_block(hst_ctx *c, hst_list *inputs, hst_list *outputs, void *model) {
    hst_tensor *y = hst_forward(c, model, hst_dropout(c, hst_list_tensor(c, inputs, 0), 0.5, true));
    hst_list_append_tensor(c, outputs, NULL, hst_softmax(c, y, 1));
}

static void a_block_is_recomputed_under_its_policy_and_path(void **state) {
    hst_ctx *c = *state;
    hst_module *model = make_mlp(c, 8, 16, 8);
    hst_tensor *x = as_leaf(c, random_tensor(c, HST_F32, SIZES(4, 8)));
    hst_list *gradients[2];
    for (int recomputes = 0; recomputes < 2; recomputes++) {
        hst_seed(c, 1);
        hst_scope scope = hst_module_path_begin(c, "net");
        hst_autocast_policy_begin(
            c, HST_BF16, hst_policy_deny(c, hst_policy_new(c, HST_O2), "linear", "net.fc2"));
        hst_list *outputs = hst_list_new(c);
        if (recomputes) {
            outputs = hst_recompute(c, noisy_block, list_of(c, x), model, NULL);
        } else {
            noisy_block(c, list_of(c, x), outputs, model);
        }
        hst_tensor *loss =
            hst_scope_return(c, scope, hst_sum(c, hst_square(c, hst_list_tensor(c, outputs, 0))));
        hst_backward_options options = {.size = sizeof options, .inputs = &x, .inputs_count = 1};
        gradients[recomputes] = hst_gradients(c, loss, &options);
    }
    expect_ok(c);
    assert_true(all_same_bits(c, gradients[0], gradients[1]));
}

/* What a user's function met: its input's type, and those of a product in each direction. */
struct seen {
    hst_dtype input, forward, backward;
};

static void seeing_forward(hst_ctx *c, hst_list *inputs, hst_list *saved, hst_list *outputs,
                           void *seen) {
    hst_tensor *x = hst_list_tensor(c, inputs, 0);
    *(struct seen *)seen = (struct seen){hst_tensor_dtype(c, x), product_type(c), HST_DTYPE_NONE};
    hst_list_append_tensor(c, saved, NULL, x);
    hst_list_append_tensor(c, outputs, NULL, hst_neg(c, x));
}

static void seeing_backward(hst_ctx *c, hst_list *gradients, hst_list *saved, hst_list *outputs,
                            void *seen) {
    (void)gradients;
    (void)saved;
    ((struct seen *)seen)->backward = product_type(c);
    hst_list_append_tensor(c, outputs, NULL, VECTOR(c, HST_F32, 2049));
}

static void a_users_function_declares_its_policy_as_an_op_does(void **state) {
    hst_ctx *c = *state;
    const struct {
        const char *declared, *denied;
        hst_dtype region, given;
        struct seen wanted;
    } cases[] = {
        {"follow", NULL, HST_F16, HST_F32, {HST_F32, HST_F16, HST_F16}},
        {"follow", "linear", HST_F16, HST_F32, {HST_F32, HST_F32, HST_F32}},
        {"low", NULL, HST_F16, HST_F32, {HST_F16, HST_F32, HST_F32}},
        {"low", "*", HST_F16, HST_F16, {HST_F32, HST_F32, HST_F32}},
        {"low", NULL, HST_F32, HST_BF16, {HST_BF16, HST_F32, HST_F32}},
        {"f32", NULL, HST_F16, HST_F16, {HST_F32, HST_F32, HST_F32}},
        {"promote", NULL, HST_F16, HST_BF16, {HST_BF16, HST_F32, HST_F32}},
        {"refuse_f16", NULL, HST_BF16, HST_BF16, {HST_F32, HST_F32, HST_F32}},
    };
    hst_function_options options;
    hst_function_options_init(&options, sizeof options);
    struct seen seen;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        hst_tensor *x = as_leaf(c, VECTOR(c, cases[i].given, 1));
        hst_scope region = hst_autocast_policy_begin(
            c, cases[i].region,
            cases[i].denied ? hst_policy_deny(c, plain(c), cases[i].denied, NULL) : NULL);
        options.autocast = cases[i].declared;
        hst_list *y = hst_function_call_with(c, "mine", seeing_forward, seeing_backward,
                                             list_of(c, x), &seen, NULL, &options);
        hst_backward(c, hst_scope_return(c, region, hst_list_tensor(c, y, 0)));
        assert_memory_equal(&seen, &cases[i].wanted, sizeof seen);
        expect_elements(c, hst_grad(c, x), cases[i].given == HST_F32 ? 2049 : 2048);
    }
    hst_list *inputs = list_of(c, LEAF(c, 1));
    hst_autocast_begin(c, HST_F16);
    hst_function_call_with(c, "mine", seeing_forward, seeing_backward, inputs, &seen, NULL,
                           &options);
    expect_error(c, HST_ERR_TYPE, "mine: it is not safe in an f16 region");
    options.autocast = "half";
    hst_function_call_with(c, "mine", seeing_forward, seeing_backward, inputs, &seen, NULL,
                           &options);
    expect_error(c, HST_ERR_ARGUMENT, "but is \"half\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(a_listed_op_leaves_its_default_list),
        CONTEXT_TEST(a_denied_product_is_exact_in_forward_and_backward),
        CONTEXT_TEST(rules_leave_alone_what_autocast_does),
        CONTEXT_TEST(binary_cross_entropy_is_refused_under_f16_unless_denied),
        CONTEXT_TEST(a_rule_holds_in_the_modules_that_match_and_inside_them),
        CONTEXT_TEST(the_more_specific_rule_wins),
        CONTEXT_TEST(a_star_covers_low_and_f32_ops_but_not_those_that_follow),
        CONTEXT_TEST(bad_rules_are_refused_by_name),
        CONTEXT_TEST(a_region_inherits_its_policy_and_restores_it_after_an_error),
        CONTEXT_TEST(captured_modes_carry_policy_and_path_beyond_their_context),
        CONTEXT_TEST(at_o2_norms_softmax_and_upsampling_return_low),
        CONTEXT_TEST(at_o2_those_ops_make_no_f32_copy),
        CONTEXT_TEST(a_wrapped_sequential_runs_in_its_own_region),
        CONTEXT_TEST(a_block_is_recomputed_under_its_policy_and_path),
        CONTEXT_TEST(a_users_function_declares_its_policy_as_an_op_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
