#include "graph.h"

/* cuDNN works the output's size out from the padding on both sides. Most of its engines want the
 * two equal, so they are wherever that gives the same size. Negative if none does. */
static int64_t padding_after(const struct convolution *v, int dim) {
    int64_t span = (v->arrays[CONVOLUTION_WEIGHT].sizes[2 + dim] - 1) * v->dilation[dim] + 1;
    int64_t least = (v->arrays[CONVOLUTION_OUTPUT].sizes[2 + dim] - 1) * v->stride[dim] + span -
                    v->padding[dim] - v->arrays[CONVOLUTION_INPUT].sizes[2 + dim];
    return min_i64(max_i64(v->padding[dim], least), least + v->stride[dim] - 1);
}

bool convolution_graph(struct graph *graph, const struct convolution *v, bool allows_tensor_cores) {
    struct graph_form *form = &graph->form;
    form->allows_tensor_cores = allows_tensor_cores;
    for (int dim = 0; dim < 2; dim++) {
        form->stride[dim] = v->stride[dim];
        form->dilation[dim] = v->dilation[dim];
        form->before[dim] = v->padding[dim];
        form->after[dim] = padding_after(v, dim);
    }
    int input = graph_array(graph, &v->arrays[CONVOLUTION_INPUT]);
    int weight = graph_array(graph, &v->arrays[CONVOLUTION_WEIGHT]);
    int output = graph_array(graph, &v->arrays[CONVOLUTION_OUTPUT]);
    const struct graph_node nodes[] = {
        [CONVOLUTION_INPUT] = {NODE_INPUT_GRADIENT, .inputs = {output, weight}, input},
        [CONVOLUTION_WEIGHT] = {NODE_WEIGHT_GRADIENT, .inputs = {output, input}, weight},
        [CONVOLUTION_OUTPUT] = {NODE_CONVOLUTION, .inputs = {input, weight}, output},
    };
    struct graph_node node = nodes[v->unknown];
    int result = node.output;
    if (v->bias.rank > 0) {
        /* The sums stay in f32 until they have their bias. */
        node.output = graph_array(graph, &v->arrays[v->unknown]);
        form->tensors[node.output].type = CUDNN_DATA_FLOAT;
        form->tensors[node.output].residence = VIRTUAL;
    }
    graph_add(graph, node);
    if (v->bias.rank > 0) {
        int64_t count = v->bias.sizes[0];
        int bias = graph_array(graph, &(hst_array){v->bias.data,
                                                   v->bias.dtype,
                                                   GRAPH_RANK,
                                                   {1, count, 1, 1},
                                                   {count, 1, count, count}});
        graph_add(graph, (struct graph_node){NODE_POINTWISE, CUDNN_POINTWISE_ADD,
                                             .inputs = {node.output, bias, NO_TENSOR}, result});
    }
    return form->after[0] >= 0 && form->after[1] >= 0;
}
