#include "base/text.h"

#include "base/c_locale.h"

#include <stdlib.h>
#include <string.h>

/* Makes room for `extra` more bytes and the terminator. */
static bool reserve(struct text *text, size_t extra) {
    size_t needed = text->length + extra + 1;
    if (needed <= text->capacity) {
        return true;
    }
    char *bytes = realloc(text->bytes, 2 * needed);
    if (!bytes) {
        return false;
    }
    text->bytes = bytes;
    text->capacity = 2 * needed;
    return true;
}

void text_vappend(struct text *text, const char *format, va_list arguments) {
    va_list copy;
    va_copy(copy, arguments);
    int extra = c_vsnprintf(NULL, 0, format, copy);
    va_end(copy);

    if (text->failed || extra < 0 || !reserve(text, (size_t)extra)) {
        text->failed = true;
        return;
    }
    c_vsnprintf(text->bytes + text->length, (size_t)extra + 1, format, arguments);
    text->length += (size_t)extra;
}

void text_append(struct text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vappend(text, format, arguments);
    va_end(arguments);
}

void text_append_bytes(struct text *text, const char *bytes, size_t count) {
    if (text->failed || !reserve(text, count)) {
        text->failed = true;
        return;
    }
    memcpy(text->bytes + text->length, bytes, count);
    text->length += count;
    text->bytes[text->length] = '\0';
}

void text_append_printable(struct text *text, const char *name) {
    for (const unsigned char *at = (const unsigned char *)name; *at; at++) {
        if (at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0) {
            text_append(text, "\\x%02x", *++at);
        } else {
            text_append(text, *at < ' ' || *at == 0x7F ? "\\x%02x" : "%c", *at);
        }
    }
}

int text_width_from(const struct text *text, size_t start) {
    int width = 0;
    for (size_t i = start; i < text->length; i++) {
        width += (text->bytes[i] & 0xC0) != 0x80;
    }
    return width;
}

void text_free(struct text *text) {
    free(text->bytes);
    *text = (struct text){0};
}
