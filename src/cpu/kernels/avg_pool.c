/* Average pooling. A window's divisor is the product of one for its rows and one for its columns.
 */
#include "cpu/spatial/resampling.h"
#include "dispatch/pooling.h"
#include "generated/cpu_kernels.h"

/* With a `divisor` of 0, each window is divided by its own length. */
static bool map_windows(struct kernel_call *k, struct axis_map *map, struct pool_axis axis,
                        bool count_include_pad, int64_t divisor) {
    if (!axis_map_make(k, map, axis.positions, axis.positions * min_i64(axis.taps, axis.length))) {
        return false;
    }
    for (int64_t position = 0; position < axis.positions; position++) {
        struct pool_span span = pool_span_at(axis, position);
        int64_t length = pool_span_length(axis, span, count_include_pad);
        axis_map_add_output(map);
        for (int64_t tap = span.first; tap < span.end; tap++) {
            axis_map_add_term(map, span.start + tap * axis.dilation,
                              1 / (double)(divisor != 0 ? divisor : length));
        }
    }
    return true;
}

static void average(struct kernel_call *k, const struct array *large, const struct array *small,
                    struct ints window, bool count_include_pad, int64_t divisor, bool is_backward) {
    struct pool_axis y = pool_axis_of(window, 0, large->sizes[2], small->sizes[2]);
    struct pool_axis x = pool_axis_of(window, 1, large->sizes[3], small->sizes[3]);
    struct axis_map maps[2];
    if (map_windows(k, &maps[0], y, count_include_pad, divisor) &&
        map_windows(k, &maps[1], x, count_include_pad, divisor != 0 ? 1 : 0)) {
        resample(k, is_backward ? small : large, maps, is_backward, is_backward ? large : small);
    }
}

void cpu_avg_pool(struct kernel_call *k, const struct array *input, struct ints size,
                  struct ints window, bool count_include_pad, int64_t divisor,
                  const struct array *result) {
    (void)size;
    average(k, input, result, window, count_include_pad, divisor, false);
}

void cpu_avg_pool_backward(struct kernel_call *k, const struct array *gradient, struct ints size,
                           struct ints window, bool count_include_pad, int64_t divisor,
                           bool channels_last, const struct array *result) {
    (void)size;
    (void)channels_last;
    average(k, result, gradient, window, count_include_pad, divisor, true);
}
