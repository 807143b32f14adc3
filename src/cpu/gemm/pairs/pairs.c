/* For each slice of k, a packed block of b stays in the second-level cache while strips of a are
 * packed and multiplied by it. */
#include "cpu/gemm/pairs/pairs.h"

#include "cpu/gemm/finish.h"
#include "cpu/gemm/pairs/pack.h"

enum {
    /* 24 sums, four vectors of b and a pair of a. Every set with a dot product has 32 registers. */
    HEIGHT = 6,
    WIDTH = PANEL_COLUMNS / LANES,
    STRIP_HEIGHT = 48, /* whole tiles and whole squares */
    BLOCK_HEIGHT = 20 * STRIP_HEIGHT,
    BLOCK_WIDTH = 256, /* makes a packed block of b 256 KB at most */
};

/* sums (+)= a b, for up to HEIGHT rows and one panel of b. */
struct pair_tile {
    const float *a, *b;
    float *sums;
    int64_t pairs, stride; /* the latter of `sums` */
    bool continues;
};

ALWAYS_INLINE void multiply_registers(const struct pair_tile *tile, int row, int rows, int vector,
                                      int vectors) {
    const float *a = tile->a + row * PAIRS_A_STRIDE;
    const float *b = tile->b + vector * LANES;
    int64_t stride = tile->stride;
    float *corner = tile->sums + row * stride + vector * LANES;

    vf32 sums[HEIGHT * WIDTH];
    UNROLLED
    for (int i = 0; i < rows * vectors; i++)
        sums[i] = vf32_splat(0);
    if (tile->continues) {
        UNROLLED
        for (int i = 0; i < rows * vectors; i++)
            sums[i] = vf32_load(corner + i / vectors * stride + i % vectors * LANES);
    }
    for (const float *end = a + tile->pairs; a < end; a++, b += PANEL_COLUMNS) {
        UNROLLED
        for (int i = 0; i < rows * vectors; i++)
            sums[i] = vf32_dot_pairs(sums[i], (vu32)vf32_load(b + i % vectors * LANES),
                                     a[i / vectors * PAIRS_A_STRIDE]);
    }
    UNROLLED
    for (int i = 0; i < rows * vectors; i++)
        vf32_store(corner + i / vectors * stride + i % vectors * LANES, sums[i]);
}

ALWAYS_INLINE void multiply_rows(const struct pair_tile *tile, int row, int rows, int vectors) {
    if (vectors == WIDTH) {
        multiply_registers(tile, row, rows, 0, WIDTH);
        return;
    }
    if (vectors & 2)
        multiply_registers(tile, row, rows, 0, 2);
    if (vectors & 1)
        multiply_registers(tile, row, rows, vectors - 1, 1);
}

/* An edge is put together from a few sizes, which keeps the code small. */
static void multiply_tile(const struct pair_tile *tile, int rows, int vectors) {
    if (rows == HEIGHT) {
        multiply_rows(tile, 0, HEIGHT, vectors);
        return;
    }
    for (int row = 0; row + 2 <= rows; row += 2)
        multiply_rows(tile, row, 2, vectors);
    if (rows & 1)
        multiply_rows(tile, rows - 1, 1, vectors);
}

/* Equal slices of whole squares, so that no pair lies across two. */
static int64_t steps_per_slice(int64_t k) {
    return round_up(divide_up(k, max_i64(divide_up(k, 2 * MAX_PAIRS), 1)), 2 * LANES);
}

/* Where the parts of a block's scratch start, in floats; packed b comes first. */
struct layout {
    int64_t a, sums, end;
    int64_t sums_stride;
    bool keeps_sums; /* those of all rows, between slices; or else of one row of tiles */
};

static struct layout lay_out(const struct gemm *gemm, struct block_size size) {
    int64_t slice = steps_per_slice(gemm->k);
    struct layout layout = {
        .a = divide_up(size.columns, PANEL_COLUMNS) * pairs_panel_size(slice),
        .sums_stride = round_up(size.columns, LINE_FLOATS),
        .keeps_sums = gemm->k > slice,
    };
    layout.sums = layout.a + round_up(min_i64(size.rows, STRIP_HEIGHT), LANES) * PAIRS_A_STRIDE;
    layout.end = layout.sums + (layout.keeps_sums ? size.rows : HEIGHT) * layout.sums_stride;
    return layout;
}

static void multiply_slice(const struct gemm *gemm, struct block block, int64_t start,
                           int64_t depth, float *scratch) {
    struct layout layout = lay_out(gemm, (struct block_size){block.rows, block.columns});
    struct pair_tile tile = {
        .pairs = divide_up(depth, 2), .stride = layout.sums_stride, .continues = start > 0};
    pairs_pack_b(scratch, &gemm->b, (struct block){start, block.column, depth, block.columns});

    for (int64_t row = 0; row < block.rows; row += HEIGHT) {
        if (row % STRIP_HEIGHT == 0) {
            int64_t rows = min_i64(STRIP_HEIGHT, block.rows - row);
            pairs_pack_a(scratch + layout.a, &gemm->a,
                         (struct block){block.row + row, start, rows, depth});
        }
        struct block place = {block.row + row, block.column, min_i64(HEIGHT, block.rows - row),
                              block.columns};
        float *sums = scratch + layout.sums + (layout.keeps_sums ? row * tile.stride : 0);
        tile.a = scratch + layout.a + row % STRIP_HEIGHT * PAIRS_A_STRIDE;
        tile.b = scratch;
        for (int64_t column = 0; column < block.columns; column += PANEL_COLUMNS) {
            tile.sums = sums + column;
            multiply_tile(&tile, (int)place.rows,
                          (int)min_i64(WIDTH, divide_up(block.columns - column, LANES)));
            tile.b += pairs_panel_size(depth);
        }
        if (start + depth == gemm->k)
            gemm_finish(gemm, place, sums, tile.stride);
    }
}

static struct block_size largest_block(const struct gemm *gemm) {
    (void)gemm;
    return (struct block_size){BLOCK_HEIGHT, BLOCK_WIDTH};
}

static int64_t scratch_floats(const struct gemm *gemm, struct block_size size) {
    return lay_out(gemm, size).end;
}

static void multiply(const struct gemm *gemm, struct block block, float *scratch) {
    int64_t slice = steps_per_slice(gemm->k);
    /* An empty k has one slice too, which writes `out`. */
    for (int64_t start = 0; start == 0 || start < gemm->k; start += max_i64(slice, 1))
        multiply_slice(gemm, block, start, min_i64(slice, gemm->k - start), scratch);
}

const struct gemm_method gemm_pairs = {.unit = {HEIGHT, PANEL_COLUMNS},
                                       .largest_block = largest_block,
                                       .scratch_floats = scratch_floats,
                                       .multiply = multiply};
