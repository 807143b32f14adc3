/* The formulas of comparisons and logic. */
#include "cpu/kernels/pointwise.h"
#include "generated/cpu_kernels.h"

#include <math.h>

static inline vf32 eq_f32(vf32 a, vf32 b) {
    return vf32_from_mask(a == b);
}
static inline double eq_f64(double a, double b) {
    return a == b;
}
static inline int64_t eq_i64(int64_t a, int64_t b) {
    return a == b;
}
POINTWISE_COMPARISON(eq, 2);

static inline vf32 ne_f32(vf32 a, vf32 b) {
    return vf32_from_mask(a != b);
}
static inline double ne_f64(double a, double b) {
    return a != b;
}
static inline int64_t ne_i64(int64_t a, int64_t b) {
    return a != b;
}
POINTWISE_COMPARISON(ne, 2);

static inline vf32 lt_f32(vf32 a, vf32 b) {
    return vf32_from_mask(a < b);
}
static inline double lt_f64(double a, double b) {
    return a < b;
}
static inline int64_t lt_i64(int64_t a, int64_t b) {
    return a < b;
}
POINTWISE_COMPARISON(lt, 2);

static inline vf32 le_f32(vf32 a, vf32 b) {
    return vf32_from_mask(a <= b);
}
static inline double le_f64(double a, double b) {
    return a <= b;
}
static inline int64_t le_i64(int64_t a, int64_t b) {
    return a <= b;
}
POINTWISE_COMPARISON(le, 2);

static inline vf32 gt_f32(vf32 a, vf32 b) {
    return vf32_from_mask(a > b);
}
static inline double gt_f64(double a, double b) {
    return a > b;
}
static inline int64_t gt_i64(int64_t a, int64_t b) {
    return a > b;
}
POINTWISE_COMPARISON(gt, 2);

static inline vf32 ge_f32(vf32 a, vf32 b) {
    return vf32_from_mask(a >= b);
}
static inline double ge_f64(double a, double b) {
    return a >= b;
}
static inline int64_t ge_i64(int64_t a, int64_t b) {
    return a >= b;
}
POINTWISE_COMPARISON(ge, 2);

static inline vf32 isnan_f32(vf32 x) {
    return vf32_from_mask(vf32_is_nan(x));
}
static inline double isnan_f64(double x) {
    return isnan(x) != 0;
}
static inline int64_t isnan_i64(int64_t x) {
    (void)x;
    return false;
}
POINTWISE(isnan, 1);

static inline vf32 isinf_f32(vf32 x) {
    return vf32_from_mask(vf32_abs(x) == INFINITY);
}
static inline double isinf_f64(double x) {
    return isinf(x) != 0;
}
static inline int64_t isinf_i64(int64_t x) {
    (void)x;
    return false;
}
POINTWISE(isinf, 1);

static inline vf32 isfinite_f32(vf32 x) {
    return vf32_from_mask(vf32_abs(x) < INFINITY);
}
static inline double isfinite_f64(double x) {
    return isfinite(x) != 0;
}
static inline int64_t isfinite_i64(int64_t x) {
    (void)x;
    return true;
}
POINTWISE(isfinite, 1);

static inline vf32 logical_not_f32(vf32 x) {
    return vf32_from_mask(x == 0);
}
static inline double logical_not_f64(double x) {
    return x == 0;
}
static inline int64_t logical_not_i64(int64_t x) {
    return x == 0;
}
POINTWISE(logical_not, 1);

static inline vf32 logical_and_f32(vf32 a, vf32 b) {
    return vf32_from_mask((a != 0) & (b != 0));
}
static inline double logical_and_f64(double a, double b) {
    return a != 0 && b != 0;
}
static inline int64_t logical_and_i64(int64_t a, int64_t b) {
    return a != 0 && b != 0;
}
POINTWISE(logical_and, 2);

static inline vf32 logical_or_f32(vf32 a, vf32 b) {
    return vf32_from_mask((a != 0) | (b != 0));
}
static inline double logical_or_f64(double a, double b) {
    return a != 0 || b != 0;
}
static inline int64_t logical_or_i64(int64_t a, int64_t b) {
    return a != 0 || b != 0;
}
POINTWISE(logical_or, 2);

static inline vf32 logical_xor_f32(vf32 a, vf32 b) {
    return vf32_from_mask((a != 0) ^ (b != 0));
}
static inline double logical_xor_f64(double a, double b) {
    return (a != 0) != (b != 0);
}
static inline int64_t logical_xor_i64(int64_t a, int64_t b) {
    return (a != 0) != (b != 0);
}
POINTWISE(logical_xor, 2);

static inline int64_t bitwise_and_i64(int64_t a, int64_t b) {
    return a & b;
}
POINTWISE_INTEGER(bitwise_and, 2);

static inline int64_t bitwise_or_i64(int64_t a, int64_t b) {
    return a | b;
}
POINTWISE_INTEGER(bitwise_or, 2);

static inline int64_t bitwise_xor_i64(int64_t a, int64_t b) {
    return a ^ b;
}
POINTWISE_INTEGER(bitwise_xor, 2);

static const struct pointwise *choose_bitwise_not(struct kernel_call *k, hst_value *operands) {
    operands[1] = box_int(k->compute == HST_BOOL ? 1 : -1); /* every bit that the type has */
    return &cpu_bitwise_xor;
}
POINTWISE_CHOICE(bitwise_not);
