/* Writes JSON in the layout of Jansson's json_dumps(). */
#include "base/c_locale.h"
#include "base/json_text.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

static void print_value(struct text *text, const json_t *value, size_t flags, int depth);

static void print_word(struct text *text, const char *word) {
    text_append_bytes(text, word, strlen(word));
}

static void print_escape(struct text *text, int32_t character) {
    static const char meanings[] = "\"\\\b\f\n\r\t";
    static const char letters[] = "\"\\bfnrt";
    const char *meaning = character > 0 && character < 0x80 ? strchr(meanings, character) : NULL;
    if (meaning) {
        text_append(text, "\\%c", letters[meaning - meanings]);
    } else if (character < 0x10000) {
        text_append(text, "\\u%04X", character);
    } else {
        text_append(text, "\\u%04X\\u%04X", 0xD800 + ((character - 0x10000) >> 10),
                    0xDC00 + (character & 0x3FF));
    }
}

static void print_string(struct text *text, const char *string, size_t length, size_t flags) {
    const utf8proc_uint8_t *bytes = (const utf8proc_uint8_t *)string;
    int highest = flags & JSON_ENSURE_ASCII ? 0x7F : 0xFF;
    size_t printed = 0;
    print_word(text, "\"");
    for (size_t at = 0; at < length; at++) {
        if (bytes[at] >= ' ' && bytes[at] <= highest && bytes[at] != '"' && bytes[at] != '\\') {
            continue;
        }
        utf8proc_int32_t character;
        int64_t count = utf8proc_iterate(bytes + at, (utf8proc_ssize_t)(length - at), &character);
        text_append_bytes(text, string + printed, at - printed);
        print_escape(text, count > 0 ? character : 0xFFFD);
        at += (size_t)max_i64(count, 1) - 1;
        printed = at + 1;
    }
    text_append_bytes(text, string + printed, length - printed);
    print_word(text, "\"");
}

/* With a point or an exponent, so that it reads back as a real. */
static void print_real(struct text *text, double real, size_t flags) {
    int digits = (int)((flags & JSON_REAL_PRECISION(31)) / JSON_REAL_PRECISION(1));
    char room[48];
    c_snprintf(room, sizeof room, "%.*g", digits ? digits : DBL_DECIMAL_DIG, real);
    const char *exponent = strchr(room, 'e');
    if (exponent) {
        text_append(text, "%.*se%ld", (int)(exponent - room), room, strtol(exponent + 1, NULL, 10));
    } else {
        print_word(text, room);
        print_word(text, strchr(room, '.') ? "" : ".0");
    }
}

/* What comes before an entry, or before the bracket that follows the last. */
static void print_gap(struct text *text, size_t flags, int depth, bool has_comma) {
    int indent = (int)(flags & JSON_MAX_INDENT);
    print_word(text, has_comma ? "," : "");
    if (indent > 0) {
        text_append(text, "\n%*s", indent * depth, "");
    } else if (has_comma && !(flags & JSON_COMPACT)) {
        print_word(text, " ");
    }
}

static void print_items(struct text *text, const json_t *array, size_t flags, int depth) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        print_gap(text, flags, depth + 1, i > 0);
        print_value(text, json_array_get(array, i), flags, depth + 1);
    }
    print_gap(text, flags, depth, false);
}

struct member {
    const char *key;
    json_t *value;
};

static int by_key(const void *a, const void *b) {
    return strcmp(((const struct member *)a)->key, ((const struct member *)b)->key);
}

static void print_members(struct text *text, const json_t *object, size_t flags, int depth) {
    struct member *members = malloc(json_object_size(object) * sizeof *members);
    if (!members) {
        text->failed = true;
        return;
    }
    size_t count = 0;
    struct member member;
    json_object_foreach((json_t *)object, member.key, member.value) {
        members[count++] = member;
    }
    if (flags & JSON_SORT_KEYS) {
        qsort(members, count, sizeof *members, by_key);
    }
    for (size_t i = 0; i < count; i++) {
        print_gap(text, flags, depth + 1, i > 0);
        print_string(text, members[i].key, strlen(members[i].key), flags);
        print_word(text, flags & JSON_COMPACT ? ":" : ": ");
        print_value(text, members[i].value, flags, depth + 1);
    }
    print_gap(text, flags, depth, false);
    free(members);
}

static void print_value(struct text *text, const json_t *value, size_t flags, int depth) {
    switch (json_typeof(value)) {
    case JSON_OBJECT:
        print_word(text, "{");
        if (json_object_size(value) > 0) {
            print_members(text, value, flags, depth);
        }
        print_word(text, "}");
        break;
    case JSON_ARRAY:
        print_word(text, "[");
        if (json_array_size(value) > 0) {
            print_items(text, value, flags, depth);
        }
        print_word(text, "]");
        break;
    case JSON_STRING:
        print_string(text, json_string_value(value), json_string_length(value), flags);
        break;
    case JSON_INTEGER:
        text_append(text, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
        break;
    case JSON_REAL:
        print_real(text, json_real_value(value), flags);
        break;
    case JSON_TRUE:
    case JSON_FALSE:
        print_word(text, json_is_true(value) ? "true" : "false");
        break;
    case JSON_NULL:
        print_word(text, "null");
        break;
    }
}

void json_text_append(struct text *text, const json_t *value, size_t flags) {
    if (value) {
        print_value(text, value, flags, 0);
    } else {
        text->failed = true;
    }
}
