#include "opgen/support.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

struct kept_schema {
    const struct schema *schema;
    struct kept_schema *older;
};

static struct arena memory;
static struct kept_schema *kept_schemas;

void fail(struct location location, const char *format, ...) {
    if (location.line > 0) {
        fprintf(stderr, "%s:%d: ", location.file, location.line);
    } else {
        fprintf(stderr, "%s: ", location.file);
    }
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(1);
}

void fail_for_memory(void) {
    fail((struct location){"opgen", 0}, "out of memory");
}

void *allocate(size_t count, size_t item_size) {
    void *room = arena_allocate(&memory, count, item_size);
    if (!room) {
        fail_for_memory();
    }
    return room;
}

const char *keep_text(struct text *text) {
    const char *copy = arena_copy_text(&memory, text->bytes ? text->bytes : "", text->length);
    if (!copy || text->failed) {
        fail_for_memory();
    }
    text_free(text);
    return copy;
}

const char *string(const char *format, ...) {
    struct text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vappend(&text, format, arguments);
    va_end(arguments);
    return keep_text(&text);
}

const struct schema *keep_schema(const struct schema *schema) {
    struct kept_schema *kept = allocate(1, sizeof *kept);
    *kept = (struct kept_schema){schema, kept_schemas};
    kept_schemas = kept;
    return schema;
}

void release_all(void) {
    for (; kept_schemas; kept_schemas = kept_schemas->older) {
        schema_free(kept_schemas->schema);
    }
    arena_free(&memory);
}

int find_word(const char *const *list, const char *word) {
    for (int i = 0; list[i]; i++) {
        if (equal(list[i], word)) {
            return i;
        }
    }
    return -1;
}

bool is_identifier(const char *text) {
    const char *end = text;
    while (isalnum((unsigned char)*end) || *end == '_') {
        end++;
    }
    return end > text && *end == '\0' && !isdigit((unsigned char)*text);
}

void words_add(struct words *words, const char *word) {
    if (words->count == COUNT_OF(words->at)) {
        fail((struct location){"opgen", 0}, "a list has more than %d items", words->count);
    }
    words->at[words->count++] = word;
}

bool words_contain(const struct words *words, const char *word) {
    for (int i = 0; i < words->count; i++) {
        if (equal(words->at[i], word)) {
            return true;
        }
    }
    return false;
}

const char *words_join(const struct words *words, const char *separator) {
    struct text text = {0};
    for (int i = 0; i < words->count; i++) {
        text_append(&text, "%s%s", i > 0 ? separator : "", words->at[i]);
    }
    return keep_text(&text);
}
