/* Tables and indices on a GPU, held to the CPU: long runs of one id, long sorts, and faults. */
#include "gpu.h"

enum {
    ROWS = 300,
    BAGS = 50,
    BAG_LENGTH = 12,
    STEPS = 3,
};

static void expect_same(hst_ctx *c, hst_tensor *from_gpu, hst_tensor *from_cpu) {
    hst_tensor *got = hst_to_device(c, hst_detach(c, from_gpu), HST_CPU);
    expect_ok(c);
    assert_true(same_bits(c, got, from_cpu));
}

static void expect_no_fallback(hst_ctx *c) {
    static const char *const names[] = {
        "embedding",     "_embedding_backward", "_embedding_bag", "_sum_rows",
        "_argmax_rows",  "_sort_entries",       "_distinct_rows", "_measure_rows_",
        "_update_rows_", "scatter_add",         "sort",           "randperm"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        assert_int_equal(hst_cpu_fallback_calls(gpu(c), hst_op_find(c, names[i])), 0);
    }
    expect_ok(c);
}

/* Half of them are 7, and the others are spread over the rows. */
static hst_tensor *frequent_ids(hst_ctx *c, const int64_t *sizes, int64_t rank) {
    hst_tensor *ids = hst_randint(c, 2 * (int64_t)ROWS, sizes, rank);
    return hst_masked_fill(c, ids, hst_ge_scalar(c, ids, hst_int(ROWS)), hst_int(7));
}

/* Small whole numbers, whose sums are exact in any order. */
static hst_tensor *whole_numbers(hst_ctx *c, hst_dtype dtype, const int64_t *sizes, int64_t rank) {
    return hst_to(c, hst_sub_scalar(c, hst_randint(c, 9, sizes, rank), hst_int(4)), dtype);
}

struct trainer {
    hst_tensor *table;
    hst_optim *optim;
};

static struct trainer make_trainer(hst_ctx *c, hst_tensor *start, hst_device device) {
    hst_tensor *table = as_leaf(c, hst_clone(c, hst_to_device(c, start, device)));
    return (struct trainer){table, hst_optim_rowwise_adagrad(c, list_of(c, table), 0.05)};
}

/* The gradient of the bags is `slopes`. */
static void train(hst_ctx *c, struct trainer t, hst_tensor *ids, hst_tensor *slopes) {
    hst_device device = hst_tensor_device(c, t.table);
    hst_embedding_bag_options options;
    hst_embedding_bag_options_init(&options, sizeof options);
    options.mode = "sum";
    options.sparse = true;
    options.dtype = HST_F32;
    hst_tensor *bags =
        hst_embedding_bag_with(c, hst_to_device(c, ids, device), t.table, NULL, &options);
    hst_optim_zero_grad(c, t.optim);
    hst_backward(c, hst_sum(c, hst_mul(c, bags, hst_to_device(c, slopes, device))));
    hst_optim_step(c, t.optim);
}

static hst_tensor *moment_of(hst_ctx *c, struct trainer t) {
    return hst_list_tensor(c, hst_optim_moments(c, t.optim, t.table), 1);
}

/* The sums and their squares are exact, so even the stochastic rounding must agree. The tiny
 * weights of half the rows take a first step among f16's subnormals. */
static void a_16_bit_table_trains_to_the_bits_of_the_cpu(void **state) {
    hst_ctx *c = *state;
    static const int64_t widths[] = {5, 40, 264};
    for (int i = 0; i < 6; i++) {
        int64_t width = widths[i / 2];
        hst_tensor *start = random_tensor(c, i % 2 ? HST_F16 : HST_BF16, SIZES(ROWS, width));
        hst_mul_scalar_(c, hst_narrow(c, start, 0, 0, ROWS / 2), hst_float(0x1p-16));
        struct trainer on_cpu = make_trainer(c, start, HST_CPU);
        struct trainer on_device = make_trainer(c, start, gpu(c));
        for (int step = 0; step < STEPS; step++) {
            hst_tensor *ids = frequent_ids(c, SIZES(BAGS, BAG_LENGTH));
            hst_tensor *slopes = whole_numbers(c, HST_F32, SIZES(BAGS, width));
            hst_optim_set_lr(c, on_cpu.optim, step == 0 ? 1e-6 : 0.05);
            hst_optim_set_lr(c, on_device.optim, step == 0 ? 1e-6 : 0.05);
            train(c, on_cpu, ids, slopes);
            train(c, on_device, ids, slopes);
            expect_same(c, on_device.table, on_cpu.table);
        }
        expect_same(c, moment_of(c, on_device), moment_of(c, on_cpu));
        assert_false(same_bits(c, on_cpu.table, start));
    }
    expect_no_fallback(c);
}

static void an_id_out_of_range_blocks_the_update_until_the_next_wait(void **state) {
    hst_ctx *c = *state;
    hst_tensor *table = random_tensor(c, HST_F16, SIZES(ROWS, 16));
    hst_tensor *moment = hst_zeros(c, SIZES(ROWS), HST_F32);
    hst_tensor *slopes = whole_numbers(c, HST_F32, SIZES(BAGS, 16));
    hst_tensor *ids = frequent_ids(c, SIZES(BAGS, BAG_LENGTH));
    hst_tensor *bad_ids = hst_clone(c, ids);
    hst_fill_(c, hst_narrow(c, bad_ids, 0, 30, 5), hst_int(ROWS));

    hst_tensor *device_table = on_gpu(c, table);
    hst_tensor *device_moment = on_gpu(c, moment);
    hst_embedding_bag_adagrad_options options;
    hst_embedding_bag_adagrad_options_init(&options, sizeof options);
    options.mode = "sum";
    options.stochastic_rounding = false;
    for (int step = 0; step < 2; step++) {
        hst_embedding_bag_adagrad_with_(c, device_table, device_moment, on_gpu(c, slopes),
                                        on_gpu(c, step == 0 ? bad_ids : ids), NULL, 0.1, &options);
    }
    expect_ok(c);
    hst_device_synchronize(c, gpu(c));
    expect_error(c, HST_ERR_INDEX, "element 360 of input is 300, out of range for a size of 300");
    expect_same(c, device_table, table);
    expect_same(c, device_moment, moment);

    hst_embedding_bag_adagrad_with_(c, device_table, device_moment, on_gpu(c, slopes),
                                    on_gpu(c, ids), NULL, 0.1, &options);
    hst_embedding_bag_adagrad_with_(c, table, moment, slopes, ids, NULL, 0.1, &options);
    expect_same(c, device_table, table);
}

static void expect_at_next_wait(hst_ctx *c, hst_status status, const char *fragment) {
    expect_ok(c);
    hst_device_synchronize(c, gpu(c));
    expect_error(c, status, fragment);
}

#define INDICES(c, ...) on_gpu(c, VECTOR(c, HST_I64, __VA_ARGS__))

static void a_bad_index_is_named_and_nothing_is_written(void **state) {
    hst_ctx *c = *state;
    hst_tensor *self = on_gpu(c, VECTOR(c, HST_F32, 1, 2, 3));
    hst_tensor *source = on_gpu(c, VECTOR(c, HST_F32, 4, 5, 6));
    hst_tensor *index = INDICES(c, 0, 3, -9);
    const char *message = "element 1 of index is 3, out of range for a size of 3";
    hst_index_select(c, self, 0, index);
    expect_at_next_wait(c, HST_ERR_INDEX, message);
    hst_index_add_(c, self, 0, index, source);
    expect_at_next_wait(c, HST_ERR_INDEX, message);
    hst_scatter_(c, self, 0, index, source);
    expect_at_next_wait(c, HST_ERR_INDEX, message);
    hst_scatter_value_(c, self, 0, index, hst_int(9));
    expect_at_next_wait(c, HST_ERR_INDEX, message);
    hst_index_put_(c, self, SIZES(0), &index, 1, source, true);
    expect_at_next_wait(c, HST_ERR_INDEX, "index 3 is out of range for dimension 0");
    expect_elements(c, self, 1, 2, 3);

    hst_embedding(c, index, on_gpu(c, hst_zeros(c, SIZES(3, 0), HST_F32)));
    expect_at_next_wait(c, HST_ERR_INDEX, "element 1 of input is 3");
    hst_to_dense(c, hst_sparse_new(c, index, hst_view(c, source, SIZES(3, 1)), 3));
    expect_at_next_wait(c, HST_ERR_INDEX, "element 1 of rows is 3");
}

static void bad_bags_are_named(void **state) {
    hst_ctx *c = *state;
    static const struct {
        bool are_lengths;
        double bounds[3];
        const char *message;
    } cases[] = {
        {false, {1, 2, 4}, "element 0 of offsets is 1, but the first bag must start at 0"},
        {false, {0, -3, 9}, "element 1 of offsets is -3, less than the one before it"},
        {false, {0, 5, 4}, "element 1 of offsets is 5, past the end of input"},
        {false, {0, 1, 3}, "element 2 of offsets is 3, but the last bag must end where"},
        {true, {2, -1, 9}, "element 1 of lengths is -1, which is negative"},
        {true, {3, 0x1p62, 0x1p62}, "but only 1 of the ids in input are left"},
        {true, {1, 0, 2}, "the 3 lengths add up to 3"},
    };
    hst_tensor *table = on_gpu(c, random_tensor(c, HST_F32, SIZES(4, 2)));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        hst_tensor *bounds = on_gpu(c, make_vector(c, HST_I64, cases[i].bounds, 3));
        hst_embedding_bag_options options;
        hst_embedding_bag_options_init(&options, sizeof options);
        options.mode = "sum";
        options.include_last_offset = true;
        options.lengths = cases[i].are_lengths ? bounds : NULL;
        hst_embedding_bag_with(c, INDICES(c, 0, 1, 2, 3), table, options.lengths ? NULL : bounds,
                               &options);
        expect_at_next_wait(c, HST_ERR_INDEX, cases[i].message);
    }
}

static void bad_weights_are_named(void **state) {
    hst_ctx *c = *state;
    hst_multinomial(c, on_gpu(c, VECTOR(c, HST_F32, 1, -1, NAN)), 1, false);
    expect_at_next_wait(c, HST_ERR_ARGUMENT, "weight 1 of row 0");
    hst_multinomial(c, on_gpu(c, VECTOR(c, HST_F32, 0, 0)), 1, true);
    expect_at_next_wait(c, HST_ERR_ARGUMENT, "the weights of row 0 sum to 0");
    hst_multinomial(c, on_gpu(c, VECTOR(c, HST_F64, 1e308, 1e308)), 1, true);
    expect_at_next_wait(c, HST_ERR_ARGUMENT, "the weights of row 0 sum to inf");
    hst_multinomial(c, on_gpu(c, VECTOR(c, HST_F32, 1, 0, 2)), 3, false);
    expect_at_next_wait(c, HST_ERR_ARGUMENT, "row 0 has 2 positive weights, too few for 3 draws");
}

static hst_tensor *embedding_gradient(hst_ctx *c, hst_device device, bool sparse, hst_tensor *ids,
                                      hst_tensor *slopes) {
    hst_tensor *zeros = hst_zeros(c, SIZES(ROWS, hst_tensor_size(c, slopes, 1)), HST_F32);
    hst_tensor *table = as_leaf(c, hst_to_device(c, zeros, device));
    hst_embedding_options options;
    hst_embedding_options_init(&options, sizeof options);
    options.sparse = sparse;
    hst_tensor *rows = hst_embedding_with(c, hst_to_device(c, ids, device), table, &options);
    hst_backward(c, hst_sum(c, hst_mul(c, rows, hst_to_device(c, slopes, device))));
    return sparse ? hst_sparse_values(c, hst_sparse_coalesce(c, hst_grad(c, table)))
                  : hst_grad(c, table);
}

static void a_frequent_id_gets_every_term_once(void **state) {
    hst_ctx *c = *state;
    for (int i = 0; i < 4; i++) {
        hst_tensor *ids = frequent_ids(c, SIZES(2500));
        hst_tensor *slopes = whole_numbers(c, HST_F32, SIZES(2500, i / 2 ? 16 : 3));
        expect_same(c, embedding_gradient(c, gpu(c), i % 2, ids, slopes),
                    embedding_gradient(c, HST_CPU, i % 2, ids, slopes));
    }
    hst_tensor *ids = frequent_ids(c, SIZES(2500));
    hst_tensor *terms = whole_numbers(c, HST_I32, SIZES(2500));
    hst_tensor *start = whole_numbers(c, HST_I32, SIZES(ROWS));
    expect_same(c, hst_scatter_add(c, on_gpu(c, start), 0, on_gpu(c, ids), on_gpu(c, terms)),
                hst_scatter_add(c, start, 0, ids, terms));
    expect_no_fallback(c);
}

static void long_bags_find_their_largest(void **state) {
    hst_ctx *c = *state;
    hst_tensor *table = random_tensor(c, HST_BF16, SIZES(3000, 9));
    hst_tensor *ids = hst_randint(c, 3000, SIZES(3, 500));
    hst_embedding_bag_options options;
    hst_embedding_bag_options_init(&options, sizeof options);
    options.mode = "max";
    expect_same(c, hst_embedding_bag_with(c, on_gpu(c, ids), on_gpu(c, table), NULL, &options),
                hst_embedding_bag_with(c, ids, table, NULL, &options));
}

/* An expanded index moves whole runs, in accesses that shrink with the alignment of the view. */
static void runs_move_at_any_alignment(void **state) {
    hst_ctx *c = *state;
    hst_tensor *whole = whole_numbers(c, HST_F16, SIZES(6, 24));
    hst_tensor *rows = hst_view(c, VECTOR(c, HST_I32, 4, 1, 4), SIZES(3, 1));
    hst_tensor *source = whole_numbers(c, HST_F16, SIZES(3, 16));
    for (int first = 1; first <= 8; first *= 2) {
        hst_tensor *results[2][2];
        for (int side = 0; side < 2; side++) {
            hst_device device = side ? HST_CPU : gpu(c);
            hst_tensor *self = hst_clone(c, hst_to_device(c, whole, device));
            hst_tensor *view = hst_narrow(c, self, 1, first, 16);
            hst_tensor *index = hst_expand(c, hst_to_device(c, rows, device), SIZES(3, 16));
            results[side][0] = hst_gather(c, view, 0, index);
            hst_scatter_(c, view, 0, index, hst_to_device(c, source, device));
            hst_scatter_add_(c, view, 0, index, results[side][0]);
            results[side][1] = self;
        }
        expect_same(c, results[0][0], results[1][0]);
        expect_same(c, results[0][1], results[1][1]);
    }
}

/* The factor, 2^-40 / 2^120, is below the range of f32. */
static void a_huge_gradient_is_clipped_to_its_limit(void **state) {
    hst_ctx *c = *state;
    hst_tensor *table = as_leaf(c, on_gpu(c, hst_zeros(c, SIZES(2, 1), HST_F32)));
    struct trainer t = {table, hst_optim_sgd(c, list_of(c, table), 1)};
    hst_optim_set_clip_norm(c, t.optim, 0x1p-40);
    train(c, t, hst_ones(c, SIZES(1, 1), HST_I64), VECTOR(c, HST_F32, 0x1p120));
    expect_elements(c, table, 0, -0x1p-40);
}

/* Lines of several tiles, with many ties, shuffled and then already in order. */
static void long_lines_sort_stably(void **state) {
    hst_ctx *c = *state;
    static const hst_dtype types[] = {HST_U8, HST_BF16, HST_I32};
    for (int i = 0; i < 3; i++) {
        hst_tensor *x = hst_to(c, hst_randint(c, 200, SIZES(4500, 2)), types[i]);
        for (int turn = 0; turn < 2; turn++) {
            expect_same(c, hst_argsort(c, on_gpu(c, x), 0, i % 2), hst_argsort(c, x, 0, i % 2));
            x = hst_gather(c, x, 0, hst_argsort(c, x, 0, i % 2));
        }
    }
}

static void a_long_permutation_is_that_of_the_cpu(void **state) {
    hst_ctx *c = *state;
    hst_randperm_options options;
    hst_randperm_options_init(&options, sizeof options);
    options.generator = hst_generator_new(c, 5);
    hst_tensor *wanted = hst_randperm_with(c, 5000, &options);
    options.generator = hst_generator_new(c, 5);
    options.device = gpu(c);
    expect_same(c, hst_randperm_with(c, 5000, &options), wanted);
    expect_no_fallback(c);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(a_16_bit_table_trains_to_the_bits_of_the_cpu),
        CONTEXT_TEST(an_id_out_of_range_blocks_the_update_until_the_next_wait),
        CONTEXT_TEST(a_bad_index_is_named_and_nothing_is_written),
        CONTEXT_TEST(bad_bags_are_named),
        CONTEXT_TEST(bad_weights_are_named),
        CONTEXT_TEST(a_frequent_id_gets_every_term_once),
        CONTEXT_TEST(long_bags_find_their_largest),
        CONTEXT_TEST(runs_move_at_any_alignment),
        CONTEXT_TEST(a_huge_gradient_is_clipped_to_its_limit),
        CONTEXT_TEST(long_lines_sort_stably),
        CONTEXT_TEST(a_long_permutation_is_that_of_the_cpu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
