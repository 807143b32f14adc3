/* Modes, buffers, ties, state dicts and clones. */
#include "support/check.h"

#include <stdio.h>

#define expect_names(c, list, wanted) assert_string_equal(names_in(c, list).text, wanted)

struct names {
    char text[1024];
};

static struct names names_in(hst_ctx *c, hst_list *list) {
    struct names names = {""};
    for (int64_t i = 0; i < hst_list_count(c, list); i++) {
        size_t used = strlen(names.text);
        snprintf(names.text + used, sizeof names.text - used, "%s%s", i ? " " : "",
                 hst_list_name(c, list, i));
    }
    return names;
}

/* Two layers with one weight between them, and a buffer of each sort. */
static hst_module *make_tied(hst_ctx *c) {
    hst_module *model = make_mlp(c, 2, 2, 2);
    hst_module_set_parameter(c, model, "fc2.weight", hst_module_parameter(c, model, "fc1.weight"));
    hst_module_add_buffer(c, model, "steps", VECTOR(c, HST_I64, 7), true);
    hst_module_add_buffer(c, model, "cache", VECTOR(c, HST_F32, 8), false);
    hst_module_add_parameter(c, model, "gain", VECTOR(c, HST_F32, 1));
    return model;
}

/* `state` less one key, and with `tensor` under another if it is given. */
static hst_list *edited(hst_ctx *c, hst_list *state, const char *dropped, const char *added,
                        hst_tensor *tensor) {
    hst_list *copy = hst_list_new(c);
    for (int64_t i = 0; i < hst_list_count(c, state); i++) {
        const char *key = hst_list_name(c, state, i);
        if (strcmp(key, dropped) != 0) {
            hst_list_append_tensor(c, copy, key, hst_list_tensor(c, state, i));
        }
    }
    if (tensor) {
        hst_list_append_tensor(c, copy, added, tensor);
    }
    return copy;
}

static bool same_state(hst_ctx *c, hst_module *a, hst_module *b) {
    return all_same_bits(c, hst_module_state(c, a), hst_module_state(c, b));
}

static void the_state_has_pytorchs_keys_in_pytorchs_order(void **state) {
    hst_ctx *c = *state;
    hst_module *model = make_tied(c);
    hst_list *tensors = hst_module_state(c, model);
    expect_names(c, tensors, "gain steps fc1.weight fc1.bias fc2.weight fc2.bias");
    expect_names(c, hst_module_parameters(c, model), "gain fc1.weight fc1.bias fc2.bias");
    expect_names(c, hst_module_buffers(c, model), "steps cache");

    hst_tensor *gain = hst_list_tensor(c, tensors, 0);
    assert_false(hst_requires_grad(c, gain));
    hst_tensor_write(c, gain, VALUES(5), HST_F64);
    expect_elements(c, hst_module_parameter(c, model, "gain"), 5);
    expect_elements(c, hst_module_buffer(c, model, "cache"), 8);
    hst_module_buffer(c, model, "gain");
    expect_error(c, HST_ERR_NOT_FOUND, "no buffer \"gain\"");
    hst_module_add_buffer(c, model, "gain", gain, true);
    expect_error(c, HST_ERR_ARGUMENT, "already has a \"gain\"");
}

static void children_are_listed_in_order(void **state) {
    hst_ctx *c = *state;
    hst_module *model = make_mlp(c, 2, 2, 2);
    assert_int_equal(hst_module_child_count(c, model), 3);
    assert_string_equal(hst_module_child_name(c, model, 1), "act");
    assert_string_equal(hst_module_kind(c, hst_module_child(c, model, "act")), "relu");
    assert_null(hst_module_child_name(c, model, 3));
    expect_error(c, HST_ERR_INDEX, "with 3 children");
}

static void the_mode_reaches_every_descendant_and_no_ancestor(void **state) {
    hst_ctx *c = *state;
    hst_module *model = hst_nn_sequential(c);
    hst_module_add(c, model, "body", make_mlp(c, 2, 2, 2));
    hst_module *layer = hst_module_child(c, model, "body.fc2");
    assert_true(hst_module_is_training(c, layer));
    hst_module_set_training(c, model, false);
    assert_false(hst_module_is_training(c, layer));
    hst_module_set_training(c, hst_module_child(c, model, "body"), true);
    assert_true(hst_module_is_training(c, layer));
    assert_false(hst_module_is_training(c, model));
}

static void a_tied_weight_gathers_the_gradients_of_both_uses(void **state) {
    hst_ctx *c = *state;
    hst_module *model = make_mlp(c, 1, 1, 1);
    hst_tensor *weight = as_leaf(c, hst_full(c, SIZES(1, 1), hst_float(3), HST_F32));
    hst_module_set_parameter(c, model, "fc1.weight", weight);
    hst_module_set_parameter(c, model, "fc2.weight", weight);
    hst_tensor_write(c, hst_module_parameter(c, model, "fc1.bias"), VALUES(0), HST_F64);
    hst_backward(c, hst_forward(c, model, VECTOR(c, HST_F32, 5)));
    expect_elements(c, hst_grad(c, weight), 2 * 3 * 5);

    hst_module_set_parameter(c, model, "fc2.weight", VECTOR(c, HST_F32, 1));
    expect_error(c, HST_ERR_SHAPE, "\"fc2.weight\" is f32[1, 1], which f32[1] cannot replace");
    hst_module_set_parameter(c, model, "fc2.bias", VECTOR(c, HST_I64, 1));
    expect_error(c, HST_ERR_TYPE, "i64[1]");
    hst_module_set_parameter(c, model, "fc2.weight", hst_relu(c, weight));
    expect_error(c, HST_ERR_GRADIENT, "recorded result");
}

static void a_frozen_layer_is_left_alone_until_it_thaws(void **state) {
    hst_ctx *c = *state;
    hst_module *model = make_mlp(c, 3, 8, 2);
    hst_module *first = hst_module_child(c, model, "fc1");
    hst_module *before = hst_module_clone(c, model);
    hst_optim *optim = hst_optim_adamw(c, hst_module_parameters(c, model), 0.1);
    hst_tensor *inputs = random_tensor(c, HST_F32, SIZES(2, 3));
    hst_tensor *labels = VECTOR(c, HST_I64, 0, 1);

    hst_module_set_requires_grad(c, first, false);
    hst_optim_backward_step(c, optim, loss_in_region(c, HST_F32, model, inputs, labels));
    assert_true(same_state(c, first, hst_module_child(c, before, "fc1")));
    assert_false(same_state(c, model, before));

    hst_module_set_requires_grad(c, first, true);
    hst_optim_backward_step(c, optim, loss_in_region(c, HST_F32, model, inputs, labels));
    assert_false(same_state(c, first, hst_module_child(c, before, "fc1")));
}

static void loading_converts_and_needs_one_key_of_a_tie(void **state) {
    hst_ctx *c = *state;
    hst_module *source = make_tied(c);
    hst_module *model = make_tied(c);
    assert_false(same_state(c, model, source));
    hst_module_load_state(c, model, edited(c, hst_module_state(c, source), "fc1.weight", "", NULL));
    assert_true(same_state(c, model, source));

    hst_module_load_state(
        c, model, edited(c, hst_module_state(c, source), "gain", "gain", VECTOR(c, HST_BF16, 4)));
    hst_tensor *gain = hst_module_parameter(c, model, "gain");
    expect_elements(c, gain, 4);
    assert_int_equal(hst_tensor_dtype(c, gain), HST_F32);
    assert_true(hst_requires_grad(c, gain));
}

static void a_state_that_does_not_fit_changes_nothing_and_is_named(void **state) {
    hst_ctx *c = *state;
    hst_module *model = make_tied(c);
    hst_module *before = hst_module_clone(c, model);
    hst_list *good = hst_module_state(c, make_tied(c));
    hst_tensor *one = VECTOR(c, HST_F32, 1);

    hst_module_load_state(c, model, edited(c, good, "fc2.bias", "fc3.bias", one));
    expect_error(c, HST_ERR_NOT_FOUND, "missing: \"fc2.bias\"; extra: \"fc3.bias\"");
    hst_module_load_state(c, model, edited(c, good, "fc2.bias", "fc2.bias", one));
    expect_error(c, HST_ERR_SHAPE, "other sizes: \"fc2.bias\" (f32[1] for f32[2])");
    hst_module_load_state(c, model, edited(c, good, "steps", "steps", one));
    expect_error(c, HST_ERR_TYPE, "wrong type: \"steps\" (f32[1] for i64[1])");
    hst_module_load_state(c, model, edited(c, good, "", "gain", one));
    expect_error(c, HST_ERR_NOT_FOUND, "extra: \"gain\"");
    hst_list *with_number = edited(c, good, "gain", "", NULL);
    hst_list_append(c, with_number, "gain", &(hst_value){.kind = HST_KIND_INT});
    hst_module_load_state(c, model, with_number);
    expect_error(c, HST_ERR_TYPE, "\"gain\" (an int for f32[1])");
    hst_module_load_state(c, model, hst_list_new(c));
    expect_error(c, HST_ERR_NOT_FOUND, "\"fc1.bias\" and 2 more");
    assert_true(same_state(c, model, before));
}

static void keep_warning(const char *message, void *kept) {
    snprintf(kept, sizeof(struct names), "%s", message);
}

static void a_lenient_load_warns_of_keys_but_refuses_sizes(void **state) {
    hst_ctx *c = *state;
    struct names warning = {""};
    hst_set_warning_callback(c, keep_warning, warning.text, NULL);
    hst_module_load_options options;
    hst_module_load_options_init(&options, sizeof options);
    options.strict = false;
    hst_module *layer = hst_nn_linear(c, 1, 1);
    hst_list *given = list_of(c, VECTOR(c, HST_F32, 0));
    hst_list_append_tensor(c, given, "bias", VECTOR(c, HST_F32, 9));
    hst_module_load_state_with(c, layer, given, &options);
    expect_elements(c, hst_module_parameter(c, layer, "bias"), 9);
    assert_non_null(strstr(warning.text, "missing: \"weight\"; extra: "));

    hst_list_append_tensor(c, given, "weight", VECTOR(c, HST_F32, 9));
    hst_module_load_state_with(c, layer, given, &options);
    expect_error(c, HST_ERR_SHAPE, "\"weight\" (f32[1] for f32[1, 1])");
}

static void a_module_can_load_its_own_tensors_crossed(void **state) {
    hst_ctx *c = *state;
    hst_module *model = hst_nn_sequential(c);
    hst_module_add_parameter(c, model, "a", VECTOR(c, HST_F32, 1));
    hst_module_add_parameter(c, model, "b", VECTOR(c, HST_F32, 2));
    hst_list *crossed = hst_list_new(c);
    hst_list_append_tensor(c, crossed, "a", hst_module_parameter(c, model, "b"));
    hst_list_append_tensor(c, crossed, "b", hst_module_parameter(c, model, "a"));
    hst_module_load_state(c, model, crossed);
    expect_elements(c, hst_module_parameter(c, model, "a"), 2);
    expect_elements(c, hst_module_parameter(c, model, "b"), 1);
}

static void a_clone_keeps_ties_and_modes_but_shares_no_elements(void **state) {
    hst_ctx *c = *state;
    hst_module *model = make_tied(c);
    hst_module_add(c, model, "again", hst_module_child(c, model, "fc2"));
    hst_module_set_training(c, hst_module_child(c, model, "act"), false);
    hst_set_requires_grad(c, hst_module_parameter(c, model, "fc1.bias"), false);

    hst_module *clone = hst_module_clone(c, model);
    hst_tensor *x = random_tensor(c, HST_F32, SIZES(3, 2));
    assert_true(same_bits(c, hst_forward(c, clone, x), hst_forward(c, model, x)));
    expect_names(c, hst_module_parameters(c, clone), "gain fc1.weight fc1.bias fc2.bias");
    assert_ptr_equal(hst_module_child(c, clone, "again"), hst_module_child(c, clone, "fc2"));
    assert_false(hst_module_is_training(c, hst_module_child(c, clone, "act")));
    assert_false(hst_requires_grad(c, hst_module_parameter(c, clone, "fc1.bias")));
    assert_true(hst_requires_grad(c, hst_module_parameter(c, clone, "fc2.bias")));

    hst_tensor_write(c, hst_module_buffer(c, clone, "cache"), VALUES(0), HST_F64);
    hst_tensor_write(c, hst_module_parameter(c, clone, "gain"), VALUES(6), HST_F64);
    expect_elements(c, hst_module_buffer(c, model, "cache"), 8);
    expect_elements(c, hst_module_parameter(c, model, "gain"), 1);
    hst_module_copy_state(c, model, clone);
    expect_elements(c, hst_module_parameter(c, model, "gain"), 6);
    hst_module_copy_state(c, model, make_mlp(c, 2, 2, 2));
    expect_error(c, HST_ERR_NOT_FOUND, "missing: \"gain\"");
}

static void do_nothing(hst_ctx *c, hst_module *self, hst_list *inputs, hst_list *outputs,
                       void *user) {
    (void)c, (void)self, (void)inputs, (void)outputs, (void)user;
}

static void user_data_lives_until_the_last_clone_goes(void **state) {
    hst_ctx *c = *state;
    int destroyed = 0;
    hst_module *module = hst_module_new(c, "idle", do_nothing, &destroyed, count_call);
    hst_module *clone = hst_module_clone(c, module);
    hst_drop(c, module);
    assert_int_equal(destroyed, 0);
    hst_drop(c, clone);
    assert_int_equal(destroyed, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(the_state_has_pytorchs_keys_in_pytorchs_order),
        CONTEXT_TEST(children_are_listed_in_order),
        CONTEXT_TEST(the_mode_reaches_every_descendant_and_no_ancestor),
        CONTEXT_TEST(a_tied_weight_gathers_the_gradients_of_both_uses),
        CONTEXT_TEST(a_frozen_layer_is_left_alone_until_it_thaws),
        CONTEXT_TEST(loading_converts_and_needs_one_key_of_a_tie),
        CONTEXT_TEST(a_state_that_does_not_fit_changes_nothing_and_is_named),
        CONTEXT_TEST(a_lenient_load_warns_of_keys_but_refuses_sizes),
        CONTEXT_TEST(a_module_can_load_its_own_tensors_crossed),
        CONTEXT_TEST(a_clone_keeps_ties_and_modes_but_shares_no_elements),
        CONTEXT_TEST(user_data_lives_until_the_last_clone_goes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
