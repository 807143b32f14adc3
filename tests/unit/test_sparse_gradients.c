/* The sparse layout, and how backward makes and gathers it. */
#include "support/check.h"

static hst_tensor *look_up(hst_ctx *c, hst_tensor *ids, hst_tensor *table, bool sparse) {
    hst_embedding_options options;
    hst_embedding_options_init(&options, sizeof options);
    options.sparse = sparse;
    return hst_embedding_with(c, ids, table, &options);
}

static hst_tensor *new_table(hst_ctx *c, hst_dtype dtype) {
    return as_leaf(c, random_tensor(c, dtype, SIZES(4, 2)));
}

/* Each use of a row adds (1, 10) times `slope` to its gradient. */
static hst_tensor *loss_of(hst_ctx *c, hst_tensor *table, hst_tensor *ids, double slope,
                           bool sparse) {
    hst_tensor *slopes = VECTOR(c, HST_F32, slope, 10 * slope);
    return hst_sum(c, hst_mul(c, look_up(c, ids, table, sparse), slopes));
}

#define IDS(...) VECTOR(c, HST_I64, __VA_ARGS__)
#define expect_sparse(c, tensor, ...)                                    \
    do {                                                                 \
        assert_int_equal(hst_tensor_layout(c, tensor), HST_SPARSE_ROWS); \
        expect_elements(c, hst_to_dense(c, tensor), __VA_ARGS__);        \
    } while (0)

static hst_tensor *sample(hst_ctx *c) {
    hst_tensor *values = hst_reshape(c, VECTOR(c, HST_F32, 1, 2, 3, 4, 5, 6, 7, 8), SIZES(4, 2));
    return hst_sparse_new(c, IDS(2, 0, -1, 2), values, 3);
}

static void coalescing_sums_each_row_once(void **state) {
    hst_ctx *c = *state;
    hst_tensor *sparse = sample(c);
    assert_false(hst_sparse_is_coalesced(c, sparse));
    assert_null(hst_sparse_values(c, sparse));
    expect_error(c, HST_ERR_STATE, "coalesce it first");
    hst_tensor *whole = hst_sparse_coalesce(c, sparse);
    assert_true(hst_sparse_is_coalesced(c, whole));
    expect_elements(c, hst_sparse_rows(c, whole), 0, 2);
    expect_elements(c, hst_sparse_values(c, whole), 3, 4, 8, 10);
    hst_zero_(c, hst_sparse_values(c, whole));
    expect_sparse(c, whole, 0, 0, 0, 0, 0, 0);
    expect_sparse(c, sparse, 3, 4, 0, 0, 8, 10);
}

static void bad_parts_are_refused(void **state) {
    hst_ctx *c = *state;
    hst_tensor *values = random_tensor(c, HST_F32, SIZES(2, 3));
    assert_null(hst_sparse_new(c, IDS(0, 3), values, 3));
    expect_error(c, HST_ERR_INDEX, "3");
    hst_sparse_new(c, IDS(0), values, 3);
    expect_error(c, HST_ERR_SHAPE, "i64[1] and f32[2, 3]");
    hst_sparse_new(c, VECTOR(c, HST_F32, 0, 1), values, 3);
    expect_error(c, HST_ERR_TYPE, "rows must be integer");
    hst_sparse_coalesce(c, values);
    expect_error(c, HST_ERR_TYPE, "must be sparse");
}

static void arithmetic_keeps_the_layout(void **state) {
    hst_ctx *c = *state;
    hst_tensor *a = sample(c);
    hst_tensor *two = hst_sum(c, VECTOR(c, HST_F32, 2));
    expect_sparse(c, hst_mul(c, two, a), 6, 8, 0, 0, 16, 20);
    expect_sparse(c, hst_div(c, a, two), 1.5, 2, 0, 0, 4, 5);
    expect_sparse(c, hst_sub(c, hst_neg(c, a), a), -6, -8, 0, 0, -16, -20);
    hst_tensor *copy = hst_clone(c, a);
    hst_tensor *alias = hst_detach(c, a);
    hst_add_(c, a, a);
    expect_sparse(c, alias, 6, 8, 0, 0, 16, 20);
    hst_zero_(c, a);
    expect_sparse(c, alias, 0, 0, 0, 0, 0, 0);

    hst_tensor *dense = hst_reshape(c, VECTOR(c, HST_F16, 1, 1, 1, 1, 1, 1), SIZES(3, 2));
    expect_elements(c, hst_sub(c, copy, dense), 2, 3, -1, -1, 7, 9);
    expect_elements(c, hst_sub(c, dense, copy), -2, -3, 1, 1, -7, -9);
    hst_add_(c, dense, copy);
    expect_elements(c, dense, 4, 5, 1, 1, 9, 11);
}

/* The gradient of a weighted bag keeps the weights apart from its values. */
static void an_f64_gradient_narrows_wholly(void **state) {
    hst_ctx *c = *state;
    hst_tensor *wide = new_table(c, HST_F64);
    hst_embedding_bag_options options;
    hst_embedding_bag_options_init(&options, sizeof options);
    options.mode = "sum";
    options.sparse = true;
    options.per_sample_weights = VECTOR(c, HST_F64, 2, 3);
    hst_backward(c, hst_sum(c, hst_embedding_bag_with(c, IDS(1, 3), wide, IDS(0), &options)));

    hst_tensor *table = hst_ones(c, SIZES(4, 2), HST_F32);
    hst_add_(c, table, hst_grad(c, wide));
    expect_elements(c, table, 1, 1, 3, 3, 1, 1, 4, 4);
    hst_set_grad(c, as_leaf(c, table), hst_to(c, hst_grad(c, wide), HST_F32));
    hst_optim_step(c, hst_optim_sgd(c, list_of(c, table), 1));
    expect_elements(c, table, 1, 1, 1, 1, 1, 1, 1, 1);
}

static void expect_refusal(hst_ctx *c) {
    expect_error(c, HST_ERR_UNSUPPORTED, "is a sparse f32[3, 2]");
}

static void whatever_does_not_know_the_layout_says_so(void **state) {
    hst_ctx *c = *state;
    hst_tensor *a = sample(c);
    hst_tensor *dense = hst_to_dense(c, a);
    float buffer[6];
    hst_exp(c, a);
    expect_refusal(c);
    hst_reshape(c, a, SIZES(6));
    expect_refusal(c);
    hst_mul(c, a, dense);
    expect_refusal(c);
    hst_add_(c, a, dense);
    expect_refusal(c);
    hst_copy_(c, dense, a);
    expect_refusal(c);
    hst_cat(c, (hst_tensor *[]){dense, a}, 2, 0);
    expect_refusal(c);
    hst_foreach_neg_(c, (hst_tensor *[]){dense, a}, 2);
    expect_refusal(c);
    hst_tensor_read(c, a, buffer, 6, HST_F32);
    expect_refusal(c);
    hst_tensor_data(c, a);
    expect_refusal(c);
    hst_set_requires_grad(c, a, true);
    expect_refusal(c);
    hst_set_data(c, dense, a);
    expect_refusal(c);
    hst_optim_sgd(c, list_of(c, a), 1);
    expect_refusal(c);
    hst_checkpoint_add(c, hst_checkpoint_new(c), "gradient", a);
    expect_refusal(c);
    hst_list *weights = hst_list_new(c);
    hst_list_append_tensor(c, weights, "weight", a);
    hst_module_load_state(c, hst_nn_embedding(c, 3, 2), weights);
    expect_refusal(c);
    expect_elements(c, dense, 3, 4, 0, 0, 8, 10);
}

static void uses_and_batches_accumulate(void **state) {
    hst_ctx *c = *state;
    hst_tensor *table = new_table(c, HST_F32);
    hst_tensor *ids = IDS(3, 1, 3);
    hst_backward(c,
                 hst_add(c, loss_of(c, table, ids, 1, true), loss_of(c, table, IDS(1), 2, true)));
    hst_zero_(c, ids);
    hst_tensor *gradient = hst_grad(c, table);
    expect_sparse(c, gradient, 0, 0, 3, 30, 0, 0, 2, 20);
    int64_t bytes = 0;
    for (int batch = 0; batch < 200; batch++) {
        hst_scope scope = hst_scope_begin(c);
        hst_backward(c, loss_of(c, table, ids, 1, true));
        hst_scope_end(c, scope);
        bytes = batch == 0 ? live_bytes() : bytes;
    }
    assert_true(live_bytes() < bytes + 1024);
    expect_sparse(c, gradient, 600, 6000, 3, 30, 0, 0, 2, 20);
}

static void a_tied_table_gets_a_dense_gradient_in_any_order(void **state) {
    hst_ctx *c = *state;
    for (int i = 0; i < 8; i++) {
        hst_dtype dtype = i & 4 ? HST_F16 : HST_F32;
        hst_tensor *table = new_table(c, dtype);
        hst_tensor *first = loss_of(c, table, IDS(0, 2), 1, i & 1);
        hst_tensor *second = loss_of(c, table, IDS(2, 3), 2, !(i & 1));
        if (i & 2) {
            hst_backward(c, hst_add(c, first, second));
        } else {
            hst_backward(c, first);
            hst_backward(c, second);
        }
        assert_int_equal(hst_tensor_dtype(c, hst_grad(c, table)), dtype);
        expect_elements(c, hst_grad(c, table), 1, 10, 0, 0, 3, 30, 2, 20);
    }
}

static void a_computed_table_passes_a_dense_gradient_on(void **state) {
    hst_ctx *c = *state;
    hst_tensor *table = new_table(c, HST_F32);
    hst_backward(c, loss_of(c, hst_to(c, table, HST_BF16), IDS(1, 1), 1, true));
    expect_elements(c, hst_grad(c, table), 0, 0, 2, 20, 0, 0, 0, 0);
}

static void a_16_bit_tables_rows_are_summed_in_f32(void **state) {
    hst_ctx *c = *state;
    hst_tensor *table = new_table(c, HST_F16);
    hst_backward(c, loss_of(c, table, IDS(1, 1, 1), 4096, true));
    hst_backward(c, loss_of(c, table, IDS(1), 1, true));
    assert_int_equal(hst_tensor_dtype(c, hst_grad(c, table)), HST_F32);
    expect_sparse(c, hst_grad(c, table), 0, 0, 12289, 122890, 0, 0, 0, 0);
}

static void halve(hst_ctx *c, hst_tensor *gradient, hst_list *replacement, void *user) {
    (void)user;
    hst_list_append_tensor(c, replacement, NULL, hst_div_scalar(c, gradient, hst_int(2)));
}

static void look_up_block(hst_ctx *c, hst_list *inputs, hst_list *outputs, void *ids) {
    hst_list_append_tensor(c, outputs, NULL,
                           loss_of(c, hst_list_tensor(c, inputs, 0), ids, 1, true));
}

static void hooks_recomputation_and_hst_gradients_keep_it_sparse(void **state) {
    hst_ctx *c = *state;
    hst_tensor *table = new_table(c, HST_BF16);
    hst_hook_add(c, table, halve, NULL, NULL);
    hst_list *outputs = hst_recompute(c, look_up_block, list_of(c, table), IDS(2, 0, 2), NULL);
    hst_backward_options options = {.size = sizeof options, .inputs = &table, .inputs_count = 1};
    hst_list *gradients = hst_gradients(c, hst_list_tensor(c, outputs, 0), &options);
    assert_null(hst_grad(c, table));
    hst_set_grad(c, table, hst_list_tensor(c, gradients, 0));
    expect_sparse(c, hst_grad(c, table), 0.5, 5, 0, 0, 1, 10, 0, 0);
}

static void the_layer_leaves_its_padding_row_out(void **state) {
    hst_ctx *c = *state;
    hst_nn_embedding_options options = {.size = sizeof options, .padding_idx = 1, .sparse = true};
    hst_module *layer = hst_nn_embedding_with(c, 3, 1, &options);
    hst_backward(c, hst_sum(c, hst_forward(c, layer, VECTOR(c, HST_I32, 1, 2, 1, 2))));
    hst_tensor *gradient = hst_grad(c, hst_list_tensor(c, hst_module_parameters(c, layer), 0));
    expect_elements(c, hst_sparse_rows(c, hst_sparse_coalesce(c, gradient)), 2);
    expect_sparse(c, gradient, 0, 0, 2);
}

static void clipping_sees_the_sums_of_the_rows(void **state) {
    hst_ctx *c = *state;
    hst_tensor *gradients[] = {sample(c), VECTOR(c, HST_F32, 6)};
    expect_elements(c, hst_get_total_norm(c, gradients, 2, INFINITY), 10);
    expect_near(hst_item(c, hst_get_total_norm(c, gradients, 2, 2)), 15, 2e-6);
    hst_clip_tensors_by_value_(c, gradients, 2, 7.5);
    expect_sparse(c, gradients[0], 3, 4, 0, 0, 7.5, 7.5);
    assert_int_equal(hst_host_reads(c), 3); /* the three checks' */
}

/* Only a row's sum counts: that of finite entries may overflow, and one that is left out may not be
 * finite. */
static void an_unscale_judges_the_sums_of_the_rows(void **state) {
    hst_ctx *c = *state;
    hst_tensor *values = hst_reshape(c, VECTOR(c, HST_F32, 0x1p126, 0x1p126, NAN), SIZES(3, 1));
    for (int repeats = 0; repeats < 2; repeats++) {
        hst_tensor *table = as_leaf(c, random_tensor(c, HST_F16, SIZES(2, 1)));
        hst_optim *optim = hst_optim_rowwise_adagrad(c, list_of(c, table), 1);
        hst_scaler *scaler = hst_scaler_new(c);
        hst_scaler_set_scale(c, scaler, 0.5);
        expect_near(hst_scaler_get_scale(c, scaler), 0.5, 0);
        hst_set_grad(c, table, hst_sparse_new(c, IDS(1, repeats, -1), values, 2));
        hst_scaler_unscale(c, scaler, optim);
        expect_sparse(c, hst_grad(c, table), repeats ? 0 : 0x1p127, repeats ? INFINITY : 0x1p127);
        hst_scaler_update(c, scaler);
        expect_near(hst_scaler_get_scale(c, scaler), repeats ? 0.25 : 0.5, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(coalescing_sums_each_row_once),
        CONTEXT_TEST(bad_parts_are_refused),
        CONTEXT_TEST(arithmetic_keeps_the_layout),
        CONTEXT_TEST(an_f64_gradient_narrows_wholly),
        CONTEXT_TEST(whatever_does_not_know_the_layout_says_so),
        CONTEXT_TEST(uses_and_batches_accumulate),
        CONTEXT_TEST(a_tied_table_gets_a_dense_gradient_in_any_order),
        CONTEXT_TEST(a_computed_table_passes_a_dense_gradient_on),
        CONTEXT_TEST(a_16_bit_tables_rows_are_summed_in_f32),
        CONTEXT_TEST(hooks_recomputation_and_hst_gradients_keep_it_sparse),
        CONTEXT_TEST(the_layer_leaves_its_padding_row_out),
        CONTEXT_TEST(clipping_sees_the_sums_of_the_rows),
        CONTEXT_TEST(an_unscale_judges_the_sums_of_the_rows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
