#include "opgen/c_types.h"

#include <inttypes.h>
#include <stdlib.h>

// clang-format off
static const struct c_type single_types[SCHEMA_BASE_COUNT] = {
    [SCHEMA_TENSOR] = {"ARGUMENT_TENSOR", "hst_tensor *", "tensor", "NULL",
                       "hst_tensor *", "hst_tensor *", BY_VALUE, NULL},
    [SCHEMA_SCALAR] = {"ARGUMENT_SCALAR", "hst_scalar", "scalar", NULL,
                       "hst_scalar", "const hst_scalar *", BY_VALUE, ""},
    [SCHEMA_INT] = {"ARGUMENT_INT", "int64_t", "int", NULL,
                    "int64_t", "int64_t", BY_VALUE, NULL},
    [SCHEMA_FLOAT] = {"ARGUMENT_FLOAT", "double", "float", NULL,
                      "double", "double", BY_VALUE, NULL},
    [SCHEMA_BOOL] = {"ARGUMENT_BOOL", "bool", "bool", NULL,
                     "bool", "int64_t", BY_VALUE, NULL},
    [SCHEMA_STR] = {"ARGUMENT_TEXT", "const char *", "text", "NULL",
                    "const char *", "const char *", BY_VALUE, NULL},
    [SCHEMA_SCALAR_TYPE] = {"ARGUMENT_DTYPE", "hst_dtype", "dtype", "HST_DTYPE_NONE",
                            "hst_dtype", "int64_t", BY_VALUE, NULL},
    [SCHEMA_DEVICE] = {"ARGUMENT_DEVICE", "hst_device", "device", "HST_DEVICE_NONE",
                       "hst_device", "int64_t", BY_VALUE, NULL},
    [SCHEMA_GENERATOR] = {"ARGUMENT_GENERATOR", "hst_generator *", "generator", "NULL",
                          "hst_generator *", "hst_generator *", BY_VALUE, NULL},
    [SCHEMA_STREAM] = {"ARGUMENT_STREAM", "hst_stream *", "stream", "NULL",
                       "hst_stream *", "hst_stream *", BY_VALUE, NULL},
};

/* The types above that have no spare value for None. */
static const struct c_type optional_types[SCHEMA_BASE_COUNT] = {
    [SCHEMA_SCALAR] = {"ARGUMENT_SCALAR", "hst_scalar", "scalar", "NO_SCALAR",
                       "const hst_scalar *", "const hst_scalar *", BY_POINTER, ""},
    [SCHEMA_INT] = {"ARGUMENT_INT", "hst_scalar", "scalar", "NO_SCALAR",
                    "const int64_t *", "const int64_t *", BY_POINTER, "hst_int"},
    [SCHEMA_FLOAT] = {"ARGUMENT_FLOAT", "hst_scalar", "scalar", "NO_SCALAR",
                      "const double *", "const double *", BY_POINTER, "hst_float"},
    [SCHEMA_BOOL] = {"ARGUMENT_BOOL", "hst_scalar", "scalar", "NO_SCALAR",
                     "const bool *", "const bool *", BY_POINTER, "hst_bool"},
};

static const struct c_type list_types[SCHEMA_BASE_COUNT] = {
    [SCHEMA_TENSOR] = {"ARGUMENT_TENSORS", "struct tensors", "tensors", NULL,
                       "hst_tensor *const *", "hst_tensor *const *", BY_POINTER_AND_COUNT, NULL},
    [SCHEMA_SCALAR] = {"ARGUMENT_SCALARS", "struct scalars", "scalars", NULL,
                       "const hst_scalar *", "const hst_scalar *", BY_POINTER_AND_COUNT, NULL},
    [SCHEMA_INT] = {"ARGUMENT_INTS", "struct ints", "ints", "NO_INTS",
                    "const int64_t *", "const int64_t *", BY_POINTER_AND_COUNT, NULL},
    [SCHEMA_FLOAT] = {"ARGUMENT_FLOATS", "struct floats", "floats", "(struct floats){NULL, -1}",
                      "const double *", "const double *", BY_POINTER_AND_COUNT, NULL},
};
// clang-format on

static const char *const dtype_enumerators[] = {
    [HST_F32] = "HST_F32", [HST_F16] = "HST_F16", [HST_BF16] = "HST_BF16", [HST_F64] = "HST_F64",
    [HST_I64] = "HST_I64", [HST_I32] = "HST_I32", [HST_U8] = "HST_U8",     [HST_BOOL] = "HST_BOOL",
};

const struct c_type *c_type_of(const struct schema_argument *argument) {
    const struct schema_type *type = &argument->type;
    const struct c_type *found = &(type->is_list ? list_types : single_types)[type->base];
    if (type->optional && !type->is_list && !found->none) {
        found = &optional_types[type->base];
    }
    bool carried = found->enumerator && !type->optional_items && (found->none || !type->optional) &&
                   (type->fixed_count == 0 || type->base == SCHEMA_INT);
    return carried ? found : NULL;
}

const char *kernel_type_of(const struct schema_argument *argument) {
    if (argument->type.base != SCHEMA_TENSOR) {
        return c_type_of(argument)->private_type;
    }
    return argument->type.is_list ? "struct arrays" : "const struct array *";
}

const char *kernel_boxing_of(const struct schema_argument *argument) {
    if (argument->type.base != SCHEMA_TENSOR) {
        return c_type_of(argument)->boxing;
    }
    return argument->type.is_list ? "arrays" : "array";
}

const char *type_text(const struct schema_argument *argument) {
    struct text text = {0};
    schema_print_type(&argument->type, &text);
    return keep_text(&text);
}

const char *declare(const char *type, const char *name) {
    return string("%s%s%s", type, type[strlen(type) - 1] == '*' ? "" : " ", name);
}

const char *quote(const char *text) {
    struct text literal = {0};
    text_append(&literal, "\"");
    for (const char *at = text; *at; at++) {
        bool could_be_trigraph = *at == '?' && at > text && at[-1] == '?';
        if (*at < ' ' || *at > '~') {
            text_append(&literal, "\\%03o", (unsigned char)*at);
        } else {
            bool escaped = *at == '"' || *at == '\\' || could_be_trigraph;
            text_append(&literal, "%s%c", escaped ? "\\" : "", *at);
        }
    }
    text_append(&literal, "\"");
    return keep_text(&literal);
}

static const char *int_literal(int64_t value) {
    return value == INT64_MIN ? "INT64_MIN" : string("%" PRId64, value);
}

/* With no more digits than it takes to read back as `value`. */
static const char *float_literal(double value) {
    const char *text = string("%.15g", value);
    if (strtod(text, NULL) != value) {
        text = string("%.17g", value);
    }
    return strpbrk(text, ".e") ? text : string("%s.0", text);
}

/* The C constant for what `value` holds, in the member of hst_value that holds it. */
static const char *literal(const hst_value *value) {
    struct words items = {0};
    switch (value->kind) {
    case HST_KIND_BOOL:
        return value->as.integer ? "true" : "false";
    case HST_KIND_INT:
        return int_literal(value->as.integer);
    case HST_KIND_FLOAT:
        return float_literal(value->as.real);
    case HST_KIND_TEXT:
        return quote(value->as.text);
    case HST_KIND_DTYPE:
        return dtype_enumerators[value->as.integer];
    default:
        for (int64_t i = 0; i < value->count; i++) {
            words_add(&items, value->kind == HST_KIND_INTS ? int_literal(value->as.integers[i])
                                                           : float_literal(value->as.reals[i]));
        }
        return items.count == 0
                   ? "NULL"
                   : string("(const %s[]){%s}", value->kind == HST_KIND_INTS ? "int64_t" : "double",
                            words_join(&items, ", "));
    }
}

static const struct {
    const char *enumerator;
    const char *member; /* of hst_value */
} kinds[] = {
    [HST_KIND_BOOL] = {"HST_KIND_BOOL", "integer"},
    [HST_KIND_INT] = {"HST_KIND_INT", "integer"},
    [HST_KIND_FLOAT] = {"HST_KIND_FLOAT", "real"},
    [HST_KIND_TEXT] = {"HST_KIND_TEXT", "text"},
    [HST_KIND_DTYPE] = {"HST_KIND_DTYPE", "integer"},
    [HST_KIND_INTS] = {"HST_KIND_INTS", "integers"},
    [HST_KIND_FLOATS] = {"HST_KIND_FLOATS", "reals"},
    [HST_KIND_TENSORS] = {"HST_KIND_TENSORS", "tensors"},
};

static const char *scalar_initializer(const hst_value *value) {
    return string("{.kind = %s, .%s = %s}", kinds[value->kind].enumerator,
                  kinds[value->kind].member, literal(value));
}

const char *default_private(const struct schema_argument *argument) {
    const struct c_type *type = c_type_of(argument);
    const hst_value *value = &argument->default_value;
    if (value->kind == HST_KIND_NONE) {
        return type->none;
    }
    if (argument->type.is_list) {
        return string("(%s){%s, %" PRId64 "}", type->private_type, literal(value), value->count);
    }
    return type->to_scalar ? string("(hst_scalar)%s", scalar_initializer(value)) : literal(value);
}

const char *default_boxed(const struct schema_argument *argument) {
    const hst_value *value = &argument->default_value;
    if (value->kind == HST_KIND_NONE) {
        return "{.kind = HST_KIND_NONE}";
    }
    const char *count =
        argument->type.is_list ? string(".count = %" PRId64 ", ", value->count) : "";
    return string("{.kind = %s, %s.as.%s = %s}", kinds[value->kind].enumerator, count,
                  kinds[value->kind].member, literal(value));
}

const char *default_field(const struct schema_argument *argument) {
    const struct c_type *type = c_type_of(argument);
    const hst_value *value = &argument->default_value;
    bool is_pointer = type->passing != BY_VALUE || type->to_scalar;
    if (!is_pointer) {
        return value->kind == HST_KIND_NONE ? type->none : literal(value);
    }
    /* NULL stands for the default, except where it is needed for None. */
    if (value->kind == HST_KIND_NONE || !argument->type.optional) {
        return "NULL";
    }
    if (argument->type.is_list) {
        return value->count > 0 ? literal(value)
                                : string("(const %s[]){0}",
                                         argument->type.base == SCHEMA_INT ? "int64_t" : "double");
    }
    const char *initializer = argument->type.base == SCHEMA_SCALAR ? scalar_initializer(value)
                                                                   : string("{%s}", literal(value));
    return string("&(const %s)%s", single_types[argument->type.base].private_type, initializer);
}
