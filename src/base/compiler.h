/* The few GCC and Clang extensions that the sources lean on. */
#ifndef BASE_COMPILER_H
#define BASE_COMPILER_H

#include <stdint.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))
/* A function that CUDA kernels call too. */
#ifdef __CUDACC__
#define FORMULA static inline __host__ __device__
#else
#define FORMULA static inline
#endif
#define PRINTF_LIKE(format_index, first_index) \
    __attribute__((format(printf, format_index, first_index)))
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

enum {
    CACHE_LINE = 64,
    LINE_FLOATS = CACHE_LINE / sizeof(float)
};

FORMULA int64_t min_i64(int64_t a, int64_t b) {
    return a < b ? a : b;
}

FORMULA int64_t max_i64(int64_t a, int64_t b) {
    return a > b ? a : b;
}

FORMULA int64_t divide_up(int64_t value, int64_t step) {
    return (value + step - 1) / step;
}

FORMULA int64_t round_up(int64_t value, int64_t step) {
    return divide_up(value, step) * step;
}

#endif
