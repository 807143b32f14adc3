#include "cpu/entries.h"

#include "base/pool.h"
#include "cpu/indices.h"

#include <string.h>

typedef uint64_t pair __attribute__((vector_size(16), aligned(8), may_alias));

/* Each comparison leaves its answer in the sign of a difference, which every processor can gather
 * two at a time. */
bool entries_check(struct kernel_call *k, const char *name, const struct array *array,
                   int64_t limit, bool *ascends) {
    const uint64_t *indices = array->data;
    const uint64_t last = (uint64_t)limit - 1;
    int64_t count = array_count(array);
    pair outside = {0};
    pair descends = {0};
    int64_t i = 0;
    for (; i + 2 < count; i += 2) {
        pair each = *(const pair *)(indices + i);
        outside |= (each + 1) | (last - each);
        descends |= *(const pair *)(indices + i + 1) - each;
    }
    for (; i < count; i++) {
        outside[0] |= (indices[i] + 1) | (last - indices[i]);
        descends[0] |= indices[min_i64(i + 1, count - 1)] - indices[i];
    }
    *ascends = (descends[0] | descends[1]) >> 63 == 0;
    return (outside[0] | outside[1]) >> 63 == 0 ||
           checked_indices(k, name, array, limit, &(int64_t){-1}) != NULL;
}

struct gather_job {
    const int64_t *order, *rows, *sources;
    const struct array *factors;
    int64_t *sorted_rows, *sorted_sources;
    void *sorted_factors;
};

static void gather_entries(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct gather_job job = *(const struct gather_job *)argument;
    for (int64_t i = begin; i < end; i++) {
        job.sorted_rows[i] = job.rows[job.order[i]];
        job.sorted_sources[i] = job.sources[job.order[i]];
    }
    int64_t size = job.factors ? dtype_size(job.factors->dtype) : 0;
    for (int64_t i = begin; size > 0 && i < end; i++) {
        char *to = (char *)job.sorted_factors + i * size;
        const char *from = (const char *)job.factors->data + job.order[i] * size;
        if (size == 8) {
            memcpy(to, from, 8);
        } else if (size == 4) {
            memcpy(to, from, 4);
        } else {
            memcpy(to, from, 2);
        }
    }
}

bool entries_sort(struct kernel_call *k, const struct array *rows, const struct array *sources,
                  const struct array *factors, int64_t row_count, int64_t *sorted_rows,
                  int64_t *sorted_sources, void *sorted_factors) {
    int64_t count = array_count(rows);
    const int64_t *order = order_of_indices(k, rows->data, count, row_count);
    if (order) {
        parallel_for(k->threads, count, 1, gather_entries,
                     &(struct gather_job){order, rows->data, sources->data, factors, sorted_rows,
                                          sorted_sources, sorted_factors});
    }
    return order != NULL;
}

bool entries_read(struct kernel_call *k, const struct array *values, const struct array *rows,
                  const struct array *sources, const struct array *factors, int64_t row_count,
                  struct entries *entries) {
    *entries = (struct entries){.count = array_count(rows),
                                .rows = rows->data,
                                .sources = sources->data,
                                .factors = factors ? factors->data : NULL,
                                .factor_type = factors ? factors->dtype : HST_F32,
                                .values = values->data,
                                .value_type = values->dtype,
                                .width = values->sizes[1]};
    bool ascends;
    if (!entries_check(k, "sources", sources, values->sizes[0], &ascends) ||
        !entries_check(k, "rows", rows, row_count, &ascends)) {
        return false;
    }
    if (ascends) {
        return true;
    }
    int64_t count = entries->count;
    int64_t *sorted = kernel_scratch(k, count, (factors ? 3 : 2) * sizeof *sorted);
    if (!sorted) {
        return false;
    }
    entries->rows = sorted;
    entries->sources = sorted + count;
    entries->factors = factors ? sorted + 2 * count : NULL;
    return entries_sort(k, rows, sources, factors, row_count, sorted, sorted + count,
                        sorted + 2 * count);
}

struct entries_job {
    const struct entries *entries;
    range_task task;
    void *job;
};

static void run_task(void *argument, int64_t index, int worker) {
    const struct entries_job *job = argument;
    int64_t length = entries_per_task(job->entries);
    job->task(job->job, index * length, min_i64((index + 1) * length, job->entries->count), worker);
}

void entries_for_each(struct kernel_call *k, const struct entries *e, range_task task, void *job) {
    if (e->count > 0 && e->width > 0) {
        pool_run(k->threads, divide_up(e->count, entries_per_task(e)), run_task,
                 &(struct entries_job){e, task, job});
    }
}

double sum_run_f64(const struct entries *e, struct run run, int64_t column) {
    double sum = 0;
    for (int64_t i = run.begin; i < run.end; i++) {
        if (e->sources[i] >= 0) {
            double value =
                element_load_f64(e->value_type, e->values, e->sources[i] * e->width + column);
            sum += e->factors ? element_load_f64(e->factor_type, e->factors, i) * value : value;
        }
    }
    return sum;
}
