/* Reading a call as an observer is shown it. */
#ifndef OPS_OBSERVED_H
#define OPS_OBSERVED_H

#include "dispatch/op.h"

#include <halfstep/observer.h>

/* Visits the tensors among some values, those in lists too. */
struct tensor_walk {
    const hst_value *value, *end;
    int64_t index;
};

static inline struct tensor_walk tensor_walk_of(const hst_value *values, int64_t count) {
    return (struct tensor_walk){values, count > 0 ? values + count : values, 0};
}

/* NULL at the end. */
hst_tensor *tensor_walk_next(struct tensor_walk *walk);

static inline struct tensor_walk call_inputs(const hst_call *call) {
    return tensor_walk_of(call->arguments, op_of_handle(call->op)->input_count);
}

static inline struct tensor_walk call_results(const hst_call *call) {
    return tensor_walk_of(call->results, call->result_count);
}

/* Whether the first result is in the storage of the first input. */
bool call_gives_input_back(const hst_call *call);

/* Fills, copies and draws write self without reading it. */
bool op_overwrites_self(const struct op *op);

#endif
