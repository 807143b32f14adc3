/* JSON text to and from Jansson's values. The library reads and writes it through these alone. */
#ifndef BASE_JSON_TEXT_H
#define BASE_JSON_TEXT_H

#include "base/text.h"

#include <jansson.h>

/* As json_loadb(), in any locale. When memory runs out it returns NULL with errno at ENOMEM, and
 * otherwise leaves errno at 0. */
json_t *json_text_parse(const char *text, size_t length, size_t flags, json_error_t *error);

/* Appends what json_dumps() gives for these flags, in any locale. A NULL value fails the text. */
void json_text_append(struct text *text, const json_t *value, size_t flags);

#endif
