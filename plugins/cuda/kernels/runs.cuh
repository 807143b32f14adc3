/* For a kernel that is written once for single elements of any type, and for whole packs. */
#ifndef CUDA_RUNS_CUH
#define CUDA_RUNS_CUH

#include "elements.cuh"

/* N neighbouring elements, where N is 1 or PACK. A pack holds floats: f64 if T is double. */
template <class T, int N> struct element_run { T at[N]; };

template <class T, int N>
DEVICE element_run<T, N> load_run(elements from, int64_t i, int count = N) {
    element_run<T, N> x;
    if constexpr (N == 1) {
        x.at[0] = from.load<T>(i);
    } else if constexpr (std::is_same_v<T, float>) {
        x = bit_cast<element_run<T, N>>(from.load_pack(i, count));
    } else {
#pragma unroll
        for (int j = 0; j < N; j++) {
            x.at[j] = j < count ? from.load_real<T>(i + j) : 0;
        }
    }
    return x;
}

template <class T, int N>
DEVICE void store_run(elements to, int64_t i, const element_run<T, N> &x) {
    if constexpr (N == 1) {
        to.store(i, x.at[0]);
    } else {
        to.store_pack(i, bit_cast<pack>(x));
    }
}

/* The same array with one element for each `count` along `dim`. */
inline hst_array in_steps_of(hst_array array, int64_t dim, int64_t count) {
    array.sizes[dim] /= count;
    array.strides[dim] *= count;
    return array;
}

/* `array` with the sizes of `model`, and a stride of 0 where it has one element or none. */
inline hst_array broadcast_like(const hst_array &array, hst_array model) {
    model.data = array.data;
    model.dtype = array.dtype;
    for (int64_t dim = 0; dim < model.rank; dim++) {
        int64_t own = dim + array.rank - model.rank;
        model.strides[dim] = own < 0 || array.sizes[own] == 1 ? 0 : array.strides[own];
    }
    return model;
}

#endif
