/* Writes the headers through which the library calls ops, lists them and implements them. */
#include "opgen/outputs.h"

static void open_header(struct text *out, const char *guard, const char *include) {
    text_append(out, "#ifndef %s\n#define %s\n\n#include \"%s\"\n", guard, guard, include);
}

void write_functions_header(struct text *out, const struct table *table) {
    write_banner(out, "Every form of every op as a typed function that takes all its arguments.");
    open_header(out, "GENERATED_OP_FUNCTIONS_H", "dispatch/boxed.h");
    const char *family = NULL;
    for (int i = 0; i < table->entry_count; i++) {
        const struct entry *entry = &table->entries[i];
        write_family_heading(out, entry, &family);
        text_append(out, "\n");
        write_comment(out, entry->doc);
        for (int j = 0; j < entry->form_count; j++) {
            struct prototype prototype = private_prototype(&entry->forms[j]);
            write_prototype(out, "", &prototype, ";");
        }
        for (int j = 0; j < entry->form_count; j++) {
            text_append(out, "extern const struct op descriptor_%s;\n", entry->forms[j].c_name);
        }
    }
    text_append(out, "\n#endif\n");
}

void write_table_header(struct text *out, const struct table *table) {
    write_banner(out, "The list of built-in ops.");
    open_header(out, "GENERATED_OP_TABLE_H", "dispatch/op.h");
    text_append(out,
                "\nenum {\n    OP_ENTRY_COUNT = %d,\n    OP_COUNT = %d,\n};\n\n"
                "/* Sorted by strcmp() of full_name. */\n"
                "extern const struct op *const op_table[OP_COUNT];\n\n#endif\n",
                table->entry_count, table->form_count);
}

void write_implementations_header(struct text *out, const struct table *table) {
    write_banner(out, "The shape, composite and generic functions that the op table calls for.");
    open_header(out, "GENERATED_OP_IMPLEMENTATIONS_H", "dispatch/boxed.h");
    text_append(out, "\nstruct shaping;\n");
    const char *family = NULL;
    for (int i = 0; i < table->entry_count; i++) {
        const struct entry *entry = &table->entries[i];
        if (entry->declares_function) {
            write_family_heading(out, entry, &family);
            struct prototype prototype = implementation_prototype(entry);
            write_prototype(out, "", &prototype, ";");
        }
    }
    text_append(out, "\n#endif\n");
}
