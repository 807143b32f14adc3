/* Checking UTF-8, and stepping through text that has been checked. */
#ifndef IO_UTF8_H
#define IO_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    UTF8_LONGEST = 4
};

/* How many bytes at the start are whole, valid characters. */
size_t utf8_valid_length(const char *text, size_t length);

/* Appends `bytes` to `text`, with U+FFFD for each NUL and each broken character. Unless the text
 * `ends` here, it leaves a last character that later bytes could complete. Returns how many it
 * took.
 */
struct text;
size_t utf8_mend(const char *bytes, size_t length, bool ends, struct text *text);

/* The character at byte `*at`, which moves past it. */
int32_t utf8_next(const char *text, size_t *at);

/* The first byte of the character that byte `at` belongs to. */
static inline size_t utf8_start(const char *text, size_t at) {
    while (at > 0 && (text[at] & 0xC0) == 0x80) {
        at--;
    }
    return at;
}

/* Where the run of characters that pass `test` ends, going from `start` up to `end`, and where it
 * begins, going from `end` down to `start`. */
size_t utf8_skip(const char *text, size_t start, size_t end, bool (*test)(int32_t));
size_t utf8_skip_back(const char *text, size_t start, size_t end, bool (*test)(int32_t));

/* Unicode's White_Space. */
bool is_white_space(int32_t character);

/* The start of a text from a user's file, fit for a message. NULL counts as empty. Use it within
 * one expression: `excerpt(name).text`. */
struct excerpt {
    char text[100];
};

struct excerpt excerpt(const char *text);

#endif
