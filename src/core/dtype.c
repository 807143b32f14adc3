#include "core/dtype.h"

#include "base/compiler.h"
#include "core/half.h"

#include <math.h>
#include <string.h>

static const char *const names[DTYPE_COUNT] = {"f32", "f16", "bf16", "f64",
                                               "i64", "i32", "u8",   "bool"};

const char *hst_dtype_name(hst_dtype dtype) {
    return dtype_is_valid(dtype) ? names[dtype] : "none";
}

int64_t hst_dtype_size(hst_dtype dtype) {
    return dtype_is_valid(dtype) ? dtype_size(dtype) : -1;
}

hst_scalar hst_int(int64_t value) {
    return (hst_scalar){.kind = HST_KIND_INT, .integer = value};
}

hst_scalar hst_float(double value) {
    return (hst_scalar){.kind = HST_KIND_FLOAT, .real = value};
}

hst_scalar hst_bool(bool value) {
    return (hst_scalar){.kind = HST_KIND_BOOL, .integer = value};
}

hst_dtype dtype_from_name(const char *name) {
    for (int dtype = 0; dtype < DTYPE_COUNT; dtype++) {
        if (strcmp(name, names[dtype]) == 0) {
            return (hst_dtype)dtype;
        }
    }
    return HST_DTYPE_NONE;
}

hst_dtype dtype_promote(hst_dtype a, hst_dtype b) {
    if (a == b || b == HST_DTYPE_NONE) {
        return a;
    }
    if (a == HST_DTYPE_NONE) {
        return b;
    }
    if (dtype_class_of(a) != dtype_class_of(b)) {
        return dtype_class_of(a) > dtype_class_of(b) ? a : b;
    }
    if (dtype_is_low(a) && dtype_is_low(b)) {
        return HST_F32;
    }
    return dtype_size(a) > dtype_size(b) ? a : b;
}

hst_dtype dtype_of_scalar(hst_scalar value) {
    if (value.kind == HST_KIND_FLOAT) {
        return HST_F32;
    }
    return value.kind == HST_KIND_BOOL ? HST_BOOL : HST_I64;
}

int64_t scalar_to_i64(hst_scalar value) {
    if (value.kind != HST_KIND_FLOAT) {
        return value.integer;
    }
    if (isnan(value.real)) {
        return 0;
    }
    if (fabs(value.real) >= 0x1p63) {
        return value.real > 0 ? INT64_MAX : INT64_MIN;
    }
    return (int64_t)value.real;
}

hst_scalar element_load(hst_dtype dtype, const void *base, int64_t index) {
    switch (dtype) {
    case HST_F32:
        return hst_float(((const float *)base)[index]);
    case HST_F16:
        return hst_float(f16_to_f32(((const uint16_t *)base)[index]));
    case HST_BF16:
        return hst_float(bf16_to_f32(((const uint16_t *)base)[index]));
    case HST_F64:
        return hst_float(((const double *)base)[index]);
    case HST_I64:
        return hst_int(((const int64_t *)base)[index]);
    case HST_I32:
        return hst_int(((const int32_t *)base)[index]);
    case HST_U8:
        return hst_int(((const uint8_t *)base)[index]);
    default:
        return hst_bool(((const uint8_t *)base)[index] != 0);
    }
}

/* A double that rounds to any narrower type as `value` itself would. An integer of more than 53
 * bits keeps a mark of its low bits in the last one that fits, so that it is not rounded twice. */
static double rounds_like(hst_scalar value) {
    if (value.kind == HST_KIND_FLOAT) {
        return value.real;
    }
    uint64_t magnitude = value.integer < 0 ? -(uint64_t)value.integer : (uint64_t)value.integer;
    if (magnitude >> 53 && magnitude & 0x7FF) {
        magnitude = (magnitude & ~(uint64_t)0x7FF) | 0x800;
    }
    return value.integer < 0 ? -(double)magnitude : (double)magnitude;
}

void element_store(hst_dtype dtype, void *base, int64_t index, hst_scalar value) {
    switch (dtype) {
    case HST_F32:
        ((float *)base)[index] = (float)rounds_like(value);
        break;
    case HST_F16:
        ((uint16_t *)base)[index] = f64_to_f16(rounds_like(value));
        break;
    case HST_BF16:
        ((uint16_t *)base)[index] = f64_to_bf16(rounds_like(value));
        break;
    case HST_F64:
        ((double *)base)[index] = scalar_to_f64(value);
        break;
    case HST_I64:
        ((int64_t *)base)[index] = scalar_to_i64(value);
        break;
    case HST_I32:
        ((int32_t *)base)[index] = (int32_t)scalar_to_i64(value);
        break;
    case HST_U8:
        ((uint8_t *)base)[index] = (uint8_t)scalar_to_i64(value);
        break;
    default:
        ((uint8_t *)base)[index] = scalar_to_f64(value) != 0;
        break;
    }
}

ALWAYS_INLINE void copy_strided(char *to, int64_t to_stride, const char *from, int64_t from_stride,
                                int64_t count, int64_t size) {
    for (int64_t i = 0; i < count; i++) {
        memcpy(to + i * to_stride * size, from + i * from_stride * size, size);
    }
}

void elements_convert(hst_dtype to_dtype, void *to, int64_t to_stride, hst_dtype from_dtype,
                      const void *from, int64_t from_stride, int64_t count) {
    int64_t size = dtype_size(to_dtype);
    if (to_dtype != from_dtype) {
        for (int64_t i = 0; i < count; i++) {
            element_store(to_dtype, to, i * to_stride,
                          element_load(from_dtype, from, i * from_stride));
        }
    } else if (count > 0 && to_stride == 1 && from_stride == 1) {
        memmove(to, from, count * size);
    } else if (size == 1) {
        copy_strided(to, to_stride, from, from_stride, count, 1);
    } else if (size == 2) {
        copy_strided(to, to_stride, from, from_stride, count, 2);
    } else if (size == 4) {
        copy_strided(to, to_stride, from, from_stride, count, 4);
    } else {
        copy_strided(to, to_stride, from, from_stride, count, 8);
    }
}
