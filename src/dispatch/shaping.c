#include "dispatch/shaping.h"

bool shape_fail(struct shaping *s, hst_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error_vset(s->error, status, op_title(s->op), format, arguments);
    va_end(arguments);
    return false;
}

struct array *shape_result(struct shaping *s, hst_dtype dtype, struct ints sizes) {
    struct array *result = &s->results[s->result_count];
    if (!shape_ok(s) || !array_init(s->error, op_title(s->op), result, dtype, sizes)) {
        return NULL;
    }
    s->result_count++;
    return result;
}

bool shape_expect_rank(struct shaping *s, const char *name, const struct array *array, int rank) {
    if (array->rank != rank) {
        shape_fail(s, HST_ERR_SHAPE, "%s must have %d dimension%s, but is %s", name, rank,
                   rank == 1 ? "" : "s", describe_array(array).text);
    }
    return shape_ok(s);
}

bool shape_expect_sizes(struct shaping *s, const char *name, const struct array *array,
                        struct ints sizes) {
    if (!ints_equal(array_sizes(array), sizes)) {
        shape_fail(s, HST_ERR_SHAPE, "%s must have the sizes %s, but is %s", name,
                   describe_ints(sizes).text, describe_array(array).text);
    }
    return shape_ok(s);
}

static bool expect_type(struct shaping *s, bool holds, const char *name, const char *wanted,
                        const struct array *array) {
    if (!holds) {
        shape_fail(s, HST_ERR_TYPE, "%s must be %s, but is %s", name, wanted,
                   describe_array(array).text);
    }
    return shape_ok(s);
}

bool shape_expect_dtype(struct shaping *s, const char *name, const struct array *array,
                        hst_dtype dtype) {
    return expect_type(s, array->dtype == dtype, name, hst_dtype_name(dtype), array);
}

bool shape_expect_float(struct shaping *s, const char *name, const struct array *array) {
    return expect_type(s, dtype_is_float(array->dtype), name, "of a floating type", array);
}

bool shape_expect_integer(struct shaping *s, const char *name, const struct array *array) {
    return expect_type(s, dtype_class_of(array->dtype) == CLASS_INTEGER, name, "of an integer type",
                       array);
}

bool shape_expect_same_dtype(struct shaping *s, const char *name, const struct array *array,
                             const char *first_name, const struct array *first) {
    if (array && shape_dtype(s, array) != shape_dtype(s, first)) {
        bool autocast_helps = dtype_fits_f32(array->dtype) && dtype_fits_f32(first->dtype);
        shape_fail(s, HST_ERR_TYPE,
                   "%s is %s and %s is %s, but they must have one type; cast one%s", first_name,
                   describe_array(first).text, name, describe_array(array).text,
                   autocast_helps ? ", or use autocast" : "");
    }
    return shape_ok(s);
}
