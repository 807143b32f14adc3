/* Runs the example of defined ops, which checks its own results. */
#include "support/check.h"
#include "support/programs.h"

static void the_example_gets_to_its_last_check(void **state) {
    (void)state;
    RUN_EXAMPLE(0, "custom_op", NULL);
    expect_in_file("stdout", "calls that the override saw");
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(the_example_gets_to_its_last_check)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
