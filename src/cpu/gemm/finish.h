/* The last store of a product: scale, add, and round once. */
#ifndef CPU_GEMM_FINISH_H
#define CPU_GEMM_FINISH_H

#include "cpu/gemm/block.h"

#define gemm_finish ISA_NAME(gemm_finish)

/* Writes alpha * sums + beta * addend to a block of `out`. The rows of `sums` lie `stride` apart
 * and can be read up to a multiple of LANES. */
void gemm_finish(const struct gemm *gemm, struct block block, const float *sums, int64_t stride);

#endif
