/* The typed, immutable model of an op's signature, in PyTorch's schema grammar:
 *
 *     [namespace::]name[.overload](Type name[=default], ..., *, ...) -> Type | (Type [name], ...)
 *
 * It serves both the op table and ops defined at run time. */
#ifndef SCHEMA_SCHEMA_H
#define SCHEMA_SCHEMA_H

#include "base/arena.h"
#include "base/error.h"
#include "base/text.h"

#include <halfstep/value.h>

/* The most arguments, and the most returns, that a signature can have. */
enum {
    SCHEMA_MAX_ARGUMENTS = 64
};

enum schema_base {
    SCHEMA_TENSOR,
    SCHEMA_SCALAR,
    SCHEMA_INT,
    SCHEMA_FLOAT,
    SCHEMA_BOOL,
    SCHEMA_STR,
    SCHEMA_SCALAR_TYPE,
    SCHEMA_DEVICE,
    SCHEMA_GENERATOR,
    SCHEMA_STREAM,
    SCHEMA_BASE_COUNT,
};

/* The annotation of a tensor: tensors in the same set may share storage. */
struct schema_alias {
    const char *set; /* the a of Tensor(a), or NULL if there is no annotation */
    bool written;    /* Tensor(a!) */
    bool escapes;    /* Tensor(a -> *): its views end up in a list */
};

struct schema_type {
    enum schema_base base;
    struct schema_alias alias;
    bool optional_items; /* Tensor?[] */
    bool is_list;
    int fixed_count; /* the N of int[N], else 0 */
    bool optional;
};

/* An argument, or a return, which has no default and whose name may be NULL. */
struct schema_argument {
    struct schema_type type;
    const char *name;
    bool keyword_only;
    const char *default_text; /* as written, or NULL if the argument is required */
    hst_value default_value;  /* the single default of an int[N] is a list of one */
    int column;
};

/* The arguments fall into these runs, in this order. With no `self`, every positional argument is
 * post-self; with no tensor options, every keyword-only input comes before them. */
enum schema_group {
    GROUP_PRE_SELF,
    GROUP_SELF,
    GROUP_POST_SELF,
    GROUP_PRE_OPTIONS,
    GROUP_TENSOR_OPTIONS, /* keyword-only `ScalarType dtype, Device device`, side by side */
    GROUP_POST_OPTIONS,
    GROUP_OUT, /* keyword-only and written, whatever their names */
    GROUP_COUNT,
};

enum schema_form {
    SCHEMA_FUNCTIONAL, /* writes nothing */
    SCHEMA_IN_PLACE,   /* ends in "_", writes `self` and returns it, or nothing for a list */
    SCHEMA_OUT,        /* has out arguments */
    SCHEMA_MUTATING,   /* writes arguments in any other way */
};

struct schema {
    const char *name_space; /* or NULL */
    const char *name;
    const char *overload; /* or NULL */
    const struct schema_argument *arguments;
    int argument_count;
    const struct schema_argument *returns;
    int return_count;
    bool returns_tuple; /* the returns stand in parentheses */
    enum schema_form form;
    int group_start[GROUP_COUNT + 1]; /* group g ends where group g + 1 starts */
    struct arena memory;
};

/* Parses and checks a signature. On a mistake it returns NULL and records HST_ERR_ARGUMENT with
 * "column N: cause", counting bytes from 1. */
const struct schema *schema_parse(const char *signature, struct error *error);

/* Accepts NULL. */
void schema_free(const struct schema *schema);

/* Appends the text that was parsed, with the usual spacing. */
void schema_print(const struct schema *schema, struct text *text);

/* Appends "namespace::name.overload", less the parts that are absent. */
void schema_print_name(const struct schema *schema, struct text *text);
void schema_print_type(const struct schema_type *type, struct text *text);

/* "Tensor", "int" and so on. */
const char *schema_base_name(enum schema_base base);

/* The index of the argument or the return with this name, or -1. */
int schema_find_argument(const struct schema *schema, const char *name);
int schema_find_return(const struct schema *schema, const char *name);

enum schema_group schema_group_of(const struct schema *schema, int argument);

/* The number of arguments before the out ones. */
static inline int schema_input_count(const struct schema *schema) {
    return schema->group_start[GROUP_OUT];
}

/* Whether `type` is one tensor that must be there. */
static inline bool schema_is_plain_tensor(const struct schema_type *type) {
    return type->base == SCHEMA_TENSOR && !type->is_list && !type->optional;
}

/* The other forms of a functional op, to be freed by the caller: add.Tensor gives add_.Tensor and
 * add.Tensor_out, and relu gives relu_ and relu.out. NULL if it can have no such form. */
const struct schema *schema_derive_in_place(const struct schema *functional, struct error *error);
const struct schema *schema_derive_out(const struct schema *functional, struct error *error);

/* Checks that the three are forms of one op: the same name, inputs, defaults and results. Either
 * of the last two may be NULL. */
hst_status schema_check_group(const struct schema *functional, const struct schema *in_place,
                              const struct schema *out, struct error *error);

#endif
