#include "cpu/entries.h"

#include "base/pool.h"
#include "cpu/indices.h"

#include <string.h>

bool entries_check(struct kernel_call *k, const char *name, const struct array *array,
                   int64_t limit, bool *ascends) {
    const int64_t *indices = array->data;
    int64_t count = array_count(array);
    int64_t previous = -1;
    bool descends = false;
    for (int64_t i = 0; i < count; i++) {
        if (UNLIKELY((uint64_t)indices[i] + 1 > (uint64_t)limit)) {
            checked_indices(k, name, array, limit, &(int64_t){-1}); /* for its message */
            return false;
        }
        descends |= indices[i] < previous;
        previous = indices[i];
    }
    *ascends = !descends;
    return true;
}

static void gather_elements(int64_t size, void *to, const void *from, const int64_t *order,
                            int64_t count) {
    for (int64_t i = 0; i < count; i++) {
        if (size == 8) {
            memcpy((uint64_t *)to + i, (const uint64_t *)from + order[i], 8);
        } else if (size == 4) {
            memcpy((uint32_t *)to + i, (const uint32_t *)from + order[i], 4);
        } else {
            memcpy((uint16_t *)to + i, (const uint16_t *)from + order[i], 2);
        }
    }
}

bool entries_sort(struct kernel_call *k, const struct array *rows, const struct array *sources,
                  const struct array *factors, int64_t row_count, int64_t *sorted_rows,
                  int64_t *sorted_sources, void *sorted_factors) {
    int64_t count = array_count(rows);
    const int64_t *order = order_of_indices(k, rows->data, count, row_count);
    if (!order) {
        return false;
    }
    gather_elements(sizeof(int64_t), sorted_rows, rows->data, order, count);
    gather_elements(sizeof(int64_t), sorted_sources, sources->data, order, count);
    if (factors) {
        gather_elements(dtype_size(factors->dtype), sorted_factors, factors->data, order, count);
    }
    return true;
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
