#include "base/json_text.h"

#include "base/c_locale.h"

#include <errno.h>

json_t *json_text_parse(const char *text, size_t length, size_t flags, json_error_t *error) {
    locale_t before = c_locale_enter();
    errno = 0; /* Jansson reports a failed allocation as bad syntax, or not at all */
    json_t *value = json_loadb(text, length, flags, error);
    c_locale_leave(before);
    if (errno == ENOMEM) {
        json_decref(value);
        return NULL;
    }
    errno = 0;
    return value;
}

static int append_piece(const char *bytes, size_t size, void *text) {
    text_append_bytes(text, bytes, size);
    return 0;
}

void json_text_append(struct text *text, const json_t *value, size_t flags) {
    locale_t before = c_locale_enter();
    if (json_dump_callback(value, append_piece, text, flags) != 0) {
        text->failed = true;
    }
    c_locale_leave(before);
}
