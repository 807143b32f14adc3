/* What the f32 passes of attention share: small matrices that stay in cache, and their products.
 *
 * A pass takes a block of queries against one block of keys after another. Within such a pair it
 * goes through strips of queries, and holds the scores of only one strip at a time. */
#ifndef CPU_ATTENTION_TILES_H
#define CPU_ATTENTION_TILES_H

#include "cpu/attention/attention.h"
#include "cpu/simd/decay.h"

#define tile_load ISA_NAME(tile_load)
#define tile_store ISA_NAME(tile_store)
#define tile_multiply ISA_NAME(tile_multiply)
#define strip_scores ISA_NAME(strip_scores)
#define strip_dropout ISA_NAME(strip_dropout)

enum {
    STRIP_QUERIES = 48, /* whole register tiles, and whole vectors along a causal diagonal */
    BLOCK_QUERIES = 6 * STRIP_QUERIES,
    BLOCK_KEYS = 128,
    /* Padded, so that the elements of a column fall in different cache sets. */
    KEYS_STRIDE = BLOCK_KEYS + LINE_FLOATS,
};

/* A matrix of f32 in scratch memory. Its rows have room for whole vectors. */
struct cached {
    float *data;
    int64_t row_stride, column_stride;
};

static inline float *cached_row(struct cached matrix, int64_t row) {
    return matrix.data + row * matrix.row_stride;
}

static inline struct cached cached_from_row(struct cached matrix, int64_t row) {
    matrix.data = cached_row(matrix, row);
    return matrix;
}

static inline struct cached cached_transposed(struct cached matrix) {
    return (struct cached){matrix.data, matrix.column_stride, matrix.row_stride};
}

static inline void cached_clear(struct cached matrix, int64_t rows) {
    memset(matrix.data, 0, rows * matrix.row_stride * sizeof(float));
}

/* Hands out matrices from a worker's scratch memory. */
struct carver {
    float *memory;
    int64_t used;
    bool only_counts; /* to learn how much memory is needed */
};

static inline struct cached carve(struct carver *carver, int64_t rows, int64_t columns) {
    struct cached matrix = {carver->only_counts ? NULL : carver->memory + carver->used,
                            round_up(columns, LINE_FLOATS), 1};
    carver->used += rows * matrix.row_stride;
    return matrix;
}

/* Some rows of matrix `index` in a stack. */
struct rows {
    const struct array *stack;
    int64_t index, first, count;
};

enum orientation {
    UPRIGHT,
    TRANSPOSED,
};

void tile_load(struct cached target, struct rows source, enum orientation orientation);
void tile_store(struct rows target, struct cached source, float factor);

static inline void scale_row(float *row, int64_t count, float factor) {
    for (int64_t i = 0; i < count; i += LANES) {
        vf32_store(row + i, vf32_load(row + i) * factor);
    }
}

/* target = a b, or target += a b. Only a may be transposed. Unlike the GEMM's microkernel it takes
 * any strides, so the scores serve as they lie in all four products that read them. */
struct product {
    struct cached target, a, b;
    int64_t rows, columns, depth;
    bool adds;
};

void tile_multiply(const struct product *product);

/* Some queries of one head against some keys. */
struct strip {
    int64_t head;
    int64_t first_query, queries;
    int64_t first_key, keys;
};

/* The strip that starts `row` queries into `block`, without the keys that none of them sees. Its
 * count of keys may not be positive. */
static inline struct strip strip_of(const struct attention *a, struct strip block, int64_t row) {
    block.first_query += row;
    block.queries = min_i64(STRIP_QUERIES, block.queries - row);
    int64_t visible = visible_keys(a, block.first_query + block.queries - 1);
    block.keys = min_i64(block.keys, visible - block.first_key);
    return block;
}

/* Block `index` of a head's queries, before its first block of keys. */
static inline struct strip query_block(const struct attention *a, int64_t head, int64_t index) {
    int64_t first = index * BLOCK_QUERIES;
    return (struct strip){head, first, min_i64(BLOCK_QUERIES, a->queries - first), 0, 0};
}

/* Moves on to the next keys that any of the block's queries sees; false if there are none. */
static inline bool next_keys(const struct attention *a, struct strip *block) {
    block->first_key += block->keys;
    int64_t visible = visible_keys(a, block->first_query + block->queries - 1);
    block->keys = min_i64(BLOCK_KEYS, visible - block->first_key);
    return block->keys > 0;
}

static inline struct rows query_rows(const struct array *stack, struct strip block) {
    return (struct rows){stack, block.head, block.first_query, block.queries};
}

static inline struct rows key_rows(const struct attention *a, const struct array *stack,
                                   struct strip block) {
    return (struct rows){stack, block.head / a->group, block.first_key, block.keys};
}

/* Scaling the queries saves a pass over the scores. */
static inline void load_scaled_queries(const struct attention *a, struct cached target,
                                       struct strip block) {
    tile_load(target, query_rows(a->query, block), UPRIGHT);
    for (int64_t i = 0; i < block.queries; i++) {
        scale_row(cached_row(target, i), a->key_width, (float)a->scale);
    }
}

/* Multiplies the strip's scaled queries by the transposed keys, and applies the masks. What is
 * hidden becomes -infinity, and so do the lanes after the last key. */
void strip_scores(const struct attention *a, struct strip strip, struct cached scores,
                  struct cached queries, struct cached key_columns);

/* exp(x), or 0 where it is so small that the products after it would meet slow subnormals. */
ALWAYS_INLINE vf32 score_exp(vf32 x) {
    return vf32_decay_until(x, -64);
}

/* What dropout multiplies the weights by, in row `row` of the strip. */
void strip_dropout(const struct attention *a, struct strip strip, int64_t row,
                   float factors[BLOCK_KEYS]);

#endif
