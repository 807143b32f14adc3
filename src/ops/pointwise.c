/* The shape functions of pointwise ops: broadcasting, and PyTorch's type promotion. */
#include "ops/shapes.h"

#include <string.h>

/* An operand of lower standing has a say only if it is of a higher class. */
static hst_dtype outranked(hst_dtype higher, hst_dtype lower) {
    if (higher == HST_DTYPE_NONE || lower == HST_DTYPE_NONE) {
        return dtype_promote(higher, lower);
    }
    return dtype_class_of(lower) > dtype_class_of(higher) ? lower : higher;
}

/* Tensors with dimensions outrank those with none, which outrank numbers. A keyword-only number,
 * such as add's alpha, counts only if it is a float, so that the sum of two bools stays one. */
static hst_dtype common_dtype(const struct shaping *s, const hst_value *arguments) {
    hst_dtype dimensioned = HST_DTYPE_NONE;
    hst_dtype dimensionless = HST_DTYPE_NONE;
    hst_dtype numbers = HST_DTYPE_NONE;
    for (int index = 0; index < s->op->input_count; index++) {
        const struct op_argument *schema = &s->op->arguments[index];
        const hst_value *value = &arguments[index];
        const struct array *array = unbox_array(value);
        if (array) {
            hst_dtype *standing = array->rank > 0 ? &dimensioned : &dimensionless;
            *standing = dtype_promote(*standing, shape_dtype(s, array));
        } else if (schema->type == ARGUMENT_SCALAR && value->kind != HST_KIND_NONE &&
                   (!schema->keyword_only || value->kind == HST_KIND_FLOAT)) {
            numbers = dtype_promote(numbers, dtype_of_scalar(unbox_scalar(value)));
        }
    }
    return outranked(dimensioned, outranked(dimensionless, numbers));
}

/* The result takes the order in memory of the first operand that has all its sizes. */
static void broadcast_result(struct shaping *s, const hst_value *arguments, hst_dtype dtype) {
    struct array joint;
    joint.rank = 0;
    for (int index = 0; index < s->op->input_count; index++) {
        const struct array *array = unbox_array(&arguments[index]);
        if (array && !array_same_sizes(&joint, array) && !broadcast_with(&joint, array)) {
            shape_fail(s, HST_ERR_SHAPE, "%s, %s, does not broadcast with the sizes %s before it",
                       s->op->arguments[index].name, describe_array(array).text,
                       describe_ints(array_sizes(&joint)).text);
            return;
        }
    }
    struct array *result = shape_result(s, dtype, array_sizes(&joint));
    for (int index = 0; result && result->rank > 1 && index < s->op->input_count; index++) {
        const struct array *array = unbox_array(&arguments[index]);
        if (array && array_same_sizes(array, result) && !array_repeats_elements(array)) {
            array_set_strides_like(result, array);
            return;
        }
    }
}

void pointwise_promote_shape(struct shaping *s, const hst_value *arguments) {
    broadcast_result(s, arguments, common_dtype(s, arguments));
}

void pointwise_number_shape(struct shaping *s, const hst_value *arguments) {
    hst_dtype dtype = common_dtype(s, arguments);
    if (dtype == HST_BOOL) {
        shape_fail(s, HST_ERR_TYPE, "it is not defined for bool tensors");
    }
    broadcast_result(s, arguments, dtype);
}

void pointwise_float_shape(struct shaping *s, const hst_value *arguments) {
    hst_dtype dtype = common_dtype(s, arguments);
    broadcast_result(s, arguments, dtype_is_float(dtype) ? dtype : HST_F32);
}

void pointwise_compare_shape(struct shaping *s, const hst_value *arguments) {
    s->compute = common_dtype(s, arguments);
    broadcast_result(s, arguments, HST_BOOL);
}

void pointwise_only_float_shape(struct shaping *s, const hst_value *arguments) {
    hst_dtype dtype = common_dtype(s, arguments);
    if (!dtype_is_float(dtype)) {
        shape_fail(s, HST_ERR_TYPE, "it needs floating tensors, but got %s", hst_dtype_name(dtype));
    }
    broadcast_result(s, arguments, dtype);
}

void pointwise_bits_shape(struct shaping *s, const hst_value *arguments) {
    hst_dtype dtype = common_dtype(s, arguments);
    if (dtype_is_float(dtype)) {
        shape_fail(s, HST_ERR_TYPE, "it needs integers or bools, but got %s",
                   hst_dtype_name(dtype));
    }
    broadcast_result(s, arguments, dtype);
}

void pointwise_division_shape(struct shaping *s, const hst_value *arguments) {
    const char *mode = unbox_text(&arguments[2]);
    if (!mode) {
        pointwise_float_shape(s, arguments);
    } else if (strcmp(mode, "trunc") == 0 || strcmp(mode, "floor") == 0) {
        pointwise_number_shape(s, arguments);
    } else {
        shape_fail(s, HST_ERR_ARGUMENT,
                   "rounding_mode must be \"trunc\", \"floor\" or none, but is \"%s\"", mode);
    }
}

/* For an op that puts its numbers into the result as they are. */
static void expect_numbers_fit(struct shaping *s, const hst_value *arguments) {
    for (int index = 0; shape_ok(s) && index < s->op->input_count; index++) {
        if (s->op->arguments[index].type == ARGUMENT_SCALAR) {
            shape_expect_fits(s, unbox_scalar(&arguments[index]), s->results[0].dtype);
        }
    }
}

void pointwise_bound_shape(struct shaping *s, const hst_value *arguments) {
    pointwise_number_shape(s, arguments);
    expect_numbers_fit(s, arguments);
}

void pointwise_extremum_shape(struct shaping *s, const hst_value *arguments) {
    pointwise_promote_shape(s, arguments);
    expect_numbers_fit(s, arguments);
}

/* Being of the lowest class, the condition has no say in the promotion. */
void pointwise_where_shape(struct shaping *s, const hst_value *arguments) {
    shape_expect_dtype(s, "condition", unbox_array(&arguments[0]), HST_BOOL);
    pointwise_promote_shape(s, arguments);
    expect_numbers_fit(s, arguments);
}

void pointwise_masked_fill_shape(struct shaping *s, const hst_value *arguments) {
    const struct array *value = unbox_array(&arguments[2]);
    shape_expect_dtype(s, "mask", unbox_array(&arguments[1]), HST_BOOL);
    if (value) {
        shape_expect_rank(s, "value", value, 0);
    }
    pointwise_like_self_shape(s, arguments);
    expect_numbers_fit(s, arguments);
}

void pointwise_clamp_shape(struct shaping *s, const hst_value *arguments) {
    if (arguments[1].kind == HST_KIND_NONE && arguments[2].kind == HST_KIND_NONE) {
        shape_fail(s, HST_ERR_ARGUMENT, "at least one of min and max must be given");
    }
    pointwise_bound_shape(s, arguments);
}

void pointwise_hardtanh_shape(struct shaping *s, const hst_value *arguments) {
    double min = scalar_to_f64(unbox_scalar(&arguments[1]));
    double max = scalar_to_f64(unbox_scalar(&arguments[2]));
    if (min > max) {
        shape_fail(s, HST_ERR_ARGUMENT, "min_val, %g, exceeds max_val, %g", min, max);
    }
    pointwise_clamp_shape(s, arguments);
}

void pointwise_gelu_shape(struct shaping *s, const hst_value *arguments) {
    const char *approximate = unbox_text(&arguments[1]);
    if (strcmp(approximate, "none") != 0 && strcmp(approximate, "tanh") != 0) {
        shape_fail(s, HST_ERR_ARGUMENT, "approximate must be \"none\" or \"tanh\", but is \"%s\"",
                   approximate);
    }
    pointwise_only_float_shape(s, arguments);
}

void pointwise_like_self_shape(struct shaping *s, const hst_value *arguments) {
    broadcast_result(s, arguments, shape_dtype(s, unbox_array(&arguments[0])));
}
