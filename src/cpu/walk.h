/* Walks several strided arrays in step, a row at a time. Dimensions are visited in the first
 * array's memory order and merged where all arrays allow, so dense operands make one long row. */
#ifndef CPU_WALK_H
#define CPU_WALK_H

#include "core/array.h"

enum {
    WALK_MAX_ARRAYS = 8
};

struct row {
    int64_t count;
    void *data[WALK_MAX_ARRAYS];
    int64_t strides[WALK_MAX_ARRAYS]; /* in elements; 0 where an array is broadcast */
};

typedef void (*row_task)(void *job, const struct row *row);

/* The others must broadcast to the sizes of `arrays[0]`. */
void walk_rows(int threads, const struct array *const *arrays, int count, row_task task, void *job);

/* The same where each element of a row stands for `work` elements, such as a line across it. */
void walk_heavy_rows(int threads, const struct array *const *arrays, int count, int64_t work,
                     row_task task, void *job);

#endif
