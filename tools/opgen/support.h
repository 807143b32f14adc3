/* Memory, strings and fatal errors for a program that runs once and stops at the first mistake. */
#ifndef OPGEN_SUPPORT_H
#define OPGEN_SUPPORT_H

#include "schema/schema.h"

#include <string.h>

/* A place in a table file; line 0 stands for the whole file. */
struct location {
    const char *file;
    int line;
};

/* Prints "file:line: cause" and exits with status 1. */
_Noreturn void fail(struct location location, const char *format, ...) PRINTF_LIKE(2, 3);
_Noreturn void fail_for_memory(void);

/* What these four give lasts until release_all(). */
void *allocate(size_t count, size_t item_size);
const char *string(const char *format, ...) PRINTF_LIKE(1, 2);
const char *keep_text(struct text *text); /* leaves `text` empty */
const struct schema *keep_schema(const struct schema *schema);
void release_all(void);

static inline bool equal(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

static inline uint32_t bit(int index) {
    return UINT32_C(1) << index;
}

/* The index of `word` in a list that ends in NULL, or -1. */
int find_word(const char *const *list, const char *word);

bool is_identifier(const char *text);

/* A short list of strings, such as the parameters of a function. */
struct words {
    const char *at[128];
    int count;
};

void words_add(struct words *words, const char *word);
bool words_contain(const struct words *words, const char *word);
const char *words_join(const struct words *words, const char *separator);

#endif
