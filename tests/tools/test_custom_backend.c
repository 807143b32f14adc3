/* The example checks its own results. */
#include "support/check.h"
#include "support/programs.h"

static void the_example_passes_its_checks(void **state) {
    (void)state;
    RUN_EXAMPLE(0, "custom_backend", NULL);
    expect_in_file("stdout", "ok: add runs on toy:1");
    expect_in_file("stdout", "the device toy:1 has no kernel for mul.Tensor");
    expect_in_file("stdout", "ok: the gradient");
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(the_example_passes_its_checks)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
