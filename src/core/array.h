/* The plain description of a tensor's elements: all that shape functions and kernels see. */
#ifndef CORE_ARRAY_H
#define CORE_ARRAY_H

#include "core/dtype.h"

#include <halfstep/types.h>

struct array {
    void *data; /* the element whose indices are all zero */
    hst_dtype dtype;
    int rank;
    int64_t sizes[HST_MAX_RANK];
    int64_t strides[HST_MAX_RANK]; /* in elements, never negative */
};

/* Borrowed runs of numbers. An optional list that was left out has a count of -1. */
struct ints {
    const int64_t *at;
    int64_t count;
};

struct floats {
    const double *at;
    int64_t count;
};

#define INTS(...) \
    ((struct ints){(const int64_t[]){__VA_ARGS__}, sizeof((int64_t[]){__VA_ARGS__}) / 8})
#define EMPTY_INTS ((struct ints){NULL, 0})
#define NO_INTS ((struct ints){NULL, -1})

/* An `int?` dimension as a list of one, or as an absent list. */
static inline struct ints optional_dim(const hst_scalar *dim) {
    return dim->kind == HST_KIND_NONE ? NO_INTS : (struct ints){&dim->integer, 1};
}

static inline struct ints array_sizes(const struct array *array) {
    return (struct ints){array->sizes, array->rank};
}

static inline struct ints array_strides(const struct array *array) {
    return (struct ints){array->strides, array->rank};
}

static inline int64_t array_count(const struct array *array) {
    int64_t count = 1;
    for (int dim = 0; dim < array->rank; dim++) {
        count *= array->sizes[dim];
    }
    return count;
}

/* A row-major array seen as [outer, length, inner] round one of its dimensions. */
struct fold {
    int64_t outer, length, inner;
};

/* `dim` is in range, and may count from the end. */
static inline struct fold array_fold(const struct array *array, int64_t dim) {
    struct fold fold = {1, 1, 1};
    dim += dim < 0 ? array->rank : 0;
    for (int each = 0; each < array->rank; each++) {
        fold.outer *= each < dim ? array->sizes[each] : 1;
        fold.length *= each == dim ? array->sizes[each] : 1;
        fold.inner *= each > dim ? array->sizes[each] : 1;
    }
    return fold;
}

/* The address `offset` elements past the array's first. */
static inline void *array_at(const struct array *array, int64_t offset) {
    return (char *)array->data + offset * dtype_size(array->dtype);
}

static inline bool ints_equal(struct ints a, struct ints b) {
    bool equal = a.count == b.count;
    for (int64_t i = 0; equal && i < a.count; i++) {
        equal = a.at[i] == b.at[i];
    }
    return equal;
}

static inline bool array_same_sizes(const struct array *a, const struct array *b) {
    return ints_equal(array_sizes(a), array_sizes(b));
}

/* Whether both have the same sizes and step alike through every dimension longer than one. */
bool array_same_layout(const struct array *a, const struct array *b);

/* Whether the elements lie in row-major order with no gaps. */
bool array_is_contiguous(const struct array *array);

/* Whether the elements fill one block, in any order of the dimensions. */
bool array_is_dense(const struct array *array);

/* Whether several indices name one element, as they do after expand. */
bool array_repeats_elements(const struct array *array);

/* The number of elements from the first to the last, both included. */
int64_t array_span(const struct array *array);

/* Whether the address ranges of the two meet. */
bool array_may_overlap(const struct array *a, const struct array *b);

/* Lists the dimensions from the largest stride to the smallest; ties keep their order. */
void array_stride_order(const struct array *array, int order[HST_MAX_RANK]);

void array_set_contiguous_strides(struct array *array);

/* Gives `array` dense strides, with its dimensions ordered as those of `model`, of equal rank. */
void array_set_strides_like(struct array *array, const struct array *model);

/* Whether no size is negative and the bytes of such a tensor can be counted in 63 bits. */
bool sizes_are_valid(struct ints sizes);

/* Text for messages, such as "[2, 3]" and "f32[2, 3]". Use it within one expression:
 * `describe_array(a).text`. */
struct description {
    char text[200];
};

struct description describe_ints(struct ints values);
struct description describe_array(const struct array *array);

#endif
