/* Writes descriptors.c: the constant description of each form, and the thunks that it points to. */
#include "opgen/outputs.h"

static const char *const form_enumerators[] = {
    [FORM_FUNCTIONAL] = "FORM_FUNCTIONAL",
    [FORM_IN_PLACE] = "FORM_IN_PLACE",
    [FORM_OUT] = "FORM_OUT",
    [FORM_MUTATING] = "FORM_MUTATING",
};

static const char *const policy_enumerators[] = {
    [POLICY_FOLLOW] = "POLICY_FOLLOW",
    [POLICY_LOW] = "POLICY_LOW",
    [POLICY_F32] = "POLICY_F32",
    [POLICY_PROMOTE] = "POLICY_PROMOTE",
    [POLICY_REFUSE_F16] = "POLICY_REFUSE_F16",
};

struct words unboxed_inputs(const struct entry *entry, const char *first) {
    struct words values = {0};
    words_add(&values, first);
    for (int i = 0; i < entry->schema->argument_count; i++) {
        const struct schema_argument *argument = &entry->schema->arguments[i];
        const char *boxing =
            entry->kernel ? kernel_boxing_of(argument) : c_type_of(argument)->boxing;
        words_add(&values, string("unbox_%s(&arguments[%d])", boxing, i));
    }
    return values;
}

static void write_shape_thunk(struct text *out, const struct entry *entry) {
    text_append(out, "\nstatic void thunk_of_%s(struct shaping *s, const hst_value *arguments) {\n",
                entry->forms[0].c_name);
    if (entry->schema->argument_count == 0) {
        text_append(out, "    (void)arguments;\n");
    }
    struct words values = unboxed_inputs(entry, "s");
    write_list(out, string("    %s(", entry->function), &values, ");");
    text_append(out, "}\n");
}

static void write_function_thunk(struct text *out, const struct entry *entry) {
    const struct form *form = &entry->forms[0];
    text_append(out,
                "\nstatic void thunk_of_%s(hst_ctx *c, const hst_value *arguments, "
                "hst_value *results) {\n",
                form->c_name);
    if (entry->schema->argument_count == 0) {
        text_append(out, "    (void)arguments;\n");
    }
    struct words values = unboxed_inputs(entry, "c");
    if (form->kind != FORM_FUNCTIONAL) {
        text_append(out, "    (void)results;\n");
        write_list(out, string("    %s(", entry->function), &values, ");");
    } else if (returns_several(form)) {
        write_list(out, string("    struct results all = %s(", entry->function), &values, ");");
        for (int i = 0; i < entry->schema->return_count; i++) {
            text_append(out, "    results[%d] = box_tensor(all.at[%d]);\n", i, i);
        }
    } else {
        const char *boxing = returns_list(entry) ? "list" : "tensor";
        write_list(out, string("    results[0] = box_%s(%s(", boxing, entry->function), &values,
                   "));");
    }
    text_append(out, "}\n");
}

/* The forms of a foreach op differ in the form that they apply, so each has a thunk. */
static void write_foreach_thunks(struct text *out, const struct entry *entry) {
    struct words sources = {0};
    for (int i = 0; i < entry->element->schema->argument_count; i++) {
        words_add(&sources, string("%d", entry->sources[i]));
    }
    text_append(out, "\nstatic const int sources_of_%s[] = {%s};\n", entry->forms[0].c_name,
                words_join(&sources, ", "));
    for (int i = 0; i < entry->form_count; i++) {
        text_append(out,
                    "\nstatic void thunk_of_%s(hst_ctx *c, const hst_value *arguments, "
                    "hst_value *results) {\n"
                    "    foreach_run(c, &descriptor_%s, arguments, results);\n}\n",
                    entry->forms[i].c_name, entry->forms[i].c_name);
    }
}

static void write_arguments(struct text *out, const struct form *form) {
    text_append(out, "\nstatic const struct op_argument arguments_of_%s[] = {\n", form->c_name);
    for (int i = 0; i < form->schema->argument_count; i++) {
        const struct schema_argument *argument = &form->schema->arguments[i];
        struct words fields = {0};
        words_add(&fields, string(".name = \"%s\"", argument->name));
        words_add(&fields, string(".type = %s", c_type_of(argument)->enumerator));
        if (argument->type.optional) {
            words_add(&fields, ".optional = true");
        }
        if (argument->type.alias.written) {
            words_add(&fields, ".written = true");
        }
        if (argument->keyword_only) {
            words_add(&fields, ".keyword_only = true");
        }
        if (argument->type.fixed_count > 0) {
            words_add(&fields, string(".fixed_count = %d", argument->type.fixed_count));
        }
        if (argument->default_text) {
            words_add(&fields, ".has_default = true");
            words_add(&fields, string(".default_value = %s", default_boxed(argument)));
        }
        write_list(out, "    {", &fields, "},");
    }
    text_append(out, "};\n");
}

static void write_field(struct text *out, const char *name, const char *value) {
    text_append(out, "    .%s = %s,\n", name, value);
}

/* These two leave out what is zero. */
static void write_flag(struct text *out, const char *name, bool value) {
    if (value) {
        write_field(out, name, "true");
    }
}

static void write_mask(struct text *out, const char *name, uint32_t mask) {
    if (mask) {
        write_field(out, name, string("0x%x", mask));
    }
}

static void write_descriptor(struct text *out, const struct form *form) {
    static const char *const function_fields[] = {
        [STRUCTURED] = "shape", [POINTWISE] = "shape",   [COMPOSITE] = "composite",
        [GENERIC] = "generic",  [FOREACH] = "composite",
    };
    const struct entry *entry = form->entry;
    const struct schema *schema = form->schema;
    const char *entry_name = entry->forms[0].c_name;
    bool is_pointwise = entry->implementation == POINTWISE;
    if (schema->argument_count > 0) {
        write_arguments(out, form);
    }
    text_append(out, "\nconst struct op descriptor_%s = {\n", form->c_name);
    write_field(out, "name", quote(schema->name));
    write_field(out, "full_name", quote(form->full_name));
    write_field(out, "signature", quote(form->signature));
    write_field(out, "doc", quote(entry->doc));
    write_field(out, "entry", string("%d", entry->index));
    write_field(out, "form", form_enumerators[form->kind]);
    write_field(out, "policy", policy_enumerators[entry->policy]);
    write_flag(out, "is_low_at_o2", entry->is_low_at_o2);
    if (schema->argument_count > 0) {
        write_field(out, "arguments", string("arguments_of_%s", form->c_name));
    }
    write_field(out, "argument_count", string("%d", schema->argument_count));
    write_field(out, "input_count", string("%d", schema_input_count(schema)));
    write_mask(out, "tensor_inputs", entry->tensor_inputs);
    write_field(out, "result_count", string("%d", schema->return_count));
    write_flag(out, "returns_list", returns_list(entry));
    write_field(out, function_fields[entry->implementation],
                is_pointwise ? entry->function
                             : string("thunk_of_%s", entry->element ? form->c_name : entry_name));
    if (entry->element) {
        const struct form *applied = form->kind == FORM_FUNCTIONAL ? &entry->element->forms[0]
                                                                   : in_place_form(entry->element);
        write_field(out, "element", string("&descriptor_%s", applied->c_name));
        write_field(out, "element_sources", string("sources_of_%s", entry_name));
    }
    write_flag(out, "is_pointwise", is_pointwise);
    write_flag(out, "is_view", entry->is_view);
    write_flag(out, "converts", entry->converts && !entry->kernel);
    if (entry->formula_count > 0) {
        write_field(out, "derivatives", string("derivatives_of_%s", entry_name));
        write_field(out, "derivative_count", string("%d", entry->formula_count));
    }
    write_mask(out, "constant_inputs", entry->constant_inputs);
    write_mask(out, "constant_results", entry->constant_results);
    text_append(out, "};\n");
}

void write_descriptors(struct text *out, const struct table *table) {
    write_banner(out, "The descriptors of the built-in ops, with their thunks and derivatives.");
    text_append(out, "#include \"autograd/formula.h\"\n"
                     "#include \"generated/op_functions.h\"\n"
                     "#include \"generated/op_implementations.h\"\n"
                     "#include \"generated/op_table.h\"\n"
                     "#include \"ops/foreach.h\"\n"
                     "#include \"ops/formulas.h\"\n\n"
                     "#include <halfstep/context.h>\n");
    const char *family = NULL;
    for (int i = 0; i < table->entry_count; i++) {
        const struct entry *entry = &table->entries[i];
        write_family_heading(out, entry, &family);
        if (entry->implementation == STRUCTURED) {
            write_shape_thunk(out, entry);
        } else if (entry->implementation == FOREACH) {
            write_foreach_thunks(out, entry);
        } else if (entry->implementation != POINTWISE) {
            write_function_thunk(out, entry);
        }
        if (entry->formula_count > 0) {
            write_backward(out, entry);
        }
        for (int j = 0; j < entry->form_count; j++) {
            write_descriptor(out, &entry->forms[j]);
        }
    }
    text_append(out, "\nconst struct op *const op_table[OP_COUNT] = {\n");
    for (int i = 0; i < table->form_count; i++) {
        text_append(out, "    &descriptor_%s,\n", table->forms[i]->c_name);
    }
    text_append(out, "};\n");
}
