/* How each type of the grammar, and each default, is spelled in C. */
#ifndef OPGEN_C_TYPES_H
#define OPGEN_C_TYPES_H

#include "opgen/table.h"

/* How a public function passes a value. */
enum passing {
    BY_VALUE,
    BY_POINTER,
    BY_POINTER_AND_COUNT,
};

struct c_type {
    const char *enumerator;   /* of enum argument_type */
    const char *private_type; /* in op_NAME and in formulas */
    const char *boxing;       /* the suffix of its box_ and unbox_ functions */
    const char *none;         /* what stands for None in the private type */
    const char *public_type;
    const char *field_type; /* in an options struct, where every field takes 8 bytes */
    enum passing passing;
    const char *to_scalar; /* for an optional number, what makes it an hst_scalar */
};

/* NULL if the dispatcher cannot carry the type. */
const struct c_type *c_type_of(const struct schema_argument *argument);

/* The type and the boxing in shape functions and kernels, which see tensors as arrays. */
const char *kernel_type_of(const struct schema_argument *argument);
const char *kernel_boxing_of(const struct schema_argument *argument);

/* "Tensor(a!)[]" and so on. */
const char *type_text(const struct schema_argument *argument);

/* "int64_t dim" or "hst_tensor *self". */
const char *declare(const char *type, const char *name);

/* A string literal. */
const char *quote(const char *text);

/* The default as an expression of the private type, and as an initializer of an hst_value. */
const char *default_private(const struct schema_argument *argument);
const char *default_boxed(const struct schema_argument *argument);

/* The default as a constant for an options struct. For a list it is the pointer. */
const char *default_field(const struct schema_argument *argument);

#endif
