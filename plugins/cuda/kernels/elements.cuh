/* Reading and writing elements whose type is known only at run time.
 *
 * All threads take the same branch on a type, which costs a kernel that waits for memory nothing,
 * and one kernel then serves every mix of types. Arithmetic is in a working type: float, double or
 * int64_t. A store rounds once, as the CPU's does. */
#ifndef CUDA_ELEMENTS_CUH
#define CUDA_ELEMENTS_CUH

#include "launch.cuh"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <math.h>
#include <string.h>
#include <type_traits>

ANYWHERE bool is_low(int64_t dtype) {
    return dtype == HST_F16 || dtype == HST_BF16;
}

ANYWHERE bool fits_f32(int64_t dtype) {
    return dtype == HST_F32 || is_low(dtype);
}

ANYWHERE bool is_float(int64_t dtype) {
    return dtype == HST_F64 || fits_f32(dtype);
}

template <class To, class From> ANYWHERE To bit_cast(From from) {
    static_assert(sizeof(To) == sizeof(From));
    To to;
    memcpy((void *)&to, &from, sizeof to);
    return to;
}

/* A float becomes an integer by cutting toward zero. It saturates, and NaN gives 0. */
template <class To, class From> ANYWHERE To convert(From x) {
    if constexpr (std::is_integral_v<To> && std::is_floating_point_v<From>) {
        constexpr From limit = From(0x1p63);
        return x != x ? 0 : x >= limit ? INT64_MAX : x <= -limit ? INT64_MIN : (int64_t)x;
    } else {
        return (To)x;
    }
}

/* An f32 that rounds to 16 bits as `x` itself would: if it is not exact, its last bit is set. */
template <class T> ANYWHERE float before_narrowing(T x) {
    float nearest = (float)x;
    if constexpr (!std::is_same_v<T, float>) {
        T back = convert<T>(nearest);
        uint32_t bits = bit_cast<uint32_t>(nearest);
        if (back != x && x == x) {
            return bit_cast<float>((bits - ((back > x) == (x > 0))) | 1);
        }
    }
    return nearest;
}

ANYWHERE float widen(int dtype, uint16_t bits) {
    return dtype == HST_F16 ? __half2float(bit_cast<__half>(bits))
                            : bit_cast<float>((uint32_t)bits << 16);
}

ANYWHERE uint16_t narrow(int dtype, float x) {
    return dtype == HST_F16 ? bit_cast<uint16_t>(__float2half_rn(x))
                            : bit_cast<uint16_t>(__float2bfloat16_rn(x));
}

/* What storing `x` as `dtype` and loading it gives, if that is a 16-bit type; else `x`. */
template <class T> ANYWHERE T rounded_to(int dtype, T x) {
    return is_low(dtype) ? (T)widen(dtype, narrow(dtype, before_narrowing(x))) : x;
}

/* Eight neighbouring elements, which 16-bit types move in one 16-byte access and f32 in two. */
constexpr int PACK = 8;
constexpr int ACCESS_BYTES = 16;

struct pack {
    float at[PACK];
};

struct alignas(ACCESS_BYTES) sixteen_bytes {
    uint32_t words[4];
};

/* nvcc may cut a plain assignment into words, to merge it with the stores of another branch. */
DEVICE void store_whole(void *to, const sixteen_bytes &x) {
#ifdef __CUDA_ARCH__
    __stwb((uint4 *)to, uint4{x.words[0], x.words[1], x.words[2], x.words[3]});
#else
    *(sixteen_bytes *)to = x;
#endif
}

/* An array's memory, indexed in elements. That of an array which was left out has no `data`. */
struct elements {
    void *data;
    int dtype;

    template <class T> DEVICE T load(int64_t i) const {
        switch (dtype) {
        case HST_F32:
            return convert<T>(((const float *)data)[i]);
        case HST_F16:
        case HST_BF16:
            return convert<T>(widen(dtype, ((const uint16_t *)data)[i]));
        case HST_F64:
            return convert<T>(((const double *)data)[i]);
        case HST_I64:
            return (T)((const int64_t *)data)[i];
        case HST_I32:
            return (T)((const int32_t *)data)[i];
        default:
            uint8_t byte = ((const uint8_t *)data)[i];
            return (T)(dtype == HST_BOOL ? byte != 0 : byte);
        }
    }

    template <class T> DEVICE void store(int64_t i, T x) const {
        switch (dtype) {
        case HST_F32:
            ((float *)data)[i] = (float)x;
            break;
        case HST_F16:
        case HST_BF16:
            ((uint16_t *)data)[i] = narrow(dtype, before_narrowing(x));
            break;
        case HST_F64:
            ((double *)data)[i] = (double)x;
            break;
        case HST_I64:
            ((int64_t *)data)[i] = convert<int64_t>(x);
            break;
        case HST_I32:
            ((int32_t *)data)[i] = (int32_t)convert<int64_t>(x);
            break;
        default:
            ((uint8_t *)data)[i] = dtype == HST_BOOL ? x != 0 : (uint8_t)convert<int64_t>(x);
        }
    }

    /* The rest is for f32, f16 and bf16 alone, and makes far less code. */

    DEVICE float load_f32(int64_t i) const {
        return dtype == HST_F32 ? ((const float *)data)[i]
                                : widen(dtype, ((const uint16_t *)data)[i]);
    }

    DEVICE void store_f32(int64_t i, float x) const {
        if (dtype == HST_F32) {
            ((float *)data)[i] = x;
        } else {
            ((uint16_t *)data)[i] = narrow(dtype, x);
        }
    }

    /* For a kernel of floats that is compiled twice: T is double exactly if the type is f64. */
    template <class T> DEVICE T load_real(int64_t i) const {
        return std::is_same_v<T, double> ? (T)((const double *)data)[i] : (T)load_f32(i);
    }

    template <class T> DEVICE void store_real(int64_t i, T x) const {
        if constexpr (std::is_same_v<T, double>) {
            ((double *)data)[i] = x;
        } else {
            store_f32(i, x);
        }
    }

    ANYWHERE bool is_aligned_at(int64_t i) const {
        return ((uintptr_t)data + (uintptr_t)i * (dtype == HST_F32 ? 4 : 2)) % ACCESS_BYTES == 0;
    }

    /* The first `count` from `i` on, and `padding` for the others. A whole pack that is aligned
     * takes wide accesses. */
    DEVICE pack load_pack(int64_t i, int64_t count = PACK, float padding = 0) const {
        pack x;
        if (count < PACK || !is_aligned_at(i)) {
#pragma unroll
            for (int j = 0; j < PACK; j++) {
                x.at[j] = j < count ? load_f32(i + j) : padding;
            }
        } else if (dtype == HST_F32) {
            const sixteen_bytes *from = (const sixteen_bytes *)((const float *)data + i);
            const sixteen_bytes halves[] = {from[0], from[1]};
#pragma unroll
            for (int j = 0; j < PACK; j++) {
                x.at[j] = bit_cast<float>(halves[j / 4].words[j % 4]);
            }
        } else {
            const sixteen_bytes pairs = *(const sixteen_bytes *)((const uint16_t *)data + i);
#pragma unroll
            for (int j = 0; j < PACK; j++) {
                x.at[j] = widen(dtype, (uint16_t)(pairs.words[j / 2] >> j % 2 * 16));
            }
        }
        return x;
    }

    DEVICE void store_pack(int64_t i, const pack &x, int64_t count = PACK) const {
        if (count < PACK || !is_aligned_at(i)) {
#pragma unroll
            for (int j = 0; j < PACK; j++) {
                if (j < count) {
                    store_f32(i + j, x.at[j]);
                }
            }
        } else if (dtype == HST_F32) {
            sixteen_bytes halves[2];
#pragma unroll
            for (int j = 0; j < PACK; j++) {
                halves[j / 4].words[j % 4] = bit_cast<uint32_t>(x.at[j]);
            }
            store_whole((float *)data + i, halves[0]);
            store_whole((float *)data + i + PACK / 2, halves[1]);
        } else {
            sixteen_bytes pairs;
#pragma unroll
            for (int j = 0; j < PACK; j += 2) {
                pairs.words[j / 2] = narrow(dtype, x.at[j]) | (uint32_t)narrow(dtype, x.at[j + 1])
                                                                  << 16;
            }
            store_whole((uint16_t *)data + i, pairs);
        }
    }
};

inline elements elements_of(const hst_array *array) {
    return array ? elements{array->data, (int)array->dtype} : elements{nullptr, HST_F32};
}

/* A Scalar argument in a working type. */
template <class T> T number_of(const hst_operand &operand) {
    return operand.kind == HST_KIND_FLOAT ? convert<T>(operand.as.real) : (T)operand.as.integer;
}

/* These call the instance of a function template for the working type of `dtype`. */
#define IN_REAL_TYPE(dtype, function, ...) \
    ((dtype) == HST_F64 ? function<double>(__VA_ARGS__) : function<float>(__VA_ARGS__))
#define IN_WORKING_TYPE(dtype, function, ...) \
    (is_float(dtype) ? IN_REAL_TYPE(dtype, function, __VA_ARGS__) : function<int64_t>(__VA_ARGS__))

#endif
