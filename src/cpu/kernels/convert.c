#include "cpu/kernels/convert.h"

#include "core/dtype.h"

static void repeat_element(hst_dtype dtype, void *to, const union element *element, int64_t count) {
    int64_t size = dtype_size(dtype);
    uint64_t word = size == 1   ? element->u8 * UINT64_C(0x0101010101010101)
                    : size == 2 ? element->half * UINT64_C(0x0001000100010001)
                    : size == 4 ? (uint32_t)element->i32 * UINT64_C(0x0000000100000001)
                                : (uint64_t)element->i64;
    uint64_t pattern[sizeof(vf32) / sizeof word];
    for (int i = 0; i < COUNT_OF(pattern); i++) {
        pattern[i] = word;
    }
    char *at = to;
    int64_t bytes = count * size;
    for (; bytes >= (int64_t)sizeof pattern; bytes -= sizeof pattern, at += sizeof pattern) {
        memcpy(at, pattern, sizeof pattern);
    }
    memcpy(at, pattern, bytes);
}

/* Each of these converts whole vectors from the start of a run, and returns how many elements. */

static int64_t floats_to_floats(hst_dtype to_dtype, void *to, hst_dtype from_dtype,
                                const void *from, int64_t from_stride, int64_t count) {
    int64_t i = 0;
    for (; from_stride == 1 && i + LANES <= count; i += LANES) {
        vf32_store_as(to_dtype, to, i, vf32_load_as(from_dtype, from, i));
    }
    for (; i < count; i += LANES) {
        vf32 value = vf32_load_strided(from_dtype, from, i * from_stride, from_stride, count - i);
        vf32_store_part(to_dtype, to, i, count - i, value);
    }
    return count;
}

static int64_t bytes_to_floats(hst_dtype to_dtype, void *to, hst_dtype from_dtype,
                               const uint8_t *from, int64_t count) {
    int64_t i = 0;
    for (; i + LANES <= count; i += LANES) {
        vi32 bytes = vi32_load_bytes(from + i);
        vf32_store_as(to_dtype, to, i,
                      vf32_from_i32(from_dtype == HST_BOOL ? -(bytes != 0) : bytes));
    }
    return i;
}

static int64_t floats_to_bools(uint8_t *to, hst_dtype from_dtype, const void *from, int64_t count) {
    int64_t i = 0;
    for (; i + LANES <= count; i += LANES) {
        vu32 is_set = (vu32)(vf32_load_as(from_dtype, from, i) != 0) & 1;
        *(vu8 *)(to + i) = __builtin_convertvector(vu32_narrow(is_set), vu8);
    }
    return i;
}

void convert_run(hst_dtype to_dtype, void *to, int64_t to_stride, hst_dtype from_dtype,
                 const void *from, int64_t from_stride, int64_t count) {
    int64_t done = 0;
    bool from_bytes = from_dtype == HST_U8 || from_dtype == HST_BOOL;
    if (to_stride == 1 && from_stride == 0 && count > 0) {
        union element element;
        elements_convert(to_dtype, &element, 1, from_dtype, from, 1, 1);
        repeat_element(to_dtype, to, &element, count);
        done = count;
    } else if (to_stride == 1 && to_dtype != from_dtype) {
        if (dtype_fits_f32(to_dtype) && dtype_fits_f32(from_dtype)) {
            done = floats_to_floats(to_dtype, to, from_dtype, from, from_stride, count);
        } else if (dtype_fits_f32(to_dtype) && from_bytes && from_stride == 1) {
            done = bytes_to_floats(to_dtype, to, from_dtype, from, count);
        } else if (to_dtype == HST_BOOL && dtype_fits_f32(from_dtype) && from_stride == 1) {
            done = floats_to_bools(to, from_dtype, from, count);
        }
    }
    if (done < count) {
        elements_convert(to_dtype, (char *)to + done * dtype_size(to_dtype), to_stride, from_dtype,
                         (const char *)from + done * dtype_size(from_dtype), from_stride,
                         count - done);
    }
}
