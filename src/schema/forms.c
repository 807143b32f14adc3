/* How the functional, in-place and out forms of an op relate. */
#include "schema/parser.h"

#include <stdio.h>

enum {
    MAX_DERIVED_OUTS = 26
}; /* one alias set for each letter */

/* A copy of a schema that can be edited. It borrows the original's texts. */
struct draft {
    struct schema schema;
    struct schema_argument arguments[SCHEMA_MAX_ARGUMENTS + MAX_DERIVED_OUTS];
    struct schema_argument returns[SCHEMA_MAX_ARGUMENTS];
    struct text new_name;
};

static void draft_start(struct draft *draft, const struct schema *original) {
    draft->schema = *original;
    draft->schema.arguments = memcpy(draft->arguments, original->arguments,
                                     (size_t)original->argument_count * sizeof *draft->arguments);
    draft->schema.returns = memcpy(draft->returns, original->returns,
                                   (size_t)original->return_count * sizeof *draft->returns);
    draft->new_name = (struct text){0};
}

/* Going through text gives a derived form the same checks, and the same owner, as any other. */
static const struct schema *draft_finish(struct draft *draft, struct error *error) {
    struct text signature = {.failed = draft->new_name.failed};
    if (!signature.failed) {
        schema_print(&draft->schema, &signature);
    }
    const struct schema *schema = NULL;
    if (signature.failed) {
        error_set(error, HST_ERR_NO_MEMORY, NULL, "out of memory for a signature");
    } else {
        schema = schema_parse(signature.bytes, error);
    }
    text_free(&signature);
    text_free(&draft->new_name);
    return schema;
}

static hst_status refuse(const struct schema *schema, const char *reason, struct error *error) {
    return error_set(error, HST_ERR_ARGUMENT, schema->name, "%s", reason);
}

/* Alias annotations aside, since they are what tells the forms apart. */
static bool same_type(const struct schema_type *a, const struct schema_type *b) {
    return a->base == b->base && a->optional_items == b->optional_items &&
           a->is_list == b->is_list && a->fixed_count == b->fixed_count &&
           a->optional == b->optional;
}

static bool can_have_forms(const struct schema *schema, struct error *error) {
    bool fits = schema->form == SCHEMA_FUNCTIONAL && schema->return_count > 0;
    for (int i = 0; i < schema->argument_count; i++) {
        fits = fits && !schema->arguments[i].type.alias.set;
    }
    for (int i = 0; i < schema->return_count; i++) {
        fits = fits && schema->returns[i].type.base == SCHEMA_TENSOR;
    }
    if (!fits) {
        refuse(schema, "only a functional op that returns new tensors has other forms", error);
    }
    return fits;
}

const struct schema *schema_derive_in_place(const struct schema *functional, struct error *error) {
    if (!can_have_forms(functional, error)) {
        return NULL;
    }
    const struct schema_type *self = &functional->arguments[0].type;
    if (schema_find_argument(functional, "self") != 0 || functional->arguments[0].keyword_only ||
        self->base != SCHEMA_TENSOR || self->optional || functional->return_count != 1 ||
        !same_type(&functional->returns[0].type, self)) {
        refuse(functional, "an in-place form needs a tensor 'self' first, and one result like it",
               error);
        return NULL;
    }
    if (functional->name[strlen(functional->name) - 1] == '_') {
        refuse(functional, "a name that ends in '_' has no in-place form", error);
        return NULL;
    }
    struct draft draft;
    draft_start(&draft, functional);
    text_append(&draft.new_name, "%s_", functional->name);
    draft.schema.name = draft.new_name.bytes;
    draft.arguments[0].type.alias = (struct schema_alias){.set = "a", .written = true};
    draft.returns[0] = (struct schema_argument){.type = draft.arguments[0].type};
    draft.schema.return_count = self->is_list ? 0 : 1;
    draft.schema.returns_tuple = self->is_list;
    return draft_finish(&draft, error);
}

const struct schema *schema_derive_out(const struct schema *functional, struct error *error) {
    if (!can_have_forms(functional, error)) {
        return NULL;
    }
    int count = functional->return_count;
    if (count > MAX_DERIVED_OUTS) {
        refuse(functional, "too many results for an out form", error);
        return NULL;
    }
    struct draft draft;
    draft_start(&draft, functional);
    if (functional->overload) {
        text_append(&draft.new_name, "%s_", functional->overload);
    }
    text_append(&draft.new_name, "out");
    draft.schema.overload = draft.new_name.bytes;

    char sets[MAX_DERIVED_OUTS][2] = {{0}};
    char numbered[MAX_DERIVED_OUTS][16];
    for (int i = 0; i < count; i++) {
        struct schema_argument *result = &draft.returns[i];
        sets[i][0] = (char)('a' + i);
        snprintf(numbered[i], sizeof numbered[i], "out%d", i);
        bool has_free_name = result->name && schema_find_argument(functional, result->name) < 0;
        const char *name = has_free_name ? result->name : numbered[i];

        result->type.alias = (struct schema_alias){.set = sets[i], .written = true};
        draft.arguments[draft.schema.argument_count++] = (struct schema_argument){
            .type = result->type, .name = count == 1 ? "out" : name, .keyword_only = true};
        if (result->type.is_list) {
            draft.schema.return_count = 0;
            draft.schema.returns_tuple = true;
        }
    }
    return draft_finish(&draft, error);
}

static bool same_inputs(const struct schema *functional, const struct schema *other) {
    bool same = schema_input_count(other) == functional->argument_count;
    for (int i = 0; same && i < functional->argument_count; i++) {
        const struct schema_argument *a = &functional->arguments[i];
        const struct schema_argument *b = &other->arguments[i];
        same = same_type(&a->type, &b->type) && same_text(a->name, b->name) &&
               a->keyword_only == b->keyword_only && same_text(a->default_text, b->default_text);
    }
    return same;
}

/* Whether `other` writes one argument for each result of `functional`, of that result's type. */
static bool writes_results(const struct schema *functional, const struct schema *other) {
    int written = 0;
    for (int i = 0; i < other->argument_count; i++) {
        const struct schema_type *type = &other->arguments[i].type;
        if (type->alias.written && (written == functional->return_count ||
                                    !same_type(type, &functional->returns[written++].type))) {
            return false;
        }
    }
    return written == functional->return_count;
}

static hst_status check_form(const struct schema *functional, const struct schema *other,
                             enum schema_form form, struct error *error) {
    bool in_place = form == SCHEMA_IN_PLACE;
    if (other->form != form) {
        return refuse(other, in_place ? "not an in-place form" : "not an out form", error);
    }
    size_t length = strlen(functional->name);
    if (!same_text(functional->name_space, other->name_space) ||
        strncmp(other->name, functional->name, length) != 0 ||
        strcmp(other->name + length, in_place ? "_" : "") != 0) {
        return refuse(other, "its name differs from the functional form's", error);
    }
    if (!same_inputs(functional, other)) {
        return refuse(other, "its inputs differ from the functional form's", error);
    }
    if (!writes_results(functional, other)) {
        return refuse(other, "it does not write what the functional form returns", error);
    }
    return HST_OK;
}

hst_status schema_check_group(const struct schema *functional, const struct schema *in_place,
                              const struct schema *out, struct error *error) {
    if (functional->form != SCHEMA_FUNCTIONAL) {
        return refuse(functional, "not a functional form", error);
    }
    hst_status status =
        in_place ? check_form(functional, in_place, SCHEMA_IN_PLACE, error) : HST_OK;
    return status == HST_OK && out ? check_form(functional, out, SCHEMA_OUT, error) : status;
}
