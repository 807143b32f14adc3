/* Partial loads and stores of 16-bit lanes, for the sets that cannot mask them. */
#ifndef CPU_SIMD_LANE_BY_LANE_H
#define CPU_SIMD_LANE_BY_LANE_H

#include "base/compiler.h"
#include "cpu/simd/vectors.h"

ALWAYS_INLINE vu16 vu16_load_first(const uint16_t *source, int count) {
    vu16 value = {0};
    UNROLLED
    for (int lane = 0; lane < LANES - 1; lane++)
        if (lane < count)
            value[lane] = source[lane];
    return value;
}

ALWAYS_INLINE void vu16_store_first(uint16_t *target, int count, vu16 value) {
    UNROLLED
    for (int lane = 0; lane < LANES - 1; lane++)
        if (lane < count)
            target[lane] = value[lane];
}

#endif
