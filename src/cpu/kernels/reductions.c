/* Sums, products, extremes, moments and norms. */
#include "cpu/kernels/reduce.h"
#include "generated/cpu_kernels.h"

#include <math.h>

static void reduce_plainly(struct kernel_call *k, enum reducer reducer, const struct array *self,
                           struct ints dims, const struct array *result) {
    struct reduce_call call = reduce_call_of(self, dims, result);
    reduce_finish(k, &call, reduce(k, &call, reducer), NULL);
}

static void *means_of(struct kernel_call *k, const struct reduce_call *call) {
    return reduce_divide(call, reduce(k, call, REDUCE_SUM), reduce_term_count(call));
}

void cpu_sum(struct kernel_call *k, const struct array *self, struct ints dim, bool keepdim,
             hst_dtype dtype, const struct array *result) {
    (void)keepdim;
    (void)dtype;
    reduce_plainly(k, REDUCE_SUM, self, dim, result);
}

void cpu_mean(struct kernel_call *k, const struct array *self, struct ints dim, bool keepdim,
              hst_dtype dtype, const struct array *result) {
    (void)keepdim;
    (void)dtype;
    struct reduce_call call = reduce_call_of(self, dim, result);
    reduce_finish(k, &call, means_of(k, &call), NULL);
}

void cpu_amax(struct kernel_call *k, const struct array *self, struct ints dim, bool keepdim,
              const struct array *result) {
    (void)keepdim;
    reduce_plainly(k, REDUCE_MAX, self, dim, result);
}

void cpu_amin(struct kernel_call *k, const struct array *self, struct ints dim, bool keepdim,
              const struct array *result) {
    (void)keepdim;
    reduce_plainly(k, REDUCE_MIN, self, dim, result);
}

static void reduce_truths(struct kernel_call *k, enum reducer reducer, const struct array *self,
                          struct ints dims, const struct array *result) {
    struct reduce_call call = reduce_call_of(self, dims, result);
    call.working = dtype_is_float(self->dtype) ? call.working : HST_I64;
    reduce_finish(k, &call, reduce(k, &call, reducer), NULL);
}

void cpu_any(struct kernel_call *k, const struct array *self, struct ints dim, bool keepdim,
             const struct array *result) {
    (void)keepdim;
    reduce_truths(k, REDUCE_ANY, self, dim, result);
}

void cpu_all(struct kernel_call *k, const struct array *self, struct ints dim, bool keepdim,
             const struct array *result) {
    (void)keepdim;
    reduce_truths(k, REDUCE_ALL, self, dim, result);
}
