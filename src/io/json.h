/* Jansson, with its failures recorded on the context.
 *
 * Its _new functions take a NULL object or value as a failure and free what they were given, so a
 * chain of them needs one check. */
#ifndef IO_JSON_H
#define IO_JSON_H

#include "core/context.h"

#include <jansson.h>

/* A JSON object with no repeated key, to be given to json_decref(). Anything else is
 * HST_ERR_CORRUPT, as a fault in `part` of `path`. */
json_t *parse_json_object(hst_ctx *c, const char *path, const char *part, const char *text,
                          size_t length);

/* Compact text, to be given to free(). */
char *print_json(hst_ctx *c, const char *origin, const json_t *value);

/* The same with the keys in order. */
char *print_sorted_json(hst_ctx *c, const char *origin, const json_t *value);

/* Sets a member and returns it, borrowed. It takes the caller's reference to `value`, also when it
 * fails, and takes a NULL object or value to mean that memory ran out. `key` is UTF-8. */
json_t *put_json(hst_ctx *c, const char *origin, json_t *object, const char *key, json_t *value);

/* The same at the end of an array. */
void append_json(hst_ctx *c, const char *origin, json_t *array, json_t *value);

/* A number, or null for a NaN or an infinity, which JSON lacks. */
json_t *json_figure(double value);

/* A path or a name may be any bytes. If it is not UTF-8, those past ASCII become question marks. */
json_t *json_any_text(const char *text);

/* Whether JSON cannot hold `text`. */
bool is_malformed_utf8(const char *text);

#endif
