/* This program links the static library and exports nothing, so the plug-ins can reach the core
 * only through the table that they are passed. */
#include "plugin/functions.h"
#include "support/check.h"

#include <stdlib.h>
#include <unistd.h>

#define TALLY PLUGINS_PATH "/tally.so"
#define INNER PLUGINS_PATH "/inner.so"

/* No function of the library takes this struct, so the record of the ABI does not hold it. */
_Static_assert(offsetof(hst_core, version) == 8 && offsetof(hst_core, find) == 8 + sizeof(void *),
               "released plug-ins look for these fields here");

static void what_is_no_plugin_is_named(void **state) {
    hst_ctx *c = *state;
    hst_plugin_load(c, PLUGINS_PATH "/absent.so");
    expect_error(c, HST_ERR_NOT_FOUND, "absent.so");
    hst_plugin_load(c, "libm.so.6");
    expect_error(c, HST_ERR_NOT_FOUND, "cannot load the plug-in libm.so.6");
    hst_plugin_load(c, PLUGINS_PATH "/stranger.so");
    expect_error(c, HST_ERR_NOT_FOUND, "lacks the function hst_plugin_init");
    hst_plugin_load(c, PLUGINS_PATH);
    expect_error(c, HST_ERR_IO, "cannot load the plug-in");
    hst_plugin_load(c, NULL);
    expect_error(c, HST_ERR_ARGUMENT, "path");
}

static void a_plugin_that_fails_leaves_nothing_and_can_be_loaded_again(void **state) {
    hst_ctx *c = *state;
    setenv("TALLY_LOADS", INNER, 1);
    setenv("TALLY_FAILS", "1", 1);
    hst_plugin_load(c, TALLY);
    expect_error(c, HST_ERR_DEVICE, "tally.so: no driver");
    assert_int_equal(hst_backend_at(1), HST_DEVICE_NONE);
    hst_device_parse(c, "tally");
    expect_error(c, HST_ERR_NOT_FOUND, "there is only cpu");
    hst_device_parse(c, "inner");
    expect_error(c, HST_ERR_NOT_FOUND, "inner");
    hst_op_find(c, "tally::next");
    expect_error(c, HST_ERR_NOT_FOUND, "tally::next");
    expect_elements(c, hst_sign(c, VECTOR(c, HST_F32, 5)), 1);

    unsetenv("TALLY_FAILS");
    assert_int_equal(hst_plugin_load(c, TALLY), HST_OK);
    assert_string_equal(hst_device_name(hst_backend_at(1)), "inner:0");
    assert_string_equal(hst_device_name(hst_backend_at(2)), "tally:0");
}

static void a_plugin_runs_its_kernels_and_the_fallback(void **state) {
    hst_ctx *c = *state;
    hst_plugin_load(c, TALLY);
    hst_device device = hst_device_parse(c, "tally:1");
    hst_tensor *x = hst_to_device(c, VECTOR(c, HST_F32, 1, -2), device);
    expect_elements(c, hst_neg(c, x), 2, -1);
    hst_value next;
    hst_op_call(c, hst_op_find(c, "tally::next"), &(hst_value){HST_KIND_TENSOR, .as.tensor = x}, 1,
                &next, 1);
    expect_elements(c, next.as.tensor, 2, -1);
    expect_elements(c, hst_sign(c, VECTOR(c, HST_F32, 5)), 6);
    int64_t calls = hst_cpu_fallback_calls(device, NULL);
    expect_elements(c, hst_abs(c, x), 1, 2);
    assert_int_equal(hst_cpu_fallback_calls(device, NULL), calls + 1);
}

static void loading_again_by_any_path_does_nothing(void **state) {
    hst_ctx *c = *state;
    hst_plugin_load(c, TALLY);
    hst_device device = hst_device_parse(c, "tally");
    assert_int_equal(chdir(PLUGINS_PATH), 0);
    assert_int_equal(hst_plugin_load(c, "tally.so"), HST_OK);
    assert_int_equal(hst_device_parse(c, "tally"), device);
}

static void the_table_of_functions_is_sorted_and_reaches_generated_ones(void **state) {
    (void)state;
    hst_any_function add = NULL;
    for (size_t i = 1; i < public_function_count; i++) {
        assert_true(strcmp(public_functions[i - 1].name, public_functions[i].name) < 0);
        add = strcmp(public_functions[i].name, "hst_add") ? add : public_functions[i].address;
    }
    assert_true(add == (hst_any_function)hst_add);
}

static void a_plugin_can_supply_a_generator(void **state) {
    hst_ctx *c = *state;
    hst_plugin_load(c, PLUGINS_PATH "/dice.so");
    expect_elements(c, hst_randint(c, 100, SIZES(2)), 42, 42);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(what_is_no_plugin_is_named),
        CONTEXT_TEST(a_plugin_that_fails_leaves_nothing_and_can_be_loaded_again),
        CONTEXT_TEST(a_plugin_runs_its_kernels_and_the_fallback),
        CONTEXT_TEST(loading_again_by_any_path_does_nothing),
        CONTEXT_TEST(a_plugin_can_supply_a_generator),
        cmocka_unit_test(the_table_of_functions_is_sorted_and_reaches_generated_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
