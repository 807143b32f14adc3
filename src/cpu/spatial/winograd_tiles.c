#include "cpu/spatial/winograd_tiles.h"

#include <stdlib.h>

enum {
    MAX_POINTS = 6, /* along one axis */
    /* With fewer on either side, the transforms cost what the products save. */
    FEWEST_CHANNELS = 8,
    /* Preparing one point of the weights costs about as much as using it on this many tiles. */
    PREPARATION_TILES = 12,
};

/* Tiles of side 2 interpolate at 0, 1, -1 and infinity, and those of side 4 at 0, +-P, +-Q and
 * infinity. These two are short in binary, and err less than the usual 1 and 2. */
#define P 0.625f
#define Q 1.5f
#define AT_ZERO (1 / (P * P * Q * Q))
#define AT_P (1 / (2 * P * P * (P * P - Q * Q)))
#define AT_Q (1 / (2 * Q * Q * (Q * Q - P * P)))

static bool is_plain(struct sweep sweep) {
    return sweep.taps == KERNEL_SIDE && sweep.stride == 1 && llabs(sweep.dilation) == 1;
}

static double multiplications(const struct correlation *correlation, int side) {
    double tiles = (double)correlation->source.sizes[0] *
                   (double)divide_up(correlation->y.positions, side) *
                   (double)divide_up(correlation->x.positions, side);
    return (tiles + PREPARATION_TILES) * (double)tile_points(side);
}

/* Tiles of side 2 err about as much as direct sums. Those of side 4 lose two or three of f32's 24
 * bits, so they serve only operands that were rounded to 11 bits or to 8. */
int tiles_choose_side(const struct correlation *correlation, hst_dtype compute) {
    const int64_t *sizes = correlation->weights.sizes;
    if (!is_plain(correlation->y) || !is_plain(correlation->x) ||
        min_i64(sizes[1], sizes[2]) < FEWEST_CHANNELS) {
        return 0;
    }
    bool takes_four =
        dtype_is_low(compute) && multiplications(correlation, 4) < multiplications(correlation, 2);
    int side = takes_four ? 4 : 2;
    /* A tile of side 1 is the direct sum, which has no transforms to pay for. */
    return 1.25 * multiplications(correlation, side) < multiplications(correlation, 1) ? side : 0;
}

static struct sweep sweep_of_tiles(struct sweep sweep, int side) {
    return (struct sweep){divide_up(sweep.positions, side), side + KERNEL_SIDE - 1,
                          sweep.origin - (sweep.dilation < 0 ? KERNEL_SIDE - 1 : 0), side, 1};
}

struct tiling tiles_make(const struct correlation *correlation, int side, int64_t channels,
                         int64_t tiles) {
    return tiling_make(correlation->source.sizes[0], channels, sweep_of_tiles(correlation->y, side),
                       sweep_of_tiles(correlation->x, side), STAGE_PIXELS, tiles);
}

struct patch tiles_patch(const struct correlation *correlation, int side, struct region tiles,
                         struct channel_block block, int64_t width, float *data) {
    struct extent start = {tiles.start.images, tiles.start.rows * side, tiles.start.columns * side};
    struct extent room = {tiles.size.images, tiles.size.rows * side, tiles.size.columns * side};
    struct extent size = {room.images, min_i64(room.rows, correlation->y.positions - start.rows),
                          min_i64(room.columns, correlation->x.positions - start.columns)};
    return (struct patch){
        data, dense_strides(room, width), {start, size}, block.first, block.count};
}

/* The matrices, each applied to one line */

enum matrix {
    SOURCE_TO_POINTS,  /* B' */
    RESULTS_TO_POINTS, /* A */
    POINTS_TO_RESULTS, /* A' */
    KERNEL_TO_POINTS,  /* G */
    POINTS_TO_KERNEL,  /* G' */
};

ALWAYS_INLINE vf32 add_scaled(vf32 sum, float factor, vf32 x) {
    return vf32_fma(vf32_splat(factor), x, sum);
}

/* A polynomial's values at two opposite points, from its even part and its odd part over x. */
ALWAYS_INLINE void at_both(vf32 even, float point, vf32 odd, vf32 *values) {
    values[0] = add_scaled(even, point, odd);
    values[1] = add_scaled(even, -point, odd);
}

ALWAYS_INLINE void apply_for_two(enum matrix matrix, const vf32 *x, vf32 *y) {
    switch (matrix) {
    case SOURCE_TO_POINTS:
        y[0] = x[0] - x[2];
        y[1] = x[2] + x[1];
        y[2] = x[2] - x[1];
        y[3] = x[3] - x[1];
        break;
    case RESULTS_TO_POINTS:
        y[0] = x[0];
        y[1] = x[0] + x[1];
        y[2] = x[0] - x[1];
        y[3] = x[1];
        break;
    case POINTS_TO_RESULTS:
        y[0] = x[0] + (x[1] + x[2]);
        y[1] = x[3] + (x[1] - x[2]);
        break;
    case KERNEL_TO_POINTS:
        y[0] = x[0];
        at_both((x[0] + x[2]) * 0.5f, 0.5f, x[1], y + 1);
        y[3] = x[2];
        break;
    case POINTS_TO_KERNEL:
        y[0] = add_scaled(x[0], 0.5f, x[1] + x[2]);
        y[1] = (x[1] - x[2]) * 0.5f;
        y[2] = add_scaled(x[3], 0.5f, x[1] + x[2]);
        break;
    }
}

ALWAYS_INLINE void apply_for_four(enum matrix matrix, const vf32 *x, vf32 *y) {
    switch (matrix) {
    case SOURCE_TO_POINTS: {
        vf32 even_p = add_scaled(x[4], -Q * Q, x[2]), odd_p = add_scaled(x[3], -Q * Q, x[1]);
        vf32 even_q = add_scaled(x[4], -P * P, x[2]), odd_q = add_scaled(x[3], -P * P, x[1]);
        y[0] = add_scaled(even_p, -P * P, add_scaled(x[2], -Q * Q, x[0]));
        at_both(even_p, P, odd_p, y + 1);
        at_both(even_q, Q, odd_q, y + 3);
        y[5] = add_scaled(add_scaled(x[5], -Q * Q, x[3]), -P * P, odd_p);
        break;
    }
    case RESULTS_TO_POINTS:
        y[0] = x[0];
        at_both(add_scaled(x[0], P * P, x[2]), P, add_scaled(x[1], P * P, x[3]), y + 1);
        at_both(add_scaled(x[0], Q * Q, x[2]), Q, add_scaled(x[1], Q * Q, x[3]), y + 3);
        y[5] = x[3];
        break;
    case POINTS_TO_RESULTS: {
        vf32 even_p = x[1] + x[2], odd_p = x[1] - x[2], even_q = x[3] + x[4], odd_q = x[3] - x[4];
        y[0] = x[0] + even_p + even_q;
        y[1] = add_scaled(odd_p * P, Q, odd_q);
        y[2] = add_scaled(even_p * (P * P), Q * Q, even_q);
        y[3] = add_scaled(add_scaled(x[5], P * P * P, odd_p), Q * Q * Q, odd_q);
        break;
    }
    case KERNEL_TO_POINTS:
        y[0] = x[0] * AT_ZERO;
        at_both(add_scaled(x[0], P * P, x[2]) * AT_P, P * AT_P, x[1], y + 1);
        at_both(add_scaled(x[0], Q * Q, x[2]) * AT_Q, Q * AT_Q, x[1], y + 3);
        y[5] = x[2];
        break;
    case POINTS_TO_KERNEL: {
        vf32 even_p = (x[1] + x[2]) * AT_P, even_q = (x[3] + x[4]) * AT_Q;
        y[0] = add_scaled(even_p + even_q, AT_ZERO, x[0]);
        y[1] = add_scaled((x[1] - x[2]) * (P * AT_P), Q * AT_Q, x[3] - x[4]);
        y[2] = add_scaled(add_scaled(x[5], P * P, even_p), Q * Q, even_q);
        break;
    }
    }
}

ALWAYS_INLINE void apply(enum matrix matrix, int side, const vf32 *x, vf32 *y) {
    if (side == 2) {
        apply_for_two(matrix, x, y);
    } else {
        apply_for_four(matrix, x, y);
    }
}

/* Squares */

struct steps {
    int64_t row, column;
};

ALWAYS_INLINE struct steps steps_of_points(int side, struct spectrum spectrum) {
    return (struct steps){(side + KERNEL_SIDE - 1) * spectrum.point_stride, spectrum.point_stride};
}

/* Applies the matrix to the rows of a square of vectors, and then to its columns. Returns the sum
 * of the results times 0, which is NaN unless all are finite. */
ALWAYS_INLINE vf32 apply_to_square(enum matrix matrix, int side, const float *from,
                                   struct steps from_steps, float *to, struct steps to_steps) {
    const int points = side + KERNEL_SIDE - 1;
    const int inputs = matrix == RESULTS_TO_POINTS  ? side
                       : matrix == KERNEL_TO_POINTS ? KERNEL_SIDE
                                                    : points;
    const int outputs = matrix == POINTS_TO_RESULTS  ? side
                        : matrix == POINTS_TO_KERNEL ? KERNEL_SIDE
                                                     : points;
    vf32 halfway[MAX_POINTS][MAX_POINTS], x[MAX_POINTS], y[MAX_POINTS];
    UNROLLED
    for (int row = 0; row < inputs; row++) {
        const float *line = from + row * from_steps.row;
        /* Otherwise the compiler keeps every element's offset, most of them on the stack. */
        __asm__("" : "+r"(line));
        UNROLLED
        for (int column = 0; column < inputs; column++) {
            x[column] = vf32_load(line + column * from_steps.column);
        }
        apply(matrix, side, x, halfway[row]);
    }
    vf32 probe = vf32_splat(0);
    UNROLLED
    for (int column = 0; column < outputs; column++) {
        UNROLLED
        for (int row = 0; row < inputs; row++) {
            x[row] = halfway[row][column];
        }
        apply(matrix, side, x, y);
        float *line = to + column * to_steps.column;
        __asm__("" : "+r"(line));
        vf32 sum = y[0];
        UNROLLED
        for (int row = 0; row < outputs; row++) {
            vf32_store(line + row * to_steps.row, y[row]);
            sum = row > 0 ? sum + y[row] : sum;
        }
        probe = add_scaled(probe, 0, sum);
    }
    return probe;
}

/* Between the pixels of every tile and its row of a spectrum, in the matrix's direction. */
ALWAYS_INLINE bool apply_to_tiles(enum matrix matrix, int side, struct extent tiles,
                                  struct patch pixels, struct spectrum spectrum) {
    struct steps pixel_steps = {pixels.strides.rows, pixels.strides.columns};
    struct steps point_steps = steps_of_points(side, spectrum);
    vf32 probe = vf32_splat(0);
    float *points = spectrum.data;
    for (int64_t line = 0; line < tiles.images * tiles.rows; line++) {
        float *tile = pixels.data + line / tiles.rows * pixels.strides.images +
                      line % tiles.rows * side * pixels.strides.rows;
        for (int64_t column = 0; column < tiles.columns; column++) {
            for (int64_t i = 0; i < pixels.channels; i += LANES) {
                if (matrix == POINTS_TO_RESULTS) {
                    probe += apply_to_square(matrix, side, points + i, point_steps, tile + i,
                                             pixel_steps);
                } else {
                    apply_to_square(matrix, side, tile + i, pixel_steps, points + i, point_steps);
                }
            }
            tile += side * pixels.strides.columns;
            points += spectrum.row_stride;
        }
    }
    return !vi32_any(vf32_is_nan(probe));
}

ALWAYS_INLINE bool transform(enum matrix matrix, int side, struct extent tiles, struct patch pixels,
                             struct spectrum spectrum) {
    return side == 2 ? apply_to_tiles(matrix, 2, tiles, pixels, spectrum)
                     : apply_to_tiles(matrix, 4, tiles, pixels, spectrum);
}

void transform_sources(const struct tiling *tiling, struct extent tiles, int64_t channels,
                       const float *stage, struct spectrum to) {
    struct patch from = {.data = (float *)stage, .strides = tiling->strides, .channels = channels};
    transform(SOURCE_TO_POINTS, (int)tiling->x.stride, tiles, from, to);
}

void transform_gradients(int side, struct extent tiles, const struct patch *from,
                         struct spectrum to) {
    transform(RESULTS_TO_POINTS, side, tiles, *from, to);
}

bool restore_results(int side, struct extent tiles, struct spectrum from, const struct patch *to) {
    return transform(POINTS_TO_RESULTS, side, tiles, *to, from);
}

static const struct steps TAP_STEPS = {(int64_t)KERNEL_SIDE * LANES, LANES};

void transform_kernel(int side, const vf32 taps[KERNEL_TAPS], struct spectrum to) {
    const float *from = (const float *)taps;
    if (side == 2) {
        apply_to_square(KERNEL_TO_POINTS, 2, from, TAP_STEPS, to.data, steps_of_points(2, to));
    } else {
        apply_to_square(KERNEL_TO_POINTS, 4, from, TAP_STEPS, to.data, steps_of_points(4, to));
    }
}

bool restore_kernel(int side, struct spectrum from, vf32 taps[KERNEL_TAPS]) {
    struct steps steps = steps_of_points(side, from);
    float *to = (float *)taps;
    vf32 probe = side == 2 ? apply_to_square(POINTS_TO_KERNEL, 2, from.data, steps, to, TAP_STEPS)
                           : apply_to_square(POINTS_TO_KERNEL, 4, from.data, steps, to, TAP_STEPS);
    return !vi32_any(vf32_is_nan(probe));
}
