/* Attention, spelled out node by node. cuDNN knows these patterns and fuses each into one pass that
 * never stores the scores, so the order of the nodes, and even the products by 1, must stay. */
#include "graph.h"

#include <math.h>
#include <string.h>

enum {
    BATCH,
    HEADS,
    ROWS,
    COLUMNS,
};

static struct graph_tensor *tensor_at(struct graph *g, int place) {
    return &g->form.tensors[place];
}

static int retyped(struct graph *g, int place, cudnnDataType_t type) {
    tensor_at(g, place)->type = type;
    return place;
}

/* Gives a node's output a place in memory, in row-major order. */
static int kept_at(struct graph *g, int place, void *address, enum residence residence) {
    tensor_at(g, place)->residence = residence;
    g->addresses[place] = address;
    return place;
}

static void write_to(struct graph *g, int place, const hst_array *array) {
    kept_at(g, retyped(g, place, graph_type_of(array->dtype)), array->data, IN_MEMORY);
    memcpy(tensor_at(g, place)->strides, array->strides, sizeof tensor_at(g, place)->strides);
}

/* An f32 tensor with the sizes of `model` but for one. */
static int resized(struct graph *g, int model, int dim, int64_t size) {
    int64_t sizes[GRAPH_RANK];
    memcpy(sizes, tensor_at(g, model)->sizes, sizeof sizes);
    sizes[dim] = size;
    return graph_virtual(g, CUDNN_DATA_FLOAT, sizes);
}

static int with_sides_swapped(struct graph *g, int place) {
    const struct graph_tensor before = *tensor_at(g, place);
    for (int dim = ROWS; dim <= COLUMNS; dim++) {
        tensor_at(g, place)->sizes[dim] = before.sizes[ROWS + COLUMNS - dim];
        tensor_at(g, place)->strides[dim] = before.strides[ROWS + COLUMNS - dim];
    }
    return place;
}

/* The result has the sizes of the first input. */
static int pointwise(struct graph *g, struct graph_node node) {
    node.kind = NODE_POINTWISE;
    node.output = graph_virtual(g, CUDNN_DATA_FLOAT, tensor_at(g, node.inputs[0])->sizes);
    return graph_add(g, node);
}

static int binary(struct graph *g, cudnnPointwiseMode_t mode, int left, int right) {
    return pointwise(g, (struct graph_node){.mode = (int)mode, .inputs = {left, right, NO_TENSOR}});
}

static int unary(struct graph *g, cudnnPointwiseMode_t mode, int input) {
    return binary(g, mode, input, NO_TENSOR);
}

static int index_along(struct graph *g, int model, int axis) {
    struct graph_node node = {NODE_POINTWISE, CUDNN_POINTWISE_GEN_INDEX, axis,
                              .inputs = {model, NO_TENSOR, NO_TENSOR}};
    return retyped(g, pointwise(g, node), CUDNN_DATA_INT32);
}

static int reduce(struct graph *g, cudnnReduceTensorOp_t mode, int input, int dim, int64_t size) {
    return graph_add(g, (struct graph_node){NODE_REDUCTION, (int)mode, .inputs = {input},
                                            resized(g, input, dim, size)});
}

static int multiply(struct graph *g, int left, int right) {
    int product = resized(g, left, COLUMNS, tensor_at(g, right)->sizes[COLUMNS]);
    return graph_add(g, (struct graph_node){NODE_MATMUL, .inputs = {left, right}, product});
}

/* A transpose is the same memory, with two strides swapped. */
static int transpose(struct graph *g, int input, cudnnDataType_t type) {
    int output = graph_virtual(g, type, tensor_at(g, input)->sizes);
    memcpy(tensor_at(g, output)->strides, tensor_at(g, input)->strides,
           sizeof tensor_at(g, output)->strides);
    return graph_add(
        g, (struct graph_node){NODE_RESHAPE, .inputs = {input}, with_sides_swapped(g, output)});
}

struct operands {
    int query, key_columns, scale;
    cudnnDataType_t type;
};

static int scores_of(struct graph *g, struct operands in, bool is_causal) {
    int scores = binary(g, CUDNN_POINTWISE_MUL, multiply(g, in.query, in.key_columns), in.scale);
    if (!is_causal) {
        return scores;
    }
    int query = index_along(g, scores, ROWS);
    int key = index_along(g, scores, COLUMNS);
    int is_seen = retyped(g, binary(g, CUDNN_POINTWISE_CMP_GE, query, key), CUDNN_DATA_BOOLEAN);
    return pointwise(g,
                     (struct graph_node){.mode = CUDNN_POINTWISE_BINARY_SELECT,
                                         .inputs = {scores, graph_value(g, -INFINITY), is_seen}});
}

static void add_forward(struct graph *g, const struct attention *a, struct operands in,
                        struct attention_buffers buffers) {
    int scores = scores_of(g, in, a->is_causal);
    int largest = reduce(g, CUDNN_REDUCE_TENSOR_MAX, scores, COLUMNS, 1);
    int powers = unary(g, CUDNN_POINTWISE_EXP, binary(g, CUDNN_POINTWISE_SUB, scores, largest));
    int total = reduce(g, CUDNN_REDUCE_TENSOR_ADD, powers, COLUMNS, 1);
    kept_at(g, binary(g, CUDNN_POINTWISE_ADD, largest, unary(g, CUDNN_POINTWISE_LOG, total)),
            buffers.log_sums, IN_MEMORY);
    int weights = retyped(g, binary(g, CUDNN_POINTWISE_DIV, powers, total), in.type);
    int value = graph_array(g, &a->arrays[ATTENTION_VALUE]);
    write_to(g, multiply(g, weights, value), &a->arrays[ATTENTION_OUTPUT]);
}

/* gradient = shares^T terms, summed over the heads that read one head of keys. */
static void add_key_side(struct graph *g, int shares, int terms, const hst_array *gradient) {
    cudnnDataType_t type = graph_type_of(gradient->dtype);
    int product = multiply(g, transpose(g, shares, type), terms);
    if (tensor_at(g, product)->sizes[HEADS] != gradient->sizes[HEADS]) {
        product = reduce(g, CUDNN_REDUCE_TENSOR_ADD, retyped(g, product, type), HEADS,
                         gradient->sizes[HEADS]);
    }
    write_to(g, product, gradient);
}

static void add_backward(struct graph *g, const struct attention *a, struct operands in,
                         struct attention_buffers buffers) {
    int given = graph_array(g, &a->gradients[ATTENTION_OUTPUT]);
    int output = graph_array(g, &a->arrays[ATTENTION_OUTPUT]);
    int value_columns = with_sides_swapped(g, graph_array(g, &a->arrays[ATTENTION_VALUE]));
    int log_sums = kept_at(g, resized(g, in.query, COLUMNS, 1), buffers.log_sums, IN_MEMORY);
    int one = graph_value(g, 1);

    int products = binary(g, CUDNN_POINTWISE_MUL, given, output);
    int sums = reduce(g, CUDNN_REDUCE_TENSOR_ADD, products, COLUMNS, 1);
    int means = kept_at(g, binary(g, CUDNN_POINTWISE_MUL, sums, one), buffers.means, IN_MEMORY);

    int scores = scores_of(g, in, a->is_causal);
    int weights = unary(g, CUDNN_POINTWISE_EXP, binary(g, CUDNN_POINTWISE_SUB, scores, log_sums));
    add_key_side(g, weights, given, &a->gradients[ATTENTION_VALUE]);

    int slopes = binary(g, CUDNN_POINTWISE_MUL, multiply(g, given, value_columns), one);
    slopes = binary(g, CUDNN_POINTWISE_SUB, slopes, means);
    slopes = binary(g, CUDNN_POINTWISE_MUL, slopes, weights);
    slopes = binary(g, CUDNN_POINTWISE_MUL, slopes, in.scale);
    add_key_side(g, slopes, in.query, &a->gradients[ATTENTION_KEY]);

    int gradient = multiply(g, slopes, transpose(g, in.key_columns, in.type));
    if (buffers.query_sums) {
        kept_at(g, gradient, buffers.query_sums, IN_ACCUMULATOR);
        gradient = unary(g, CUDNN_POINTWISE_IDENTITY, gradient);
    }
    write_to(g, gradient, &a->gradients[ATTENTION_QUERY]);
}

void attention_graph(struct graph *graph, const struct attention *a,
                     struct attention_buffers buffers) {
    struct operands in = {.type = graph_type_of(a->arrays[ATTENTION_QUERY].dtype)};
    in.query = graph_array(graph, &a->arrays[ATTENTION_QUERY]);
    in.key_columns = with_sides_swapped(graph, graph_array(graph, &a->arrays[ATTENTION_KEY]));
    in.scale = graph_value(graph, (float)a->scale);
    graph->form.allows_tensor_cores = true;
    (a->is_backward ? add_backward : add_forward)(graph, a, in, buffers);
}
