/* Running a graph on cuDNN, with the plan that was made when its form was first seen. */
#ifndef CUDA_DNN_PLANS_H
#define CUDA_DNN_PLANS_H

#include "graph.h"

/* False if cuDNN has no engine for it, and then nothing is queued. A failure counts as a run. */
bool dnn_run(struct cuda_call *k, const struct graph *graph);

#endif
