/* Numbers are stored as text: JSON has no NaN, many of its readers round 64-bit integers, and
 * decimal fractions would bring in the locale. */
#include "checkpoint/format.h"

#include "core/dtype.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const tags[] = {
    [HST_KIND_NONE] = "none",   [HST_KIND_BOOL] = "bool",     [HST_KIND_INT] = "int",
    [HST_KIND_FLOAT] = "float", [HST_KIND_TEXT] = "text",     [HST_KIND_DTYPE] = "dtype",
    [HST_KIND_INTS] = "ints",   [HST_KIND_FLOATS] = "floats",
};

/* For text that is not UTF-8, as a path may be. */
static const char bytes_tag[] = "bytes";

static const char hex_digits[] = "0123456789abcdef";

bool value_is_plain(const hst_value *value) {
    return value->kind >= 0 && value->kind < COUNT_OF(tags) && tags[value->kind];
}

static bool holds_floats(int64_t kind) {
    return kind == HST_KIND_FLOAT || kind == HST_KIND_FLOATS;
}

struct numeral {
    char text[24];
};

/* `number` points to a double or an int64_t, as `kind` says. */
static struct numeral spell(int64_t kind, const void *number) {
    struct numeral numeral;
    int64_t bits;
    memcpy(&bits, number, sizeof bits);
    if (holds_floats(kind)) {
        snprintf(numeral.text, sizeof numeral.text, "%016" PRIx64, (uint64_t)bits);
    } else {
        snprintf(numeral.text, sizeof numeral.text, "%" PRId64, bits);
    }
    return numeral;
}

/* Takes only the spelling that spell() gives. */
static bool read_number(int64_t kind, const char *text, void *number) {
    if (!text) {
        return false;
    }
    int64_t bits = holds_floats(kind) ? (int64_t)strtoull(text, NULL, 16) : strtoll(text, NULL, 10);
    memcpy(number, &bits, sizeof bits);
    return strcmp(text, spell(kind, number).text) == 0;
}

static void encode_bytes(hst_ctx *c, const char *origin, json_t *tagged, const char *text) {
    size_t length = strlen(text);
    char *hex = context_allocate(c, origin, (int64_t)length + 1, 2);
    for (size_t i = 0; hex && i < length; i++) {
        hex[2 * i] = hex_digits[(uint8_t)text[i] >> 4];
        hex[2 * i + 1] = hex_digits[text[i] & 15];
    }
    put_json(c, origin, tagged, bytes_tag, json_string(hex));
    free(hex);
}

void encode_value(hst_ctx *c, const char *origin, json_t *tagged, const hst_value *value) {
    const char *tag = tags[value->kind];
    switch (value->kind) {
    case HST_KIND_NONE:
        put_json(c, origin, tagged, tag, json_null());
        break;
    case HST_KIND_BOOL:
        put_json(c, origin, tagged, tag, json_boolean(value->as.integer));
        break;
    case HST_KIND_INT:
    case HST_KIND_FLOAT:
        put_json(c, origin, tagged, tag, json_string(spell(value->kind, &value->as).text));
        break;
    case HST_KIND_DTYPE:
        put_json(c, origin, tagged, tag, json_string(hst_dtype_name((hst_dtype)value->as.integer)));
        break;
    case HST_KIND_TEXT:
        if (is_malformed_utf8(value->as.text)) {
            encode_bytes(c, origin, tagged, value->as.text);
        } else {
            put_json(c, origin, tagged, tag, json_string(value->as.text));
        }
        break;
    default: {
        json_t *array = put_json(c, origin, tagged, tag, json_array());
        for (int64_t i = 0; i < value->count; i++) {
            append_json(c, origin, array,
                        json_string(spell(value->kind, &value->as.integers[i]).text));
        }
    }
    }
}

/* Each decoder leaves in `room` what the value points to, to be given to free(). */

static bool decode_bytes(hst_ctx *c, const char *path, const char *hex, hst_value *value,
                         void **room) {
    size_t length = hex ? strlen(hex) : 0;
    if (!hex || length % 2 != 0 || strspn(hex, hex_digits) != length) {
        return false;
    }
    char *text = *room = context_allocate(c, path, (int64_t)length / 2 + 1, 1);
    for (size_t i = 0; text && i < length; i += 2) {
        text[i / 2] = (char)strtol((char[]){hex[i], hex[i + 1], '\0'}, NULL, 16);
    }
    *value = (hst_value){.kind = HST_KIND_TEXT, .as.text = text};
    return text && strlen(text) == length / 2;
}

static bool decode_numbers(hst_ctx *c, const char *path, const json_t *array, hst_value *value,
                           void **room) {
    value->count = (int64_t)json_array_size(array);
    int64_t *numbers = *room = context_allocate(c, path, value->count, sizeof *numbers);
    value->as.integers = numbers;
    bool ok = numbers && json_is_array(array);
    for (int64_t i = 0; ok && i < value->count; i++) {
        ok = read_number(value->kind, json_string_value(json_array_get(array, i)), &numbers[i]);
    }
    return ok;
}

static bool decode(hst_ctx *c, const char *path, const char *tag, const json_t *stored,
                   hst_value *value, void **room) {
    const char *text = json_string_value(stored);
    if (strcmp(tag, bytes_tag) == 0) {
        return decode_bytes(c, path, text, value, room);
    }
    while (value->kind < COUNT_OF(tags) &&
           !(tags[value->kind] && strcmp(tags[value->kind], tag) == 0)) {
        value->kind++;
    }
    switch (value->kind) {
    case HST_KIND_NONE:
        return json_is_null(stored);
    case HST_KIND_BOOL:
        value->as.integer = json_is_true(stored);
        return json_is_boolean(stored);
    case HST_KIND_INT:
    case HST_KIND_FLOAT:
        return read_number(value->kind, text, &value->as);
    case HST_KIND_DTYPE:
        value->as.integer = text ? dtype_from_name(text) : HST_DTYPE_NONE;
        return value->as.integer != HST_DTYPE_NONE;
    case HST_KIND_TEXT:
        value->as.text = text;
        return text;
    case HST_KIND_INTS:
    case HST_KIND_FLOATS:
        return decode_numbers(c, path, stored, value, room);
    default:
        return false;
    }
}

void decode_value(hst_ctx *c, const char *path, json_t *tagged, hst_list *state, const char *key) {
    void *member = json_object_iter(tagged);
    hst_value value = {0};
    void *room = NULL;
    if (json_object_size(tagged) != 1 || !decode(c, path, json_object_iter_key(member),
                                                 json_object_iter_value(member), &value, &room)) {
        context_fail(c, HST_ERR_CORRUPT, NULL, "%s is damaged: the value \"%s\" cannot be read",
                     path, key);
    }
    hst_list_append(c, state, key, &value);
    free(room);
}
