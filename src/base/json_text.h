/* JSON text to and from Jansson's values. The library reads and writes it through these alone.
 *
 * Jansson's own reader (2.14) aborts, reads past its buffer or drops a character when an allocation
 * fails. Its reader and its writer also take the decimal point from localeconv(), whose answer is
 * in one buffer that every thread of the process writes. */
#ifndef BASE_JSON_TEXT_H
#define BASE_JSON_TEXT_H

#include "base/text.h"

#include <jansson.h>

enum {
    JSON_TEXT_HUGE_AS_REAL = 1 << 8 /* an integer beyond 64 bits becomes a real */
};

/* An object or an array, to be given to json_decref(), or NULL with the first fault in `error` if
 * that is given. When memory runs out, errno is ENOMEM, and otherwise 0. The flags are
 * JSON_REJECT_DUPLICATES, JSON_DECODE_INT_AS_REAL, JSON_ALLOW_NUL and the one above. */
json_t *json_text_parse(const char *text, size_t length, size_t flags, json_error_t *error);

/* Appends any value; NULL fails the text. The flags are JSON_COMPACT, JSON_INDENT(),
 * JSON_SORT_KEYS, JSON_ENSURE_ASCII and JSON_REAL_PRECISION(). */
void json_text_append(struct text *text, const json_t *value, size_t flags);

#endif
