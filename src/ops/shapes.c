#include "ops/shapes.h"

/* Broadcasting lines sizes up at their ends, and takes missing ones as 1. */
static int64_t size_from_end(const struct array *array, int back) {
    return back <= array->rank ? array->sizes[array->rank - back] : 1;
}

bool broadcast_with(struct array *shape, const struct array *other) {
    int rank = shape->rank > other->rank ? shape->rank : other->rank;
    int64_t sizes[HST_MAX_RANK];
    for (int dim = 0; dim < rank; dim++) {
        int64_t mine = size_from_end(shape, rank - dim);
        int64_t theirs = size_from_end(other, rank - dim);
        if (mine != theirs && mine != 1 && theirs != 1) {
            return false;
        }
        sizes[dim] = mine == 1 ? theirs : mine;
    }
    shape->rank = rank;
    for (int dim = 0; dim < rank; dim++) {
        shape->sizes[dim] = sizes[dim];
    }
    return true;
}

bool broadcasts_to(const struct array *from, const struct array *to) {
    struct array joint = *to;
    return broadcast_with(&joint, from) && array_same_sizes(&joint, to);
}

bool shape_expect_fits(struct shaping *s, hst_scalar value, hst_dtype dtype) {
    double number = scalar_to_f64(value);
    bool fits = (dtype != HST_U8 || (number > -1 && number < 256)) &&
                (dtype != HST_I32 || (number > -0x1p31 - 1 && number < 0x1p31)) &&
                (dtype != HST_I64 || (number >= -0x1p63 && number <= 0x1p63));
    if (!fits) {
        shape_fail(s, HST_ERR_ARGUMENT, "the value %.17g does not fit %s", number,
                   hst_dtype_name(dtype));
    }
    return shape_ok(s);
}

bool mask_of_dims(struct error *error, const char *origin, const struct array *array,
                  struct ints dims, uint32_t *mask) {
    *mask = dims.count > 0 ? 0 : (1u << array->rank) - 1;
    for (int64_t i = 0; i < dims.count; i++) {
        int dim = wrap_dim(error, origin, array, dims.at[i]);
        if (dim < 0) {
            return false;
        }
        if (mask_has(*mask, dim)) {
            error_set(error, HST_ERR_ARGUMENT, origin, "the dimensions %s name %d twice",
                      describe_ints(dims).text, dim);
            return false;
        }
        *mask |= 1u << dim;
    }
    return true;
}

struct array *shape_reduced(struct shaping *s, const struct array *array, uint32_t mask,
                            bool keepdim, hst_dtype dtype) {
    int64_t sizes[HST_MAX_RANK];
    int64_t rank = 0;
    for (int dim = 0; dim < array->rank; dim++) {
        if (keepdim || !mask_has(mask, dim)) {
            sizes[rank++] = mask_has(mask, dim) ? 1 : array->sizes[dim];
        }
    }
    return shape_result(s, dtype, (struct ints){sizes, rank});
}

hst_dtype shape_floating_result(struct shaping *s, const struct array *self, hst_dtype dtype) {
    if (dtype == HST_DTYPE_NONE) {
        shape_expect_float(s, s->op->arguments[0].name, self);
        return shape_dtype(s, self);
    }
    if (!dtype_is_float(dtype)) {
        shape_fail(s, HST_ERR_TYPE, "dtype must be a floating type, but is %s",
                   hst_dtype_name(dtype));
    }
    return dtype;
}

void shape_expect_number(struct shaping *s, const char *name, const struct array *array,
                         hst_dtype dtype) {
    if (array) {
        shape_expect_dtype(s, name, array, dtype);
        shape_expect_rank(s, name, array, 0);
    }
}

void shape_check_padding_row(struct shaping *s, hst_scalar padding_idx, int64_t rows) {
    if (padding_idx.kind != HST_KIND_NONE &&
        (padding_idx.integer < -rows || padding_idx.integer >= rows)) {
        shape_fail(s, HST_ERR_INDEX,
                   "padding_idx is %" PRId64 ", out of range for %" PRId64 " embeddings",
                   padding_idx.integer, rows);
    }
}
