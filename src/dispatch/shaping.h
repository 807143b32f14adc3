/* What a shape function is given. It checks the arguments of a structured op and describes the
 * results, for every backend and for the functional, in-place and out forms alike. */
#ifndef DISPATCH_SHAPING_H
#define DISPATCH_SHAPING_H

#include "base/error.h"
#include "dispatch/boxed.h"

struct shaping {
    const struct op *op;
    struct error *error;
    hst_dtype autocast; /* the compute type that autocast chose, or HST_DTYPE_NONE */
    hst_dtype compute;  /* for the kernel; if left unset, the type of the first result */
    int result_count;   /* stays 0 for an entry whose kernel writes its arguments itself */
    struct array results[OP_MAX_RETURNS];
};

static inline bool shape_ok(const struct shaping *s) {
    return s->error->status == HST_OK;
}

/* Records an error under the op's name, and returns false. */
bool shape_fail(struct shaping *s, hst_status status, const char *format, ...) PRINTF_LIKE(3, 4);

/* The type that an operand counts as: its own, or the one that autocast converts it to. */
static inline hst_dtype shape_dtype(const struct shaping *s, const struct array *operand) {
    bool converted = s->autocast != HST_DTYPE_NONE && dtype_fits_f32(operand->dtype);
    return converted ? s->autocast : operand->dtype;
}

/* Describes the next result, in row-major order. Returns it, so that its strides can be set to
 * another dense order, or NULL after an error. */
struct array *shape_result(struct shaping *s, hst_dtype dtype, struct ints sizes);

/* Checks, each true if it holds and no error came before. `name` is the argument's. */
bool shape_expect_rank(struct shaping *s, const char *name, const struct array *array, int rank);
bool shape_expect_sizes(struct shaping *s, const char *name, const struct array *array,
                        struct ints sizes);
bool shape_expect_dtype(struct shaping *s, const char *name, const struct array *array,
                        hst_dtype dtype);
bool shape_expect_float(struct shaping *s, const char *name, const struct array *array);
bool shape_expect_integer(struct shaping *s, const char *name, const struct array *array);

/* `array`, which may be NULL, must count as the same type as `first`. */
bool shape_expect_same_dtype(struct shaping *s, const char *name, const struct array *array,
                             const char *first_name, const struct array *first);

/* The index of a dimension that may count from the end, or -1 after an error. */
static inline int shape_dim(struct shaping *s, const struct array *array, int64_t dim) {
    return wrap_dim(s->error, op_title(s->op), array, dim);
}

#endif
