/* The driver of reductions. It turns each element into a term, and folds the terms that differ only
 * in the reduced dimensions into one total. */
#ifndef CPU_KERNELS_REDUCE_H
#define CPU_KERNELS_REDUCE_H

#include "cpu/simd/simd.h"
#include "dispatch/kernel.h"

#include <math.h>

#define reduce ISA_NAME(reduce)
#define reduce_divide ISA_NAME(reduce_divide)
#define reduce_finish ISA_NAME(reduce_finish)
#define reduce_join ISA_NAME(reduce_join)
#define reduce_pieces ISA_NAME(reduce_pieces)
#define reduce_run ISA_NAME(reduce_run)

/* One pass folds this many elements that lie side by side. */
enum {
    ROW_PIECE = 4096
};

/* x is an element less its center. Only the first six have a meaning for integers. */
enum reducer {
    REDUCE_SUM,
    REDUCE_PRODUCT,
    REDUCE_MAX,
    REDUCE_MIN,
    REDUCE_ANY,
    REDUCE_ALL,
    REDUCE_COUNT_NONZERO,
    REDUCE_MAX_MAGNITUDE,
    REDUCE_MIN_MAGNITUDE,
    REDUCE_SUM_MAGNITUDES,
    REDUCE_SUM_SQUARES,
    REDUCE_SUM_POWERS, /* |x| ^ power */
    REDUCE_SUM_EXPONENTIALS,
};

struct reduce_call {
    const struct array *self; /* contiguous */
    struct ints dims;         /* an absent or empty list names all */
    const struct array *result;
    hst_dtype working;   /* of totals and centers: f32, f64 or i64 */
    const void *centers; /* one for each total, or NULL for zeros */
    double power;
};

/* Chooses the working type from the input's and the result's. */
static inline struct reduce_call reduce_call_of(const struct array *self, struct ints dims,
                                                const struct array *result) {
    struct reduce_call call = {.self = self, .dims = dims, .result = result, .working = HST_F64};
    if (dtype_class_of(result->dtype) == CLASS_INTEGER) {
        call.working = HST_I64;
    } else if (dtype_fits_f32(self->dtype) && result->dtype != HST_F64) {
        call.working = HST_F32;
    }
    return call;
}

/* How many terms make one total. */
static inline double reduce_term_count(const struct reduce_call *call) {
    return (double)array_count(call->self) / (double)max_i64(array_count(call->result), 1);
}

/* One total for each element of the result, in scratch memory; NULL if that ran out. */
void *reduce(struct kernel_call *k, const struct reduce_call *call, enum reducer reducer);

/* These two pass a NULL on. */

/* Divides totals of a floating type in place, and returns them. */
void *reduce_divide(const struct reduce_call *call, void *totals, double divisor);

/* Writes the result: each total as it is, or through `last_step` if that is given. */
typedef double (*reduce_step)(double total, double center, double power);
void reduce_finish(struct kernel_call *k, const struct reduce_call *call, void *totals,
                   reduce_step last_step);

/* For callers that cut up the work themselves: the total of `count` neighbouring elements of a
 * floating type, on the calling thread, and the total of two such totals. */
double reduce_run(enum reducer reducer, double power, hst_dtype dtype, const void *first,
                  int64_t count);
double reduce_join(enum reducer reducer, double a, double b);

/* Joins the totals of a run's pieces of ROW_PIECE elements in the order that reduce() does, and so
 * to the same bits. They are f32 or f64, and are overwritten. */
double reduce_pieces(enum reducer reducer, hst_dtype working, void *totals, int64_t count);

/* A p-norm is norm_of_total() of the total of reducer_of_norm(). */

static inline enum reducer reducer_of_norm(double p) {
    if (isinf(p)) {
        return p > 0 ? REDUCE_MAX_MAGNITUDE : REDUCE_MIN_MAGNITUDE;
    }
    if (p == 0 || p == 1) {
        return p == 0 ? REDUCE_COUNT_NONZERO : REDUCE_SUM_MAGNITUDES;
    }
    return p == 2 ? REDUCE_SUM_SQUARES : REDUCE_SUM_POWERS;
}

static inline double norm_of_total(double total, double p) {
    if (p == 0 || p == 1 || isinf(p)) {
        return total;
    }
    return p == 2 ? sqrt(total) : pow(total, 1 / p);
}

#endif
