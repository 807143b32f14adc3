/* The f32 sum of a run of entries, which every pass over a list of them starts from. */
#ifndef CPU_KERNELS_ROW_SUMS_H
#define CPU_KERNELS_ROW_SUMS_H

#include "cpu/entries.h"
#include "cpu/kernels/lookahead.h"
#include "cpu/simd/simd.h"

enum {
    /* A row is summed this many columns at a time, into a buffer on the stack. */
    STRIP_COLUMNS = 1024,
    /* Rows lie anywhere, so each is a miss unless it is fetched this many entries early. */
    ENTRIES_AHEAD = 16,
    LINE_BYTES = 64,
    PANEL_VECTORS = 8,
};

ALWAYS_INLINE int64_t float_size(hst_dtype dtype) {
    return dtype == HST_F32 ? 4 : 2;
}

ALWAYS_INLINE int64_t index_ahead(const struct entries *e, const int64_t *indices, int64_t i) {
    return indices[min_i64(i + ENTRIES_AHEAD, e->count - 1)];
}

/* The processor follows a long range by itself once it has started. The last byte is asked for too,
 * since the range need not start a line. */
ALWAYS_INLINE void fetch_range(const void *base, int64_t offset, int64_t bytes) {
    bytes = min_i64(bytes, (int64_t)16 * LINE_BYTES);
    for (int64_t line = 0; line < bytes; line += LINE_BYTES) {
        fetch_ahead(base, offset + line);
    }
    fetch_ahead(base, offset + bytes - 1);
}

/* Sums `columns` columns, at most `vectors` vectors of them, in registers. */
ALWAYS_INLINE void sum_panel(const struct entries *e, hst_dtype dtype, struct run run,
                             int64_t first, int vectors, int64_t columns, float *sums) {
    const int64_t size = float_size(dtype);
    vf32 panel[PANEL_VECTORS];
    UNROLLED
    for (int v = 0; v < vectors; v++) {
        panel[v] = vf32_splat(0);
    }
    for (int64_t i = run.begin; i < run.end; i++) {
        int64_t ahead = (index_ahead(e, e->sources, i) * e->width + first) * size;
        UNROLLED
        for (int64_t v = 0; v < vectors; v++) {
            if (v * LANES * size % LINE_BYTES == 0) {
                fetch_ahead(e->values, ahead + v * LANES * size);
            }
        }
        fetch_ahead(e->values, ahead + columns * size - 1);
        if (UNLIKELY(e->sources[i] < 0)) {
            continue;
        }
        int64_t start = e->sources[i] * e->width + first;
        vf32 factor = vf32_splat(e->factors ? f32_load_as(e->factor_type, e->factors, i) : 1);
        UNROLLED
        for (int64_t v = 0; v < vectors; v++) {
            vf32 value = vf32_load_part(dtype, e->values, start + v * LANES, columns - v * LANES);
            panel[v] = vf32_accumulate(panel[v], factor, value);
        }
    }
    UNROLLED
    for (int64_t v = 0; v < vectors; v++) {
        vf32_store(sums + v * LANES, panel[v]);
    }
}

ALWAYS_INLINE void sum_strip_as(const struct entries *e, hst_dtype dtype, struct run run,
                                int64_t first, int64_t columns, float *sums) {
    int64_t done = 0;
    UNROLLED
    for (int halvings = 0; halvings < 4; halvings++) {
        const int vectors = PANEL_VECTORS >> halvings;
        const int64_t length = (int64_t)vectors * LANES;
        for (; columns - done >= length; done += length) {
            sum_panel(e, dtype, run, first + done, vectors, length, sums + done);
        }
    }
    if (done < columns) {
        sum_panel(e, dtype, run, first + done, 1, columns - done, sums + done);
    }
}

/* Sums the strip that starts at the column `first`, and returns its length. It fills whole vectors
 * of `sums`, and the rest of the last means nothing. */
static inline int64_t sum_strip(const struct entries *e, struct run run, int64_t first,
                                float *sums) {
    int64_t columns = min_i64(e->width - first, STRIP_COLUMNS);
    if (e->value_type == HST_F32) {
        sum_strip_as(e, HST_F32, run, first, columns, sums);
    } else if (e->value_type == HST_F16) {
        sum_strip_as(e, HST_F16, run, first, columns, sums);
    } else {
        sum_strip_as(e, HST_BF16, run, first, columns, sums);
    }
    return columns;
}

#endif
