/* The fused optimizer step, and its schedule. */
#include "cpu/multi_tensor.h"
#include "dispatch/conventions.h"
#include "generated/cpu_kernels.h"

#include <float.h>
#include <math.h>

/* The moments of a weight whose gradient stays zero decay into subnormal numbers, on which
 * processors are a hundred times slower. Long before, they have stopped moving the weight. */
#define NEGLIGIBLE_MOMENT 0x1p-100f

/* Adam's corrections for the zeros that the moments start from. */
struct correction {
    double step_size;
    double inverse_root;
};

struct adamw_job {
    struct arrays parameters, gradients, masters, exp_avgs, exp_avg_sqs;
    const struct correction *corrections; /* one per parameter */
    double inverse_scale, decay, beta1, beta2, eps;
};

static void adamw_f64(const struct adamw_job *job, int64_t index, int64_t begin, int64_t end) {
    const double *gradient = arrays_at(job->gradients, index)->data;
    double *master = arrays_at(job->masters, index)->data;
    double *parameter = arrays_at(job->parameters, index)->data;
    double *m = arrays_at(job->exp_avgs, index)->data;
    double *v = arrays_at(job->exp_avg_sqs, index)->data;
    struct correction correction = job->corrections[index];
    for (int64_t i = begin; i < end; i++) {
        double g = gradient[i] * job->inverse_scale;
        m[i] += (1 - job->beta1) * (g - m[i]);
        v[i] = job->beta2 * v[i] + (1 - job->beta2) * g * g;
        double denominator = sqrt(v[i]) * correction.inverse_root + job->eps;
        master[i] = master[i] * job->decay - correction.step_size * m[i] / denominator;
        parameter[i] = master[i];
    }
}

static void adamw_f32(const struct adamw_job *job, int64_t index, int64_t begin, int64_t end) {
    const struct array gradient = *arrays_at(job->gradients, index);
    const struct array parameter = *arrays_at(job->parameters, index);
    float *master = arrays_at(job->masters, index)->data;
    float *exp_avg = arrays_at(job->exp_avgs, index)->data;
    float *exp_avg_sq = arrays_at(job->exp_avg_sqs, index)->data;
    const vf32 zero = vf32_splat(0);
    const float inverse_scale = (float)job->inverse_scale;
    const float rate1 = (float)(1 - job->beta1);
    const float rate2 = (float)(1 - job->beta2);
    const float beta2 = (float)job->beta2;
    const float eps = (float)job->eps;
    const float decay = (float)job->decay;
    const float step_size = (float)job->corrections[index].step_size;
    const float inverse_root = (float)job->corrections[index].inverse_root;

    for (int64_t i = begin; i < end; i += LANES) {
        int64_t left = end - i;
        vf32 g = vf32_load_part(gradient.dtype, gradient.data, i, left) * inverse_scale;
        vf32 m = vf32_load_part(HST_F32, exp_avg, i, left);
        vf32 v = vf32_load_part(HST_F32, exp_avg_sq, i, left);
        vf32 weight = vf32_load_part(HST_F32, master, i, left);

        m += rate1 * (g - m);
        v = beta2 * v + rate2 * g * g;
        m = vf32_select(vf32_abs(m) < NEGLIGIBLE_MOMENT, zero, m);
        v = vf32_select((v < FLT_MIN) & (m == 0), zero, v);
        weight = weight * decay - step_size * m / (vf32_sqrt(v) * inverse_root + eps);

        vf32_store_part(HST_F32, exp_avg, i, left, m);
        vf32_store_part(HST_F32, exp_avg_sq, i, left, v);
        vf32_store_part(HST_F32, master, i, left, weight);
        if (parameter.data != master) {
            vf32_store_part(parameter.dtype, parameter.data, i, left, weight);
        }
    }
}

static void adamw_piece(void *argument, int64_t index, int64_t begin, int64_t end) {
    const struct adamw_job *job = argument;
    (arrays_at(job->parameters, index)->dtype == HST_F64 ? adamw_f64 : adamw_f32)(job, index, begin,
                                                                                  end);
}

void cpu_fused_adamw(struct kernel_call *k, struct arrays parameters, struct arrays gradients,
                     struct arrays masters, struct arrays exp_avgs, struct arrays exp_avg_sqs,
                     struct arrays steps, const struct array *rate_factor,
                     const struct array *scale, const struct array *found, double lr, double beta1,
                     double beta2, double eps, double weight_decay) {
    struct correction *corrections = kernel_scratch(k, parameters.count, sizeof *corrections);
    if (!corrections || *(const float *)found->data != 0) {
        return;
    }
    lr *= *(const double *)rate_factor->data;
    for (int64_t i = 0; i < parameters.count; i++) {
        double step = (double)*(const int64_t *)arrays_at(steps, i)->data + 1;
        corrections[i] =
            (struct correction){lr / (1 - pow(beta1, step)), 1 / sqrt(1 - pow(beta2, step))};
    }
    struct adamw_job job = {
        parameters,
        gradients,
        masters,
        exp_avgs,
        exp_avg_sqs,
        corrections,
        .inverse_scale = scale ? 1.0 / *(const float *)scale->data : 1.0,
        .decay = 1 - lr * weight_decay,
        .beta1 = beta1,
        .beta2 = beta2,
        .eps = eps,
    };
    if (multi_tensor_apply(k, parameters, adamw_piece, &job)) {
        for (int64_t i = 0; i < parameters.count; i++) {
            ++*(int64_t *)arrays_at(steps, i)->data;
        }
    }
}

void cpu_advance_schedule(struct kernel_call *k, const struct array *counters,
                          const struct array *rate_factor, const struct array *found,
                          int64_t warmup_steps, int64_t total_steps, double final_factor) {
    (void)k;
    int64_t *count = counters->data;
    if (found) {
        count[*(const float *)found->data != 0 ? STEPS_SKIPPED : STEPS_APPLIED]++;
    }
    int64_t step = count[STEPS_APPLIED];
    double factor = 1;
    if (step < warmup_steps) {
        factor = (double)(step + 1) / (double)warmup_steps;
    } else if (total_steps > 0 && step >= total_steps) {
        factor = final_factor;
    } else if (total_steps > 0) {
        double progress = (double)(step - warmup_steps) / (double)(total_steps - warmup_steps);
        factor = final_factor + (1 - final_factor) * (1 + cos(M_PI * progress)) / 2;
    }
    *(double *)rate_factor->data = factor;
}
