/* Turns the model back into text. */
#include "schema/schema.h"

const char *schema_base_name(enum schema_base base) {
    static const char *const names[SCHEMA_BASE_COUNT] = {
        [SCHEMA_TENSOR] = "Tensor",
        [SCHEMA_SCALAR] = "Scalar",
        [SCHEMA_INT] = "int",
        [SCHEMA_FLOAT] = "float",
        [SCHEMA_BOOL] = "bool",
        [SCHEMA_STR] = "str",
        [SCHEMA_SCALAR_TYPE] = "ScalarType",
        [SCHEMA_DEVICE] = "Device",
        [SCHEMA_GENERATOR] = "Generator",
        [SCHEMA_STREAM] = "Stream",
    };
    return names[base];
}

void schema_print_type(const struct schema_type *type, struct text *text) {
    text_append(text, "%s", schema_base_name(type->base));
    if (type->alias.set) {
        text_append(text, "(%s%s%s)", type->alias.set, type->alias.written ? "!" : "",
                    type->alias.escapes ? " -> *" : "");
    }
    if (type->optional_items) {
        text_append(text, "?");
    }
    if (type->fixed_count > 0) {
        text_append(text, "[%d]", type->fixed_count);
    } else if (type->is_list) {
        text_append(text, "[]");
    }
    if (type->optional) {
        text_append(text, "?");
    }
}

void schema_print_name(const struct schema *schema, struct text *text) {
    if (schema->name_space) {
        text_append(text, "%s::", schema->name_space);
    }
    text_append(text, "%s", schema->name);
    if (schema->overload) {
        text_append(text, ".%s", schema->overload);
    }
}

static void print_items(const struct schema_argument *items, int count, struct text *text) {
    for (int i = 0; i < count; i++) {
        bool starts_keywords = items[i].keyword_only && (i == 0 || !items[i - 1].keyword_only);
        text_append(text, "%s%s", i > 0 ? ", " : "", starts_keywords ? "*, " : "");
        schema_print_type(&items[i].type, text);
        if (items[i].name) {
            text_append(text, " %s", items[i].name);
        }
        if (items[i].default_text) {
            text_append(text, "=%s", items[i].default_text);
        }
    }
}

void schema_print(const struct schema *schema, struct text *text) {
    schema_print_name(schema, text);
    text_append(text, "(");
    print_items(schema->arguments, schema->argument_count, text);
    text_append(text, ") -> %s", schema->returns_tuple ? "(" : "");
    print_items(schema->returns, schema->return_count, text);
    text_append(text, "%s", schema->returns_tuple ? ")" : "");
}
