/* The multi-tensor driver. It lays the elements of a list of tensors end to end and cuts them into
 * even chunks, so a thousand small tensors or one large one both take a single parallel region. */
#ifndef CPU_MULTI_TENSOR_H
#define CPU_MULTI_TENSOR_H

#include "dispatch/kernel.h"

/* Handles the elements from `begin` to `end` of tensor `index`, and of whatever goes with it. */
typedef void (*piece_task)(void *job, int64_t index, int64_t begin, int64_t end);

/* False if memory ran out, and then no task has run. */
bool multi_tensor_apply(struct kernel_call *k, struct arrays tensors, piece_task task, void *job);

#endif
