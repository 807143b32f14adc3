#include "support/tokenizers.h"

#include "support/check.h"
#include "support/files.h"

#include "base/compiler.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <utf8proc.h>

char *with_quotes(const char *text) {
    char *copy = strdup(text);
    assert_non_null(copy);
    for (char *at = copy; (at = strchr(at, '`')) != NULL;) {
        *at = '"';
    }
    return copy;
}

void write_quoted(const char *path, const char *text) {
    char *copy = with_quotes(text);
    file_write(path, copy, strlen(copy));
    free(copy);
}

static void add_token(json_t *vocab, const char *spelling) {
    json_object_set_new(vocab, spelling, json_integer((json_int_t)json_object_size(vocab)));
}

json_t *small_tokenizer_json(void) {
    json_t *vocab = json_object();
    for (int32_t byte = 0, stand_in = 0x100; byte < 256; byte++) {
        bool is_printable = (byte >= '!' && byte <= '~') || (byte >= 0xA1 && byte != 0xAD);
        uint8_t spelling[5] = {0};
        utf8proc_encode_char(is_printable ? byte : stand_in++, spelling);
        add_token(vocab, (char *)spelling);
    }
    static const char *const pairs[][2] = {
        {"Ġ", "t"}, {"h", "e"}, {"Ġt", "he"}, {"i", "n"}, {"Ġ", "a"},
        {"Ġ", "Ġ"}, {"Ċ", "Ċ"}, {"a", "a"},   {"1", "2"},
    };
    json_t *merges = json_array();
    for (int i = 0; i < COUNT_OF(pairs); i++) {
        char joined[16];
        snprintf(joined, sizeof joined, "%s%s", pairs[i][0], pairs[i][1]);
        add_token(vocab, joined);
        json_array_append_new(merges, json_pack("[ss]", pairs[i][0], pairs[i][1]));
    }
    static const char *const specials[] = {"<|endoftext|>", "<|im_start|>", "<|im_end|>"};
    json_t *added = json_array();
    for (int i = 0; i < COUNT_OF(specials); i++) {
        json_array_append_new(added,
                              json_pack("{si ss sb sb sb sb sb}", "id", SMALL_END_OF_TEXT + i,
                                        "content", specials[i], "single_word", 0, "lstrip", 0,
                                        "rstrip", 0, "normalized", 0, "special", 1));
    }
    json_t *byte_level = json_pack("{ss sb sb sb}", "type", "ByteLevel", "add_prefix_space", 0,
                                   "trim_offsets", 1, "use_regex", 1);
    return json_pack("{ss so so so s{ss so so}}", "version", "1.0", "added_tokens", added,
                     "decoder", json_deep_copy(byte_level), "pre_tokenizer", byte_level, "model",
                     "type", "BPE", "vocab", vocab, "merges", merges);
}

void write_patched_tokenizer(const char *folder, const char *patch) {
    char *text = with_quotes(patch);
    json_error_t error;
    json_t *changes = json_loads(text, 0, &error);
    free(text);
    if (!changes) {
        fail_msg("the patch is not JSON: %s", error.text);
    }
    json_t *root = small_tokenizer_json();
    json_t *added = json_object_get(root, "added_tokens");
    json_array_extend(added, json_object_get(changes, "added_tokens"));
    json_object_del(changes, "added_tokens");
    json_object_update_recursive(root, changes);
    size_t first = json_object_size(json_object_get(json_object_get(root, "model"), "vocab"));
    for (size_t i = 0; i < json_array_size(added); i++) {
        json_t *token = json_array_get(added, i);
        if (i < SMALL_TOKEN_COUNT - SMALL_END_OF_TEXT || !json_object_get(token, "id")) {
            json_object_set_new(token, "id", json_integer((json_int_t)first + (json_int_t)i));
        }
    }
    assert_true(mkdir(folder, 0777) == 0 || errno == EEXIST);
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/tokenizer.json", folder);
    assert_int_equal(json_dump_file(root, path, JSON_INDENT(1)), 0);
    json_decref(root);
    json_decref(changes);
}

void write_small_tokenizer(const char *folder) {
    write_patched_tokenizer(folder, "{}");
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/tokenizer_config.json", folder);
    write_quoted(path,
                 "{`tokenizer_class`: `PreTrainedTokenizerFast`, `eos_token`: `<|endoftext|>`,"
                 " `chat_template`: `{% for message in messages %}<|im_start|>"
                 "{{ message.role }}\\n{{ message.content }}<|im_end|>\\n{% endfor %}"
                 "{% if add_generation_prompt %}<|im_start|>assistant\\n{% endif %}`}\n");
}
