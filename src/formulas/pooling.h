/* The windows of pooling, as inner ops describe them to shape functions and every backend. */
#ifndef FORMULAS_POOLING_H
#define FORMULAS_POOLING_H

#include "base/compiler.h"

#include <stdbool.h>

/* An op's `window` holds these, each for rows and then for columns. An empty one means adaptive
 * windows, which share the input out among the positions. */
enum {
    WINDOW_TAPS = 0,
    WINDOW_STRIDE = 2,
    WINDOW_PADDING = 4,
    WINDOW_DILATION = 6,
    WINDOW_COUNT = 8,
};

/* Max pooling's choices number the taps of a window in row-major order. They are u8 for windows of
 * up to MAX_BYTE_TAPS taps and otherwise i32, with all bits set where a window holds only padding.
 */
enum {
    MAX_BYTE_TAPS = 255,
    NO_CHOICE = -1,
};

struct pool_axis {
    int64_t length, positions; /* of the input and of the output */
    int64_t taps;              /* of the longest window */
    int64_t stride, padding, dilation;
    bool is_adaptive;
};

/* Tap t reads element start + t * dilation, which is inside the input for t in [first, end). */
struct pool_span {
    int64_t start, first, end;
};

FORMULA struct pool_axis pool_axis_in(const int64_t *window, int64_t count, int dim, int64_t length,
                                      int64_t positions) {
    if (count == 0) {
        int64_t taps = min_i64(divide_up(length, max_i64(positions, 1)) + 1, length);
        return (struct pool_axis){length, positions, taps, 1, 0, 1, true};
    }
    const int64_t *at = window + dim;
    return (struct pool_axis){length,
                              positions,
                              at[WINDOW_TAPS],
                              at[WINDOW_STRIDE],
                              at[WINDOW_PADDING],
                              at[WINDOW_DILATION],
                              false};
}

FORMULA struct pool_span pool_span_at(struct pool_axis axis, int64_t position) {
    if (axis.is_adaptive) {
        int64_t start = position * axis.length / axis.positions;
        return (struct pool_span){start, 0,
                                  divide_up((position + 1) * axis.length, axis.positions) - start};
    }
    int64_t start = position * axis.stride - axis.padding;
    return (struct pool_span){
        start, divide_up(max_i64(-start, 0), axis.dilation),
        min_i64(axis.taps, divide_up(max_i64(axis.length - start, 0), axis.dilation))};
}

/* What average pooling divides by along one axis. */
FORMULA int64_t pool_span_length(struct pool_axis axis, struct pool_span span,
                                 bool counts_padding) {
    return counts_padding && !axis.is_adaptive
               ? min_i64(axis.taps, axis.length + axis.padding - span.start)
               : span.end - span.first;
}

#endif
