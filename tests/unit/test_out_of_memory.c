/* Fails the nth allocation, for every n. The linker sends the library's allocations here. */
#include "support/check.h"
#include "support/files.h"
#include "support/library.h"
#include "support/queues.h"
#include "support/scaling.h"
#include "support/toy.h"

#include <errno.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* Allocations to go until one fails; at or below zero, none will. */
static int64_t countdown;
static bool has_failed;

static void fail_allocation(int64_t n) {
    hst_memory_empty_cache();
    countdown = n;
    has_failed = false;
}

static bool fails_now(void) {
    if (countdown > 0 && --countdown == 0) {
        has_failed = true;
        errno = ENOMEM;
        return true;
    }
    return false;
}

#define WRAP(type, name, parameters, arguments, failure)          \
    type __real_##name parameters;                                \
    type __wrap_##name parameters;                                \
    type __wrap_##name parameters {                               \
        return fails_now() ? (failure) : __real_##name arguments; \
    }

WRAP(void *, malloc, (size_t size), (size), NULL)
WRAP(void *, calloc, (size_t count, size_t size), (count, size), NULL)
WRAP(void *, realloc, (void *old, size_t size), (old, size), NULL)
WRAP(int, posix_memalign, (void **data, size_t alignment, size_t size), (data, alignment, size),
     ENOMEM)
WRAP(void *, mmap, (void *at, size_t size, int access, int flags, int file, off_t offset),
     (at, size, access, flags, file, offset), MAP_FAILED)

/* Whether the run failed. It may get by without the block, by emptying the cache. */
static bool check_outcome(hst_ctx *c) {
    countdown = 0;
    if (hst_ok(c)) {
        return false;
    }
    assert_true(has_failed);
    expect_error(c, HST_ERR_NO_MEMORY, "out of memory");
    return true;
}

struct trainer {
    hst_module *model;
    hst_scaler *scaler;
    hst_optim *optim;
    hst_tensor *inputs;
    hst_tensor *labels;
};

/* The first weight is large enough to be mapped. The gain is f16 and strided, so it has a master
 * and is stepped through a copy. */
static struct trainer make_trainer(hst_ctx *c, bool wraps) {
    hst_set_threads(c, 1);
    struct trainer t = {.model = make_mlp(c, 512, 64, 3)};
    hst_module_add_parameter(c, t.model, "gain",
                             hst_transpose(c, random_tensor(c, HST_F16, SIZES(3, 2)), 0, 1));
    hst_scaler_options options;
    hst_scaler_options_init(&options, sizeof options);
    options.init_scale = 64;
    options.growth_interval = 1;
    t.scaler = hst_scaler_new_with(c, &options);
    t.optim = hst_optim_adamw(c, hst_module_parameters(c, t.model), 0.01);
    t.optim = wraps ? hst_optim_scaled(c, t.optim, t.scaler) : t.optim;
    t.inputs = random_tensor(c, HST_F32, SIZES(2, 512));
    t.labels = VECTOR(c, HST_I64, 0, 2);
    return t;
}

static void train_step(hst_ctx *c, struct trainer t, bool wraps) {
    hst_scope scope = hst_autocast_begin(c, HST_F16);
    hst_tensor *logits = hst_forward(c, t.model, t.inputs);
    hst_add_(c, hst_view(c, logits, SIZES(2, 3)), hst_module_parameter(c, t.model, "gain"));
    hst_tensor *loss = hst_cross_entropy(c, logits, t.labels);
    if (wraps) {
        hst_optim_backward_step(c, t.optim, loss);
    } else {
        hst_backward(c, hst_scaler_scale(c, t.scaler, loss));
        hst_scaler_unscale(c, t.scaler, t.optim);
        hst_scaler_step(c, t.scaler, t.optim);
        hst_scaler_update(c, t.scaler);
        hst_optim_zero_grad(c, t.optim);
    }
    hst_scope_end(c, scope);
}

static void set_up_fails_cleanly_at_every_allocation(void **state) {
    hst_ctx *c = *state;
    (void)c;
    int failures = 0;
    int64_t n = 0;
    do {
        fail_allocation(++n);
        hst_ctx *fresh = hst_ctx_new();
        make_trainer(fresh, true);
        failures += check_outcome(fresh);
        hst_ctx_free(fresh);
    } while (has_failed);
    assert_true(failures > 30);
}

/* After a failed step and a second try, weights and scale must be those of a run with no failure.
 */
static void fail_throughout_a_step(hst_ctx *c, bool wraps) {
    struct trainer control = make_trainer(c, wraps);
    hst_list *before = snapshot(c, control.model);
    train_step(c, control, wraps);
    hst_list *after = snapshot(c, control.model);
    assert_false(all_same_bits(c, before, after));

    int failures = 0;
    int64_t n = 0;
    do {
        hst_ctx *fresh = hst_ctx_new();
        struct trainer t = make_trainer(fresh, wraps);
        fail_allocation(++n);
        train_step(fresh, t, wraps);
        bool failed = check_outcome(fresh);
        failures += failed;
        if (hst_optim_applied_steps(fresh, t.optim) == 0) {
            assert_true(failed);
            assert_true(all_same_bits(fresh, before, snapshot(fresh, t.model)));
            hst_optim_zero_grad(fresh, t.optim);
            train_step(fresh, t, wraps);
        } else if (failed) {
            assert_false(wraps);
            hst_scaler_update(fresh, t.scaler);
        }
        expect_ok(fresh);
        assert_true(all_same_bits(fresh, after, snapshot(fresh, t.model)));
        expect_near(hst_scaler_get_scale(fresh, t.scaler), 128, 0);
        hst_ctx_free(fresh);
    } while (has_failed);
    assert_true(failures > 30);
}

static void a_wrapped_step_applies_wholly_or_not_at_all(void **state) {
    hst_ctx *c = *state;
    fail_throughout_a_step(c, true);
}

static void an_explicit_step_applies_wholly_or_not_at_all(void **state) {
    hst_ctx *c = *state;
    fail_throughout_a_step(c, false);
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
    int64_t n = 0;
    do {
        hst_ctx *fresh = hst_ctx_new();
        hst_optim *optim = make_joined(fresh, 0);
        hst_list *before = hst_optim_state(fresh, optim);
        fail_allocation(++n);
        hst_optim_load_state(fresh, optim, hst_optim_state(fresh, source));
        hst_list *wanted = check_outcome(fresh) ? before : saved;
        assert_true(same_state(fresh, hst_optim_state(fresh, optim), wanted));
        hst_ctx_free(fresh);
    } while (has_failed);
    assert_true(n > 100);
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

static hst_list *step_tables(hst_ctx *c, int64_t failing, bool unscales, hst_list **before) {
    hst_module *model = hst_nn_sequential(c);
    hst_scaler *scaler = make_scaler(c, 8, 1);
    hst_optim *optim = make_tables(c, model, scaler);
    hst_list *tables = hst_module_parameters(c, model);
    hst_tensor *ids = VECTOR(c, HST_I32, 2, 0, 2);
    *before = snapshot(c, model);
    fail_allocation(failing);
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
    check_outcome(c);
    return snapshot(c, model);
}

static void a_step_of_tables_applies_wholly_or_not_at_all(void **state) {
    hst_ctx *c = *state;
    hst_list *before;
    hst_list *after = step_tables(c, 0, false, &before);
    assert_false(all_same_bits(c, before, after));
    for (int unscales = 0; unscales < 2; unscales++) {
        int64_t n = 0;
        do {
            hst_ctx *fresh = hst_ctx_new();
            hst_list *unchanged;
            hst_list *tables = step_tables(fresh, ++n, unscales, &unchanged);
            assert_true(all_same_bits(fresh, tables, unchanged) ||
                        all_same_bits(fresh, tables, after));
            hst_ctx_free(fresh);
        } while (has_failed);
        assert_true(n > 100);
    }
}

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
    int failures = 0;
    int64_t n = 0;
    do {
        hst_ctx *fresh = hst_ctx_new();
        fail_allocation(++n);
        rearrange_and_differentiate(fresh);
        failures += check_outcome(fresh);
        hst_ctx_free(fresh);
    } while (has_failed);
    assert_true(failures > 30);
}

static void bags_fail_cleanly_at_every_allocation(void **state) {
    (void)state;
    int failures = 0;
    int64_t n = 0;
    do {
        hst_ctx *c = hst_ctx_new();
        hst_tensor *ids = VECTOR(c, HST_I32, 1, 0, 1), *offsets = VECTOR(c, HST_I32, 0, 1);
        hst_tensor *table = hst_ones(c, SIZES(2, 1), HST_F16);
        hst_tensor *moment = hst_zeros(c, SIZES(2), HST_F32);
        fail_allocation(++n);
        hst_list *inputs = list_of(c, ids);
        hst_list_append_tensor(c, inputs, NULL, offsets);
        hst_list *outputs = hst_module_call(c, hst_nn_embedding_bag(c, 2, 1), inputs);
        hst_backward(c, hst_sum(c, hst_list_tensor(c, outputs, 0)));
        hst_tensor *gradient = hst_embedding_bag(c, ids, table, offsets);
        hst_embedding_bag_adagrad_(c, table, moment, gradient, ids, offsets, 0.5);
        if (check_outcome(c)) {
            failures++;
            expect_elements(c, table, 1, 1);
            expect_elements(c, moment, 0, 0);
        } else {
            expect_elements(c, moment, 0.25, 2.25);
        }
        hst_ctx_free(c);
    } while (has_failed);
    assert_true(failures > 20);
}

static void sparse_features_fail_cleanly_at_every_allocation(void **state) {
    (void)state;
    int failures = 0;
    int64_t n = 0;
    do {
        hst_ctx *c = hst_ctx_new();
        hst_tensor *ones = VECTOR(c, HST_I32, 1, 1), *ids = VECTOR(c, HST_I32, 7, 8);
        hst_tensor *values = LEAF(c, 2, 3), *packed, *lengths;
        fail_allocation(++n);
        hst_list *inputs = list_of(c, ones);
        hst_list_append_tensor(c, inputs, NULL, ids);
        hst_list_append_tensor(c, inputs, NULL, values);
        hst_list *dense = hst_module_call(c, hst_nn_sparse_to_dense(c, SIZES(8, 9)), inputs);
        hst_tensor *ranges = hst_sparse_to_ranges(c, ones, ids, ones, ids, SIZES(7, 8), values);
        hst_gather_ranges(c, values, ranges, &packed, &lengths);
        hst_backward(c, hst_add(c, hst_sum(c, hst_list_tensor(c, dense, 0)), hst_sum(c, packed)));
        if (check_outcome(c)) {
            failures++;
        } else {
            expect_elements(c, hst_grad(c, values), 1, 2);
        }
        hst_ctx_free(c);
    } while (has_failed);
    assert_true(failures > 20);
}

static void a_backend_is_registered_wholly_or_not_at_all(void **state) {
    hst_ctx *c = *state;
    hst_backend table = toy_table("scarce");
    table.kernels = &(hst_kernel)TOY_KERNEL(TOY_ADD, .run = toy_run);
    table.kernel_count = 1;
    int64_t n = 0;
    bool is_refused;
    do {
        fail_allocation(++n);
        hst_device device = hst_backend_register(c, &table);
        is_refused = check_outcome(c);
        assert_int_equal(hst_device_parse(c, "scarce"), device);
        hst_error_clear(c);
    } while (is_refused);
    assert_true(n > 4);
}

static void copies_and_the_fallback_fail_cleanly_at_every_allocation(void **state) {
    hst_ctx *c = *state;
    hst_device device = toy_device(c, "lazy", NULL, 0, hst_cpu_fallback);
    int64_t n = 0;
    do {
        hst_ctx *fresh = hst_ctx_new();
        hst_tensor *x = LEAF(fresh, 1, 2);
        hst_tensor *sum = hst_to_device(fresh, VECTOR(fresh, HST_F16, 10, 20, 30, 40), device);
        hst_tensor *column = hst_select(fresh, hst_view(fresh, sum, SIZES(2, 2)), 1, 0);
        fail_allocation(++n);
        hst_tensor *moved = hst_to_device(fresh, x, device);
        hst_backward(fresh, hst_sum(fresh, hst_cat(fresh, (hst_tensor *[]){moved, moved}, 2, 0)));
        hst_add_(fresh, column, hst_to_device(fresh, hst_grad(fresh, x), device));
        double added = check_outcome(fresh) ? 0 : 2;
        expect_elements(fresh, sum, 10 + added, 20, 30 + added, 40);
        hst_ctx_free(fresh);
    } while (has_failed);
    assert_true(n > 30);
    hst_memory_empty_cache();
}

/* The optimizer has stepped on the CPU, so its state has to follow. */
static void a_model_moves_wholly_or_not_at_all(void **state) {
    hst_ctx *c = *state;
    hst_device device = toy_device(c, "lazy", NULL, 0, hst_cpu_fallback);
    int64_t n = 0;
    do {
        hst_ctx *fresh = hst_ctx_new();
        hst_module *model = hst_nn_linear(fresh, 1, 1);
        hst_tensor *weight = hst_module_parameter(fresh, model, "weight");
        hst_tensor *bias = hst_module_parameter(fresh, model, "bias");
        hst_optim *optim = hst_optim_adamw(fresh, hst_module_parameters(fresh, model), 0.1);
        hst_backward(fresh, hst_sum(fresh, hst_add(fresh, weight, bias)));
        hst_optim_step(fresh, optim);
        fail_allocation(++n);
        hst_device expected = hst_module_to_device(fresh, model, device) ? HST_CPU : device;
        hst_optim_step(fresh, optim);
        check_outcome(fresh);
        assert_int_equal(hst_tensor_device(fresh, weight), expected);
        assert_int_equal(hst_tensor_device(fresh, hst_grad(fresh, bias)), expected);
        hst_optim_step(fresh, optim);
        assert_in_range(hst_optim_applied_steps(fresh, optim), 2, 3);
        hst_ctx_free(fresh);
    } while (has_failed);
    assert_true(n > 30);
    hst_memory_empty_cache();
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
        int64_t n = 0;
        do {
            hst_ctx *c = hst_ctx_new();
            hst_tensor *line = VECTOR(c, kind == MIXED_TYPES ? HST_F16 : HST_F32, 3, 4, 5);
            hst_tensor *self[] = {VECTOR(c, HST_F32, 1, 2), hst_narrow(c, line, 0, 1, 2)};
            hst_tensor *other[] = {kind == RECORDED ? LEAF(c, 2, 2) : VECTOR(c, HST_F32, 2, 2),
                                   kind == OVERLAPPING ? hst_narrow(c, line, 0, 0, 2)
                                   : kind == RECORDED  ? LEAF(c, 3, 4)
                                                       : VECTOR(c, HST_F32, 3, 4)};
            fail_allocation(++n);
            hst_foreach_norm(c, self, 2, 2);
            hst_foreach_mul_(c, self, 2, other, 2);
            bool failed = check_outcome(c);
            expect_elements(c, self[0], failed ? 1 : 2, failed ? 2 : 4);
            expect_elements(c, line, 3, failed ? 4 : 12, failed ? 5 : 20);
            assert_int_equal(hst_requires_grad(c, self[0]), kind == RECORDED && !failed);
            hst_ctx_free(c);
        } while (has_failed);
        assert_true(n > 5);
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
    int64_t n = 0;
    do {
        hst_ctx *fresh = hst_ctx_new();
        fail_allocation(++n);
        hst_module *clone = hst_module_clone(fresh, make_stock_layers(fresh));
        hst_module_copy_state(fresh, clone, source);
        hst_list *wanted = check_outcome(fresh) ? before : hst_module_state(fresh, source);
        assert_true(!clone || all_same_bits(fresh, hst_module_state(fresh, clone), wanted));
        hst_ctx_free(fresh);
    } while (has_failed);
    assert_true(n > 100);
}

static void a_trace_short_of_memory_drops_records_and_fails_no_op(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = VECTOR(c, HST_F32, 0);
    int runs_with_drops = 0;
    int64_t n = 0;
    do {
        hst_scope scope = hst_scope_begin(c);
        hst_trace *trace = hst_trace_new(c, 1000);
        hst_trace_begin(c, trace);
        hst_fill_(c, x, hst_int(0));
        fail_allocation(++n);
        for (int i = 0; i < 100; i++) {
            hst_add_scalar_(c, x, hst_int(1));
        }
        expect_ok(c);
        assert_int_equal(hst_trace_count(c, trace) + hst_trace_dropped(c, trace), 101);
        runs_with_drops += hst_trace_dropped(c, trace) > 0;
        const char *table = hst_trace_table(c, trace, -1);
        assert_int_equal(check_outcome(c), table == NULL);
        hst_scope_end(c, scope);
        expect_elements(c, x, 100);
    } while (has_failed);
    assert_true(runs_with_drops >= 100);
}

static void a_profile_short_of_memory_fails_no_op_and_writes_wholly_or_not_at_all(void **state) {
    (void)state;
    json_set_alloc_funcs(__wrap_malloc, free);
    hst_ctx *c = hst_ctx_new();
    hst_tensor *x = VECTOR(c, HST_F32, 0);
    hst_add_scalar_(c, x, hst_int(0));
    int runs_with_drops = 0;
    int64_t n = 0;
    do {
        hst_scope scope = hst_scope_begin(c);
        hst_profile *profile = hst_profile_new(c);
        hst_fill_(c, x, hst_int(0));
        hst_profile_begin(c, profile);
        fail_allocation(++n);
        hst_add_scalar_(c, x, hst_int(1));
        hst_add_scalar_(c, x, hst_int(1));
        expect_ok(c);
        runs_with_drops += hst_profile_dropped(c, profile) > 0;

        hst_span_end(c, hst_span_begin(c, "caf\xE9"));
        hst_summary_table(c, hst_profile_summarize(c, profile, false), NULL, -1);
        hst_profile_save_trace(c, profile, "trace.json");
        assert_int_equal(!check_outcome(c), folder_entry_count("."));
        json_t *trace = json_load_file("trace.json", 0, NULL);
        assert_int_equal(trace != NULL, unlink("trace.json") == 0);
        json_decref(trace);
        hst_scope_end(c, scope);
        expect_elements(c, x, 2);
    } while (has_failed);
    assert_true(runs_with_drops >= 2);
    hst_ctx_free(c);
    json_set_alloc_funcs(__real_malloc, free);
}

static void draw_ones(hst_ctx *c, uint64_t *words, int64_t count, void *user) {
    (void)c;
    (void)user;
    memset(words, 0xFF, count * sizeof *words);
}

static void a_supplied_generator_is_destroyed_once_whatever_fails(void **state) {
    (void)state;
    static const hst_generator_table table = {.size = sizeof table, .draw = draw_ones};
    int64_t n = 0;
    do {
        int destructions = 0;
        fail_allocation(++n);
        hst_ctx *c = hst_ctx_new();
        hst_set_default_generator(c, hst_generator_define(c, &table, &destructions, count_call));
        hst_randn(c, SIZES(5), HST_F32);
        check_outcome(c);
        hst_ctx_free(c);
        assert_int_equal(destructions, 1);
    } while (has_failed);
}

/* Jansson's own allocations come here too. */
static void *allocate_for_json(size_t size) {
    return malloc(size);
}

static hst_checkpoint *make_checkpoint(hst_ctx *c, struct trainer t, int steps) {
    for (int step = 0; step < steps; step++) {
        train_step(c, t, true);
    }
    hst_checkpoint *set = hst_checkpoint_new(c);
    hst_checkpoint_add(c, set, "model", t.model);
    hst_checkpoint_add(c, set, "optim", t.optim);
    hst_checkpoint_add(c, set, "scaler", t.scaler);
    hst_checkpoint_add(c, set, "inputs", t.inputs);
    hst_checkpoint_add(c, set, "random", hst_default_generator(c));
    hst_checkpoint_set_value(c, set, "path", &(hst_value){HST_KIND_TEXT, .as.text = "\xff"});
    return set;
}

static void a_checkpoint_is_saved_wholly_or_not_at_all(void **state) {
    (void)state;
    hst_ctx *c = hst_ctx_new();
    hst_checkpoint *set = make_checkpoint(c, make_trainer(c, true), 1);
    hst_checkpoint_save(c, set, "wanted");
    json_set_alloc_funcs(allocate_for_json, free);
    int64_t n = 0;
    do {
        fail_allocation(++n);
        hst_checkpoint_save(c, set, "saved");
        assert_true(check_outcome(c) || (same_files("saved", "wanted") && unlink("saved") == 0));
        assert_int_equal(folder_entry_count("."), 1);
    } while (has_failed);
    json_set_alloc_funcs(__real_malloc, free);
    assert_true(n > 500);
    hst_ctx_free(c);
}

static void a_checkpoint_is_loaded_wholly_or_not_at_all(void **state) {
    (void)state;
    hst_ctx *c = hst_ctx_new();
    struct trainer t = make_trainer(c, true);
    hst_checkpoint *set = make_checkpoint(c, t, 1);
    hst_checkpoint_save(c, set, "before");
    hst_checkpoint_save(c, make_checkpoint(c, make_trainer(c, true), 2), "after");
    hst_checkpoint_file *before = hst_checkpoint_open(c, "before");
    hst_checkpoint_load(c, set, before);
    hst_list *weights = snapshot(c, t.model);
    int64_t n = 0;
    do {
        hst_ctx *fresh = hst_ctx_new();
        fail_allocation(++n);
        hst_checkpoint_load(fresh, set, hst_checkpoint_open(fresh, "after"));
        bool failed = check_outcome(fresh);
        assert_int_equal(all_same_bits(fresh, weights, snapshot(fresh, t.model)), failed);
        assert_int_equal(hst_optim_applied_steps(fresh, t.optim), failed ? 1 : 2);
        expect_near(hst_scaler_get_scale(fresh, t.scaler), failed ? 128 : 256, 0);
        hst_ctx_free(fresh);
        if (!failed || n % 64 == 0) { /* every bit, now and then, since a save waits for the disk */
            hst_checkpoint_save(c, set, "present");
            assert_true(same_files("present", failed ? "before" : "after"));
            hst_checkpoint_load(c, set, before);
        }
        expect_ok(c);
    } while (has_failed);
    assert_true(n > 100);
    hst_ctx_free(c);
}

/* Each run has paths of its own, since one that the process has met needs no memory. */
static void use_a_policy(hst_ctx *c, int64_t run) {
    char name[32];
    snprintf(name, sizeof name, "run%d", (int)run);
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
    int failures = 0;
    int64_t n = 0;
    do {
        hst_ctx *fresh = hst_ctx_new();
        fail_allocation(++n);
        json_set_alloc_funcs(allocate_for_json, free);
        use_a_policy(fresh, n);
        json_set_alloc_funcs(__real_malloc, free);
        failures += check_outcome(fresh);
        hst_ctx_free(fresh);
    } while (has_failed);
    assert_true(failures > 60);
}

static void a_model_is_converted_wholly_or_not_at_all(void **state) {
    hst_ctx *c = *state;
    hst_list *before = snapshot(c, make_mlp(c, 2, 3, 2));
    int64_t n = 0;
    do {
        hst_ctx *fresh = hst_ctx_new();
        hst_module *model = make_mlp(fresh, 2, 3, 2);
        hst_list *parameters = hst_module_parameters(fresh, model);
        hst_optim *optim = hst_optim_adamw(fresh, parameters, 0.1);
        fail_allocation(++n);
        hst_amp_decorate(fresh, model, HST_F16, &optim, 1, (const char *[]){"fc2.bias"}, 1);
        if (check_outcome(fresh)) {
            assert_true(all_same_bits(fresh, before, snapshot(fresh, model)));
        } else {
            assert_int_equal(hst_tensor_dtype(fresh, hst_list_tensor(fresh, parameters, 2)),
                             HST_F16);
        }
        hst_ctx_free(fresh);
    } while (has_failed);
    assert_true(n > 15);
}

static void an_optimizer_loads_its_state_wholly_or_not_at_all(void **state) {
    hst_ctx *c = *state;
    struct trainer t = make_trainer(c, false);
    train_step(c, t, false);
    hst_optim *target = hst_optim_adamw(c, hst_module_parameters(c, t.model), 5);
    hst_list *blank = hst_optim_state(c, target);
    int64_t n = 0;
    do {
        hst_ctx *fresh = hst_ctx_new();
        hst_optim_load_state(c, target, blank);
        fail_allocation(++n);
        hst_optim_load_state(fresh, target, hst_optim_state(fresh, t.optim));
        bool is_loaded = !check_outcome(fresh);
        assert_int_equal(hst_optim_applied_steps(fresh, target), is_loaded);
        expect_near(hst_optim_lr(fresh, target), is_loaded ? 0.01 : 5, 0);
        assert_int_equal(
            hst_list_count(fresh, hst_optim_state(fresh, target)),
            hst_list_count(fresh, is_loaded ? hst_optim_state(fresh, t.optim) : blank));
        hst_ctx_free(fresh);
    } while (has_failed);
    assert_true(n > 100);
}

static void an_op_is_defined_and_used_with_any_allocation_failing(void **state) {
    hst_ctx *c = *state;
    int64_t op_count = hst_op_count();
    int64_t n = 0;
    do {
        hst_ctx *fresh = hst_ctx_new();
        hst_tensor *x = LEAF(fresh, 3);
        int destroyed = 0;
        fail_allocation(++n);
        const hst_op *op = hst_op_define(fresh, "t::square(Tensor x, str mode='a') -> Tensor");
        add_boxed(fresh, op, "cpu", square_boxed, &destroyed, count_call);
        add_boxed(fresh, op, "cpu", add_hundred, &destroyed, count_call);
        hst_derivative_register(fresh, op, save_first, square_backward, &destroyed, count_call);
        hst_op_arguments(fresh, op);
        hst_op_defaults(fresh, op);
        hst_op_backends(fresh, op);
        hst_list *made = hst_op_call_named(fresh, "t::square", NAMED({"x", TENSOR_VALUE(x)}));
        hst_backward(fresh, hst_list_tensor(fresh, made, 0));
        if (!check_outcome(fresh)) {
            expect_elements(fresh, hst_list_tensor(fresh, made, 0), 109);
            expect_elements(fresh, hst_grad(fresh, x), 6);
        }
        hst_ctx_free(fresh);
        if (op) {
            hst_op_undefine(c, op);
        }
        assert_int_equal(hst_op_count(), op_count);
        assert_int_equal(destroyed, 3);
    } while (has_failed);
    assert_true(n > 30);
}

static void work_on_two_streams_fails_cleanly_at_every_allocation(void **state) {
    hst_device device = async_device(*state, 0);
    int64_t n = 0;
    do {
        hst_ctx *c = hst_ctx_new();
        fail_allocation(++n);
        hst_stream *main_stream = hst_current_stream(c, device);
        hst_stream *side = hst_stream_new(c, device);
        hst_tensor *x = as_leaf(c, VECTOR_ON(c, device, 3));
        hst_stream_wait_stream(c, side, main_stream);
        hst_scope scope = hst_stream_begin(c, side);
        hst_tensor *square = hst_scope_return(c, scope, hst_mul(c, x, x));
        hst_stream_wait_stream(c, main_stream, side);
        hst_record_stream(c, square, main_stream);
        hst_backward(c, hst_mul(c, square, x));
        if (!check_outcome(c)) {
            expect_elements(c, hst_grad(c, x), 27);
        }
        assert_int_equal(hst_device_synchronize(c, device), HST_OK);
        hst_ctx_free(c);
    } while (has_failed);
    assert_true(n > 40);
}

static void give_sum(hst_ctx *c, hst_list *loss, void *user) {
    const struct trainer *t = user;
    hst_list_append_tensor(c, loss, NULL, hst_sum(c, hst_forward(c, t->model, t->inputs)));
}

static void a_diagnosis_is_right_or_fails_cleanly_at_every_allocation(void **state) {
    hst_ctx *c = *state;
    struct trainer t = {.model = hst_nn_linear(c, 2, 2), .inputs = VECTOR(c, HST_F32, 1e7, 1)};
    hst_list *parameters = hst_module_parameters(c, t.model);
    int64_t n = 0;
    do {
        hst_scope scope = hst_scope_begin(c);
        fail_allocation(++n);
        hst_report *report = hst_diagnose(c, parameters, HST_F16, give_sum, &t);
        if (!check_outcome(c)) {
            assert_string_equal(hst_report_finding(c, report)->cause, "needs_f32");
            assert_non_null(strstr(hst_report_summary(c, report), "In f32 its result reaches"));
            assert_non_null(strstr(hst_report_json(c, report), "\"is_good\":true"));
        }
        hst_scope_end(c, scope);
    } while (has_failed);
    assert_true(n > 40);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(set_up_fails_cleanly_at_every_allocation),
        CONTEXT_TEST(a_wrapped_step_applies_wholly_or_not_at_all),
        CONTEXT_TEST(an_explicit_step_applies_wholly_or_not_at_all),
        CONTEXT_TEST(an_optimizer_loads_its_state_wholly_or_not_at_all),
        CONTEXT_TEST(a_scaled_and_joined_optimizer_is_loaded_wholly_or_not_at_all),
        CONTEXT_TEST(a_step_of_tables_applies_wholly_or_not_at_all),
        CONTEXT_TEST(indexing_and_joining_fail_cleanly_at_every_allocation),
        CONTEXT_TEST(bags_fail_cleanly_at_every_allocation),
        CONTEXT_TEST(sparse_features_fail_cleanly_at_every_allocation),
        CONTEXT_TEST(a_backend_is_registered_wholly_or_not_at_all),
        CONTEXT_TEST(copies_and_the_fallback_fail_cleanly_at_every_allocation),
        CONTEXT_TEST(a_model_moves_wholly_or_not_at_all),
        CONTEXT_TEST(a_foreach_op_writes_wholly_or_not_at_all),
        CONTEXT_TEST(a_module_is_cloned_and_loaded_wholly_or_not_at_all),
        CONTEXT_TEST(a_trace_short_of_memory_drops_records_and_fails_no_op),
        scratch_test(a_profile_short_of_memory_fails_no_op_and_writes_wholly_or_not_at_all),
        CONTEXT_TEST(a_supplied_generator_is_destroyed_once_whatever_fails),
        scratch_test(a_checkpoint_is_saved_wholly_or_not_at_all),
        scratch_test(a_checkpoint_is_loaded_wholly_or_not_at_all),
        CONTEXT_TEST(policies_and_paths_fail_cleanly_at_every_allocation),
        CONTEXT_TEST(a_model_is_converted_wholly_or_not_at_all),
        CONTEXT_TEST(an_op_is_defined_and_used_with_any_allocation_failing),
        CONTEXT_TEST(a_diagnosis_is_right_or_fails_cleanly_at_every_allocation),
        QUEUE_TEST(work_on_two_streams_fails_cleanly_at_every_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
