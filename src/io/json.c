#include "io/json.h"

#include "base/json_text.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static void fail_for_memory(hst_ctx *c, const char *origin) {
    context_fail(c, HST_ERR_NO_MEMORY, origin, "out of memory for JSON");
}

json_t *parse_json_object(hst_ctx *c, const char *path, const char *part, const char *text,
                          size_t length) {
    if (!context_ok(c)) {
        return NULL;
    }
    json_error_t error;
    json_t *object = json_text_parse(text, length, JSON_REJECT_DUPLICATES, &error);
    if (json_is_object(object)) {
        return object;
    }
    if (object) {
        context_fail(c, HST_ERR_CORRUPT, NULL, "%s is damaged: its %s is not a JSON object", path,
                     part);
    } else if (errno == ENOMEM) {
        fail_for_memory(c, path);
    } else {
        context_fail(c, HST_ERR_CORRUPT, NULL, "%s is damaged: at byte %d of its %s, %s", path,
                     error.position, part, error.text);
    }
    json_decref(object);
    return NULL;
}

static char *print(hst_ctx *c, const char *origin, const json_t *value, size_t flags) {
    struct text text = {0};
    json_text_append(&text, value, flags);
    if (text.failed) {
        fail_for_memory(c, origin);
    }
    if (!context_ok(c)) {
        text_free(&text);
    }
    return text.bytes;
}

char *print_json(hst_ctx *c, const char *origin, const json_t *value) {
    return print(c, origin, value, JSON_COMPACT);
}

char *print_sorted_json(hst_ctx *c, const char *origin, const json_t *value) {
    return print(c, origin, value, JSON_COMPACT | JSON_SORT_KEYS);
}

json_t *put_json(hst_ctx *c, const char *origin, json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value) != 0) {
        fail_for_memory(c, origin);
        return NULL;
    }
    return value;
}

void append_json(hst_ctx *c, const char *origin, json_t *array, json_t *value) {
    if (json_array_append_new(array, value) != 0) {
        fail_for_memory(c, origin);
    }
}

/* Jansson checks text only as it copies it, and only json_pack_ex() says why it failed. */
bool is_malformed_utf8(const char *text) {
    json_error_t error = {0}; /* a failed allocation leaves the code as it was */
    json_t *copy = json_pack_ex(&error, 0, "s", text);
    bool malformed = !copy && json_error_code(&error) == json_error_invalid_utf8;
    json_decref(copy);
    return malformed;
}

json_t *json_figure(double value) {
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *json_any_text(const char *text) {
    json_t *value = json_string(text);
    char *plain = value ? NULL : strdup(text);
    for (char *byte = plain; byte && *byte; byte++) {
        *byte = (char)(*byte & 0x80 ? '?' : *byte);
    }
    value = plain ? json_string(plain) : value;
    free(plain);
    return value;
}
