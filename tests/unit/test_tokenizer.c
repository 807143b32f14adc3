/* tests/pretrained/test_tokenizer.py compares many more texts with the `tokenizers` library. */
#include "support/runs.h"
#include "support/tokenizers.h"

#include "io/utf8.h"
#include "tokenizer/tokenizer.h"

#include <stdlib.h>
#include <sys/stat.h>

#define expect_ids(c, tokenizer, text, ...) \
    expect_elements(c, hst_tokenizer_encode(c, tokenizer, text, -1), __VA_ARGS__)

#define BEFORE_BYTES(step)                                               \
    "`pre_tokenizer`: {`type`: `Sequence`, `pretokenizers`: [" step ", " \
    "{`type`: `ByteLevel`, `add_prefix_space`: false, `use_regex`: false}]}"
#define SPLIT(pattern, behavior)                                                                 \
    BEFORE_BYTES("{`type`: `Split`, `pattern`: {`Regex`: `" pattern "`}, `behavior`: `" behavior \
                 "`}")

enum {
    FIRST_ADDED = SMALL_TOKEN_COUNT
};

static hst_tokenizer *patched(hst_ctx *c, const char *patch) {
    write_patched_tokenizer("model", patch);
    return hst_tokenizer_load(c, "model");
}

static void pairs_merge_by_rank_and_within_words(void **state) {
    hst_ctx *c = *state;
    hst_tokenizer *tokenizer = patched(c, "{}");
    expect_ids(c, tokenizer, "in the tin", SMALL_IN, SMALL_SPACE_THE, SMALL_SPACE_T, SMALL_IN);
    expect_ids(c, tokenizer, "aaa aa", SMALL_AA, 'a', SMALL_SPACE_A, 'a');
    expect_ids(c, tokenizer, "x   the", 'x', SMALL_TWO_SPACES, SMALL_SPACE_THE);
    expect_ids(c, tokenizer, "\n\nx\n\n", '\n', '\n', 'x', SMALL_TWO_NEWLINES);
    expect_ids(c, tokenizer, "é", 0xC3, 0xA9);
    assert_int_equal(hst_tensor_count(c, hst_tokenizer_encode(c, tokenizer, "", -1)), 0);
}

static void added_tokens_are_cut_out_first(void **state) {
    hst_ctx *c = *state;
    hst_tokenizer *tokenizer =
        patched(c, "{`added_tokens`: [{`content`: `<s>`, `lstrip`: true, `rstrip`: true},"
                   " {`content`: `xx`, `single_word`: true}, {`content`: `<|`}]}");
    expect_ids(c, tokenizer, "h<|endoftext|>e<|e", 'h', SMALL_END_OF_TEXT, 'e', FIRST_ADDED + 2,
               'e');
    expect_ids(c, tokenizer, "b \n<s>  c", 'b', FIRST_ADDED, 'c');
    expect_ids(c, tokenizer, "xx,xxy", FIRST_ADDED + 1, ',', 'x', 'x', 'y');
}

static void normalizers_and_pre_tokenizers_apply(void **state) {
    hst_ctx *c = *state;
    hst_tokenizer *tokenizer = patched(c, "{`normalizer`: {`type`: `Sequence`, `normalizers`:"
                                          " [{`type`: `NFKC`}, {`type`: `Lowercase`}]}}");
    expect_ids(c, tokenizer, "E\xCC\x81ﬁN", 0xC3, 0xA9, 'f', SMALL_IN);
    tokenizer = patched(c, "{`pre_tokenizer`: {`add_prefix_space`: true}}");
    expect_ids(c, tokenizer, "the 12", SMALL_SPACE_THE, ' ', SMALL_12);
    tokenizer = patched(c, "{" BEFORE_BYTES("{`type`: `Digits`, `individual_digits`: true}") "}");
    expect_ids(c, tokenizer, "12", '1', '2');
    tokenizer = patched(c, "{" SPLIT("\\\\p{N}{1,3}", "Isolated") "}");
    expect_ids(c, tokenizer, "12121", SMALL_12, '1', '2', '1');
    expect_ids(c, patched(c, "{" SPLIT("-", "Removed") "}"), "a-aa", 'a', SMALL_AA);
}

static void the_post_processor_frames_the_text(void **state) {
    hst_ctx *c = *state;
    hst_tokenizer *tokenizer =
        patched(c, "{`post_processor`: {`type`: `TemplateProcessing`, `single`: [{`SpecialToken`:"
                   " {`id`: `b`}}, {`Sequence`: {`id`: `A`}}, {`SpecialToken`: {`id`: `e`}}],"
                   " `special_tokens`: {`b`: {`ids`: [1, 2]}, `e`: {`ids`: [3]}}}}");
    expect_ids(c, tokenizer, "in", 1, 2, SMALL_IN, 3);
}

static void a_stream_gives_the_ids_of_the_whole_wherever_it_is_cut(void **state) {
    static const char text[] =
        "It'll   be the\n\n\n e\xCC\x81\xCC\xA3 aaaa<|im_end|><|im 1212  <s> x ";
    static const char *const patches[] = {
        "{}",
        "{`normalizer`: {`type`: `NFC`}, `pre_tokenizer`: {`add_prefix_space`: true},"
        " `added_tokens`: [{`content`: `<s>`, `lstrip`: true, `rstrip`: true}]}",
        "{" SPLIT("(?<=a)a|\\\\s+(?!\\\\S)", "MergedWithNext") "}",
    };
    hst_ctx *c = *state;
    for (int i = 0; i < COUNT_OF(patches); i++) {
        hst_tokenizer *tokenizer = patched(c, patches[i]);
        struct token_ids whole = {0};
        tokenizer_encode(c, tokenizer, text, strlen(text), false, &whole);
        struct token_stream *stream = token_stream_new(c, tokenizer);
        for (size_t step = 1; step < sizeof text; step++) {
            struct token_ids ids = {0};
            for (size_t start = 0, end = 0; text[end]; start = end) {
                while (text[end] && end < start + step) {
                    utf8_next(text, &end);
                }
                token_stream_feed(c, stream, text + start, end - start, false, &ids);
            }
            assert_true(step > 8 || ids.count > whole.count / 2); /* it did not wait for the end */
            token_stream_feed(c, stream, "", 0, true, &ids);
            expect_ok(c);
            assert_int_equal(ids.count, whole.count);
            assert_memory_equal(ids.at, whole.at, (size_t)ids.count * sizeof *ids.at);
            free(ids.at);
        }
        token_stream_free(stream);
        free(whole.at);
    }
}

static void decoding_gives_the_bytes_back(void **state) {
    hst_ctx *c = *state;
    hst_tokenizer *tokenizer = patched(c, "{}");
    hst_tensor *ids = VECTOR(c, HST_I32, SMALL_SPACE_THE, 0xC3, 9999, 0);
    expect_elements(c, hst_tokenizer_decode(c, tokenizer, ids), ' ', 't', 'h', 'e', 0xC3, 0);
    assert_null(hst_tokenizer_decode(c, tokenizer, VECTOR(c, HST_I64, -1)));
    expect_error(c, HST_ERR_ARGUMENT, "the id -1 is negative");
    assert_null(hst_tokenizer_decode(c, tokenizer, VECTOR(c, HST_F32, 1)));
    expect_error(c, HST_ERR_TYPE, "not f32");
    assert_null(hst_tokenizer_encode(c, tokenizer, "caf\xE9", -1));
    expect_error(c, HST_ERR_ARGUMENT, "byte 3 of the text, 0xE9");
}

static void what_is_unsupported_is_named(void **state) {
    static const char *const cases[][2] = {
        {"{`model`: {`type`: `Unigram`}}", "the model Unigram"},
        {"{`model`: {`byte_fallback`: true}}", "byte_fallback"},
        {"{`model`: {`dropout`: 0.1}}", "dropout"},
        {"{`model`: {`end_of_word_suffix`: `</w>`}}", "end_of_word_suffix"},
        {"{`normalizer`: {`type`: `Replace`}}", "the normalizer Replace"},
        {"{`pre_tokenizer`: {`type`: `Metaspace`}}", "the pre-tokenizer Metaspace"},
        {"{`pre_tokenizer`: null}", "no ByteLevel"},
        {"{`post_processor`: {`type`: `RobertaProcessing`}}", "RobertaProcessing"},
        {"{`decoder`: {`type`: `WordPiece`}}", "the decoder WordPiece"},
        {"{`truncation`: {`max_length`: 8}}", "truncation"},
        {"{" SPLIT("a", "Sideways") "}", "Sideways"},
        {"{" SPLIT("a*", "Isolated") "}", "can match empty text: a*"},
    };
    hst_ctx *c = *state;
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_null(patched(c, cases[i][0]));
        assert_non_null(strstr(hst_error_message(c), "model/tokenizer.json"));
        expect_error(c, HST_ERR_UNSUPPORTED, cases[i][1]);
    }
}

static void damage_is_named(void **state) {
    static const char *const cases[][2] = {
        {"{`model`: {`vocab`: {`zz`: 5}}}", "two tokens have the id 5"},
        {"{`model`: {`vocab`: {`zz`: -1}}}", "the id of \"zz\""},
        {"{`model`: {`merges`: [`z z`]}}", "merge 1, into \"zz\""},
        {"{`model`: {`merges`: [`h e`, 3]}}", "merge 2 is not a pair"},
        {"{`added_tokens`: [{`content`: `<s>`, `id`: 900}]}", "must have the id 268"},
        {"{`normalizer`: {`type`: `Sequence`}}", "no \"normalizers\""},
    };
    hst_ctx *c = *state;
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_null(patched(c, cases[i][0]));
        expect_error(c, HST_ERR_CORRUPT, cases[i][1]);
    }
    write_quoted("cut.json", "{\n`model`:\n{");
    assert_null(hst_tokenizer_load(c, "cut.json"));
    expect_error(c, HST_ERR_CORRUPT, "cut.json:3:");
}

static void a_folder_without_the_file_is_explained(void **state) {
    hst_ctx *c = *state;
    assert_int_equal(mkdir("old", 0777), 0);
    assert_null(hst_tokenizer_load(c, "old"));
    expect_error(c, HST_ERR_NOT_FOUND, "old has no tokenizer.json");
    file_write("old/tokenizer.model", "", 0);
    assert_null(hst_tokenizer_load(c, "old"));
    expect_error(c, HST_ERR_UNSUPPORTED, "SentencePiece");
    file_write("old/merges.txt", "", 0);
    assert_null(hst_tokenizer_load(c, "old"));
    expect_error(c, HST_ERR_UNSUPPORTED, "save_pretrained");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FILE_TEST(pairs_merge_by_rank_and_within_words),
        FILE_TEST(added_tokens_are_cut_out_first),
        FILE_TEST(normalizers_and_pre_tokenizers_apply),
        FILE_TEST(the_post_processor_frames_the_text),
        FILE_TEST(a_stream_gives_the_ids_of_the_whole_wherever_it_is_cut),
        FILE_TEST(decoding_gives_the_bytes_back),
        FILE_TEST(what_is_unsupported_is_named),
        FILE_TEST(damage_is_named),
        FILE_TEST(a_folder_without_the_file_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
