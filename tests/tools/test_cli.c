/* Runs the command as a user would. test_runs.c stops and resumes it. */
#include "support/check.h"
#include "support/command.h"

#include <jansson.h>
#include <math.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static void every_precision_learns_all_that_can_be_learnt(void **state) {
    (void)state;
    static const struct {
        char *words[2];
        const char *banner;
    } modes[] = {
        {{"--precision=f32"}, "in f32 on"},
        {{"--precision=f16"}, "in f16 on"},
        {{"--precision=bf16"}, "in bf16 on"},
        {{"--precision=f16", "--level=O2"}, "in f16 at O2 on"},
        {{"--precision=bf16", "--level=O2"}, "in bf16 at O2 on"},
        {{"--compact"}, "in compact bf16 on"},
    };
    for (size_t i = 0; i < sizeof modes / sizeof *modes; i++) {
        TRAIN(0, "--epochs=6", "--batch-size=8", "--lr=1e-2", "--json", modes[i].words[0],
              modes[i].words[1]);
        expect_in_file("stderr", modes[i].banner);
        assert_true(reported("steps") == 6 * 13);
        assert_true(reported("skipped_steps") < 5);
        assert_true(reported("loss") < 0.05);
        assert_true(reported("seconds") > 0);
        assert_true(reported("test_accuracy") == 0.9);
        assert_int_equal(file_has("stderr", "scale"), strstr(modes[i].banner, " f16") != NULL);
        expect_in_file("stderr", "step 78/78");
        assert_false(file_has("stderr", "\r") || file_has("stderr", "\033"));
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
    TRAIN(0, "--model=mlp", "--seed=6", "--threads=1", "--out", "one", "--overwrite");
    assert_false(files_are_equal("one/model.safetensors", "deep/two $x;%s/model.safetensors"));
    assert_int_equal(folder_entry_count("one"), 3);

    struct contents file = file_read("one/model.safetensors");
    const char *header = file.data + 8;
    assert_non_null(strstr(header, "\"fc1.weight\":{\"dtype\":\"F32\",\"shape\":[1024,24]"));
    assert_non_null(strstr(header, "\"fc3.bias\":{\"dtype\":\"F32\",\"shape\":[4]"));
    free(file.data);
}

/* Whether fc1.weight, which must be saved as f32, would come through `dtype` unchanged. */
static bool saved_weight_fits(hst_dtype dtype) {
    hst_ctx *c = hst_ctx_new();
    hst_tensor *weight =
        hst_safetensors_tensor(c, hst_safetensors_open(c, "run/model.safetensors"), "fc1.weight");
    assert_int_equal(hst_tensor_dtype(c, weight), HST_F32);
    bool fits = same_bits(c, weight, hst_to(c, hst_to(c, weight, dtype), HST_F32));
    hst_ctx_free(c);
    return fits;
}

static void o2_saves_its_masters_and_compact_mode_has_none(void **state) {
    (void)state;
    TRAIN(0, "--level=O2", "--precision=bf16", "--out=run");
    assert_false(saved_weight_fits(HST_BF16));
    TRAIN(0, "--compact", "--out=run", "--overwrite");
    assert_true(saved_weight_fits(HST_BF16));
}

/* How many lines of standard error match `pattern`. */
static int count_lines(const char *pattern) {
    struct contents err = file_read("stderr");
    regex_t regex;
    assert_int_equal(regcomp(&regex, pattern, REG_EXTENDED | REG_NOSUB), 0);
    int count = 0;
    for (char *rest = err.data; rest;) {
        count += regexec(&regex, strsep(&rest, "\n"), 0, NULL, 0) == 0;
    }
    regfree(&regex);
    free(err.data);
    return count;
}

static void the_trace_shows_what_levels_and_policies_do_in_the_first_step(void **state) {
    (void)state;
    TRAIN(0, "--json");
    double loss = reported("loss");
    TRAIN(0, "--json", "--trace");
    assert_true(reported("loss") == loss);
    assert_int_equal(count_lines("^forward +fc[23] +linear +f16 f32 f32 +f16 +f16$"), 2);
    assert_int_equal(count_lines("^forward .* cross_entropy .* f32 +f32$"), 1);
    assert_true(count_lines("^backward of linear +fc1 ") > 0);

    TRAIN(0, "--trace", "--level=O2");
    assert_int_equal(count_lines("^forward +fc[23] +linear +f16 f16 f16 +f16 +f16$"), 2);

    const char policy[] = "{\"version\": 1, \"level\": \"O2\", "
                          "\"rules\": [{\"modules\": \"fc2\", \"deny\": [\"linear\"]}]}";
    file_write("policy.json", policy, strlen(policy));
    TRAIN(0, "--trace", "--policy=policy.json");
    expect_in_file("stderr", "in f16 at O2 on");
    assert_int_equal(count_lines("^forward +fc2 +linear .* f32 +f32$"), 1);
    assert_int_equal(count_lines("^forward +fc[13] +linear +f32 f16 f16 +f16 +f16$"), 2);
    TRAIN(0, "--trace", "--policy=policy.json", "--level=O1");
    assert_int_equal(count_lines("^forward +fc2 +linear +f16 f32 f32 +f32 +f32$"), 1);
    assert_false(file_has("stderr", "warning"));

    const char idle[] = "{\"version\": 1, \"rules\": "
                        "[{\"modules\": \"conv*\", \"deny\": [\"linear\", \"relu\"]}]}";
    file_write("policy.json", idle, strlen(idle));
    TRAIN(0, "--policy=policy.json");
    assert_int_equal(count_lines("warning: the policy's pattern .conv.. matches no module"), 1);
}

/* Adam undoes any scaling of its gradients, until they sink below its eps of 1e-8. */
static void clipping_acts_on_the_unscaled_gradients(void **state) {
    (void)state;
    TRAIN(0, "--batch-size=8", "--lr=1e-2", "--json");
    double loss = reported("loss");
    TRAIN(0, "--batch-size=8", "--lr=1e-2", "--json", "--clip-norm=100");
    assert_true(reported("loss") == loss && loss < 0.1);
    TRAIN(0, "--batch-size=8", "--lr=1e-2", "--json", "--clip-norm=0");
    assert_true(reported("loss") == loss);
    TRAIN(0, "--batch-size=8", "--lr=1e-2", "--json", "--clip-norm=1e-12");
    assert_true(reported("loss") > 1);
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
    expect_in_file("stderr", "the gradient scaler is stuck");
    assert_true(isnan(reported("loss")));
    assert_true(reported("steps") < 100 && reported("skipped_steps") >= 50);

    TRAIN(1, "--lr=1e30", "--max-steps=500", "--precision=bf16", "--out=run");
    expect_in_file("stderr", "training is stuck");
    TRAIN(1, "--lr=1e30", "--max-steps=5", "--out=run");
    expect_in_file("stderr", "diverged");
    assert_int_equal(folder_entry_count("run"), 2); /* the doctor's */
}

static void mistakes_on_the_command_line_are_named(void **state) {
    (void)state;
    static const struct {
        char *words[4];
        const char *message;
    } mistakes[] = {
        {{NULL}, "Usage: halfstep COMMAND"},
        {{"trian"}, "unknown command 'trian'; did you mean train?"},
        {{"train", "--epoch=2"}, "unknown flag '--epoch'; did you mean --epochs?"},
        {{"train", "--batch", "8"}, "did you mean --batch-size?"},
        {{"train", "--zebra"}, "unknown flag '--zebra' (see 'halfstep train --help')\n"},
        {{"train", "--a\nb"}, "unknown flag '--a\\x0ab'"},
        {{"help", "trian"}, "did you mean train?"},
        {{"train", "--", "--json"}, "unexpected argument '--json'"},
        {{"train", "--device-options=fast"}, "takes NAME=INTEGER"},
        {{"eval", "--model=absent"}, "--data is required"},
        {{"finetune", "--data=absent"}, "--model is required"},
        {{"generate"}, "--model is required"},
        {{"tokenize", "--model=absent"}, "FILE is required"},
        {{"bench", "mlp", "--steps=1", "--seconds=1"}, "--seconds or --steps, not both"},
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
        {{"train", "--level", "O3"}, "--level takes O1 or O2, not 'O3'"},
        {{"train", "--level=O2", "--precision=f32"}, "it needs --precision f16 or bf16"},
        {{"train", "--policy=p.json", "--precision=f32"}, "--policy steers autocast"},
        {{"train", "--compact", "--precision=f16"},
         "--compact trains in bf16, not in --precision f16"},
        {{"train", "--compact", "--level=O1"}, "--level O1 keeps f32 ones"},
        {{"train", "--clip-norm=-1"}, "--clip-norm takes a number of 0 or more"},
        {{"train", "--resume"}, "--resume needs --out"},
        {{"train", "--overwrite"}, "--overwrite needs --out"},
        {{"train", "--stop-after=5"}, "--stop-after needs --out"},
        {{"train", "--save-every=5"}, "--save-every needs --out"},
        {{"train", "--out=run", "--resume", "--overwrite"}, "--resume or --overwrite, not both"},
        {{"train", "--out=run", "--save-every=5", "--save-seconds=5"}, "not both"},
        {{"bench", "mlp", "--compact", "--precision=f32"}, "--compact trains in bf16"},
        {{"bench", "mlp", "--seq-len=8"}, "--seq-len is for text"},
        {{"bench"}, "WORKLOAD is required; name mlp, "},
        {{"bench", "mpl"}, "did you mean mlp?"},
    };
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        RUN(2, mistakes[i].words[0], mistakes[i].words[1], mistakes[i].words[2],
            mistakes[i].words[3]);
        expect_in_file("stderr", mistakes[i].message);
        assert_true(i == 0 || count_lines(".") == 1);
        assert_true(files_are_equal("stdout", "/dev/null"));
    }
}

static void bad_files_stop_the_run_before_it_trains(void **state) {
    (void)state;
    TRAIN(1, "--out", "t10k-labels-idx1-ubyte");
    expect_in_file("stderr", "t10k-labels-idx1-ubyte: Not a directory");
    assert_false(file_has("stderr", "loss"));

    assert_int_equal(mkdir("run", 0777) | mkdir("run/model.safetensors", 0777), 0);
    TRAIN(1, "--out=run", "--overwrite");
    expect_in_file("stderr", "cannot write run/model.safetensors");
    assert_false(file_has("stderr", "loss"));

    const char policy[] = "{\"version\": 1, \"deny\": [\"liner\"]}";
    file_write("policy.json", policy, strlen(policy));
    TRAIN(1, "--policy=policy.json");
    assert_true(file_has("stderr", "policy.json") && file_has("stderr", "did you mean linear?"));

    TRAIN(1, "--data", "absent");
    expect_in_file("stderr", "absent: No such file");
    file_shorten("train-images-idx3-ubyte.gz", 100);
    TRAIN(1, "--json");
    expect_in_file("stderr", "train-images-idx3-ubyte.gz is truncated");
    assert_true(files_are_equal("stdout", "/dev/null"));
}

static void bench_reports_its_steps_and_their_work(void **state) {
    (void)state;
    RUN(0, "bench", "mlp-tiny", "--steps", "30", "--threads", "1", "--json");
    assert_true(reported("steps") == 30);
    assert_true(reported("threads") == 1);
    assert_true(reported("loss") > 0 && reported("loss") < 3);
    assert_true(reported("peak_resident_bytes") > 1e6);
    double flops = 2.0 * 32 * (2 * 784 * 64 + 3 * 64 * 64 + 3 * 64 * 10);
    assert_true(fabs(reported("gflops") * reported("step_seconds") * 1e9 / flops - 1) < 1e-6);

    RUN(0, "bench", "mlp-tiny", "--steps=3", "--level=O2", "--json");
    expect_in_file("stdout", "\"precision\": \"f16\", \"level\": \"O2\", \"compact\": false");
    RUN(0, "bench", "mlp-tiny", "--steps=3", "--compact");
    expect_in_file("stdout", "mlp-tiny in compact bf16");
}

static void bench_sizes_a_gpt_as_it_is_told(void **state) {
    (void)state;
    RUN(0, "bench", "gpt-small", "--batch-size=2", "--seq-len=3", "--warmup=0", "--steps=1",
        "--json");
    /* A fresh model gives each of its 256 tokens about the same chance. */
    assert_true(fabs(reported("loss") - log(256)) < 0.5);
    double weights = 4 * 12 * 256 * 256 + 256 * 256, pairs = 1 + 2 + 3;
    double flops = 2 * 6 * (3 * weights + 4 * 2 * 256 * pairs);
    assert_true(fabs(reported("gflops") * reported("step_seconds") * 1e9 / flops - 1) < 1e-6);
}

static void results_keep_their_keys(void **state) {
    (void)state;
    TRAIN(0, "--json", "--out=run");
    expect_keys("precision level compact device fallback_calls model ranks steps planned_steps "
                "skipped_steps loss seconds test_loss test_accuracy");
    RUN(0, "eval", "--model=run", "--data=.", "--json");
    expect_keys("precision device model seconds examples loss test_accuracy");
    RUN(0, "bench", "mlp-tiny", "--steps=1", "--json");
    expect_keys("precision level compact device fallback_calls workload isa threads steps "
                "skipped_steps loss seconds step_seconds gflops peak_resident_bytes "
                "resident_growth_bytes");
}

static void help_info_and_ops_describe_the_program(void **state) {
    (void)state;
    RUN(0, "--help");
    expect_in_file("stdout", "bench");
    RUN(0, "train", "--epochs", "--help");
    expect_in_file("stdout", "--precision f32|f16|bf16");
    assert_int_equal(rename("stdout", "help"), 0);
    RUN(0, "help", "train");
    assert_true(files_are_equal("stdout", "help"));
    RUN(0, "eval", "--version");
    expect_in_file("stdout", "halfstep 0.");
    RUN(0, "--version");
    expect_in_file("stdout", "halfstep 0.");
    RUN(0, "info");
    hst_ctx *c = hst_ctx_new();
    expect_in_file("stdout", hst_cpu_isa(c));
    hst_ctx_free(c);

    RUN(0, "ops", "line");
    expect_in_file("stdout", "linear(Tensor input, Tensor weight, Tensor? bias=None) -> Tensor");
    expect_in_file("stdout", "autocast: low");
    assert_false(file_has("stdout", "relu("));
    RUN(0, "ops", "re?u");
    expect_in_file("stdout", "relu(Tensor self)");
    RUN(1, "ops", "rleu");
    expect_in_file("stderr", "no op matches 'rleu'; did you mean relu?");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        command_test(every_precision_learns_all_that_can_be_learnt),
        command_test(epochs_and_max_steps_plan_the_run),
        command_test(a_seed_gives_the_same_bytes_on_any_threads),
        command_test(o2_saves_its_masters_and_compact_mode_has_none),
        command_test(the_trace_shows_what_levels_and_policies_do_in_the_first_step),
        command_test(clipping_acts_on_the_unscaled_gradients),
        command_test(the_cnn_learns_and_saves_statistics_that_testing_left_alone),
        command_test(a_run_that_diverges_fails_with_valid_json_and_saves_nothing),
        command_test(mistakes_on_the_command_line_are_named),
        command_test(bad_files_stop_the_run_before_it_trains),
        command_test(bench_reports_its_steps_and_their_work),
        command_test(bench_sizes_a_gpt_as_it_is_told),
        command_test(results_keep_their_keys),
        command_test(help_info_and_ops_describe_the_program),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
