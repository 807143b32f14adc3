#include "io/json_file.h"

#include "base/json_text.h"
#include "io/draft.h"
#include "io/text_file.h"
#include "io/utf8.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_FILE = 1 << 28
};

/* Jansson refuses an integer beyond 64 bits, and transformers writes 10^30 for "no limit". This
 * parses a copy in which each such integer is a real. */
static json_t *parse_with_reals(const char *text, json_error_t *error) {
    static const char largest[] = "9223372036854775807";
    struct text copy = {0};
    bool in_string = false;
    for (const char *at = text; *at;) {
        size_t length = in_string ? 0 : strspn(at, "0123456789");
        bool is_large = length > strlen(largest) ||
                        (length == strlen(largest) && strncmp(at, largest, length) > 0);
        if (length > 0) {
            size_t digits = length;
            length = strspn(at, "0123456789.eE+-");
            is_large = is_large && length == digits;
        } else {
            length = at[0] == '\\' && at[1] ? 2 : 1;
            in_string ^= *at == '"';
        }
        text_append_bytes(&copy, at, length);
        text_append_bytes(&copy, ".0", is_large ? 2 : 0);
        at += length;
    }
    json_t *value =
        copy.failed ? NULL : json_text_parse(copy.bytes, copy.length, JSON_ALLOW_NUL, error);
    text_free(&copy);
    return value;
}

json_t *read_json_file(hst_ctx *c, const char *path) {
    char *text = read_text_file(c, path, LONGEST_FILE);
    if (!text) {
        return NULL;
    }
    json_error_t error = {0};
    json_t *object = json_text_parse(text, strlen(text), JSON_ALLOW_NUL, &error);
    if (!object && errno != ENOMEM && json_error_code(&error) == json_error_numeric_overflow) {
        object = parse_with_reals(text, &error);
    }
    if (!object && errno == ENOMEM) {
        error_set_system(&c->error, ENOMEM, "read", path);
    } else if (!object) {
        context_fail(c, HST_ERR_CORRUPT, NULL, "%s:%d:%d: %s", path, error.line, error.column,
                     excerpt(error.text).text);
    } else if (!json_is_object(object)) {
        context_fail(c, HST_ERR_CORRUPT, NULL, "%s does not hold a JSON object", path);
    }
    free(text);
    if (!context_ok(c)) {
        json_decref(object);
        return NULL;
    }
    return object;
}

void write_json_file(hst_ctx *c, const char *path, const json_t *object) {
    struct text text = {0};
    /* Seventeen digits would turn 0.1 into 0.10000000000000001. */
    json_text_append(&text, object, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    text_append(&text, "\n");
    if (text.failed) {
        error_set_system(&c->error, ENOMEM, "write", path);
    }
    draft_save(c, path, text.bytes, text.length);
    text_free(&text);
}
