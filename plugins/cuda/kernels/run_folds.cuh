/* Folding the runs of a list of entries, a strip of columns to a thread.
 *
 * A thread takes its run's entries in order. So that a frequent row holds nobody up, an earlier
 * launch folds each aligned piece of the list that lies within one run, and the thread takes such a
 * piece as one term. A run of fewer than RUN_PIECE entries is folded in the CPU's order. */
#ifndef CUDA_RUN_FOLDS_CUH
#define CUDA_RUN_FOLDS_CUH

#include "entries.cuh"
#include "strips.cuh"

constexpr int RUN_PIECE = 128;

template <class T> constexpr bool IS_PACKED = STRIP<T> == PACK;

template <class T> DEVICE place place_in_row(int64_t row, int64_t column, int64_t width) {
    return place_at<T>(row * width + column, width - column);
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
    static constexpr int COLUMNS = STRIP<T>;
    T alpha; /* the factor of entries that have none */

    DEVICE void join(state &sum, const state &later) const {
        add(sum, 1, later);
    }

    /* All of a batch's rows are asked for before any is used, so that their waits overlap. */
    DEVICE void take(const entries &e, state &sum, int64_t begin, int64_t end,
                     int64_t column) const {
        constexpr int ROWS = IS_PACKED<T> ? 4 : 1;
#pragma unroll 1
        for (int64_t i = begin; i < end; i += ROWS) {
            term terms[ROWS];
            fetched<T> rows[ROWS] = {};
#pragma unroll
            for (int n = 0; n < ROWS; n++) {
                terms[n] = i + n < end ? term_at(e, i + n) : term{-1, 0};
            }
#pragma unroll
            for (int n = 0; n < ROWS; n++) {
                if (terms[n].source >= 0) {
                    rows[n] = fetch<T>(e.values, place_in_row<T>(terms[n].source, column, e.width));
                }
            }
#pragma unroll
            for (int n = 0; n < ROWS; n++) {
                if (terms[n].source >= 0) {
                    add(sum, terms[n].factor, unpack(e.values, rows[n]));
                }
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
                                                      : IS_PACKED<T>  ? (T)e.factors.load_f32(entry)
                                                                      : e.factors.load<T>(entry)};
    }

    DEVICE void add(state &sum, T factor, const state &x) const {
#pragma unroll
        for (int j = 0; j < COLUMNS; j++) {
            sum.at[j] = multiply_add(factor, x.at[j], sum.at[j]);
        }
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
