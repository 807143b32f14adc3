/* The kernels of the gradient scaler. */
#include "cpu/multi_tensor.h"
#include "dispatch/tallies.h"
#include "generated/cpu_kernels.h"

struct unscale_job {
    struct arrays tensors;
    double inverse_scale;
    atomic_bool found;
};

/* x * 0 is 0 for a finite x and NaN otherwise, and a sum keeps a NaN. Finiteness is judged after
 * unscaling, since a scale below 1 can make a finite gradient overflow. */
ALWAYS_INLINE void check_piece(struct unscale_job *job, int64_t index, int64_t begin, int64_t end,
                               bool writes) {
    const struct array *tensor = arrays_at(job->tensors, index);
    hst_dtype dtype = tensor->dtype;
    double poison = 0;
    if (dtype == HST_F64) {
        for (double *x = (double *)tensor->data + begin; x < (double *)tensor->data + end; x++) {
            double unscaled = *x * job->inverse_scale;
            poison += unscaled * 0;
            if (writes) {
                *x = unscaled;
            }
        }
    } else {
        vi32 bad = {0};
        for (int64_t i = begin; i < end; i += LANES) {
            vf32 unscaled =
                vf32_load_part(dtype, tensor->data, i, end - i) * (float)job->inverse_scale;
            if (writes) {
                unscaled = vf32_round_to(dtype, unscaled);
                vf32_store_part(dtype, tensor->data, i, end - i, unscaled);
            }
            bad |= unscaled * 0 != 0;
        }
        poison = vi32_any(bad);
    }
    if (poison != 0) {
        atomic_store_explicit(&job->found, true, memory_order_relaxed);
    }
}

static void find_in_piece(void *job, int64_t index, int64_t begin, int64_t end) {
    check_piece(job, index, begin, end, false);
}

static void unscale_piece(void *job, int64_t index, int64_t begin, int64_t end) {
    check_piece(job, index, begin, end, true);
}

static void check_list(struct kernel_call *k, struct arrays tensors, const struct array *scale,
                       const struct array *found, piece_task task) {
    struct unscale_job job = {tensors, scale ? 1.0 / *(const float *)scale->data : 1.0, false};
    if (multi_tensor_apply(k, tensors, task, &job) && job.found) {
        *(float *)found->data = 1;
    }
}

void cpu_find_non_finite(struct kernel_call *k, struct arrays tensors, const struct array *scale,
                         const struct array *found) {
    check_list(k, tensors, scale, found, find_in_piece);
}

void cpu_unscale(struct kernel_call *k, struct arrays tensors, const struct array *scale,
                 const struct array *found) {
    check_list(k, tensors, scale, found, unscale_piece);
}

void cpu_unscale_by_inverse(struct kernel_call *k, struct arrays self,
                            const struct array *found_inf, const struct array *inv_scale) {
    struct unscale_job job = {self, element_load_f64(inv_scale->dtype, inv_scale->data, 0), false};
    if (multi_tensor_apply(k, self, unscale_piece, &job) && job.found) {
        element_store_f64(found_inf->dtype, found_inf->data, 0, 1);
    }
}

static float number_in(const struct array *array) {
    return *(const float *)array->data;
}

void cpu_note_verdict(struct kernel_call *k, const struct array *counters,
                      const struct array *found, const struct array *bad_loss,
                      const struct array *carried_scale, const struct array *scale) {
    (void)k;
    note_verdict(counters->data, number_in(found), number_in(bad_loss), number_in(carried_scale),
                 number_in(scale));
}

void cpu_update_scale(struct kernel_call *k, const struct array *scale,
                      const struct array *counters, double growth_factor, double backoff_factor,
                      int64_t growth_interval, int64_t hysteresis, double min_scale) {
    (void)k;
    update_scale(scale->data, counters->data, growth_factor, backoff_factor, growth_interval,
                 hysteresis, min_scale);
}
