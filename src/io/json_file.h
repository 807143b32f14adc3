/* Files that hold one JSON object, as the settings of models and tokenizers do. */
#ifndef IO_JSON_FILE_H
#define IO_JSON_FILE_H

#include "io/json.h"

/* The file's object, to be given to json_decref(). It is read as text_file.h says, up to 256
 * MiB. An integer beyond 64 bits becomes a real. A fault's message has its line and column. */
json_t *read_json_file(hst_ctx *c, const char *path);

/* A member, borrowed. NULL if it is absent or null, which Python's files use alike, and if `object`
 * is no object. */
static inline json_t *get_json(const json_t *object, const char *key) {
    json_t *value = json_object_get(object, key);
    return json_is_null(value) ? NULL : value;
}

/* Replaces `path` in one step, with the object laid out for people. */
void write_json_file(hst_ctx *c, const char *path, const json_t *object);

#endif
