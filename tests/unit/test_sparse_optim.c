/* Steps that go row by row, alone and beside dense layers under a scaler. */
#include "device/async_device.h"
#include "support/runs.h"
#include "support/scaling.h"

enum {
    ROWS = 12,
    WIDTH = 19,
    BAGS = 4,
    IDS = 10,
};

static hst_tensor *pool(hst_ctx *c, hst_tensor *table, hst_tensor *ids, hst_tensor *offsets,
                        bool sparse) {
    hst_embedding_bag_options options;
    hst_embedding_bag_options_init(&options, sizeof options);
    options.mode = "sum";
    options.sparse = sparse;
    return hst_embedding_bag_with(c, ids, table, offsets, &options);
}

/* Ids repeat within bags and across them, one bag is empty, and the last row is never named. */
static const int bag_of[IDS] = {0, 0, 0, 2, 2, 2, 2, 3, 3, 3};

static int id_at(int step, int k) {
    return (step * 5 + k * k) % (ROWS - 1);
}

static double slope_at(int step, int bag, int column) {
    return ((step + 3 * bag + 7 * column) % 17 - 8) / 8.0;
}

static hst_tensor *bags_at(hst_ctx *c, hst_tensor *table, int step, bool sparse) {
    double ids[IDS];
    for (int k = 0; k < IDS; k++) {
        ids[k] = id_at(step, k);
    }
    hst_device device = hst_tensor_device(c, table);
    return pool(c, table, hst_to_device(c, make_vector(c, HST_I32, ids, IDS), device),
                hst_to_device(c, VECTOR(c, HST_I32, 0, 3, 3, 7), device), sparse);
}

static hst_tensor *linear_loss(hst_ctx *c, hst_tensor *table, int step, bool sparse) {
    double slopes[BAGS * WIDTH];
    for (int i = 0; i < BAGS * WIDTH; i++) {
        slopes[i] = slope_at(step, i / WIDTH, i % WIDTH);
    }
    hst_tensor *flat = hst_flatten(c, bags_at(c, table, step, sparse), 0);
    return hst_sum(c, hst_mul(c, flat, make_vector(c, HST_F32, slopes, (int64_t)BAGS * WIDTH)));
}

struct reference {
    double lr, weight_decay, max_norm, max_value;
    double table[ROWS][WIDTH], moment[ROWS];
};

/* Row-wise Adagrad on the gradient of linear_loss(). */
static double reference_step(struct reference *r, int step, bool sparse) {
    double gradient[ROWS][WIDTH] = {{0}};
    bool is_named[ROWS] = {false};
    for (int k = 0; k < IDS; k++) {
        is_named[id_at(step, k)] = true;
        for (int j = 0; j < WIDTH; j++) {
            gradient[id_at(step, k)][j] += slope_at(step, bag_of[k], j);
        }
    }
    double norm = 0;
    for (int i = 0; i < ROWS * WIDTH; i++) {
        norm = hypot(norm, gradient[i / WIDTH][i % WIDTH]);
    }
    for (int i = 0; i < ROWS; i++) {
        if (sparse && !is_named[i]) {
            continue;
        }
        double *x = gradient[i];
        for (int j = 0; j < WIDTH; j++) {
            x[j] *= fmin(1, r->max_norm / (norm + 1e-6));
            x[j] = fmax(-r->max_value, fmin(r->max_value, x[j])) + r->weight_decay * r->table[i][j];
            r->moment[i] += x[j] * x[j] / WIDTH;
        }
        for (int j = 0; j < WIDTH; j++) {
            r->table[i][j] -= r->lr * x[j] / (sqrt(r->moment[i]) + 1e-5);
        }
    }
    return norm;
}

static void expect_all_near(hst_ctx *c, hst_tensor *tensor, const void *wanted, double bound) {
    int64_t count = hst_tensor_count(c, tensor);
    const double *actual = hst_tensor_data(c, hst_to(c, hst_detach(c, tensor), HST_F64));
    expect_ok(c);
    for (int64_t i = 0; i < count; i++) {
        expect_near(actual[i], ((const double *)wanted)[i], bound);
    }
}

enum form {
    PLAIN,
    WRAPPED,
    UNSCALED_FIRST,
    FORM_COUNT,
};

static void follow_the_reference(hst_ctx *c, hst_dtype dtype, enum form form, bool sparse,
                                 bool clips) {
    hst_tensor *table = as_leaf(c, random_tensor(c, dtype, SIZES(ROWS, WIDTH)));
    struct reference r = {
        .weight_decay = 0.1, .max_norm = clips ? 4 : INFINITY, .max_value = clips ? 0.3 : INFINITY};
    hst_optim_rowwise_adagrad_options options;
    hst_optim_rowwise_adagrad_options_init(&options, sizeof options);
    options.weight_decay = r.weight_decay;
    options.stochastic_rounding = false;
    hst_optim *optim = hst_optim_rowwise_adagrad_with(c, list_of(c, table), 0.2, &options);
    hst_optim_set_clip_norm(c, optim, r.max_norm);
    hst_optim_set_clip_value(c, optim, r.max_value);
    hst_optim_warmup_schedule(c, optim, 4);
    hst_scaler *scaler = make_scaler(c, 64, 1);
    optim = form == PLAIN ? optim : hst_optim_scaled(c, optim, scaler);
    /* Half a unit in the last place of a weight below 2. */
    double rounding = dtype == HST_F16 ? 0x1p-11 : dtype == HST_BF16 ? 0x1p-8 : 0;
    for (int step = 0; step < 4; step++) {
        hst_tensor_read(c, table, r.table, (int64_t)ROWS * WIDTH, HST_F64);
        hst_optim_zero_grad(c, optim);
        hst_optim_backward(c, optim, linear_loss(c, table, step, sparse), 0.5);
        hst_optim_backward(c, optim, linear_loss(c, table, step, sparse), 0.5);
        if (form == UNSCALED_FIRST) {
            hst_scaler_unscale(c, scaler, optim);
        }
        hst_optim_step(c, optim);
        r.lr = 0.2 * (step + 1) / 4;
        expect_near(hst_optim_grad_norm(c, optim), reference_step(&r, step, sparse), 1e-5);
        expect_all_near(c, table, r.table, rounding + 1e-6);
        expect_all_near(c, hst_list_tensor(c, hst_optim_moments(c, optim, table), 1), r.moment,
                        1e-5);
    }
}

static void rowwise_adagrad_follows_its_formula(void **state) {
    hst_ctx *c = *state;
    static const hst_dtype types[] = {HST_F32, HST_F16, HST_BF16, HST_F64};
    for (int i = 0; i < 4 * FORM_COUNT * 4; i++) {
        hst_scope scope = hst_scope_begin(c);
        follow_the_reference(c, types[i / 4 / FORM_COUNT], i / 4 % FORM_COUNT, i & 1, i & 2);
        hst_scope_end(c, scope);
    }
}

/* Each of the 64 steps is a 16th of the last place, and to nearest it would be lost. */
static void small_steps_add_up_with_no_master(void **state) {
    hst_ctx *c = *state;
    hst_tensor *table = as_leaf(c, hst_full(c, SIZES(1, 4096), hst_float(1.5), HST_F16));
    hst_optim *sgd = hst_optim_sgd(c, list_of(c, table), 0x1p-14);
    hst_tensor *first = VECTOR(c, HST_I64, 0);
    for (int step = 0; step < 64; step++) {
        hst_optim_backward_step(c, sgd, hst_sum(c, pool(c, table, first, first, true)));
    }
    /* A weight has a deviation of 2 places, so their mean one of 2^-15. */
    expect_near(hst_item(c, hst_mean(c, hst_to(c, table, HST_F32))), 1.5 - 0x1p-8, 0x1p-13);
}

static void what_would_move_every_row_is_refused(void **state) {
    hst_ctx *c = *state;
    hst_tensor *table = as_leaf(c, random_tensor(c, HST_F32, SIZES(ROWS, WIDTH)));
    hst_tensor *before = hst_clone(c, table);
    hst_backward(c, linear_loss(c, table, 0, true));
    hst_optim_step(c, hst_optim_adamw(c, list_of(c, table), 1));
    expect_error(c, HST_ERR_UNSUPPORTED, "give the table to row-wise Adagrad");
    static const char *const settings[] = {"momentum", "weight_decay"};
    for (int i = 0; i < 2; i++) {
        hst_optim *sgd = hst_optim_sgd(c, list_of(c, table), 1);
        hst_optim_set(c, sgd, 0, settings[i], 0.5);
        hst_optim_step(c, sgd);
        expect_error(c, HST_ERR_UNSUPPORTED, settings[i]);
    }
    assert_true(same_bits(c, table, before));
}

/* A table and a dense head, each with its own optimizer. */
struct model {
    hst_module *module;
    hst_tensor *table;
    hst_optim *members[2];
    hst_optim *optim;
    hst_scaler *scaler;
};

typedef hst_optim *(*constructor)(hst_ctx *c, hst_list *parameters, double lr);
static const constructor rules[] = {hst_optim_rowwise_adagrad, hst_optim_sgd};

static struct model make_model(hst_ctx *c, constructor rule, int64_t rows, hst_device device,
                               bool wraps) {
    struct model m = {.module = hst_nn_sequential(c), .scaler = make_scaler(c, 256, 2)};
    hst_module *head = hst_nn_linear(c, WIDTH, 3);
    hst_module_add(c, m.module, "head", head);
    hst_module_add_parameter(c, m.module, "table", random_tensor(c, HST_F16, SIZES(rows, WIDTH)));
    hst_module_to_device(c, m.module, device);
    m.table = hst_module_parameter(c, m.module, "table");
    m.members[0] = rule(c, list_of(c, m.table), 0.05);
    m.members[1] = hst_optim_adamw(c, hst_module_parameters(c, head), 0.01);
    m.optim = hst_optim_join(c, m.members, 2);
    hst_optim_set_clip_norm(c, m.optim, 1);
    m.optim = wraps ? hst_optim_scaled(c, m.optim, m.scaler) : m.optim;
    return m;
}

static hst_tensor *model_loss(hst_ctx *c, struct model m, int step) {
    hst_tensor *labels =
        hst_to_device(c, VECTOR(c, HST_I64, 0, 1, 2, 1), hst_tensor_device(c, m.table));
    return loss_in_region(c, HST_F16, m.module, bags_at(c, m.table, step, true), labels);
}

static void train(hst_ctx *c, struct model m, int first, int end, bool unscales) {
    for (int step = first; step < end; step++) {
        hst_scope scope = hst_scope_begin(c);
        hst_optim_backward(c, m.optim, model_loss(c, m, step), 0.5);
        hst_optim_backward(c, m.optim, model_loss(c, m, step + 1), 0.5);
        if (unscales) {
            hst_scaler_unscale(c, m.scaler, m.optim);
            hst_tensor *gradient = hst_grad(c, m.table);
            hst_clip_tensors_with_norm_(c, &gradient, 1, 0.5,
                                        hst_get_total_norm(c, &gradient, 1, 2));
            hst_clip_tensors_by_value_(c, &gradient, 1, 0.1);
        }
        hst_optim_step(c, m.optim);
        hst_scope_end(c, scope);
    }
}

static void an_overflow_in_either_part_changes_neither(void **state) {
    hst_ctx *c = *state;
    for (int i = 0; i < 4; i++) {
        struct model m = make_model(c, rules[i & 1], ROWS, HST_CPU, true);
        train(c, m, 0, 1, false);
        hst_list *before = snapshot(c, m.module);
        hst_list *moments = hst_optim_state(c, m.members[0]);
        hst_optim_backward(c, m.optim, model_loss(c, m, 1), 1);
        if (i & 2) {
            overflow(c, hst_module_parameter(c, m.module, "head.bias"));
        } else {
            /* Each entry is finite, and only their sum is not. */
            hst_tensor *large = hst_full(c, SIZES(2, WIDTH), hst_float(3e38), HST_F32);
            hst_add_(c, hst_grad(c, m.table),
                     hst_sparse_new(c, VECTOR(c, HST_I64, 5, 5), large, ROWS));
        }
        hst_optim_step(c, m.optim);
        assert_false(hst_optim_was_applied(c, m.optim));
        assert_true(all_same_bits(c, before, snapshot(c, m.module)));
        expect_near(hst_scaler_get_scale(c, m.scaler), 128, 0);
        hst_list *after = hst_optim_state(c, m.members[0]);
        assert_int_equal(entry_of(c, after, "state.0.step").as.integer, 1);
        assert_true(i & 1 || same_bits(c, entry_of(c, moments, "state.0.sum").as.tensor,
                                       entry_of(c, after, "state.0.sum").as.tensor));
    }
}

static void side_by_side_each_optimizer_skips_alone(void **state) {
    hst_ctx *c = *state;
    struct model m = make_model(c, rules[0], ROWS, HST_CPU, false);
    hst_tensor *before = hst_clone(c, m.table);
    hst_backward(c, hst_scaler_scale(c, m.scaler, model_loss(c, m, 0)));
    overflow(c, hst_module_parameter(c, m.module, "head.bias"));
    hst_scaler_step(c, m.scaler, m.members[0]);
    hst_scaler_step(c, m.scaler, m.members[1]);
    hst_scaler_update(c, m.scaler);
    assert_true(hst_optim_was_applied(c, m.members[0]));
    assert_false(hst_optim_was_applied(c, m.members[1]));
    assert_false(same_bits(c, before, m.table));
}

static hst_checkpoint *set_for(hst_ctx *c, struct model m) {
    hst_checkpoint *set = set_of(c, "model", m.module);
    hst_checkpoint_add(c, set, "optim", m.optim);
    return set;
}

static void a_run_resumes_with_the_same_bits(void **state) {
    hst_ctx *c = *state;
    for (int i = 0; i < 2; i++) {
        struct model m = make_model(c, rules[i], ROWS, HST_CPU, true);
        train(c, m, 0, 3, false);
        hst_checkpoint_save(c, set_for(c, m), "middle");
        train(c, m, 3, 6, false);
        hst_checkpoint_save(c, set_for(c, m), "end");

        struct model resumed = make_model(c, rules[i], ROWS, HST_CPU, true);
        load_set(c, set_for(c, resumed), "middle");
        assert_true(set_matches_file(c, set_for(c, resumed), "middle"));
        train(c, resumed, 3, 6, false);
        assert_true(set_matches_file(c, set_for(c, resumed), "end"));
    }
}

/* One f32 for each row is a tenth of the f16 table, and anything dense is at least all of it. */
static void nothing_is_ever_made_dense(void **state) {
    hst_ctx *c = *state;
    int64_t rows = 100000;
    for (int i = 0; i < 2; i++) {
        struct model m = make_model(c, rules[i], rows, HST_CPU, true);
        int64_t before = live_bytes();
        hst_memory_reset_peak(HST_CPU);
        train(c, m, 0, 2, false);
        train(c, m, 2, 4, true);
        hst_checkpoint_save(c, set_for(c, m), "run");
        assert_int_equal(hst_optim_applied_steps(c, m.optim), 4);
        assert_true(hst_memory_read(HST_CPU, HST_MEMORY_PEAK_BYTES) - before < 6 * rows);
    }
}

static void decorating_leaves_no_f32_copy_of_a_table(void **state) {
    hst_ctx *c = *state;
    hst_module *layer = hst_nn_embedding(c, 4096, 64);
    hst_optim *optim = hst_optim_rowwise_adagrad(c, hst_module_parameters(c, layer), 0.1);
    int64_t before = live_bytes();
    hst_amp_decorate(c, layer, HST_BF16, &optim, 1, NULL, 0);
    assert_int_equal(before - live_bytes(), 4096 * 64 * 2);
}

static void a_device_gives_the_cpus_bits_and_no_step_waits(void **state) {
    hst_ctx *c = *state;
    for (int i = 0; i < 4; i++) {
        struct model host = make_model(c, rules[i & 1], ROWS, HST_CPU, true);
        struct model m = make_model(c, rules[i & 1], ROWS, async_device(c, 0), true);
        hst_module_copy_state(c, m.module, host.module);
        int64_t reads = hst_host_reads(c);
        struct async_counts before = async_device_counts();
        train(c, host, 0, 4, i & 2);
        train(c, m, 0, 4, i & 2);
        expect_ok(c);
        assert_int_equal(hst_host_reads(c), reads);
        assert_int_equal(async_device_counts().waits, before.waits);
        hst_optim_backward(c, m.optim, model_loss(c, m, 4), 1);
        hst_optim_backward(c, host.optim, model_loss(c, host, 4), 1);
        hst_module_to_device(c, m.module, HST_CPU);
        assert_true(all_same_bits(c, snapshot(c, m.module), snapshot(c, host.module)));
        assert_true(same_bits(c, hst_to_dense(c, hst_grad(c, m.table)),
                              hst_to_dense(c, hst_grad(c, host.table))));
    }
}

/* The device runs nothing until it must, so a block that was reused too early would show. */
static void a_gradient_from_another_stream_arrives_whole(void **state) {
    hst_ctx *c = *state;
    hst_device device = async_device(c, 0);
    struct model host = make_model(c, rules[0], ROWS, HST_CPU, true);
    struct model m = make_model(c, rules[0], ROWS, device, true);
    hst_module_copy_state(c, m.module, host.module);
    hst_stream *side = hst_stream_new(c, device);
    for (int step = 0; step < 4; step++) {
        hst_scope scope = hst_scope_begin(c);
        hst_stream_wait_stream(c, side, hst_current_stream(c, device));
        hst_scope on_side = hst_stream_begin(c, side);
        hst_tensor *first = hst_scope_return(c, on_side, model_loss(c, m, step));
        hst_stream_wait_stream(c, hst_current_stream(c, device), side);
        hst_optim_backward_step(c, m.optim, hst_add(c, first, model_loss(c, m, step + 1)));
        first = model_loss(c, host, step);
        hst_optim_backward_step(c, host.optim, hst_add(c, first, model_loss(c, host, step + 1)));
        hst_scope_end(c, scope);
    }
    assert_true(same_bits(c, hst_to_device(c, m.table, HST_CPU), host.table));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(rowwise_adagrad_follows_its_formula),
        CONTEXT_TEST(small_steps_add_up_with_no_master),
        CONTEXT_TEST(what_would_move_every_row_is_refused),
        CONTEXT_TEST(an_overflow_in_either_part_changes_neither),
        CONTEXT_TEST(side_by_side_each_optimizer_skips_alone),
        FILE_TEST(a_run_resumes_with_the_same_bits),
        FILE_TEST(nothing_is_ever_made_dense),
        CONTEXT_TEST(decorating_leaves_no_f32_copy_of_a_table),
        CONTEXT_TEST(a_device_gives_the_cpus_bits_and_no_step_waits),
        CONTEXT_TEST(a_gradient_from_another_stream_arrives_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
