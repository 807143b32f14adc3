/* The op table, read and checked: all that the writers of the outputs need. */
#ifndef OPGEN_TABLE_H
#define OPGEN_TABLE_H

#include "dispatch/op.h"
#include "opgen/node.h"

enum implementation {
    STRUCTURED,
    POINTWISE,
    COMPOSITE,
    GENERIC,
    FOREACH, /* made from the foreach variant of another entry */
};

enum {
    MAX_FOREACH_SIGNATURES = 4
};

/* One callable op: an entry's own signature, or a variant derived from it. */
struct form {
    const struct entry *entry;
    const struct schema *schema;
    enum op_form kind;
    const char *full_name; /* "add_.Tensor" */
    const char *signature;
    const char *c_name;    /* "add_", for op_add_, hst_add_ and descriptor_add_ */
    const char *with_name; /* "add_with_", or NULL if the entry has no options */
};

/* What a name in a formula stands for. */
enum local_kind {
    LOCAL_GRADIENT,
    LOCAL_GRADIENT_IF_ANY,
    LOCAL_ARGUMENT,
    LOCAL_STORED,
    LOCAL_SHAPE,
    LOCAL_RESULT,
    LOCAL_WANTED,
};

struct local {
    const char *name;
    enum local_kind kind;
    int index; /* of the argument or the result */
};

struct formula {
    struct location location;
    const char *expression;
    int inputs[OP_MAX_RETURNS]; /* in the order of the key */
    int input_count;
    struct local *locals; /* in the order of first mention */
    int local_count;
    struct derivative masks;
};

/* In each mask, bit i stands for argument i or result i. */
struct entry {
    struct location location;
    const char *family; /* the stem of its file */
    int index;
    const struct schema *schema;
    const char *stem; /* the C name with no trailing underscore */
    const char *doc;
    enum op_policy policy;
    bool is_low_at_o2;
    struct form forms[3]; /* its own signature first */
    int form_count;

    bool is_public;
    uint32_t options; /* the defaulted arguments that only the options struct offers */

    enum implementation implementation;
    const char *function; /* the shape, composite or generic function */
    const char *kernel;   /* the CPU's, or NULL */
    const char *rule;     /* of a pointwise op */
    bool converts;        /* said of the kernel if there is one */
    uint32_t strided;
    bool is_view;
    /* A function that several entries share is declared by the first of them. */
    bool declares_function;
    bool declares_kernel;

    bool has_foreach;
    /* Of a FOREACH entry: the op that it applies, and for each argument of that op the index of its
     * own that supplies it, or -1 for the default. */
    const struct entry *element;
    int sources[OP_MAX_ARGUMENTS];

    uint32_t tensor_inputs;
    struct formula formulas[OP_MAX_ARGUMENTS];
    int formula_count;
    uint32_t constant_inputs;
    uint32_t constant_results;
};

struct table {
    struct entry *entries; /* by family, then in the order of the file */
    int entry_count;
    const struct form **forms; /* by full name */
    int form_count;
};

/* The spellings in the table, indexed by enum op_policy. */
extern const char *const policy_names[];

/* Reads the files, whose order does not matter, and fails on the first mistake. */
struct table table_read(const char *const *paths, int path_count);

/* The steps of table_read(). */
void read_entry(const struct node *node, struct entry *entry);
void read_derivatives(const struct node *node, struct entry *entry);
void check_argument_names(const struct entry *entry);
void check_symbols(struct table *table);

/* Fills the entries that follow `element`, if it has a foreach variant, and returns how many. */
int read_foreach(const struct node *node, struct entry *element);

/* The steps of read_entry() that a foreach entry takes too. */
void read_signature(struct entry *entry, const char *signature);
void add_form(struct entry *entry, const struct schema *schema, const char *suffix);
void add_in_place_form(struct entry *entry, struct location location);

/* NULL if the entry has none. */
const struct form *in_place_form(const struct entry *entry);

static inline bool returns_list(const struct entry *entry) {
    return entry->schema->return_count == 1 && entry->schema->returns[0].type.is_list;
}

#endif
