/* Element types: their classes, promotion between them, and access to one element of any type. */
#ifndef CORE_DTYPE_H
#define CORE_DTYPE_H

#include <halfstep/types.h>

#include <float.h>

enum {
    DTYPE_COUNT = HST_BOOL + 1
};

static inline bool dtype_is_valid(int64_t dtype) {
    return dtype >= 0 && dtype < DTYPE_COUNT;
}

static inline int64_t dtype_size(hst_dtype dtype) {
    static const int8_t sizes[DTYPE_COUNT] = {4, 2, 2, 8, 8, 4, 1, 1};
    return sizes[dtype];
}

static inline bool dtype_is_float(hst_dtype dtype) {
    return dtype >= HST_F32 && dtype <= HST_F64;
}

static inline bool dtype_is_low(hst_dtype dtype) {
    return dtype == HST_F16 || dtype == HST_BF16;
}

/* f32, f16 and bf16: the types that autocast moves between and that kernels compute in f32. */
static inline bool dtype_fits_f32(hst_dtype dtype) {
    return dtype >= HST_F32 && dtype <= HST_BF16;
}

/* The largest finite number of a floating type. */
static inline double dtype_largest(hst_dtype dtype) {
    static const double largest[DTYPE_COUNT] = {
        [HST_F32] = FLT_MAX, [HST_F16] = 0x1.FFCp15, [HST_BF16] = 0x1.FEp127, [HST_F64] = DBL_MAX};
    return largest[dtype];
}

/* The type holds every whole number from 0 to this one. */
static inline int64_t dtype_last_whole_number(hst_dtype dtype) {
    static const int64_t last[DTYPE_COUNT] = {
        [HST_F32] = 1 << 24,          [HST_F16] = 1 << 11,   [HST_BF16] = 1 << 8,
        [HST_F64] = INT64_C(1) << 53, [HST_I64] = INT64_MAX, [HST_I32] = INT32_MAX,
        [HST_U8] = UINT8_MAX,         [HST_BOOL] = 1};
    return last[dtype];
}

/* Promotion never goes down this order. */
enum dtype_class {
    CLASS_BOOL,
    CLASS_INTEGER,
    CLASS_FLOAT,
};

static inline enum dtype_class dtype_class_of(hst_dtype dtype) {
    if (dtype_is_float(dtype)) {
        return CLASS_FLOAT;
    }
    return dtype == HST_BOOL ? CLASS_BOOL : CLASS_INTEGER;
}

/* PyTorch's promotion of two types. HST_DTYPE_NONE yields to any type. */
hst_dtype dtype_promote(hst_dtype a, hst_dtype b);

/* The type of a tensor made from `value` when none is named: bool, i64 or f32. */
hst_dtype dtype_of_scalar(hst_scalar value);

/* The type with this name ("f16"), or HST_DTYPE_NONE. */
hst_dtype dtype_from_name(const char *name);

static inline double scalar_to_f64(hst_scalar value) {
    return value.kind == HST_KIND_FLOAT ? value.real : (double)value.integer;
}

/* Floats are cut toward zero and saturate; NaN gives 0. */
int64_t scalar_to_i64(hst_scalar value);

#define NO_SCALAR ((hst_scalar){HST_KIND_NONE, 0, 0.0})

/* Room for one element of any type. */
union element {
    double f64;
    float f32;
    uint16_t half;
    int64_t i64;
    int32_t i32;
    uint8_t u8;
};

/* One element, exactly, and one element stored with a single rounding. Integers wrap. */
hst_scalar element_load(hst_dtype dtype, const void *base, int64_t index);
void element_store(hst_dtype dtype, void *base, int64_t index, hst_scalar value);

static inline double element_load_f64(hst_dtype dtype, const void *base, int64_t index) {
    return dtype == HST_F64 ? ((const double *)base)[index]
                            : scalar_to_f64(element_load(dtype, base, index));
}

static inline void element_store_f64(hst_dtype dtype, void *base, int64_t index, double value) {
    element_store(dtype, base, index, (hst_scalar){HST_KIND_FLOAT, 0, value});
}

/* What storing `value` as `dtype` and loading it again gives. */
static inline double dtype_round(hst_dtype dtype, double value) {
    union element element;
    element_store_f64(dtype, &element, 0, value);
    return element_load_f64(dtype, &element, 0);
}

/* Converts `count` elements one by one. Strides are in elements. */
void elements_convert(hst_dtype to_dtype, void *to, int64_t to_stride, hst_dtype from_dtype,
                      const void *from, int64_t from_stride, int64_t count);

#endif
