/* The rules that span a whole signature: names, order, groups, aliases and the form. */
#include "schema/parser.h"

static int find_name(const struct schema_argument *items, int count, const char *name) {
    for (int i = 0; i < count; i++) {
        if (items[i].name && strcmp(items[i].name, name) == 0) {
            return i;
        }
    }
    return -1;
}

int schema_find_argument(const struct schema *schema, const char *name) {
    return find_name(schema->arguments, schema->argument_count, name);
}

int schema_find_return(const struct schema *schema, const char *name) {
    return find_name(schema->returns, schema->return_count, name);
}

enum schema_group schema_group_of(const struct schema *schema, int argument) {
    enum schema_group group = GROUP_PRE_SELF;
    while (group < GROUP_OUT && argument >= schema->group_start[group + 1]) {
        group++;
    }
    return group;
}

static bool check_names(struct parser *p, const struct schema_argument *items, int count) {
    for (int i = 0; i < count; i++) {
        if (items[i].name && find_name(items, i, items[i].name) >= 0) {
            return parser_fail(p, items[i].column, "the name '%s' is used twice", items[i].name);
        }
    }
    return true;
}

static bool is_out(const struct schema_argument *argument) {
    return argument->keyword_only && argument->type.alias.written;
}

static bool check_order(struct parser *p, const struct schema *schema) {
    for (int i = 1; i < schema->argument_count; i++) {
        const struct schema_argument *previous = &schema->arguments[i - 1];
        const struct schema_argument *argument = &schema->arguments[i];
        if (!argument->keyword_only && !argument->default_text && previous->default_text) {
            return parser_fail(p, argument->column, "'%s' is required but follows a default",
                               argument->name);
        }
        if (is_out(previous) && !is_out(argument)) {
            return parser_fail(p, argument->column, "'%s' follows an out argument", argument->name);
        }
    }
    return true;
}

static bool is_option(const struct schema_argument *argument, enum schema_base base,
                      const char *name) {
    return argument->type.base == base && !argument->type.is_list &&
           strcmp(argument->name, name) == 0;
}

static void split_arguments(struct schema *schema) {
    const struct schema_argument *arguments = schema->arguments;
    int positionals = 0;
    int inputs = 0;
    for (int i = 0; i < schema->argument_count; i++) {
        positionals += !arguments[i].keyword_only;
        inputs += !is_out(&arguments[i]);
    }
    int self = find_name(arguments, positionals, "self");
    int options = inputs;
    for (int i = positionals; i + 1 < inputs; i++) {
        if (is_option(&arguments[i], SCHEMA_SCALAR_TYPE, "dtype") &&
            is_option(&arguments[i + 1], SCHEMA_DEVICE, "device")) {
            options = i;
        }
    }
    int *start = schema->group_start;
    start[GROUP_PRE_SELF] = 0;
    start[GROUP_SELF] = self < 0 ? 0 : self;
    start[GROUP_POST_SELF] = self + 1;
    start[GROUP_PRE_OPTIONS] = positionals;
    start[GROUP_TENSOR_OPTIONS] = options;
    start[GROUP_POST_OPTIONS] = options < inputs ? options + 2 : inputs;
    start[GROUP_OUT] = inputs;
    start[GROUP_COUNT] = schema->argument_count;
}

/* The first argument in the same alias set as `item`, or NULL. */
static const struct schema_argument *find_alias(const struct schema *schema,
                                                const struct schema_argument *item) {
    for (int i = 0; item->type.alias.set && i < schema->argument_count; i++) {
        if (same_text(schema->arguments[i].type.alias.set, item->type.alias.set)) {
            return &schema->arguments[i];
        }
    }
    return NULL;
}

static bool check_aliases(struct parser *p, const struct schema *schema) {
    for (int i = 0; i < schema->argument_count; i++) {
        const struct schema_argument *argument = &schema->arguments[i];
        const struct schema_argument *first = find_alias(schema, argument);
        if (first && first != argument &&
            (first->type.alias.written || argument->type.alias.written)) {
            return parser_fail(p, argument->column,
                               "'%s' and '%s' share an alias set, and one is written", first->name,
                               argument->name);
        }
    }
    for (int i = 0; i < schema->return_count; i++) {
        const struct schema_argument *result = &schema->returns[i];
        const struct schema_argument *source = find_alias(schema, result);
        if (result->type.alias.set && !source) {
            return parser_fail(p, result->column, "no argument is in the alias set '%s'",
                               result->type.alias.set);
        }
        if (source && source->type.alias.written != result->type.alias.written) {
            return parser_fail(
                p, result->column,
                "'%s' and the return that aliases it must both be written or neither",
                source->name);
        }
    }
    return true;
}

/* Whether the returns are exactly these `count` written arguments; a list is never returned. */
static bool returns_arguments(const struct schema *schema, int first, int count) {
    bool has_list = false;
    bool matches = schema->return_count == count;
    for (int i = 0; i < count; i++) {
        const struct schema_argument *argument = &schema->arguments[first + i];
        has_list = has_list || argument->type.is_list;
        matches = matches && !schema->returns[i].type.is_list &&
                  find_alias(schema, &schema->returns[i]) == argument;
    }
    return has_list ? schema->return_count == 0 : matches;
}

/* One trailing underscore marks a write; Python's special names, such as __and__, have two. */
static bool is_named_as_writing(const char *name) {
    size_t length = strlen(name);
    return length >= 2 && name[length - 1] == '_' && name[length - 2] != '_';
}

static bool find_form(struct parser *p, struct schema *schema) {
    int inputs = schema_input_count(schema);
    bool named_as_writing = is_named_as_writing(schema->name);
    int column = schema->return_count > 0 ? schema->returns[0].column : 1;

    if (inputs < schema->argument_count) {
        schema->form = SCHEMA_OUT;
        if (named_as_writing) {
            return parser_fail(p, schema->arguments[inputs].column,
                               "an in-place op cannot have out arguments");
        }
        return returns_arguments(schema, inputs, schema->argument_count - inputs) ||
               parser_fail(p, column,
                           "an out form returns its out arguments in order, or () for lists");
    }
    for (int i = 0; i < inputs; i++) {
        if (schema->arguments[i].type.alias.written) {
            schema->form = SCHEMA_MUTATING;
        }
    }
    if (named_as_writing && schema->form == SCHEMA_FUNCTIONAL) {
        return parser_fail(p, 1, "the name ends in '_' but no argument is written");
    }
    if (named_as_writing && schema_find_argument(schema, "self") == 0 &&
        schema->arguments[0].type.alias.written && returns_arguments(schema, 0, 1)) {
        schema->form = SCHEMA_IN_PLACE;
        return true;
    }
    if (named_as_writing && schema->return_count > 0) {
        return parser_fail(p, column,
                           "an in-place op returns its written first argument 'self', or ()");
    }
    for (int i = 0; i < schema->return_count; i++) {
        if (schema->returns[i].type.alias.written) {
            return parser_fail(p, schema->returns[i].column,
                               "only an out form, or an op whose name ends in '_', returns what "
                               "it writes");
        }
    }
    return true;
}

bool check_schema(struct parser *p, struct schema *schema) {
    if (!check_names(p, schema->arguments, schema->argument_count) ||
        !check_names(p, schema->returns, schema->return_count) || !check_order(p, schema)) {
        return false;
    }
    split_arguments(schema);
    return check_aliases(p, schema) && find_form(p, schema);
}
