/* Reads an entry's derivatives, and infers from each formula what forward must save for it. */
#include "opgen/table.h"

#include <ctype.h>

/* The length of the name or the number at the start of `text`. */
static size_t word_length(const char *text) {
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_') {
        length++;
    }
    return length;
}

static const char *skip_spaces(const char *text) {
    return text + strspn(text, " \t\n");
}

/* Whether `name` is `first` followed by `second`. */
static bool is_joined(const char *name, const char *first, const char *second) {
    size_t length = strlen(first);
    return strncmp(name, first, length) == 0 && equal(name + length, second);
}

struct meanings {
    struct local last;
    int count;
};

static void consider(struct meanings *meanings, bool applies, enum local_kind kind, int index) {
    if (applies) {
        meanings->last.kind = kind;
        meanings->last.index = index;
        meanings->count++;
    }
}

static struct meanings find_meanings(const struct schema *schema, const char *name) {
    struct meanings meanings = {.last.name = name};
    consider(&meanings, equal(name, "grad"), LOCAL_GRADIENT, 0);
    consider(&meanings, equal(name, "wanted"), LOCAL_WANTED, 0);
    consider(&meanings, equal(name, "result") && schema_find_return(schema, name) != 0,
             LOCAL_RESULT, 0);
    for (int i = 0; i < schema->argument_count; i++) {
        const struct schema_argument *argument = &schema->arguments[i];
        bool is_tensor = argument->type.base == SCHEMA_TENSOR;
        consider(&meanings, equal(name, argument->name), LOCAL_ARGUMENT, i);
        consider(&meanings, is_tensor && is_joined(name, argument->name, "_stored"), LOCAL_STORED,
                 i);
        consider(&meanings, is_tensor && is_joined(name, argument->name, "_shape"), LOCAL_SHAPE, i);
    }
    for (int i = 0; i < schema->return_count; i++) {
        const char *result = schema->returns[i].name;
        consider(&meanings, result && equal(name, result), LOCAL_RESULT, i);
        consider(&meanings, result && is_joined(name, "grad_", result), LOCAL_GRADIENT_IF_ANY, i);
    }
    return meanings;
}

static void record_use(const struct entry *entry, struct formula *formula, struct local local) {
    bool of_result = local.kind == LOCAL_GRADIENT || local.kind == LOCAL_GRADIENT_IF_ANY ||
                     local.kind == LOCAL_RESULT;
    if ((of_result && returns_list(entry)) ||
        (local.kind == LOCAL_STORED && entry->schema->arguments[local.index].type.is_list)) {
        fail(formula->location, "'%s' is not offered for a Tensor[]", local.name);
    }
    if (local.kind == LOCAL_ARGUMENT || local.kind == LOCAL_STORED) {
        formula->masks.uses_arguments |= bit(local.index) & entry->tensor_inputs;
    } else if (local.kind == LOCAL_SHAPE) {
        formula->masks.uses_shapes |= bit(local.index);
    } else if (local.kind == LOCAL_RESULT) {
        formula->masks.uses_results |= bit(local.index);
    }
}

/* Makes `name` a local of the formula, unless it is one already or is not the table's to define. */
static void mention(const struct entry *entry, struct formula *formula, const char *name) {
    for (int i = 0; i < formula->local_count; i++) {
        if (equal(formula->locals[i].name, name)) {
            return;
        }
    }
    struct meanings meanings = find_meanings(entry->schema, name);
    bool is_parameter = equal(name, "c") || equal(name, "call");
    if (meanings.count + is_parameter > 1) {
        fail(formula->location, "'%s' has two meanings in a formula; rename the argument or result",
             name);
    }
    if (meanings.count == 1) {
        record_use(entry, formula, meanings.last);
        formula->locals[formula->local_count++] = meanings.last;
    }
}

static const char *skip_quoted(const struct formula *formula, const char *at) {
    char quote = *at++;
    for (; *at != quote; at++) {
        at += *at == '\\';
        if (*at == '\0') {
            fail(formula->location, "the formula has a quote that is not closed");
        }
    }
    return at + 1;
}

/* Names of members and of called functions are not variables, and nor is quoted text. */
static void scan_expression(const struct entry *entry, struct formula *formula) {
    formula->locals = allocate(strlen(formula->expression), sizeof *formula->locals);
    bool is_member = false;
    int depth = 0;
    for (const char *at = formula->expression; *at && depth >= 0; at = skip_spaces(at)) {
        size_t length = word_length(at);
        bool selects_member = *at == '.' || (at[0] == '-' && at[1] == '>');
        if (length > 0) {
            if (!is_member && *skip_spaces(at + length) != '(') {
                mention(entry, formula, string("%.*s", (int)length, at));
            }
            at += length;
        } else if (*at == '"' || *at == '\'') {
            at = skip_quoted(formula, at);
        } else {
            depth += (*at == '(') - (*at == ')');
            at += selects_member && *at == '-' ? 2 : 1;
        }
        is_member = selects_member;
    }
    if (depth != 0) {
        fail(formula->location, "the formula's parentheses do not match");
    }
}

static struct words split_key(const char *key) {
    struct words names = {0};
    do {
        key = skip_spaces(key);
        size_t length = strcspn(key, ",");
        const char *end = key + length;
        while (length > 0 && key[length - 1] == ' ') {
            length--;
        }
        words_add(&names, string("%.*s", (int)length, key));
        key = end;
    } while (*key++ == ',');
    return names;
}

static void read_formula(const struct node *line, const struct words *names, struct entry *entry) {
    if (entry->schema->return_count == 0) {
        fail(line->location, "an op that returns nothing has no formulas");
    }
    if (names->count > OP_MAX_RETURNS) {
        fail(line->key_location, "a formula gives at most %d gradients", OP_MAX_RETURNS);
    }
    struct formula *formula = &entry->formulas[entry->formula_count++];
    formula->location = line->location;
    formula->expression = line->text;
    for (int i = 0; i < names->count; i++) {
        int index = schema_find_argument(entry->schema, names->at[i]);
        if (names->count > 1 && entry->schema->arguments[index].type.is_list) {
            fail(line->key_location, "the Tensor[] '%s' needs a formula of its own", names->at[i]);
        }
        formula->inputs[formula->input_count++] = index;
        formula->masks.inputs |= bit(index);
    }
    scan_expression(entry, formula);
}

/* `covered` is the mask of the arguments that have had their line. */
static void read_line(const struct node *line, struct entry *entry, uint32_t *covered) {
    bool is_constant = equal(node_text(line), "none");
    struct words names = split_key(line->key);
    for (int i = 0; i < names.count; i++) {
        const char *name = names.at[i];
        int argument = schema_find_argument(entry->schema, name);
        int result = schema_find_return(entry->schema, name);
        if (argument >= 0 && (entry->tensor_inputs & bit(argument))) {
            if (*covered & bit(argument)) {
                fail(line->key_location, "'%s' has two derivatives", name);
            }
            *covered |= bit(argument);
            entry->constant_inputs |= is_constant ? bit(argument) : 0;
        } else if (result < 0) {
            fail(line->key_location, "'%s' is not a tensor argument or a named result", name);
        } else if (!is_constant) {
            fail(line->location, "'%s' is a result, so its derivative can only be 'none'", name);
        } else {
            entry->constant_results |= bit(result);
        }
    }
    if (!is_constant && !node_is(line, "unavailable")) {
        read_formula(line, &names, entry);
    }
}

void read_derivatives(const struct node *node, struct entry *entry) {
    if (node_is(node, "none")) {
        entry->constant_inputs = entry->tensor_inputs;
        entry->constant_results = bit(entry->schema->return_count) - 1;
        return;
    }
    if (node_is(node, "unavailable")) {
        return;
    }
    if (node->kind != NODE_MAP) {
        fail(node->location, "'derivatives' must be none, unavailable or a map");
    }
    uint32_t covered = 0;
    for (int i = 0; i < node->count; i++) {
        read_line(&node->items[i], entry, &covered);
    }
    for (int i = 0; i < entry->schema->argument_count; i++) {
        if (entry->tensor_inputs & ~covered & bit(i)) {
            fail(node->key_location, "the tensor '%s' has no derivative line",
                 entry->schema->arguments[i].name);
        }
    }
}
