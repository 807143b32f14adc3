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

void cpu_max(struct kernel_call *k, const struct array *self, const struct array *result) {
    reduce_plainly(k, REDUCE_MAX, self, NO_INTS, result);
}

void cpu_min(struct kernel_call *k, const struct array *self, const struct array *result) {
    reduce_plainly(k, REDUCE_MIN, self, NO_INTS, result);
}

void cpu_prod(struct kernel_call *k, const struct array *self, hst_scalar dim, bool keepdim,
              hst_dtype dtype, const struct array *result) {
    (void)keepdim;
    (void)dtype;
    reduce_plainly(k, REDUCE_PRODUCT, self, optional_dim(&dim), result);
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

/* Variance */

/* Sets the centers to the means. A second pass adds what rounding took from the first, so that
 * equal elements have a variance of exactly 0. */
static bool center_on_means(struct kernel_call *k, struct reduce_call *call) {
    void *means = means_of(k, call);
    call->centers = means;
    const void *drifts = means ? means_of(k, call) : NULL;
    int64_t count = drifts ? array_count(call->result) : 0;
    for (int64_t i = 0; i < count; i++) {
        if (call->working == HST_F64) {
            ((double *)means)[i] += ((const double *)drifts)[i];
        } else {
            ((float *)means)[i] += ((const float *)drifts)[i];
        }
    }
    return drifts != NULL;
}

static double square_root(double total, double center, double power) {
    (void)center;
    (void)power;
    return sqrt(total);
}

static void reduce_variances(struct kernel_call *k, struct reduce_call call, double correction,
                             reduce_step last_step) {
    if (center_on_means(k, &call)) {
        double degrees = fmax(reduce_term_count(&call) - correction, 0);
        void *squares = reduce(k, &call, REDUCE_SUM_SQUARES);
        reduce_finish(k, &call, reduce_divide(&call, squares, degrees), last_step);
    }
}

void cpu_var(struct kernel_call *k, const struct array *self, struct ints dim, double correction,
             bool keepdim, const struct array *result) {
    (void)keepdim;
    reduce_variances(k, reduce_call_of(self, dim, result), correction, NULL);
}

void cpu_std(struct kernel_call *k, const struct array *self, struct ints dim, double correction,
             bool keepdim, const struct array *result) {
    (void)keepdim;
    reduce_variances(k, reduce_call_of(self, dim, result), correction, square_root);
}

/* Norms and logsumexp */

static double root_of_power(double total, double center, double power) {
    (void)center;
    return norm_of_total(total, power);
}

void cpu_norm(struct kernel_call *k, const struct array *self, double p, struct ints dim,
              bool keepdim, hst_dtype dtype, const struct array *result) {
    (void)keepdim;
    (void)dtype;
    struct reduce_call call = reduce_call_of(self, dim, result);
    call.power = p;
    reduce_finish(k, &call, reduce(k, &call, reducer_of_norm(p)), root_of_power);
}

static double log_above_center(double total, double center, double power) {
    (void)power;
    return log(total) + center;
}

void cpu_logsumexp(struct kernel_call *k, const struct array *self, struct ints dim, bool keepdim,
                   const struct array *result) {
    (void)keepdim;
    struct reduce_call call = reduce_call_of(self, dim, result);
    void *largest = reduce(k, &call, REDUCE_MAX);
    if (!largest) {
        return;
    }
    /* An infinite center would turn its own term into NaN. */
    for (int64_t i = 0, count = array_count(result); i < count; i++) {
        if (isinf(element_load_f64(call.working, largest, i))) {
            element_store_f64(call.working, largest, i, 0);
        }
    }
    call.centers = largest;
    reduce_finish(k, &call, reduce(k, &call, REDUCE_SUM_EXPONENTIALS), log_above_center);
}
