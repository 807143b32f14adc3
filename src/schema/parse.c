/* Recursive descent over a signature. */
#include "schema/parser.h"

#include <stdio.h>

enum {
    MAX_SIGNATURE_LENGTH = 1 << 16,
    MAX_FIXED_COUNT = 64,
};

int parser_column(struct parser *p) {
    p->at += strspn(p->at, " \t\n");
    return (int)(p->at - p->start) + 1;
}

bool parser_accept(struct parser *p, const char *token) {
    parser_column(p);
    size_t length = strlen(token);
    if (strncmp(p->at, token, length) != 0 ||
        (is_word_start(token[0]) && is_word_part(p->at[length]))) {
        return false;
    }
    p->at += length;
    return true;
}

bool parser_expect(struct parser *p, const char *token) {
    return parser_accept(p, token) || parser_fail(p, parser_column(p), "expected '%s'", token);
}

bool parser_fail(struct parser *p, int column, const char *format, ...) {
    char origin[32];
    snprintf(origin, sizeof origin, "column %d", column);
    va_list arguments;
    va_start(arguments, format);
    error_vset(p->error, HST_ERR_ARGUMENT, origin, format, arguments);
    va_end(arguments);
    return false;
}

void *parser_allocate(struct parser *p, size_t count, size_t item_size) {
    void *room = arena_allocate(p->memory, count, item_size);
    if (!room) {
        error_set(p->error, HST_ERR_NO_MEMORY, NULL, "out of memory for a signature");
    }
    return room;
}

char *parser_copy(struct parser *p, const char *text, size_t length) {
    char *copy = parser_allocate(p, length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

static bool word_is_next(struct parser *p) {
    parser_column(p);
    return is_word_start(*p->at);
}

static bool parse_word(struct parser *p, const char *what, const char **word) {
    if (!word_is_next(p)) {
        return parser_fail(p, parser_column(p), "expected %s", what);
    }
    const char *first = p->at;
    while (is_word_part(*p->at)) {
        p->at++;
    }
    *word = parser_copy(p, first, (size_t)(p->at - first));
    return *word != NULL;
}

static bool parse_name(struct parser *p, struct schema *schema) {
    if (!parse_word(p, "the op's name", &schema->name)) {
        return false;
    }
    if (parser_accept(p, "::")) {
        schema->name_space = schema->name;
        if (!parse_word(p, "the op's name", &schema->name)) {
            return false;
        }
    }
    return !parser_accept(p, ".") || parse_word(p, "an overload name", &schema->overload);
}

static bool parse_base(struct parser *p, enum schema_base *base) {
    for (*base = 0; *base < SCHEMA_BASE_COUNT; (*base)++) {
        if (parser_accept(p, schema_base_name(*base))) {
            return true;
        }
    }
    int column = parser_column(p);
    const char *word = "";
    return parse_word(p, "a type", &word) && parser_fail(p, column, "unknown type '%s'", word);
}

/* What follows the "(" of Tensor(a), Tensor(a!) or Tensor(a -> *). */
static bool parse_alias(struct parser *p, struct schema_alias *alias) {
    if (!parse_word(p, "an alias set", &alias->set)) {
        return false;
    }
    alias->written = parser_accept(p, "!");
    alias->escapes = parser_accept(p, "->");
    return (!alias->escapes || parser_expect(p, "*")) && parser_expect(p, ")");
}

/* What follows the "[" of int[] or int[2]. */
static bool parse_fixed_count(struct parser *p, int *count) {
    int column = parser_column(p);
    char first = *p->at;
    for (; is_digit(*p->at); p->at++) {
        *count = *count * 10 + (*p->at - '0');
        if (first == '0' || *count > MAX_FIXED_COUNT) {
            return parser_fail(p, column, "a list's length must be from 1 to %d", MAX_FIXED_COUNT);
        }
    }
    return parser_expect(p, "]");
}

static bool parse_type(struct parser *p, struct schema_type *type) {
    if (!parse_base(p, &type->base)) {
        return false;
    }
    int column = parser_column(p);
    if (parser_accept(p, "(")) {
        if (type->base != SCHEMA_TENSOR) {
            return parser_fail(p, column, "only a Tensor can have an alias annotation");
        }
        if (!parse_alias(p, &type->alias)) {
            return false;
        }
    }
    type->optional = parser_accept(p, "?");
    if (parser_accept(p, "[")) {
        if (!parse_fixed_count(p, &type->fixed_count)) {
            return false;
        }
        type->is_list = true;
        type->optional_items = type->optional;
        type->optional = parser_accept(p, "?");
    }
    return true;
}

static bool parse_argument(struct parser *p, struct schema_argument *argument) {
    argument->column = parser_column(p);
    return parse_type(p, &argument->type) && parse_word(p, "an argument's name", &argument->name) &&
           (!parser_accept(p, "=") || parse_default(p, argument));
}

static bool parse_return(struct parser *p, struct schema_argument *result) {
    result->column = parser_column(p);
    return parse_type(p, &result->type) &&
           (!word_is_next(p) || parse_word(p, "a name", &result->name));
}

/* Room for every item that is still to come: there is at most one more than there are commas. */
static struct schema_argument *allocate_items(struct parser *p) {
    size_t count = 1;
    for (const char *at = p->at; *at && count < SCHEMA_MAX_ARGUMENTS; at++) {
        count += *at == ',';
    }
    return parser_allocate(p, count, sizeof(struct schema_argument));
}

static bool expect_end_of_items(struct parser *p) {
    return parser_accept(p, ")") || parser_fail(p, parser_column(p), "expected ',' or ')'");
}

static bool parse_arguments(struct parser *p, struct schema *schema) {
    struct schema_argument *arguments = allocate_items(p);
    schema->arguments = arguments;
    if (!arguments || !parser_expect(p, "(")) {
        return false;
    }
    if (parser_accept(p, ")")) {
        return true;
    }
    bool keyword_only = false;
    do {
        if (!keyword_only && parser_accept(p, "*")) {
            keyword_only = true;
            if (!parser_expect(p, ",")) {
                return false;
            }
        }
        if (schema->argument_count == SCHEMA_MAX_ARGUMENTS) {
            return parser_fail(p, parser_column(p), "more than %d arguments", SCHEMA_MAX_ARGUMENTS);
        }
        struct schema_argument *argument = &arguments[schema->argument_count++];
        argument->keyword_only = keyword_only;
        if (!parse_argument(p, argument)) {
            return false;
        }
    } while (parser_accept(p, ","));
    return expect_end_of_items(p);
}

static bool parse_returns(struct parser *p, struct schema *schema) {
    struct schema_argument *returns = allocate_items(p);
    schema->returns = returns;
    if (!returns || !parser_expect(p, "->")) {
        return false;
    }
    schema->returns_tuple = parser_accept(p, "(");
    if (!schema->returns_tuple) {
        return parse_return(p, &returns[schema->return_count++]);
    }
    if (parser_accept(p, ")")) {
        return true;
    }
    do {
        if (schema->return_count == SCHEMA_MAX_ARGUMENTS) {
            return parser_fail(p, parser_column(p), "more than %d returns", SCHEMA_MAX_ARGUMENTS);
        }
        if (!parse_return(p, &returns[schema->return_count++])) {
            return false;
        }
    } while (parser_accept(p, ","));
    return expect_end_of_items(p);
}

static bool parse_signature(struct parser *p, struct schema *schema) {
    if (strnlen(p->start, MAX_SIGNATURE_LENGTH + 1) > MAX_SIGNATURE_LENGTH) {
        return parser_fail(p, MAX_SIGNATURE_LENGTH + 1, "the signature is longer than %d bytes",
                           MAX_SIGNATURE_LENGTH);
    }
    if (!parse_name(p, schema) || !parse_arguments(p, schema) || !parse_returns(p, schema)) {
        return false;
    }
    int column = parser_column(p);
    return *p->at == '\0' || parser_fail(p, column, "expected the end of the signature");
}

const struct schema *schema_parse(const char *signature, struct error *error) {
    struct arena memory = {0};
    const char *start = signature ? signature : "";
    struct parser p = {.start = start, .at = start, .memory = &memory, .error = error};
    struct schema *schema = parser_allocate(&p, 1, sizeof *schema);
    if (!schema || !parse_signature(&p, schema) || !check_schema(&p, schema)) {
        arena_free(&memory);
        return NULL;
    }
    schema->memory = memory;
    return schema;
}

void schema_free(const struct schema *schema) {
    if (schema) {
        struct arena memory = schema->memory; /* a copy, since the schema lives in its own arena */
        arena_free(&memory);
    }
}
