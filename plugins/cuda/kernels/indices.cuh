/* Indices of any integer type and any strides, checked as a kernel reads them. */
#ifndef CUDA_INDICES_CUH
#define CUDA_INDICES_CUH

#include "moving.cuh"
#include "walk.cuh"

#include <inttypes.h>

/* Whether the bad item `i` is the one to report, so that a fault names the first, as on the CPU.
 * Each bad item looks back as far as the next, which costs sound data nothing. */
template <class IsBad>
DEVICE bool is_first_fault(const fault_alarm &alarm, int64_t i, const IsBad &is_bad) {
    if (*(volatile int *)alarm.is_faulty) {
        return false;
    }
    while (i > 0 && !is_bad(i - 1)) {
        i--;
    }
    return i == 0;
}

/* Its indices are numbered in row-major order, and belong in [least, limit). */
struct index_list {
    walk<1> places;
    elements array;
    int64_t least, limit;
    fault_alarm alarm;

    DEVICE int64_t given(int64_t i) const {
        int64_t at = places(i).at[0];
        return array.dtype == HST_I64   ? ((const int64_t *)array.data)[at]
               : array.dtype == HST_I32 ? ((const int32_t *)array.data)[at]
                                        : ((const uint8_t *)array.data)[at];
    }

    DEVICE bool admits(int64_t index) const {
        return index >= least && index < limit;
    }

    DEVICE bool is_first_outside(int64_t i) const {
        return is_first_fault(alarm, i, [this](int64_t other) { return !admits(given(other)); });
    }

    /* -1 in place of one that is out of range, which is a fault. */
    DEVICE int64_t checked(int64_t i) const {
        int64_t index = given(i);
        if (admits(index)) {
            return index;
        }
        if (is_first_outside(i)) {
            alarm.sound(i, index, limit);
        }
        return -1;
    }
};

/* The format of checked()'s fault, for the argument called `name`. */
#define OUT_OF_RANGE(name) \
    "element %" PRId64 " of " name " is %" PRId64 ", out of range for a size of %" PRId64

inline index_list list_indices(const cuda_call *k, const hst_array *array, int64_t least,
                               int64_t limit, const char *format) {
    return {walk_over({array}, order::row_major), elements_of(array), least, limit,
            alarm_for(k, HST_ERR_INDEX, format)};
}

/* For where no other launch reads them all before an argument is written. */
void cuda_check_indices(cuda_call *k, const index_list &list);

/* The row that an optional padding_idx names, or -1. */
inline int64_t padding_row_at(const cuda_call *k, int index, int64_t row_count) {
    return is_given(k, index) ? integer_at(k, index) + (integer_at(k, index) < 0 ? row_count : 0)
                              : -1;
}

#endif
