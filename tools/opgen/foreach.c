/* Makes the entries of an op's foreach variant. Each of its signatures is an entry of its own, so
 * that the writers of the outputs treat it as they do any op. */
#include "opgen/c_types.h"

#include <ctype.h>

static const char prefix[] = "_foreach_";

/* "add_" gives "add". */
static const char *bare_name(const char *name) {
    size_t length = strlen(name);
    return string("%.*s", (int)(length - (name[length - 1] == '_')), name);
}

/* The op's signature with a list for each tensor, and for argument `numbers` unless that is -1. */
static const char *derive_signature(const struct schema *schema, const char *overload,
                                    int numbers) {
    struct words items = {0};
    for (int i = 0; i < schema->argument_count; i++) {
        const struct schema_argument *argument = &schema->arguments[i];
        if (argument->keyword_only && (i == 0 || !schema->arguments[i - 1].keyword_only)) {
            words_add(&items, "*");
        }
        bool is_list = schema_is_plain_tensor(&argument->type) || i == numbers;
        const char *fallback = is_list ? NULL : argument->default_text;
        words_add(&items, string("%s%s %s%s%s", type_text(argument), is_list ? "[]" : "",
                                 argument->name, fallback ? "=" : "", fallback ? fallback : ""));
    }
    return string("%s%s%s(%s) -> %s", prefix, schema->name, overload, words_join(&items, ", "),
                  schema->form == SCHEMA_FUNCTIONAL ? "Tensor[]" : "()");
}

static struct words derive_signatures(const struct schema *schema) {
    int tensors = 0;
    int number = -1;
    for (int i = 0; i < schema->argument_count; i++) {
        const struct schema_argument *argument = &schema->arguments[i];
        tensors += schema_is_plain_tensor(&argument->type);
        if (argument->type.base == SCHEMA_SCALAR && !argument->default_text) {
            number = i;
        }
    }
    struct words signatures = {0};
    if (number >= 0) {
        words_add(&signatures, derive_signature(schema, ".Scalar", -1));
        words_add(&signatures, derive_signature(schema, ".ScalarList", number));
    } else {
        words_add(&signatures, derive_signature(schema, tensors > 1 ? ".List" : "", -1));
    }
    return signatures;
}

/* List adds nothing, as Tensor adds nothing to hst_add; ScalarList adds _scalar_list. */
static const char *c_stem(const struct schema *schema) {
    struct text text = {0};
    text_append(&text, "%s", bare_name(schema->name + 1));
    const char *overload = schema->overload;
    for (const char *at = overload; at && *at && !equal(overload, "List"); at++) {
        bool starts_word = at == overload || isupper((unsigned char)*at);
        text_append(&text, "%s%c", starts_word ? "_" : "", tolower((unsigned char)*at));
    }
    return keep_text(&text);
}

/* Whether `own` gives each tensor a value of the type `wanted`: one each, or one for all. */
static bool supplies(const struct schema_type *own, const struct schema_type *wanted) {
    if (schema_is_plain_tensor(own) && wanted->base == SCHEMA_SCALAR) {
        return !wanted->is_list && !own->alias.written;
    }
    bool can_spread = own->base == SCHEMA_TENSOR || own->base == SCHEMA_SCALAR;
    return own->base == wanted->base && own->optional == wanted->optional &&
           own->alias.written == wanted->alias.written &&
           (can_spread ? !wanted->is_list : own->is_list == wanted->is_list);
}

static void match_arguments(struct entry *entry) {
    const struct schema *own = entry->schema;
    const struct schema *element = entry->element->schema;
    for (int i = 0; i < element->argument_count; i++) {
        entry->sources[i] = -1;
    }
    for (int i = 0; i < own->argument_count; i++) {
        const struct schema_argument *argument = &own->arguments[i];
        int index = schema_find_argument(element, argument->name);
        index = index < 0 ? i : index;
        if (index >= element->argument_count && argument->default_text) {
            continue;
        }
        if (index >= element->argument_count || entry->sources[index] >= 0 ||
            !supplies(&argument->type, &element->arguments[index].type)) {
            fail(entry->location, "'%s %s' stands for no argument of %s", type_text(argument),
                 argument->name, entry->element->forms[0].full_name);
        }
        entry->sources[index] = i;
    }
    for (int i = 0; i < element->argument_count; i++) {
        if (entry->sources[i] < 0 && !element->arguments[i].default_text) {
            fail(entry->location, "nothing stands for '%s', which has no default",
                 element->arguments[i].name);
        }
    }
}

static void check_signature(const struct entry *entry) {
    const struct schema *schema = entry->schema;
    if (strncmp(schema->name, prefix, strlen(prefix)) != 0) {
        fail(entry->location, "the name of a foreach op starts with '%s'", prefix);
    }
    bool is_functional = entry->element->schema->form == SCHEMA_FUNCTIONAL;
    if (is_functional ? !returns_list(entry) : schema->form != SCHEMA_IN_PLACE) {
        fail(entry->location, "this foreach op must %s",
             is_functional ? "return Tensor[]" : "write the list 'self', and return ()");
    }
    for (int i = 0; i < schema->argument_count; i++) {
        const struct schema_type *type = &schema->arguments[i].type;
        if (type->base == SCHEMA_TENSOR) {
            if (!type->is_list) {
                break;
            }
            return;
        }
    }
    fail(entry->location, "the first tensor argument of a foreach op must be a list");
}

static const char *describe(const struct entry *entry) {
    const char *detail = "";
    for (int i = 0; i < entry->element->schema->argument_count; i++) {
        if (entry->sources[i] < 0) {
            continue;
        }
        const struct schema_argument *own = &entry->schema->arguments[entry->sources[i]];
        bool is_number = entry->element->schema->arguments[i].type.base == SCHEMA_SCALAR;
        if (schema_is_plain_tensor(&own->type)) {
            detail = is_number
                         ? string("; %s, which the host reads, holds a number for each", own->name)
                         : string("; %s has no dimensions", own->name);
        } else if (is_number && own->type.is_list) {
            detail = string("; %s holds a number for each", own->name);
        }
    }
    return string("Applies %s to each tensor%s.",
                  entry->element->is_public ? entry->element->forms[0].full_name
                                            : entry->element->schema->name + 1,
                  detail);
}

static void make_entry(struct entry *entry, const struct entry *element, const char *signature,
                       struct location location) {
    entry->location = location;
    entry->family = element->family;
    entry->implementation = FOREACH;
    entry->element = element;
    entry->is_public = true;
    read_signature(entry, signature);
    check_signature(entry);
    match_arguments(entry);
    entry->stem = c_stem(entry->schema);
    entry->doc = describe(entry);
    /* In C a positional number stays a parameter, default or not. */
    for (int i = 0; i < entry->schema->argument_count; i++) {
        const struct schema_argument *argument = &entry->schema->arguments[i];
        bool is_number =
            argument->type.base == SCHEMA_SCALAR || argument->type.base == SCHEMA_FLOAT;
        bool is_parameter = !argument->default_text || (is_number && !argument->keyword_only);
        entry->options |= is_parameter ? 0 : bit(i);
    }
    bool is_functional = entry->schema->form == SCHEMA_FUNCTIONAL;
    add_form(entry, entry->schema, is_functional ? "" : "_");
    if (is_functional && in_place_form(element)) {
        add_in_place_form(entry, location);
    }
    check_argument_names(entry);
}

int read_foreach(const struct node *node, struct entry *element) {
    const struct node *spelled = node_find(node, "foreach");
    if (!element->has_foreach) {
        if (spelled) {
            fail(spelled->key_location, "'foreach' needs 'variants: [foreach]'");
        }
        return 0;
    }
    if (element->schema->return_count != 1) {
        fail(element->location, "a foreach variant needs an op with one result");
    }
    struct words derived = derive_signatures(element->schema);
    int count = spelled ? node_list(spelled)->count : derived.count;
    if (spelled && (count == 0 || count > MAX_FOREACH_SIGNATURES)) {
        fail(spelled->location, "'foreach' lists 1 to %d signatures", MAX_FOREACH_SIGNATURES);
    }
    for (int i = 0; i < count; i++) {
        struct entry *entry = &element[1 + i];
        entry->index = element->index + 1 + i;
        make_entry(entry, element, spelled ? node_text(&spelled->items[i]) : derived.at[i],
                   spelled ? spelled->items[i].location : element->location);
    }
    return count;
}
