/* Registering backends, and naming their devices. */
#include "support/toy.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

static void expect_refusal(hst_ctx *c, const hst_backend *table, hst_status status,
                           const char *cause) {
    assert_int_equal(hst_backend_register(c, table), HST_DEVICE_NONE);
    expect_error(c, status, cause);
    hst_device_parse(c, "refused");
    expect_error(c, HST_ERR_NOT_FOUND, "no backend \"refused\"");
}

static void devices_are_parsed_and_printed(void **state) {
    hst_ctx *c = *state;
    hst_device second = toy_device(c, "named", NULL, 0, NULL);
    assert_int_equal(hst_device_parse(c, "named:1"), second);
    assert_int_equal(hst_device_parse(c, "named"), hst_device_at(c, second, 0));
    assert_int_equal(hst_device_parse(c, "cpu:0"), HST_CPU);
    assert_string_equal(hst_device_name(second), "named:1");
    assert_string_equal(hst_device_backend(second), "named");
    assert_string_equal(hst_device_name(HST_CPU), "cpu");
    assert_int_equal(hst_device_index(second), 1);
    assert_int_equal(hst_device_count(second), 2);
    assert_int_equal(hst_backend_at(0), HST_CPU);
    assert_int_equal(hst_backend_at(-1), HST_DEVICE_NONE);

    const char *malformed[] = {"",         ":1",       "named:",    "named:-1",
                               "named:1x", "named: 1", "named:1:1", "named:99999999999999999999"};
    for (size_t i = 0; i < sizeof malformed / sizeof *malformed; i++) {
        assert_int_equal(hst_device_parse(c, malformed[i]), HST_DEVICE_NONE);
        expect_error(c, HST_ERR_ARGUMENT, "\"name:index\"");
    }
    hst_device_parse(c, "name");
    expect_error(c, HST_ERR_NOT_FOUND, "there is only cpu, named");
}

static void a_device_that_is_not_there_is_refused(void **state) {
    hst_ctx *c = *state;
    hst_device second = toy_device(c, "named", NULL, 0, NULL);
    hst_device_parse(c, "named:2");
    expect_error(c, HST_ERR_INDEX, "there is no named:2, since named has 2 devices");
    hst_device_parse(c, "cpu:256");
    expect_error(c, HST_ERR_INDEX, "cpu has 1 device");
    hst_device_at(c, second, -1);
    expect_error(c, HST_ERR_INDEX, "named:-1");
    hst_to_device(c, VECTOR(c, HST_F32, 1), second + 1);
    expect_error(c, HST_ERR_INDEX, "named:2");
    hst_to_device(c, VECTOR(c, HST_F32, 1), INT32_MAX);
    expect_error(c, HST_ERR_UNSUPPORTED, "there is no device");
    assert_string_equal(hst_device_name(second + 1), "none");
    assert_int_equal(hst_device_count(-7), -1);
    assert_int_equal(hst_cpu_fallback_calls(second + 1, NULL), -1);
}

static void a_bad_table_is_refused_and_leaves_its_name_free(void **state) {
    hst_ctx *c = *state;
    expect_refusal(c, NULL, HST_ERR_ARGUMENT, "backend");
    const char *names[] = {"",  "Toy", "1toy", "to:y", "none", "a_name_of_thirty_two_letters_xxx",
                           NULL};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        hst_backend table = toy_table(names[i]);
        expect_refusal(c, &table, HST_ERR_ARGUMENT, "name");
    }
    hst_backend good = toy_table("refused");
    hst_backend table = toy_table("cpu");
    expect_refusal(c, &table, HST_ERR_EXISTS, "a backend called cpu already");
    table = good;
    table.size = 0;
    expect_refusal(c, &table, HST_ERR_ARGUMENT, "sizeof(hst_backend)");
    table.size = sizeof table + 8;
    expect_refusal(c, &table, HST_ERR_UNSUPPORTED, "too new");
    table = good;
    table.device_count = 0;
    expect_refusal(c, &table, HST_ERR_ARGUMENT, "1 to 256 devices, not 0");
    table = good;
    table.free = NULL;
    expect_refusal(c, &table, HST_ERR_ARGUMENT, "lacks free");
    table = good;
    table.kernel_count = 1;
    expect_refusal(c, &table, HST_ERR_ARGUMENT, "no kernels");
    table = good;
    table.event_free = (void (*)(void *, int64_t, void *))(hst_any_function)abort;
    expect_refusal(c, &table, HST_ERR_ARGUMENT, "has event_free, so it needs stream_new too");

    good.name = "twice";
    assert_int_not_equal(hst_backend_register(c, &good), HST_DEVICE_NONE);
    expect_refusal(c, &good, HST_ERR_EXISTS, "twice already");
}

static void a_kernel_that_does_not_fit_is_refused(void **state) {
    hst_ctx *c = *state;
    const struct {
        hst_kernel kernel;
        hst_status status;
        const char *cause;
    } cases[] = {
        {TOY_KERNEL(TOY_ADD, .run = toy_run), HST_ERR_EXISTS, "two kernels for add.Tensor"},
        {TOY_KERNEL("frob(Tensor self) -> Tensor", .run = toy_run), HST_ERR_NOT_FOUND, "\"frob\""},
        {TOY_KERNEL("mul(Tensor self, Tensor other) -> Tensor", .run = toy_run), HST_ERR_NOT_FOUND,
         "needs an overload"},
        {TOY_KERNEL("neg(Tensr self) -> Tensor", .run = toy_run), HST_ERR_ARGUMENT, "column 5"},
        {TOY_KERNEL(NULL, .run = toy_run), HST_ERR_ARGUMENT, "signature"},
        {TOY_KERNEL("neg(Tensor self) -> Tensor", .run = NULL), HST_ERR_ARGUMENT, "exactly one"},
        {TOY_KERNEL("neg(Tensor self) -> Tensor", .run = toy_run, .boxed = hst_cpu_fallback),
         HST_ERR_ARGUMENT, "exactly one"},
        {TOY_KERNEL("mul.Tensor(Tensor self) -> Tensor", .run = toy_run), HST_ERR_ARGUMENT,
         "other is missing"},
        {TOY_KERNEL("mul.Tensor(Tensor self, Scalar other) -> Tensor", .run = toy_run),
         HST_ERR_ARGUMENT, "other has another type"},
        {TOY_KERNEL("mul.Tensor(Tensor other, Tensor self) -> Tensor", .run = toy_run),
         HST_ERR_ARGUMENT, "out of order"},
        {TOY_KERNEL("neg(Tensor self, int extra=0) -> Tensor", .run = toy_run), HST_ERR_ARGUMENT,
         "extra is not one of its arguments"},
        {TOY_KERNEL("neg(Tensor self) -> (Tensor, Tensor)", .run = toy_run), HST_ERR_ARGUMENT,
         "what it returns differs"},
        {TOY_KERNEL("neg_(Tensor(a!) self) -> Tensor(a!)", .run = toy_run), HST_ERR_ARGUMENT,
         "served by the kernel of neg"},
        {TOY_KERNEL("detach(Tensor(a) self) -> Tensor(a)", .run = toy_run), HST_ERR_ARGUMENT,
         "may be a view"},
        {TOY_KERNEL("where(Tensor condition) -> Tensor[]", .run = toy_run), HST_ERR_ARGUMENT,
         "only a boxed kernel"},
        {TOY_KERNEL("copy_(Tensor(a!) self, Tensor src) -> Tensor(a!)", .run = toy_run),
         HST_ERR_ARGUMENT, "HST_ALL_STRIDED"},
        {{.size = sizeof(hst_kernel) + 8}, HST_ERR_UNSUPPORTED, "too new"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        hst_kernel kernels[] = {TOY_KERNEL(TOY_ADD, .run = toy_run), cases[i].kernel};
        hst_backend table = toy_table("refused");
        table.kernels = kernels;
        table.kernel_count = 2;
        expect_refusal(c, &table, cases[i].status, cases[i].cause);
    }
}

static void an_older_table_with_older_rows_loads(void **state) {
    hst_ctx *c = *state;
    struct {
        uint64_t size;
        const char *signature;
        hst_kernel_function run;
    } rows[] = {{sizeof *rows, TOY_ADD, toy_run},
                {sizeof *rows, "neg(Tensor self) -> Tensor", toy_run}};
    hst_backend table = toy_table("older");
    table.kernels = (const void *)rows;
    table.kernel_count = 2;
    table.size = offsetof(hst_backend, stream_new);
    memset((char *)&table + table.size, 0xff, sizeof table - table.size);
    hst_tensor *x = hst_to_device(c, VECTOR(c, HST_F32, 1, 2), hst_backend_register(c, &table));
    expect_elements(c, hst_neg(c, hst_add(c, x, x)), -2, -4);
}

static void every_kernel_of_the_cpu_can_be_registered(void **state) {
    hst_ctx *c = *state;
    hst_kernel *kernels = test_calloc((size_t)hst_op_count() + 1, sizeof *kernels);
    hst_backend table = toy_table("borrower");
    table.kernels = kernels;
    for (int64_t i = 0; i < hst_op_count(); i++) {
        kernels[table.kernel_count].size = sizeof *kernels;
        hst_status status = hst_cpu_kernel(c, hst_op_at(i), &kernels[table.kernel_count]);
        expect_error(c, status == HST_OK ? HST_OK : HST_ERR_NOT_FOUND, "");
        table.kernel_count += status == HST_OK;
    }
    assert_true(table.kernel_count > 100);
    hst_backend_register(c, &table);
    test_free(kernels);
}

static void borrowed_attention_draws_only_for_dropout(void **state) {
    hst_ctx *c = *state;
    hst_kernel kernel = {.size = sizeof kernel};
    hst_cpu_kernel(c, hst_op_find(c, "_scaled_dot_product_attention"), &kernel);
    kernel.run = toy_run;
    const hst_device devices[] = {HST_CPU, toy_device(c, "attentive", &kernel, 1, NULL)};
    const double chances[] = {0, 1e-12, 0.5};
    hst_scaled_dot_product_attention_options options;
    hst_scaled_dot_product_attention_options_init(&options, sizeof options);
    for (int i = 0; i < 3; i++) {
        options.dropout_p = chances[i];
        hst_tensor *next[2];
        for (int place = 0; place < 2; place++) {
            hst_tensor *x = hst_to_device(c, hst_ones(c, SIZES(1, 2, 4), HST_F32), devices[place]);
            hst_seed(c, 1);
            hst_scaled_dot_product_attention_with(c, x, x, x, &options);
            next[place] = hst_randperm(c, 32);
        }
        expect_ok(c);
        assert_true(same_bits(c, next[0], next[1]));
    }
}

enum {
    RACERS = 4,
    RACED_NAMES = 8,
};

static _Atomic int wins, wrong_sums;

/* Each name is registered by one thread, and used by all as soon as they can find it. */
static void *race(void *unused) {
    hst_ctx *c = hst_ctx_new();
    for (int round = 0; round < RACED_NAMES; round++) {
        char name[24];
        snprintf(name, sizeof name, "raced%d", round);
        hst_backend table = toy_table(name);
        table.kernels = &(hst_kernel)TOY_KERNEL(TOY_ADD, .run = toy_run);
        table.kernel_count = 1;
        wins += hst_backend_register(c, &table) != HST_DEVICE_NONE;
        hst_device device;
        do {
            hst_error_clear(c);
            device = hst_device_parse(c, name);
        } while (device == HST_DEVICE_NONE);
        hst_tensor *x = hst_to_device(c, hst_ones(c, SIZES(1), HST_F32), device);
        wrong_sums += hst_item(c, hst_add(c, x, x)) != 2;
    }
    hst_ctx_free(c);
    return unused;
}

static void threads_register_while_others_dispatch(void **state) {
    (void)state;
    pthread_t threads[RACERS];
    for (int i = 0; i < RACERS; i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, race, NULL), 0);
    }
    for (int i = 0; i < RACERS; i++) {
        pthread_join(threads[i], NULL);
    }
    assert_int_equal(wins, RACED_NAMES);
    assert_int_equal(wrong_sums, 0);
}

/* It fills the registry, so it comes last. */
static void the_registry_says_when_it_is_full(void **state) {
    hst_ctx *c = *state;
    for (int i = 0; i < 64 && hst_ok(c); i++) {
        char name[24];
        snprintf(name, sizeof name, "filler%d", i);
        hst_backend table = toy_table(name);
        hst_backend_register(c, &table);
    }
    expect_error(c, HST_ERR_UNSUPPORTED, "room for 64 backends");
    expect_elements(c, hst_to_device(c, VECTOR(c, HST_F32, 5), hst_backend_at(63)), 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(devices_are_parsed_and_printed),
        CONTEXT_TEST(a_device_that_is_not_there_is_refused),
        CONTEXT_TEST(a_bad_table_is_refused_and_leaves_its_name_free),
        CONTEXT_TEST(a_kernel_that_does_not_fit_is_refused),
        CONTEXT_TEST(an_older_table_with_older_rows_loads),
        CONTEXT_TEST(every_kernel_of_the_cpu_can_be_registered),
        CONTEXT_TEST(borrowed_attention_draws_only_for_dropout),
        CONTEXT_TEST(threads_register_while_others_dispatch),
        CONTEXT_TEST(the_registry_says_when_it_is_full),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    hst_memory_empty_cache();
    return failed;
}
