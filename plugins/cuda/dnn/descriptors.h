/* From a graph to cuDNN's descriptors: finding engines for it, and running one. */
#ifndef CUDA_DNN_DESCRIPTORS_H
#define CUDA_DNN_DESCRIPTORS_H

#include "graph.h"

enum {
    MOST_ENGINES = 32
};

/* A GPU's handle or, to plan with no GPU, a descriptor of its properties. The other is NULL. */
struct dnn_target {
    cudnnHandle_t handle;
    cudnnBackendDescriptor_t properties;
};

struct dnn_demands {
    int64_t engines; /* how many are wanted */
    int64_t workspace_bytes;
    int64_t is_deterministic;
};

struct dnn_engine {
    cudnnBackendDescriptor_t plan;
    int64_t number; /* cuDNN's own */
    int64_t workspace_bytes;
};

/* Descriptors that are freed together. It keeps its first failure, and then makes no more calls. */
struct descriptors {
    cudnnBackendDescriptor_t *at;
    int count, capacity;
    cudnnStatus_t status;
};

struct dnn_engines {
    int count;
    struct dnn_engine at[MOST_ENGINES]; /* as cuDNN ranks them */
    struct descriptors owned;
};

/* There may be none, and `owned.status` then tells whether cuDNN refused the graph itself. Engines
 * that round more than f32 sums do, or that spread an overflow, are left out. */
void dnn_find_engines(struct dnn_engines *engines, struct dnn_target target,
                      const struct graph_form *form, struct dnn_demands demands);
void dnn_free_engines(struct dnn_engines *engines);

/* Queues the graph on the handle's stream. */
cudnnStatus_t dnn_execute(cudnnHandle_t handle, const struct dnn_engine *engine,
                          const struct graph *graph, void *workspace);

#endif
