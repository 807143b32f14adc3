/* Corpora, chats, and the settings beside a tokenizer. tests/pretrained/test_chat.py has the real
 * chat templates. */
#include "support/runs.h"
#include "support/tokenizers.h"

#include "base/text.h"
#include "data/chat.h"
#include "data/corpus.h"

#include <stdio.h>
#include <stdlib.h>

#define END "<|endoftext|>"
#define TURN(role, content) "<|im_start|>" role "\n" content "<|im_end|>\n"
#define MESSAGE(role, content) "{`role`: `" role "`, `content`: `" content "`}"
#define ONE_CHAT "{`messages`: [" MESSAGE("user", "Q") ", " MESSAGE("assistant", " A ") "]}"

static char warning[512];

static void keep_warning(const char *message, void *user) {
    (void)user;
    snprintf(warning, sizeof warning, "%s", message);
}

static int set_up(void **state) {
    int status = file_setup(state);
    hst_set_warning_callback(*state, keep_warning, NULL, NULL);
    write_small_tokenizer("model");
    return status;
}

#define corpus_test(test) cmocka_unit_test_setup_teardown(test, set_up, file_teardown)

static void spell(const struct text_format *format, uint32_t token, struct text *text) {
    size_t length;
    const char *bytes = tokenizer_bytes(format->tokenizer, token & ~TOKEN_UNCOUNTED, &length);
    text_append_bytes(text, bytes, length);
}

/* The sequences of a file as text, each followed by a semicolon, with what the loss predicts in
 * brackets. It lasts until the next call. */
static const char *sequences_of(hst_ctx *c, const char *path, const char *content,
                                int64_t longest) {
    static char result[1024];
    warning[0] = '\0';
    write_quoted(path, content);
    struct text_format format;
    struct corpus corpus;
    struct text text = {0};
    text_format_load(c, "model", &format);
    corpus_read(c, path, &format, longest, &corpus);
    for (int64_t i = 0; context_ok(c) && i < corpus.sequence_count; i++) {
        const uint32_t *tokens = corpus.tokens + corpus.sequences[i].start;
        bool is_open = false;
        for (int64_t j = 0; j < corpus.sequences[i].length; j++) {
            bool is_predicted = j > 0 && token_is_counted((int32_t)tokens[j]);
            text_append(&text, "%s", is_predicted == is_open ? "" : is_open ? "]" : "[");
            is_open = is_predicted;
            spell(&format, tokens[j], &text);
        }
        text_append(&text, "%s;", is_open ? "]" : "");
    }
    snprintf(result, sizeof result, "%s", context_ok(c) ? text.bytes : hst_error_message(c));
    text_free(&text);
    corpus_free(&corpus);
    text_format_free(&format);
    return result;
}

#define expect_lines(c, content, wanted) \
    assert_string_equal(sequences_of(c, "a.jsonl", content, 100), wanted)

static void expect_refusal(hst_ctx *c, const char *content, hst_status status, const char *cause) {
    sequences_of(c, "a.jsonl", content, 100);
    expect_error(c, status, cause);
}

static void each_token_of_a_text_is_predicted_once(void **state) {
    hst_ctx *c = *state;
    assert_string_equal(sequences_of(c, "a.txt", "ABC\r\nDEFG", 3), "A[BC\n];\n[DEF];F[G\n];");
    assert_string_equal(sequences_of(c, "a.txt", "[1] {x}", 9), "[[1] {x}\n];");
    assert_string_equal(warning, "");
}

static void a_text_ends_with_one_newline_however_it_was_saved(void **state) {
    static const char *const texts[] = {"A\n\nB", "A\n\nB\n", "A\r\n\r\nB\r\n\r\n\r\n"};
    hst_ctx *c = *state;
    for (int i = 0; i < COUNT_OF(texts); i++) {
        assert_string_equal(sequences_of(c, "a.txt", texts[i], 9), "A[\n\nB\n];");
    }
    sequences_of(c, "a.txt", "\n\n\n\n\n", 9);
    expect_error(c, HST_ERR_CORRUPT, "nothing to learn");
}

/* The file is read 65536 bytes at a time, so one read has nothing else. */
static void newlines_within_a_text_all_stay(void **state) {
    static char text[2 * 65536 + 2];
    hst_ctx *c = *state;
    memset(text, '\n', sizeof text);
    text[0] = text[sizeof text - 1] = 'A';
    file_write("a.txt", text, sizeof text);
    struct text_format format;
    struct corpus corpus;
    text_format_load(c, "model", &format);
    corpus_read(c, "a.txt", &format, 1000, &corpus);
    /* The last newline before a word stands apart, which leaves an odd one among the pairs. */
    assert_int_equal(corpus.token_count, strlen("A") + 65535 + strlen("\n\nA\n"));
    corpus_free(&corpus);
    text_format_free(&format);
}

static void documents_are_packed_with_one_end_token_each(void **state) {
    const char *lines = "{`text`: `AB`, `id`: 1e3}\n{`text`: `C" END "`}\n{`text`: `D`}\n";
    const char *wanted = "A[B" END "C" END "];" END "[D" END "];";
    assert_string_equal(sequences_of(*state, "a.jsonl", lines, 4), wanted);
    assert_string_equal(sequences_of(*state, "a.txt", lines, 4), wanted);
    assert_string_equal(sequences_of(*state, "A.JSONL.gz", lines, 4), wanted);
}

static void marks_and_blank_lines_change_nothing(void **state) {
    expect_lines(*state, "\xEF\xBB\xBF\r\n{`text`: `A`}\r\n \t\r\n\xEF\xBB\xBF {`text`: `B`} ",
                 "A[" END "B" END "];");
}

static void the_loss_covers_a_completion_and_its_end(void **state) {
    hst_ctx *c = *state;
    expect_lines(c, "{`prompt`: `Q:`, `completion`: ` A`}\n{`prompt`: `R`, `completion`: ``}",
                 "Q:[ A" END "];R[" END "];");
    /* " the" is one token, which the completion has a part in. */
    expect_lines(c, "{`prompt`: `Q `, `completion`: `the`}", "Q[ the" END "];");
    write_patched_tokenizer("model", "{`normalizer`: {`type`: `NFKC`}}");
    expect_lines(c, "{`prompt`: `ＱＲ`, `completion`: `ABCDE`}", "QR[ABCDE" END "];");
}

static void truncated_and_dropped_examples_are_reported(void **state) {
    hst_ctx *c = *state;
    const char *lines = "{`prompt`: `Q`, `completion`: `AB`}\n\n"
                        "{`prompt`: `Q`, `completion`: `ABC`}\n"
                        "{`prompt`: `QRST`, `completion`: `A`}\n"
                        "{`prompt`: ``, `completion`: ``}\n";
    assert_string_equal(sequences_of(c, "a.jsonl", lines, 3), "Q[AB" END "];Q[ABC];");
    assert_string_equal(warning, "a.jsonl: of 4 examples, 1 was truncated (line 3), 1 was dropped "
                                 "for a prompt that fills the sequence (line 4), 1 was dropped for "
                                 "having nothing to predict (line 5); the sequence length is 3, "
                                 "and 5 would fit all");
    expect_refusal(c, "\n", HST_ERR_CORRUPT, "a.jsonl: there is nothing to learn");
    expect_refusal(c, "{`messages`: [" MESSAGE("user", "Q") "]}", HST_ERR_CORRUPT,
                   "nothing to predict (line 1)");
}

/* clang-format off */
#define ANSWER(content) "<|im_start|>assistant\n[" content "<|im_end|>]\n"

static void the_loss_covers_the_assistants_turns_and_their_ends(void **state) {
    hst_ctx *c = *state;
    expect_lines(c,
                 "{`prompt`: `Q`, `messages`: [" MESSAGE("system", "S") "," MESSAGE("user", "Q") ","
                 MESSAGE("assistant", "A") "," MESSAGE("user", "R") "," MESSAGE("assistant", "B")
                 "], `tools`: []}",
                 TURN("system", "S") TURN("user", "Q") ANSWER("A") TURN("user", "R") ANSWER("B") ";");
    expect_lines(c,
                 "{`prompt`: [" MESSAGE("assistant", "A") "," MESSAGE("user", "R") "],"
                 "`completion`: [" MESSAGE("assistant", "B") "]}",
                 TURN("assistant", "A") TURN("user", "R") ANSWER("B") ";");
}

static void a_template_is_known_however_it_is_spelt(void **state) {
    hst_ctx *c = *state;
    write_quoted("model/chat_template.jinja",
                 "{# laid out #}\r\n"
                 "{%- for message in messages %}\r\n"
                 "  {%- if loop.first and messages[0][`role`] != `system` %}\r\n"
                 "    {{- `<|im_start|>system\\nDon't {x}.<|im_end|>\\n` }}\r\n"
                 "  {%- endif %}\r\n"
                 "  {{- '<|im_start|>' + message['role'] + '\\n' + message.content }}\r\n"
                 "  {{- '<|im_end|>\\n' }}\r\n"
                 "{%- endfor %}\r\n"
                 "{% if add_generation_prompt %}\r\n<|im_start|>assistant\r\n{% endif %}\r\n");
    expect_lines(c, ONE_CHAT, TURN("system", "Don't {x}.") TURN("user", "Q") ANSWER(" A ") ";");
}

#define HEADER(role) "<|start_header_id|>" role "<|end_header_id|>\n\n"

static void llamas_turns_are_trimmed_and_follow_the_begin_token(void **state) {
    hst_ctx *c = *state;
    write_quoted("model/chat_template.jinja",
                 "{{ bos_token }}{% for message in messages %}" HEADER("{{ message.role }}")
                 "{{ message.content | trim }}<|eot_id|>{% endfor %}"
                 "{% if add_generation_prompt %}" HEADER("assistant") "{% endif %}");
    expect_refusal(c, ONE_CHAT, HST_ERR_UNSUPPORTED, "ends turns with <|eot_id|>");
    write_patched_tokenizer("model", "{`added_tokens`: [{`content`: `<|eot_id|>`}]}");
    expect_refusal(c, ONE_CHAT, HST_ERR_UNSUPPORTED, "uses bos_token, but the tokenizer has none");
    write_quoted("model/special_tokens_map.json", "{`bos_token`: {`content`: `" END "`}}");
    expect_lines(c, ONE_CHAT,
                 END HEADER("user") "Q<|eot_id|>" HEADER("assistant") "[A<|eot_id|>];");
}
/* clang-format on */

static void a_prompt_ends_where_the_assistant_would_begin(void **state) {
    hst_ctx *c = *state;
    struct text_format format;
    struct token_ids ids = {0};
    struct text text = {0};
    text_format_load(c, "model", &format);
    chat_prompt(c, &format, &(struct chat_message){"user", " Q"}, 1, &ids);
    for (int64_t i = 0; i < ids.count; i++) {
        spell(&format, (uint32_t)ids.at[i], &text);
    }
    assert_string_equal(text.bytes, TURN("user", " Q") "<|im_start|>assistant\n");
    assert_int_equal(chat_end_token(c, &format), SMALL_IM_END);
    text_free(&text);
    free(ids.at);
    text_format_free(&format);
}

static void another_template_is_refused_by_name_and_only_for_chats(void **state) {
    static const char *const cases[][2] = {
        {"[INST] {{ messages[0].content }}", "Mistral's"},
        {"<start_of_turn>{% if", "Gemma's"},
        {"{% for message in messages %}" TURN(
             "{{ message.role }}",
             "{{ message.content | upper }}") "{% endfor %}{% if add_generation_prompt "
                                              "%}<|im_start|>assistant\n{% endif %}",
         "an altered ChatML"},
        {"", "model/chat_template.jinja: the chat template is not supported"},
    };
    hst_ctx *c = *state;
    write_quoted("model/tokenizer_config.json", "{`eos_token`: `" END "`}");
    expect_refusal(c, ONE_CHAT, HST_ERR_UNSUPPORTED, "model has no chat template");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_quoted("model/chat_template.jinja", cases[i][0]);
        expect_refusal(c, ONE_CHAT, HST_ERR_UNSUPPORTED, cases[i][1]);
        expect_lines(c, "{`text`: `A`}", "A[" END "];");
    }
}

static void the_end_token_comes_from_the_models_settings(void **state) {
    hst_ctx *c = *state;
    const char *line = "{`text`: `A`}";
    write_quoted("model/tokenizer_config.json", "{}");
    expect_refusal(c, line, HST_ERR_UNSUPPORTED, "set eos_token");
    write_quoted("model/config.json", "{`eos_token_id`: [33, 34]}");
    expect_lines(c, line, "A[!];");
    write_quoted("model/tokenizer_config.json", "{`eos_token`: `<|im_end|>`}");
    expect_lines(c, line, "A[<|im_end|>];");
    write_quoted("model/tokenizer_config.json", "{`eos_token`: `</s>`}");
    expect_refusal(c, line, HST_ERR_CORRUPT, "the eos_token \"</s>\" is not a token");
}

static void settings_that_would_change_the_ids_are_refused(void **state) {
    hst_ctx *c = *state;
    write_quoted("model/tokenizer_config.json", "{`split_special_tokens`: true}");
    expect_refusal(c, ONE_CHAT, HST_ERR_UNSUPPORTED, "split_special_tokens");
    write_quoted("model/tokenizer_config.json", "{`add_prefix_space`: true}");
    expect_refusal(c, ONE_CHAT, HST_ERR_UNSUPPORTED, "add_prefix_space");
    write_patched_tokenizer("model", "{`pre_tokenizer`: {`add_prefix_space`: true}}");
    assert_string_equal(sequences_of(c, "a.txt", "AB", 9), " [AB\n];");
}

static void a_broken_or_ambiguous_line_is_named(void **state) {
    static const char *const cases[][2] = {
        {"{`text`: `A`}\r\n\r\n{`text`: `B`,}", "a.jsonl:3: bad JSON at column"},
        {"{\n`text`: `A`\n}", "a.jsonl:1: bad JSON"},
        {"[{`text`: `A`}]", "a.jsonl:1: this is a JSON array"},
        {"hello", "a.jsonl:1: each line must be a JSON object"},
        {"{`text`: `A`, `text`: `B`}", "duplicate"},
        {"{`text`: `\\u0000`}", "a.jsonl:1: a string has a NUL"},
        {"{`text`: 1}", "a.jsonl:1: \"text\" must be a string"},
        {"{`question`: `Q`, `text`: null}", "this has \"question\", \"text\" (null)"},
        {"{`text`: `A`}\n" ONE_CHAT, "a.jsonl:2: this line has \"messages\", but line 1 has"},
        {"{`text`: `A`, `prompt`: `Q`}", "both \"text\" and \"prompt\""},
        {"{`prompt`: `Q`, `completion`: `A`, `messages`: []}", "both \"completion\" and"},
        {"{`prompt`: `Q`, `response`: `A`}", "no \"completion\""},
        {"{`prompt`: `Q`, `completion`: []}", "must both be strings"},
        {"{`messages`: [{`from`: `human`}]}", "a.jsonl:1: message 1 must be an object"},
        {"{`messages`: [{`role`: `user`, `content`: []}]}", "\"content\" of message 1"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        expect_refusal(*state, cases[i][0], HST_ERR_CORRUPT, cases[i][1]);
    }
}

static void data_that_would_be_lost_is_refused(void **state) {
    static const char *const cases[][2] = {
        {"{`messages`: [" MESSAGE("tool", "x") "]}", "a.jsonl:1: message 1 has the role \"tool\""},
        {"{`messages`: [{`role`: `assistant`, `tool_calls`: [1]}]}", "\"tool_calls\""},
        {"{`messages`: [{`role`: `assistant`, `content`: `A`, `weight`: 0}]}", "\"weight\""},
        {"{`messages`: [], `tools`: [{}]}", "\"tools\""},
        {"{`messages`: [], `system`: `S`}", "a.jsonl:1: a \"system\" key"},
        {"{`prompt`: `Q`, `completion`: `A`, `system`: `S`}", "a \"system\" key"},
    };
    hst_ctx *c = *state;
    for (int i = 0; i < COUNT_OF(cases); i++) {
        expect_refusal(c, cases[i][0], HST_ERR_UNSUPPORTED, cases[i][1]);
    }
    sequences_of(c, "A.CSV", "prompt,completion\n", 9);
    expect_error(c, HST_ERR_UNSUPPORTED, "A.CSV: .csv tables are not supported");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        corpus_test(each_token_of_a_text_is_predicted_once),
        corpus_test(a_text_ends_with_one_newline_however_it_was_saved),
        corpus_test(newlines_within_a_text_all_stay),
        corpus_test(documents_are_packed_with_one_end_token_each),
        corpus_test(marks_and_blank_lines_change_nothing),
        corpus_test(the_loss_covers_a_completion_and_its_end),
        corpus_test(truncated_and_dropped_examples_are_reported),
        corpus_test(the_loss_covers_the_assistants_turns_and_their_ends),
        corpus_test(a_template_is_known_however_it_is_spelt),
        corpus_test(llamas_turns_are_trimmed_and_follow_the_begin_token),
        corpus_test(a_prompt_ends_where_the_assistant_would_begin),
        corpus_test(another_template_is_refused_by_name_and_only_for_chats),
        corpus_test(the_end_token_comes_from_the_models_settings),
        corpus_test(settings_that_would_change_the_ids_are_refused),
        corpus_test(a_broken_or_ambiguous_line_is_named),
        corpus_test(data_that_would_be_lost_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
