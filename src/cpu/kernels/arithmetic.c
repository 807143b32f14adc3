/* The formulas of arithmetic. */
#include "cpu/kernels/pointwise.h"
#include "cpu/simd/maths.h"
#include "generated/cpu_kernels.h"

#include <math.h>

static inline vf32 add_f32(vf32 a, vf32 b, vf32 alpha) {
    return vf32_fma(alpha, b, a);
}
static inline double add_f64(double a, double b, double alpha) {
    return a + alpha * b;
}
static inline int64_t add_i64(int64_t a, int64_t b, int64_t alpha) {
    return wrapping_add(a, wrapping_mul(alpha, b));
}
POINTWISE(add, 3);

static inline vf32 sub_f32(vf32 a, vf32 b, vf32 alpha) {
    return add_f32(a, b, -alpha);
}
static inline double sub_f64(double a, double b, double alpha) {
    return add_f64(a, b, -alpha);
}
static inline int64_t sub_i64(int64_t a, int64_t b, int64_t alpha) {
    return add_i64(a, b, wrapping_mul(alpha, -1));
}
POINTWISE(sub, 3);

static inline vf32 rsub_f32(vf32 a, vf32 b, vf32 alpha) {
    return sub_f32(b, a, alpha);
}
static inline double rsub_f64(double a, double b, double alpha) {
    return sub_f64(b, a, alpha);
}
static inline int64_t rsub_i64(int64_t a, int64_t b, int64_t alpha) {
    return sub_i64(b, a, alpha);
}
POINTWISE(rsub, 3);

static inline vf32 mul_f32(vf32 a, vf32 b) {
    return a * b;
}
static inline double mul_f64(double a, double b) {
    return a * b;
}
static inline int64_t mul_i64(int64_t a, int64_t b) {
    return wrapping_mul(a, b);
}
POINTWISE(mul, 2);

static inline vf32 atan2_f32(vf32 y, vf32 x) {
    return vf32_atan2(y, x);
}
static inline double atan2_f64(double y, double x) {
    return atan2(y, x);
}
POINTWISE_FLOAT(atan2, 2);

/* Stepping from the nearer end makes the weights 0 and 1 exact. */
static inline vf32 lerp_f32(vf32 start, vf32 end, vf32 weight) {
    vi32 is_near_start = vf32_abs(weight) < 0.5f;
    return vf32_fma(vf32_select(is_near_start, weight, weight - 1), end - start,
                    vf32_select(is_near_start, start, end));
}
static inline double lerp_f64(double start, double end, double weight) {
    return fabs(weight) < 0.5 ? start + weight * (end - start) : end + (weight - 1) * (end - start);
}
POINTWISE_FLOAT(lerp, 3);

static inline vf32 addcmul_f32(vf32 x, vf32 a, vf32 b, vf32 value) {
    return vf32_fma(value * a, b, x);
}
static inline double addcmul_f64(double x, double a, double b, double value) {
    return x + value * a * b;
}
static inline int64_t addcmul_i64(int64_t x, int64_t a, int64_t b, int64_t value) {
    return wrapping_add(x, wrapping_mul(wrapping_mul(value, a), b));
}
POINTWISE(addcmul, 4);

static inline vf32 addcdiv_f32(vf32 x, vf32 a, vf32 b, vf32 value) {
    return x + value * a / b;
}
static inline double addcdiv_f64(double x, double a, double b, double value) {
    return x + value * a / b;
}
POINTWISE_FLOAT(addcdiv, 4);
