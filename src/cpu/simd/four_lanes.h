/* Partial loads and stores and the transposition, for the sets with four lanes and no masks. */
#ifndef CPU_SIMD_FOUR_LANES_H
#define CPU_SIMD_FOUR_LANES_H

#include "base/compiler.h"
#include "cpu/simd/lane_by_lane.h"
#include "cpu/simd/vectors.h"

ALWAYS_INLINE vf32 vf32_load_first(const float *source, int count) {
    return (vf32){count > 0 ? source[0] : 0, count > 1 ? source[1] : 0, count > 2 ? source[2] : 0,
                  0};
}

ALWAYS_INLINE void vf32_store_first(float *target, int count, vf32 value) {
    UNROLLED
    for (int lane = 0; lane < LANES - 1; lane++)
        if (lane < count)
            target[lane] = value[lane];
}

ALWAYS_INLINE void vf32_transpose(vf32 rows[LANES]) {
    vf32 low01 = __builtin_shufflevector(rows[0], rows[1], 0, 4, 1, 5);
    vf32 high01 = __builtin_shufflevector(rows[0], rows[1], 2, 6, 3, 7);
    vf32 low23 = __builtin_shufflevector(rows[2], rows[3], 0, 4, 1, 5);
    vf32 high23 = __builtin_shufflevector(rows[2], rows[3], 2, 6, 3, 7);
    rows[0] = __builtin_shufflevector(low01, low23, 0, 1, 4, 5);
    rows[1] = __builtin_shufflevector(low01, low23, 2, 3, 6, 7);
    rows[2] = __builtin_shufflevector(high01, high23, 0, 1, 4, 5);
    rows[3] = __builtin_shufflevector(high01, high23, 2, 3, 6, 7);
}

#endif
