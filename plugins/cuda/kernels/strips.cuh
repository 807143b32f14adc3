/* Kernels that are written once for two speeds. In float a thread takes a pack of neighbouring
 * elements at a time. In double or int64_t it takes one, which may have any type and stride.
 *
 * Fetching is apart from unpacking, so that a thread can have several reads in flight. */
#ifndef CUDA_STRIPS_CUH
#define CUDA_STRIPS_CUH

#include "elements.cuh"

template <class T> constexpr int STRIP = std::is_same_v<T, float> ? PACK : 1;

template <class T, int N = STRIP<T>> struct alignas(N > 1 ? ACCESS_BYTES : alignof(T)) strip {
    T at[N];
};

template <class T, int N = STRIP<T>> DEVICE strip<T, N> strip_of(T x) {
    strip<T, N> made;
    for (T &each : made.at) {
        each = x;
    }
    return made;
}

/* Where a strip lies. It has from 1 to STRIP elements. */
struct place {
    int64_t offset;
    int count;
};

/* The strip at `offset`, in a run that has `left` elements from there on. */
template <class T> DEVICE place place_at(int64_t offset, int64_t left) {
    return {offset, (int)lesser<int64_t>(left, STRIP<T>)};
}

template <class T> struct fetched {
    place from;
    T value;
};

template <> struct fetched<float> {
    place from;
    sixteen_bytes low, high; /* as in memory, so 16-bit types need only the first */
};

template <class T> DEVICE fetched<T> fetch(elements array, place at) {
    return {at, array.load<T>(at.offset)};
}

template <> DEVICE fetched<float> fetch<float>(elements array, place at) {
    fetched<float> x = {at, {}, {}};
    if (array.dtype == HST_F32) {
        const uint32_t *words = (const uint32_t *)array.data + at.offset;
        if (at.count == PACK && (uintptr_t)words % ACCESS_BYTES == 0) {
            x.low = ((const sixteen_bytes *)words)[0];
            x.high = ((const sixteen_bytes *)words)[1];
        } else {
            for (int j = 0; j < PACK / 2; j++) {
                x.low.words[j] = j < at.count ? words[j] : 0;
                x.high.words[j] = j + PACK / 2 < at.count ? words[j + PACK / 2] : 0;
            }
        }
    } else {
        const uint16_t *halves = (const uint16_t *)array.data + at.offset;
        if (at.count == PACK && (uintptr_t)halves % ACCESS_BYTES == 0) {
            x.low = *(const sixteen_bytes *)halves;
        } else {
            for (int j = 0; j < PACK; j++) {
                x.low.words[j / 2] |= (j < at.count ? (uint32_t)halves[j] : 0) << j % 2 * 16;
            }
        }
    }
    return x;
}

/* The elements past the strip's count are 0. */
template <class T> DEVICE strip<T> unpack(elements, const fetched<T> &x) {
    return {{x.value}};
}

template <> DEVICE strip<float> unpack<float>(elements array, const fetched<float> &x) {
    strip<float> made;
    if (array.dtype == HST_F32) {
        for (int j = 0; j < PACK / 2; j++) {
            made.at[j] = bit_cast<float>(x.low.words[j]);
            made.at[j + PACK / 2] = bit_cast<float>(x.high.words[j]);
        }
    } else if (array.dtype == HST_BF16) {
        for (int j = 0; j < PACK; j++) {
            made.at[j] = widen(HST_BF16, (uint16_t)(x.low.words[j / 2] >> j % 2 * 16));
        }
    } else {
        for (int j = 0; j < PACK; j++) {
            made.at[j] = widen(HST_F16, (uint16_t)(x.low.words[j / 2] >> j % 2 * 16));
        }
    }
    return made;
}

template <class T> DEVICE strip<T> padded(strip<T> x, int count, T padding) {
    if (count < STRIP<T>) {
        for (int j = 1; j < STRIP<T>; j++) {
            x.at[j] = j < count ? x.at[j] : padding;
        }
    }
    return x;
}

template <class T> DEVICE strip<T> load_strip(elements array, place at) {
    return unpack(array, fetch<T>(array, at));
}

/* The same for an argument that may have been left out. */
template <class T> DEVICE strip<T> load_strip_or(elements array, place at, T absent) {
    return array.data ? load_strip<T>(array, at) : strip_of(absent);
}

DEVICE void store_strip(elements array, place at, const strip<float> &x) {
    array.store_pack(at.offset, bit_cast<pack>(x), at.count);
}

/* 16 bits come by way of f32, so a result that autocast lowers is the f32 one, rounded. */
DEVICE void store_strip(elements array, place at, const strip<double> &x) {
    if (array.dtype == HST_F64) {
        array.store_real(at.offset, x.at[0]);
    } else {
        array.store_f32(at.offset, (float)x.at[0]);
    }
}

/* The steps that one thread takes, of those that it shares with others. */
struct share {
    int64_t first, end, stride;
};

/* Calls `use(read(step))` for each step, with BATCH reads ahead of their uses. */
template <int BATCH, class Read, class Use> DEVICE void in_batches(share own, Read read, Use use) {
#pragma unroll 1
    for (int64_t step = own.first; step < own.end; step += BATCH * own.stride) {
        decltype(read(step)) batch[BATCH] = {};
#pragma unroll
        for (int i = 0; i < BATCH; i++) {
            if (i == 0 || step + i * own.stride < own.end) {
                batch[i] = read(step + i * own.stride);
            }
        }
#pragma unroll
        for (int i = 0; i < BATCH; i++) {
            if (i == 0 || step + i * own.stride < own.end) {
                use(batch[i]);
            }
        }
    }
}

/* Two packs keep the memory busy. Single elements are for rare cases, where less code is better. */
template <class T> constexpr int BATCH = STRIP<T> == 1 ? 1 : 2;

template <class T> struct fetched_pair { fetched<T> first, second; };

/* A row-major array seen as [outer, length, inner], round one of its dimensions. */
struct split_sizes {
    int64_t outer, length, inner;
};

inline split_sizes split_at(const hst_array *array, int64_t dim) {
    split_sizes sizes = {1, 1, 1};
    dim += dim < 0 ? array->rank : 0;
    for (int64_t each = 0; each < array->rank; each++) {
        (each < dim ? sizes.outer : each == dim ? sizes.length : sizes.inner) *= array->sizes[each];
    }
    return sizes;
}

/* The least power of two that reaches `count`, or `most`, which is one too. */
inline int power_of_two_for(int64_t count, int most) {
    int power = 1;
    while (power < count && power < most) {
        power *= 2;
    }
    return power;
}

#endif
