#include "tokenizer/vocabulary.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    ID_LIMIT = 1 << 24,
    MOST_UNUSED_IDS = 1 << 20, /* each takes room */
};

/* The byte that a character of the printable alphabet stands for, or -1. A byte that is printable
 * in Latin-1 stands for itself, and the others take the characters from U+0100 on, in order. */
static int byte_of(int32_t character) {
    if (character < 0x100) {
        return (character > ' ' && character < 0x7F) || (character > 0xA0 && character != 0xAD)
                   ? character
                   : -1;
    }
    int32_t index = character - 0x100;
    const int32_t low = ' ' + 1;
    const int32_t high = 0xA1 - 0x7F;
    return index < low           ? index
           : index < low + high  ? 0x7F + index - low
           : index == low + high ? 0xAD
                                 : -1;
}

/* Turns a spelling into bytes, in place. False, with nothing changed, if it is outside the
 * alphabet, as an added token's may be. */
static bool unspell(char *text, uint32_t *length) {
    for (size_t at = 0; at < *length;) {
        if (byte_of(utf8_next(text, &at)) < 0) {
            return false;
        }
    }
    uint32_t count = 0;
    for (size_t at = 0; at < *length; count++) {
        text[count] = (char)byte_of(utf8_next(text, &at));
    }
    *length = count;
    return true;
}

void vocabulary_add(const struct source *source, struct vocabulary *vocabulary, int64_t id,
                    const char *bytes, size_t length) {
    int64_t limit = min_i64(vocabulary->listed + MOST_UNUSED_IDS, ID_LIMIT);
    if (id < 0 || id >= limit) {
        source_damaged(source, "the id of \"%s\" must be a whole number from 0 to %" PRId64,
                       excerpt(bytes).text, limit - 1);
        return;
    }
    if (!context_reserve(source->c, source->path, &vocabulary->tokens, &vocabulary->capacity,
                         id + 1, sizeof *vocabulary->tokens)) {
        return;
    }
    while (vocabulary->size <= id) {
        vocabulary->tokens[vocabulary->size++] = (struct token){0};
    }
    if (vocabulary->tokens[id].length > 0) {
        source_damaged(source, "two tokens have the id %" PRId64, id);
        return;
    }
    vocabulary->tokens[id] =
        (struct token){(uint32_t)vocabulary->bytes.length, (uint32_t)length, false};
    text_append_bytes(&vocabulary->bytes, bytes, length);
    if (vocabulary->bytes.failed) {
        error_set_system(&source->c->error, ENOMEM, "read", source->path);
    }
}

static int32_t *word_slot(const struct vocabulary *vocabulary, const char *bytes, size_t length) {
    for (uint64_t slot = hash_bytes(bytes, length);; slot++) {
        int32_t *word = &vocabulary->words[slot & vocabulary->word_mask];
        if (*word == 0) {
            return word;
        }
        const struct token *token = &vocabulary->tokens[*word - 1];
        if (token->length == length &&
            memcmp(vocabulary->bytes.bytes + token->start, bytes, length) == 0) {
            return word;
        }
    }
}

int32_t vocabulary_find(const struct vocabulary *vocabulary, const char *bytes, size_t length) {
    return *word_slot(vocabulary, bytes, length) - 1;
}

static void *new_table(const struct source *source, size_t count, size_t item_size,
                       uint64_t *mask) {
    uint64_t slots = 2;
    while (slots < 2 * count) {
        slots *= 2;
    }
    *mask = slots - 1;
    return context_allocate(source->c, source->path, (int64_t)slots, item_size);
}

static void read_tokens(const struct source *source, json_t *ids, struct vocabulary *vocabulary) {
    vocabulary->listed = (int64_t)json_object_size(ids);
    vocabulary->words =
        new_table(source, json_object_size(ids), sizeof *vocabulary->words, &vocabulary->word_mask);
    const char *spelling;
    json_t *value;
    json_object_foreach(ids, spelling, value) {
        int64_t id = json_is_integer(value) ? json_integer_value(value) : -1;
        vocabulary_add(source, vocabulary, id, spelling, strlen(spelling));
        if (!context_ok(source->c)) {
            return;
        }
        struct token *token = &vocabulary->tokens[id];
        char *bytes = vocabulary->bytes.bytes + token->start;
        if (token->length > 0 && unspell(bytes, &token->length)) {
            *word_slot(vocabulary, bytes, token->length) = (int32_t)id + 1;
        }
    }
    for (int byte = 0; byte < 256; byte++) {
        vocabulary->byte_ids[byte] = vocabulary_find(vocabulary, &(char){(char)byte}, 1);
    }
}

static int32_t id_of(const json_t *ids, const char *spelling, size_t length) {
    json_t *id = json_object_getn(ids, spelling, length);
    return id ? (int32_t)json_integer_value(id) : -1;
}

/* Joins the two halves of "a b" or ["a", "b"], and gives the first one's length, or -1. */
static int64_t join_halves(const json_t *entry, struct text *joined) {
    joined->length = 0;
    const char *left;
    const char *right;
    size_t length;
    if (json_is_string(entry)) {
        left = json_string_value(entry);
        length = strcspn(left, " ");
        right = left[length] ? left + length + 1 : NULL;
    } else {
        left = json_string_value(json_array_get(entry, 0));
        right = json_array_size(entry) == 2 ? json_string_value(json_array_get(entry, 1)) : NULL;
        length = left ? strlen(left) : 0;
    }
    if (!left || !right) {
        return -1;
    }
    text_append_bytes(joined, left, length);
    text_append_bytes(joined, right, strlen(right));
    return (int64_t)length;
}

static void read_merges(const struct source *source, const json_t *ids, const json_t *merges,
                        struct vocabulary *vocabulary) {
    size_t count = json_array_size(merges);
    vocabulary->merges =
        new_table(source, count, sizeof *vocabulary->merges, &vocabulary->merge_mask);
    struct text joined = {0};
    for (size_t i = 0; i < count && context_ok(source->c); i++) {
        int64_t half = join_halves(json_array_get(merges, i), &joined);
        if (joined.failed) {
            error_set_system(&source->c->error, ENOMEM, "read", source->path);
            break;
        }
        if (half < 0) {
            source_damaged(source, "merge %zu is not a pair of tokens", i + 1);
            break;
        }
        struct merge merge = {
            .left = id_of(ids, joined.bytes, (size_t)half),
            .right = id_of(ids, joined.bytes + half, joined.length - (size_t)half),
            .rank = (int32_t)i + 1,
            .result = id_of(ids, joined.bytes, joined.length),
        };
        if (merge.left < 0 || merge.right < 0 || merge.result < 0) {
            source_damaged(source,
                           "merge %zu, into \"%s\", names a token that the vocabulary lacks", i + 1,
                           excerpt(joined.bytes).text);
            break;
        }
        *vocabulary_merge(vocabulary, merge.left, merge.right) = merge;
    }
    text_free(&joined);
}

static void check_kind(const struct source *source, const json_t *model) {
    /* Old files leave the type out, and are told apart by their members. */
    const char *type = json_string_value(get_json(model, "type"));
    if (!type && get_json(model, "vocab") && !get_json(model, "merges")) {
        type = json_is_array(get_json(model, "vocab"))       ? "Unigram"
               : get_json(model, "max_input_chars_per_word") ? "WordPiece"
                                                             : "WordLevel";
    }
    if (type && strcmp(type, "BPE") != 0) {
        source_refuse(source, "the model %s; only byte-level BPE is supported", excerpt(type).text);
    }
    if (source_flag(source, model, "byte_fallback", false)) {
        source_refuse(source, "byte_fallback, as in tokenizers that come from SentencePiece");
    }
    json_t *dropout = get_json(model, "dropout");
    if (dropout && (!json_is_number(dropout) || json_number_value(dropout) != 0)) {
        source_refuse(source, "dropout");
    }
    static const char *const affixes[] = {"continuing_subword_prefix", "end_of_word_suffix"};
    for (int i = 0; i < COUNT_OF(affixes); i++) {
        json_t *affix = get_json(model, affixes[i]);
        if (affix && (!json_is_string(affix) || json_string_length(affix) > 0)) {
            source_refuse(source, "%s", affixes[i]);
        }
    }
}

static void read_unknown(const struct source *source, const json_t *model, const json_t *ids,
                         struct vocabulary *vocabulary) {
    json_t *name = get_json(model, "unk_token");
    vocabulary->unknown =
        json_is_string(name) ? id_of(ids, json_string_value(name), json_string_length(name)) : -1;
    vocabulary->fuses_unknown = source_flag(source, model, "fuse_unk", false);
    for (int byte = 0; name && vocabulary->unknown < 0 && byte < 0xF5; byte++) {
        bool is_in_utf8 = byte != 0xC0 && byte != 0xC1;
        if (is_in_utf8 && vocabulary->byte_ids[byte] < 0) {
            source_damaged(source, "the unk_token \"%s\" is not in the vocabulary",
                           excerpt(json_string_value(name)).text);
            return;
        }
    }
}

void vocabulary_read(const struct source *source, const json_t *model,
                     struct vocabulary *vocabulary) {
    check_kind(source, model);
    json_t *ids = get_json(model, "vocab");
    json_t *merges = source_list(source, model, "merges");
    if (json_object_size(ids) == 0 || !merges) {
        source_damaged(source, "there is no \"model\" with a \"vocab\" and \"merges\"");
    }
    if (context_ok(source->c)) {
        read_tokens(source, ids, vocabulary);
        read_merges(source, ids, merges, vocabulary);
        read_unknown(source, model, ids, vocabulary);
        vocabulary->ignores_merges = source_flag(source, model, "ignore_merges", false);
    }
}

void vocabulary_free(struct vocabulary *vocabulary) {
    free(vocabulary->tokens);
    free(vocabulary->words);
    free(vocabulary->merges);
    text_free(&vocabulary->bytes);
}
