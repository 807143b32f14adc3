/* --profile, as a user meets it. */
#include "support/command.h"
#include "support/files.h"

#include <unistd.h>

static void a_profiled_run_has_the_same_weights_and_leaves_a_table_and_a_trace(void **state) {
    (void)state;
    TRAIN(0, "--max-steps", "3", "--out", "plain");
    TRAIN(0, "--max-steps", "3", "--out", "profiled", "--profile", "--json");
    assert_true(reported("steps") == 3);
    expect_in_file("stderr", "_cross_entropy_backward");
    expect_in_file("stderr", "wrote the trace to profiled/profile.json\n");
    expect_in_file("profiled/profile.json", "\"module\":\"fc1\"");
    assert_true(files_are_equal("plain/model.safetensors", "profiled/model.safetensors"));
}

static void bench_profiles_its_timed_steps(void **state) {
    (void)state;
    RUN(0, "bench", "mlp-tiny", "--steps", "2", "--profile", "--profile-out", "steps.json");
    expect_in_file("stderr", "[step]");
    expect_in_file("steps.json", "\"name\":\"step\"");
    assert_int_not_equal(access("profile.json", F_OK), 0);
}

static void a_bad_path_is_refused_before_any_step(void **state) {
    (void)state;
    TRAIN(1, "--profile", "--profile-out", "missing/trace.json");
    expect_in_file("stderr", "missing/trace.json");
    assert_false(file_has("stderr", "training"));
    TRAIN(2, "--profile-out", "trace.json");
}

static void a_trace_replaces_only_a_trace(void **state) {
    (void)state;
    TRAIN(1, "--out", "run", "--profile", "--profile-out", "run/model.safetensors");
    expect_in_file("stderr", "run/model.safetensors is a name for weights");

    file_write("notes.json", "{}", 2);
    TRAIN(1, "--profile", "--profile-out", "notes.json");
    expect_in_file("stderr", "notes.json is no trace");
    assert_false(file_has("notes.json", "traceEvents"));

    RUN(0, "bench", "mlp-tiny", "--steps", "1", "--profile");
    RUN(0, "bench", "mlp-tiny", "--steps", "1", "--profile");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        command_test(a_profiled_run_has_the_same_weights_and_leaves_a_table_and_a_trace),
        command_test(bench_profiles_its_timed_steps),
        command_test(a_bad_path_is_refused_before_any_step),
        command_test(a_trace_replaces_only_a_trace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
