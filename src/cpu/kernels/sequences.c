/* arange, linspace and eye. Each element is computed from its index in 64 bits and rounded once. */
#include "cpu/kernels/pointwise.h"
#include "cpu/parallel.h"
#include "generated/cpu_kernels.h"

struct sequence {
    const struct array *result;
    hst_scalar start, end, step;
};

static void arange_range(void *job, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct sequence *sequence = job;
    hst_scalar start = sequence->start;
    hst_scalar step = sequence->step;
    bool is_whole = start.kind != HST_KIND_FLOAT && step.kind != HST_KIND_FLOAT;
    for (int64_t i = begin; i < end; i++) {
        hst_scalar value = is_whole
                               ? hst_int(wrapping_add(start.integer, wrapping_mul(i, step.integer)))
                               : hst_float(scalar_to_f64(start) + (double)i * scalar_to_f64(step));
        element_store(sequence->result->dtype, sequence->result->data, i, value);
    }
}

void cpu_arange_from(struct kernel_call *k, hst_scalar start, hst_scalar end, hst_scalar step,
                     hst_dtype dtype, hst_device device, const struct array *result) {
    (void)dtype;
    (void)device;
    parallel_for(k->threads, result->sizes[0], 1, arange_range,
                 &(struct sequence){result, start, end, step});
}

/* The second half counts back from the end, so that both ends are exact. */
static void linspace_range(void *job, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct sequence *sequence = job;
    int64_t last = sequence->result->sizes[0] - 1;
    double step = sequence->step.real;
    for (int64_t i = begin; i < end; i++) {
        double value = i <= last / 2 ? scalar_to_f64(sequence->start) + (double)i * step
                                     : scalar_to_f64(sequence->end) - (double)(last - i) * step;
        element_store_f64(sequence->result->dtype, sequence->result->data, i, value);
    }
}

void cpu_linspace(struct kernel_call *k, hst_scalar start, hst_scalar end, int64_t steps,
                  hst_dtype dtype, hst_device device, const struct array *result) {
    (void)dtype;
    (void)device;
    double step = (scalar_to_f64(end) - scalar_to_f64(start)) / (double)max_i64(steps - 1, 1);
    parallel_for(k->threads, steps, 1, linspace_range,
                 &(struct sequence){result, start, end, hst_float(step)});
}

void cpu_eye(struct kernel_call *k, int64_t n, hst_scalar m, hst_dtype dtype, hst_device device,
             const struct array *result) {
    (void)m;
    (void)dtype;
    (void)device;
    int64_t columns = result->sizes[1];
    cpu_fill(k, result, hst_int(0));
    for (int64_t i = 0; i < min_i64(n, columns); i++) {
        element_store(result->dtype, result->data, i * columns + i, hst_int(1));
    }
}
