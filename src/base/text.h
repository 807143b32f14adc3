/* A string that grows. A failed allocation sticks, so a writer checks once, at the end. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/compiler.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

/* All zeros is an empty text. */
struct text {
    char *bytes; /* terminated, or NULL before the first append */
    size_t length;
    size_t capacity;
    bool failed;
};

void text_append(struct text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vappend(struct text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

void text_append_bytes(struct text *text, const char *bytes, size_t count);

/* Appends a user's name with its control characters spelt as \x1b is. They could otherwise break a
 * row, or steer the terminal. */
void text_append_printable(struct text *text, const char *name);

/* The number of code points from byte `start` on. */
int text_width_from(const struct text *text, size_t start);

/* Frees the bytes, and leaves the text empty. */
void text_free(struct text *text);

#endif
