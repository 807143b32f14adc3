/* Reads one entry of the table, all but its derivatives. */
#include "opgen/c_types.h"

#include <ctype.h>

const char *const policy_names[] = {
    [POLICY_FOLLOW] = "follow",
    [POLICY_LOW] = "low",
    [POLICY_F32] = "f32",
    [POLICY_PROMOTE] = "promote",
    [POLICY_REFUSE_F16] = "refuse_f16",
    NULL,
};

static const char *const entry_keys[] = {
    "op",  "name",      "doc",       "autocast", "variants",    "positional", "converts", "shape",
    "cpu", "pointwise", "composite", "generic",  "derivatives", "foreach",    "o2",       NULL,
};

static const struct node *require(const struct node *map, const char *key) {
    const struct node *node = node_find(map, key);
    if (!node) {
        fail(map->location, "the key '%s' is missing", key);
    }
    return node;
}

static void forbid(const struct node *map, const char *key, const char *reason) {
    const struct node *node = node_find(map, key);
    if (node) {
        fail(node->key_location, "'%s' does not apply: %s", key, reason);
    }
}

static const struct schema *accept_schema(const struct schema *schema, const struct error *error,
                                          struct location location) {
    if (!schema) {
        fail(location, "%s", error->message);
    }
    keep_schema(schema);
    if (schema->argument_count > OP_MAX_ARGUMENTS) {
        fail(location, "%d arguments, but an op can have at most %d", schema->argument_count,
             OP_MAX_ARGUMENTS);
    }
    return schema;
}

static bool takes_stream(const struct schema *schema) {
    bool found = false;
    for (int i = 0; i < schema->argument_count; i++) {
        found = found || schema->arguments[i].type.base == SCHEMA_STREAM;
    }
    return found;
}

/* The grammar is wider than what the dispatcher can carry. */
static void check_supported(const struct schema *schema, struct location location) {
    if (schema->name_space) {
        fail(location, "an op of the table has no namespace");
    }
    if (schema->form == SCHEMA_OUT) {
        fail(location, "declare the functional op, with 'variants: [out]'");
    }
    if (schema->return_count > OP_MAX_RETURNS) {
        fail(location, "%d results, but an op can have at most %d", schema->return_count,
             OP_MAX_RETURNS);
    }
    if (schema->form == SCHEMA_FUNCTIONAL && schema->return_count == 0 && !takes_stream(schema)) {
        fail(location, "the op neither writes nor returns anything, and acts on no stream");
    }
    for (int i = 0; i < schema->argument_count; i++) {
        if (!c_type_of(&schema->arguments[i])) {
            fail(location, "the dispatcher has no type '%s'", type_text(&schema->arguments[i]));
        }
    }
    for (int i = 0; i < schema->return_count; i++) {
        const struct schema_type *type = &schema->returns[i].type;
        if (type->base != SCHEMA_TENSOR || type->optional || type->optional_items ||
            (type->is_list && schema->return_count > 1)) {
            fail(location, "the dispatcher cannot return '%s' here: only Tensors or one Tensor[]",
                 type_text(&schema->returns[i]));
        }
    }
}

static const char *without_trailing_underscores(const char *name) {
    size_t length = strlen(name);
    while (length > 0 && name[length - 1] == '_') {
        length--;
    }
    return string("%.*s", (int)length, name);
}

static const char *default_c_name(const struct schema *schema) {
    const char *name = schema->name + strspn(schema->name, "_");
    const char *stem = without_trailing_underscores(name);
    struct text text = {0};
    text_append(&text, "%s%s", stem, schema->overload ? "_" : "");
    for (const char *at = schema->overload; at && *at; at++) {
        text_append(&text, "%c", tolower((unsigned char)*at));
    }
    text_append(&text, "%s", equal(stem, name) ? "" : "_");
    return keep_text(&text);
}

static enum op_form form_kind(const struct schema *schema) {
    if (schema->return_count == 0) {
        return FORM_MUTATING;
    }
    if (schema->form == SCHEMA_FUNCTIONAL || schema->form == SCHEMA_MUTATING) {
        return FORM_FUNCTIONAL;
    }
    return schema->form == SCHEMA_OUT ? FORM_OUT : FORM_IN_PLACE;
}

void add_form(struct entry *entry, const struct schema *schema, const char *suffix) {
    struct form *form = &entry->forms[entry->form_count++];
    *form = (struct form){.entry = entry, .schema = schema, .kind = form_kind(schema)};
    struct text text = {0};
    schema_print_name(schema, &text);
    form->full_name = keep_text(&text);
    schema_print(schema, &text);
    form->signature = keep_text(&text);
    form->c_name = string("%s%s", entry->stem, suffix);
    form->with_name = entry->options ? string("%s_with%s", entry->stem, suffix) : NULL;
}

void add_in_place_form(struct entry *entry, struct location location) {
    struct error error = {0};
    const struct schema *schema = schema_derive_in_place(entry->schema, &error);
    add_form(entry, accept_schema(schema, &error, location), "_");
}

const struct form *in_place_form(const struct entry *entry) {
    for (int i = 0; i < entry->form_count; i++) {
        if (entry->forms[i].schema->form == SCHEMA_IN_PLACE) {
            return &entry->forms[i];
        }
    }
    return NULL;
}

/* The mask of the arguments that `list` names, each of which must be in `allowed`. */
static uint32_t read_argument_list(const struct node *list, const struct schema *schema,
                                   uint32_t allowed, const char *description) {
    uint32_t mask = 0;
    for (int i = 0; i < node_list(list)->count; i++) {
        const struct node *item = &list->items[i];
        int index = schema_find_argument(schema, node_text(item));
        if (index < 0 || !(allowed & bit(index))) {
            fail(item->location, "'%s' is not %s", item->text, description);
        }
        if (mask & bit(index)) {
            fail(item->location, "'%s' is listed twice", item->text);
        }
        mask |= bit(index);
    }
    return mask;
}

static void read_o2(const struct node *node, struct entry *entry) {
    const struct node *o2 = node_find(node, "o2");
    if (entry->policy != POLICY_F32) {
        forbid(node, "o2", "only an f32 op can have another result type at O2");
    }
    entry->is_low_at_o2 = o2 && node_choice(o2, (const char *const[]){"f32", "low", NULL}) == 1;
}

static void read_options(const struct node *node, struct entry *entry) {
    entry->is_public = !op_name_is_inner(entry->schema->name);
    if (!entry->is_public) {
        forbid(node, "positional", "an op whose name starts with '_' has no public function");
        return;
    }
    for (int i = 0; i < entry->schema->argument_count; i++) {
        entry->options |= entry->schema->arguments[i].default_text ? bit(i) : 0;
    }
    const struct node *positional = node_find(node, "positional");
    if (positional) {
        entry->options &= ~read_argument_list(positional, entry->schema, entry->options,
                                              "an argument with a default");
    }
}

static void read_variants(const struct node *list, struct entry *entry) {
    static const char *const names[] = {"in_place", "out", "foreach", NULL};
    bool wanted[3] = {false};
    for (int i = 0; i < node_list(list)->count; i++) {
        int choice = node_choice(&list->items[i], names);
        if (wanted[choice]) {
            fail(list->items[i].location, "'%s' is listed twice", names[choice]);
        }
        wanted[choice] = true;
    }
    entry->has_foreach = wanted[2];
    if (wanted[0]) {
        add_in_place_form(entry, list->location);
    }
    if (wanted[1]) {
        struct error error = {0};
        const struct schema *schema = schema_derive_out(entry->schema, &error);
        add_form(entry, accept_schema(schema, &error, list->location), "_out");
    }
}

static void read_cpu(const struct node *cpu, struct entry *entry) {
    node_check_keys(cpu, (const char *const[]){"kernel", "converts", "strided", NULL});
    const struct node *kernel = node_find(cpu, "kernel");
    if (kernel) {
        entry->kernel = string("cpu_%s", node_identifier(kernel));
    }
    if (entry->implementation == POINTWISE) {
        forbid(cpu, "converts", "a pointwise kernel always converts");
        forbid(cpu, "strided", "a pointwise kernel takes any strides");
        return;
    }
    entry->converts = node_flag(cpu, "converts");
    const struct node *strided = node_find(cpu, "strided");
    if (strided && node_is(strided, "all")) {
        entry->strided = UINT32_MAX;
    } else if (strided) {
        entry->strided =
            read_argument_list(strided, entry->schema, entry->tensor_inputs, "a tensor argument");
    }
}

static void read_structured(const struct node *node, struct entry *entry) {
    forbid(node, "converts", "say it of the kernel, as 'cpu: {converts: true}'");
    const struct schema *schema = entry->schema;
    for (int i = 0; schema->form == SCHEMA_FUNCTIONAL && i < schema->return_count; i++) {
        if (schema->returns[i].type.is_list || schema->returns[i].type.alias.set) {
            fail(entry->location, "only a composite or generic op can return '%s'",
                 type_text(&schema->returns[i]));
        }
    }
    entry->kernel = string("cpu_%s", entry->stem);
    if (entry->implementation == POINTWISE) {
        forbid(node, "shape", "a pointwise op takes its shape function from its rule");
        if (schema->return_count == 0) {
            fail(entry->location, "a pointwise op needs a result");
        }
        entry->rule = node_identifier(node_find(node, "pointwise"));
        entry->function = string("pointwise_%s_shape", entry->rule);
        entry->converts = true;
        entry->strided = UINT32_MAX;
    } else {
        const struct node *shape = node_find(node, "shape");
        entry->function = string("%s_shape", shape ? node_identifier(shape) : entry->stem);
    }
    if (node_find(node, "cpu")) {
        read_cpu(node_find(node, "cpu"), entry);
    }
    if (node_find(node, "variants")) {
        read_variants(node_find(node, "variants"), entry);
    }
}

static bool result_aliases_self(const struct schema *schema) {
    int self = schema_find_argument(schema, "self");
    if (schema->form != SCHEMA_FUNCTIONAL || self < 0) {
        return false;
    }
    const char *source = schema->arguments[self].type.alias.set;
    const char *result = schema->returns[0].type.alias.set;
    return source && result && equal(source, result);
}

static void read_implementation(const struct node *node, struct entry *entry) {
    bool pointwise = node_find(node, "pointwise") != NULL;
    bool composite = node_flag(node, "composite");
    bool generic = node_flag(node, "generic");
    if (pointwise + composite + generic > 1) {
        fail(entry->location, "an op is only one of pointwise, composite and generic");
    }
    if (!composite && !generic) {
        entry->implementation = pointwise ? POINTWISE : STRUCTURED;
        read_structured(node, entry);
        return;
    }
    forbid(node, "shape", "the op is not structured");
    forbid(node, "cpu", "the op is not structured");
    forbid(node, "variants", "the op is not structured");
    entry->implementation = composite ? COMPOSITE : GENERIC;
    entry->function = string("%s_%s", entry->stem, composite ? "composite" : "generic");
    entry->converts = node_flag(node, "converts");
    entry->is_view = generic && result_aliases_self(entry->schema);
}

/* Such an op is called as a functional one, so nothing between the caller and the ops that do its
 * writes may record them, or replace a written argument with a cast of it. */
static void check_writes_beside_results(const struct entry *entry) {
    if (entry->schema->form != SCHEMA_MUTATING || entry->schema->return_count == 0) {
        return;
    }
    if (entry->implementation != COMPOSITE) {
        fail(entry->location, "only a composite can both write an argument and make a result");
    }
    if (entry->policy != POLICY_FOLLOW && !entry->converts) {
        fail(entry->location, "autocast would cast a written argument; say 'converts: true'");
    }
}

void read_signature(struct entry *entry, const char *signature) {
    struct error error = {0};
    entry->schema = accept_schema(schema_parse(signature, &error), &error, entry->location);
    check_supported(entry->schema, entry->location);
    for (int i = 0; i < entry->schema->argument_count; i++) {
        entry->tensor_inputs |= entry->schema->arguments[i].type.base == SCHEMA_TENSOR ? bit(i) : 0;
    }
}

void read_entry(const struct node *node, struct entry *entry) {
    node_check_keys(node, entry_keys);
    const struct node *op = require(node, "op");
    entry->location = op->location;
    read_signature(entry, node_text(op));

    const struct node *name = node_find(node, "name");
    const char *c_name = name ? node_identifier(name) : default_c_name(entry->schema);
    entry->stem = without_trailing_underscores(c_name);
    if (!is_identifier(entry->stem)) {
        fail(entry->location, "'%s' cannot be a C name; give the op a 'name'", c_name);
    }
    entry->doc = node_text(require(node, "doc"));
    entry->policy = (enum op_policy)node_choice(require(node, "autocast"), policy_names);
    read_o2(node, entry);
    read_options(node, entry);
    add_form(entry, entry->schema, c_name + strlen(entry->stem));
    read_implementation(node, entry);
    check_argument_names(entry);
    check_writes_beside_results(entry);

    if (entry->implementation == COMPOSITE) {
        forbid(node, "derivatives", "a composite takes its gradient from the ops that it calls");
    } else {
        read_derivatives(require(node, "derivatives"), entry);
    }
}
