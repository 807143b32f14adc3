/* What the plain passes of attention share. A block holds the scores of one tile of queries against
 * one tile of keys at a time, so memory is linear in the length.
 *
 * A head is a matrix in the stack of queries, so heads count through the batch too. Head h reads
 * the keys and values of matrix h / group. A block makes one tile of its result's columns, so a
 * head that is wider than a tile has its scores computed by several blocks. */
#ifndef CUDA_ATTENTION_CUH
#define CUDA_ATTENTION_CUH

#include "../dnn/problems.h"
#include "core/philox.h"
#include "runs.cuh"
#include "tiles.cuh"
#include "walk.cuh"

/* Some rows of a matrix, from some column on. */
struct window {
    elements data;
    int64_t start, row_stride;
    int rows;
};

struct stack {
    elements data;
    walk<1> matrices;
    int64_t row_stride, column_stride; /* only a mask's columns may lie apart */

    DEVICE window rows_of(int64_t matrix, int64_t first, int count, int64_t column = 0) const {
        return {data, matrices(matrix).at[0] + first * row_stride + column, row_stride, count};
    }
};

/* Some queries of one head against some keys. */
struct meeting {
    int64_t head, first_query, first_key;
    int queries, keys;
};

struct attention_pass {
    stack query, key, value, output, mask;
    int64_t heads, group, queries, keys, key_width, value_width;
    double scale;
    bool is_causal;
    void *statistics; /* in the working type */

    /* A weight is dropped if its random word is below the threshold; 0 switches dropout off. */
    uint32_t drop_threshold;
    double keep_scale;
    const random_stream *stream;

    /* How many keys, from the first on, any of the meeting's queries sees. */
    DEVICE int64_t visible_keys(const meeting &m) const {
        return is_causal ? lesser(m.first_query + m.queries, keys) : keys;
    }

    DEVICE window queries_in(const stack &of, const meeting &m, int64_t column = 0) const {
        return of.rows_of(m.head, m.first_query, m.queries, column);
    }

    DEVICE window keys_in(const stack &of, const meeting &m, int64_t column = 0) const {
        return of.rows_of(m.head / group, m.first_key, m.keys, column);
    }
};

/* The tiles that cover a width. An empty one has one too, since its block has other work. */
template <class T> ANYWHERE int64_t slices_in(int64_t width) {
    return greater<int64_t>(pieces_in(width, SIDE<T>), 1);
}

/* Late queries see the most keys, so they go first and the short blocks fill the gaps. */
template <class T> DEVICE meeting take_queries(const attention_pass &a, int64_t &block) {
    int64_t head = take_digit(block, a.heads);
    int64_t tiles = pieces_in(a.queries, SIDE<T>);
    int64_t first = (tiles - 1 - take_digit(block, tiles)) * SIDE<T>;
    return {head, first, 0, tile_extent<T>(first, a.queries), 0};
}

/* What the steps of a product's sum run along. */
enum class along {
    rows,
    columns,
};

/* Neighbouring threads write neighbouring banks. */
template <along steps, class T> DEVICE void stage(panel<T> &to, window from, int columns) {
    constexpr int PACKS = SIDE<T> / PACK;
#pragma unroll 1
    for (int item = (int)threadIdx.x; item < SIDE<T> * PACKS; item += BLOCK) {
        int row = steps == along::rows ? item / PACKS : item % SIDE<T>;
        int column = (steps == along::rows ? item % PACKS : item / SIDE<T>)*PACK;
        if (row < from.rows && column < columns) {
            auto x = load_run<T, PACK>(from.data, from.start + row * from.row_stride + column,
                                       columns - column);
#pragma unroll
            for (int j = 0; j < PACK; j++) {
                (steps == along::rows ? to.at(row, column + j) : to.at(column + j, row)) = x.at[j];
            }
        }
    }
}

/* left right^T */
template <class T>
DEVICE square<T> dot_rows(factors<T> &shared, window left, window right, int64_t width) {
    square<T> sums = {};
    for (int64_t done = 0; done < width; done += SIDE<T>) {
        int steps = tile_extent<T>(done, width);
        stage<along::columns>(shared.rows, left, steps);
        stage<along::columns>(shared.columns, right, steps);
        add_product(sums, shared, left.rows, right.rows, steps);
        left.start += SIDE<T>;
        right.start += SIDE<T>;
    }
    return sums;
}

/* sums += weights terms, or with the steps along the rows of the weights, weights^T terms. */
template <along steps, class T>
DEVICE void add_weighted(square<T> &sums, factors<T> &shared, const square<T> &weights, int rows,
                         window terms, int columns) {
    int first_step = steps == along::rows ? own_row<T>() : own_column<T>();
    int first_place = steps == along::rows ? own_column<T>() : own_row<T>();
    if (first_step < terms.rows && first_place < rows) {
#pragma unroll
        for (int i = 0; i < EACH<T>; i++) {
            sliver<T> line;
#pragma unroll
            for (int j = 0; j < EACH<T>; j++) {
                line.at[j] = steps == along::rows ? weights.at[i][j] : weights.at[j][i];
            }
            shared.rows.lines[first_step + i][first_place / EACH<T>] = line;
        }
    }
    stage<along::rows>(shared.columns, terms, columns);
    add_product(sums, shared, rows, columns, terms.rows);
}

template <class T> DEVICE void store_tile(window to, int columns, const square<T> &sums, T factor) {
    for_own_elements(sums, to.rows, columns, [&](int row, int column, T sum) {
        to.data.store_real(to.start + row * to.row_stride + column, sum * factor);
    });
}

/* What is hidden, or lies outside the meeting, is -infinity. */
template <class T>
DEVICE square<T> scores_of(const attention_pass &a, const meeting &m, factors<T> &shared) {
    square<T> scores = dot_rows(shared, a.queries_in(a.query, m), a.keys_in(a.key, m), a.key_width);
    const elements mask = a.mask.data;
    int64_t start =
        mask.data ? a.queries_in(a.mask, m, m.first_key * a.mask.column_stride).start : 0;
#pragma unroll
    for (int i = 0; i < EACH<T>; i++) {
        int row = own_row<T>() + i;
        int seen = row >= m.queries ? 0
                   : a.is_causal
                       ? (int)lesser<int64_t>(m.first_query + row + 1 - m.first_key, m.keys)
                       : m.keys;
#pragma unroll
        for (int j = 0; j < EACH<T>; j++) {
            int column = own_column<T>() + j;
            T score = column < seen ? scores.at[i][j] * (T)a.scale : -(T)INFINITY;
            if (mask.data && column < seen) {
                int64_t at = start + row * a.mask.row_stride + column * a.mask.column_stride;
                score = mask.dtype == HST_F64    ? score + (T)((const double *)mask.data)[at]
                        : mask.dtype != HST_BOOL ? score + mask.load_f32(at)
                        : ((const uint8_t *)mask.data)[at] ? score
                                                           : -(T)INFINITY;
            }
            scores.at[i][j] = score;
        }
    }
    return scores;
}

/* What dropout multiplies the thread's weights of one query by. Each query starts a new block of
 * the random stream, as on the CPU. */
template <class T> DEVICE sliver<T> kept_of(const attention_pass &a, const meeting &m, int row) {
    constexpr int WORDS = COUNT_OF(philox_block::words);
    int64_t key = m.first_key + own_column<T>();
    philox_block block = {};
    if (a.drop_threshold > 0) {
        int64_t query = m.head * a.queries + m.first_query + row;
        block = random_block(*a.stream, query * pieces_in(a.keys, WORDS) + key / WORDS);
    }
    sliver<T> kept;
#pragma unroll
    for (int j = 0; j < EACH<T>; j++) {
        uint32_t word = key % WORDS == 0 ? block.words[j] : block.words[WORDS - EACH<T> + j];
        kept.at[j] = word < a.drop_threshold ? 0 : (T)a.keep_scale;
    }
    return kept;
}

#endif
