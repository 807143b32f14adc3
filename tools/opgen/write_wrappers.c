/* Writes wrappers.c: op_NAME boxes its arguments for op_call(), and hst_NAME calls op_NAME. */
#include "opgen/outputs.h"

static void write_private_function(struct text *out, const struct form *form) {
    const struct schema *schema = form->schema;
    struct prototype prototype = private_prototype(form);
    text_append(out, "\n");
    write_prototype(out, "", &prototype, " {");

    struct words boxes = {0};
    for (int i = 0; i < schema->argument_count; i++) {
        const struct schema_argument *argument = &schema->arguments[i];
        words_add(&boxes, string("box_%s(%s)", c_type_of(argument)->boxing, argument->name));
    }
    if (boxes.count == 0) {
        words_add(&boxes, "box_none()"); /* C has no empty arrays */
    }
    write_list(out, "    hst_value boxed_arguments[] = {", &boxes, "};");
    text_append(out, "    hst_value boxed_results[OP_MAX_RETURNS];\n");
    text_append(out, "    %sop_call(c, &descriptor_%s, boxed_arguments, boxed_results);\n",
                form->kind == FORM_FUNCTIONAL ? "" : "return ", form->c_name);

    if (returns_several(form)) {
        struct words results = {0};
        for (int i = 0; i < schema->return_count; i++) {
            words_add(&results, string("unbox_tensor(&boxed_results[%d])", i));
        }
        write_list(out, "    return (struct results){{", &results, "}};");
    } else if (form->kind == FORM_FUNCTIONAL) {
        text_append(out, "    return unbox_%s(&boxed_results[0]);\n",
                    returns_list(form->entry) ? "list" : "tensor");
    }
    text_append(out, "}\n");
}

/* The private value of a public parameter, or of a field of the options. */
static const char *to_private(const struct schema_argument *argument, bool is_field) {
    const struct c_type *type = c_type_of(argument);
    const char *owner = is_field ? "chosen_options." : "";
    const char *name =
        is_field ? string("%s%s", owner, field_name(argument)) : public_name(argument);
    if (!is_field && type->passing == BY_VALUE) {
        return name;
    }
    const char *if_null = NULL;
    if (argument->type.optional) {
        if_null = type->none;
    } else if (is_field) {
        if_null = default_private(argument);
    }
    if (argument->type.is_list) {
        const char *list =
            string("(%s){%s, %s%s}", type->private_type, name, owner, count_name(argument));
        return if_null ? string("%s ? %s : %s", name, list, if_null) : list;
    }
    if (type->to_scalar) {
        return string("%s ? %s(*%s) : %s", name, type->to_scalar, name, if_null);
    }
    if (argument->type.base == SCHEMA_STR && !argument->type.optional) {
        return string("%s ? %s : %s", name, name, if_null);
    }
    bool is_widened = !equal(type->field_type, type->private_type);
    return is_widened ? string("(%s)%s", type->private_type, name) : name;
}

static void write_result_handover(struct text *out, const struct form *form, const char *indent,
                                  bool succeeded) {
    for (int i = 0; returns_several(form) && i < form->schema->return_count; i++) {
        const char *name = result_name(form->schema, i);
        text_append(out, "%sif (%s) {\n%s    *%s = %s;\n%s}\n", indent, name, indent, name,
                    succeeded ? string("all_results.at[%d]", i) : "NULL", indent);
    }
}

static void write_options_reading(struct text *out, const struct form *form,
                                  const struct prototype *prototype) {
    text_append(out, "    %s chosen_options = defaults_of_%s;\n", options_type(form->entry),
                form->entry->stem);
    text_append(out,
                "    if (!options_read(c, \"%s\", &chosen_options, sizeof chosen_options, "
                "options)) {\n",
                prototype->name);
    write_result_handover(out, form, "        ", false);
    text_append(out, "        return %s;\n    }\n",
                equal(prototype->returns, "hst_status") ? "hst_error(c)" : "NULL");
}

static void write_public_function(struct text *out, const struct form *form, bool with_options) {
    struct prototype prototype = public_prototype(form, with_options);
    text_append(out, "\n");
    write_prototype(out, "", &prototype, " {");
    if (with_options) {
        write_options_reading(out, form, &prototype);
    }
    struct words values = {0};
    words_add(&values, "c");
    for (int i = 0; i < form->schema->argument_count; i++) {
        const struct schema_argument *argument = &form->schema->arguments[i];
        bool is_field = form->entry->options & bit(i);
        words_add(&values, is_field && !with_options ? default_private(argument)
                                                     : to_private(argument, is_field));
    }
    const char *use = returns_several(form) ? "struct results all_results =" : "return";
    write_list(out, string("    %s op_%s(", use, form->c_name), &values, ");");
    if (returns_several(form)) {
        write_result_handover(out, form, "    ", true);
        text_append(out, "    return hst_error(c);\n");
    }
    text_append(out, "}\n");
}

static void write_options_init(struct text *out, const struct entry *entry) {
    const char *type = options_type(entry);
    text_append(out, "\nstatic const %s defaults_of_%s = {\n    .size = sizeof(%s),\n", type,
                entry->stem, type);
    for (int i = 0; i < entry->schema->argument_count; i++) {
        const struct schema_argument *argument = &entry->schema->arguments[i];
        if (!(entry->options & bit(i))) {
            continue;
        }
        const char *value = default_field(argument);
        text_append(out, "    .%s = %s,\n", field_name(argument), value);
        if (argument->type.is_list && !equal(value, "NULL")) {
            text_append(out, "    .%s = %d,\n", count_name(argument),
                        (int)argument->default_value.count);
        }
    }
    text_append(out, "};\n\n");
    struct prototype prototype = options_init_prototype(entry);
    write_prototype(out, "", &prototype, " {");
    text_append(out, "    options_init(options, size, &defaults_of_%s, sizeof *options);\n}\n",
                entry->stem);
}

void write_wrappers(struct text *out, const struct table *table) {
    write_banner(out, "The typed functions of every op, private and public.");
    text_append(out, "#include \"core/options.h\"\n"
                     "#include \"generated/op_functions.h\"\n"
                     "#include \"ops/call.h\"\n\n"
                     "#include <halfstep/context.h>\n"
                     "#include <halfstep/ops.h>\n");
    for (int i = 0; i < table->entry_count; i++) {
        const struct entry *entry = &table->entries[i];
        if (entry->options) {
            write_options_init(out, entry);
        }
        for (int j = 0; j < entry->form_count; j++) {
            write_private_function(out, &entry->forms[j]);
            if (entry->is_public) {
                write_public_function(out, &entry->forms[j], false);
            }
            if (entry->options) {
                write_public_function(out, &entry->forms[j], true);
            }
        }
    }
}
