/* The formulas of arithmetic and comparison. */
#include "cpu/kernels/pointwise.h"
#include "generated/cpu_kernels.h"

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

static inline vf32 div_f32(vf32 a, vf32 b) {
    return a / b;
}
static inline double div_f64(double a, double b) {
    return a / b;
}
POINTWISE_FLOAT(div, 2);

static inline vf32 eq_f32(vf32 a, vf32 b) {
    return vf32_from_mask(a == b);
}
static inline double eq_f64(double a, double b) {
    return a == b;
}
static inline int64_t eq_i64(int64_t a, int64_t b) {
    return a == b;
}
POINTWISE(eq, 2);
