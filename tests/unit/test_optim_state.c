/* An optimizer's state, its masters, and compact mode. */
#include "support/check.h"

enum {
    ROWS = 130,
    COLUMNS = 257, /* enough for several threads, with a tail */
};

struct run {
    hst_list *weights;
    hst_optim *optim;
};

static hst_optim *sgd_with_momentum(hst_ctx *c, hst_list *parameters, double lr) {
    hst_optim *optim = hst_optim_sgd(c, parameters, lr);
    hst_optim_set(c, optim, 0, "momentum", 0.9);
    hst_optim_set(c, optim, 0, "dampening", 0.1);
    return optim;
}

typedef hst_optim *(*constructor)(hst_ctx *c, hst_list *parameters, double lr);

static struct run new_run(hst_ctx *c, constructor make, hst_dtype dtype) {
    hst_list *weights = hst_list_new(c);
    hst_tensor *matrix = hst_transpose(c, random_tensor(c, dtype, SIZES(COLUMNS, ROWS)), 0, 1);
    hst_list_append_tensor(c, weights, "fc.weight", as_leaf(c, matrix));
    hst_list_append_tensor(c, weights, "fc.bias", as_leaf(c, random_tensor(c, dtype, SIZES(3))));
    return (struct run){weights, make(c, weights, 0.01)};
}

/* The gradients are a function of the weights, so runs that once part stay apart. */
static void train(hst_ctx *c, struct run run, int steps) {
    for (int step = 0; step < steps; step++) {
        hst_scope scope = hst_no_grad_begin(c);
        for (int64_t i = 0; i < hst_list_count(c, run.weights); i++) {
            hst_tensor *weight = hst_list_tensor(c, run.weights, i);
            hst_set_grad(c, weight, hst_cos(c, weight));
        }
        hst_optim_step(c, run.optim);
        hst_scope_end(c, scope);
    }
}

static void copy_weights(hst_ctx *c, struct run to, struct run from) {
    hst_scope scope = hst_no_grad_begin(c);
    for (int64_t i = 0; i < hst_list_count(c, to.weights); i++) {
        hst_copy_(c, hst_list_tensor(c, to.weights, i), hst_list_tensor(c, from.weights, i));
    }
    hst_scope_end(c, scope);
}

static void expect_same_state(hst_ctx *c, hst_list *a, hst_list *b) {
    expect_ok(c);
    assert_int_equal(hst_list_count(c, a), hst_list_count(c, b));
    for (int64_t i = 0; i < hst_list_count(c, a); i++) {
        hst_value first, second;
        hst_list_peek(c, a, i, &first);
        hst_list_peek(c, b, i, &second);
        assert_string_equal(hst_list_name(c, a, i), hst_list_name(c, b, i));
        if (first.kind == HST_KIND_TENSOR) {
            assert_true(same_bits(c, first.as.tensor, second.as.tensor));
        } else if (first.kind == HST_KIND_TEXT) {
            assert_string_equal(first.as.text, second.as.text);
        } else {
            assert_int_equal(first.as.integer, second.as.integer);
        }
    }
}

static void resume(hst_ctx *c, constructor make, hst_dtype dtype, bool compact,
                   bool weights_first) {
    hst_scope scope = hst_scope_begin(c);
    struct run first = new_run(c, make, dtype);
    struct run second = new_run(c, make, dtype);
    hst_optim_linear_schedule(c, first.optim, 10);
    hst_optim_set_clip_norm(c, first.optim, 20);
    hst_optim_set_matching(c, first.optim, "*.bias", "weight_decay", 0.3);
    if (compact) {
        hst_optim_set_compact(c, first.optim, UINT64_MAX - 5);
    }
    hst_set_threads(c, 1);
    train(c, second, 1);
    train(c, first, 3);
    if (weights_first) {
        copy_weights(c, second, first);
    }
    hst_optim_load_state(c, second.optim, hst_optim_state(c, first.optim));
    if (!weights_first) {
        copy_weights(c, second, first);
    }
    train(c, first, 3);
    hst_set_threads(c, 3);
    train(c, second, 3);
    expect_same_state(c, hst_optim_state(c, first.optim), hst_optim_state(c, second.optim));
    assert_true(all_same_bits(c, first.weights, second.weights));
    hst_scope_end(c, scope);
}

static void a_run_resumes_to_the_same_bits_in_either_order_on_any_threads(void **state) {
    const constructor rules[] = {sgd_with_momentum, hst_optim_adamw, hst_optim_adagrad};
    const hst_dtype types[] = {HST_F64, HST_F32, HST_F16, HST_BF16, HST_BF16};
    for (int i = 0; i < 3 * 5 * 2; i++) {
        resume(*state, rules[i % 3], types[i % 5], i % 5 == 4, i % 2);
    }
}

static void state_is_a_row_major_f32_copy_for_a_transposed_f16_parameter(void **state) {
    hst_ctx *c = *state;
    struct run run = new_run(c, hst_optim_adamw, HST_F16);
    train(c, run, 1);
    hst_tensor *gradient = hst_to(c, hst_grad(c, hst_list_tensor(c, run.weights, 0)), HST_F32);
    hst_list *saved = hst_optim_state(c, run.optim);
    train(c, run, 1);
    hst_tensor *moment = hst_list_find_tensor(c, saved, "state.fc.weight.exp_avg");
    assert_true(same_bits(c, moment, hst_mul(c, gradient, VECTOR(c, HST_F32, 1 - 0.9))));
    assert_int_equal(hst_tensor_stride(c, moment, 0), COLUMNS);
    hst_tensor *master = hst_list_find_tensor(c, saved, "state.fc.weight.master");
    assert_int_equal(hst_tensor_stride(c, master, 0), COLUMNS);
}

static void a_skipped_first_step_changes_only_its_count(void **state) {
    hst_ctx *c = *state;
    struct run run = new_run(c, hst_optim_adamw, HST_F16);
    hst_list *before = hst_optim_state(c, run.optim);
    hst_set_grad(c, hst_list_tensor(c, run.weights, 1), VECTOR(c, HST_F16, 1, INFINITY, 1));
    hst_optim_step(c, run.optim);
    hst_list *after = hst_optim_state(c, run.optim);
    hst_list *lists[] = {hst_list_new(c), hst_list_new(c)};
    for (int side = 0; side < 2; side++) {
        hst_list *whole = side ? after : before;
        for (int64_t i = 0; i < hst_list_count(c, whole); i++) {
            hst_value value;
            hst_list_peek(c, whole, i, &value);
            if (strcmp(hst_list_name(c, whole, i), "skipped_steps") == 0) {
                assert_int_equal(value.as.integer, side);
            } else {
                hst_list_append(c, lists[side], hst_list_name(c, whole, i), &value);
            }
        }
    }
    expect_same_state(c, lists[0], lists[1]);
}

/* A copy of `list` with `value` under `key`, or with no such entry if `value` is none. */
static hst_list *edited(hst_ctx *c, hst_list *list, const char *key, hst_value value) {
    hst_list *copy = hst_list_new(c);
    for (int64_t i = 0; i < hst_list_count(c, list); i++) {
        hst_value old;
        hst_list_peek(c, list, i, &old);
        if (strcmp(hst_list_name(c, list, i), key) != 0) {
            hst_list_append(c, copy, hst_list_name(c, list, i), &old);
        }
    }
    if (value.kind != HST_KIND_NONE) {
        hst_list_append(c, copy, key, &value);
    }
    return copy;
}

static void a_state_that_does_not_fit_is_named_and_changes_nothing(void **state) {
    hst_ctx *c = *state;
    struct run run = new_run(c, hst_optim_adamw, HST_BF16);
    train(c, run, 1);
    hst_list *saved = hst_optim_state(c, run.optim);
    train(c, run, 1);
    hst_list *before = hst_optim_state(c, run.optim);
    const hst_value minus_one = {HST_KIND_INT, .as.integer = -1};
    const hst_value pair = {HST_KIND_TENSOR, .as.tensor = VECTOR(c, HST_F32, 1, 2)};
    const hst_value integers = {HST_KIND_TENSOR, .as.tensor = VECTOR(c, HST_I64, 1, 2, 3)};
    const hst_value sgd = {HST_KIND_TEXT, .as.text = "sgd"};
    const struct {
        const char *key;
        hst_value value;
        hst_status status;
        const char *fragment;
    } faults[] = {
        {"state.fc.bias.exp_avg", {0}, HST_ERR_NOT_FOUND, "missing: \"state.fc.bias.exp_avg\""},
        {"groups.0.eps", {0}, HST_ERR_NOT_FOUND, "missing: \"groups.0.eps\""},
        {"state.other.step", minus_one, HST_ERR_NOT_FOUND, "extra: \"state.other.step\""},
        {"state.fc.bias.master", pair, HST_ERR_SHAPE, "master\" (f32[2] for bf16[3])"},
        {"state.fc.bias.exp_avg", integers, HST_ERR_TYPE, "(i64[3] for bf16[3])"},
        {"max_norm", sgd, HST_ERR_TYPE, "\"max_norm\" (text for a float)"},
        {"rule", sgd, HST_ERR_TYPE, "that of \"sgd\""},
        {"schedule.kind", sgd, HST_ERR_ARGUMENT, "schedule.kind"},
        {"schedule.warmup_steps", minus_one, HST_ERR_ARGUMENT, "warmup_steps"},
        {"groups.0.beta1", minus_one, HST_ERR_ARGUMENT, "groups.0.beta1"},
        {"state.fc.bias.step", minus_one, HST_ERR_ARGUMENT, "state.fc.bias.step"},
        {"state.fc.bias.group", minus_one, HST_ERR_ARGUMENT, "saved in group -1"},
    };
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        hst_optim_load_state(c, run.optim, edited(c, saved, faults[i].key, faults[i].value));
        expect_error(c, faults[i].status, faults[i].fragment);
    }
    expect_same_state(c, before, hst_optim_state(c, run.optim));
}

static void state_goes_by_name_and_a_repeated_name_by_position(void **state) {
    hst_ctx *c = *state;
    struct run run = new_run(c, hst_optim_adagrad, HST_F32);
    train(c, run, 2);
    hst_list *reversed = hst_list_new(c);
    hst_list_append_tensor(c, reversed, "fc.bias", hst_list_tensor(c, run.weights, 1));
    hst_list_append_tensor(c, reversed, "fc.weight", hst_list_tensor(c, run.weights, 0));
    hst_optim *other = hst_optim_adagrad(c, reversed, 1);
    hst_list *saved = hst_optim_state(c, run.optim);
    hst_optim_load_state(c, other, saved);
    assert_true(same_bits(c, hst_list_find_tensor(c, saved, "state.fc.bias.sum"),
                          hst_list_find_tensor(c, hst_optim_state(c, other), "state.fc.bias.sum")));

    struct run twin = new_run(c, hst_optim_adagrad, HST_F32);
    hst_optim_add_group(c, run.optim, twin.weights);
    train(c, (struct run){twin.weights, run.optim}, 1);
    saved = hst_optim_state(c, run.optim);
    assert_non_null(hst_list_find_tensor(c, saved, "state.fc.bias#3.sum"));
    hst_optim_load_state(c, run.optim, saved);
    expect_same_state(c, saved, hst_optim_state(c, run.optim));
}

static void round_to(hst_ctx *c, hst_tensor *weight, hst_dtype dtype) {
    hst_set_data(c, weight, hst_to(c, hst_detach(c, weight), dtype));
}

static void a_converted_run_goes_on_from_its_f32_values_and_moments(void **state) {
    hst_ctx *c = *state;
    hst_tensor *kept = LEAF(c, 0.1, 0.7);
    hst_tensor *converted = LEAF(c, 0.1, 0.7);
    hst_list *weights = list_of(c, kept);
    hst_list_append_tensor(c, weights, NULL, converted);
    hst_optim *optim = hst_optim_adamw(c, weights, 1e-3);
    hst_tensor *alias = hst_detach(c, converted);
    hst_tensor *at_conversion = NULL;
    for (int step = 0; step < 6; step++) {
        if (step == 3) {
            hst_optim_take_masters(c, optim);
            round_to(c, converted, HST_BF16);
            at_conversion = hst_clone(c, alias);
        }
        hst_set_grad(c, kept, VECTOR(c, HST_F32, step, -1));
        hst_set_grad(c, converted, VECTOR(c, hst_tensor_dtype(c, converted), step, -1));
        hst_optim_step(c, optim);
    }
    assert_true(same_bits(c, hst_optim_master(c, optim, converted), kept));
    assert_true(same_bits(c, converted, hst_to(c, kept, HST_BF16)));
    assert_true(same_bits(c, alias, at_conversion));
    hst_optim_master(c, optim, alias);
    expect_error(c, HST_ERR_NOT_FOUND, "not a parameter");
}

static void a_write_through_a_wrapped_buffer_overrules_only_its_element(void **state) {
    hst_ctx *c = *state;
    static uint16_t buffer[] = {0x3F80, 0x3F80};
    hst_tensor *w =
        as_leaf(c, hst_tensor_wrap(c, buffer, HST_BF16, (int64_t[]){2}, NULL, 1, NULL, NULL));
    hst_optim *optim = hst_optim_sgd(c, list_of(c, w), 0x1p-12);
    hst_set_grad(c, w, VECTOR(c, HST_BF16, 1, 1));
    hst_optim_step(c, optim);
    buffer[1] = 0x4000;
    expect_elements(c, hst_optim_master(c, optim, w), 1 - 0x1p-12, 2);
    hst_optim_step(c, optim);
    expect_elements(c, hst_optim_master(c, optim, w), 1 - 0x1p-11, 2 - 0x1p-12);
}

enum {
    SAMPLES = 1 << 15
};

static struct run compact_run(hst_ctx *c, constructor make, double lr, double gradient) {
    hst_tensor *w = as_leaf(c, hst_ones(c, SIZES(SAMPLES), HST_BF16));
    struct run run = {list_of(c, w), make(c, list_of(c, w), lr)};
    hst_optim_set_compact(c, run.optim, 1);
    hst_set_grad(c, w, hst_full(c, SIZES(SAMPLES), hst_float(gradient), HST_BF16));
    return run;
}

static hst_tensor *after_steps(hst_ctx *c, struct run run, int steps) {
    for (int step = 0; step < steps; step++) {
        hst_optim_step(c, run.optim);
    }
    return hst_to(c, hst_detach(c, hst_list_tensor(c, run.weights, 0)), HST_F64);
}

/* Each step falls by a unit of 2^-8 with the chance p. If the noise is fresh each time, the number
 * of falls is binomial. Bounds are five standard errors. */
static void compact_updates_are_unbiased_and_independent(void **state) {
    hst_ctx *c = *state;
    hst_tensor *w = after_steps(c, compact_run(c, hst_optim_sgd, 6e-4, 1), 100);
    double p = 6e-4 * 256;
    double variance = 100 * p * (1 - p) * 0x1p-16;
    expect_near(hst_item(c, hst_mean(c, w)), 0.94, 5 * sqrt(variance / SAMPLES));
    expect_near(hst_item(c, hst_var(c, w)), variance, 5 * variance * sqrt(2.0 / SAMPLES));
}

/* A rounding has a deviation of at most half a unit, which is 2^-8 of the value or less. */
static void compact_decay_and_moments_survive_rounding(void **state) {
    hst_ctx *c = *state;
    double bound = 5 * 0x1p-8 * sqrt(100.0 / SAMPLES);
    hst_tensor *w = after_steps(c, compact_run(c, hst_optim_adamw, 0.06, 0), 100);
    expect_near(hst_item(c, hst_mean(c, w)), pow(1 - 6e-4, 100), bound);

    struct run run = compact_run(c, hst_optim_adamw, 0, -1);
    after_steps(c, run, 100);
    hst_list *saved = hst_optim_state(c, run.optim);
    hst_tensor *m = hst_to(c, hst_list_find_tensor(c, saved, "state.0.exp_avg"), HST_F64);
    hst_tensor *v = hst_to(c, hst_list_find_tensor(c, saved, "state.0.exp_avg_sq"), HST_F64);
    expect_near(hst_item(c, hst_mean(c, m)) / (pow(0.9, 100) - 1), 1, bound);
    expect_near(hst_item(c, hst_mean(c, v)) / (1 - pow(0.999, 100)), 1, bound);
}

static void compact_adamw_takes_8_bytes_a_parameter_with_its_gradient(void **state) {
    hst_ctx *c = *state;
    int64_t before = live_bytes();
    hst_scope scope = hst_scope_begin(c);
    struct run run = compact_run(c, hst_optim_adamw, 1e-3, 1);
    hst_optim_step(c, run.optim);
    hst_scope_return(c, scope, run.optim);
    assert_int_equal((live_bytes() - before) / SAMPLES, 8);
}

static void compact_mode_needs_bf16(void **state) {
    hst_ctx *c = *state;
    hst_optim_set_compact(c, new_run(c, hst_optim_adamw, HST_F16).optim, 0);
    expect_error(c, HST_ERR_TYPE, "\"fc.weight\" is f16");
    struct run run = new_run(c, hst_optim_adamw, HST_F32);
    hst_optim_set_compact(c, run.optim, 0);
    train(c, run, 1);
    expect_error(c, HST_ERR_TYPE, "no bf16 parameter");
    round_to(c, hst_list_tensor(c, run.weights, 0), HST_BF16);
    train(c, run, 1);
    hst_list *saved = hst_optim_state(c, run.optim);
    hst_tensor *narrow = hst_list_find_tensor(c, saved, "state.fc.weight.exp_avg");
    hst_tensor *wide = hst_list_find_tensor(c, saved, "state.fc.bias.exp_avg");
    assert_int_equal(hst_tensor_dtype(c, narrow), HST_BF16);
    assert_int_equal(hst_tensor_dtype(c, wide), HST_F32);
    hst_optim_load_state(c, new_run(c, hst_optim_adamw, HST_F16).optim, saved);
    expect_error(c, HST_ERR_TYPE, "is f16");
}

static void a_write_to_a_moment_reaches_the_next_step(void **state) {
    hst_ctx *c = *state;
    hst_tensor *w = LEAF(c, 0);
    hst_optim *sgd = hst_optim_sgd(c, list_of(c, w), 1);
    hst_optim_set(c, sgd, 0, "momentum", 0.5);
    assert_int_equal(hst_list_count(c, hst_optim_moments(c, sgd, w)), 0);
    hst_set_grad(c, w, VECTOR(c, HST_F32, 1));
    hst_optim_step(c, sgd);
    hst_tensor *buffer = hst_list_find_tensor(c, hst_optim_moments(c, sgd, w), "momentum_buffer");
    hst_fill_(c, buffer, hst_int(8));
    hst_optim_step(c, sgd);
    expect_elements(c, buffer, 5);
    expect_elements(c, w, -6);
    assert_null(hst_optim_moments(c, sgd, buffer));
    expect_error(c, HST_ERR_NOT_FOUND, "not a parameter");
}

static void a_state_with_masters_asks_for_a_converted_model(void **state) {
    hst_ctx *c = *state;
    hst_list *saved = hst_optim_state(c, new_run(c, hst_optim_adamw, HST_F16).optim);
    hst_optim_load_state(c, new_run(c, hst_optim_adamw, HST_F32).optim, saved);
    expect_error(c, HST_ERR_TYPE, "this one is f32; decorate the model before loading");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(a_run_resumes_to_the_same_bits_in_either_order_on_any_threads),
        CONTEXT_TEST(state_is_a_row_major_f32_copy_for_a_transposed_f16_parameter),
        CONTEXT_TEST(a_skipped_first_step_changes_only_its_count),
        CONTEXT_TEST(a_state_that_does_not_fit_is_named_and_changes_nothing),
        CONTEXT_TEST(state_goes_by_name_and_a_repeated_name_by_position),
        CONTEXT_TEST(a_converted_run_goes_on_from_its_f32_values_and_moments),
        CONTEXT_TEST(a_write_through_a_wrapped_buffer_overrules_only_its_element),
        CONTEXT_TEST(compact_updates_are_unbiased_and_independent),
        CONTEXT_TEST(compact_decay_and_moments_survive_rounding),
        CONTEXT_TEST(compact_adamw_takes_8_bytes_a_parameter_with_its_gradient),
        CONTEXT_TEST(compact_mode_needs_bf16),
        CONTEXT_TEST(a_write_to_a_moment_reaches_the_next_step),
        CONTEXT_TEST(a_state_with_masters_asks_for_a_converted_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
