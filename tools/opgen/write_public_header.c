/* Writes include/halfstep/ops.h, which is also the C user's reference. */
#include "opgen/outputs.h"

static const char introduction[] =
    "The ops on tensors. Each is shown with its signature, in PyTorch's schema grammar, and with "
    "what autocast does to it. The rules in types.h hold throughout.\n"
    "\n"
    "hst_NAME() takes the common arguments. hst_NAME_with() takes the others too, in a struct "
    "that hst_NAME_options_init() fills with the defaults:\n"
    "\n"
    "    hst_sum_options options;\n"
    "    hst_sum_options_init(&options, sizeof options);\n"
    "    options.keepdim = true;\n"
    "    hst_tensor *total = hst_sum_with(c, x, &options);\n"
    "\n"
    "A function that ends in _ writes into `self`, and never resizes it. One that ends in _out "
    "writes into its last tensors, which it resizes and which must have the result's exact type.\n"
    "\n"
    "hst_foreach_NAME() applies an op to every tensor of a list; foreach.h gives its rules.\n"
    "\n"
    "A list is a pointer and a count; where the signature says int[N], one value stands for all "
    "N. To pass None for a type that ends in ?, pass NULL, HST_DTYPE_NONE or HST_DEVICE_NONE. "
    "Several results come back through pointers, any of which may be NULL.";

static const char *const policy_sentences[] = {
    [POLICY_FOLLOW] = "Autocast leaves it alone.",
    [POLICY_LOW] = "Autocast runs it in 16 bits.",
    [POLICY_F32] = "Autocast runs it in f32.",
    [POLICY_PROMOTE] = "Autocast runs it in the widest type of its inputs.",
    [POLICY_REFUSE_F16] = "Autocast to f16 refuses it, and autocast to bf16 runs it in f32.",
};

static const char *describe_policy(const struct entry *entry) {
    return entry->element ? "Autocast treats each tensor as it does in that op."
                          : policy_sentences[entry->policy];
}

static const char *describe_field(const struct schema_argument *argument) {
    const char *text = safe_in_comment(argument->default_text);
    if (equal(default_field(argument), "NULL")) {
        return string("NULL for %s", text);
    }
    if (argument->default_value.kind == HST_KIND_NONE) {
        return string("%s for None", default_field(argument));
    }
    const struct c_type *type = c_type_of(argument);
    bool is_widened = !equal(type->field_type, type->public_type);
    return string("%s%s by default", is_widened ? string("%s; ", type->public_type) : "", text);
}

static void write_options(struct text *out, const struct entry *entry) {
    struct words fields = {0};
    struct words notes = {0};
    words_add(&fields, "uint64_t size;");
    words_add(&notes, NULL);
    for (int i = 0; i < entry->schema->argument_count; i++) {
        const struct schema_argument *argument = &entry->schema->arguments[i];
        if (!(entry->options & bit(i))) {
            continue;
        }
        const char *field = declare(c_type_of(argument)->field_type, field_name(argument));
        words_add(&fields, string("%s;", field));
        words_add(&notes, describe_field(argument));
        if (argument->type.is_list) {
            words_add(&fields, string("int64_t %s;", count_name(argument)));
            words_add(&notes, NULL);
        }
    }
    int width = 0;
    for (int i = 0; i < fields.count; i++) {
        width = (int)max_i64(width, notes.at[i] ? (int64_t)strlen(fields.at[i]) : 0);
    }
    text_append(out, "\ntypedef struct %s {\n", options_type(entry));
    for (int i = 0; i < fields.count; i++) {
        if (notes.at[i]) {
            text_append(out, "    %-*s /* %s */\n", width, fields.at[i], notes.at[i]);
        } else {
            text_append(out, "    %s\n", fields.at[i]);
        }
    }
    text_append(out, "} %s;\n\n", options_type(entry));
    struct prototype init = options_init_prototype(entry);
    write_prototype(out, "HST_API ", &init, ";");
}

static void write_forms(struct text *out, const struct entry *entry, bool with_options) {
    for (int i = 0; i < entry->form_count; i++) {
        struct prototype prototype = public_prototype(&entry->forms[i], with_options);
        write_prototype(out, "HST_API ", &prototype, ";");
    }
}

void write_public_header(struct text *out, const struct table *table) {
    write_banner(out, introduction);
    text_append(out, "#ifndef HALFSTEP_OPS_H\n#define HALFSTEP_OPS_H\n\n"
                     "#include <halfstep/types.h>\n");
    const char *family = NULL;
    for (int i = 0; i < table->entry_count; i++) {
        const struct entry *entry = &table->entries[i];
        if (!entry->is_public) {
            continue;
        }
        write_family_heading(out, entry, &family);
        text_append(out, "\n");
        write_comment(out, string("%s\n%s%s\n\n    %s", entry->doc, describe_policy(entry),
                                  entry->is_low_at_o2 ? " At O2 its result is 16-bit." : "",
                                  entry->forms[0].signature));
        write_forms(out, entry, false);
        if (entry->options) {
            write_options(out, entry);
            write_forms(out, entry, true);
        }
    }
    text_append(out, "\n#endif\n");
}
