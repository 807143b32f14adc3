/* The driver of pointwise kernels. An op supplies its formula for vectors of f32. Those for double,
 * and for integers if it has a meaning there, are mul_real() and mul_i64() in src/formulas:
 *
 *     static inline vf32 mul_f32(vf32 a, vf32 b) { return a * b; }
 *     POINTWISE_FLOAT(mul, 2);
 *
 * The operands are the op's inputs in order, tensors and numbers alike, so that add.Tensor and
 * add.Scalar can share a formula; one that was left out is NaN. Broadcasting, strides, types, tails
 * and threads are the driver's. A comparison returns 1 or 0. */
#ifndef CPU_KERNELS_POINTWISE_H
#define CPU_KERNELS_POINTWISE_H

#include "cpu/simd/simd.h"
#include "dispatch/kernel.h"
#include "formulas/wrapping.h"

#define pointwise_run ISA_NAME(pointwise_run)
#define pointwise_run_foreach ISA_NAME(pointwise_run_foreach)

enum {
    POINTWISE_MAX_OPERANDS = 5
};

/* A run that a formula can go straight through. For f32 its count is a multiple of LANES, and each
 * pointer is to f32, f16 or bf16; otherwise all are to double, or to int64_t. */
struct stretch {
    int64_t count;
    void *result;
    hst_dtype result_dtype;
    const void *operands[POINTWISE_MAX_OPERANDS];
    hst_dtype dtypes[POINTWISE_MAX_OPERANDS];
    int64_t index_masks[POINTWISE_MAX_OPERANDS]; /* 0 keeps a broadcast operand at its start */
};

struct pointwise {
    int arity; /* it reads this many of the op's inputs, from the first */
    void (*f32)(const struct stretch *stretch);
    void (*f64)(const struct stretch *stretch);
    void (*i64)(const struct stretch *stretch); /* NULL if the op always computes in a float type */
    bool rounds_operands; /* to their common type first, so that an f16 0.1 equals the number 0.1 */
    /* Set in place of all the above by an op whose formula depends on its arguments. It may edit
     * the operands, which start as a copy of the inputs. It returns NULL after kernel_fail(), and
     * may refuse only a call that computes in integers. */
    const struct pointwise *(*choose)(struct kernel_call *k, hst_value *operands);
};

void pointwise_run(struct kernel_call *k, const hst_value *arguments, const struct pointwise *op);

/* The fast route of the op's foreach forms, on the same formula. */
void pointwise_run_foreach(struct kernel_call *k, const hst_value *arguments,
                           const struct pointwise *op);

/* The loops below take the formula through a function of one array, which POINTWISE writes; being
 * constant, it is inlined. */

ALWAYS_INLINE void map_f32(struct stretch s, int arity, vf32 (*formula)(const vf32 *)) {
    for (int64_t i = 0; i < s.count; i += LANES) {
        vf32 x[POINTWISE_MAX_OPERANDS];
        UNROLLED
        for (int j = 0; j < arity; j++) {
            x[j] = vf32_load_as(s.dtypes[j], s.operands[j], i & s.index_masks[j]);
        }
        vf32_store_as(s.result_dtype, s.result, i, formula(x));
    }
}

ALWAYS_INLINE void map_f64(const struct stretch *s, int arity, double (*formula)(const double *)) {
    for (int64_t i = 0; i < s->count; i++) {
        double x[POINTWISE_MAX_OPERANDS];
        for (int j = 0; j < arity; j++) {
            x[j] = ((const double *)s->operands[j])[i & s->index_masks[j]];
        }
        ((double *)s->result)[i] = formula(x);
    }
}

ALWAYS_INLINE void map_i64(const struct stretch *s, int arity,
                           int64_t (*formula)(const int64_t *)) {
    for (int64_t i = 0; i < s->count; i++) {
        int64_t x[POINTWISE_MAX_OPERANDS];
        for (int j = 0; j < arity; j++) {
            x[j] = ((const int64_t *)s->operands[j])[i & s->index_masks[j]];
        }
        ((int64_t *)s->result)[i] = formula(x);
    }
}

#define OPERANDS_1 x[0]
#define OPERANDS_2 OPERANDS_1, x[1]
#define OPERANDS_3 OPERANDS_2, x[2]
#define OPERANDS_4 OPERANDS_3, x[3]
#define OPERANDS_5 OPERANDS_4, x[4]

#define POINTWISE_LOOP(name, arity, suffix, formula, type, argument)       \
    ALWAYS_INLINE type name##_##suffix##_of_array(const type *x) {         \
        return formula(OPERANDS_##arity);                                  \
    }                                                                      \
    static void name##_##suffix##_stretch(const struct stretch *stretch) { \
        map_##suffix(argument, arity, name##_##suffix##_of_array);         \
    }

#define FLOAT_LOOPS(name, arity)                                 \
    POINTWISE_LOOP(name, arity, f32, name##_f32, vf32, *stretch) \
    POINTWISE_LOOP(name, arity, f64, name##_real, double, stretch)
#define INTEGER_LOOP(name, arity) POINTWISE_LOOP(name, arity, i64, name##_i64, int64_t, stretch)
#define FLOAT_FIELDS(name) .f32 = name##_f32_stretch, .f64 = name##_f64_stretch
#define INTEGER_FIELD(name) .i64 = name##_i64_stretch

/* Defines the kernel cpu_NAME from NAME_f32 and NAME_real. */
#define POINTWISE_FLOAT(name, arity) \
    FLOAT_LOOPS(name, arity)         \
    const struct pointwise cpu_##name = {arity, FLOAT_FIELDS(name)}

/* The same from NAME_i64, which serves all integers and bool. */
#define POINTWISE_INTEGER(name, arity) \
    INTEGER_LOOP(name, arity)          \
    const struct pointwise cpu_##name = {arity, INTEGER_FIELD(name)}

/* The same from all three. */
#define POINTWISE(name, arity) \
    FLOAT_LOOPS(name, arity)   \
    INTEGER_LOOP(name, arity)  \
    const struct pointwise cpu_##name = {arity, FLOAT_FIELDS(name), INTEGER_FIELD(name)}

#define POINTWISE_COMPARISON(name, arity)                                                \
    FLOAT_LOOPS(name, arity)                                                             \
    INTEGER_LOOP(name, arity)                                                            \
    const struct pointwise cpu_##name = {arity, FLOAT_FIELDS(name), INTEGER_FIELD(name), \
                                         .rounds_operands = true}

/* Defines the kernel cpu_NAME from choose_NAME. */
#define POINTWISE_CHOICE(name) const struct pointwise cpu_##name = {.choose = choose_##name}

/* These two define NAME_case, which is no op's kernel but can be chosen by one. */
#define POINTWISE_FLOAT_CASE(name, arity) \
    FLOAT_LOOPS(name, arity)              \
    static const struct pointwise name##_case = {arity, FLOAT_FIELDS(name)}

#define POINTWISE_CASE(name, arity) \
    FLOAT_LOOPS(name, arity)        \
    INTEGER_LOOP(name, arity)       \
    static const struct pointwise name##_case = {arity, FLOAT_FIELDS(name), INTEGER_FIELD(name)}

/* 1 where the mask is set, and 0 elsewhere. */
ALWAYS_INLINE vf32 vf32_from_mask(vi32 mask) {
    return vf32_select(mask, vf32_splat(1), vf32_splat(0));
}

#endif
