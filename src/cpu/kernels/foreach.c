/* The fast routes of the foreach ops that are not pointwise. */
#include "dispatch/foreach.h"

#include "cpu/kernels/convert.h"
#include "cpu/kernels/reduce.h"
#include "cpu/multi_tensor.h"
#include "generated/cpu_kernels.h"

struct copy_job {
    struct arrays to, from;
};

static void copy_piece(void *argument, int64_t place, int64_t begin, int64_t end) {
    const struct copy_job *job = argument;
    const struct array *to = arrays_at(job->to, place);
    convert_run(to->dtype, array_at(to, begin), 1, to->dtype,
                array_at(arrays_at(job->from, place), begin), 1, end - begin);
}

void cpu_foreach_copy(struct kernel_call *k, const hst_value *arguments) {
    struct copy_job job = {unbox_arrays(&arguments[0]), unbox_arrays(&arguments[1])};
    multi_tensor_apply(k, job.to, copy_piece, &job);
}

struct fill_job {
    const struct op *op;
    const hst_value *arguments;
};

static void fill_piece(void *argument, int64_t place, int64_t begin, int64_t end) {
    const struct fill_job *job = argument;
    hst_value own[2] = {{0}}; /* the arguments of fill_ */
    foreach_arguments_at(job->op, job->arguments, place, own);
    const struct array *self = arrays_at(unbox_arrays(&job->arguments[0]), place);
    union element element;
    element_store(self->dtype, &element, 0, unbox_scalar(&own[1]));
    convert_run(self->dtype, array_at(self, begin), 1, self->dtype, &element, 0, end - begin);
}

void cpu_foreach_fill(struct kernel_call *k, const hst_value *arguments) {
    multi_tensor_apply(k, unbox_arrays(&arguments[0]), fill_piece,
                       &(struct fill_job){k->op, arguments});
}

/* To give the bits of norm, each tensor is folded in the runs of ROW_PIECE that reduce() takes. */
struct norm_job {
    struct arrays tensors;
    double power;
    hst_dtype working;
    int64_t *first_totals; /* one for each tensor, then the count of all */
    void *totals;
};

/* A run goes to the piece in which it begins. */
static void measure_piece(void *argument, int64_t place, int64_t begin, int64_t end) {
    const struct norm_job *job = argument;
    const struct array *tensor = arrays_at(job->tensors, place);
    for (int64_t at = round_up(begin, ROW_PIECE); at < end; at += ROW_PIECE) {
        double total =
            reduce_run(reducer_of_norm(job->power), job->power, tensor->dtype, array_at(tensor, at),
                       min_i64(ROW_PIECE, array_count(tensor) - at));
        element_store_f64(job->working, job->totals, job->first_totals[place] + at / ROW_PIECE,
                          total);
    }
}

void cpu_foreach_norm(struct kernel_call *k, const hst_value *arguments) {
    struct arrays results = foreach_results(k->op, arguments);
    struct norm_job job = {.tensors = unbox_arrays(&arguments[0]),
                           .power = unbox_float(&arguments[1]),
                           .working = dtype_promote(k->compute, HST_F32)};
    if (!(job.first_totals = kernel_scratch(k, results.count + 1, sizeof *job.first_totals))) {
        return;
    }
    job.first_totals[0] = 0;
    for (int64_t i = 0; i < results.count; i++) {
        job.first_totals[i + 1] =
            job.first_totals[i] + divide_up(array_count(arrays_at(job.tensors, i)), ROW_PIECE);
    }
    job.totals = kernel_scratch(k, job.first_totals[results.count], dtype_size(job.working));
    if (!job.totals || !multi_tensor_apply(k, job.tensors, measure_piece, &job)) {
        return;
    }
    for (int64_t i = 0; i < results.count; i++) {
        double total =
            reduce_pieces(reducer_of_norm(job.power), job.working,
                          (char *)job.totals + job.first_totals[i] * dtype_size(job.working),
                          job.first_totals[i + 1] - job.first_totals[i]);
        element_store_f64(k->compute, arrays_at(results, i)->data, 0,
                          dtype_round(job.working, norm_of_total(total, job.power)));
    }
}
