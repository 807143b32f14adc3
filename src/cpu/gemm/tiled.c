/* The general method. For each slice of k it packs a block of b, which then stays in the
 * second-level cache while strips of a are packed and multiplied by it, one register tile at a
 * time. The memory of the next strip is fetched during this one's arithmetic. */
#include "cpu/gemm/finish.h"
#include "cpu/gemm/microkernel.h"
#include "cpu/gemm/pack.h"

enum {
    STRIP_ROWS = 48, /* whole tiles, and whole squares for a transposing pack */
    MAX_BLOCK_ROWS = 22 * STRIP_ROWS,
    MAX_BLOCK_COLUMNS = 1024,
    /* Leaves room in the second-level cache for the partial sums. Twice as much was no faster with
     * a cache of 1 MB, and gives the pool half as many blocks to balance. */
    PACKED_B_BYTES = 256 << 10,
};

/* One block, during one slice of k. */
struct pass {
    const struct gemm *gemm;
    struct block block;
    int64_t start, depth; /* the slice */
    struct panels a, b;
    struct matrix partial; /* the block's f32 sums between slices */
};

/* The slices are equal, so that none is too short to repay its pass over the sums. */
static int64_t slice_depth(int64_t k) {
    return k <= MAX_DEPTH ? k : round_up(divide_up(k, divide_up(k, MAX_DEPTH)), LINE_FLOATS);
}

static struct block_size largest_block(const struct gemm *gemm) {
    int64_t panel_bytes = max_i64(slice_depth(gemm->k), 1) * TILE_COLUMNS * (int64_t)sizeof(float);
    int64_t columns = PACKED_B_BYTES / panel_bytes * TILE_COLUMNS;
    return (struct block_size){MAX_BLOCK_ROWS, min_i64(columns, MAX_BLOCK_COLUMNS)};
}

static int64_t packed_b_floats(const struct gemm *gemm, int64_t columns) {
    return round_up(slice_depth(gemm->k) * round_up(columns, TILE_COLUMNS), LINE_FLOATS);
}

static int64_t packed_a_floats(int64_t rows) {
    return min_i64(rows, STRIP_ROWS) * PACKED_A_STRIDE;
}

/* With one slice, the sums of a row of tiles are finished before the next row begins. */
static int64_t scratch_floats(const struct gemm *gemm, struct block_size size) {
    int64_t partial_rows = gemm->k > MAX_DEPTH ? size.rows : TILE_ROWS;
    return packed_b_floats(gemm, size.columns) + packed_a_floats(size.rows) +
           partial_rows * round_up(size.columns, LINE_FLOATS);
}

static bool is_last_slice(const struct pass *pass) {
    return pass->start + pass->depth == pass->gemm->k;
}

/* The part of a that a strip multiplies; `row` counts from the top of the block. */
static struct block strip_of_a(const struct pass *pass, int64_t row) {
    return (struct block){pass->block.row + row, pass->start,
                          min_i64(STRIP_ROWS, pass->block.rows - row), pass->depth};
}

static void prefetch_strip(struct prefetch_queue *queue, const struct pass *pass, int64_t row) {
    struct block a = strip_of_a(pass, row);
    int64_t columns = pass->block.columns;
    prefetch_clear(queue);
    if (is_last_slice(pass))
        prefetch_add(queue, &pass->gemm->out,
                     (struct block){a.row, pass->block.column, a.rows, columns});
    if (pass->start > 0)
        prefetch_add(queue, &pass->partial, (struct block){row, 0, a.rows, columns});
    prefetch_add(queue, &pass->gemm->a, a);
}

/* One row of tiles; `a` is packed, and `row` counts from the top of the block. */
static void multiply_tiles(const struct pass *pass, const float *a, int64_t row,
                           struct prefetch_queue *queue) {
    const struct gemm *gemm = pass->gemm;
    struct block place = {pass->block.row + row, pass->block.column,
                          min_i64(TILE_ROWS, pass->block.rows - row), pass->block.columns};
    float *sums = matrix_address(&pass->partial, gemm->k > MAX_DEPTH ? row : 0, 0);
    bool sums_are_result = is_last_slice(pass) && gemm->out.dtype == HST_F32 && gemm->alpha == 1 &&
                           !has_addend(gemm) && place.columns % LANES == 0;
    struct tiles tiles = {
        .rows = place.rows,
        .vectors = divide_up(place.columns, LANES),
        .depth = pass->depth,
        .a = a,
        .b = pass->b.data,
        .initial = pass->start > 0 ? sums : NULL,
        .initial_stride = pass->partial.row_stride,
        .target = sums_are_result ? matrix_address(&gemm->out, place.row, place.column) : sums,
        .target_stride = sums_are_result ? gemm->out.row_stride : pass->partial.row_stride,
    };
    gemm_microkernel(&tiles, queue);
    if (is_last_slice(pass) && !sums_are_result)
        gemm_finish(gemm, place, sums, pass->partial.row_stride);
}

static void multiply_slice(const struct pass *pass) {
    const struct gemm *gemm = pass->gemm;
    struct block b = {pass->start, pass->block.column, pass->depth, pass->block.columns};
    gemm_pack(pass->b, &gemm->b, b, gemm->compute);

    for (int64_t row = 0; row < pass->block.rows; row += STRIP_ROWS) {
        struct block a = strip_of_a(pass, row);
        gemm_pack(pass->a, &gemm->a, a, gemm->compute);

        struct prefetch_queue queue;
        prefetch_strip(&queue, pass, row + STRIP_ROWS);
        for (int64_t i = 0; i < a.rows; i += TILE_ROWS)
            multiply_tiles(pass, pass->a.data + i * PACKED_A_STRIDE, row + i, &queue);
    }
}

static void multiply(const struct gemm *gemm, struct block block, float *scratch) {
    int64_t depth = slice_depth(gemm->k);
    float *packed_a = scratch + packed_b_floats(gemm, block.columns);
    struct pass pass = {
        .gemm = gemm,
        .block = block,
        .a = {packed_a, PACKED_A_STRIDE, 0},
        .b = {scratch, TILE_COLUMNS, 0},
        .partial = {packed_a + packed_a_floats(block.rows), HST_F32,
                    round_up(block.columns, LINE_FLOATS), 1},
    };
    /* With k = 0 there is one empty slice, which still writes `out`. */
    do {
        pass.depth = min_i64(depth, gemm->k - pass.start);
        pass.b.stride = pass.depth * TILE_COLUMNS;
        multiply_slice(&pass);
        pass.start += pass.depth;
    } while (pass.start < gemm->k);
}

const struct gemm_method gemm_tiled = {
    {TILE_ROWS, TILE_COLUMNS}, largest_block, scratch_floats, multiply};
