/* Runs the example of a supplied generator, which checks its own results. */
#include "support/check.h"
#include "support/programs.h"

static void the_example_passes_its_checks_down_to_the_last(void **state) {
    (void)state;
    RUN_EXAMPLE(0, "custom_generator", NULL);
    expect_in_file("stdout", "ok: random_ gives 42");
    expect_in_file("stdout", "ok: a saved state repeats the first");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(the_example_passes_its_checks_down_to_the_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
