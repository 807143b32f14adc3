/* Tokenizers, and the text and JSON Lines that they are given. */
#include "fuzz/harness.h"

#include "data/corpus.h"
#include "io/utf8.h"
#include "support/tokenizers.h"

#include <stdlib.h>
#include <string.h>

#define BYTE_LEVEL "{`type`:`ByteLevel`,`add_prefix_space`:false,`use_regex`:false}"
#define SPLIT(pattern, behavior)                                                              \
    "`pre_tokenizer`:{`type`:`Sequence`,`pretokenizers`:[{`type`:`Split`,`pattern`:{" pattern \
    "},`behavior`:`" behavior "`,`invert`:false}," BYTE_LEVEL "]}"

static void prepare_tokenizer(hst_ctx *c) {
    (void)c;
    static const char *const sections[] = {
        "`pre_tokenizer`:{`type`:`ByteLevel`},`decoder`:" BYTE_LEVEL,
        SPLIT("`Regex`:`(?i:'s|'t)|[^\\\\r\\\\n\\\\p{L}]?\\\\p{L}+|\\\\d{1,3}|\\\\s+(?!\\\\S)`",
              "Isolated") ",`normalizer`:{`type`:`NFC`}",
        SPLIT("`Regex`:`(?<=a)b+|^[\\\\x41-\\\\u00e9]|\\\\P{Lu}$`", "MergedWithNext"),
        SPLIT("`Regex`:`(a|a)+[b1]|(a+)+\\\\s`", "Contiguous"), /* it backtracks */
        SPLIT("`String`:` `", "Removed") ",`normalizer`:{`type`:`Sequence`,`normalizers`:"
                                         "[{`type`:`NFKD`},{`type`:`Lowercase`}]}",
        "`pre_tokenizer`:{`type`:`Sequence`,`pretokenizers`:[{`type`:`Digits`}," BYTE_LEVEL "]},"
        "`post_processor`:{`type`:`TemplateProcessing`,`special_tokens`:{`s`:{`ids`:[8]}},"
        "`single`:[{`SpecialToken`:{`id`:`s`}},{`Sequence`:{`id`:`A`}}]}",
    };
    for (int i = 0; i < COUNT_OF(sections); i++) {
        add_quoted_seed(
            "{`model`:{`type`:`BPE`,`unk_token`:`?`,`fuse_unk`:false,`ignore_merges`:false,"
            "`vocab`:{`a`:0,`b`:1,`Ġ`:2,`ab`:3,`Ġab`:4,`1`:5,`?`:6,`aa`:7},"
            "`merges`:[`a b`,[`Ġ`,`ab`],`a a`]},`added_tokens`:["
            "{`id`:8,`content`:`<s>`,`special`:true,`lstrip`:true,`rstrip`:false},"
            "{`id`:9,`content`:`Éa`,`normalized`:true,`single_word`:true,`rstrip`:true}],%s}" PART(
                "text") "ab aab's  <s> 1231\nÉa  e\xcc\x81\xcc\xa3 한ﷺİ aaaaaaaaaaa Éa\U00010D50 "
                        "\n",
            sections[i]);
    }
}

/* The ids are the same when the text comes a character at a time, and each is in the vocabulary. */
static void read_tokenizer(hst_ctx *c, struct input input) {
    put_file("file", part_named(input, ""));
    hst_tokenizer *tokenizer = hst_tokenizer_load(c, "file");
    struct input text = part_named(input, "text");
    hst_tensor *encoded = hst_tokenizer_encode(c, tokenizer, text.bytes, (int64_t)text.size);
    if (!hst_tokenizer_decode(c, tokenizer, encoded)) {
        return;
    }
    struct token_ids whole = {0};
    struct token_ids streamed = {0};
    tokenizer_encode(c, tokenizer, text.bytes, text.size, false, &whole);
    struct token_stream *stream = token_stream_new(c, tokenizer);
    for (size_t start = 0, end = 0; start < text.size; start = end) {
        utf8_next(text.bytes, &end);
        token_stream_feed(c, stream, text.bytes + start, end - start, false, &streamed);
    }
    token_stream_feed(c, stream, "", 0, true, &streamed);
    require(!hst_ok(c) || streamed.count == whole.count);
    for (int64_t i = 0; hst_ok(c) && i < whole.count; i++) {
        require(streamed.at[i] == whole.at[i]);
        require(whole.at[i] >= 0 && whole.at[i] < tokenizer_size(tokenizer));
    }
    token_stream_free(stream);
    free(whole.at);
    free(streamed.at);
}

const struct harness tokenizer_harness = {"tokenizer", prepare_tokenizer, read_tokenizer};

#define SETTINGS                                                                          \
    PART("tokenizer_config.json")                                                         \
    "{`eos_token`:{`content`:`<|im_end|>`},`added_tokens_decoder`:{`9`:{`content`:`a`}}," \
    "`add_prefix_space`:false,`chat_template`:[{`name`:`default`,`template`:`{{ 'a' }}`}]}"
#define TEMPLATE                                                                                  \
    PART("chat_template.jinja")                                                                   \
    "{{- bos_token }}{# a remark #}{% for message in messages %}\n"                               \
    "  {%- if tools %}{{ `\\n` }}{% elif loop.first and messages[0]['role'] != 'system' -%}\n"    \
    "{{ '<|im_start|>system\\nBe brief.<|im_end|>\\n' }}{% endif %}"                              \
    "{{'<|im_start|>' + message['role'] + '\\n' + message['content'] + '<|im_end|>' + '\\n'}}"    \
    "{% endfor %}{% if add_generation_prompt %}{{ '<|im_start|>assistant\\n' }}{% endif %}" PART( \
        "special_tokens_map.json") "{`bos_token`:`<|im_start|>`}"
#define QUESTION "{`role`:`user`,`content`:`a b`}"
#define ANSWER "{`role`:`assistant`,`content`:` ab`,`weight`:1}"

/* A tokenizer that takes no time to read. */
static void prepare_text(hst_ctx *c) {
    (void)c;
    write_quoted("tokenizer.json",
                 "{`model`:{`vocab`:{`a`:0,`b`:1,`Ġ`:2,`Ġa`:3,`?`:4},`merges`:[`Ġ a`],"
                 "`unk_token`:`?`},`pre_tokenizer`:" BYTE_LEVEL ",`added_tokens`:["
                 "{`id`:5,`content`:`<|im_start|>`},{`id`:6,`content`:`<|im_end|>`}]}");
    add_quoted_seed("\xEF\xBB\xBF"
                    "A line.\r\nAnd é another.\r\n\n");
    add_seed(LITERAL("\xFF\xFE"
                     "a\0\r\0\n\0\x3d\xd8\0\xde"
                     "b\0"));
    add_quoted_seed("%s", "{`text`:`a b`}\n\n{`text`:``}\n" SETTINGS);
    add_quoted_seed("%s", "{`prompt`:`a `,`completion`:`ab`}" PART(
                              "config.json") "{`eos_token_id`:[6],`bos_token_id`:5}");
    add_quoted_seed("%s", "{`messages`:[" QUESTION "," ANSWER "]}" TEMPLATE);
    add_quoted_seed("%s", "{`prompt`:[" QUESTION "],`completion`:[" ANSWER "]}" TEMPLATE);
}

/* Every sequence is as corpus.h says. */
static void read_text(hst_ctx *c, struct input input) {
    enum {
        LONGEST = 48
    };
    static const char *const names[] = {"tokenizer_config.json", "special_tokens_map.json",
                                        "chat_template.jinja", "config.json"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        put_file(names[i], part_named(input, names[i]));
    }
    put_file("file", part_named(input, ""));
    struct text_format format;
    struct corpus corpus = {0};
    text_format_load(c, ".", &format);
    if (hst_ok(c)) {
        corpus_read(c, "file", &format, LONGEST, &corpus);
    }
    for (int64_t i = 0; hst_ok(c) && i < corpus.sequence_count; i++) {
        struct sequence sequence = corpus.sequences[i];
        require(sequence.length >= 2 && sequence.length <= LONGEST + 1);
        require(sequence.start >= 0 && sequence.start + sequence.length <= corpus.token_count);
        bool teaches = false;
        for (int64_t at = 0; at < sequence.length; at++) {
            uint32_t token = corpus.tokens[sequence.start + at];
            require((token & ~TOKEN_UNCOUNTED) < tokenizer_size(format.tokenizer));
            teaches |= at > 0 && token_is_counted((int32_t)token);
        }
        require(teaches);
    }
    corpus_free(&corpus);
    text_format_free(&format);
}

const struct harness text_harness = {"text", prepare_text, read_text};
