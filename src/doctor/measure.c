#include "doctor/measure.h"

#include "core/half.h"
#include "core/list.h"
#include "generated/op_functions.h"

#include <halfstep/halfstep.h>

/* The order does not matter here, so dense elements need no copy however they lie. */
static hst_tensor *in_memory_order(hst_ctx *c, hst_tensor *tensor) {
    struct array flat = tensor->array;
    if (array_is_contiguous(&flat) || !array_is_dense(&flat)) {
        return tensor;
    }
    flat.sizes[0] = array_count(&flat);
    flat.strides[0] = 1;
    flat.rank = 1;
    return scope_adopt(c, tensor_alias(c, "doctor", tensor->storage, &flat));
}

void count_exponents(hst_ctx *c, hst_tensor **counts, hst_tensor *tensor) {
    hst_device device = tensor_device(tensor);
    if (!*counts || tensor_device(*counts) != device) {
        hst_tensor *moved = *counts ? op_to_device(c, *counts, device)
                                    : op_zeros(c, INTS(EXPONENTS_SIZE), HST_I64, device);
        if (!moved) {
            return;
        }
        object_release(*counts);
        *counts = object_retain(moved);
    }
    op_count_exponents_(c, *counts, in_memory_order(c, tensor));
}

struct histogram histogram_read(hst_ctx *c, hst_tensor *counts) {
    struct histogram histogram = {{0}};
    if (counts) {
        hst_tensor_read(c, counts, histogram.at, EXPONENTS_SIZE, HST_I64);
    }
    return histogram;
}

struct histogram histogram_of(hst_ctx *c, hst_tensor *tensor) {
    hst_tensor *counts = NULL;
    if (context_ok(c)) {
        count_exponents(c, &counts, tensor);
    }
    struct histogram histogram = histogram_read(c, counts);
    object_release(counts);
    return histogram;
}

double histogram_largest(const struct histogram *histogram) {
    return f32_from_bits((uint32_t)histogram->at[EXPONENTS_LARGEST]);
}

static int64_t sum_of(const struct histogram *histogram, int64_t first, int64_t end) {
    int64_t sum = 0;
    for (int64_t bin = first; bin < end; bin++) {
        sum += histogram->at[bin];
    }
    return sum;
}

int64_t histogram_total(const struct histogram *histogram) {
    return sum_of(histogram, 0, BIN_COUNT);
}

int64_t histogram_non_finite(const struct histogram *histogram) {
    return sum_of(histogram, BIN_NAN, BIN_COUNT);
}

int64_t histogram_below(const struct histogram *histogram, int exponent) {
    return sum_of(histogram, 0, min_i64(exponent + EXPONENT_BIAS, BIN_ZERO));
}

/* Steps of the golden ratio fall in with no tensor's rows. */
void sample_take(hst_ctx *c, hst_tensor *tensor, struct sample *sample) {
    const struct array *array = &tensor->array;
    int64_t total = array_count(array);
    int64_t offsets[SAMPLE_SIZE];
    sample->count = min_i64(total, SAMPLE_SIZE);
    for (int64_t i = 0; i < sample->count; i++) {
        double share = (double)((uint64_t)i * 0x9E3779B97F4A7C15u >> 11) * 0x1p-53;
        int64_t index = total == sample->count ? i : (int64_t)(share * (double)total);
        offsets[i] = 0;
        for (int dim = array->rank - 1; dim >= 0; index /= array->sizes[dim--]) {
            offsets[i] += index % array->sizes[dim] * array->strides[dim];
        }
    }
    struct array flat = {array->data, array->dtype, 1, {total ? array_span(array) : 0}, {1}};
    hst_tensor *places = hst_tensor_from(c, offsets, sample->count, HST_I64, &sample->count, 1);
    hst_tensor *values =
        op_index_select(c, scope_adopt(c, tensor_alias(c, "doctor", tensor->storage, &flat)), 0,
                        op_to_device(c, places, tensor_device(tensor)));
    if (hst_tensor_read(c, values, sample->at, sample->count, HST_F32) != HST_OK) {
        sample->count = 0;
    }
}

hst_tensor *next_floats(struct tensor_walk *walk) {
    hst_tensor *tensor;
    do {
        tensor = tensor_walk_next(walk);
    } while (tensor && (!dtype_is_float(tensor->array.dtype) || array_count(&tensor->array) == 0));
    return tensor;
}

bool op_leaves_unset(const struct op *op) {
    return op == &descriptor_empty || op == &descriptor_empty_like;
}

bool call_makes_values(const hst_call *call) {
    const struct op *op = op_of_handle(call->op);
    bool is_plumbing = op->form == FORM_MUTATING && op_name_is_inner(op->name);
    return call->depth == 0 && call->phase != HST_PHASE_RECOMPUTE && !op->is_view && !is_plumbing &&
           !op_leaves_unset(op) && !(op->form == FORM_FUNCTIONAL && call_gives_input_back(call));
}

const char *call_title(const hst_call *call) {
    return call->phase != HST_PHASE_BACKWARD ? op_title(op_of_handle(call->op))
           : call->forward_op                ? call->forward_op
                                             : "accumulate";
}
