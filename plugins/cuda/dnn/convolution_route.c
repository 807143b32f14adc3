/* cuDNN's tuned engines take channels-last arrays of one type, and a bias only going forward. A
 * 16-bit convolution that needs more, such as the gradient of an f32 weight, is widened to f32.
 * TF32 holds every f16 and bf16 value exactly, so that still runs on tensor cores with nothing
 * lost. */
#include "../properties.h"
#include "plans.h"
#include "routes.h"

#include <string.h>

enum {
    LEAST_PRODUCTS = 1 << 16 /* below this, one plain launch beats the copies and the planning */
};

/* `model`, dense and channels-last in `dtype`: its own memory if it lies so, and else scratch. */
static hst_array channels_last(struct cuda_call *k, const hst_array *model, int64_t dtype) {
    const int64_t *sizes = model->sizes;
    hst_array dense = *model;
    dense.dtype = dtype;
    memcpy(dense.strides,
           (const int64_t[]){sizes[1] * sizes[2] * sizes[3], 1, sizes[1] * sizes[3], sizes[1]},
           GRAPH_RANK * sizeof(int64_t));
    bool lies_so = model->dtype == dtype && (uintptr_t)model->data % GRAPH_ALIGNMENT == 0;
    for (int dim = 0; dim < GRAPH_RANK; dim++) {
        lies_so = lies_so && (sizes[dim] == 1 || model->strides[dim] == dense.strides[dim]);
    }
    if (!lies_so) {
        dense.data = cuda_scratch(k, element_count(model), element_bytes(dtype));
    }
    return dense;
}

static hst_array operand_in(struct cuda_call *k, const hst_array *given, int64_t dtype) {
    hst_array dense = channels_last(k, given, dtype);
    if (dense.data != given->data) {
        cuda_copy(k, &dense, given);
    }
    if (given->dtype == HST_F32 && dtype != HST_F32) {
        cuda_count(COUNTER_OPERAND_CASTS);
    }
    return dense;
}

static struct convolution with_operands_in(struct cuda_call *k, struct convolution v,
                                           int64_t dtype) {
    for (enum convolution_part part = 0; part < CONVOLUTION_PARTS; part++) {
        if (part != v.unknown) {
            v.arrays[part] = operand_in(k, &v.arrays[part], dtype);
        }
    }
    return v;
}

/* The operands are ready in `dtype`. In 16 bits the graph adds the bias, before it rounds. */
static bool run_in(struct cuda_call *k, struct convolution v, int64_t dtype) {
    const hst_array result = v.arrays[v.unknown];
    const hst_array bias = v.bias;
    const hst_array *sums = &v.arrays[v.unknown];
    v.arrays[v.unknown] = channels_last(k, &result, dtype);
    if (dtype == HST_F32) {
        v.bias.rank = 0;
    } else if (bias.rank > 0) {
        hst_array pixel = {bias.data, bias.dtype, GRAPH_RANK, {1, bias.sizes[0], 1, 1}, {0, 1}};
        v.bias.data = operand_in(k, &pixel, dtype).data;
        v.bias.dtype = dtype;
    }
    struct graph graph = {0};
    if (!convolution_graph(&graph, &v, k->compute != HST_F32) || !dnn_run(k, &graph)) {
        return false;
    }
    if (bias.rank > v.bias.rank) {
        cuda_add_bias(k, &result, sums, &bias);
    } else if (sums->data != result.data) {
        cuda_copy(k, &result, sums);
    }
    return true;
}

bool dnn_convolve(struct cuda_call *k, const struct convolution *v) {
    const hst_array *output = &v->arrays[CONVOLUTION_OUTPUT];
    double products = (double)element_count(&v->arrays[CONVOLUTION_WEIGHT]) *
                      (double)(output->sizes[0] * output->sizes[2] * output->sizes[3]);
    if (!cuda_option(OPTION_USE_CUDNN) || k->compute == HST_F64 || products < LEAST_PRODUCTS) {
        return false;
    }
    struct convolution rounded = with_operands_in(k, *v, k->compute);
    bool has_tuned_engines = k->compute != HST_F32 && v->arrays[v->unknown].dtype == k->compute &&
                             (v->bias.rank == 0 || v->unknown == CONVOLUTION_OUTPUT);
    return (has_tuned_engines && run_in(k, rounded, k->compute)) ||
           run_in(k, with_operands_in(k, rounded, HST_F32), HST_F32);
}
