/* A tokenizer.json that is being read, and how its faults are reported. */
#ifndef TOKENIZER_SOURCE_H
#define TOKENIZER_SOURCE_H

#include "io/json_file.h"
#include "io/utf8.h"

/* The origin of errors that belong to no file. */
#define TOKENIZER "tokenizer"

struct source {
    hst_ctx *c;
    const char *path;
};

/* The first names a feature that is not supported, and the second says what is damaged. */
void source_refuse(const struct source *source, const char *format, ...) PRINTF_LIKE(2, 3);
void source_damaged(const struct source *source, const char *format, ...) PRINTF_LIKE(2, 3);

/* A member that is true or false, or `preset` if it is absent. */
bool source_flag(const struct source *source, const json_t *object, const char *key, bool preset);

/* A member that is an array. It may be absent, and the result is then NULL. */
json_t *source_list(const struct source *source, const json_t *object, const char *key);

#endif
