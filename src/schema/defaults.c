/* Reads the default of an argument as a value of its type. */
#include "base/c_locale.h"
#include "schema/parser.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_DIGITS = 64,
    MAX_EXPONENT = 100000, /* far past the range of a double, and far from overflowing an int */
};

static const struct {
    const char *name;
    hst_dtype dtype;
} dtype_names[] = {
    {"float", HST_F32},     {"float32", HST_F32}, {"half", HST_F16},    {"float16", HST_F16},
    {"bfloat16", HST_BF16}, {"double", HST_F64},  {"float64", HST_F64}, {"long", HST_I64},
    {"int64", HST_I64},     {"int", HST_I32},     {"int32", HST_I32},   {"uint8", HST_U8},
    {"bool", HST_BOOL},
};

/* The read_ functions return false, and record nothing, if the text is no such value. */

/* digits * 10^exponent, with the sign in the digits. */
struct decimal {
    char digits[MAX_DIGITS + 1];
    int length;
    int exponent;
};

static bool read_digits(struct parser *p, struct decimal *decimal, bool is_fraction) {
    for (; is_digit(*p->at); p->at++) {
        if (decimal->length == MAX_DIGITS) {
            return false;
        }
        decimal->digits[decimal->length++] = *p->at;
        decimal->exponent -= is_fraction;
    }
    return true;
}

static bool read_exponent(struct parser *p, struct decimal *decimal) {
    int sign = *p->at == '-' ? -1 : 1;
    p->at += *p->at == '-' || *p->at == '+';
    const char *first = p->at;
    int exponent = 0;
    for (; is_digit(*p->at) && exponent < MAX_EXPONENT; p->at++) {
        exponent = exponent * 10 + (*p->at - '0');
    }
    decimal->exponent += sign * exponent;
    return p->at > first && exponent < MAX_EXPONENT;
}

static bool decimal_to_int(const struct decimal *decimal, hst_value *value) {
    bool negative = decimal->digits[0] == '-';
    int64_t total = 0;
    for (int i = negative; i < decimal->length; i++) {
        int digit = decimal->digits[i] - '0';
        if (__builtin_mul_overflow(total, 10, &total) ||
            __builtin_add_overflow(total, negative ? -digit : digit, &total)) {
            return false;
        }
    }
    *value = (hst_value){.kind = HST_KIND_INT, .as.integer = total};
    return true;
}

static bool decimal_to_float(const struct decimal *decimal, hst_value *value) {
    char text[MAX_DIGITS + 16];
    snprintf(text, sizeof text, "%se%d", decimal->digits, decimal->exponent);
    *value = (hst_value){.kind = HST_KIND_FLOAT, .as.real = c_strtod(text, NULL)};
    return isfinite(value->as.real);
}

/* A number with neither point nor exponent is an int, unless `as_float`. */
static bool read_number(struct parser *p, bool as_float, hst_value *value) {
    struct decimal decimal = {0};
    if (parser_accept(p, "-")) {
        decimal.digits[decimal.length++] = '-';
    }
    if (!is_digit(*p->at) || !read_digits(p, &decimal, false)) {
        return false;
    }
    if (*p->at == '.') {
        p->at++;
        as_float = true;
        if (!read_digits(p, &decimal, true)) {
            return false;
        }
    }
    if (*p->at == 'e' || *p->at == 'E') {
        p->at++;
        as_float = true;
        if (!read_exponent(p, &decimal)) {
            return false;
        }
    }
    return as_float ? decimal_to_float(&decimal, value) : decimal_to_int(&decimal, value);
}

static bool read_bool(struct parser *p, hst_value *value) {
    *value = (hst_value){.kind = HST_KIND_BOOL, .as.integer = parser_accept(p, "True")};
    return value->as.integer || parser_accept(p, "False");
}

static bool read_dtype(struct parser *p, hst_value *value) {
    for (int i = 0; i < COUNT_OF(dtype_names); i++) {
        if (parser_accept(p, dtype_names[i].name)) {
            *value = (hst_value){.kind = HST_KIND_DTYPE, .as.integer = dtype_names[i].dtype};
            return true;
        }
    }
    return false;
}

/* Text in either kind of quotes. A backslash escapes a quote or a backslash. */
static bool read_text(struct parser *p, hst_value *value) {
    char quote = *p->at;
    char *text = quote == '"' || quote == '\'' ? parser_allocate(p, strlen(p->at), 1) : NULL;
    if (!text) {
        return false;
    }
    *value = (hst_value){.kind = HST_KIND_TEXT, .as.text = text};
    for (p->at++; *p->at != quote; p->at++) {
        bool escaped = *p->at == '\\';
        p->at += escaped;
        if (*p->at == '\0' || (escaped && !strchr("\"'\\", *p->at))) {
            return false;
        }
        *text++ = *p->at;
    }
    p->at++;
    return true;
}

static bool read_item(struct parser *p, enum schema_base base, hst_value *value) {
    switch (base) {
    case SCHEMA_SCALAR:
        return read_bool(p, value) || read_number(p, false, value);
    case SCHEMA_INT:
        return read_number(p, false, value) && value->kind == HST_KIND_INT;
    case SCHEMA_FLOAT:
        return read_number(p, true, value);
    case SCHEMA_BOOL:
        return read_bool(p, value);
    case SCHEMA_STR:
        return read_text(p, value);
    case SCHEMA_SCALAR_TYPE:
        return read_dtype(p, value);
    default:
        return false;
    }
}

/* "[a, b]", or for a list of fixed length also one bare item. Bools are kept as ints. */
static bool read_list(struct parser *p, const struct schema_type *type, hst_value *value) {
    if (type->base == SCHEMA_TENSOR) {
        *value = (hst_value){.kind = HST_KIND_TENSORS};
        return parser_accept(p, "[") && parser_accept(p, "]");
    }
    bool is_float = type->base == SCHEMA_FLOAT;
    if (!is_float && type->base != SCHEMA_INT && type->base != SCHEMA_BOOL) {
        return false;
    }
    bool bracketed = parser_accept(p, "[");
    *value = (hst_value){.kind = is_float ? HST_KIND_FLOATS : HST_KIND_INTS};
    if (bracketed && parser_accept(p, "]")) {
        return true;
    }
    /* Each item and its comma take at least two bytes before the closing bracket. */
    size_t capacity = bracketed ? strcspn(p->at, "]") / 2 + 1 : 1;
    void *items = parser_allocate(p, capacity, sizeof(int64_t));
    if (!items) {
        return false;
    }
    do {
        hst_value item;
        if (!read_item(p, type->base, &item)) {
            return false;
        }
        if (is_float) {
            ((double *)items)[value->count++] = item.as.real;
            value->as.reals = items;
        } else {
            ((int64_t *)items)[value->count++] = item.as.integer;
            value->as.integers = items;
        }
    } while (bracketed && parser_accept(p, ","));

    if (!bracketed) {
        return type->fixed_count > 0;
    }
    return parser_accept(p, "]") && (type->fixed_count == 0 || type->fixed_count == value->count);
}

bool parse_default(struct parser *p, struct schema_argument *argument) {
    const struct schema_type *type = &argument->type;
    int column = parser_column(p);
    const char *first = p->at;
    if (parser_accept(p, "None")) {
        if (!type->optional) {
            return parser_fail(p, column, "'%s' defaults to None but is not optional",
                               argument->name);
        }
    } else if (!(type->is_list ? read_list(p, type, &argument->default_value)
                               : read_item(p, type->base, &argument->default_value))) {
        return parser_fail(p, column, "the default of '%s' does not fit its type", argument->name);
    }
    argument->default_text = parser_copy(p, first, (size_t)(p->at - first));
    return argument->default_text != NULL;
}
