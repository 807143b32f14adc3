#include "descriptors.h"

#include <stdlib.h>

typedef cudnnBackendDescriptor_t descriptor;

/* Each of these works on the newest descriptor. */

static descriptor begin(struct descriptors *d, cudnnBackendDescriptorType_t type) {
    if (d->status == CUDNN_STATUS_SUCCESS && d->count == d->capacity) {
        descriptor *grown =
            (descriptor *)realloc((void *)d->at, (2 * d->count + 1) * sizeof *grown);
        d->at = grown ? grown : d->at;
        d->capacity = grown ? 2 * d->count + 1 : d->capacity;
        d->status = grown ? d->status : CUDNN_STATUS_INTERNAL_ERROR_HOST_ALLOCATION_FAILED;
    }
    if (d->status == CUDNN_STATUS_SUCCESS) {
        d->status = cudnnBackendCreateDescriptor(type, &d->at[d->count]);
    }
    return d->status == CUDNN_STATUS_SUCCESS ? d->at[d->count++] : NULL;
}

static void set_all(struct descriptors *d, cudnnBackendAttributeName_t name,
                    cudnnBackendAttributeType_t type, int64_t count, const void *values) {
    if (d->status == CUDNN_STATUS_SUCCESS) {
        d->status = cudnnBackendSetAttribute(d->at[d->count - 1], name, type, count, values);
    }
}

#define SET(d, name, type, c_type, value) \
    set_all(d, name, CUDNN_TYPE_##type, 1, (const void *)&(c_type){value})

static void attach(struct descriptors *d, cudnnBackendAttributeName_t name, descriptor other) {
    SET(d, name, BACKEND_DESCRIPTOR, descriptor, other);
}

static descriptor finish(struct descriptors *d) {
    if (d->status == CUDNN_STATUS_SUCCESS) {
        d->status = cudnnBackendFinalize(d->at[d->count - 1]);
    }
    return d->status == CUDNN_STATUS_SUCCESS ? d->at[d->count - 1] : NULL;
}

/* Returns how many values there are. */
static int64_t get(struct descriptors *d, descriptor from, cudnnBackendAttributeName_t name,
                   cudnnBackendAttributeType_t type, int64_t room, void *values) {
    int64_t count = 0;
    if (d->status == CUDNN_STATUS_SUCCESS) {
        d->status = cudnnBackendGetAttribute(from, name, type, room, &count, values);
    }
    return d->status == CUDNN_STATUS_SUCCESS ? count : 0;
}

static void keep_first(struct descriptors *d, int count) {
    while (d->count > count) {
        cudnnBackendDestroyDescriptor(d->at[--d->count]);
    }
}

static void free_descriptors(struct descriptors *d) {
    keep_first(d, 0);
    free((void *)d->at);
}

/* The graph */

static int64_t identifier_of(int place) {
    return place + 1;
}

static descriptor describe_tensor(struct descriptors *d, const struct graph_form *form, int place) {
    const struct graph_tensor *tensor = &form->tensors[place];
    begin(d, CUDNN_BACKEND_TENSOR_DESCRIPTOR);
    SET(d, CUDNN_ATTR_TENSOR_UNIQUE_ID, INT64, int64_t, identifier_of(place));
    SET(d, CUDNN_ATTR_TENSOR_DATA_TYPE, DATA_TYPE, cudnnDataType_t, tensor->type);
    set_all(d, CUDNN_ATTR_TENSOR_DIMENSIONS, CUDNN_TYPE_INT64, GRAPH_RANK, tensor->sizes);
    set_all(d, CUDNN_ATTR_TENSOR_STRIDES, CUDNN_TYPE_INT64, GRAPH_RANK, tensor->strides);
    SET(d, CUDNN_ATTR_TENSOR_BYTE_ALIGNMENT, INT64, int64_t, GRAPH_ALIGNMENT);
    SET(d, CUDNN_ATTR_TENSOR_IS_VIRTUAL, BOOLEAN, bool, tensor->residence == VIRTUAL);
    SET(d, CUDNN_ATTR_TENSOR_IS_BY_VALUE, BOOLEAN, bool, tensor->residence == BY_VALUE);
    if (tensor->residence == IN_ACCUMULATOR) {
        SET(d, CUDNN_ATTR_TENSOR_REORDERING_MODE, TENSOR_REORDERING_MODE,
            cudnnBackendTensorReordering_t, CUDNN_TENSOR_REORDERING_F16x16);
    }
    return finish(d);
}

/* The descriptor of a node's arithmetic. A reshape has none. */
static descriptor describe_method(struct descriptors *d, const struct graph_form *form,
                                  const struct graph_node *node) {
    cudnnDataType_t precision = CUDNN_DATA_FLOAT;
    cudnnDataType_t result = form->tensors[node->output].type;
    if (result == CUDNN_DATA_INT32 || result == CUDNN_DATA_BOOLEAN) {
        precision = result;
    }
    switch (node->kind) {
    case NODE_RESHAPE:
        return NULL;
    case NODE_POINTWISE:
        begin(d, CUDNN_BACKEND_POINTWISE_DESCRIPTOR);
        SET(d, CUDNN_ATTR_POINTWISE_MODE, POINTWISE_MODE, cudnnPointwiseMode_t, node->mode);
        SET(d, CUDNN_ATTR_POINTWISE_MATH_PREC, DATA_TYPE, cudnnDataType_t, precision);
        if (node->mode == CUDNN_POINTWISE_GEN_INDEX) {
            SET(d, CUDNN_ATTR_POINTWISE_AXIS, INT64, int64_t, node->axis);
        }
        break;
    case NODE_REDUCTION:
        begin(d, CUDNN_BACKEND_REDUCTION_DESCRIPTOR);
        SET(d, CUDNN_ATTR_REDUCTION_OPERATOR, REDUCTION_OPERATOR_TYPE, cudnnReduceTensorOp_t,
            node->mode);
        SET(d, CUDNN_ATTR_REDUCTION_COMP_TYPE, DATA_TYPE, cudnnDataType_t, precision);
        break;
    case NODE_MATMUL:
        begin(d, CUDNN_BACKEND_MATMUL_DESCRIPTOR);
        SET(d, CUDNN_ATTR_MATMUL_COMP_TYPE, DATA_TYPE, cudnnDataType_t, precision);
        break;
    default:
        begin(d, CUDNN_BACKEND_CONVOLUTION_DESCRIPTOR);
        SET(d, CUDNN_ATTR_CONVOLUTION_COMP_TYPE, DATA_TYPE, cudnnDataType_t, precision);
        SET(d, CUDNN_ATTR_CONVOLUTION_CONV_MODE, CONVOLUTION_MODE, cudnnConvolutionMode_t,
            CUDNN_CROSS_CORRELATION);
        SET(d, CUDNN_ATTR_CONVOLUTION_SPATIAL_DIMS, INT64, int64_t, 2);
        set_all(d, CUDNN_ATTR_CONVOLUTION_FILTER_STRIDES, CUDNN_TYPE_INT64, 2, form->stride);
        set_all(d, CUDNN_ATTR_CONVOLUTION_DILATIONS, CUDNN_TYPE_INT64, 2, form->dilation);
        set_all(d, CUDNN_ATTR_CONVOLUTION_PRE_PADDINGS, CUDNN_TYPE_INT64, 2, form->before);
        set_all(d, CUDNN_ATTR_CONVOLUTION_POST_PADDINGS, CUDNN_TYPE_INT64, 2, form->after);
    }
    return finish(d);
}

/* What each kind of node calls its parts. No attribute of an operation is 0. */
#define NAME(name) CUDNN_ATTR_OPERATION_##name
static const struct {
    cudnnBackendDescriptorType_t type;
    cudnnBackendAttributeName_t inputs[3], output, method, alpha, beta;
} operations[] = {
    [NODE_POINTWISE] = {CUDNN_BACKEND_OPERATION_POINTWISE_DESCRIPTOR,
                        {NAME(POINTWISE_XDESC), NAME(POINTWISE_BDESC), NAME(POINTWISE_TDESC)},
                        NAME(POINTWISE_YDESC),
                        .method = NAME(POINTWISE_PW_DESCRIPTOR)},
    [NODE_REDUCTION] = {CUDNN_BACKEND_OPERATION_REDUCTION_DESCRIPTOR,
                        {NAME(REDUCTION_XDESC)},
                        NAME(REDUCTION_YDESC),
                        .method = NAME(REDUCTION_DESC)},
    [NODE_MATMUL] = {CUDNN_BACKEND_OPERATION_MATMUL_DESCRIPTOR,
                     {NAME(MATMUL_ADESC), NAME(MATMUL_BDESC)},
                     NAME(MATMUL_CDESC),
                     .method = NAME(MATMUL_DESC)},
    [NODE_RESHAPE] = {CUDNN_BACKEND_OPERATION_RESHAPE_DESCRIPTOR,
                      {NAME(RESHAPE_XDESC)},
                      .output = NAME(RESHAPE_YDESC)},
    [NODE_CONVOLUTION] = {CUDNN_BACKEND_OPERATION_CONVOLUTION_FORWARD_DESCRIPTOR,
                          {NAME(CONVOLUTION_FORWARD_X), NAME(CONVOLUTION_FORWARD_W)},
                          NAME(CONVOLUTION_FORWARD_Y),
                          NAME(CONVOLUTION_FORWARD_CONV_DESC),
                          NAME(CONVOLUTION_FORWARD_ALPHA),
                          NAME(CONVOLUTION_FORWARD_BETA)},
    [NODE_INPUT_GRADIENT] = {CUDNN_BACKEND_OPERATION_CONVOLUTION_BACKWARD_DATA_DESCRIPTOR,
                             {NAME(CONVOLUTION_BWD_DATA_DY), NAME(CONVOLUTION_BWD_DATA_W)},
                             NAME(CONVOLUTION_BWD_DATA_DX),
                             NAME(CONVOLUTION_BWD_DATA_CONV_DESC),
                             NAME(CONVOLUTION_BWD_DATA_ALPHA),
                             NAME(CONVOLUTION_BWD_DATA_BETA)},
    [NODE_WEIGHT_GRADIENT] = {CUDNN_BACKEND_OPERATION_CONVOLUTION_BACKWARD_FILTER_DESCRIPTOR,
                              {NAME(CONVOLUTION_BWD_FILTER_DY), NAME(CONVOLUTION_BWD_FILTER_X)},
                              NAME(CONVOLUTION_BWD_FILTER_DW),
                              NAME(CONVOLUTION_BWD_FILTER_CONV_DESC),
                              NAME(CONVOLUTION_BWD_FILTER_ALPHA),
                              NAME(CONVOLUTION_BWD_FILTER_BETA)},
};

static descriptor describe_node(struct descriptors *d, const struct graph_form *form,
                                const struct graph_node *node, const descriptor *tensors) {
    descriptor method = describe_method(d, form, node);
    begin(d, operations[node->kind].type);
    for (int i = 0; i < COUNT_OF(node->inputs); i++) {
        if (operations[node->kind].inputs[i] && node->inputs[i] != NO_TENSOR) {
            attach(d, operations[node->kind].inputs[i], tensors[node->inputs[i]]);
        }
    }
    attach(d, operations[node->kind].output, tensors[node->output]);
    if (method) {
        attach(d, operations[node->kind].method, method);
    }
    if (operations[node->kind].alpha) {
        SET(d, operations[node->kind].alpha, FLOAT, float, 1);
        SET(d, operations[node->kind].beta, FLOAT, float, 0);
    }
    return finish(d);
}

static descriptor describe_graph(struct descriptors *d, struct dnn_target target,
                                 const struct graph_form *form) {
    descriptor tensors[MOST_GRAPH_TENSORS] = {NULL};
    descriptor nodes[MOST_GRAPH_NODES];
    for (int i = 0; i < form->tensor_count; i++) {
        tensors[i] = describe_tensor(d, form, i);
    }
    for (int i = 0; i < form->node_count; i++) {
        nodes[i] = describe_node(d, form, &form->nodes[i], tensors);
    }
    begin(d, CUDNN_BACKEND_OPERATIONGRAPH_DESCRIPTOR);
    set_all(d, CUDNN_ATTR_OPERATIONGRAPH_OPS, CUDNN_TYPE_BACKEND_DESCRIPTOR, form->node_count,
            (const void *)nodes);
    if (target.handle) {
        SET(d, CUDNN_ATTR_OPERATIONGRAPH_HANDLE, HANDLE, cudnnHandle_t, target.handle);
    }
    return finish(d);
}

/* Engines */

enum {
    MOST_PROPOSALS = 128,
    /* cuDNN's names for these came after 9.0, and only planning with no GPU needs them. */
    CONFIGURATION_WORKSPACE = 303,
    HEURISTIC_PROPERTIES = 204,
    PLAN_PROPERTIES = 407,
};

struct search {
    struct dnn_engines *found;
    struct dnn_target target;
    struct dnn_demands demands;
    uint32_t refused_notes; /* a bit for each */
    descriptor graph;
};

/* An engine or a heuristic that cannot serve the graph is no failure, but a lack of memory is. */
static void go_on_without(struct descriptors *d, int first_unwanted) {
    keep_first(d, first_unwanted);
    if (d->status != CUDNN_STATUS_INTERNAL_ERROR_HOST_ALLOCATION_FAILED) {
        d->status = CUDNN_STATUS_SUCCESS;
    }
}

static bool has_refused_note(const struct search *s, descriptor engine) {
    cudnnBackendNumericalNote_t notes[CUDNN_NUMERICAL_NOTE_TYPE_COUNT];
    int64_t count = get(&s->found->owned, engine, CUDNN_ATTR_ENGINE_NUMERICAL_NOTE,
                        CUDNN_TYPE_NUMERICAL_NOTE, COUNT_OF(notes), notes);
    bool has_one = false;
    for (int64_t i = 0; i < min_i64(count, COUNT_OF(notes)); i++) {
        has_one = has_one || (s->refused_notes >> notes[i] & 1);
    }
    return has_one;
}

static bool make_plan(const struct search *s, descriptor configuration, struct dnn_engine *made) {
    struct descriptors *d = &s->found->owned;
    descriptor engine = begin(d, CUDNN_BACKEND_ENGINE_DESCRIPTOR);
    get(d, configuration, CUDNN_ATTR_ENGINECFG_ENGINE, CUDNN_TYPE_BACKEND_DESCRIPTOR, 1,
        (void *)&engine);
    get(d, engine, CUDNN_ATTR_ENGINE_GLOBAL_INDEX, CUDNN_TYPE_INT64, 1, &made->number);
    if (has_refused_note(s, engine)) {
        return false;
    }
    begin(d, CUDNN_BACKEND_EXECUTION_PLAN_DESCRIPTOR);
    attach(d, CUDNN_ATTR_EXECUTION_PLAN_ENGINE_CONFIG, configuration);
    if (s->target.handle) {
        SET(d, CUDNN_ATTR_EXECUTION_PLAN_HANDLE, HANDLE, cudnnHandle_t, s->target.handle);
    } else {
        attach(d, (cudnnBackendAttributeName_t)PLAN_PROPERTIES, s->target.properties);
    }
    made->plan = finish(d);
    if (!s->target.handle && d->status == CUDNN_STATUS_EXECUTION_FAILED_CUDA_DRIVER) {
        /* The engine has compiled its kernel, and there is no GPU to load it on. */
        d->status = CUDNN_STATUS_SUCCESS;
        get(d, configuration, (cudnnBackendAttributeName_t)CONFIGURATION_WORKSPACE,
            CUDNN_TYPE_INT64, 1, &made->workspace_bytes);
    } else {
        get(d, made->plan, CUDNN_ATTR_EXECUTION_PLAN_WORKSPACE_SIZE, CUDNN_TYPE_INT64, 1,
            &made->workspace_bytes);
    }
    return d->status == CUDNN_STATUS_SUCCESS && made->workspace_bytes <= s->demands.workspace_bytes;
}

static void ask_heuristic(const struct search *s, cudnnBackendHeurMode_t mode) {
    struct dnn_engines *found = s->found;
    struct descriptors *d = &found->owned;
    int first_own = d->count;
    int found_before = found->count;
    begin(d, CUDNN_BACKEND_ENGINEHEUR_DESCRIPTOR);
    attach(d, CUDNN_ATTR_ENGINEHEUR_OPERATION_GRAPH, s->graph);
    SET(d, CUDNN_ATTR_ENGINEHEUR_MODE, HEUR_MODE, cudnnBackendHeurMode_t, mode);
    if (!s->target.handle) {
        attach(d, (cudnnBackendAttributeName_t)HEURISTIC_PROPERTIES, s->target.properties);
    }
    descriptor heuristic = finish(d);

    descriptor proposals[MOST_PROPOSALS];
    int64_t count =
        get(d, heuristic, CUDNN_ATTR_ENGINEHEUR_RESULTS, CUDNN_TYPE_BACKEND_DESCRIPTOR, 0, NULL);
    count = min_i64(count, MOST_PROPOSALS);
    for (int64_t i = 0; i < count; i++) {
        proposals[i] = begin(d, CUDNN_BACKEND_ENGINECFG_DESCRIPTOR);
    }
    if (count > 0) {
        count = min_i64(count, get(d, heuristic, CUDNN_ATTR_ENGINEHEUR_RESULTS,
                                   CUDNN_TYPE_BACKEND_DESCRIPTOR, count, (void *)proposals));
    }
    for (int64_t i = 0; i < count && found->count < s->demands.engines; i++) {
        int first_unwanted = d->count;
        if (make_plan(s, proposals[i], &found->at[found->count])) {
            found->count++;
        } else {
            go_on_without(d, first_unwanted);
        }
    }
    if (found->count == found_before) {
        go_on_without(d, first_own);
    }
}

void dnn_find_engines(struct dnn_engines *engines, struct dnn_target target,
                      const struct graph_form *form, struct dnn_demands demands) {
    *engines = (struct dnn_engines){.count = 0};
    uint32_t refused = 1U << CUDNN_NUMERICAL_NOTE_DOWN_CONVERT_INPUTS |
                       1U << CUDNN_NUMERICAL_NOTE_REDUCED_PRECISION_REDUCTION |
                       1U << CUDNN_NUMERICAL_NOTE_FFT | 1U << CUDNN_NUMERICAL_NOTE_WINOGRAD;
    refused |= form->allows_tensor_cores ? 0 : 1U << CUDNN_NUMERICAL_NOTE_TENSOR_CORE;
    refused |= demands.is_deterministic ? 1U << CUDNN_NUMERICAL_NOTE_NONDETERMINISTIC : 0;
    struct search s = {engines, target, demands, refused,
                       describe_graph(&engines->owned, target, form)};
    if (s.graph) {
        ask_heuristic(&s, CUDNN_HEUR_MODE_A);
    }
    if (s.graph && engines->count < demands.engines) {
        ask_heuristic(&s, CUDNN_HEUR_MODE_FALLBACK);
    }
}

void dnn_free_engines(struct dnn_engines *engines) {
    free_descriptors(&engines->owned);
}

cudnnStatus_t dnn_execute(cudnnHandle_t handle, const struct dnn_engine *engine,
                          const struct graph *graph, void *workspace) {
    int64_t identifiers[MOST_GRAPH_TENSORS];
    const void *addresses[MOST_GRAPH_TENSORS];
    struct {
        _Alignas(GRAPH_ALIGNMENT) float at;
    } values[MOST_GRAPH_TENSORS];
    int count = 0;
    for (int i = 0; i < graph->form.tensor_count; i++) {
        enum residence residence = graph->form.tensors[i].residence;
        values[i].at = graph->values[i];
        identifiers[count] = identifier_of(i);
        addresses[count] = residence == BY_VALUE ? &values[i].at : graph->addresses[i];
        count += residence != VIRTUAL;
    }
    struct descriptors d = {.count = 0};
    begin(&d, CUDNN_BACKEND_VARIANT_PACK_DESCRIPTOR);
    set_all(&d, CUDNN_ATTR_VARIANT_PACK_UNIQUE_IDS, CUDNN_TYPE_INT64, count, identifiers);
    set_all(&d, CUDNN_ATTR_VARIANT_PACK_DATA_POINTERS, CUDNN_TYPE_VOID_PTR, count,
            (const void *)addresses);
    SET(&d, CUDNN_ATTR_VARIANT_PACK_WORKSPACE, VOID_PTR, void *, workspace);
    descriptor pack = finish(&d);
    cudnnStatus_t status = pack ? cudnnBackendExecute(handle, engine->plan, pack) : d.status;
    free_descriptors(&d);
    return status;
}
