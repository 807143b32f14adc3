/* What the stages of schema_parse() share. Each returns false once it has recorded an error. */
#ifndef SCHEMA_PARSER_H
#define SCHEMA_PARSER_H

#include "schema/schema.h"

#include <string.h>

struct parser {
    const char *start;
    const char *at;
    struct arena *memory;
    struct error *error;
};

/* <ctype.h> would answer by the locale. */
static inline bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static inline bool is_word_start(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_';
}

static inline bool is_word_part(char letter) {
    return is_word_start(letter) || is_digit(letter);
}

/* Equality of texts that may be NULL. */
static inline bool same_text(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

/* Skips spaces, and gives the column of what follows them. */
int parser_column(struct parser *p);

/* Takes `token` if it comes next. A token that is a word must be the whole word. */
bool parser_accept(struct parser *p, const char *token);
bool parser_expect(struct parser *p, const char *token);

bool parser_fail(struct parser *p, int column, const char *format, ...) PRINTF_LIKE(3, 4);

/* These two record the error if memory has run out. */
void *parser_allocate(struct parser *p, size_t count, size_t item_size);
char *parser_copy(struct parser *p, const char *text, size_t length);

/* Reads what follows "=" as a value of the argument's type. */
bool parse_default(struct parser *p, struct schema_argument *argument);

/* Checks the rules that span several arguments, and fills in the groups and the form. */
bool check_schema(struct parser *p, struct schema *schema);

#endif
