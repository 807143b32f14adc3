/* Finds the names that would collide in the generated C, so that the message points at the table
 * and not at the output. */
#include "opgen/prototypes.h"

static const char *const c_keywords[] = {
    "NULL",   "asm",      "auto",     "bool",     "break",  "case",    "char",
    "const",  "continue", "default",  "do",       "double", "else",    "enum",
    "extern", "false",    "float",    "for",      "goto",   "if",      "inline",
    "int",    "long",     "register", "restrict", "return", "short",   "signed",
    "sizeof", "static",   "struct",   "switch",   "true",   "typedef", "typeof",
    "union",  "unsigned", "void",     "volatile", "while",  NULL,
};

/* The local variables of the generated wrappers. */
static const char *const wrapper_locals[] = {
    "boxed_arguments", "boxed_results", "chosen_options", "all_results", NULL,
};

/* Hand-written symbols that share a prefix with the generated ones. */
static const char *const library_symbols[] = {
    "op_call",    "op_function", "op_table",   "hst_bool",    "hst_float",
    "hst_int",    "hst_ctx",     "hst_device", "hst_dtype",   "hst_list",
    "hst_scalar", "hst_tensor",  "hst_value",  "cpu_kernels", NULL,
};

static void check_distinct(const struct entry *entry, const struct words *names,
                           const char *owner) {
    struct words seen = {0};
    for (int i = 0; i < names->count; i++) {
        if (words_contain(&seen, names->at[i]) || find_word(wrapper_locals, names->at[i]) >= 0) {
            fail(entry->location, "the name '%s' would be used twice in %s", names->at[i], owner);
        }
        words_add(&seen, names->at[i]);
    }
}

static void check_not_keywords(const struct entry *entry, const struct schema_argument *items,
                               int count) {
    for (int i = 0; i < count; i++) {
        if (items[i].name && find_word(c_keywords, items[i].name) >= 0) {
            fail(entry->location, "the name '%s' is a keyword of C", items[i].name);
        }
    }
}

void check_argument_names(const struct entry *entry) {
    const struct schema *schema = entry->schema;
    check_not_keywords(entry, schema->arguments, schema->argument_count);
    check_not_keywords(entry, schema->returns, schema->return_count);
    for (int i = 0; i < entry->form_count; i++) {
        struct prototype prototype = private_prototype(&entry->forms[i]);
        check_distinct(entry, &prototype.names, prototype.name);
        if (entry->is_public) {
            prototype = public_prototype(&entry->forms[i], entry->options != 0);
            check_distinct(entry, &prototype.names, prototype.name);
        }
    }
    struct words fields = {0};
    for (int i = 0; i < schema->argument_count; i++) {
        if (entry->options & bit(i)) {
            words_add(&fields, field_name(&schema->arguments[i]));
            if (schema->arguments[i].type.is_list) {
                words_add(&fields, count_name(&schema->arguments[i]));
            }
        }
    }
    check_distinct(entry, &fields, options_type(entry));
}

struct symbol {
    const char *name;
    const char *type; /* NULL if no two entries can share it */
    const struct entry *owner;
    struct symbol *older;
};

/* Returns whether `entry` is the first to use the name. */
static bool claim(struct symbol **symbols, const struct entry *entry, const char *name,
                  const char *type) {
    if (find_word(library_symbols, name) >= 0) {
        fail(entry->location, "the library already has '%s'; give the op another 'name'", name);
    }
    for (const struct symbol *symbol = *symbols; symbol; symbol = symbol->older) {
        if (!equal(symbol->name, name)) {
            continue;
        }
        const char *owner = string("'%s' at %s:%d", symbol->owner->forms[0].full_name,
                                   symbol->owner->location.file, symbol->owner->location.line);
        if (!type || !symbol->type) {
            fail(entry->location, "the C name '%s' is taken by %s; give one of them a 'name'", name,
                 owner);
        }
        if (!equal(type, symbol->type)) {
            fail(entry->location, "'%s' is shared with %s, but takes (%s) here and (%s) there",
                 name, owner, type, symbol->type);
        }
        return false;
    }
    struct symbol *symbol = allocate(1, sizeof *symbol);
    *symbol = (struct symbol){name, type, entry, *symbols};
    *symbols = symbol;
    return true;
}

static void claim_wrappers(struct symbol **symbols, const struct entry *entry) {
    for (int i = 0; i < entry->form_count; i++) {
        const struct form *form = &entry->forms[i];
        claim(symbols, entry, string("op_%s", form->c_name), NULL);
        if (entry->is_public) {
            claim(symbols, entry, string("hst_%s", form->c_name), NULL);
        }
        if (form->with_name) {
            claim(symbols, entry, string("hst_%s", form->with_name), NULL);
        }
    }
    if (entry->options) {
        claim(symbols, entry, options_type(entry), NULL);
        claim(symbols, entry, options_init_prototype(entry).name, NULL);
    }
}

static void claim_implementation(struct symbol **symbols, struct entry *entry) {
    if (entry->implementation == FOREACH) {
        return;
    }
    if (!entry->kernel) {
        entry->declares_function = claim(symbols, entry, entry->function, NULL);
        return;
    }
    struct prototype shape = implementation_prototype(entry);
    entry->declares_function = claim(symbols, entry, shape.name, words_join(&shape.types, ", "));

    struct prototype kernel = kernel_prototype(entry);
    const char *kernel_type =
        entry->implementation == POINTWISE ? "pointwise operands" : words_join(&kernel.types, ", ");
    entry->declares_kernel = claim(symbols, entry, kernel.name, kernel_type);
}

void check_symbols(struct table *table) {
    struct symbol *symbols = NULL;
    for (int i = 0; i < table->entry_count; i++) {
        claim_wrappers(&symbols, &table->entries[i]);
        claim_implementation(&symbols, &table->entries[i]);
    }
}
