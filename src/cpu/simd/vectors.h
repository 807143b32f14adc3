/* The vector types, for the LANES_LOG2 that an instruction set's header has chosen. */
#ifndef CPU_SIMD_VECTORS_H
#define CPU_SIMD_VECTORS_H

#include <stdint.h>

enum {
    LANES = 1 << LANES_LOG2
};

typedef float vf32 __attribute__((vector_size(4 * LANES)));
typedef int32_t vi32 __attribute__((vector_size(4 * LANES)));
typedef uint32_t vu32 __attribute__((vector_size(4 * LANES)));
typedef uint64_t vu64 __attribute__((vector_size(4 * LANES)));
typedef uint16_t vu16 __attribute__((vector_size(2 * LANES)));

typedef vf32 vf32_unaligned __attribute__((aligned(4), may_alias));
typedef vu16 vu16_unaligned __attribute__((aligned(2), may_alias));
typedef uint8_t vu8 __attribute__((vector_size(LANES), aligned(1), may_alias));

/* Goes before a loop with a constant count. An array of vectors stays in registers only if every
 * loop over it is unrolled. */
#ifdef __clang__
#define UNROLLED _Pragma("clang loop unroll(full)")
#else
#define UNROLLED _Pragma("GCC unroll 32")
#endif

#endif
