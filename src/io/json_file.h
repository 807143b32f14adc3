/* Files that hold one JSON object, as the settings of models and tokenizers do. */
#ifndef IO_JSON_FILE_H
#define IO_JSON_FILE_H

#include "io/json.h"

/* The file's object, to be given to json_decref(). A fault's message has its line and column. */
json_t *read_json_file(hst_ctx *c, const char *path);

/* Replaces `path` in one step, with the object laid out for people. */
void write_json_file(hst_ctx *c, const char *path, const json_t *object);

#endif
