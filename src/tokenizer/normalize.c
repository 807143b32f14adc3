#include "tokenizer/normalize.h"

#include "tokenizer/source.h"

#include <stdlib.h>
#include <utf8proc.h>

enum {
    LONGEST_DECOMPOSITION = 18, /* of U+FDFA */
    HANGUL_VOWELS = 0x1160,
    HANGUL_JAMO_END = 0x1200,
    CAPITAL_DOTTED_I = 0x130,
    COMBINING_DOT = 0x307,
};

/* The `tokenizers` library normalises by Unicode 9, to which later characters are inert. These are
 * the later ones that decompose, compose or reorder. U+11A7 is inert in any version, but utf8proc
 * before 2.9 swallows it after a Hangul syllable. */
static const int32_t inert[][2] = {
    {0x7FD, 0x7FD},     {0x897, 0x89F},     {0x8CA, 0x8D3},     {0x9FE, 0x9FE},
    {0xC3C, 0xC3C},     {0xD3B, 0xD3C},     {0xEBA, 0xEBA},     {0x11A7, 0x11A7},
    {0x1715, 0x1715},   {0x1ABF, 0x1AFF},   {0x1DF6, 0x1DFA},   {0x32FF, 0x32FF},
    {0xA7F1, 0xA7F4},   {0xA82C, 0xA82C},   {0xAB69, 0xAB69},   {0x105C0, 0x105FF},
    {0x10780, 0x107BF}, {0x10D00, 0x10D8F}, {0x10E80, 0x10FFF}, {0x11070, 0x11070},
    {0x1133B, 0x1133B}, {0x11380, 0x113FF}, {0x1145E, 0x1145E}, {0x11800, 0x1184F},
    {0x11900, 0x11AAF}, {0x11D00, 0x11FBF}, {0x16100, 0x1613F}, {0x16D40, 0x16D7F},
    {0x16FF0, 0x16FF1}, {0x1CC00, 0x1CEBF}, {0x1E030, 0x1E7FF}, {0x1F16C, 0x1F16C},
    {0x1FBF0, 0x1FBF9},
};

/* It lowers case by Unicode 17. These are the first and last of the capitals that are newer than
 * Unicode 15, and the small letter of the first. */
static const int32_t new_capitals[][3] = {
    {0x1C89, 0x1C89, 0x1C8A},    {0xA7CB, 0xA7CB, 0x264},  {0xA7CC, 0xA7CC, 0xA7CD},
    {0xA7CE, 0xA7CE, 0xA7CF},    {0xA7D2, 0xA7D2, 0xA7D3}, {0xA7D4, 0xA7D4, 0xA7D5},
    {0xA7DA, 0xA7DA, 0xA7DB},    {0xA7DC, 0xA7DC, 0x19B},  {0x10D50, 0x10D65, 0x10D70},
    {0x16EA0, 0x16EB8, 0x16EBB},
};

static bool is_inert(int32_t character) {
    for (int i = 0; i < COUNT_OF(inert) && character >= inert[i][0]; i++) {
        if (character <= inert[i][1]) {
            return true;
        }
    }
    return false;
}

static void append_character(struct text *text, int32_t character) {
    uint8_t bytes[UTF8_LONGEST];
    text_append_bytes(text, (char *)bytes, (size_t)utf8proc_encode_char(character, bytes));
}

static void lower_case(const char *text, size_t length, struct text *result) {
    for (size_t at = 0; at < length;) {
        int32_t character = utf8_next(text, &at);
        int32_t small = utf8proc_tolower(character);
        for (int i = 0; i < COUNT_OF(new_capitals) && character >= new_capitals[i][0]; i++) {
            if (character <= new_capitals[i][1]) {
                small = character - new_capitals[i][0] + new_capitals[i][2];
            }
        }
        append_character(result, small);
        if (character == CAPITAL_DOTTED_I) {
            append_character(result, COMBINING_DOT);
        }
    }
}

/* Decomposed characters that may affect one another, and no others. */
struct cluster {
    int32_t *at;
    int64_t count, capacity;
    utf8proc_option_t options;
};

static int combining_class(int32_t character) {
    return utf8proc_get_property(character)->combining_class;
}

/* A stable counting sort. utf8proc's own takes quadratic time on a long run of marks. */
static void sort_marks(hst_ctx *c, int32_t *marks, int64_t count) {
    int32_t *sorted = context_allocate(c, TOKENIZER, count, sizeof *sorted);
    if (!sorted) {
        return;
    }
    int64_t starts[UINT8_MAX + 2] = {0};
    for (int64_t i = 0; i < count; i++) {
        starts[combining_class(marks[i]) + 1]++;
    }
    for (int i = 1; i < COUNT_OF(starts); i++) {
        starts[i] += starts[i - 1];
    }
    for (int64_t i = 0; i < count; i++) {
        sorted[starts[combining_class(marks[i])]++] = marks[i];
    }
    for (int64_t i = 0; i < count; i++) {
        marks[i] = sorted[i];
    }
    free(sorted);
}

static void flush(hst_ctx *c, struct cluster *cluster, struct text *result) {
    int64_t count = cluster->count;
    for (int64_t start = 0, end; start < count; start = end + 1) {
        for (end = start; end < count && combining_class(cluster->at[end]) > 0;) {
            end++;
        }
        if (end - start > 1) {
            sort_marks(c, cluster->at + start, end - start);
        }
    }
    if (count > 1) {
        count = utf8proc_normalize_utf32(cluster->at, count, cluster->options);
    }
    for (int64_t i = 0; i < count; i++) {
        append_character(result, cluster->at[i]);
    }
    cluster->count = 0;
}

/* Only marks, and the vowels and finals of Hangul, reorder or compose with what comes before. */
static bool may_join(int32_t character) {
    utf8proc_category_t category = utf8proc_category(character);
    return (category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME) ||
           (character >= HANGUL_VOWELS && character < HANGUL_JAMO_END);
}

static size_t to_form(hst_ctx *c, struct cluster *cluster, const char *text, size_t length,
                      bool ends, struct text *result) {
    size_t used = 0;
    for (size_t at = 0; at < length && context_ok(c);) {
        /* ASCII stays as it is, but the last of a run may take a mark. */
        size_t start = at;
        while (at + 1 < length && ((text[at] | text[at + 1]) & 0x80) == 0) {
            at++;
        }
        if (at > start) {
            flush(c, cluster, result);
            text_append_bytes(result, text + start, at - start);
            start = at;
        }
        int32_t character = utf8_next(text, &at);
        if (is_inert(character)) {
            flush(c, cluster, result);
            append_character(result, character);
            used = at;
            continue;
        }
        int32_t parts[LONGEST_DECOMPOSITION];
        int64_t count =
            utf8proc_decompose_char(character, parts, COUNT_OF(parts), cluster->options, NULL);
        if (!may_join(parts[0])) {
            flush(c, cluster, result);
            used = start;
        }
        if (context_reserve(c, TOKENIZER, &cluster->at, &cluster->capacity, cluster->count + count,
                            sizeof *cluster->at)) {
            for (int64_t i = 0; i < count; i++) {
                cluster->at[cluster->count++] = parts[i];
            }
        }
    }
    if (ends) {
        flush(c, cluster, result);
    }
    return ends ? length : used;
}

size_t normalize(hst_ctx *c, enum normal_form form, const char *text, size_t length, bool ends,
                 struct text *result) {
    result->length = 0;
    text_append_bytes(result, "", 0);
    size_t used = length;
    if (form == FORM_LOWERCASE) {
        lower_case(text, length, result);
    } else {
        bool composes = form == FORM_NFC || form == FORM_NFKC;
        bool is_compatible = form == FORM_NFKC || form == FORM_NFKD;
        struct cluster cluster = {
            .options = UTF8PROC_STABLE | (composes ? UTF8PROC_COMPOSE : UTF8PROC_DECOMPOSE) |
                       (is_compatible ? UTF8PROC_COMPAT : 0),
        };
        used = to_form(c, &cluster, text, length, ends, result);
        free(cluster.at);
    }
    if (result->failed) {
        context_fail(c, HST_ERR_NO_MEMORY, TOKENIZER, "out of memory for normalised text");
    }
    return used;
}
