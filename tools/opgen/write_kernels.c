/* Writes the CPU's kernel prototypes and kernel table, which are compiled once for each instruction
 * set. */
#include "opgen/outputs.h"

/* The kernel of the fast route, for a structured op that is not pointwise. */
static const char *list_kernel(const struct entry *entry) {
    return string("cpu_foreach_%s", entry->stem);
}

void write_kernels_header(struct text *out, const struct table *table) {
    write_banner(out, "The CPU kernels that the op table calls for, in this instruction set.");
    text_append(out, "#ifndef GENERATED_CPU_KERNELS_H\n#define GENERATED_CPU_KERNELS_H\n\n"
                     "#include \"cpu/simd/simd.h\"\n"
                     "#include \"dispatch/kernel.h\"\n"
                     "#include \"generated/op_table.h\"\n\n"
                     "struct pointwise;\n\n"
                     "/* Indexed by an op's entry. Composite and generic ops have zeros. */\n"
                     "extern const struct kernel ISA_NAME(cpu_kernels)[OP_ENTRY_COUNT];\n");
    const char *family = NULL;
    for (int i = 0; i < table->entry_count; i++) {
        const struct entry *entry = &table->entries[i];
        if (entry->has_foreach && entry->implementation == STRUCTURED) {
            write_family_heading(out, entry, &family);
            text_append(out,
                        "\n#define %s ISA_NAME(%s)\n"
                        "void %s(struct kernel_call *k, const hst_value *arguments);\n",
                        list_kernel(entry), list_kernel(entry), list_kernel(entry));
        }
        if (!entry->declares_kernel) {
            continue;
        }
        write_family_heading(out, entry, &family);
        text_append(out, "\n#define %s ISA_NAME(%s)\n", entry->kernel, entry->kernel);
        if (entry->implementation == POINTWISE) {
            text_append(out, "extern const struct pointwise %s;\n", entry->kernel);
        } else {
            struct prototype prototype = kernel_prototype(entry);
            write_prototype(out, "", &prototype, ";");
        }
    }
    text_append(out, "\n#endif\n");
}

static void write_thunk(struct text *out, const struct entry *entry) {
    text_append(out,
                "\nstatic void thunk_of_%s(struct kernel_call *k, const hst_value *arguments) {\n",
                entry->forms[0].c_name);
    if (entry->implementation == POINTWISE) {
        text_append(out, "    pointwise_run(k, arguments, &%s);\n}\n", entry->kernel);
        return;
    }
    if (entry->schema->argument_count == 0) {
        text_append(out, "    (void)arguments;\n");
    }
    struct words values = unboxed_inputs(entry, "k");
    bool is_functional = entry->forms[0].kind == FORM_FUNCTIONAL;
    for (int i = 0; is_functional && i < entry->schema->return_count; i++) {
        words_add(&values, string("k->results[%d]", i));
    }
    write_list(out, string("    %s(", entry->kernel), &values, ");");
    text_append(out, "}\n");
}

static void write_foreach_thunk(struct text *out, const struct entry *entry) {
    text_append(out,
                "\nstatic void foreach_thunk_of_%s(struct kernel_call *k, "
                "const hst_value *arguments) {\n"
                "    pointwise_run_foreach(k, arguments, &%s);\n}\n",
                entry->stem, entry->kernel);
}

static const char *foreach_row(const struct entry *element) {
    bool is_pointwise = element->implementation == POINTWISE;
    return string("{.run = %s, .strided = %s}",
                  is_pointwise ? string("foreach_thunk_of_%s", element->stem)
                               : list_kernel(element),
                  element->strided == UINT32_MAX ? "STRIDED_ALL" : "0");
}

static const char *kernel_row(const struct entry *entry) {
    if (entry->element) {
        return foreach_row(entry->element);
    }
    if (!entry->kernel) {
        return "{0}";
    }
    return string("{.run = thunk_of_%s, .converts = %s, .strided = %s}", entry->forms[0].c_name,
                  entry->converts ? "true" : "false",
                  entry->strided == UINT32_MAX ? "STRIDED_ALL" : string("0x%x", entry->strided));
}

void write_kernels(struct text *out, const struct table *table) {
    write_banner(out, "The table of CPU kernels in this instruction set, with their thunks.");
    text_append(out, "#include \"generated/cpu_kernels.h\"\n\n"
                     "#include \"cpu/kernels/pointwise.h\"\n");
    for (int i = 0; i < table->entry_count; i++) {
        if (table->entries[i].kernel) {
            write_thunk(out, &table->entries[i]);
        }
        if (table->entries[i].has_foreach && table->entries[i].implementation == POINTWISE) {
            write_foreach_thunk(out, &table->entries[i]);
        }
    }
    text_append(out, "\nconst struct kernel ISA_NAME(cpu_kernels)[OP_ENTRY_COUNT] = {\n");
    for (int i = 0; i < table->entry_count; i++) {
        text_append(out, "    [%d] = %s,\n", i, kernel_row(&table->entries[i]));
    }
    text_append(out, "};\n");
}
