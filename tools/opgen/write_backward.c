/* Writes one backward function for each formula. */
#include "opgen/outputs.h"

static const char *fetch_argument(const struct schema_argument *argument, struct local local) {
    if (argument->type.base != SCHEMA_TENSOR) {
        return string("unbox_%s(backward_value(call, %d))", c_type_of(argument)->boxing,
                      local.index);
    }
    if (argument->type.is_list) {
        return string("backward_tensors(c, call, %d)", local.index);
    }
    return string("backward_tensor(c, call, %d, %s)", local.index,
                  local.kind == LOCAL_STORED ? "true" : "false");
}

static const char *fetch_wanted(const struct formula *formula) {
    struct words terms = {0};
    for (int i = 0; i < formula->input_count; i++) {
        words_add(&terms,
                  string("(backward_wants(call, %d) ? %d : 0)", formula->inputs[i], 1 << i));
    }
    return words_join(&terms, " |\n                     ");
}

static void write_local(struct text *out, const struct entry *entry, const struct formula *formula,
                        struct local local) {
    const struct schema_argument *arguments = entry->schema->arguments;
    const char *type = "hst_tensor *";
    const char *value = NULL;
    switch (local.kind) {
    case LOCAL_GRADIENT:
        value = "backward_gradient(c, call, 0)";
        break;
    case LOCAL_GRADIENT_IF_ANY:
        value = string("backward_gradient_if_any(call, %d)", local.index);
        break;
    case LOCAL_RESULT:
        value = string("backward_result(c, call, %d)", local.index);
        break;
    case LOCAL_ARGUMENT:
    case LOCAL_STORED:
        type = c_type_of(&arguments[local.index])->private_type;
        value = fetch_argument(&arguments[local.index], local);
        break;
    case LOCAL_SHAPE: {
        bool is_list = arguments[local.index].type.is_list;
        type = is_list ? "struct shapes" : "const struct array *";
        value = string("backward_shape%s(call, %d)", is_list ? "s" : "", local.index);
        break;
    }
    case LOCAL_WANTED:
        type = "int64_t";
        value = fetch_wanted(formula);
        break;
    }
    text_append(out, "    %s = %s;\n", declare(type, local.name), value);
}

/* Makes the compiler count lines by the generated file again. */
static void write_own_line_number(struct text *out) {
    int next_line = 2; /* lines count from 1, and the directive takes one itself */
    for (const char *at = out->bytes; at && (at = strchr(at, '\n')); at++) {
        next_line++;
    }
    text_append(out, "#line %d \"" DESCRIPTORS_PATH "\"\n", next_line);
}

static void write_formula(struct text *out, const struct entry *entry, int index) {
    const struct formula *formula = &entry->formulas[index];
    text_append(out, "\nstatic void formula_%d_of_%s(hst_ctx *c, struct backward_call *call) {\n",
                index, entry->forms[0].c_name);
    for (int i = 0; i < formula->local_count; i++) {
        write_local(out, entry, formula, formula->locals[i]);
    }
    text_append(out, "    if (!hst_ok(c)) {\n        return;\n    }\n");

    bool is_list = entry->schema->arguments[formula->inputs[0]].type.is_list;
    bool is_several = formula->input_count > 1;
    const char *type = is_list ? "hst_list *" : "hst_tensor *";
    text_append(out, "#line %d %s\n", formula->location.line, quote(formula->location.file));
    text_append(out, "    %s = (%s);\n",
                declare(is_several ? "struct results" : type, "formula_value"),
                formula->expression);
    write_own_line_number(out);
    for (int i = 0; i < formula->input_count; i++) {
        text_append(out, "    backward_set%s(c, call, %d, formula_value%s);\n",
                    is_list ? "_list" : "", formula->inputs[i],
                    is_several ? string(".at[%d]", i) : "");
    }
    text_append(out, "}\n");
}

void write_backward(struct text *out, const struct entry *entry) {
    const char *name = entry->forms[0].c_name;
    for (int i = 0; i < entry->formula_count; i++) {
        write_formula(out, entry, i);
    }
    text_append(out, "\nstatic const struct derivative derivatives_of_%s[] = {\n", name);
    for (int i = 0; i < entry->formula_count; i++) {
        const struct derivative *masks = &entry->formulas[i].masks;
        text_append(out,
                    "    {.inputs = 0x%x, .uses_arguments = 0x%x, .uses_shapes = 0x%x, "
                    ".uses_results = 0x%x,\n     .run = formula_%d_of_%s},\n",
                    masks->inputs, masks->uses_arguments, masks->uses_shapes, masks->uses_results,
                    i, name);
    }
    text_append(out, "};\n");
}
