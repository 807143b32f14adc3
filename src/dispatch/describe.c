#include "dispatch/describe.h"

#include "core/context.h"
#include "schema/schema.h"

#include <stdlib.h>

static const enum argument_type single_types[SCHEMA_BASE_COUNT] = {
    [SCHEMA_TENSOR] = ARGUMENT_TENSOR,
    [SCHEMA_SCALAR] = ARGUMENT_SCALAR,
    [SCHEMA_INT] = ARGUMENT_INT,
    [SCHEMA_FLOAT] = ARGUMENT_FLOAT,
    [SCHEMA_BOOL] = ARGUMENT_BOOL,
    [SCHEMA_STR] = ARGUMENT_TEXT,
    [SCHEMA_SCALAR_TYPE] = ARGUMENT_DTYPE,
    [SCHEMA_DEVICE] = ARGUMENT_DEVICE,
    [SCHEMA_GENERATOR] = ARGUMENT_GENERATOR,
    [SCHEMA_STREAM] = ARGUMENT_STREAM,
};

static const enum argument_type list_types[SCHEMA_BASE_COUNT] = {
    [SCHEMA_TENSOR] = ARGUMENT_TENSORS,
    [SCHEMA_SCALAR] = ARGUMENT_SCALARS,
    [SCHEMA_INT] = ARGUMENT_INTS,
    [SCHEMA_FLOAT] = ARGUMENT_FLOATS,
};

/* Why no boxed value can carry `type`, or NULL if one can. */
static const char *why_not_carried(const struct schema_type *type) {
    bool is_numbers = type->base == SCHEMA_INT || type->base == SCHEMA_FLOAT;
    if (!type->is_list) {
        return NULL;
    }
    if (!is_numbers && type->base != SCHEMA_TENSOR && type->base != SCHEMA_SCALAR) {
        return "a list must be of Tensor, Scalar, int or float";
    }
    if (type->optional_items) {
        return "the items of a list cannot be optional";
    }
    if (type->optional && !is_numbers) {
        return "only a list of int or float can be optional";
    }
    if (type->fixed_count > (type->base == SCHEMA_INT ? HST_MAX_RANK : 0)) {
        return "only a list of up to 8 ints can have a fixed length";
    }
    return NULL;
}

static bool makes_results(const struct schema *schema) {
    return schema->form == SCHEMA_FUNCTIONAL ||
           (schema->form == SCHEMA_MUTATING && schema->return_count > 0);
}

static bool is_reserved(const char *name_space) {
    return name_space[0] == '_' || strcmp(name_space, "halfstep") == 0 ||
           strcmp(name_space, "hst") == 0 || strcmp(name_space, "aten") == 0;
}

static bool fail_at(struct error *error, int column, const char *cause) {
    error_set(error, HST_ERR_ARGUMENT, NULL, "column %d: %s", column, cause);
    return false;
}

/* The grammar allows more than a call can carry. */
static bool check_limits(const struct schema *schema, struct error *error) {
    if (!schema->name_space) {
        return fail_at(error, 1, "the name needs a namespace of its own, as in mylib::softclip");
    }
    if (is_reserved(schema->name_space)) {
        return fail_at(error, 1, "the namespace is reserved");
    }
    for (int i = 0; i < schema->argument_count; i++) {
        const char *cause = i == OP_MAX_ARGUMENTS ? "an op has at most 24 arguments"
                                                  : why_not_carried(&schema->arguments[i].type);
        if (cause) {
            return fail_at(error, schema->arguments[i].column, cause);
        }
    }
    for (int i = 0; i < schema->return_count; i++) {
        const struct schema_type *type = &schema->returns[i].type;
        bool is_only_list = type->base == SCHEMA_TENSOR && type->is_list && !type->optional &&
                            !why_not_carried(type) && schema->return_count == 1;
        if (i == OP_MAX_RETURNS || !(schema_is_plain_tensor(type) || is_only_list)) {
            return fail_at(error, schema->returns[i].column,
                           "an op returns up to four of Tensor, or one Tensor[]");
        }
    }
    return true;
}

static const struct schema *read_schema(hst_ctx *c, const char *origin, const char *text) {
    struct error error = {0};
    const struct schema *schema = schema_parse(text, &error);
    if (schema && check_limits(schema, &error)) {
        return schema;
    }
    schema_free(schema);
    context_fail(c, error.status, origin, "in the schema \"%.600s\", %s", text, error.message);
    return NULL;
}

static void describe_arguments(struct definition *definition) {
    const struct schema *schema = definition->schema;
    struct op *op = &definition->op;
    op->arguments = definition->arguments;
    op->argument_count = schema->argument_count;
    op->input_count = schema_input_count(schema);
    for (int i = 0; i < schema->argument_count; i++) {
        const struct schema_argument *argument = &schema->arguments[i];
        const struct schema_type *type = &argument->type;
        definition->arguments[i] = (struct op_argument){
            .name = argument->name,
            .type = (type->is_list ? list_types : single_types)[type->base],
            .optional = type->optional,
            .written = type->alias.written,
            .keyword_only = argument->keyword_only,
            .has_default = argument->default_text != NULL,
            .fixed_count = type->fixed_count,
            .default_value = argument->default_value,
        };
        /* Out arguments too, since a kernel gets them as it gets any that it writes. */
        op->tensor_inputs |= (uint32_t)(type->base == SCHEMA_TENSOR) << i;
    }
}

static void describe_results(struct op *op, const struct schema *schema) {
    op->form = makes_results(schema)             ? FORM_FUNCTIONAL
               : schema->return_count == 0       ? FORM_MUTATING
               : schema->form == SCHEMA_IN_PLACE ? FORM_IN_PLACE
                                                 : FORM_OUT;
    op->result_count = schema->return_count;
    op->returns_list = schema->return_count > 0 && schema->returns[0].type.is_list;
}

/* Hands over the bytes of `text`, and leaves it empty. */
static const char *take_text(hst_ctx *c, const char *origin, struct text *text) {
    if (text->failed) {
        context_fail(c, HST_ERR_NO_MEMORY, origin, "out of memory for a schema");
    }
    const char *bytes = text->bytes;
    *text = (struct text){0};
    return bytes;
}

static void write_texts(hst_ctx *c, const char *origin, struct op *op, const struct schema *schema,
                        const char *doc) {
    struct text text = {0};
    text_append(&text, "%s::%s", schema->name_space, schema->name);
    op->name = take_text(c, origin, &text);
    schema_print_name(schema, &text);
    op->full_name = take_text(c, origin, &text);
    schema_print(schema, &text);
    op->signature = take_text(c, origin, &text);
    op->doc = context_copy_text(c, origin, doc);
}

struct definition *definition_new(hst_ctx *c, const char *origin, const char *text,
                                  const char *doc) {
    const struct schema *schema = read_schema(c, origin, text);
    size_t arguments_size = schema ? schema->argument_count * sizeof(struct op_argument) : 0;
    struct definition *definition =
        schema ? context_allocate(c, origin, 1, sizeof *definition + arguments_size) : NULL;
    if (!definition) {
        schema_free(schema);
        return NULL;
    }
    definition->schema = schema;
    definition->op.entry = -1;
    describe_arguments(definition);
    describe_results(&definition->op, schema);
    write_texts(c, origin, &definition->op, schema, doc);
    if (!context_ok(c)) {
        definition_free(definition);
        return NULL;
    }
    return definition;
}

void definition_free(struct definition *definition) {
    if (definition) {
        free((void *)definition->op.name);
        free((void *)definition->op.full_name);
        free((void *)definition->op.signature);
        free((void *)definition->op.doc);
        schema_free(definition->schema);
        free(definition);
    }
}
