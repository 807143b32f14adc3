/* Work for cuDNN as plain data: tensors of four dimensions, and the nodes that join them. */
#ifndef CUDA_DNN_GRAPH_H
#define CUDA_DNN_GRAPH_H

#include "problems.h"

#include <cudnn_graph.h>

enum {
    GRAPH_RANK = 4,
    GRAPH_ALIGNMENT = 16, /* of every address */
    MOST_GRAPH_TENSORS = 40,
    MOST_GRAPH_NODES = 28,
    NO_TENSOR = -1,
};

enum residence {
    IN_MEMORY,
    IN_ACCUMULATOR, /* memory that starts at zero, and that cuDNN orders as it likes */
    VIRTUAL,        /* cuDNN need never store it */
    BY_VALUE,       /* one f32 on the host */
};

struct graph_tensor {
    cudnnDataType_t type;
    enum residence residence;
    int64_t sizes[GRAPH_RANK], strides[GRAPH_RANK];
};

enum node_kind {
    NODE_POINTWISE,
    NODE_REDUCTION,
    NODE_MATMUL,
    NODE_RESHAPE,
    NODE_CONVOLUTION,     /* of an input and a weight */
    NODE_INPUT_GRADIENT,  /* from the output's gradient and the weight */
    NODE_WEIGHT_GRADIENT, /* from the output's gradient and the input */
};

struct graph_node {
    enum node_kind kind;
    int mode; /* a cudnnPointwiseMode_t or a cudnnReduceTensorOp_t */
    int axis; /* of an index */
    int inputs[3];
    int output;
};

/* All that a plan depends on. It has no padding, so its bytes can be compared. */
struct graph_form {
    int tensor_count, node_count;
    int64_t allows_tensor_cores;
    int64_t stride[2], dilation[2], before[2], after[2]; /* of its convolution */
    struct graph_tensor tensors[MOST_GRAPH_TENSORS];
    struct graph_node nodes[MOST_GRAPH_NODES];
};

/* It starts as all zeros. A tensor is known by its place. */
struct graph {
    struct graph_form form;
    void *addresses[MOST_GRAPH_TENSORS];
    float values[MOST_GRAPH_TENSORS];
};

cudnnDataType_t graph_type_of(int64_t dtype);

/* Each of these adds a tensor. */
int graph_array(struct graph *graph, const hst_array *array);
int graph_value(struct graph *graph, float value);
int graph_virtual(struct graph *graph, cudnnDataType_t type, const int64_t *sizes);

/* Adds a node, and returns its output. */
int graph_add(struct graph *graph, struct graph_node node);

/* The graphs of the backend's ops. All arrays have four dimensions, and are aligned. */

/* The arrays are channels-last, and of one type. False if no padding after
 * the input gives the output's size. */
bool convolution_graph(struct graph *graph, const struct convolution *v, bool allows_tensor_cores);

/* Device memory, in f32 and row-major order. */
struct attention_buffers {
    void *log_sums;   /* for each query, the logarithm of its summed exponentials */
    void *means;      /* for each query, in backward */
    void *query_sums; /* for each of its elements, if backward may add them in any order; or NULL */
};

void attention_graph(struct graph *graph, const struct attention *a,
                     struct attention_buffers buffers);

#endif
