/* The descriptor of an op. tools/opgen writes one for each form of each table entry, and
 * hst_op_define() makes one from a schema. It drives the layers of a call: autocast, autograd and
 * the backend. */
#ifndef DISPATCH_OP_H
#define DISPATCH_OP_H

#include <halfstep/dispatch.h>

#include <string.h>

enum {
    OP_MAX_ARGUMENTS = 24,
    OP_MAX_RETURNS = 4,
};

enum argument_type {
    ARGUMENT_TENSOR,
    ARGUMENT_TENSORS,
    ARGUMENT_SCALAR,
    ARGUMENT_SCALARS,
    ARGUMENT_INT,
    ARGUMENT_INTS,
    ARGUMENT_FLOAT,
    ARGUMENT_FLOATS,
    ARGUMENT_BOOL,
    ARGUMENT_TEXT,
    ARGUMENT_DTYPE,
    ARGUMENT_DEVICE,
    ARGUMENT_GENERATOR,
    ARGUMENT_STREAM,
};

struct op_argument {
    const char *name;
    enum argument_type type;
    bool optional;
    bool written;
    bool keyword_only;
    bool has_default;
    int fixed_count; /* the N of int[N], for which one value stands for N; else 0 */
    hst_value default_value;
};

enum op_form {
    FORM_FUNCTIONAL, /* makes its results; only a composite may also write arguments */
    FORM_IN_PLACE,   /* writes `self`, its first argument and only result */
    FORM_OUT,        /* the functional form's arguments, then one written tensor per result */
    FORM_MUTATING,   /* writes any of its arguments and returns nothing */
};

enum op_policy {
    POLICY_FOLLOW,
    POLICY_LOW,
    POLICY_F32,
    POLICY_PROMOTE,
    POLICY_REFUSE_F16, /* an error under f16, and f32 under bf16 */
};

enum {
    POLICY_COUNT = POLICY_REFUSE_F16 + 1
};

/* As the op table spells them. */
extern const char *const op_policy_names[POLICY_COUNT];

/* The types that autocast chose for one call; both are HST_DTYPE_NONE if it chose none. */
struct precision {
    hst_dtype compute;
    hst_dtype result;
    enum op_policy policy; /* that chose them: the op's own, or a rule's */
};

#define PRECISION_NONE ((struct precision){HST_DTYPE_NONE, HST_DTYPE_NONE, POLICY_FOLLOW})

struct shaping;
struct backward_call;

typedef void (*shape_function)(struct shaping *s, const hst_value *arguments);

/* Sets one value per result: a tensor, or a list for Tensor[]. The innermost scope owns them. */
typedef void (*op_function)(hst_ctx *c, const hst_value *arguments, hst_value *results);

/* One formula of the table. In each mask, bit i stands for argument i or result i. */
struct derivative {
    uint32_t inputs;         /* the arguments whose gradients it gives */
    uint32_t uses_arguments; /* tensors whose elements it reads */
    uint32_t uses_shapes;    /* tensors of which it reads sizes, strides or type */
    uint32_t uses_results;
    void (*run)(hst_ctx *c, struct backward_call *call);
};

struct op {
    const char *name;      /* "add_" */
    const char *full_name; /* "add_.Tensor" */
    const char *signature;
    const char *doc;
    int entry; /* the table entry, which all its forms share: the index of its kernels */
    enum op_form form;
    _Atomic enum op_policy policy; /* that of a defined op can change */
    bool is_low_at_o2; /* an f32 op whose result is rounded to the region's type at level O2 */

    const struct op_argument *arguments;
    int argument_count;
    int input_count;        /* the arguments before the out ones */
    uint32_t tensor_inputs; /* the inputs that are a Tensor or a Tensor[] */
    int result_count;
    bool returns_list;

    /* A built-in op has exactly one of these three, and a defined one has none. */
    shape_function shape;  /* structured: each backend has a kernel */
    op_function composite; /* written in other ops, above autograd */
    op_function generic;   /* written once for all backends, below autograd */

    /* A foreach op is a composite that applies `element` to each place of its lists. Argument i of
     * that op comes from argument element_sources[i] of this one, or for -1 from its default. */
    const struct op *element;
    const int *element_sources;

    bool is_pointwise; /* each result element depends on the same element of each input alone */
    bool is_view;      /* a generic op whose result shares the storage of `self` */
    bool converts; /* a composite or generic op that leaves autocast's casts to those it calls */

    const struct derivative *derivatives;
    int derivative_count;
    uint32_t constant_inputs;  /* tensors with no gradient by definition, such as labels */
    uint32_t constant_results; /* results that take no gradient */
};

static inline const struct op *op_of_handle(const hst_op *handle) {
    return (const struct op *)handle;
}

static inline bool op_is_defined(const struct op *op) {
    return !op->shape && !op->composite && !op->generic;
}

/* The foreach ops are public, though the names that PyTorch gave them start as inner ones do. */
static inline bool op_name_is_inner(const char *name) {
    return name[0] == '_' && !strstr(name, "_foreach_");
}

/* The name for messages. An inner op, such as _cross_entropy, speaks for the public one. */
static inline const char *op_title(const struct op *op) {
    return op->name + (op->name[0] == '_');
}

static inline bool mask_has(uint32_t mask, int bit) {
    return (mask >> bit & 1) != 0;
}

#endif
