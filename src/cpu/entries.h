/* Lists of entries, which mean dense[rows[k]] += factors[k] * values[sources[k]]. */
#ifndef CPU_ENTRIES_H
#define CPU_ENTRIES_H

#include "cpu/parallel.h"
#include "dispatch/kernel.h"

/* Checked, and in order of their rows. */
struct entries {
    int64_t count;
    const int64_t *rows, *sources;
    const void *factors; /* NULL for ones */
    hst_dtype factor_type;
    const void *values; /* rows of `width` */
    hst_dtype value_type;
    int64_t width;
};

/* Checks that each element of the i64 `array` is -1 or in [0, limit), and tells whether they
 * ascend. False after an error that names the position. */
bool entries_check(struct kernel_call *k, const char *name, const struct array *array,
                   int64_t limit, bool *ascends);

/* Writes the entries to the arrays given last, stably sorted by row. False after an error. */
bool entries_sort(struct kernel_call *k, const struct array *rows, const struct array *sources,
                  const struct array *factors, int64_t row_count, int64_t *sorted_rows,
                  int64_t *sorted_sources, void *sorted_factors);

/* It allocates only if the rows do not ascend. False after an error. */
bool entries_read(struct kernel_call *k, const struct array *values, const struct array *rows,
                  const struct array *sources, const struct array *factors, int64_t row_count,
                  struct entries *entries);

/* The entries from `begin` up to `end` are all those of one row. */
struct run {
    int64_t row, begin, end;
};

static inline struct run run_from(const struct entries *e, int64_t begin) {
    struct run run = {begin < e->count ? e->rows[begin] : -1, begin, begin + 1};
    while (run.end < e->count && e->rows[run.end] == run.row) {
        run.end++;
    }
    return run;
}

/* A task over the entries from `begin` up to `end` owns the runs that begin there, so that threads
 * share out entries rather than rows, and each row has one writer. */
static inline struct run first_run(const struct entries *e, int64_t begin, int64_t end) {
    int64_t taken = begin > 0 ? e->rows[begin - 1] : -1;
    while (begin < end && e->rows[begin] == taken) {
        begin++;
    }
    return begin < end ? run_from(e, begin) : (struct run){-1, end, end};
}

static inline struct run next_run(const struct entries *e, struct run run, int64_t end) {
    return run.end < end ? run_from(e, run.end) : (struct run){-1, end, end};
}

/* How many entries a task takes. Each starts with nothing fetched, so they are longer than most. */
static inline int64_t entries_per_task(const struct entries *e) {
    return max_i64((int64_t)4 * CHUNK_ELEMENTS / max_i64(e->width, 16), 1);
}

/* Calls `task` on ranges of entries_per_task() entries. */
void entries_for_each(struct kernel_call *k, const struct entries *e, range_task task, void *job);

/* Whether the vector kernels, which compute in f32, can read them. */
static inline bool entries_fit_f32(const struct entries *e) {
    return e->value_type != HST_F64 && e->factor_type != HST_F64;
}

/* One column of a run's sum, for the plain path that f64 takes. */
double sum_run_f64(const struct entries *e, struct run run, int64_t column);

#endif
