/* Products of square tiles in shared memory, for the plain convolution and attention.
 *
 * A block is a square of threads, and each keeps a small square of the product in registers. Only
 * the part of a panel that lies within its matrix is filled. The rest is stale, and reaches only
 * sums that lie outside the result. */
#ifndef CUDA_TILES_CUH
#define CUDA_TILES_CUH

#include "elements.cuh"

constexpr int TILE_THREADS = 16; /* along each side */
static_assert(TILE_THREADS * TILE_THREADS == BLOCK);

/* The side of a thread's square, whose row is one access, and that of a tile. */
template <class T> constexpr int EACH = ACCESS_BYTES / sizeof(T);
template <class T> constexpr int SIDE = TILE_THREADS *EACH<T>;

template <class T> struct alignas(ACCESS_BYTES) sliver { T at[EACH<T>]; };

template <class T> struct square { T at[EACH<T>][EACH<T>]; };

/* One factor. For each step of the sum it has a line, of the product's rows or of its columns. The
 * extra sliver keeps the lines from starting in one bank. */
template <class T> struct panel {
    sliver<T> lines[SIDE<T>][TILE_THREADS + 1];

    DEVICE T &at(int step, int place) {
        return lines[step][(unsigned)place / EACH<T>].at[(unsigned)place % EACH<T>];
    }
};

template <class T> struct factors { panel<T> rows, columns; };

/* Where the thread's square begins in its tile. */

template <class T> DEVICE int own_row() {
    return (int)threadIdx.x / TILE_THREADS * EACH<T>;
}

template <class T> DEVICE int own_column() {
    return (int)threadIdx.x % TILE_THREADS * EACH<T>;
}

/* How much of a tile that begins at `first` lies before `end`; not above 0 if none does. */
template <class T> DEVICE int tile_extent(int64_t first, int64_t end) {
    return (int)lesser<int64_t>(end - first, SIDE<T>);
}

/* Adds the product of panels that the block has just filled. They are free again afterwards. */
template <class T>
DEVICE void add_product(square<T> &sums, const factors<T> &shared, int rows, int columns,
                        int steps) {
    __syncthreads(); /* the panels are written */
    if (own_row<T>() < rows && own_column<T>() < columns) {
#pragma unroll 4
        for (int step = 0; step < steps; step++) {
            const sliver<T> left = shared.rows.lines[step][threadIdx.x / TILE_THREADS];
            const sliver<T> right = shared.columns.lines[step][threadIdx.x % TILE_THREADS];
#pragma unroll
            for (int i = 0; i < EACH<T>; i++) {
#pragma unroll
                for (int j = 0; j < EACH<T>; j++) {
                    sums.at[i][j] = fma(left.at[i], right.at[j], sums.at[i][j]);
                }
            }
        }
    }
    __syncthreads(); /* and read */
}

/* Runs `body(row, column, element)` on the thread's share of a tile's first rows and columns. */
template <class T, class Body>
DEVICE void for_own_elements(const square<T> &own, int rows, int columns, Body body) {
#pragma unroll
    for (int i = 0; i < EACH<T>; i++) {
#pragma unroll
        for (int j = 0; j < EACH<T>; j++) {
            if (own_row<T>() + i < rows && own_column<T>() + j < columns) {
                body(own_row<T>() + i, own_column<T>() + j, own.at[i][j]);
            }
        }
    }
}

/* Where `tiles` are too few to fill the GPU, each one's sum is cut into parts for several blocks.
 * Gives the length of a part, which is whole tiles, for a sum of `steps`. */
template <class T> int64_t part_length(const cuda_call *k, int64_t tiles, int64_t steps) {
    int64_t parts = pieces_in(4 * k->gpu->processors, greater<int64_t>(tiles, 1));
    return greater<int64_t>(pieces_in(steps, parts * SIDE<T>), 1) * SIDE<T>;
}

/* Takes the fastest digit off a number. */
DEVICE int64_t take_digit(int64_t &number, int64_t base) {
    int64_t digit = number % base;
    number /= base;
    return digit;
}

#endif
