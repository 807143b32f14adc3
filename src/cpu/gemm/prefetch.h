/* A queue of memory to bring into the second-level cache, which the microkernel drains a line at a
 * time. Requests made in a burst would stall once a dozen were outstanding; spread among the
 * multiply-adds they are free. */
#ifndef CPU_GEMM_PREFETCH_H
#define CPU_GEMM_PREFETCH_H

#include "cpu/gemm/block.h"

/* `count` runs of `length` bytes that lie `stride` bytes apart. */
struct runs {
    uintptr_t start;
    int64_t length, stride, count;
};

struct prefetch_queue {
    uintptr_t line, end; /* what is left of the current run */
    int pending;
    struct runs runs[3]; /* served last first */
};

static inline void prefetch_clear(struct prefetch_queue *queue) {
    queue->line = queue->end = 0;
    queue->pending = 0;
}

static inline void prefetch_add(struct prefetch_queue *queue, const struct matrix *matrix,
                                struct block block) {
    if (block.rows <= 0 || block.columns <= 0)
        return;
    uintptr_t start = (uintptr_t)matrix_address(matrix, block.row, block.column);
    int64_t size = element_size(matrix->dtype);
    if (matrix->column_stride == 1)
        queue->runs[queue->pending++] =
            (struct runs){start, block.columns * size, matrix->row_stride * size, block.rows};
    else if (matrix->row_stride == 1)
        queue->runs[queue->pending++] =
            (struct runs){start, block.rows * size, matrix->column_stride * size, block.columns};
}

ALWAYS_INLINE void prefetch_next(struct prefetch_queue *queue) {
    if (queue->line >= queue->end) {
        if (queue->pending == 0)
            return;
        struct runs *runs = &queue->runs[queue->pending - 1];
        queue->line = runs->start & -(uintptr_t)CACHE_LINE;
        queue->end = runs->start + runs->length;
        runs->start += runs->stride;
        if (--runs->count == 0)
            queue->pending--;
    }
    __builtin_prefetch((const void *)queue->line, 0, 2);
    queue->line += CACHE_LINE;
}

#endif
