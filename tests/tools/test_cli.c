/* Runs the command as a user would, on a small data set in which each class lights one row. */
#include "support/files.h"

#include <fcntl.h>
#include <jansson.h>
#include <math.h>
#include <setjmp.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

enum {
    CLASSES = 4,
    WIDTH = 6,
    TRAIN_COUNT = 100,
    TEST_COUNT = 300, /* more than one batch of the evaluation */
};

/* What the last run printed. */
static struct contents out;
static struct contents err;

/* The last `mislabelled` examples get a wrong label. */
static void write_split(const char *images_path, const char *labels_path, uint32_t count,
                        uint32_t mislabelled) {
    uint8_t images[TEST_COUNT][CLASSES][WIDTH];
    uint8_t labels[TEST_COUNT];
    uint32_t noise = count;
    for (uint32_t i = 0; i < count; i++) {
        labels[i] = (uint8_t)((i + (i >= count - mislabelled)) % CLASSES);
        for (uint32_t row = 0; row < CLASSES; row++) {
            for (int column = 0; column < WIDTH; column++) {
                noise = noise * 1664525 + 1013904223;
                images[i][row][column] = (uint8_t)((noise >> 26) + (row == i % CLASSES ? 192 : 0));
            }
        }
    }
    file_write_idx(images_path, (uint32_t[]){count, CLASSES, WIDTH}, 3, (uint8_t *)images);
    file_write_idx(labels_path, &count, 1, labels);
}

static int set_up(void **state) {
    if (scratch_enter(state) != 0) {
        return -1;
    }
    write_split("train-images-idx3-ubyte.gz", "train-labels-idx1-ubyte.gz", TRAIN_COUNT, 0);
    write_split("t10k-images-idx3-ubyte", "t10k-labels-idx1-ubyte", TEST_COUNT, TEST_COUNT / 10);
    return 0;
}

static void run_words(int expected_status, char **words) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int flags = O_WRONLY | O_CREAT | O_TRUNC;
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "stdout", flags, 0666);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "stderr", flags, 0666);
    pid_t child = 0;
    assert_int_equal(posix_spawn(&child, words[0], &actions, NULL, words, environ), 0);
    posix_spawn_file_actions_destroy(&actions);
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);

    free(out.data);
    free(err.data);
    out = file_read("stdout");
    err = file_read("stderr");
    /* A sanitizer exits with 1, as a run that fails on purpose does. */
    if (!WIFEXITED(status) || WEXITSTATUS(status) != expected_status ||
        strstr(err.data, "Sanitizer") || strstr(err.data, "runtime error")) {
        fail_msg("expected exit status %d, got wait status %#x:\n%s", expected_status, status,
                 err.data);
    }
}

#define RUN(status, ...) run_words(status, (char *[]){HALFSTEP_PATH, __VA_ARGS__, NULL})
#define TRAIN(status, ...) RUN(status, "train", "--model", "mlp-tiny", "--data", ".", __VA_ARGS__)

static void expect_text(struct contents stream, const char *text) {
    if (!strstr(stream.data, text)) {
        fail_msg("expected \"%s\" in:\n%s", text, stream.data);
    }
}

/* Standard output must be one JSON object and nothing else. NaN stands for null. */
static double reported(const char *key) {
    json_t *report = json_loads(out.data, JSON_REJECT_DUPLICATES, NULL);
    json_t *value = json_object_get(report, key);
    if (!json_is_number(value) && !json_is_null(value)) {
        fail_msg("expected a number \"%s\" in: %s", key, out.data);
    }
    double number = json_is_null(value) ? NAN : json_number_value(value);
    json_decref(report);
    return number;
}

static bool files_are_equal(const char *left_path, const char *right_path) {
    struct contents left = file_read(left_path);
    struct contents right = file_read(right_path);
    bool equal = left.size == right.size && memcmp(left.data, right.data, left.size) == 0;
    free(left.data);
    free(right.data);
    return equal;
}

static void every_precision_learns_all_that_can_be_learnt(void **state) {
    (void)state;
    char *precisions[] = {"f32", "f16", "bf16"};
    for (int i = 0; i < 3; i++) {
        TRAIN(0, "--precision", precisions[i], "--epochs=6", "--batch-size=8", "--lr=1e-2",
              "--json");
        assert_true(reported("steps") == 6 * 13);
        assert_true(reported("skipped_steps") < 5);
        assert_true(reported("loss") < 0.05);
        assert_true(reported("seconds") > 0);
        assert_true(reported("test_accuracy") == 0.9);
        assert_int_equal(strstr(err.data, "scale") != NULL, strcmp(precisions[i], "f16") == 0);
        expect_text(err, "step 78/78");
        assert_null(strpbrk(err.data, "\r\033"));
    }
}

static void epochs_and_max_steps_plan_the_run(void **state) {
    (void)state;
    TRAIN(0, "--json");
    assert_true(reported("steps") == 3);
    TRAIN(0, "--json", "--max-steps", "7");
    assert_true(reported("steps") == 7);
    TRAIN(0, "--json", "--max-steps", "7", "--epochs", "2");
    assert_true(reported("steps") == 2);
    TRAIN(0, "--json", "--max-steps", "7", "--epochs", "2", "--batch-size", "10");
    assert_true(reported("steps") == 7);
}

static void a_seed_gives_the_same_bytes_on_any_threads(void **state) {
    (void)state;
    TRAIN(0, "--model=mlp", "--seed=5", "--threads=1", "--out", "one");
    TRAIN(0, "--model=mlp", "--seed=5", "--threads=2", "--out", "deep/two $x;%s/");
    assert_true(files_are_equal("one/model.safetensors", "deep/two $x;%s/model.safetensors"));
    TRAIN(0, "--model=mlp", "--seed=6", "--threads=1", "--out", "one");
    assert_false(files_are_equal("one/model.safetensors", "deep/two $x;%s/model.safetensors"));
    assert_int_equal(folder_entry_count("one"), 1);

    struct contents file = file_read("one/model.safetensors");
    struct contents header = {file.data + 8, file.size - 8};
    expect_text(header, "\"fc1.weight\":{\"dtype\":\"F32\",\"shape\":[1024,24]");
    expect_text(header, "\"fc3.bias\":{\"dtype\":\"F32\",\"shape\":[4]");
    free(file.data);
}

static void the_cnn_learns_and_saves_statistics_that_testing_left_alone(void **state) {
    (void)state;
    TRAIN(0, "--model=cnn", "--epochs=4", "--batch-size=8", "--json", "--out", "run");
    assert_true(reported("test_accuracy") == 0.9);

    struct contents file = file_read("run/model.safetensors");
    int64_t header_size, batches;
    json_int_t offset;
    memcpy(&header_size, file.data, sizeof header_size);
    json_t *header = json_loadb(file.data + 8, header_size, 0, NULL);
    assert_int_equal(
        json_unpack(header, "{s{s[I]}}", "norm4.num_batches_tracked", "data_offsets", &offset), 0);
    memcpy(&batches, file.data + 8 + header_size + offset, sizeof batches);
    assert_true((double)batches == reported("steps"));
    json_decref(header);
    free(file.data);
}

static void a_run_that_diverges_fails_with_valid_json_and_saves_nothing(void **state) {
    (void)state;
    TRAIN(1, "--lr=1e30", "--max-steps=500", "--json", "--out=run");
    expect_text(err, "the gradient scaler is stuck");
    assert_true(isnan(reported("loss")));
    assert_true(reported("steps") < 100 && reported("skipped_steps") >= 50);

    TRAIN(1, "--lr=1e30", "--max-steps=500", "--precision=bf16", "--out=run");
    expect_text(err, "training is stuck");
    TRAIN(1, "--lr=1e30", "--max-steps=5", "--out=run");
    expect_text(err, "diverged");
    assert_int_equal(folder_entry_count("run"), 0);
}

static void mistakes_on_the_command_line_are_named(void **state) {
    (void)state;
    static const struct {
        char *words[3];
        const char *message;
    } mistakes[] = {
        {{NULL}, "Usage: halfstep COMMAND"},
        {{"trian"}, "unknown command 'trian'; did you mean train?"},
        {{"train", "--epoch=2"}, "unknown flag '--epoch'; did you mean --epochs?"},
        {{"train", "--batch", "8"}, "did you mean --batch-size?"},
        {{"train", "--zebra"}, "unknown flag '--zebra'\n"},
        {{"train", "mlp"}, "unexpected argument 'mlp'"},
        {{"train", "--precision", "fp16"}, "f32, f16 or bf16, not 'fp16'; did you mean f16?"},
        {{"train", "--epochs", "0"}, "--epochs takes a whole number of 1 or more, not '0'"},
        {{"train", "--epochs", "2.5"}, "not '2.5'"},
        {{"train", "--seed", "99999999999999999999"}, "--seed takes at most"},
        {{"train", "--lr", "nan"}, "--lr takes a number above 0, not 'nan'"},
        {{"train", "--lr", "-1"}, "not '-1'"},
        {{"train", "--lr"}, "--lr needs a value"},
        {{"train", "--out="}, "--out needs a value"},
        {{"train", "--out", "--json"}, "--out needs a value"},
        {{"train", "--json=yes"}, "--json takes no value"},
        {{"bench"}, "WORKLOAD is missing"},
        {{"bench", "mpl"}, "did you mean mlp?"},
    };
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        RUN(2, mistakes[i].words[0], mistakes[i].words[1], mistakes[i].words[2]);
        expect_text(err, mistakes[i].message);
        assert_string_equal(out.data, "");
    }
}

static void bad_files_stop_the_run_before_it_trains(void **state) {
    (void)state;
    TRAIN(1, "--out", "t10k-labels-idx1-ubyte");
    expect_text(err, "t10k-labels-idx1-ubyte/model.safetensors: Not a directory");
    assert_null(strstr(err.data, "loss"));

    TRAIN(1, "--data", "absent");
    expect_text(err, "absent: No such file");
    file_shorten("train-images-idx3-ubyte.gz", 100);
    TRAIN(1, "--json");
    expect_text(err, "train-images-idx3-ubyte.gz is truncated");
    assert_string_equal(out.data, "");
}

static void bench_reports_its_steps_and_their_work(void **state) {
    (void)state;
    RUN(0, "bench", "mlp-tiny", "--steps", "30", "--threads", "1", "--json");
    assert_true(reported("steps") == 30);
    assert_true(reported("threads") == 1);
    assert_true(reported("loss") > 0 && reported("loss") < 3);
    assert_true(reported("peak_resident_mb") > 0);
    double flops = 2.0 * 32 * (2 * 784 * 64 + 3 * 64 * 64 + 3 * 64 * 10);
    assert_true(fabs(reported("gflops") * reported("step_ms") * 1e6 / flops - 1) < 1e-6);
}

static void help_info_and_ops_describe_the_program(void **state) {
    (void)state;
    RUN(0, "--help");
    expect_text(out, "bench");
    RUN(0, "train", "--epochs", "--help");
    expect_text(out, "f32, f16 or bf16 (default: f16)");
    RUN(0, "--version");
    expect_text(out, "halfstep 0.");
    RUN(0, "info");
    expect_text(out, "portable");

    RUN(0, "ops", "line");
    expect_text(out, "linear(Tensor input, Tensor weight, Tensor? bias=None) -> Tensor");
    expect_text(out, "autocast: low");
    assert_null(strstr(out.data, "relu("));
    RUN(0, "ops", "re?u");
    expect_text(out, "relu(Tensor self)");
    RUN(1, "ops", "rleu");
    expect_text(err, "no op matches 'rleu'; did you mean relu?");
}

#define command_test(test) cmocka_unit_test_setup_teardown(test, set_up, scratch_leave)

int main(void) {
    const struct CMUnitTest tests[] = {
        command_test(every_precision_learns_all_that_can_be_learnt),
        command_test(epochs_and_max_steps_plan_the_run),
        command_test(a_seed_gives_the_same_bytes_on_any_threads),
        command_test(the_cnn_learns_and_saves_statistics_that_testing_left_alone),
        command_test(a_run_that_diverges_fails_with_valid_json_and_saves_nothing),
        command_test(mistakes_on_the_command_line_are_named),
        command_test(bad_files_stop_the_run_before_it_trains),
        command_test(bench_reports_its_steps_and_their_work),
        command_test(help_info_and_ops_describe_the_program),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
