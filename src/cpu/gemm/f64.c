/* The f64 method: plain loops, since f64 serves to check gradients and not to train. */
#include "cpu/gemm/block.h"

enum {
    BLOCK_SIDE = 64
};

static struct block_size largest_block(const struct gemm *gemm) {
    (void)gemm;
    return (struct block_size){BLOCK_SIDE, BLOCK_SIDE};
}

static int64_t scratch_floats(const struct gemm *gemm, struct block_size size) {
    (void)gemm;
    (void)size;
    return 0;
}

static double *element(const struct matrix *matrix, int64_t row, int64_t column) {
    return (double *)matrix->data + matrix_index(matrix, row, column);
}

static void multiply(const struct gemm *gemm, struct block block, float *scratch) {
    (void)scratch;
    for (int64_t row = block.row; row < block.row + block.rows; row++) {
        double sums[BLOCK_SIDE] = {0};
        for (int64_t step = 0; step < gemm->k; step++) {
            double a = *element(&gemm->a, row, step);
            for (int64_t j = 0; j < block.columns; j++)
                sums[j] += a * *element(&gemm->b, step, block.column + j);
        }
        for (int64_t j = 0; j < block.columns; j++) {
            double value = gemm->alpha * sums[j];
            if (has_addend(gemm))
                value += gemm->beta * *element(&gemm->addend, row, block.column + j);
            *element(&gemm->out, row, block.column + j) = value;
        }
    }
}

const struct gemm_method gemm_f64 = {{1, 8}, largest_block, scratch_floats, multiply};
