#include "cpu/kernels/pointwise.h"

#include "cpu/kernels/convert.h"
#include "cpu/multi_tensor.h"
#include "cpu/parallel.h"
#include "cpu/walk.h"
#include "dispatch/foreach.h"

#include <math.h>

/* What a formula cannot reach directly goes through buffers of this many elements. */
enum {
    STAGE_ELEMENTS = 256
};

union stage {
    float f32[STAGE_ELEMENTS];
    double f64[STAGE_ELEMENTS];
    int64_t i64[STAGE_ELEMENTS];
};

struct pointwise_job {
    void (*formula)(const struct stretch *stretch);
    hst_dtype working; /* f32, f64 or i64 */
    /* A comparison rounds its operands to their common type first, so f16 0.1 equals 0.1. */
    hst_dtype rounded_to;
    int arity;
    /* The result, then the operands. One that is a number has no array. */
    const struct array *arrays[1 + POINTWISE_MAX_OPERANDS];
    hst_dtype dtypes[1 + POINTWISE_MAX_OPERANDS];
    union element numbers[1 + POINTWISE_MAX_OPERANDS];
};

static bool is_direct(const struct pointwise_job *job, const struct row *row, int index) {
    hst_dtype dtype = job->dtypes[index];
    if (row->strides[index] != 1) {
        return false;
    }
    if (job->rounded_to != HST_DTYPE_NONE) {
        return dtype == job->rounded_to;
    }
    return job->working == HST_F32 ? dtype_fits_f32(dtype) : dtype == job->working;
}

static void *element_of(const struct pointwise_job *job, const struct row *row, int index,
                        int64_t at) {
    return (char *)row->data[index] + at * row->strides[index] * dtype_size(job->dtypes[index]);
}

/* Copies `count` elements of an operand, and pads them to whole vectors if the formula takes those.
 * A broadcast one is read at its start alone, so one vector of it is enough. */
static void stage_operand(const struct pointwise_job *job, hst_dtype stage_dtype,
                          union stage *stage, hst_dtype dtype, const void *from, int64_t stride,
                          int64_t count) {
    if (job->working != HST_F32) {
        convert_run(stage_dtype, stage, 1, dtype, from, stride, stride == 0 ? 1 : count);
    } else if (dtype_fits_f32(dtype) && stride == 0) {
        vf32_store_as(stage_dtype, stage, 0, vf32_splat(f32_load_as(dtype, from, 0)));
    } else if (dtype_fits_f32(dtype) && count < LANES) {
        vf32_store_as(stage_dtype, stage, 0, vf32_load_strided(dtype, from, 0, stride, count));
    } else {
        vf32_store_as(stage_dtype, stage, 0, vf32_splat(0));
        convert_run(stage_dtype, stage, 1, dtype, from, stride, stride == 0 ? LANES : count);
    }
}

/* Runs the formula on `count` elements of the row. They are whole vectors unless `staged`, which
 * is for the less than one that ends a row, and reads nothing in place. */
static void run_stretch(const struct pointwise_job *job, const struct row *row, int64_t at,
                        int64_t count, bool staged) {
    union stage stages[1 + POINTWISE_MAX_OPERANDS];
    hst_dtype stage_dtype = job->rounded_to != HST_DTYPE_NONE ? job->rounded_to : job->working;
    int64_t step = job->working == HST_F32 ? LANES : 1;
    struct stretch stretch;
    stretch.count = (count + step - 1) & -step;

    for (int j = 0; j < job->arity; j++) {
        int index = 1 + j;
        bool is_broadcast = row->strides[index] == 0;
        stretch.operands[j] = element_of(job, row, index, at);
        stretch.dtypes[j] = job->dtypes[index];
        stretch.index_masks[j] = is_broadcast ? 0 : -1;
        if (staged || !is_direct(job, row, index)) {
            stage_operand(job, stage_dtype, &stages[index], stretch.dtypes[j], stretch.operands[j],
                          row->strides[index], count);
            stretch.operands[j] = &stages[index];
            stretch.dtypes[j] = stage_dtype;
        }
    }

    bool writes_directly = !staged && is_direct(job, row, 0);
    void *result = element_of(job, row, 0, at);
    stretch.result = writes_directly ? result : &stages[0];
    stretch.result_dtype = writes_directly ? job->dtypes[0] : job->working;
    job->formula(&stretch);
    if (staged && is_direct(job, row, 0)) {
        vf32_store_part(job->dtypes[0], result, 0, count, vf32_load(stages[0].f32));
    } else if (!writes_directly) {
        convert_run(job->dtypes[0], result, row->strides[0], job->working, &stages[0], 1, count);
    }
}

static bool needs_stages(const struct pointwise_job *job, const struct row *row) {
    for (int index = 1; index <= job->arity; index++) {
        if (row->strides[index] != 0 && !is_direct(job, row, index)) {
            return true;
        }
    }
    return !is_direct(job, row, 0);
}

static void run_row(void *argument, const struct row *row) {
    const struct pointwise_job *job = argument;
    int64_t whole = job->working == HST_F32 ? row->count & -LANES : row->count;
    int64_t step = whole > 0 && needs_stages(job, row) ? STAGE_ELEMENTS : whole;
    for (int64_t at = 0; at < whole; at += step) {
        run_stretch(job, row, at, min_i64(step, whole - at), false);
    }
    if (whole < row->count) {
        run_stretch(job, row, whole, row->count - whole, true);
    }
}

static bool prepare_job(struct pointwise_job *job, struct kernel_call *k,
                        const hst_value *arguments, const struct pointwise *op) {
    hst_value operands[OP_MAX_ARGUMENTS];
    if (op->choose) {
        arguments = memcpy(operands, arguments, k->op->input_count * sizeof *operands);
        op = op->choose(k, operands);
    }
    if (!op) {
        return false;
    }
    job->formula = op->i64;
    job->working = HST_I64;
    if (dtype_is_float(k->compute)) {
        job->formula = k->compute == HST_F64 ? op->f64 : op->f32;
        job->working = k->compute == HST_F64 ? HST_F64 : HST_F32;
    }
    if (!job->formula) {
        kernel_fail(k, HST_ERR_TYPE, "it is not defined for %s", hst_dtype_name(k->compute));
        return false;
    }
    job->rounded_to = dtype_is_low(k->compute) && op->rounds_operands ? k->compute : HST_DTYPE_NONE;
    job->arity = op->arity;
    job->arrays[0] = k->results[0];
    job->dtypes[0] = k->results[0]->dtype;
    for (int index = 1; index <= op->arity; index++) {
        const hst_value *operand = &arguments[index - 1];
        const struct array *array = job->arrays[index] = unbox_array(operand);
        job->dtypes[index] = array ? array->dtype : job->working;
        if (!array) {
            bool is_absent = operand->kind == HST_KIND_NONE;
            element_store(job->working, &job->numbers[index], 0,
                          is_absent ? hst_float(NAN) : unbox_scalar(operand));
        }
    }
    return true;
}

/* For tensors that are dense and laid out alike, so that any range of them is one row. */
static void run_range(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    struct pointwise_job *job = argument;
    struct row row = {.count = end - begin};
    for (int index = 0; index <= job->arity; index++) {
        const struct array *array = job->arrays[index];
        row.strides[index] = index == 0 || (array && array->rank > 0);
        row.data[index] =
            array ? array_at(array, begin * row.strides[index]) : (void *)&job->numbers[index];
    }
    run_row(job, &row);
}

static bool is_one_row(const struct pointwise_job *job) {
    for (int index = 1; index <= job->arity; index++) {
        const struct array *array = job->arrays[index];
        if (array && array->rank > 0 && !array_same_layout(array, job->arrays[0])) {
            return false;
        }
    }
    return array_is_contiguous(job->arrays[0]);
}

void pointwise_run(struct kernel_call *k, const hst_value *arguments, const struct pointwise *op) {
    struct pointwise_job job;
    if (!prepare_job(&job, k, arguments, op)) {
        return;
    }
    if (is_one_row(&job)) {
        parallel_for(k->threads, array_count(job.arrays[0]), 1, run_range, &job);
        return;
    }
    struct array number_arrays[1 + POINTWISE_MAX_OPERANDS];
    for (int index = 1; index <= job.arity; index++) {
        if (!job.arrays[index]) {
            number_arrays[index].data = &job.numbers[index];
            number_arrays[index].dtype = job.working;
            number_arrays[index].rank = 0;
            job.arrays[index] = &number_arrays[index];
        }
    }
    walk_rows(k->threads, job.arrays, 1 + job.arity, run_row, &job);
}

static void run_piece(void *jobs, int64_t place, int64_t begin, int64_t end) {
    run_range((struct pointwise_job *)jobs + place, begin, end, 0);
}

void pointwise_run_foreach(struct kernel_call *k, const hst_value *arguments,
                           const struct pointwise *op) {
    struct arrays results = foreach_results(k->op, arguments);
    struct pointwise_job *jobs = kernel_scratch(k, results.count, sizeof *jobs);
    if (!jobs) {
        return;
    }
    struct kernel_call element = {
        .op = k->op->element, .compute = k->compute, .threads = k->threads, .error = k->error};
    hst_value own[OP_MAX_ARGUMENTS] = {{0}};
    for (int64_t place = 0; place < results.count; place++) {
        foreach_arguments_at(k->op, arguments, place, own);
        element.results[0] = arrays_at(results, place);
        if (!prepare_job(&jobs[place], &element, own, op)) {
            foreach_name_place(k->error, k->op, place);
            return;
        }
    }
    multi_tensor_apply(k, results, run_piece, jobs);
}
