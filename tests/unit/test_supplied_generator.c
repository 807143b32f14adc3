/* Generators that a user supplies. */
#include "core/philox.h"
#include "device/async_device.h"
#include "support/check.h"
#include "support/files.h"

#include <pthread.h>

/* Word n is `constant`, or if `is_random` a function of n. */
struct source {
    uint64_t constant;
    bool is_random;
    int64_t position;
    int calls, destructions;
    bool fails, refuses_state;
    pthread_t thread;
};

static uint64_t word_at(int64_t position) {
    return random_wide_word((struct random_stream){77, 5}, position);
}

static void draw(hst_ctx *c, uint64_t *words, int64_t count, void *user) {
    struct source *source = user;
    source->calls++;
    source->thread = pthread_self();
    if (source->fails) {
        hst_error_set(c, HST_ERR_IO, "the dice are lost");
        return;
    }
    for (int64_t i = 0; i < count; i++, source->position++) {
        words[i] = source->is_random ? word_at(source->position) : source->constant;
    }
}

static void get_state(hst_ctx *c, hst_list *state, void *user) {
    const struct source *source = user;
    hst_list_append_tensor(c, state, "position", VECTOR(c, HST_I64, (double)source->position));
}

static void set_state(hst_ctx *c, hst_list *state, void *user) {
    struct source *source = user;
    double position = hst_item(c, hst_list_find_tensor(c, state, "position"));
    if (source->refuses_state) {
        hst_error_set(c, HST_ERR_CORRUPT, "no such position");
    }
    source->position = hst_ok(c) ? (int64_t)position : source->position;
}

static void destroy(void *user) {
    ((struct source *)user)->destructions++;
}

static const hst_generator_table stateless = {.size = sizeof stateless, .draw = draw};
static const hst_generator_table stateful = {
    .size = sizeof stateful, .draw = draw, .get_state = get_state, .set_state = set_state};

/* The context outlives the test's variables, so there is no destructor. */
static hst_generator *supply(hst_ctx *c, const hst_generator_table *table, struct source *source) {
    hst_generator *generator = hst_generator_define(c, table, source, NULL);
    hst_set_default_generator(c, generator);
    return generator;
}

static void expect_integers(hst_ctx *c, hst_tensor *x, int64_t wanted) {
    int64_t found[3];
    hst_tensor_read(c, x, found, 3, HST_I64);
    expect_ok(c);
    assert_memory_equal(found, ((int64_t[]){wanted, wanted, wanted}), sizeof found);
}

static void a_constant_42_gives_from_plus_42_modulo_the_range(void **state) {
    hst_ctx *c = *state;
    struct source source = {.constant = 42};
    supply(c, &stateless, &source);
    for (hst_dtype dtype = HST_F32; dtype < HST_BOOL; dtype++) {
        hst_tensor *x = hst_empty(c, SIZES(3), dtype);
        hst_random_(c, x);
        expect_integers(c, x, 42);
        hst_random_to_(c, x, 8);
        expect_integers(c, x, 2);
        hst_random_from_(c, x, 100, &(int64_t){111});
        expect_integers(c, x, 109);
        hst_random_from_(c, x, 7, NULL);
        expect_integers(c, x, 49);
    }
    hst_tensor *flags = hst_empty(c, SIZES(3), HST_BOOL);
    hst_random_(c, flags);
    expect_integers(c, flags, 0);

    /* A built-in generator would reject 42 in the first range, and draw again. */
    hst_tensor *wide = hst_empty(c, SIZES(3), HST_I64);
    hst_random_from_(c, wide, -1000, NULL);
    expect_integers(c, wide, -958);
    hst_random_from_(c, wide, INT64_MIN, NULL);
    expect_integers(c, wide, INT64_MIN + 42);
}

static void element_i_takes_word_i_in_one_call_on_the_calling_thread(void **state) {
    hst_ctx *c = *state;
    enum {
        COUNT = 100003
    };
    static double found[COUNT];
    hst_set_threads(c, 4);
    for (int is_wide = 0; is_wide < 2; is_wide++) {
        struct source source = {.is_random = true};
        supply(c, &stateless, &source);
        hst_dtype dtype = is_wide ? HST_F64 : HST_F32;
        hst_tensor_read(c, hst_rand(c, SIZES(COUNT), dtype), found, COUNT, HST_F64);
        assert_int_equal(source.calls, 1);
        assert_int_equal(source.position, COUNT);
        assert_true(pthread_equal(source.thread, pthread_self()));
        int bits = is_wide ? 53 : 24;
        for (int64_t i = 0; i < COUNT; i++) {
            expect_near(found[i], ldexp((double)(word_at(i) >> (64 - bits)), -bits), 0);
        }

        hst_tensor *ones = hst_add_scalar(c, hst_zeros(c, SIZES(COUNT), dtype), hst_int(1));
        hst_tensor_read(c, hst_dropout(c, ones, 0.5, true), found, COUNT, HST_F64);
        for (int64_t i = 0; i < COUNT; i++) {
            expect_near(found[i], word_at(COUNT + i) >> 63 ? 0 : 2, 0);
        }
    }
}

static void normal_draws_are_box_mullers_of_pairs_of_words(void **state) {
    hst_ctx *c = *state;
    for (int is_wide = 0; is_wide < 2; is_wide++) {
        struct source source = {.is_random = true};
        supply(c, &stateless, &source);
        double found[37];
        hst_tensor_read(c, hst_randn(c, SIZES(37), is_wide ? HST_F64 : HST_F32), found, 37,
                        HST_F64);
        assert_int_equal(source.position, 38);
        for (int i = 0; i < 37; i++) {
            double unit = (double)word_at(i & -2) * 0x1p-64;
            double radius = sqrt(-2 * log(is_wide ? 1 - unit : unit));
            double angle = 2 * M_PI * (double)word_at(i | 1) * 0x1p-64;
            expect_near(found[i], radius * (i & 1 ? sin(angle) : cos(angle)), 1e-5);
        }
    }
}

static hst_tensor *attend(hst_ctx *c, hst_tensor *x, double dropout_p) {
    hst_scaled_dot_product_attention_options options;
    hst_scaled_dot_product_attention_options_init(&options, sizeof options);
    options.dropout_p = dropout_p;
    return hst_scaled_dot_product_attention_with(c, x, x, x, &options);
}

static hst_tensor *far_in_the_tail(hst_ctx *c, hst_tensor *x) {
    hst_trunc_normal_options options;
    hst_trunc_normal_options_init(&options, sizeof options);
    options.a = 20;
    options.b = 21;
    hst_trunc_normal_with_(c, x, &options);
    return x;
}

enum {
    KINDS_OF_DRAW = 11
};

static hst_tensor *permutation_on(hst_ctx *c, hst_device device) {
    hst_randperm_options options;
    hst_randperm_options_init(&options, sizeof options);
    options.device = device;
    return hst_randperm_with(c, 20, &options);
}

/* The last kind, a new layer's weight, is always on the CPU. */
static hst_tensor *draw_on(hst_ctx *c, int kind, hst_device device) {
    hst_tensor *x = hst_add_scalar(c, hst_zeros(c, SIZES(8, 8), HST_F32), hst_float(0.5));
    x = hst_to_device(c, x, device);
    switch (kind) {
    case 0:
        return hst_rand_like(c, x);
    case 1:
        return hst_randn_like(c, x);
    case 2:
        return far_in_the_tail(c, x);
    case 3:
        return hst_bernoulli(c, x);
    case 4:
        hst_bernoulli_float_(c, x, 0.5);
        return x;
    case 5:
        return hst_randint_like(c, x, 1000);
    case 6:
        return permutation_on(c, device);
    case 7:
        return hst_multinomial(c, x, 8, false);
    case 8:
        return hst_dropout(c, x, 0.5, true);
    case 9:
        return attend(c, x, 0.5);
    default:
        return hst_module_parameter(c, hst_nn_linear(c, 4, 4), "weight");
    }
}

static hst_tensor *draw_of_kind(hst_ctx *c, int kind) {
    return draw_on(c, kind, HST_CPU);
}

static void a_device_gets_the_draws_that_the_cpu_does(void **state) {
    hst_ctx *c = *state;
    struct source source = {.is_random = true};
    supply(c, &stateless, &source);
    hst_device devices[] = {async_device(c, 1), async_bare_device(c, 0)};
    for (int i = 0; i < 2; i++) {
        for (int kind = 0; kind < KINDS_OF_DRAW - 1; kind++) {
            source.position = 0;
            hst_tensor *wanted = draw_of_kind(c, kind);
            source.position = 0;
            hst_tensor *found = draw_on(c, kind, devices[i]);
            assert_int_equal(hst_tensor_device(c, found), devices[i]);
            assert_true(same_bits(c, found, wanted));
        }
    }
    const hst_op *attention = hst_op_find(c, "_scaled_dot_product_attention");
    assert_int_equal(hst_cpu_fallback_calls(devices[0], attention), 0);
}

static hst_status count_and_pass_on(hst_ctx *c, const hst_op *op, const hst_value *arguments,
                                    int64_t count, hst_list *results, void *calls) {
    (void)results;
    count_call(calls);
    return hst_op_call(c, op, arguments, count, NULL, 0);
}

static void a_call_by_name_takes_the_generator_through_an_override_to_a_device(void **state) {
    hst_ctx *c = *state;
    struct source source = {.constant = 42};
    hst_tensor *x = hst_to_device(c, VECTOR(c, HST_I64, 0, 0, 0), async_device(c, 0));
    int calls = 0;
    hst_kernel kernel = {.size = sizeof kernel,
                         .signature = hst_op_signature(hst_op_find(c, "random_.from")),
                         .boxed = count_and_pass_on,
                         .user = &calls};
    hst_registration *override = hst_kernel_register(c, "async", &kernel, NULL);
    hst_generator *generator = hst_generator_define(c, &stateless, &source, NULL);
    hst_named_value arguments[] = {{NULL, {HST_KIND_TENSOR, .as.tensor = x}},
                                   {"generator", {HST_KIND_GENERATOR, .as.generator = generator}},
                                   {"to", {HST_KIND_INT, .as.integer = 10}}};
    hst_op_call_named(c, "random_.to", arguments, 3);
    hst_registration_remove(c, override);
    expect_integers(c, x, 2);
    assert_int_equal(calls, 1);
}

/* The device runs nothing until the results are read, long after the generator has moved on. */
static void a_built_in_generators_numbers_are_fixed_at_the_call(void **state) {
    hst_ctx *c = *state;
    hst_device device = async_device(c, 0);
    int64_t fallbacks = hst_cpu_fallback_calls(device, NULL);
    hst_tensor *found[KINDS_OF_DRAW];
    hst_seed(c, 9);
    for (int kind = 0; kind < KINDS_OF_DRAW; kind++) {
        found[kind] = draw_on(c, kind, device);
    }
    assert_true(async_device_counts().queued > 0);
    hst_seed(c, 9);
    for (int kind = 0; kind < KINDS_OF_DRAW; kind++) {
        assert_true(same_bits(c, found[kind], draw_of_kind(c, kind)));
    }
    assert_int_equal(hst_cpu_fallback_calls(device, NULL), fallbacks);
}

static void every_draw_follows_the_generator_alone_and_fails_with_it(void **state) {
    hst_ctx *c = *state;
    struct source source = {.is_random = true};
    supply(c, &stateless, &source);
    for (int kind = 0; kind < KINDS_OF_DRAW; kind++) {
        source.position = 0;
        hst_tensor *first = draw_of_kind(c, kind);
        assert_false(same_bits(c, first, draw_of_kind(c, kind)));
        source.position = 0;
        assert_true(same_bits(c, first, draw_of_kind(c, kind)));

        source.fails = true;
        draw_of_kind(c, kind);
        expect_error(c, HST_ERR_IO, "the generator failed: the dice are lost");
        source.fails = false;
    }
}

static void every_draw_ends_in_range_on_a_constant(void **state) {
    hst_ctx *c = *state;
    const uint64_t constants[] = {0, 42, UINT64_C(1) << 63, UINT64_MAX};
    for (int i = 0; i < 4; i++) {
        struct source source = {.constant = constants[i]};
        supply(c, &stateless, &source);
        for (int kind = 0; kind < KINDS_OF_DRAW; kind++) {
            assert_true(isfinite(hst_item(c, hst_sum(c, draw_of_kind(c, kind)))));
        }
        expect_near(hst_item(c, hst_mean(c, draw_of_kind(c, 2))), 20.5, 0.5);
        expect_near(hst_item(c, hst_sum(c, hst_randperm(c, 20))), 190, 0);
        expect_near(hst_item(c, hst_sum(c, draw_of_kind(c, 7))), 8 * 28, 0);
    }
}

static void a_failed_draw_writes_nothing_and_a_needless_one_is_not_made(void **state) {
    hst_ctx *c = *state;
    struct source source = {.fails = true};
    supply(c, &stateless, &source);
    hst_tensor *x = VECTOR(c, HST_F32, 1, 2, 3);
    hst_normal_(c, x, 0, 1);
    expect_error(c, HST_ERR_IO, "normal_: the generator failed");
    expect_elements(c, x, 1, 2, 3);

    hst_rand(c, SIZES(0), HST_F32);
    hst_dropout(c, x, 0.5, false);
    attend(c, hst_view(c, x, SIZES(3, 1)), 0);
    hst_bernoulli(c, x);
    expect_error(c, HST_ERR_ARGUMENT, "a probability");
    assert_int_equal(source.calls, 1);
}

static void words_can_be_drawn_from_either_kind(void **state) {
    hst_ctx *c = *state;
    hst_generator *built_in = hst_generator_new(c, 0);
    hst_generator_set_position(c, built_in, 77, 5);
    struct source source = {.is_random = true};
    hst_generator *both[] = {built_in, supply(c, &stateless, &source)};
    for (int i = 0; i < 2; i++) {
        uint64_t words[3];
        hst_generator_draw(c, both[i], words, 3);
        assert_memory_equal(words, ((uint64_t[]){word_at(0), word_at(1), word_at(2)}),
                            sizeof words);
        hst_generator_draw(c, both[i], words, -1);
        expect_error(c, HST_ERR_ARGUMENT, "count");
        hst_generator_draw(c, both[i], NULL, 1);
        expect_error(c, HST_ERR_ARGUMENT, "words is NULL");
    }
}

static void expect_refusal(hst_ctx *c, const void *table, hst_status status, const char *cause) {
    struct source source = {0};
    assert_null(hst_generator_define(c, table, &source, destroy));
    expect_error(c, status, cause);
    assert_int_equal(source.destructions, 1);
}

static void a_bad_table_is_refused_and_its_data_destroyed(void **state) {
    hst_ctx *c = *state;
    expect_refusal(c, NULL, HST_ERR_ARGUMENT, "table is NULL");
    expect_refusal(c, &(hst_generator_table){.draw = draw}, HST_ERR_ARGUMENT, "table.size is 0");
    expect_refusal(c, &(hst_generator_table){.size = sizeof stateless}, HST_ERR_ARGUMENT, "draw");
    hst_generator_table half = stateful;
    half.set_state = NULL;
    expect_refusal(c, &half, HST_ERR_ARGUMENT, "both get_state and set_state");
    struct {
        hst_generator_table table;
        uint64_t more;
    } newer = {{.size = sizeof newer, .draw = draw}, 1};
    expect_refusal(c, &newer, HST_ERR_UNSUPPORTED, "lacks");
    hst_error_set(c, HST_ERR_IO, "earlier");
    expect_refusal(c, &stateless, HST_ERR_IO, "earlier");

    /* What lies past a shorter table's size is not read. */
    half.size = offsetof(hst_generator_table, seed);
    assert_non_null(hst_generator_define(c, &half, NULL, NULL));
}

static void what_a_generator_lacks_is_named(void **state) {
    hst_ctx *c = *state;
    struct source source = {0};
    hst_generator *generator = supply(c, &stateless, &source);
    hst_seed(c, 1);
    expect_error(c, HST_ERR_UNSUPPORTED, "no callback that seeds it");
    hst_generator_set_position(c, generator, 1, 2);
    expect_error(c, HST_ERR_UNSUPPORTED, "no seed and position");
    hst_checkpoint *run = hst_checkpoint_new(c);
    hst_checkpoint_add(c, run, "random", generator);
    hst_checkpoint_save(c, run, "run.safetensors");
    expect_error(c, HST_ERR_UNSUPPORTED, "without get_state and set_state");
}

static void a_checkpoint_restores_the_state_or_changes_nothing(void **state) {
    (void)state;
    hst_ctx *c = hst_ctx_new();
    struct source source = {.position = 12};
    hst_tensor *x = VECTOR(c, HST_F32, 1);
    hst_checkpoint *run = hst_checkpoint_new(c);
    hst_checkpoint_add(c, run, "random", supply(c, &stateful, &source));
    hst_checkpoint_add(c, run, "x", x);
    hst_checkpoint_save(c, run, "run.safetensors");
    hst_checkpoint_file *file = hst_checkpoint_open(c, "run.safetensors");
    hst_zero_(c, x);
    source.position = 50;

    source.refuses_state = true;
    hst_checkpoint_load(c, run, file);
    expect_error(c, HST_ERR_CORRUPT, "no such position");
    expect_elements(c, x, 0);

    source.refuses_state = false;
    hst_checkpoint *misfit = hst_checkpoint_new(c);
    hst_checkpoint_add(c, misfit, "random", hst_default_generator(c));
    hst_checkpoint_add(c, misfit, "x", VECTOR(c, HST_F32, 1, 2));
    hst_checkpoint_load(c, misfit, file);
    expect_error(c, HST_ERR_SHAPE, "\"x\"");
    assert_int_equal(source.position, 50);

    hst_checkpoint_load(c, run, file);
    expect_elements(c, x, 1);
    assert_int_equal(source.position, 12);
    hst_ctx_free(c);
}

/* `user` is the generator, or NULL for the default one. */
static void drop_and_square(hst_ctx *c, hst_list *inputs, hst_list *outputs, void *user) {
    hst_dropout_options options;
    hst_dropout_options_init(&options, sizeof options);
    options.generator = user;
    hst_tensor *dropped = hst_dropout_with(c, hst_list_tensor(c, inputs, 0), 0.5, true, &options);
    hst_list_append_tensor(c, outputs, NULL, hst_square(c, dropped));
}

static void just_square(hst_ctx *c, hst_list *inputs, hst_list *outputs, void *user) {
    (void)user;
    hst_list_append_tensor(c, outputs, NULL, hst_square(c, hst_list_tensor(c, inputs, 0)));
}

static hst_tensor *recomputed(hst_ctx *c, hst_block_callback block, hst_tensor *x, void *user) {
    return hst_list_tensor(c, hst_recompute(c, block, list_of(c, x), user, NULL), 0);
}

static hst_tensor *leaf_of_ones(hst_ctx *c) {
    return as_leaf(c, hst_add_scalar(c, hst_zeros(c, SIZES(64), HST_F32), hst_int(1)));
}

/* y is (2x)^2 or 0, so at x = 1 its derivative is 2y. */
static void expect_the_gradient_of_the_same_mask(hst_ctx *c, hst_tensor *x, hst_tensor *y) {
    hst_backward(c, hst_sum(c, y));
    assert_true(same_bits(c, hst_grad(c, x), hst_mul_scalar(c, y, hst_int(2))));
}

static void recomputation_repeats_the_draws_of_any_generator(void **state) {
    hst_ctx *c = *state;
    struct source source = {.is_random = true};
    hst_generator *given[] = {NULL, hst_generator_new(c, 3),
                              hst_generator_define(c, &stateful, &source, NULL)};
    supply(c, &stateful, &source);
    for (int i = 0; i < 3; i++) {
        hst_tensor *x = leaf_of_ones(c);
        hst_tensor *y = recomputed(c, drop_and_square, x, given[i]);
        int64_t position = source.position += 5;
        expect_the_gradient_of_the_same_mask(c, x, y);
        assert_int_equal(source.position, position);
    }
}

static void recomputation_needs_a_state_only_if_the_block_draws(void **state) {
    hst_ctx *c = *state;
    struct source source = {0};
    supply(c, &stateless, &source);
    hst_backward(c, hst_sum(c, recomputed(c, just_square, leaf_of_ones(c), NULL)));
    expect_ok(c);
    recomputed(c, drop_and_square, leaf_of_ones(c), NULL);
    expect_error(c, HST_ERR_UNSUPPORTED, "hst_recompute: the generator's draws cannot be repeated");
    assert_int_equal(source.calls, 0);
}

static void a_graph_can_be_the_last_holder(void **state) {
    hst_ctx *c = *state;
    struct source source = {.is_random = true};
    hst_scope outer = hst_scope_begin(c);
    hst_tensor *x = leaf_of_ones(c);
    hst_scope inner = hst_scope_begin(c);
    hst_set_default_generator(c, hst_generator_define(c, &stateful, &source, destroy));
    hst_tensor *y = hst_scope_return(c, inner, recomputed(c, drop_and_square, x, NULL));
    hst_set_default_generator(c, hst_generator_new(c, 0));
    assert_int_equal(source.destructions, 0);
    expect_the_gradient_of_the_same_mask(c, x, y);
    hst_scope_end(c, outer);
    assert_int_equal(source.destructions, 1);
}

static void draw_from_the_default(hst_ctx *c, uint64_t *words, int64_t count, void *user) {
    (void)user;
    hst_generator_draw(c, hst_default_generator(c), words, count);
}

static void a_generator_that_draws_from_itself_is_an_error(void **state) {
    hst_ctx *c = *state;
    supply(c, &(hst_generator_table){.size = sizeof stateless, .draw = draw_from_the_default},
           NULL);
    hst_rand(c, SIZES(1), HST_F32);
    expect_error(c, HST_ERR_STATE, "nest more than");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(a_constant_42_gives_from_plus_42_modulo_the_range),
        CONTEXT_TEST(element_i_takes_word_i_in_one_call_on_the_calling_thread),
        CONTEXT_TEST(normal_draws_are_box_mullers_of_pairs_of_words),
        CONTEXT_TEST(every_draw_follows_the_generator_alone_and_fails_with_it),
        CONTEXT_TEST(a_device_gets_the_draws_that_the_cpu_does),
        CONTEXT_TEST(a_call_by_name_takes_the_generator_through_an_override_to_a_device),
        CONTEXT_TEST(a_built_in_generators_numbers_are_fixed_at_the_call),
        CONTEXT_TEST(every_draw_ends_in_range_on_a_constant),
        CONTEXT_TEST(a_failed_draw_writes_nothing_and_a_needless_one_is_not_made),
        CONTEXT_TEST(words_can_be_drawn_from_either_kind),
        CONTEXT_TEST(a_bad_table_is_refused_and_its_data_destroyed),
        CONTEXT_TEST(what_a_generator_lacks_is_named),
        scratch_test(a_checkpoint_restores_the_state_or_changes_nothing),
        CONTEXT_TEST(recomputation_repeats_the_draws_of_any_generator),
        CONTEXT_TEST(recomputation_needs_a_state_only_if_the_block_draws),
        CONTEXT_TEST(a_graph_can_be_the_last_holder),
        CONTEXT_TEST(a_generator_that_draws_from_itself_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
