#include "opgen/prototypes.h"

/* Those that are not also keywords of C. */
static const char *const cpp_keywords[] = {
    "alignas",     "alignof",   "and",      "and_eq",           "bitand",       "bitor",
    "catch",       "char8_t",   "char16_t", "char32_t",         "class",        "co_await",
    "co_return",   "co_yield",  "compl",    "concept",          "const_cast",   "consteval",
    "constexpr",   "constinit", "decltype", "delete",           "dynamic_cast", "explicit",
    "export",      "friend",    "mutable",  "namespace",        "new",          "noexcept",
    "not",         "not_eq",    "nullptr",  "operator",         "or",           "or_eq",
    "private",     "protected", "public",   "reinterpret_cast", "requires",     "static_assert",
    "static_cast", "template",  "this",     "thread_local",     "throw",        "try",
    "typeid",      "typename",  "using",    "virtual",          "wchar_t",      "xor",
    "xor_eq",      NULL,
};

const char *options_type(const struct entry *entry) {
    return string("hst_%s_options", entry->stem);
}

const char *public_name(const struct schema_argument *argument) {
    bool is_keyword = find_word(cpp_keywords, argument->name) >= 0;
    return is_keyword ? string("%s_", argument->name) : argument->name;
}

const char *field_name(const struct schema_argument *argument) {
    return equal(argument->name, "size") ? "size_" : public_name(argument);
}

const char *count_name(const struct schema_argument *argument) {
    return string("%s_count", argument->name);
}

const char *result_name(const struct schema *schema, int index) {
    if (schema->returns[index].name) {
        return public_name(&schema->returns[index]);
    }
    return schema->return_count == 1 ? "result" : string("result%d", index);
}

static void add_parameter(struct prototype *prototype, const char *type, const char *name) {
    words_add(&prototype->types, type);
    words_add(&prototype->names, name);
}

/* For a function whose body is not generated, where a parameter's name is only a hint: topk can
 * keep its `k` beside the kernel's own. */
static void add_hinted_parameter(struct prototype *prototype, const char *type, const char *name) {
    while (words_contain(&prototype->names, name)) {
        name = string("%s_", name);
    }
    add_parameter(prototype, type, name);
}

static const char *private_return_type(const struct form *form) {
    if (form->kind != FORM_FUNCTIONAL) {
        return "hst_status";
    }
    if (returns_several(form)) {
        return "struct results";
    }
    return returns_list(form->entry) ? "hst_list *" : "hst_tensor *";
}

struct prototype private_prototype(const struct form *form) {
    struct prototype prototype = {.returns = private_return_type(form),
                                  .name = string("op_%s", form->c_name)};
    add_parameter(&prototype, "hst_ctx *", "c");
    for (int i = 0; i < form->schema->argument_count; i++) {
        const struct schema_argument *argument = &form->schema->arguments[i];
        add_parameter(&prototype, c_type_of(argument)->private_type, argument->name);
    }
    return prototype;
}

struct prototype public_prototype(const struct form *form, bool with_options) {
    struct prototype prototype = {
        .returns = returns_several(form) ? "hst_status" : private_return_type(form),
        .name = string("hst_%s", with_options ? form->with_name : form->c_name),
    };
    add_parameter(&prototype, "hst_ctx *", "c");
    for (int i = 0; i < form->schema->argument_count; i++) {
        const struct schema_argument *argument = &form->schema->arguments[i];
        if (form->entry->options & bit(i)) {
            continue;
        }
        add_parameter(&prototype, c_type_of(argument)->public_type, public_name(argument));
        if (argument->type.is_list) {
            add_parameter(&prototype, "int64_t", count_name(argument));
        }
    }
    for (int i = 0; returns_several(form) && i < form->schema->return_count; i++) {
        add_parameter(&prototype, "hst_tensor **", result_name(form->schema, i));
    }
    if (with_options) {
        add_parameter(&prototype, string("const %s *", options_type(form->entry)), "options");
    }
    return prototype;
}

struct prototype options_init_prototype(const struct entry *entry) {
    struct prototype prototype = {.returns = "void",
                                  .name = string("%s_init", options_type(entry))};
    add_parameter(&prototype, string("%s *", options_type(entry)), "options");
    add_parameter(&prototype, "size_t", "size");
    return prototype;
}

static void add_kernel_inputs(struct prototype *prototype, const struct schema *schema) {
    for (int i = 0; i < schema->argument_count; i++) {
        const struct schema_argument *argument = &schema->arguments[i];
        add_hinted_parameter(prototype, kernel_type_of(argument), argument->name);
    }
}

struct prototype implementation_prototype(const struct entry *entry) {
    struct prototype prototype = {.returns = "void"};
    if (entry->implementation == STRUCTURED) {
        add_parameter(&prototype, "struct shaping *", "s");
        add_kernel_inputs(&prototype, entry->schema);
    } else if (entry->implementation == POINTWISE) {
        add_parameter(&prototype, "struct shaping *", "s");
        add_parameter(&prototype, "const hst_value *", "arguments");
    } else {
        prototype = private_prototype(&entry->forms[0]);
    }
    prototype.name = entry->function;
    return prototype;
}

struct prototype kernel_prototype(const struct entry *entry) {
    struct prototype prototype = {.returns = "void", .name = entry->kernel};
    add_parameter(&prototype, "struct kernel_call *", "k");
    add_kernel_inputs(&prototype, entry->schema);
    bool is_functional = entry->forms[0].kind == FORM_FUNCTIONAL;
    for (int i = 0; is_functional && i < entry->schema->return_count; i++) {
        add_hinted_parameter(&prototype, "const struct array *", result_name(entry->schema, i));
    }
    return prototype;
}
