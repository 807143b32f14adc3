/* Writes ops.json, from which bindings and the op reference are made. */
#include "opgen/outputs.h"

#include <jansson.h>
#include <stdlib.h>

static const char *const form_names[] = {
    [FORM_FUNCTIONAL] = "functional",
    [FORM_IN_PLACE] = "in_place",
    [FORM_OUT] = "out",
    [FORM_MUTATING] = "mutating",
};

static const char *const implementation_names[] = {
    [STRUCTURED] = "structured", [POINTWISE] = "pointwise", [COMPOSITE] = "composite",
    [GENERIC] = "generic",       [FOREACH] = "foreach",
};

static const char *const group_names[GROUP_COUNT] = {
    [GROUP_PRE_SELF] = "pre_self",
    [GROUP_SELF] = "self",
    [GROUP_POST_SELF] = "post_self",
    [GROUP_PRE_OPTIONS] = "pre_options",
    [GROUP_TENSOR_OPTIONS] = "tensor_options",
    [GROUP_POST_OPTIONS] = "post_options",
    [GROUP_OUT] = "out",
};

/* Jansson's failures are all a NULL value, and all come from memory: the texts are valid UTF-8. */
static void set(json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value) != 0) {
        fail_for_memory();
    }
}

static void append(json_t *array, json_t *value) {
    if (json_array_append_new(array, value) != 0) {
        fail_for_memory();
    }
}

static json_t *text_or_null(const char *text) {
    return text ? json_string(text) : json_null();
}

static json_t *describe_default(const struct schema_argument *argument) {
    const hst_value *value = &argument->default_value;
    switch (value->kind) {
    case HST_KIND_NONE:
        return json_null();
    case HST_KIND_BOOL:
        return json_boolean(value->as.integer);
    case HST_KIND_INT:
    case HST_KIND_DTYPE:
        return json_integer(value->as.integer);
    case HST_KIND_FLOAT:
        return json_real(value->as.real);
    case HST_KIND_TEXT:
        return json_string(value->as.text);
    default:
        break;
    }
    json_t *items = json_array();
    for (int64_t i = 0; i < value->count; i++) {
        append(items, value->kind == HST_KIND_INTS ? json_integer(value->as.integers[i])
                                                   : json_real(value->as.reals[i]));
    }
    return items;
}

static json_t *describe_item(const struct schema_argument *item) {
    json_t *object = json_object();
    set(object, "name", text_or_null(item->name));
    set(object, "type", json_string(type_text(item)));
    set(object, "base", json_string(schema_base_name(item->type.base)));
    set(object, "list", json_boolean(item->type.is_list));
    set(object, "fixed_count", json_integer(item->type.fixed_count));
    set(object, "optional", json_boolean(item->type.optional));
    set(object, "alias", text_or_null(item->type.alias.set));
    set(object, "written", json_boolean(item->type.alias.written));
    return object;
}

static json_t *describe_argument(const struct form *form, int index) {
    const struct schema_argument *argument = &form->schema->arguments[index];
    json_t *object = describe_item(argument);
    set(object, "group", json_string(group_names[schema_group_of(form->schema, index)]));
    set(object, "keyword_only", json_boolean(argument->keyword_only));
    if (argument->default_text) {
        set(object, "default", describe_default(argument));
        set(object, "default_text", json_string(argument->default_text));
    }
    if (form->entry->options & bit(index)) {
        set(object, "options_field", json_string(field_name(argument)));
    }
    return object;
}

static json_t *describe_declaration(const char *type, const char *name) {
    return json_pack("{s:s, s:s}", "name", name, "type", type);
}

static json_t *describe_function(const struct form *form, bool with_options) {
    struct prototype prototype = public_prototype(form, with_options);
    json_t *parameters = json_array();
    for (int i = 0; i < prototype.types.count; i++) {
        append(parameters, describe_declaration(prototype.types.at[i], prototype.names.at[i]));
    }
    return json_pack("{s:s, s:s, s:o}", "name", prototype.name, "returns", prototype.returns,
                     "parameters", parameters);
}

static json_t *describe_form(const struct form *form) {
    json_t *arguments = json_array();
    for (int i = 0; i < form->schema->argument_count; i++) {
        append(arguments, describe_argument(form, i));
    }
    json_t *returns = json_array();
    for (int i = 0; i < form->schema->return_count; i++) {
        append(returns, describe_item(&form->schema->returns[i]));
    }
    json_t *object = json_object();
    set(object, "form", json_string(form_names[form->kind]));
    set(object, "name", json_string(form->schema->name));
    set(object, "overload", text_or_null(form->schema->overload));
    set(object, "full_name", json_string(form->full_name));
    set(object, "signature", json_string(form->signature));
    set(object, "c_name", json_string(form->c_name));
    set(object, "function", form->entry->is_public ? describe_function(form, false) : json_null());
    set(object, "function_with", form->with_name ? describe_function(form, true) : json_null());
    set(object, "arguments", arguments);
    set(object, "returns", returns);
    return object;
}

static json_t *describe_options(const struct entry *entry) {
    json_t *fields = json_array();
    append(fields, describe_declaration("uint64_t", "size"));
    for (int i = 0; i < entry->schema->argument_count; i++) {
        const struct schema_argument *argument = &entry->schema->arguments[i];
        if (!(entry->options & bit(i))) {
            continue;
        }
        append(fields, describe_declaration(c_type_of(argument)->field_type, field_name(argument)));
        if (argument->type.is_list) {
            append(fields, describe_declaration("int64_t", count_name(argument)));
        }
    }
    return json_pack("{s:s, s:s, s:o}", "type", options_type(entry), "init",
                     options_init_prototype(entry).name, "fields", fields);
}

static json_t *argument_names(const struct entry *entry, uint32_t mask) {
    json_t *names = json_array();
    for (int i = 0; i < entry->schema->argument_count; i++) {
        if (mask & bit(i)) {
            append(names, json_string(entry->schema->arguments[i].name));
        }
    }
    return names;
}

static json_t *result_indices(uint32_t mask) {
    json_t *indices = json_array();
    for (int i = 0; i < OP_MAX_RETURNS; i++) {
        if (mask & bit(i)) {
            append(indices, json_integer(i));
        }
    }
    return indices;
}

static json_t *describe_formula(const struct entry *entry, const struct formula *formula) {
    json_t *inputs = json_array();
    for (int i = 0; i < formula->input_count; i++) {
        append(inputs, json_string(entry->schema->arguments[formula->inputs[i]].name));
    }
    json_t *object = json_object();
    set(object, "inputs", inputs);
    set(object, "formula", json_string(formula->expression));
    set(object, "uses_arguments", argument_names(entry, formula->masks.uses_arguments));
    set(object, "uses_shapes", argument_names(entry, formula->masks.uses_shapes));
    set(object, "uses_results", result_indices(formula->masks.uses_results));
    return object;
}

static json_t *describe_entry(const struct entry *entry) {
    json_t *forms = json_array();
    for (int i = 0; i < entry->form_count; i++) {
        append(forms, describe_form(&entry->forms[i]));
    }
    json_t *derivatives = json_array();
    for (int i = 0; i < entry->formula_count; i++) {
        append(derivatives, describe_formula(entry, &entry->formulas[i]));
    }
    json_t *object = json_object();
    set(object, "name", json_string(entry->forms[0].full_name));
    set(object, "family", json_string(entry->family));
    set(object, "doc", json_string(entry->doc));
    set(object, "autocast", json_string(policy_names[entry->policy]));
    set(object, "is_low_at_o2", json_boolean(entry->is_low_at_o2));
    set(object, "kind", json_string(implementation_names[entry->implementation]));
    set(object, "pointwise_rule", text_or_null(entry->rule));
    set(object, "element",
        text_or_null(entry->element ? entry->element->forms[0].full_name : NULL));
    set(object, "public", json_boolean(entry->is_public));
    set(object, "is_view", json_boolean(entry->is_view));
    set(object, "converts", json_boolean(entry->converts));
    set(object, "options", entry->options ? describe_options(entry) : json_null());
    set(object, "forms", forms);
    set(object, "derivatives", derivatives);
    set(object, "constant_inputs", argument_names(entry, entry->constant_inputs));
    set(object, "constant_results", result_indices(entry->constant_results));
    return object;
}

void write_json(struct text *out, const struct table *table) {
    json_t *entries = json_array();
    for (int i = 0; i < table->entry_count; i++) {
        append(entries, describe_entry(&table->entries[i]));
    }
    json_t *root = json_object();
    set(root, "ops", entries);
    char *text = json_dumps(root, JSON_INDENT(2));
    if (!text) {
        fail_for_memory();
    }
    text_append(out, "%s\n", text);
    free(text);
    json_decref(root);
}
