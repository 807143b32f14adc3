#include "support/toy.h"

#include <stdio.h>

#define RANDOM(c, ...) random_tensor(c, HST_F32, SIZES(__VA_ARGS__))

static hst_cross_entropy_options defaults(void) {
    hst_cross_entropy_options options;
    hst_cross_entropy_options_init(&options, sizeof options);
    return options;
}

static void ignoring_every_target_gives_zero_loss_and_gradient(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = as_leaf(c, RANDOM(c, 2, 2));
    hst_tensor *ignored = VECTOR(c, HST_I64, -100, -100);
    hst_cross_entropy_options options = defaults();
    options.weight = VECTOR(c, HST_F32, 1, 2);
    options.label_smoothing = 0.1;
    hst_tensor *loss =
        hst_add(c, hst_cross_entropy_with(c, x, ignored, &options), hst_nll_loss(c, x, ignored));
    hst_backward(c, loss);
    expect_elements(c, loss, 0);
    expect_elements(c, hst_grad(c, x), 0, 0, 0, 0);

    /* With the default options, in a region, and whatever the ignored logits hold. */
    hst_tensor *low = as_leaf(c, hst_view(c, VECTOR(c, HST_F16, 1, 2, INFINITY, NAN), SIZES(2, 2)));
    hst_autocast_begin(c, HST_F16);
    loss = hst_cross_entropy(c, low, ignored);
    hst_backward(c, loss);
    expect_elements(c, loss, 0);
    expect_elements(c, hst_grad(c, low), 0, 0, 0, 0);
}

static void bad_operands_of_class_losses_are_named(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = RANDOM(c, 2, 3);
    hst_tensor *labels = VECTOR(c, HST_I64, 0, 2);
    hst_nll_loss(c, x, VECTOR(c, HST_I64, 0, 3));
    expect_error(c, HST_ERR_INDEX, "nll_loss: element 1 of target is 3");
    hst_cross_entropy(c, RANDOM(c, 2, 3, 4), labels);
    expect_error(c, HST_ERR_SHAPE, "needs class indices of the sizes [2, 4]");
    hst_cross_entropy(c, x, RANDOM(c, 2));
    expect_error(c, HST_ERR_TYPE, "cross_entropy: target");

    hst_cross_entropy_options options = defaults();
    options.ignore_index = 1;
    hst_cross_entropy_with(c, x, x, &options);
    expect_error(c, HST_ERR_ARGUMENT, "target holds probabilities");
    options.weight = as_leaf(c, RANDOM(c, 3));
    hst_backward(c, hst_cross_entropy_with(c, x, labels, &options));
    expect_error(c, HST_ERR_GRADIENT, "with respect to weight");
    options.weight = RANDOM(c, 2);
    hst_cross_entropy_with(c, x, labels, &options);
    expect_error(c, HST_ERR_SHAPE, "one element for each class");
    options.label_smoothing = 2;
    hst_cross_entropy_with(c, x, labels, &options);
    expect_error(c, HST_ERR_ARGUMENT, "label_smoothing");
}

static void bad_operands_of_elementwise_losses_are_named(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = RANDOM(c, 3);
    hst_mse_loss(c, x, RANDOM(c, 2));
    expect_error(c, HST_ERR_SHAPE, "mse_loss: input, f32[3], and target, f32[2], do not broadcast");
    hst_mse_loss(c, VECTOR(c, HST_I64, 1), VECTOR(c, HST_I64, 1));
    expect_error(c, HST_ERR_TYPE, "mse_loss: input");
    hst_binary_cross_entropy_with_logits(c, x, RANDOM(c, 3, 1));
    expect_error(c, HST_ERR_SHAPE, "must have the sizes of input");
    for (hst_dtype dtype = HST_F32; dtype <= HST_F64; dtype++) {
        hst_binary_cross_entropy(c, VECTOR(c, dtype, 0.5, 1.5), VECTOR(c, dtype, 0, 1));
        expect_error(c, HST_ERR_ARGUMENT, "input has elements outside [0, 1]");
    }

    hst_huber_loss_options options;
    hst_huber_loss_options_init(&options, sizeof options);
    options.weight = RANDOM(c, 2);
    hst_huber_loss_with(c, x, x, &options);
    expect_error(c, HST_ERR_SHAPE, "weight, f32[2], does not broadcast");
    options.delta = 0;
    hst_huber_loss_with(c, x, x, &options);
    expect_error(c, HST_ERR_ARGUMENT, "delta must be positive");
    options.reduction = "batchmean";
    hst_huber_loss_with(c, x, x, &options);
    expect_error(c, HST_ERR_ARGUMENT, "reduction must be");
}

enum {
    WARNING_SIZE = 256
};

static void keep_warning(const char *message, void *kept) {
    snprintf(kept, WARNING_SIZE, "%s", message);
}

static void unequal_shapes_are_warned_of(void **state) {
    hst_ctx *c = *state;
    static char warning[WARNING_SIZE];
    hst_set_warning_callback(c, keep_warning, warning, NULL);
    hst_mse_loss(c, RANDOM(c, 4, 1), RANDOM(c, 4, 1));
    assert_string_equal(warning, "");
    assert_non_null(hst_mse_loss(c, RANDOM(c, 4, 1), RANDOM(c, 4)));
    assert_non_null(strstr(warning, "broadcast to [4, 4]"));
}

static void binary_cross_entropy_is_refused_under_f16_only(void **state) {
    hst_ctx *c = *state;
    hst_tensor *half = VECTOR(c, HST_BF16, 0.5);
    hst_autocast_begin(c, HST_F16);
    hst_binary_cross_entropy(c, half, half);
    expect_error(c, HST_ERR_TYPE, "use binary_cross_entropy_with_logits");
    hst_autocast_begin(c, HST_BF16);
    expect_near(hst_item(c, hst_binary_cross_entropy(c, half, half)), log(2), 1e-7);
}

static void certain_probabilities_give_finite_losses(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = LEAF(c, 0, 1, 0, 1);
    hst_tensor *loss = hst_binary_cross_entropy(c, x, VECTOR(c, HST_F32, 0, 1, 1, 0));
    hst_backward(c, loss);
    expect_elements(c, loss, 50);
    expect_elements(c, hst_grad(c, x), 0, 0, -0.25f / 1e-12f, 0.25f / 1e-12f);
    expect_elements(c, hst_kl_div(c, VECTOR(c, HST_F32, 0, -INFINITY), VECTOR(c, HST_F32, 1, 0)),
                    0);
}

static void an_overflow_reaches_the_loss(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = VECTOR(c, HST_F32, NAN);
    hst_tensor *zero = VECTOR(c, HST_F32, 0);
    assert_true(isnan(hst_item(c, hst_binary_cross_entropy(c, x, zero))));
    assert_true(isnan(hst_item(c, hst_binary_cross_entropy_with_logits(c, x, zero))));
    assert_true(isnan(hst_item(c, hst_huber_loss(c, x, zero))));
    assert_true(isnan(hst_item(c, hst_kl_div(c, x, zero))));
}

/* Enough rows and classes for three blocks. */
enum {
    HEAD_ROWS = 1100,
    HEAD_FEATURES = 4,
    HEAD_CLASSES = 4100
};

struct head {
    hst_tensor *variables[3]; /* input, weight, bias */
    hst_tensor *target;
    hst_linear_cross_entropy_options options;
};

static struct head make_head(hst_ctx *c, hst_dtype dtype, bool is_weighted) {
    struct head head = {{random_tensor(c, dtype, SIZES(2, HEAD_ROWS / 2, HEAD_FEATURES)),
                         random_tensor(c, dtype, SIZES(HEAD_CLASSES, HEAD_FEATURES)),
                         random_tensor(c, dtype, SIZES(HEAD_CLASSES))},
                        .target = hst_randint(c, HEAD_CLASSES, SIZES(2, HEAD_ROWS / 2))};
    hst_fill_(c, hst_narrow(c, head.target, 1, 0, 50), hst_int(-100));
    hst_linear_cross_entropy_options_init(&head.options, sizeof head.options);
    head.options.linear_bias = head.variables[2];
    if (is_weighted) {
        head.options.weight = RANDOM(c, HEAD_CLASSES);
        hst_uniform_(c, head.options.weight, 1, 50);
        head.options.label_smoothing = 0.1;
    }
    for (int i = 0; i < 3; i++) {
        as_leaf(c, head.variables[i]);
    }
    return head;
}

static hst_tensor *fused_loss(hst_ctx *c, const struct head *head, hst_dtype region) {
    hst_scope scope = hst_autocast_begin(c, region);
    return hst_scope_return(c, scope,
                            hst_linear_cross_entropy_with(c, head->variables[0], head->variables[1],
                                                          head->target, &head->options));
}

static hst_tensor *loss_in_f64(hst_ctx *c, const struct head *head) {
    hst_cross_entropy_options options = defaults();
    options.weight = head->options.weight;
    options.label_smoothing = head->options.label_smoothing;
    hst_tensor *logits =
        hst_linear(c, hst_to(c, head->variables[0], HST_F64),
                   hst_to(c, head->variables[1], HST_F64), hst_to(c, head->variables[2], HST_F64));
    return hst_cross_entropy_with(c, hst_transpose(c, logits, 1, 2), head->target, &options);
}

static hst_list *scaled_gradients(hst_ctx *c, const struct head *head, hst_tensor *loss) {
    hst_backward_options options = {
        .size = sizeof options, .inputs = head->variables, .inputs_count = 3};
    return hst_gradients(c, hst_mul_scalar(c, loss, hst_int(256)), &options);
}

static struct head moved_head(hst_ctx *c, struct head head, hst_device device) {
    for (int i = 0; i < 3; i++) {
        head.variables[i] = hst_to_device(c, head.variables[i], device);
    }
    head.target = hst_to_device(c, head.target, device);
    head.options.linear_bias = head.variables[2];
    if (head.options.weight) {
        head.options.weight = hst_to_device(c, head.options.weight, device);
    }
    return head;
}

static void expect_the_gradients_of_f64(hst_ctx *c, hst_device device) {
    /* Each bound is a share of the largest element: a few roundings of the type. */
    const struct {
        hst_dtype stored, region;
        bool is_weighted;
        double bound;
    } cases[] = {{HST_F32, HST_F32, false, 1e-5},
                 {HST_F32, HST_F16, true, 0x1p-9},
                 {HST_BF16, HST_F32, false, 0x1p-6}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        hst_scope scope = hst_scope_begin(c);
        struct head head = make_head(c, cases[i].stored, cases[i].is_weighted);
        struct head moved = moved_head(c, head, device);
        hst_tensor *loss = fused_loss(c, &moved, cases[i].region);
        hst_tensor *exact = loss_in_f64(c, &head);
        assert_int_equal(hst_tensor_dtype(c, loss), cases[i].stored);
        expect_near(hst_item(c, loss), hst_item(c, exact), cases[i].bound * hst_item(c, exact));
        hst_list *got = scaled_gradients(c, &head, loss);
        hst_list *wanted = scaled_gradients(c, &head, exact);
        for (int j = 0; j < 3; j++) {
            hst_tensor *right = hst_list_tensor(c, wanted, j);
            hst_tensor *errors = hst_abs(c, hst_sub(c, hst_list_tensor(c, got, j), right));
            expect_near(hst_item(c, hst_max(c, errors)), 0,
                        cases[i].bound * hst_item(c, hst_max(c, hst_abs(c, right))));
        }
        hst_scope_end(c, scope);
    }
}

static void the_fused_loss_goes_by_blocks_to_the_same_gradients(void **state) {
    expect_the_gradients_of_f64(*state, HST_CPU);
}

static void a_device_takes_one_padded_block_to_the_same_gradients(void **state) {
    hst_ctx *c = *state;
    hst_device device = toy_device(c, "toy", NULL, 0, hst_cpu_fallback);
    expect_the_gradients_of_f64(c, device);
    /* One for each case. */
    assert_int_equal(hst_cpu_fallback_calls(device, hst_op_find(c, "_cross_entropy")), 3);
    hst_memory_empty_cache(); /* the leak checker cannot follow the toy's addresses */
}

static void the_fused_loss_never_holds_all_the_logits(void **state) {
    hst_ctx *c = *state;
    struct head head = make_head(c, HST_F32, false);
    hst_set_threads(c, 1);
    int64_t before = live_bytes();
    hst_memory_reset_peak(HST_CPU);
    hst_backward(c, fused_loss(c, &head, HST_F32));
    assert_true(hst_memory_read(HST_CPU, HST_MEMORY_PEAK_BYTES) - before <
                3 * HEAD_ROWS * HEAD_CLASSES);
}

static void the_fused_loss_says_what_it_cannot_do(void **state) {
    hst_ctx *c = *state;
    struct head head = make_head(c, HST_F32, false);
    hst_backward_options twice = {
        .size = sizeof twice, .inputs = head.variables, .inputs_count = 1, .create_graph = true};
    hst_gradients(c, fused_loss(c, &head, HST_F32), &twice);
    expect_error(c, HST_ERR_GRADIENT, "linear_cross_entropy: it has no second derivative");
    hst_fill_(c, hst_select(c, hst_flatten(c, head.target, 0), 0, 1000), hst_int(HEAD_CLASSES));
    fused_loss(c, &head, HST_F32);
    expect_error(c, HST_ERR_INDEX, "element 1000 of target is 4100");
    head.target = VECTOR(c, HST_I64, 0);
    fused_loss(c, &head, HST_F32);
    expect_error(c, HST_ERR_SHAPE, "but they are f32[2, 550, 4], f32[4100, 4] and i64[1]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(ignoring_every_target_gives_zero_loss_and_gradient),
        CONTEXT_TEST(bad_operands_of_class_losses_are_named),
        CONTEXT_TEST(bad_operands_of_elementwise_losses_are_named),
        CONTEXT_TEST(unequal_shapes_are_warned_of),
        CONTEXT_TEST(binary_cross_entropy_is_refused_under_f16_only),
        CONTEXT_TEST(certain_probabilities_give_finite_losses),
        CONTEXT_TEST(an_overflow_reaches_the_loss),
        CONTEXT_TEST(the_fused_loss_goes_by_blocks_to_the_same_gradients),
        CONTEXT_TEST(a_device_takes_one_padded_block_to_the_same_gradients),
        CONTEXT_TEST(the_fused_loss_never_holds_all_the_logits),
        CONTEXT_TEST(the_fused_loss_says_what_it_cannot_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
