/* `halfstep generate`, `halfstep tokenize`, and `halfstep eval` on text. */
#include "support/check.h"
#include "support/command.h"
#include "support/models.h"

#include "base/compiler.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define GREEDY "--temperature", "0", "--max-tokens", "9"
#define GENERATE(status, ...) RUN(status, "generate", "--model", "llama", __VA_ARGS__)

/* For pipes and redirections. In the script, $0 is the command. */
#define SHELL(status, script) \
    program_run(status, (char *[]){"/bin/sh", "-c", (script), HALFSTEP_PATH, NULL})

static int set_up(void **state) {
    int status = scratch_enter(state);
    write_small_llama("llama");
    write_small_gpt2("gpt2");
    write_small_adapter("adapter", "llama");
    return status;
}

static void keep_output(void) {
    assert_int_equal(rename("stdout", "kept"), 0);
}

/* The objects on the lines of "stdout", to be given to json_decref(). */
static json_t *replies(void) {
    struct contents out = file_read("stdout");
    json_t *all = json_array();
    for (char *line = strtok(out.data, "\n"); line; line = strtok(NULL, "\n")) {
        assert_int_equal(json_array_append_new(all, json_loads(line, 0, NULL)), 0);
    }
    free(out.data);
    return all;
}

static json_t *member(json_t *all, size_t index, const char *key) {
    json_t *value = json_object_get(json_array_get(all, index), key);
    assert_non_null(value);
    return value;
}

static void the_seed_fixes_the_samples_which_differ_from_each_other(void **state) {
    (void)state;
    GENERATE(0, "--prompt", "in", "--samples", "2", "--max-tokens", "40", "--json");
    json_t *all = replies();
    assert_int_equal(json_array_size(all), 2);
    assert_false(json_equal(member(all, 0, "ids"), member(all, 1, "ids")));
    char wanted[1024];
    snprintf(wanted, sizeof wanted, "in%s\n---\nin%s\n", json_string_value(member(all, 0, "text")),
             json_string_value(member(all, 1, "text")));
    json_decref(all);
    file_write("kept", wanted, strlen(wanted));
    SHELL(0, "echo in | \"$0\" generate --model llama --samples 2 --max-tokens 40 --threads 1");
    assert_true(same_files("stdout", "kept"));
    GENERATE(0, "--prompt", "in", "--samples", "2", "--max-tokens", "40", "--seed", "1");
    assert_false(same_files("stdout", "kept"));
}

static void an_empty_prompt_stands_for_the_start_of_a_text(void **state) {
    (void)state;
    SHELL(0, "\"$0\" generate --model llama --temperature 0 --max-tokens 9 --json </dev/null");
    json_t *empty = replies();
    GENERATE(0, "--prompt", "<|endoftext|>", GREEDY, "--json");
    json_t *spelt = replies();
    assert_true(json_equal(member(empty, 0, "ids"), member(spelt, 0, "ids")));
    json_decref(empty);
    json_decref(spelt);
}

static void it_stops_at_an_end_token_of_the_generation_config(void **state) {
    (void)state;
    GENERATE(0, "--prompt", "the", GREEDY, "--json");
    expect_in_file("stdout", "\"stop\": \"max_tokens\"");
    assert_true(reported("tokens") == 9);
    json_t *all = replies();
    json_t *config = json_pack("{s[iO]}", "eos_token_id", SMALL_IM_END,
                               json_array_get(member(all, 0, "ids"), 2));
    assert_int_equal(json_dump_file(config, "llama/generation_config.json", 0), 0);
    json_decref(config);
    json_decref(all);
    GENERATE(0, "--prompt", "the", GREEDY, "--json");
    expect_in_file("stdout", "\"stop\": \"end\"");
    assert_true(reported("tokens") == 2);

    write_quoted("llama/generation_config.json", "{`eos_token_id`: `</s>`}");
    GENERATE(1, "--prompt", "the");
    expect_in_file("stderr", "generation_config.json: \"eos_token_id\" must be");
}

static void the_last_position_ends_a_text_and_refuses_a_longer_prompt(void **state) {
    (void)state;
    char prompt[SMALL_POSITIONS + 2] = "";
    memset(prompt, 'x', SMALL_POSITIONS - 2);
    RUN(0, "generate", "--model", "gpt2", "--prompt", prompt, GREEDY, "--json");
    assert_true(reported("tokens") == 3);
    expect_in_file("stdout", "\"stop\": \"positions\"");
    expect_in_file("stderr", "fills the model's 128 positions");
    memset(prompt, 'x', SMALL_POSITIONS + 1);
    RUN(1, "generate", "--model", "gpt2", "--prompt", prompt);
    expect_in_file("stderr", "the prompt has 129 tokens, but the model has only 128 positions");
    assert_false(file_has("stdout", "x"));
}

#define CHAT "\"$0\" generate --model llama --chat --temperature 0 --max-tokens 4 "

static void a_conversation_takes_each_line_as_people_save_it(void **state) {
    (void)state;
    SHELL(0, CHAT "--system be --prompt one");
    struct contents first = file_read("stdout");
    SHELL(0, "printf 'one\\ntwo\\n' | " CHAT "--system be");
    keep_output();
    expect_in_file("kept", first.data);
    free(first.data);
    SHELL(0, "printf '\\357\\273\\277one\\r\\n \\r\\n\\ntwo' | " CHAT "--system be");
    assert_true(same_files("stdout", "kept"));
    SHELL(1, "printf 'one\\n\\n\\377\\n' | " CHAT);
    expect_in_file("stderr", "line 3 is not UTF-8");
}

static void a_long_conversation_forgets_its_oldest_turns(void **state) {
    (void)state;
    SHELL(0, "seq 9 | " CHAT "--json");
    expect_in_file("stderr", "forgets the oldest 1 exchange");
    json_t *all = replies();
    assert_int_equal(json_array_size(all), 9);
    assert_in_range(json_integer_value(member(all, 8, "prompt_tokens")), SMALL_POSITIONS / 2,
                    SMALL_POSITIONS - 4);
    json_decref(all);
}

static void a_signal_or_a_failed_write_ends_it_cleanly(void **state) {
    (void)state;
    pid_t child = program_start(COMMAND("generate", "--model", "llama", "--prompt", "a", GREEDY,
                                        "--samples", "100000", "--json"));
    for (int tries = 0; tries < 60000 && !file_has("stdout", "\n"); tries++) {
        usleep(1000);
    }
    assert_int_equal(kill(child, SIGINT), 0);
    program_finish(-SIGINT, child);
    json_t *all = replies();
    assert_in_range(json_array_size(all), 1, 99999);
    json_decref(all);

    /* A sample that fills the positions would be warned of, if it ended before `head` did. */
    SHELL(0, "{ \"$0\" generate --model llama --prompt a --samples 100000 --max-tokens 8; "
             "echo $? >&2; } | head -c 1");
    expect_in_file("stderr", "141");
    assert_false(file_has("stderr", "halfstep"));
    SHELL(1, "\"$0\" generate --model llama --prompt a --samples 100000 >/dev/full");
    expect_in_file("stderr", "No space left");
}

static void mistakes_are_named(void **state) {
    (void)state;
    GENERATE(2, "--system", "be");
    expect_in_file("stderr", "--chat");
    GENERATE(2, "--top-p", "90");
    expect_in_file("stderr", "--top-p");
    GENERATE(2, "--prompt", "caf\xE9");
    expect_in_file("stderr", "--prompt is not UTF-8");
    GENERATE(1, "--prompt", "a", "--base", "gpt2");
    expect_in_file("stderr", "--base is for an adapter");
    RUN(1, "eval", "--model", "llama", "--data", "llama/config.json", "--seq-len", "129");
    expect_in_file("stderr", "only 128 positions");
    write_quoted("llama/tokenizer_config.json", "{}");
    GENERATE(1, "--chat", "--prompt", "a");
    expect_in_file("stderr", "has no chat template");
}

static const char text[] = "A quick brown fox jumps over dog\n";

/* The text has no merged token, and each sequence starts with the last target of the one before. */
static double loss_by_logits(const char *folder, int64_t seq_len) {
    hst_ctx *c = hst_ctx_new();
    hst_module *model = hst_pretrained_load(c, folder);
    hst_tensor *ids = hst_to(c, hst_tensor_from(c, text, 33, HST_U8, SIZES(33)), HST_I64);
    hst_tensor *inputs = hst_reshape(c, hst_narrow(c, ids, 0, 0, 32), SIZES(-1, seq_len));
    const float *logits = hst_tensor_data(c, hst_forward(c, model, inputs));
    expect_ok(c);
    double loss = 0;
    for (int place = 0; place < 32; place++, logits += SMALL_TOKEN_COUNT) {
        double sum = 0;
        for (int token = 0; token < SMALL_TOKEN_COUNT; token++) {
            sum += exp((double)logits[token]);
        }
        loss += (log(sum) - logits[(uint8_t)text[place + 1]]) / 32;
    }
    hst_ctx_free(c);
    return loss;
}

static void eval_gives_the_mean_loss_of_the_tokens(void **state) {
    (void)state;
    file_write("a.txt", text, strlen(text));
    RUN(0, "eval", "--model", "gpt2", "--data", "a.txt", "--json");
    expect_near(reported("loss"), loss_by_logits("gpt2", 32), 1e-5);
    expect_near(log(reported("perplexity")), reported("loss"), 1e-7);
    assert_true(reported("tokens") == 32);

    double adapted = loss_by_logits("adapter", 8);
    assert_true(fabs(adapted - loss_by_logits("llama", 8)) > 1e-3);
    assert_int_equal(rename("llama", "the base"), 0);
    RUN(0, "eval", "--model", "adapter", "--base", "the base", "--data", "a.txt", "--seq-len", "8",
        "--batch-size", "3", "--json");
    expect_near(reported("loss"), adapted, 1e-5);
}

#define model_test(test) cmocka_unit_test_setup_teardown(test, set_up, scratch_leave)

static void tokenize_takes_a_dash_for_its_input_and_a_file_named_like_a_flag(void **state) {
    (void)state;
    file_write("--help", "in", 2);
    RUN(0, "tokenize", "--model", "gpt2", "--", "--help");
    assert_true(file_has("stdout", "]") && !file_has("stdout", "[]") &&
                !file_has("stdout", "Usage"));
    keep_output();
    SHELL(0, "printf in | \"$0\" tokenize --model gpt2 -");
    assert_true(files_are_equal("stdout", "kept"));
}

int main(void) {
    setenv("HF_HUB_OFFLINE", "1", 1);
    const struct CMUnitTest tests[] = {
        model_test(the_seed_fixes_the_samples_which_differ_from_each_other),
        model_test(an_empty_prompt_stands_for_the_start_of_a_text),
        model_test(it_stops_at_an_end_token_of_the_generation_config),
        model_test(the_last_position_ends_a_text_and_refuses_a_longer_prompt),
        model_test(a_conversation_takes_each_line_as_people_save_it),
        model_test(a_long_conversation_forgets_its_oldest_turns),
        model_test(a_signal_or_a_failed_write_ends_it_cleanly),
        model_test(mistakes_are_named),
        model_test(tokenize_takes_a_dash_for_its_input_and_a_file_named_like_a_flag),
        model_test(eval_gives_the_mean_loss_of_the_tokens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
