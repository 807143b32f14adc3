/* Sums over a run of neighbouring elements, from which the norm layers get means and variances. The
 * run is read twice, the second time from the cache, so a large mean costs no precision. */
#ifndef CPU_KERNELS_MOMENTS_H
#define CPU_KERNELS_MOMENTS_H

#include "core/array.h"
#include "cpu/simd/simd.h"

/* Calls function(input's type, other's type, ...). The other is the output or its gradient. Both
 * are constants if it has the input's type or is f32, which leaves only the rare change of type at
 * O2. */
#define WITH_NORM_TYPES(input, other, function, ...)                                      \
    ((other) != (input) && (other) != HST_F32 ? function(input, other, __VA_ARGS__)       \
     : (input) == HST_F32                     ? function(HST_F32, HST_F32, __VA_ARGS__)   \
     : (other) == HST_F16                     ? function(HST_F16, HST_F16, __VA_ARGS__)   \
     : (other) != HST_F32                     ? function(HST_BF16, HST_BF16, __VA_ARGS__) \
     : (input) == HST_F16                     ? function(HST_F16, HST_F32, __VA_ARGS__)   \
                                              : function(HST_BF16, HST_F32, __VA_ARGS__))

enum {
    RUN_VECTORS = 4, /* sums in flight, which hide the latency of an addition */
    RUN_STEP = RUN_VECTORS * LANES,
};

/* The sums of some factor f, and of f * (x - center). */
struct lane_sums {
    vf32 factors, products;
};

/* A parameter that may be absent. */
static inline double element_or(const struct array *array, int64_t index, double absent) {
    return array ? element_load_f64(array->dtype, array->data, index) : absent;
}

/* x - center, and 0 in the lanes from `count` on. */
ALWAYS_INLINE vf32 load_deviation(hst_dtype dtype, const void *x, int64_t index, int64_t count,
                                  float center) {
    vf32 deviation = vf32_load_part(dtype, x, index, count) - center;
    return count >= LANES ? deviation
                          : vf32_select(vi32_first_lanes((int)count), deviation, vf32_splat(0));
}

ALWAYS_INLINE vf32 run_sum(hst_dtype dtype, const void *x, int64_t begin, int64_t end) {
    vf32 sums[RUN_VECTORS] = {{0}};
    for (; begin + RUN_STEP <= end; begin += RUN_STEP) {
        UNROLLED
        for (int64_t j = 0; j < RUN_VECTORS; j++) {
            sums[j] += vf32_load_as(dtype, x, begin + j * LANES);
        }
    }
    for (; begin < end; begin += LANES) {
        sums[0] += vf32_load_part(dtype, x, begin, end - begin);
    }
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

/* The factor is the gradient, or if its type is HST_DTYPE_NONE, x - center again. */
ALWAYS_INLINE struct lane_sums run_products(hst_dtype dtype, const void *x,
                                            hst_dtype gradient_dtype, const void *gradient,
                                            int64_t begin, int64_t end, float center) {
    bool squares = gradient_dtype == HST_DTYPE_NONE;
    vf32 factors[RUN_VECTORS] = {{0}};
    vf32 products[RUN_VECTORS] = {{0}};
    for (; begin + RUN_STEP <= end; begin += RUN_STEP) {
        UNROLLED
        for (int64_t j = 0; j < RUN_VECTORS; j++) {
            vf32 deviation = vf32_load_as(dtype, x, begin + j * LANES) - center;
            vf32 factor =
                squares ? deviation : vf32_load_as(gradient_dtype, gradient, begin + j * LANES);
            factors[j] += factor;
            products[j] = vf32_fma(factor, deviation, products[j]);
        }
    }
    for (; begin < end; begin += LANES) {
        vf32 deviation = load_deviation(dtype, x, begin, end - begin, center);
        vf32 factor =
            squares ? deviation : vf32_load_part(gradient_dtype, gradient, begin, end - begin);
        factors[0] += factor;
        products[0] = vf32_fma(factor, deviation, products[0]);
    }
    return (struct lane_sums){(factors[0] + factors[1]) + (factors[2] + factors[3]),
                              (products[0] + products[1]) + (products[2] + products[3])};
}

#endif
