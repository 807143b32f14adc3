/* Gradient clipping, each step in one parallel region over the whole list. */
#include "cpu/kernels/reduce.h"
#include "cpu/multi_tensor.h"
#include "cpu/parallel.h"
#include "dispatch/recipes.h"
#include "generated/cpu_kernels.h"

/* Each piece leaves its total in a slot of its own, so that they can be joined in a fixed order.
 * Only a tensor's first piece begins before the end of a chunk, which makes the slots distinct. */
struct norm_job {
    struct arrays tensors;
    enum reducer reducer;
    double power;
    int64_t *first_slots; /* one for each tensor, then the count of all */
    double *slots;
};

static int64_t slot_of(int64_t begin) {
    return divide_up(begin, CHUNK_ELEMENTS);
}

static void measure_piece(void *argument, int64_t index, int64_t begin, int64_t end) {
    const struct norm_job *job = argument;
    const struct array *tensor = arrays_at(job->tensors, index);
    job->slots[job->first_slots[index] + slot_of(begin)] =
        reduce_run(job->reducer, job->power, tensor->dtype, array_at(tensor, begin), end - begin);
}

void cpu_get_total_norm(struct kernel_call *k, struct arrays tensors, double norm_type,
                        const struct array *result) {
    struct norm_job job = {tensors, reducer_of_norm(norm_type), norm_type, NULL, NULL};
    if (!(job.first_slots = kernel_scratch(k, tensors.count + 1, sizeof *job.first_slots))) {
        return;
    }
    job.first_slots[0] = 0;
    for (int64_t i = 0; i < tensors.count; i++) {
        job.first_slots[i + 1] =
            job.first_slots[i] + slot_of(array_count(arrays_at(tensors, i))) + 1;
    }
    if (!(job.slots = kernel_scratch(k, job.first_slots[tensors.count], sizeof *job.slots))) {
        return;
    }
    double identity = reduce_run(job.reducer, norm_type, HST_F64, NULL, 0);
    for (int64_t slot = 0; slot < job.first_slots[tensors.count]; slot++) {
        job.slots[slot] = identity;
    }
    if (!multi_tensor_apply(k, tensors, measure_piece, &job)) {
        return;
    }
    double total = identity;
    for (int64_t i = 0; i < tensors.count; i++) {
        double own = identity;
        for (int64_t slot = job.first_slots[i]; slot < job.first_slots[i + 1]; slot++) {
            own = reduce_join(job.reducer, own, job.slots[slot]);
        }
        /* It is the norm of the tensors' norms, so type 0 counts tensors and not elements. */
        total = reduce_join(job.reducer, total, norm_type == 0 ? own != 0 : own);
    }
    element_store_f64(result->dtype, result->data, 0,
                      tensors.count > 0 ? norm_of_total(total, norm_type) : 0);
}

struct clip_job {
    struct arrays tensors;
    double amount; /* a factor, or a limit */
};

ALWAYS_INLINE void clip_piece(const struct clip_job *job, int64_t index, int64_t begin, int64_t end,
                              bool scales) {
    hst_dtype dtype = arrays_at(job->tensors, index)->dtype;
    void *data = arrays_at(job->tensors, index)->data;
    if (dtype == HST_F64) {
        for (double *x = (double *)data + begin; x < (double *)data + end; x++) {
            if (scales) {
                *x *= job->amount;
            } else if (fabs(*x) > job->amount) {
                *x = copysign(job->amount, *x);
            }
        }
        return;
    }
    vf32 amount = vf32_splat((float)job->amount);
    for (int64_t i = begin; i < end; i += LANES) {
        vf32 x = vf32_load_part(dtype, data, i, end - i);
        vf32_store_part(dtype, data, i, end - i,
                        scales ? x * amount : vf32_min(vf32_max(x, -amount), amount));
    }
}

static void scale_piece(void *job, int64_t index, int64_t begin, int64_t end) {
    clip_piece(job, index, begin, end, true);
}

static void clamp_piece(void *job, int64_t index, int64_t begin, int64_t end) {
    clip_piece(job, index, begin, end, false);
}

void cpu_clip_tensors_with_norm(struct kernel_call *k, struct arrays tensors, double max_norm,
                                const struct array *total_norm) {
    double norm = element_load_f64(total_norm->dtype, total_norm->data, 0);
    struct clip_job job = {tensors, clipping_factor(norm, max_norm)};
    /* A NaN is applied, so that the optimizer still sees the overflow. */
    if (job.amount != 1) {
        multi_tensor_apply(k, tensors, scale_piece, &job);
    }
}

void cpu_clip_tensors_by_value(struct kernel_call *k, struct arrays tensors, double clip_value) {
    multi_tensor_apply(k, tensors, clamp_piece, &(struct clip_job){tensors, clip_value});
}
