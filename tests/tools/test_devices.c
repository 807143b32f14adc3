/* The command and the conformance tests, pointed at the backends of plug-ins. */
#include "support/command.h"

#include <unistd.h>

#define ON(device) "--plugin", ASYNC_DEVICE_PATH, "--device", device
#define CONFORM(status, ...) \
    program_run(status, (char *[]){TEST_OPS_PATH, "--plugin", RELU_DEVICES_PATH, __VA_ARGS__, NULL})

static void training_on_a_device_gives_the_weights_of_the_cpu(void **state) {
    (void)state;
    TRAIN(0, "--max-steps", "12", "--out", "cpu", "--json");
    double accuracy = reported("test_accuracy");
    TRAIN(0, "--max-steps", "12", "--out", "async", "--json", ON("async:1"));
    assert_true(files_are_equal("cpu/model.safetensors", "async/model.safetensors"));
    assert_true(reported("test_accuracy") == accuracy);
    assert_true(reported("fallback_calls") == 0);
    expect_in_file("stdout", "\"async:1\"");
    assert_false(file_has("stderr", "warning"));
}

static void the_fallback_is_counted_and_warned_of(void **state) {
    (void)state;
    TRAIN(0, "--max-steps", "2", "--json", ON("async_bare"));
    assert_true(reported("fallback_calls") > 0);
    expect_in_file("stderr", "of its calls ran on the CPU");
}

static void a_run_resumes_on_another_device(void **state) {
    (void)state;
    TRAIN(0, "--max-steps", "12", "--level", "O2", "--out", "whole");
    TRAIN(0, "--max-steps", "12", "--level", "O2", "--out", "parts", "--stop-after", "4",
          ON("async"));
    expect_in_file("stderr", "--resume --out parts --device async --plugin ");
    RUN(0, "train", "--resume", "--out", "parts", "--stop-after", "8");
    expect_in_file("stderr", "the run was saved on async and goes on with");
    RUN(0, "train", "--resume", "--out", "parts", ON("async:1"));
    expect_in_file("stderr", " --device async:1 --plugin " ASYNC_DEVICE_PATH "\n");
    expect_in_file("stderr", " eval --model parts --data ");
    assert_true(files_are_equal("whole/model.safetensors", "parts/model.safetensors"));
}

static void bench_and_info_know_of_devices(void **state) {
    (void)state;
    RUN(0, "bench", "mlp-tiny", "--steps", "2", "--json");
    double loss = reported("loss");
    RUN(0, "bench", "mlp-tiny", "--steps", "2", "--json", ON("async"));
    assert_true(reported("loss") == loss);
    expect_in_file("stdout", "\"async:0\"");

    RUN(0, "info");
    expect_in_file("stdout", "devices           cpu");
    RUN(0, "info", "--plugin", ASYNC_DEVICE_PATH);
    expect_in_file("stdout", "cpu async:0 async:1");
}

static void a_device_that_cannot_serve_is_refused_by_name(void **state) {
    (void)state;
    TRAIN(1, "--device", "async", "--out", "run");
    expect_in_file("stderr", "async");
    assert_int_equal(access("run", F_OK), -1);
    TRAIN(1, ON("async:2"));
    expect_in_file("stderr", "async:2");
    RUN(1, "bench", "mlp-tiny", "--plugin", "missing.so");
    expect_in_file("stderr", "missing.so");
    RUN(1, "ops", "--plugin", "missing.so");
    expect_in_file("stderr", "missing.so");
    RUN(1, "info", "--plugin", "missing.so");
    expect_in_file("stderr", "missing.so");
    TRAIN(1, "--plugin", RELU_DEVICES_PATH, "--device", "sound");
    expect_in_file("stderr", "has no kernel for");
}

static void conformance_lists_what_a_backend_lacks(void **state) {
    (void)state;
    CONFORM(0, "--device", "sound", "--skip-missing", "--quick");
    expect_in_file("stdout", "[       OK ] relu\n");
    expect_in_file("stdout", "[  SKIPPED ] mm\n");
    expect_in_file("stdout", "has no kernel for _relu_backward");
    expect_in_file("stdout", "this kernel takes only f32");

    CONFORM(1, "--device", "sound", "mm");
    expect_in_file("stderr", "has no kernel for mm");
    CONFORM(2, "--device", "absent");
    expect_in_file("stderr", "absent");
}

static void conformance_catches_a_wrong_kernel(void **state) {
    (void)state;
    CONFORM(1, "--device", "faulty", "--skip-missing", "relu");
    expect_in_file("stderr", "relu(x[3,37]) in f32, row-major, with specials: element");
    expect_in_file("stderr", "is 0, not nan");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        command_test(training_on_a_device_gives_the_weights_of_the_cpu),
        command_test(the_fallback_is_counted_and_warned_of),
        command_test(a_run_resumes_on_another_device),
        command_test(bench_and_info_know_of_devices),
        command_test(a_device_that_cannot_serve_is_refused_by_name),
        command_test(conformance_lists_what_a_backend_lacks),
        command_test(conformance_catches_a_wrong_kernel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
