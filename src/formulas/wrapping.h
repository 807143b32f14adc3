/* Integers wrap on overflow, as they do in PyTorch. */
#ifndef FORMULAS_WRAPPING_H
#define FORMULAS_WRAPPING_H

#include "base/compiler.h"

FORMULA int64_t wrapping_add(int64_t a, int64_t b) {
    return (int64_t)((uint64_t)a + (uint64_t)b);
}

FORMULA int64_t wrapping_mul(int64_t a, int64_t b) {
    return (int64_t)((uint64_t)a * (uint64_t)b);
}

#endif
