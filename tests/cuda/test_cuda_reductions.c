/* The routes of reductions, norms and losses that the op samples are too small to reach. */
#include "gpu.h"

enum {
    MOST_INPUTS = 3
};

typedef hst_tensor *(*function)(hst_ctx *c, hst_tensor *const *inputs);

/* Each element is within one rounding, and 64 units of f32 in the largest element. */
static void expect_close(hst_ctx *c, hst_tensor *got, hst_tensor *exact) {
    hst_dtype dtype = hst_tensor_dtype(c, got);
    double unit = dtype == HST_BF16 ? 0x1p-8 : dtype == HST_F16 ? 0x1p-11 : 0x1p-24;
    hst_tensor *sizes = hst_abs(c, exact);
    hst_tensor *errors = hst_abs(c, hst_sub(c, hst_to_device(c, got, HST_CPU), exact));
    hst_tensor *excess = hst_sub(c, errors, hst_mul_scalar(c, sizes, hst_float(unit)));
    double worst = hst_item(c, hst_max(c, excess));
    expect_ok(c);
    expect_near(worst < 0 ? 0 : worst, 0, 0x1p-18 * hst_item(c, hst_max(c, sizes)));
}

/* Holds the result, and its gradients by the first `trained` inputs, to the CPU's in f64. */
static void expect_as_on_the_cpu(hst_ctx *c, function run, int trained,
                                 hst_tensor *const inputs[MOST_INPUTS]) {
    hst_scope scope = hst_scope_begin(c);
    hst_tensor *moved[MOST_INPUTS] = {NULL};
    hst_tensor *wide[MOST_INPUTS] = {NULL};
    for (int i = 0; i < MOST_INPUTS && inputs[i]; i++) {
        moved[i] = on_gpu(c, inputs[i]);
        wide[i] =
            hst_tensor_dtype(c, inputs[i]) == HST_I64 ? inputs[i] : hst_to(c, inputs[i], HST_F64);
        if (i < trained) {
            as_leaf(c, moved[i]);
            as_leaf(c, wide[i]);
        }
    }
    hst_tensor *got = run(c, moved);
    hst_tensor *exact = run(c, wide);
    expect_close(c, got, exact);
    if (trained > 0) {
        /* Of both signs, or a norm's weight would get a small difference of large sums. */
        hst_tensor *factors = hst_to(c, hst_randn_like(c, exact), hst_tensor_dtype(c, got));
        hst_backward(c, hst_sum(c, hst_mul(c, got, on_gpu(c, factors))));
        hst_backward(c, hst_sum(c, hst_mul(c, exact, factors)));
    }
    for (int i = 0; i < trained; i++) {
        expect_close(c, hst_grad(c, moved[i]), hst_grad(c, wide[i]));
    }
    hst_scope_end(c, scope);
}

#define AS_ON_THE_CPU(c, run, trained, ...) \
    expect_as_on_the_cpu(c, run, trained, (hst_tensor *[MOST_INPUTS]){__VA_ARGS__})
#define DRAWN(c, dtype, ...) random_tensor(c, dtype, SIZES(__VA_ARGS__))

static int64_t last_size(hst_ctx *c, hst_tensor *tensor) {
    return hst_tensor_size(c, tensor, -1);
}

/* From [N, H, W, C]. */
static hst_tensor *as_channels_last(hst_ctx *c, hst_tensor *tensor) {
    return hst_permute(c, tensor, SIZES(0, 3, 1, 2));
}

static hst_tensor *sum_over(hst_ctx *c, hst_tensor *tensor, const int64_t *dims, int64_t count) {
    hst_sum_options options;
    hst_sum_options_init(&options, sizeof options);
    options.dim = dims;
    options.dim_count = count;
    return hst_sum_with(c, tensor, &options);
}

static hst_tensor *sum_of_rows(hst_ctx *c, hst_tensor *const *inputs) {
    return sum_over(c, hst_narrow(c, inputs[0], 1, 0, last_size(c, inputs[0]) - 3), SIZES(0));
}

static hst_tensor *sum_of_planes(hst_ctx *c, hst_tensor *const *inputs) {
    return sum_over(c, inputs[0], SIZES(0, 2, 3));
}

static hst_tensor *sum_of_pixels(hst_ctx *c, hst_tensor *const *inputs) {
    return sum_over(c, as_channels_last(c, inputs[0]), SIZES(0, 2, 3));
}

static hst_tensor *sum_of_examples(hst_ctx *c, hst_tensor *const *inputs) {
    return sum_over(c, as_channels_last(c, inputs[0]), SIZES(0));
}

static void sums_take_any_layout_in_several_pieces(void **state) {
    hst_ctx *c = *state;
    AS_ON_THE_CPU(c, sum_of_rows, 0, DRAWN(c, HST_BF16, 600, 144));
    AS_ON_THE_CPU(c, sum_of_planes, 0, DRAWN(c, HST_F16, 700, 2, 7, 7));
    AS_ON_THE_CPU(c, sum_of_pixels, 0, DRAWN(c, HST_F32, 50, 7, 7, 12));
    AS_ON_THE_CPU(c, sum_of_examples, 0, DRAWN(c, HST_F32, 5, 3, 4, 12));
}

static void a_bias_gradient_takes_two_launches_and_no_cast(void **state) {
    hst_ctx *c = *state;
    hst_tensor *rows = hst_narrow(c, on_gpu(c, DRAWN(c, HST_BF16, 600, 144)), 1, 0, 141);
    int64_t before = counted(c, "launches");
    hst_scope region = hst_autocast_begin(c, HST_BF16);
    assert_int_equal(hst_tensor_dtype(c, sum_over(c, rows, SIZES(0))), HST_F32);
    hst_scope_end(c, region);
    assert_int_equal(counted(c, "launches") - before, 2);
}

static void a_search_in_pieces_finds_the_first_of_equals(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = DRAWN(c, HST_F32, 9000);
    hst_fill_(c, hst_select(c, x, 0, 4321), hst_int(2));
    hst_fill_(c, hst_select(c, x, 0, 8000), hst_int(2));
    expect_elements(c, hst_argmax(c, on_gpu(c, x), NULL), 4321);
    hst_fill_(c, hst_narrow(c, x, 0, 8500, 300), hst_float(NAN));
    expect_elements(c, hst_argmax(c, on_gpu(c, x), NULL), 8500);
}

static void the_norms_of_a_list_take_two_launches_and_have_the_bits_of_norm(void **state) {
    hst_ctx *c = *state;
    hst_tensor *given[] = {DRAWN(c, HST_F32, 20001), DRAWN(c, HST_F32, 0), DRAWN(c, HST_F32, 9000)};
    hst_tensor *moved[] = {on_gpu(c, given[0]), on_gpu(c, given[1]), on_gpu(c, given[2])};
    for (int p = 2; p <= 3; p++) {
        int64_t before = counted(c, "launches");
        hst_list *norms = hst_foreach_norm(c, moved, 3, p);
        assert_int_equal(counted(c, "launches") - before, 2);
        for (int i = 0; i < 3; i++) {
            hst_tensor *norm = hst_list_tensor(c, norms, i);
            assert_true(same_bits(c, norm, hst_norm(c, moved[i], p)));
            expect_close(c, norm, hst_norm(c, hst_to(c, given[i], HST_F64), p));
        }
    }
}

static hst_tensor *softmax(hst_ctx *c, hst_tensor *const *inputs) {
    return hst_softmax(c, inputs[0], -1);
}

static void softmax_takes_rows_that_a_block_holds_and_longer_ones(void **state) {
    hst_ctx *c = *state;
    AS_ON_THE_CPU(c, softmax, 1, DRAWN(c, HST_F32, 3, 1000));
    AS_ON_THE_CPU(c, softmax, 1, DRAWN(c, HST_F32, 2, 4203));
}

static hst_tensor *layer_norm(hst_ctx *c, hst_tensor *const *inputs) {
    return hst_layer_norm(c, inputs[0], SIZES(last_size(c, inputs[0])), inputs[1], inputs[2], 1e-5);
}

static hst_tensor *rms_norm(hst_ctx *c, hst_tensor *const *inputs) {
    return hst_rms_norm(c, inputs[0], SIZES(last_size(c, inputs[0])), inputs[1], &(double){1e-5});
}

static void row_norms_take_rows_that_a_block_holds_and_longer_ones(void **state) {
    hst_ctx *c = *state;
    const int64_t shapes[][2] = {{19, 768}, {3, 4203}, {1700, 5}};
    for (int i = 0; i < 3; i++) {
        hst_tensor *x = random_tensor(c, i == 0 ? HST_BF16 : HST_F32, shapes[i], 2);
        hst_tensor *weight = DRAWN(c, HST_F32, shapes[i][1]);
        AS_ON_THE_CPU(c, layer_norm, 3, x, weight, DRAWN(c, HST_F32, shapes[i][1]));
        AS_ON_THE_CPU(c, rms_norm, 2, x, weight);
    }
}

static hst_tensor *batch_norm(hst_ctx *c, hst_tensor *const *inputs) {
    return hst_batch_norm(c, inputs[0], NULL, NULL, inputs[1], inputs[2], true, 0.1, 1e-5);
}

static hst_tensor *batch_norm_of_pixels(hst_ctx *c, hst_tensor *const *inputs) {
    return batch_norm(c, (hst_tensor *[]){as_channels_last(c, inputs[0]), inputs[1], inputs[2]});
}

static void batch_norm_takes_both_layouts_in_several_pieces(void **state) {
    hst_ctx *c = *state;
    AS_ON_THE_CPU(c, batch_norm, 3, DRAWN(c, HST_F32, 600, 2, 7, 7), DRAWN(c, HST_F32, 2),
                  DRAWN(c, HST_F32, 2));
    AS_ON_THE_CPU(c, batch_norm_of_pixels, 3, DRAWN(c, HST_BF16, 9, 8, 8, 64),
                  DRAWN(c, HST_F32, 64), DRAWN(c, HST_F32, 64));
}

static void batch_norm_does_not_copy_channels_last(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = as_channels_last(c, on_gpu(c, DRAWN(c, HST_BF16, 2, 3, 3, 16)));
    int64_t before = counted(c, "launches");
    batch_norm(c, (hst_tensor *[]){x, NULL, NULL});
    /* The moments, the factors and the result. */
    assert_int_equal(counted(c, "launches") - before, 3);
}

static void updates_halt_after_a_fault(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = on_gpu(c, DRAWN(c, HST_F32, 5, 2));
    hst_tensor *means = on_gpu(c, VECTOR(c, HST_F32, 3, 4));
    hst_tensor *variances = on_gpu(c, VECTOR(c, HST_F32, 1, 2));
    queue_fault(c);
    hst_batch_norm(c, x, means, variances, NULL, NULL, true, 0.1, 1e-5);
    hst_cumsum_(c, variances, 0);
    expect_fault(c);
    expect_elements(c, means, 3, 4);
    expect_elements(c, variances, 1, 2);
}

static hst_tensor *smoothed_loss(hst_ctx *c, hst_tensor *const *inputs) {
    hst_cross_entropy_options options;
    hst_cross_entropy_options_init(&options, sizeof options);
    options.weight = inputs[2];
    options.label_smoothing = inputs[2] ? 0.1 : 0;
    options.reduction = "none";
    return hst_cross_entropy_with(c, inputs[0], inputs[1], &options);
}

static hst_tensor *loss_of_padded_rows(hst_ctx *c, hst_tensor *const *inputs) {
    hst_tensor *logits = hst_narrow(c, inputs[0], 1, 0, last_size(c, inputs[0]) - 5);
    return hst_cross_entropy(c, logits, inputs[1]);
}

static void cross_entropy_takes_rows_at_every_alignment(void **state) {
    hst_ctx *c = *state;
    hst_tensor *targets = VECTOR(c, HST_I64, 0, 1, 9000, 7, -100, 3, 8999, 4500, 2);
    AS_ON_THE_CPU(c, smoothed_loss, 1, DRAWN(c, HST_BF16, 9, 9001), targets);
    AS_ON_THE_CPU(c, smoothed_loss, 1, DRAWN(c, HST_F32, 9, 9001), targets,
                  hst_abs(c, DRAWN(c, HST_F32, 9001)));
    AS_ON_THE_CPU(c, loss_of_padded_rows, 1, DRAWN(c, HST_BF16, 9, 9008), targets);
    AS_ON_THE_CPU(c, loss_of_padded_rows, 1, DRAWN(c, HST_F32, 4200, 8),
                  hst_randint(c, 3, SIZES(4200)));
}

static void cross_entropy_neither_copies_nor_casts_padded_logits(void **state) {
    hst_ctx *c = *state;
    hst_tensor *inputs[] = {on_gpu(c, DRAWN(c, HST_BF16, 2, 64)),
                            on_gpu(c, VECTOR(c, HST_I64, 0, 58))};
    int64_t before = counted(c, "launches");
    hst_scope region = hst_autocast_begin(c, HST_BF16);
    loss_of_padded_rows(c, inputs);
    hst_scope_end(c, region);
    assert_int_equal(counted(c, "launches") - before, 2);
}

static void the_first_bad_target_is_named_at_the_next_wait(void **state) {
    hst_ctx *c = *state;
    hst_tensor *scores = on_gpu(c, DRAWN(c, HST_F32, 4, 3));
    hst_tensor *targets = on_gpu(c, VECTOR(c, HST_I64, -100, 3, 0, -1));
    for (int i = 0; i < 2; i++) {
        (i == 0 ? hst_cross_entropy : hst_nll_loss)(c, scores, targets);
        expect_ok(c);
        hst_device_synchronize(c, gpu(c));
        expect_error(c, HST_ERR_INDEX, "element 1 of target is 3, out of range for a size of 3");
    }
}

static hst_tensor *fused_loss(hst_ctx *c, hst_tensor *const *inputs) {
    return hst_linear_cross_entropy(c, inputs[0], inputs[1], inputs[2]);
}

/* Just large enough to go by blocks. */
static void the_fused_loss_pads_an_odd_count_of_classes(void **state) {
    hst_ctx *c = *state;
    AS_ON_THE_CPU(c, fused_loss, 2, DRAWN(c, HST_F32, 513, 1), DRAWN(c, HST_F32, 4099, 1),
                  hst_randint(c, 4099, SIZES(513)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(sums_take_any_layout_in_several_pieces),
        CONTEXT_TEST(a_bias_gradient_takes_two_launches_and_no_cast),
        CONTEXT_TEST(a_search_in_pieces_finds_the_first_of_equals),
        CONTEXT_TEST(the_norms_of_a_list_take_two_launches_and_have_the_bits_of_norm),
        CONTEXT_TEST(softmax_takes_rows_that_a_block_holds_and_longer_ones),
        CONTEXT_TEST(row_norms_take_rows_that_a_block_holds_and_longer_ones),
        CONTEXT_TEST(batch_norm_takes_both_layouts_in_several_pieces),
        CONTEXT_TEST(batch_norm_does_not_copy_channels_last),
        CONTEXT_TEST(updates_halt_after_a_fault),
        CONTEXT_TEST(cross_entropy_takes_rows_at_every_alignment),
        CONTEXT_TEST(cross_entropy_neither_copies_nor_casts_padded_logits),
        CONTEXT_TEST(the_first_bad_target_is_named_at_the_next_wait),
        CONTEXT_TEST(the_fused_loss_pads_an_odd_count_of_classes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
