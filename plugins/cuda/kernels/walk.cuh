/* From an element's number to its offsets in N arrays that have the same sizes and any strides. */
#ifndef CUDA_WALK_CUH
#define CUDA_WALK_CUH

#include "launch.cuh"

#include <utility>

template <int N> struct offsets { int64_t at[N]; };

/* Its dimensions run from the fastest to the slowest. There is at least one. */
template <int N> struct walk {
    int64_t count;
    int rank;
    int64_t sizes[HST_MAX_RANK];
    int64_t strides[HST_MAX_RANK][N];

    DEVICE offsets<N> operator()(int64_t index) const {
        offsets<N> found = {};
#pragma unroll 1
        for (int dim = 0; dim < rank; dim++) {
            /* A GPU divides 64 bits several times more slowly than 32. */
            int64_t rest = dim == rank - 1       ? 0
                           : count <= UINT32_MAX ? (uint32_t)index / (uint32_t)sizes[dim]
                                                 : index / sizes[dim];
#pragma unroll
            for (int i = 0; i < N; i++) {
                found.at[i] += (index - rest * sizes[dim]) * strides[dim][i];
            }
            index = rest;
        }
        return found;
    }

    /* Whether array `i` is one run, in the order of the walk. */
    bool is_one_run(int i) const {
        return rank == 1 && (strides[0][i] == 1 || count <= 1);
    }
};

enum class order {
    of_memory, /* the first array's, so that neighbouring threads write neighbouring elements */
    row_major,
};

/* Dimensions are joined where all arrays allow it. An array but the first may be NULL. */
template <int N>
walk<N> walk_over(const hst_array *const (&arrays)[N], order wanted = order::of_memory) {
    const hst_array *first = arrays[0];
    int dims[HST_MAX_RANK];
    int count = 0;
    for (int dim = (int)first->rank - 1; dim >= 0; dim--) {
        if (first->sizes[dim] != 1) {
            dims[count++] = dim;
            for (int i = count - 1; wanted == order::of_memory && i > 0 &&
                                    first->strides[dims[i]] < first->strides[dims[i - 1]];
                 i--) {
                std::swap(dims[i], dims[i - 1]);
            }
        }
    }
    walk<N> made = {element_count(first), 0, {1}, {}};
    for (int j = 0; j < count; j++) {
        int last = made.rank - 1;
        bool joins = last >= 0;
        for (int i = 0; i < N; i++) {
            int64_t stride = made.strides[made.rank][i] =
                arrays[i] ? arrays[i]->strides[dims[j]] : 0;
            joins = joins && stride == made.strides[last][i] * made.sizes[last];
        }
        if (joins) {
            made.sizes[last] *= first->sizes[dims[j]];
        } else {
            made.sizes[made.rank++] = first->sizes[dims[j]];
        }
    }
    made.rank = greater(made.rank, 1);
    return made;
}

#endif
