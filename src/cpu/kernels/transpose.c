#include "cpu/kernels/transpose.h"

#include "cpu/parallel.h"

enum {
    BLOCK_SIDE = 64,        /* two blocks of f32 fill a 32 KB cache */
    MIN_PLANE_ELEMENTS = 32 /* a smaller plane would be mostly padding in a square of vectors */
};

struct axis {
    int64_t size, to_stride, from_stride;
};

/* The source is a batch of row-major planes, and the target a batch of their transposes. */
struct transposition {
    const struct array *to, *from;
    struct axis rows;    /* to_stride is 1 */
    struct axis columns; /* from_stride is 1 */
    struct axis batch[HST_MAX_RANK];
    int batch_rank;
    int64_t block_rows, block_columns;
};

/* What one call moves: to[column * to_stride + row] = from[row * from_stride + column]. */
struct block {
    void *to;
    const void *from;
    int64_t to_stride, from_stride;
    int64_t rows, columns;
};

/* Stands for the type of 16-bit elements that are moved and not converted, which keeps all bits. */
#define HALF_BITS HST_DTYPE_NONE

ALWAYS_INLINE vf32 load_lanes(hst_dtype dtype, const void *base, int64_t index, int64_t count) {
    if (dtype != HALF_BITS) {
        return vf32_load_part(dtype, base, index, count);
    }
    const uint16_t *at = (const uint16_t *)base + index;
    if (count >= LANES) {
        return (vf32)vu32_widen(*(const vu16_unaligned *)at);
    }
    return (vf32)vu32_widen(vu16_load_first(at, (int)count));
}

ALWAYS_INLINE void store_lanes(hst_dtype dtype, void *base, int64_t index, int64_t count,
                               vf32 lanes) {
    if (dtype != HALF_BITS) {
        vf32_store_part(dtype, base, index, count, lanes);
    } else if (count >= LANES) {
        *(vu16_unaligned *)((uint16_t *)base + index) = vu32_narrow((vu32)lanes);
    } else {
        vu16_store_first((uint16_t *)base + index, (int)count, vu32_narrow((vu32)lanes));
    }
}

ALWAYS_INLINE void move_square(hst_dtype to_dtype, hst_dtype from_dtype, struct block block,
                               int64_t row, int64_t column, int64_t rows, int64_t columns) {
    vf32 square[LANES];
    UNROLLED
    for (int i = 0; i < LANES; i++) {
        square[i] = i < rows ? load_lanes(from_dtype, block.from,
                                          (row + i) * block.from_stride + column, columns)
                             : vf32_splat(0);
    }
    vf32_transpose(square);
    UNROLLED
    for (int i = 0; i < LANES; i++) {
        if (i < columns) {
            store_lanes(to_dtype, block.to, (column + i) * block.to_stride + row, rows, square[i]);
        }
    }
}

ALWAYS_INLINE void move_squares(hst_dtype to_dtype, hst_dtype from_dtype, struct block block) {
    for (int64_t column = 0; column < block.columns; column += LANES) {
        for (int64_t row = 0; row < block.rows; row += LANES) {
            int64_t rows = block.rows - row;
            int64_t columns = block.columns - column;
            if (rows >= LANES && columns >= LANES) {
                move_square(to_dtype, from_dtype, block, row, column, LANES, LANES);
            } else {
                move_square(to_dtype, from_dtype, block, row, column, rows, columns);
            }
        }
    }
}

static void move_block(hst_dtype to_dtype, hst_dtype from_dtype, struct block block) {
    int64_t size = dtype_size(to_dtype);
    if (to_dtype == from_dtype && size == 4) {
        move_squares(HST_F32, HST_F32, block);
    } else if (to_dtype == from_dtype && size == 2) {
        move_squares(HALF_BITS, HALF_BITS, block);
    } else if (dtype_fits_f32(to_dtype) && dtype_fits_f32(from_dtype)) {
        move_squares(to_dtype, from_dtype, block);
    } else {
        for (int64_t column = 0; column < block.columns; column++) {
            elements_convert(to_dtype, (char *)block.to + column * block.to_stride * size, 1,
                             from_dtype, (const char *)block.from + column * dtype_size(from_dtype),
                             block.from_stride, block.rows);
        }
    }
}

static void move_blocks(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct transposition *job = argument;
    int64_t down = divide_up(job->rows.size, job->block_rows);
    int64_t across = divide_up(job->columns.size, job->block_columns);
    for (int64_t item = begin; item < end; item++) {
        int64_t row = item % down * job->block_rows;
        int64_t column = item / down % across * job->block_columns;
        int64_t to_offset = column * job->columns.to_stride + row;
        int64_t from_offset = row * job->rows.from_stride + column;
        int64_t plane = item / down / across;
        for (int i = job->batch_rank - 1; i >= 0; i--) {
            to_offset += plane % job->batch[i].size * job->batch[i].to_stride;
            from_offset += plane % job->batch[i].size * job->batch[i].from_stride;
            plane /= job->batch[i].size;
        }
        move_block(job->to->dtype, job->from->dtype,
                   (struct block){array_at(job->to, to_offset), array_at(job->from, from_offset),
                                  job->columns.to_stride, job->rows.from_stride,
                                  min_i64(job->block_rows, job->rows.size - row),
                                  min_i64(job->block_columns, job->columns.size - column)});
    }
}

/* Lists the dimensions longer than one from the target's outermost to its innermost, merged where
 * both arrays allow, as height and width are between NCHW and NHWC. Returns their number. */
static int find_axes(const struct array *to, const struct array *from, struct axis *axes) {
    int order[HST_MAX_RANK];
    array_stride_order(to, order);
    int count = 0;
    for (int place = 0; place < to->rank; place++) {
        int dim = order[place];
        int own = dim - (to->rank - from->rank);
        struct axis axis = {to->sizes[dim], to->strides[dim],
                            own >= 0 && from->sizes[own] != 1 ? from->strides[own] : 0};
        if (axis.size == 1) {
            continue;
        }
        if (count > 0 && axes[count - 1].to_stride == axis.to_stride * axis.size &&
            axes[count - 1].from_stride == axis.from_stride * axis.size) {
            axis.size *= axes[--count].size;
        }
        axes[count++] = axis;
    }
    return count;
}

bool copy_transposing(int threads, const struct array *to, const struct array *from) {
    if (from->rank < 2 || array_count(to) < MIN_PLANE_ELEMENTS) {
        return false;
    }
    struct axis axes[HST_MAX_RANK];
    int count = find_axes(to, from, axes);
    struct transposition job = {.to = to, .from = from, .rows = axes[count - 1]};
    int64_t planes = 1;
    for (int i = 0; i < count - 1; i++) {
        if (axes[i].from_stride == 1 && job.columns.size == 0) {
            job.columns = axes[i];
        } else {
            job.batch[job.batch_rank++] = axes[i];
            planes *= axes[i].size;
        }
    }
    if (job.columns.size == 0 || job.rows.to_stride != 1 || job.rows.from_stride <= 1 ||
        job.rows.size * job.columns.size < MIN_PLANE_ELEMENTS) {
        return false;
    }
    /* Where one side is short, such as three colours, blocks grow along the other. */
    job.block_rows = BLOCK_SIDE * max_i64(BLOCK_SIDE / job.columns.size, 1);
    job.block_columns = BLOCK_SIDE * max_i64(BLOCK_SIDE / job.rows.size, 1);
    int64_t blocks =
        divide_up(job.rows.size, job.block_rows) * divide_up(job.columns.size, job.block_columns);
    parallel_for(threads, planes * blocks, job.rows.size * job.columns.size / blocks, move_blocks,
                 &job);
    return true;
}
