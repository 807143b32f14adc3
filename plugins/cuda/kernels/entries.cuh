/* Lists of entries, which mean dense[rows[k]] += factors[k] * values[sources[k]].
 *
 * Every sum by index is one: the entries are stably sorted by row, and each column of a row then
 * has one writer, which adds its terms in a fixed order. So repeated rows cannot race. */
#ifndef CUDA_ENTRIES_CUH
#define CUDA_ENTRIES_CUH

#include "indices.cuh"
#include "sorting.cuh"

/* Entries in order of their rows. A run is all those of one row. */
struct runs {
    int64_t count;
    const uint64_t *keys; /* the row plus 1, so 0 for an entry with none */
    const int64_t *order; /* the entry's place before the sort */

    DEVICE int64_t row(int64_t i) const {
        return (int64_t)keys[i] - 1;
    }

    DEVICE bool starts_at(int64_t i) const {
        return keys[i] != (i > 0 ? keys[i - 1] : 0);
    }

    /* Most runs are short, so the search widens its steps and then narrows them. */
    DEVICE int64_t end_of(int64_t begin) const {
        const uint64_t key = keys[begin];
        int64_t last = begin;
        int64_t step = 1;
        for (; last + step < count && keys[last + step] == key; step *= 2) {
            last += step;
        }
        while (step /= 2) {
            last += last + step < count && keys[last + step] == key ? step : 0;
        }
        return last + 1;
    }
};

/* `row_of(i)` gives entry i's row, below `row_count`, or -1. It may sound an alarm. */
template <class RowOf>
runs sort_into_runs(cuda_call *k, int64_t count, int64_t row_count, const RowOf &row_of) {
    uint64_t *keys = scratch_of<uint64_t>(k, count);
    prepare_each(k, count, [=] __device__(int64_t i) { keys[i] = (uint64_t)(row_of(i) + 1); });
    sorted_keys sorted = cuda_sort(k, keys, 1, count, (uint64_t)row_count);
    return {count, sorted.keys, sorted.order};
}

/* Sources and factors stay in their first order. */
struct entries {
    runs sorted;
    const int64_t *sources; /* -1 or in range; NULL if entry k takes row k of the values */
    elements factors;       /* with no data for ones */
    elements values;        /* row-major */
    int64_t width;
};

/* Adds the entries to the rows of `table`, of any type, and rounds each sum once. If they have no
 * factors, `alpha` stands for each. If `is_blank`, the table holds zeros and is not read. */
void cuda_add_entries(cuda_call *k, const entries &e, const hst_operand &alpha, elements table,
                      bool is_blank);

constexpr hst_operand ALPHA_OF_ONE = {HST_KIND_INT, 0, {1}};

#endif
