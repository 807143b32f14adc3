/* Folding the runs of a list of entries, a strip of columns to a thread.
 *
 * A thread takes its run's entries in order. So that a frequent row holds nobody up, an earlier
 * launch folds each aligned piece of the list that lies within one run, and the thread takes such a
 * piece as one term. A run of fewer than RUN_PIECE entries is folded in the CPU's order. */
#ifndef CUDA_RUN_FOLDS_CUH
#define CUDA_RUN_FOLDS_CUH

#include "entries.cuh"

constexpr int RUN_PIECE = 128;

/* The neighbouring columns that one thread takes: a pack in f32, and otherwise one. */
template <class T> struct strip {
    static constexpr bool IS_PACK = std::is_same_v<T, float>;
    static constexpr int LENGTH = IS_PACK ? PACK : 1;
    T at[LENGTH];
};

/* The row has `left` columns from `i` on. Those past its end are 0. */
template <class T> DEVICE strip<T> load_strip(elements from, int64_t i, int64_t left) {
    if constexpr (strip<T>::IS_PACK) {
        return bit_cast<strip<T>>(from.load_pack(i, left));
    } else {
        return {{from.load<T>(i)}};
    }
}

template <class T> DEVICE void store_strip(elements to, int64_t i, int64_t left, strip<T> x) {
    if constexpr (strip<T>::IS_PACK) {
        to.store_pack(i, bit_cast<pack>(x), left);
    } else {
        to.store(i, x.at[0]);
    }
}

DEVICE float multiply_add(float a, float b, float sum) {
    return fmaf(a, b, sum);
}

DEVICE double multiply_add(double a, double b, double sum) {
    return a * b + sum;
}

/* Integers wrap. */
DEVICE int64_t multiply_add(int64_t a, int64_t b, int64_t sum) {
    return (int64_t)((uint64_t)a * (uint64_t)b + (uint64_t)sum);
}

/* A fold has a `state` that starts as {}, and says how entries and later states change it. */
template <class T> struct summing {
    using state = strip<T>;
    static constexpr int COLUMNS = state::LENGTH;
    T alpha; /* the factor of entries that have none */

    DEVICE void join(state &sum, const state &later) const {
        add(sum, 1, later);
    }

    DEVICE void take(const entries &e, state &sum, int64_t begin, int64_t end,
                     int64_t column) const {
        if constexpr (state::IS_PACK) {
            if (e.width % PACK == 0 && e.values.is_aligned_at(0)) {
                return take_in_batches(e, sum, begin, end, column);
            }
        }
#pragma unroll 1
        for (int64_t i = begin; i < end; i++) {
            term each = term_at(e, i);
            if (each.source >= 0) {
                int64_t at = each.source * e.width + column;
                add(sum, each.factor, load_strip<T>(e.values, at, e.width - column));
            }
        }
    }

  private:
    struct term {
        int64_t source;
        T factor;
    };

    DEVICE term term_at(const entries &e, int64_t i) const {
        int64_t entry = e.sorted.order[i];
        return {e.sources ? e.sources[entry] : entry, !e.factors.data ? alpha
                                                      : state::IS_PACK
                                                          ? (T)e.factors.load_f32(entry)
                                                          : e.factors.load<T>(entry)};
    }

    DEVICE void add(state &sum, T factor, const state &x) const {
#pragma unroll
        for (int j = 0; j < COLUMNS; j++) {
            sum.at[j] = multiply_add(factor, x.at[j], sum.at[j]);
        }
    }

    /* All of a batch's rows are asked for before any is used, so that their waits overlap. */
    DEVICE void take_in_batches(const entries &e, state &sum, int64_t begin, int64_t end,
                                int64_t column) const {
        constexpr int BATCH = 4;
        const bool is_f32 = e.values.dtype == HST_F32;
#pragma unroll 1
        for (int64_t i = begin; i < end; i += BATCH) {
            term terms[BATCH];
            sixteen_bytes low[BATCH] = {};
            sixteen_bytes high[BATCH] = {};
#pragma unroll
            for (int n = 0; n < BATCH; n++) {
                terms[n] = i + n < end ? term_at(e, i + n) : term{-1, 0};
            }
#pragma unroll
            for (int n = 0; n < BATCH; n++) {
                int64_t at = (terms[n].source * e.width + column) / PACK;
                const sixteen_bytes *accesses = (const sixteen_bytes *)e.values.data;
                if (terms[n].source >= 0) {
                    low[n] = accesses[is_f32 ? 2 * at : at];
                }
                if (terms[n].source >= 0 && is_f32) {
                    high[n] = accesses[2 * at + 1];
                }
            }
#pragma unroll
            for (int n = 0; n < BATCH; n++) {
                if (terms[n].source >= 0) {
                    add(sum, terms[n].factor, unpack(e.values.dtype, low[n], high[n]));
                }
            }
        }
    }

    static DEVICE state unpack(int dtype, const sixteen_bytes &low, const sixteen_bytes &high) {
        state x;
#pragma unroll
        for (int j = 0; j < COLUMNS; j++) {
            x.at[j] = dtype == HST_F32 ? bit_cast<float>((j < 4 ? low : high).words[j % 4])
                                       : widen(dtype, (uint16_t)(low.words[j / 2] >> j % 2 * 16));
        }
        return x;
    }
};

template <class Fold> struct run_folder {
    using state = typename Fold::state;
    entries e;
    Fold fold;
    int64_t strips; /* in a row */
    state *pieces;  /* [piece, strip]; only those within one run are set */

    /* Goes on from `total` through the run that starts at `begin`. */
    DEVICE state over(int64_t begin, int64_t strip_index, state total = {}) const {
        const int64_t end = e.sorted.end_of(begin);
#pragma unroll 1
        for (int64_t i = begin; i < end;) {
            int64_t stop = lesser((i / RUN_PIECE + 1) * RUN_PIECE, end);
            if (stop - i < RUN_PIECE) {
                fold.take(e, total, i, stop, strip_index * Fold::COLUMNS);
                i = stop;
            } else {
#pragma unroll 4
                for (int64_t piece = i / RUN_PIECE; piece < end / RUN_PIECE; piece++) {
                    fold.join(total, pieces[piece * strips + strip_index]);
                }
                i = end / RUN_PIECE * RUN_PIECE;
            }
        }
        return total;
    }
};

template <class Fold> run_folder<Fold> fold_pieces(cuda_call *k, const entries &e, Fold fold) {
    int64_t strips = pieces_in(e.width, Fold::COLUMNS);
    int64_t count = e.sorted.count / RUN_PIECE * strips;
    const run_folder<Fold> folder = {e, fold, strips, scratch_of<typename Fold::state>(k, count)};
    prepare_each(k, count, [=] __device__(int64_t i) {
        const runs &sorted = folder.e.sorted;
        int64_t begin = i / strips * RUN_PIECE;
        if (sorted.row(begin) >= 0 && sorted.row(begin) == sorted.row(begin + RUN_PIECE - 1)) {
            typename Fold::state total = {};
            folder.fold.take(folder.e, total, begin, begin + RUN_PIECE, i % strips * Fold::COLUMNS);
            folder.pieces[i] = total;
        }
    });
    return folder;
}

#endif
