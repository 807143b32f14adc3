/* Boxing and unboxing: the bridge between typed functions and the one calling convention. */
#ifndef DISPATCH_BOXED_H
#define DISPATCH_BOXED_H

#include "core/tensor.h"
#include "dispatch/op.h"

/* A borrowed run of tensors. */
struct tensors {
    hst_tensor *const *at;
    int64_t count;
};

#define TENSORS(...)                                      \
    ((struct tensors){(hst_tensor *const[]){__VA_ARGS__}, \
                      sizeof((hst_tensor *[]){__VA_ARGS__}) / sizeof(hst_tensor *)})

/* The same run as shape functions and kernels see it. */
struct arrays {
    hst_tensor *const *owners;
    int64_t count;
};

static inline const struct array *arrays_at(struct arrays list, int64_t index) {
    return &list.owners[index]->array;
}

struct scalars {
    const hst_scalar *at;
    int64_t count;
};

/* What an op with several results returns. All are NULL if it failed. */
struct results {
    hst_tensor *at[OP_MAX_RETURNS];
};

/* For an optional argument, "none" is a NULL pointer, NO_SCALAR, a count of -1, HST_DTYPE_NONE or
 * HST_DEVICE_NONE. Optional ints, floats and bools travel as scalars. */

static inline hst_value box_none(void) {
    return (hst_value){.kind = HST_KIND_NONE};
}

static inline hst_value box_tensor(hst_tensor *tensor) {
    return (hst_value){.kind = tensor ? HST_KIND_TENSOR : HST_KIND_NONE, .as.tensor = tensor};
}

static inline hst_value box_tensors(struct tensors list) {
    return (hst_value){.kind = HST_KIND_TENSORS, .count = list.count, .as.tensors = list.at};
}

static inline hst_value box_list(hst_list *list) {
    return (hst_value){.kind = list ? HST_KIND_LIST : HST_KIND_NONE, .as.list = list};
}

static inline hst_value box_int(int64_t value) {
    return (hst_value){.kind = HST_KIND_INT, .as.integer = value};
}

static inline hst_value box_float(double value) {
    return (hst_value){.kind = HST_KIND_FLOAT, .as.real = value};
}

static inline hst_value box_bool(bool value) {
    return (hst_value){.kind = HST_KIND_BOOL, .as.integer = value};
}

static inline hst_value box_scalar(hst_scalar value) {
    if (value.kind == HST_KIND_FLOAT) {
        return box_float(value.real);
    }
    bool known = value.kind == HST_KIND_INT || value.kind == HST_KIND_BOOL;
    return (hst_value){.kind = known ? value.kind : HST_KIND_NONE, .as.integer = value.integer};
}

static inline hst_value box_scalars(struct scalars list) {
    return (hst_value){.kind = HST_KIND_SCALARS, .count = list.count, .as.scalars = list.at};
}

static inline hst_value box_ints(struct ints list) {
    return list.count == -1
               ? box_none()
               : (hst_value){.kind = HST_KIND_INTS, .count = list.count, .as.integers = list.at};
}

static inline hst_value box_floats(struct floats list) {
    return list.count == -1
               ? box_none()
               : (hst_value){.kind = HST_KIND_FLOATS, .count = list.count, .as.reals = list.at};
}

static inline hst_value box_text(const char *text) {
    return (hst_value){.kind = text ? HST_KIND_TEXT : HST_KIND_NONE, .as.text = text};
}

static inline hst_value box_dtype(hst_dtype dtype) {
    return dtype == HST_DTYPE_NONE ? box_none()
                                   : (hst_value){.kind = HST_KIND_DTYPE, .as.integer = dtype};
}

static inline hst_value box_device(hst_device device) {
    return device == HST_DEVICE_NONE ? box_none()
                                     : (hst_value){.kind = HST_KIND_DEVICE, .as.integer = device};
}

static inline hst_value box_generator(hst_generator *generator) {
    return (hst_value){.kind = generator ? HST_KIND_GENERATOR : HST_KIND_NONE,
                       .as.generator = generator};
}

static inline hst_value box_stream(hst_stream *stream) {
    return (hst_value){.kind = stream ? HST_KIND_STREAM : HST_KIND_NONE, .as.stream = stream};
}

/* Unboxing trusts the kind, which the dispatcher has checked against the schema. */

static inline hst_tensor *unbox_tensor(const hst_value *value) {
    return value->kind == HST_KIND_TENSOR ? value->as.tensor : NULL;
}

static inline const struct array *unbox_array(const hst_value *value) {
    return value->kind == HST_KIND_TENSOR ? &value->as.tensor->array : NULL;
}

/* A Tensor[] as it is, a Tensor as a run of one, and anything else as an empty run. */
static inline struct tensors unbox_tensors(const hst_value *value) {
    if (value->kind == HST_KIND_TENSORS) {
        return (struct tensors){value->as.tensors, value->count};
    }
    return (struct tensors){&value->as.tensor, value->kind == HST_KIND_TENSOR};
}

static inline struct arrays unbox_arrays(const hst_value *value) {
    return (struct arrays){value->as.tensors, value->count};
}

static inline hst_list *unbox_list(const hst_value *value) {
    return value->kind == HST_KIND_LIST ? value->as.list : NULL;
}

static inline int64_t unbox_int(const hst_value *value) {
    return value->as.integer;
}

static inline double unbox_float(const hst_value *value) {
    return value->as.real;
}

static inline bool unbox_bool(const hst_value *value) {
    return value->as.integer != 0;
}

static inline hst_scalar unbox_scalar(const hst_value *value) {
    if (value->kind == HST_KIND_FLOAT) {
        return (hst_scalar){HST_KIND_FLOAT, 0, value->as.real};
    }
    return value->kind == HST_KIND_NONE ? NO_SCALAR
                                        : (hst_scalar){value->kind, value->as.integer, 0.0};
}

static inline struct scalars unbox_scalars(const hst_value *value) {
    return (struct scalars){value->as.scalars, value->count};
}

static inline struct ints unbox_ints(const hst_value *value) {
    return value->kind == HST_KIND_NONE ? NO_INTS : (struct ints){value->as.integers, value->count};
}

static inline struct floats unbox_floats(const hst_value *value) {
    return value->kind == HST_KIND_NONE ? (struct floats){NULL, -1}
                                        : (struct floats){value->as.reals, value->count};
}

static inline const char *unbox_text(const hst_value *value) {
    return value->kind == HST_KIND_NONE ? NULL : value->as.text;
}

static inline hst_dtype unbox_dtype(const hst_value *value) {
    return value->kind == HST_KIND_NONE ? HST_DTYPE_NONE : (hst_dtype)value->as.integer;
}

static inline hst_device unbox_device(const hst_value *value) {
    return value->kind == HST_KIND_NONE ? HST_DEVICE_NONE : (hst_device)value->as.integer;
}

static inline hst_generator *unbox_generator(const hst_value *value) {
    return value->kind == HST_KIND_NONE ? NULL : value->as.generator;
}

static inline hst_stream *unbox_stream(const hst_value *value) {
    return value->kind == HST_KIND_NONE ? NULL : value->as.stream;
}

#endif
