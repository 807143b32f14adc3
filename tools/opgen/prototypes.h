/* The C prototypes of the functions that belong to an op. */
#ifndef OPGEN_PROTOTYPES_H
#define OPGEN_PROTOTYPES_H

#include "opgen/c_types.h"

struct prototype {
    const char *returns;
    const char *name;
    struct words types;
    struct words names;
};

struct prototype private_prototype(const struct form *form); /* op_NAME */
struct prototype public_prototype(const struct form *form, bool with_options);
struct prototype options_init_prototype(const struct entry *entry);

/* The shape, composite or generic function. */
struct prototype implementation_prototype(const struct entry *entry);

/* The CPU kernel of a structured op that is not pointwise. */
struct prototype kernel_prototype(const struct entry *entry);

/* "hst_add_options". */
const char *options_type(const struct entry *entry);

/* An argument's name in the public header, which must also be C++, and in an options struct. */
const char *public_name(const struct schema_argument *argument);
const char *field_name(const struct schema_argument *argument);

/* The name of the public parameter or field that holds a list's length. */
const char *count_name(const struct schema_argument *argument);

/* The parameter through which a public function hands over one of several results. */
const char *result_name(const struct schema *schema, int index);

/* Whether the form hands several new tensors to its caller. */
static inline bool returns_several(const struct form *form) {
    return form->kind == FORM_FUNCTIONAL && form->schema->return_count > 1;
}

#endif
