/* The windows of pooling, read from an op's argument. */
#ifndef DISPATCH_POOLING_H
#define DISPATCH_POOLING_H

#include "core/array.h"
#include "formulas/pooling.h"

static inline struct pool_axis pool_axis_of(struct ints window, int dim, int64_t length,
                                            int64_t positions) {
    return pool_axis_in(window.at, window.count, dim, length, positions);
}

#endif
