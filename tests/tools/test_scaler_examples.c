/* Runs the scaler's examples, each of which checks its own result. */
#include "support/check.h"
#include "support/programs.h"

static void a_model_whose_gradients_underflow_learns_only_with_the_scaler(void **state) {
    (void)state;
    RUN_EXAMPLE(0, "underflow", NULL);
    expect_in_file("stdout", "without a scaler: 100.000%");
}

/* The first gradients are about 4, which overflows f16 at the scales down to 16384. */
static void a_trainer_with_its_own_buffers_gets_past_its_overflows(void **state) {
    (void)state;
    RUN_EXAMPLE(0, "own_buffers", NULL);
    expect_in_file("stdout", "3 steps overflowed, and the scale is 8192");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_model_whose_gradients_underflow_learns_only_with_the_scaler),
        scratch_test(a_trainer_with_its_own_buffers_gets_past_its_overflows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
