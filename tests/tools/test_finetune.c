/* `halfstep finetune` and hst_finetune(), on small random models. */
#include "support/check.h"
#include "support/command.h"
#include "support/models.h"

#include "base/compiler.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define TUNE(status, ...) \
    RUN(status, "finetune", "--data=notes.txt", "--seq-len=16", "--lr=1e-2", "--json", __VA_ARGS__)
#define GPT2 "--model=gpt2", "--max-steps=12"
#define LLAMA "--model=llama", "--max-steps=12"

static int set_up(void **state) {
    int status = scratch_enter(state);
    write_small_gpt2("gpt2");
    write_small_llama("llama");
    FILE *notes = fopen("notes.txt", "w");
    for (int i = 0; i < 40; i++) {
        fprintf(notes, "the cat sat in a hat, %d\n", i % 3);
    }
    return fclose(notes) || status;
}

static int count_in_file(const char *path, const char *text) {
    struct contents contents = file_read(path);
    int count = 0;
    for (const char *at = contents.data; (at = strstr(at, text)); at++) {
        count++;
    }
    free(contents.data);
    return count;
}

static void every_mode_lowers_the_held_out_loss_that_eval_then_finds(void **state) {
    (void)state;
    char *modes[][3] = {
        {"--model=gpt2", "--precision=f32", "--weight-decay=0.1"},
        {"--model=gpt2", "--precision=f16", "--level=O2"},
        {"--model=gpt2", "--lora=4", "--precision=f32"},
        {"--model=llama", "--precision=f16", "--accumulate=2"},
        {"--model=llama", "--compact", "--recompute"},
    };
    for (int i = 0; i < COUNT_OF(modes); i++) {
        TUNE(0, "--max-steps=20", "--eval-data=notes.txt", "--out=run", "--overwrite", modes[i][0],
             modes[i][1], modes[i][2]);
        double loss = reported("held_out_loss");
        assert_true(loss < reported("first_held_out_loss") - 0.1);
        RUN(0, "eval", "--model=run", "--data=notes.txt", "--seq-len=16", "--json");
        expect_near(reported("loss"), loss, 1e-5);
    }
}

static void a_stopped_run_resumes_to_the_same_bits(void **state) {
    (void)state;
    char *modes[][3] = {
        {"--model=gpt2", "--precision=f16", "model.safetensors"},
        {"--model=gpt2", "--lora=2", "adapter_model.safetensors"},
        {"--model=llama", "--compact", "model.safetensors"},
    };
    for (int i = 0; i < COUNT_OF(modes); i++) {
        TUNE(0, "--epochs=2", "--out=whole", "--overwrite", modes[i][0], modes[i][1]);
        double steps = reported("steps");
        double first_loss = reported("first_held_out_loss");
        TUNE(0, "--epochs=2", "--out=run", "--overwrite", "--stop-after=5", modes[i][0],
             modes[i][1]);
        expect_in_file("stderr", "finetune --resume --out run");
        RUN(0, "finetune", "--resume", "--out=run", "--threads=1", "--recompute", "--json");
        expect_near(reported("first_held_out_loss"), first_loss, 1e-8);

        char paths[2][64];
        snprintf(paths[0], sizeof paths[0], "run/%s", modes[i][2]);
        snprintf(paths[1], sizeof paths[1], "whole/%s", modes[i][2]);
        assert_true(files_are_equal(paths[0], paths[1]));
        assert_int_equal(count_in_file("run/metrics.jsonl", "\"lr\""), steps);
    }
}

static void resuming_refuses_other_data_weights_or_flags(void **state) {
    (void)state;
    TUNE(0, LLAMA, "--lora=2", "--out=run", "--stop-after=2");
    RUN(1, "finetune", "--resume", "--out=run", "--lora=4");
    expect_in_file("stderr", "--lora");
    file_write("other.txt", "some other words, but enough of them for a sequence", 50);
    RUN(1, "finetune", "--resume", "--out=run", "--data=other.txt");
    expect_in_file("stderr", "the text of --data");
    patch_json_file("llama/config.json", "{`rms_norm_eps`: 0.5}");
    RUN(1, "finetune", "--resume", "--out=run");
    expect_in_file("stderr", "the contents of --model");
}

static void accumulating_equals_one_larger_batch(void **state) {
    (void)state;
    write_quoted("pairs.jsonl", "{`prompt`: `a`, `completion`: `b`}\n"
                                "{`prompt`: `the longer one`, `completion`: ` has more to it`}\n"
                                "{`prompt`: `in`, `completion`: ` a hat`}\n"
                                "{`prompt`: `12 12 12`, `completion`: ` 12`}\n");
#define PAIRS "finetune", LLAMA, "--data=pairs.jsonl", "--precision=f32", "--lr=1e-3", "--json"
    RUN(0, PAIRS, "--batch-size=4");
    double loss = reported("loss");
    RUN(0, PAIRS, "--batch-size=1", "--accumulate=4");
    expect_near(reported("loss"), loss, 1e-5);
}

static void a_merged_model_equals_its_adapter(void **state) {
    (void)state;
    for (int i = 0; i < 2; i++) {
        TUNE(0, i ? "--model=gpt2" : "--model=llama", "--max-steps=8", "--lora=2", "--merge",
             "--out=run", "--overwrite");
        RUN(0, "eval", "--model=run/adapter", "--data=notes.txt", "--json");
        double loss = reported("loss");
        RUN(0, "eval", "--model=run", "--data=notes.txt", "--json");
        expect_near(reported("loss"), loss, 1e-5);
    }
}

static void an_adapter_can_be_trained_further(void **state) {
    (void)state;
    TUNE(0, LLAMA, "--lora=2", "--lora-targets=v_proj,down_proj", "--out=first");
    double loss = reported("held_out_loss");
    TUNE(0, "--model=first", "--max-steps=12", "--out=second");
    expect_near(reported("first_held_out_loss"), loss, 1e-6);
    assert_true(reported("held_out_loss") < loss);
    assert_false(file_has("second/adapter_config.json", "q_proj"));
}

static void run_suggestion(const char *heading) {
    struct contents said = file_read("stderr");
    char *command = strstr(said.data, heading);
    assert_non_null(command);
    program_run(0, (char *[]){"/bin/sh", "-c", command + strlen(heading), NULL});
    free(said.data);
}

static void data_that_opens_with_no_whole_character_still_gets_a_prompt(void **state) {
    (void)state;
    file_write("wide.txt", "\xE6\x97\xA5\xE6\x9C\xAC", 6);
    RUN(0, "finetune", LLAMA, "--data=wide.txt", "--seq-len=2", "--out=run");
    run_suggestion("try it with:\n");
}

static void suggestions_repeat_the_paths_that_are_not_utf8(void **state) {
    (void)state;
    assert_int_equal(rename("llama", "llama\xFF"), 0);
    assert_int_equal(rename("notes.txt", "notes\xFF"), 0);
    RUN(0, "finetune", "--model=llama\xFF", "--data=notes\xFF", "--lora=2", "--max-steps=2",
        "--stop-after=1", "--out=run");
    run_suggestion("continue with:\n");
    run_suggestion("try it with:\n");
}

static void other_eval_data_on_resuming_is_measured_afresh(void **state) {
    (void)state;
    TUNE(0, LLAMA, "--eval-data=notes.txt", "--out=run");
    file_write("other.txt", "some other words", 16);
    RUN(0, "eval", "--model=run", "--data=other.txt", "--seq-len=16", "--json");
    double loss = reported("loss");
    RUN(0, "finetune", "--resume", "--out=run", "--eval-data=other.txt", "--json");
    expect_near(reported("held_out_loss"), loss, 1e-5);
    expect_in_file("stdout", "\"first_held_out_loss\": null");
}

static void it_ends_with_a_command_that_works(void **state) {
    (void)state;
    write_quoted("pairs.jsonl", "{`prompt`: `it's $(a) \\u001b`, `completion`: `b`}\n");
    RUN(0, "finetune", "--model=llama", "--data=pairs.jsonl", "--out=my run");
    expect_in_file("stderr", "--model 'my run' --prompt 'it'\\''s $(a)  '\n");
    run_suggestion("try it with:\n");
}

static void it_replaces_no_model_unasked(void **state) {
    (void)state;
    TUNE(1, GPT2, "--out=gpt2", "--overwrite");
    expect_in_file("stderr", "holds the model that the run starts from");
    TUNE(1, GPT2, "--lora=2", "--out=llama");
    expect_in_file("stderr", "--overwrite");
    file_write("vocab.json", "{}", 2);
    TUNE(1, GPT2, "--out=.");
    expect_in_file("stderr", "holds vocab.json");

    TUNE(0, GPT2, "--out=run");
    TUNE(1, GPT2, "--out=run", "--overwrite", "--lora=2", "--lora-targets=nothing");
    expect_in_file("stderr", "attn.c_attn");
    assert_int_equal(access("run/model.safetensors", F_OK), 0);
    TUNE(0, GPT2, "--out=run", "--overwrite", "--lora=2");
    assert_int_equal(access("run/model.safetensors", F_OK), -1);
}

static void mistakes_are_named(void **state) {
    (void)state;
    RUN(2, "finetune", "--model=gpt2");
    expect_in_file("stderr", "--data is required");
    RUN(1, "finetune", GPT2, "--data=notes.txt", "--seq-len=129");
    expect_in_file("stderr", "only 128 positions");
    TUNE(1, GPT2, "--merge");
    expect_in_file("stderr", "need --lora");
    TUNE(2, GPT2, "--held-out=1");
    expect_in_file("stderr", "--held-out is a share");
    RUN(1, "finetune", GPT2, "--data=notes.txt", "--lr=1e18", "--precision=f32", "--out=run");
    expect_in_file("stderr", "try a lower --lr");
    RUN(1, "finetune", LLAMA, "--data=notes.txt", "--lr=1e10", "--precision=f32", "--held-out=0",
        "--out=run", "--overwrite");
    expect_in_file("stderr", "training diverged");
    assert_int_equal(access("run/model.safetensors", F_OK), -1);
}

static hst_finetune_options short_options(void) {
    hst_finetune_options options;
    hst_finetune_options_init(&options, sizeof options);
    options.max_steps = 12;
    options.seq_len = 16;
    options.lr = 1e-2;
    return options;
}

static bool cancel_after_three(hst_ctx *c, const hst_finetune_progress *progress, void *calls) {
    (void)c;
    int call = (*(int *)calls)++;
    assert_int_equal(progress->steps, min_i64(call, 3));
    assert_int_equal(progress->is_last, call == 4);
    assert_int_equal(progress->planned_steps, 12);
    return progress->steps < 3;
}

static void the_command_resumes_what_a_callback_cancelled(void **state) {
    (void)state;
    int calls = 0;
    hst_finetune_options options = short_options();
    options.progress = cancel_after_three;
    options.user = &calls;
    hst_ctx *c = hst_ctx_new();
    hst_seed(c, 5);
    double first_draw = hst_item(c, hst_rand(c, SIZES(1), HST_F32));
    hst_seed(c, 5);
    int64_t tensors = live_tensors();

    hst_scope modes = hst_no_grad_begin(c);
    hst_autocast_begin(c, HST_F16);
    hst_finetune_with(c, "gpt2", "notes.txt", "run", &options);
    hst_scope_end(c, modes);
    expect_ok(c);
    assert_int_equal(calls, 5);
    assert_int_equal(live_tensors(), tensors);
    assert_true(hst_item(c, hst_rand(c, SIZES(1), HST_F32)) == first_draw);
    hst_ctx_free(c);

    RUN(0, "finetune", "--resume", "--out=run");
    TUNE(0, GPT2, "--out=whole");
    assert_true(files_are_equal("run/model.safetensors", "whole/model.safetensors"));
}

static void a_job_that_will_not_fit_is_refused_with_remedies(void **state) {
    (void)state;
    hst_finetune_options options = short_options();
    options.seq_len = 128;
    hst_ctx *c = hst_ctx_new();
    hst_memory_set_limit(HST_CPU, live_bytes() + 200000);
    hst_finetune_with(c, "llama", "notes.txt", "run", &options);
    assert_non_null(strstr(hst_error_message(c), "fine-tuning this model needs about"));
    expect_error(c, HST_ERR_NO_MEMORY, "with --batch-size 1 --accumulate 4");
    hst_memory_set_limit(HST_CPU, 0);
    assert_int_equal(access("run/checkpoint.safetensors", F_OK), -1);

    hst_finetune(c, "llama", NULL, "run");
    expect_error(c, HST_ERR_ARGUMENT, "data");
    options.batch_size = 0;
    hst_finetune_with(c, "llama", "notes.txt", "run", &options);
    expect_error(c, HST_ERR_ARGUMENT, "--batch-size must be from 1");
    hst_ctx_free(c);
}

static void the_estimate_covers_long_held_out_sequences(void **state) {
    (void)state;
    file_write("short.txt", "a", 1);
    RUN(0, "finetune", LLAMA, "--lora=2", "--data=short.txt", "--eval-data=notes.txt", "--json");
    double logits = 4.0 * SMALL_POSITIONS * SMALL_TOKEN_COUNT;
    expect_keys("precision level compact device fallback_calls model ranks steps planned_steps "
                "skipped_steps loss seconds lora tokens first_held_out_loss held_out_loss "
                "estimated_bytes peak_resident_bytes");
    assert_true(reported("estimated_bytes") > logits * sizeof(float));
}

static void the_example_goes_on_where_it_stopped(void **state) {
    (void)state;
    RUN_EXAMPLE(0, "finetune", "llama", "notes.txt", "run", "0");
    expect_in_file("stdout", "saved after 1 of 6 steps");
    RUN_EXAMPLE(0, "finetune", "llama", "notes.txt", "run");
    expect_in_file("stdout", "saved after 6 of 6 steps");
}

static void it_takes_no_options_or_those_of_a_later_release(void **state) {
    (void)state;
    hst_ctx *c = hst_ctx_new();
    assert_int_equal(hst_finetune(c, "llama", "notes.txt", "plain"), HST_OK);
    struct {
        hst_finetune_options known;
        int64_t later[64];
    } longer;
    hst_finetune_options_init(&longer.known, sizeof longer);
    assert_int_equal(hst_finetune_with(c, "llama", "notes.txt", "later", &longer.known), HST_OK);
    assert_true(files_are_equal("plain/model.safetensors", "later/model.safetensors"));
    hst_ctx_free(c);
}

static void an_early_failure_removes_only_the_folders_that_it_made(void **state) {
    (void)state;
    assert_int_equal(mkdir("kept", 0777), 0);
    const char *outs[] = {"kept/new/run", "kept/new/run/", "kept", "other/../kept"};
    hst_ctx *c = hst_ctx_new();
    hst_finetune_options bad;
    hst_finetune_options_init(&bad, sizeof bad);
    bad.lora = 2;
    bad.lora_targets = "absent";
    for (int i = 0; i < COUNT_OF(outs); i++) {
        hst_finetune(c, "absent", "notes.txt", outs[i]);
        expect_error(c, HST_ERR_NOT_FOUND, "absent");
        assert_int_not_equal(hst_finetune_with(c, "gpt2", "notes.txt", outs[i], &bad), HST_OK);
        hst_error_clear(c);
        assert_int_equal(access("kept", F_OK), 0);
        assert_int_not_equal(access("kept/new", F_OK), 0);
    }
    hst_ctx_free(c);
    TUNE(1, "--model=absent", "--out=run");
    assert_int_not_equal(access("run", F_OK), 0);
}

static bool draw_a_word(hst_ctx *c, const hst_finetune_progress *progress, void *user) {
    (void)progress;
    (void)user;
    uint64_t word = 0;
    return hst_generator_draw(c, hst_default_generator(c), &word, 1) == HST_OK;
}

static void a_callback_draws_from_the_callers_generator_and_not_the_runs(void **state) {
    (void)state;
    hst_ctx *c = hst_ctx_new();
    hst_finetune_options options;
    hst_finetune_options_init(&options, sizeof options);
    options.max_steps = 3;
    options.seq_len = 16;
    assert_int_equal(hst_finetune_with(c, "gpt2", "notes.txt", "quiet", &options), HST_OK);
    options.progress = draw_a_word;
    assert_int_equal(hst_finetune_with(c, "gpt2", "notes.txt", "drawing", &options), HST_OK);
    assert_true(files_are_equal("quiet/model.safetensors", "drawing/model.safetensors"));
    uint64_t seed = 0;
    uint64_t draws = 0;
    hst_generator_get_position(c, hst_default_generator(c), &seed, &draws);
    assert_int_equal(draws, 1 + options.max_steps + 1);
    hst_ctx_free(c);
}

#define TEST(test) cmocka_unit_test_setup_teardown(test, set_up, scratch_leave)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_mode_lowers_the_held_out_loss_that_eval_then_finds),
        TEST(a_stopped_run_resumes_to_the_same_bits),
        TEST(resuming_refuses_other_data_weights_or_flags),
        TEST(accumulating_equals_one_larger_batch),
        TEST(a_merged_model_equals_its_adapter),
        TEST(an_adapter_can_be_trained_further),
        TEST(data_that_opens_with_no_whole_character_still_gets_a_prompt),
        TEST(suggestions_repeat_the_paths_that_are_not_utf8),
        TEST(other_eval_data_on_resuming_is_measured_afresh),
        TEST(it_ends_with_a_command_that_works),
        TEST(it_replaces_no_model_unasked),
        TEST(mistakes_are_named),
        TEST(it_takes_no_options_or_those_of_a_later_release),
        TEST(an_early_failure_removes_only_the_folders_that_it_made),
        TEST(a_callback_draws_from_the_callers_generator_and_not_the_runs),
        TEST(the_command_resumes_what_a_callback_cancelled),
        TEST(a_job_that_will_not_fit_is_refused_with_remedies),
        TEST(the_estimate_covers_long_held_out_sequences),
        TEST(the_example_goes_on_where_it_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
