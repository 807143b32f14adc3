#include "graph.h"

#include <string.h>

cudnnDataType_t graph_type_of(int64_t dtype) {
    return dtype == HST_F16    ? CUDNN_DATA_HALF
           : dtype == HST_BF16 ? CUDNN_DATA_BFLOAT16
                               : CUDNN_DATA_FLOAT;
}

int graph_virtual(struct graph *graph, cudnnDataType_t type, const int64_t *sizes) {
    struct graph_tensor *tensor = &graph->form.tensors[graph->form.tensor_count];
    tensor->type = type;
    tensor->residence = VIRTUAL;
    int64_t stride = 1;
    for (int dim = GRAPH_RANK - 1; dim >= 0; dim--) {
        tensor->sizes[dim] = sizes[dim];
        tensor->strides[dim] = stride;
        stride *= sizes[dim];
    }
    return graph->form.tensor_count++;
}

int graph_array(struct graph *graph, const hst_array *array) {
    int place = graph_virtual(graph, graph_type_of(array->dtype), array->sizes);
    struct graph_tensor *tensor = &graph->form.tensors[place];
    tensor->residence = IN_MEMORY;
    memcpy(tensor->strides, array->strides, sizeof tensor->strides);
    graph->addresses[place] = array->data;
    return place;
}

int graph_value(struct graph *graph, float value) {
    int place = graph_virtual(graph, CUDNN_DATA_FLOAT, (const int64_t[]){1, 1, 1, 1});
    graph->form.tensors[place].residence = BY_VALUE;
    graph->values[place] = value;
    return place;
}

int graph_add(struct graph *graph, struct graph_node node) {
    graph->form.nodes[graph->form.node_count++] = node;
    return node.output;
}
