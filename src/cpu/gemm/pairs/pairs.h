/* The method for bf16 on a processor's dot product, which takes two steps of k at once. Only this
 * folder is compiled for that instruction.
 *
 * Steps 2p and 2p + 1 always form pair p, and an element sums its pairs in order, so neither the
 * cuts nor the strides change a bit of the result. The instruction rounds in a way of its own, so
 * this method serves the skinny shapes too: a row must not depend on the size of its batch. */
#ifndef CPU_GEMM_PAIRS_PAIRS_H
#define CPU_GEMM_PAIRS_PAIRS_H

#include "cpu/gemm/block.h"

#define gemm_pairs ISA_NAME(gemm_pairs)

extern const struct gemm_method gemm_pairs;

#endif
