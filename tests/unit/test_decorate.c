/* Converting a model for level O2. */
#include "support/check.h"

static hst_module *make_model(hst_ctx *c) {
    hst_module *model = hst_nn_sequential(c);
    hst_module_add(c, model, "body", make_mlp(c, 4, 4, 4));
    hst_module_add(c, model, "batch", hst_nn_batch_norm(c, 4));
    hst_module_add(c, model, "layer", hst_nn_layer_norm(c, 4));
    hst_module_add(c, model, "head", hst_nn_linear(c, 4, 4));
    hst_module_set_parameter(c, model, "head.weight",
                             hst_module_parameter(c, model, "body.fc1.weight"));
    return model;
}

/* A letter for each tensor of the state, in order: h for 16 bits, f for f32, and - otherwise. */
static void expect_types(hst_ctx *c, hst_module *model, const char *wanted) {
    hst_list *tensors = hst_module_state(c, model);
    char letters[32] = "";
    for (int64_t i = 0; i < hst_list_count(c, tensors); i++) {
        hst_dtype dtype = hst_tensor_dtype(c, hst_list_tensor(c, tensors, i));
        letters[i] = "-fh"[(dtype == HST_F32) + 2 * (hst_dtype_size(dtype) == 2)];
    }
    assert_string_equal(letters, wanted);
}

static void parameters_become_low_but_for_norm_layers_and_stay_tied(void **state) {
    hst_ctx *c = *state;
    hst_module *model = make_model(c);
    hst_tensor *tied = hst_module_parameter(c, model, "head.weight");
    hst_tensor *rounded = hst_to(c, hst_detach(c, tied), HST_BF16);
    hst_tensor *frozen = hst_module_parameter(c, model, "head.bias");
    hst_set_requires_grad(c, frozen, false);
    hst_amp_decorate(c, model, HST_BF16, NULL, 0, NULL, 0);
    expect_types(c, model,
                 "hhhh"
                 "ffff-"
                 "ff"
                 "hh");
    assert_ptr_equal(hst_module_parameter(c, model, "body.fc1.weight"), tied);
    assert_true(same_bits(c, tied, rounded));
    assert_true(hst_requires_grad(c, tied));
    assert_false(hst_requires_grad(c, frozen));

    hst_autocast_policy_begin(c, HST_BF16, hst_policy_new(c, HST_O2));
    hst_backward(c, hst_sum(c, hst_forward(c, model, random_tensor(c, HST_F32, SIZES(3, 4)))));
    assert_int_equal(hst_tensor_dtype(c, hst_grad(c, tied)), HST_BF16);
    assert_int_equal(hst_tensor_dtype(c, hst_grad(c, hst_module_parameter(c, model, "layer.bias"))),
                     HST_F32);
}

static void exclusions_name_modules_or_parameters(void **state) {
    hst_ctx *c = *state;
    const struct {
        const char *pattern, *types;
    } cases[] = {
        {"body", "ffffffff-fffh"},  {"head", "fhhhffff-ffff"},     {"*.bias", "hfhfffff-ffhf"},
        {"*.fc2", "hhffffff-ffhh"}, {"body.act", "hhhhffff-ffhh"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        hst_module *model = make_model(c);
        hst_amp_decorate(c, model, HST_F16, NULL, 0, &cases[i].pattern, 1);
        expect_types(c, model, cases[i].types);
    }
}

static void a_bad_argument_converts_nothing(void **state) {
    hst_ctx *c = *state;
    hst_module *model = make_model(c);
    hst_amp_decorate(c, model, HST_F16, NULL, 0, (const char *[]){"body", "haed"}, 2);
    expect_error(c, HST_ERR_NOT_FOUND, "the exclusion \"haed\"; did you mean head?");
    hst_amp_decorate(c, model, HST_F16, NULL, 0, (const char *[]){""}, 1);
    expect_error(c, HST_ERR_NOT_FOUND, "the exclusion \"\"");
    hst_amp_decorate(c, model, HST_F16, NULL, 0, (const char *[]){NULL}, 1);
    expect_error(c, HST_ERR_ARGUMENT, "an exclusion is NULL");
    hst_amp_decorate(c, model, HST_F16, (hst_optim *[]){NULL}, 1, NULL, 0);
    expect_error(c, HST_ERR_HANDLE, "is NULL");
    hst_amp_decorate(c, model, HST_F16, NULL, -1, NULL, 0);
    expect_error(c, HST_ERR_ARGUMENT, "the count of optims is -1");
    hst_amp_decorate(c, model, HST_F32, NULL, 0, NULL, 0);
    expect_error(c, HST_ERR_TYPE, "must be f16 or bf16");
    expect_types(c, model, "ffffffff-ffff");
}

/* bf16 steps by 2^-7 above 1. The weight starts 3/8 of a step up and gains 2/8, so it rounds up to
 * the next number only if its master kept the start. */
static void masters_are_taken_before_the_rounding(void **state) {
    hst_ctx *c = *state;
    hst_module *model = hst_nn_identity(c);
    hst_tensor *w = VECTOR(c, HST_F32, 1 + 3 * 0x1p-10);
    hst_module_add_parameter(c, model, "w", w);
    hst_optim *sgd = hst_optim_sgd(c, hst_module_parameters(c, model), 2 * 0x1p-10);
    hst_optim *optim = hst_optim_scaled(c, sgd, hst_scaler_new(c));
    hst_amp_decorate(c, model, HST_BF16, &optim, 1, NULL, 0);
    expect_elements(c, w, 1);
    hst_optim_backward_step(c, optim, hst_neg(c, hst_to(c, w, HST_F32)));
    expect_elements(c, w, 1 + 0x1p-7);
}

static hst_policy *allowing_all(hst_ctx *c) {
    hst_policy *policy = hst_policy_new(c, HST_O2);
    for (int64_t i = 0; i < hst_op_count(); i++) {
        char name[128] = "";
        const char *full_name = hst_op_name(hst_op_at(i));
        memcpy(name, full_name, strcspn(full_name, "."));
        hst_policy *more = hst_policy_allow(c, policy, name, NULL);
        hst_error_clear(c);
        hst_drop(c, more ? policy : NULL);
        policy = more ? more : policy;
    }
    return policy;
}

/* Returns the tensors of a clone and of the optimizers' state, after steps whose scale f16 cannot
 * hold. Everything but forward runs in the region. */
static hst_list *train_within(hst_ctx *c, hst_dtype region, hst_policy *policy) {
    hst_seed(c, 0);
    hst_module *model = make_mlp(c, 4, 4, 2);
    hst_tensor *x = hst_mul_scalar(c, random_tensor(c, HST_F32, SIZES(2, 4)), hst_float(0.01));
    hst_scope scope = hst_autocast_policy_begin(c, region, policy);
    hst_optim *parts[2];
    for (int i = 0; i < 2; i++) {
        parts[i] = hst_optim_adamw(
            c, hst_module_parameters(c, hst_module_child(c, model, i ? "fc2" : "fc1")), 0.01);
        hst_optim_set_clip_norm(c, parts[i], 0.01);
    }
    hst_optim *optim = hst_optim_scaled(c, hst_optim_join(c, parts, 2), hst_scaler_new(c));
    hst_amp_decorate(c, model, HST_BF16, &optim, 1, (const char *[]){"fc2"}, 1);
    for (int step = 0; step < 2; step++) {
        hst_scope forward = hst_autocast_policy_begin(c, HST_BF16, hst_policy_new(c, HST_O2));
        hst_tensor *loss = hst_scope_return(c, forward, hst_sum(c, hst_forward(c, model, x)));
        hst_optim_backward_step(c, optim, loss);
        hst_module_copy_state(c, model, model);
    }
    assert_int_equal(hst_optim_applied_steps(c, optim), 2);
    hst_list *tensors = hst_module_parameters(c, hst_module_clone(c, model));
    hst_list *first = hst_optim_state(c, parts[0]);
    hst_list_append_tensor(c, tensors, NULL, hst_list_find_tensor(c, first, "state.weight.master"));
    hst_list_append_tensor(c, tensors, NULL,
                           hst_list_find_tensor(c, first, "state.weight.exp_avg"));
    return hst_scope_return(c, scope, tensors);
}

static void no_rule_reaches_scalers_optimizers_or_copies(void **state) {
    hst_ctx *c = *state;
    hst_list *wanted = train_within(c, HST_F32, NULL);
    assert_true(all_same_bits(c, train_within(c, HST_F16, allowing_all(c)), wanted));
}

static void a_weight_beyond_the_range_is_named_and_nothing_is_converted(void **state) {
    hst_ctx *c = *state;
    hst_module *model = hst_nn_identity(c);
    hst_module_add_parameter(c, model, "mask", VECTOR(c, HST_F32, -INFINITY, 65519));
    hst_module_add_parameter(c, model, "gain", VECTOR(c, HST_F32, 1, -65520));
    hst_amp_decorate(c, model, HST_F16, NULL, 0, NULL, 0);
    expect_error(c, HST_ERR_ARGUMENT, "\"gain\" has a value beyond the range of f16");
    expect_types(c, model, "ff");
    hst_amp_decorate(c, model, HST_F16, NULL, 0, (const char *[]){"gain"}, 1);
    expect_types(c, model, "hf");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(parameters_become_low_but_for_norm_layers_and_stay_tied),
        CONTEXT_TEST(exclusions_name_modules_or_parameters),
        CONTEXT_TEST(a_bad_argument_converts_nothing),
        CONTEXT_TEST(masters_are_taken_before_the_rounding),
        CONTEXT_TEST(no_rule_reaches_scalers_optimizers_or_copies),
        CONTEXT_TEST(a_weight_beyond_the_range_is_named_and_nothing_is_converted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
