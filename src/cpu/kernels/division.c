/* The kernels of division and its remainder, and the vector forms of their formulas. */
#include "formulas/division.h"
#include "cpu/kernels/pointwise.h"
#include "cpu/simd/maths.h"
#include "cpu/walk.h"
#include "generated/cpu_kernels.h"

#include <math.h>
#include <string.h>

static inline vf32 div_f32(vf32 a, vf32 b) {
    return a / b;
}
POINTWISE_FLOAT(div, 2);

static inline vf32 divisor_backward_f32(vf32 gradient, vf32 a, vf32 b) {
    return -gradient * (a / b / b);
}
POINTWISE_FLOAT(divisor_backward, 3);

static inline vf32 truncated_f32(vf32 a, vf32 b) {
    return vf32_trunc(a / b);
}
POINTWISE_CASE(truncated, 2);

static inline vf32 modulo_f32(vf32 a, vf32 b) {
    vf32 rest = vf32_fmod(a, b);
    return vf32_select((rest != 0) & ((rest < 0) ^ (b < 0)), rest + b, rest);
}
POINTWISE_CASE(modulo, 2);

static inline vf32 floored_f32(vf32 a, vf32 b) {
    vf32 rest = vf32_fmod(a, b);
    vf32 whole = vf32_round((a - rest) / b) - vf32_from_mask((rest != 0) & ((rest < 0) ^ (b < 0)));
    vi32 overflows = (vf32_abs(a / b) == INFINITY) & (vf32_abs(a) < INFINITY);
    return vf32_select((b == 0) | overflows, a / b, whole);
}
POINTWISE_CASE(floored, 2);

struct zero_search {
    hst_dtype dtype;
    bool found;
};

static void search_row(void *job, const struct row *row) {
    struct zero_search *search = job;
    for (int64_t i = 0; i < row->count && !search->found; i++) {
        search->found = element_load(search->dtype, row->data[0], i * row->strides[0]).integer == 0;
    }
}

static bool is_or_holds_zero(const hst_value *integers) {
    const struct array *array = unbox_array(integers);
    if (!array) {
        return unbox_int(integers) == 0;
    }
    struct zero_search search = {array->dtype, false};
    walk_rows(1, &array, 1, search_row, &search);
    return search.found;
}

static const struct pointwise *unless_undefined(struct kernel_call *k, const hst_value *divisor,
                                                const struct pointwise *division) {
    if (!dtype_is_float(k->compute) && array_count(k->results[0]) > 0 &&
        is_or_holds_zero(divisor)) {
        kernel_fail(k, HST_ERR_ARGUMENT, "integers cannot be divided by zero");
        return NULL;
    }
    return division;
}

static const struct pointwise *choose_floor_divide(struct kernel_call *k, hst_value *operands) {
    return unless_undefined(k, &operands[1], &floored_case);
}
POINTWISE_CHOICE(floor_divide);

static const struct pointwise *choose_remainder(struct kernel_call *k, hst_value *operands) {
    return unless_undefined(k, &operands[1], &modulo_case);
}
POINTWISE_CHOICE(remainder);

static const struct pointwise *choose_div_rounded(struct kernel_call *k, hst_value *operands) {
    const char *mode = unbox_text(&operands[2]);
    if (!mode) {
        return &cpu_div;
    }
    return unless_undefined(k, &operands[1],
                            strcmp(mode, "floor") == 0 ? &floored_case : &truncated_case);
}
POINTWISE_CHOICE(div_rounded);
