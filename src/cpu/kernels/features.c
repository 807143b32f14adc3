/* Sparse features: finding each example's wanted ids, and ranges into the buffers of lists. */
#include "cpu/indices.h"
#include "cpu/kernels/elements.h"
#include "cpu/parallel.h"
#include "generated/cpu_kernels.h"

#include <inttypes.h>

/* The elements of a contiguous integer array as i64, or NULL after an error. */
static const int64_t *widened(struct kernel_call *k, const struct array *array) {
    int64_t count = array_count(array);
    if (array->dtype == HST_I64 && count > 0) {
        return array->data;
    }
    int64_t *elements = kernel_scratch(k, count + 1, sizeof *elements);
    if (elements) {
        elements_convert(HST_I64, elements, 1, array->dtype, array->data, 1, count);
    }
    return elements;
}

/* Where each run starts, and then where the last ends. NULL after an error. */
static const int64_t *checked_offsets(struct kernel_call *k, const char *name,
                                      const struct array *lengths, const char *items,
                                      int64_t total) {
    int64_t count = array_count(lengths);
    int64_t *offsets = kernel_scratch(k, count + 1, sizeof *offsets);
    if (!offsets) {
        return NULL;
    }
    elements_convert(HST_I64, offsets, 1, lengths->dtype, lengths->data, 1, count);
    offsets[count] = total;
    return offsets_from_lengths(k, name, offsets, count, items, total) ? offsets : NULL;
}

/* A hash table from the wanted ids to their columns. It is at most a quarter full, since the search
 * for an unknown id ends only at a free slot. */
struct columns {
    struct ints wanted;
    int64_t *slots; /* each a column, or -1 if it is free */
    uint64_t mask;
};

/* The slot that holds the column of `id`, or the free one where it would go. */
static inline int64_t *slot_of(const struct columns *columns, int64_t id) {
    /* Two rounds of multiply and fold, so that ids which differ only in high bits spread too. */
    const uint64_t golden = 0x9E3779B97F4A7C15u;
    uint64_t hash = (uint64_t)id * golden;
    hash = (hash ^ hash >> 32) * golden;
    for (hash ^= hash >> 32;; hash++) {
        int64_t *slot = &columns->slots[hash & columns->mask];
        if (*slot < 0 || columns->wanted.at[*slot] == id) {
            return slot;
        }
    }
}

static bool index_columns(struct kernel_call *k, struct ints wanted, struct columns *columns) {
    int64_t size = 1;
    while (size < 4 * wanted.count) {
        size *= 2;
    }
    *columns = (struct columns){wanted, kernel_scratch(k, size, sizeof(int64_t)), size - 1};
    if (!columns->slots) {
        return false;
    }
    memset(columns->slots, -1, size * sizeof(int64_t));
    for (int64_t column = 0; column < wanted.count; column++) {
        int64_t *slot = slot_of(columns, wanted.at[column]);
        if (*slot >= 0) {
            kernel_fail(k, HST_ERR_ARGUMENT,
                        "element %" PRId64 " of wanted is %" PRId64
                        ", which repeats element %" PRId64,
                        column, wanted.at[column], *slot);
            return false;
        }
        *slot = column;
    }
    return true;
}

/* Example b has the features from offsets[b] up to offsets[b + 1]. */
struct batch {
    int64_t examples;
    const int64_t *offsets;
    const int64_t *ids;
    struct columns columns;
};

static bool read_batch(struct kernel_call *k, const struct array *lengths, const struct array *ids,
                       struct ints wanted, struct batch *batch) {
    batch->examples = lengths->sizes[0];
    batch->offsets = checked_offsets(k, "lengths", lengths, "ids", ids->sizes[0]);
    batch->ids = batch->offsets ? widened(k, ids) : NULL;
    return batch->ids && index_columns(k, wanted, &batch->columns);
}

/* `cell_elements` is the size of the result for one example and one wanted id. */
static void for_examples(struct kernel_call *k, const struct batch *batch, int64_t cell_elements,
                         range_task task, void *job) {
    int64_t columns = batch->columns.wanted.count;
    if (batch->examples > 0 && columns > 0) {
        int64_t features = batch->offsets[batch->examples] / batch->examples;
        parallel_for(k->threads, batch->examples, 1 + features + columns * cell_elements, task,
                     job);
    }
}

struct dense_job {
    struct batch batch;
    const struct array *values, *dense;
    int64_t *positions;
    int64_t width; /* the elements of one value */
    union element default_value;
};

static void fill_dense(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct dense_job *job = argument;
    const struct batch *batch = &job->batch;
    int64_t columns = batch->columns.wanted.count;
    int64_t width = job->width;
    int64_t size = dtype_size(job->dense->dtype);
    for (int64_t example = begin; example < end; example++) {
        int64_t *positions = job->positions + example * columns;
        memset(positions, -1, columns * sizeof *positions);
        for (int64_t i = batch->offsets[example]; i < batch->offsets[example + 1]; i++) {
            int64_t column = *slot_of(&batch->columns, batch->ids[i]);
            if (column >= 0) {
                positions[column] = i;
            }
        }
        for (int64_t column = 0; column < columns; column++) {
            bool is_present = positions[column] >= 0;
            const void *from = is_present ? job->values->data : &job->default_value;
            for (int64_t j = 0; j < width; j++) {
                copy_element(size, job->dense->data, (example * columns + column) * width + j, from,
                             is_present ? positions[column] * width + j : 0);
            }
        }
    }
}

void cpu_find_features(struct kernel_call *k, const struct array *lengths, const struct array *ids,
                       const struct array *values, struct ints wanted, hst_scalar default_value,
                       const struct array *dense, const struct array *positions) {
    struct dense_job job = {.values = values,
                            .dense = dense,
                            .positions = positions->data,
                            .width = array_fold(values, 0).inner};
    element_store(dense->dtype, &job.default_value, 0, default_value);
    if (read_batch(k, lengths, ids, wanted, &job.batch)) {
        for_examples(k, &job.batch, job.width, fill_dense, &job);
    }
}

struct range {
    int64_t offset, length;
};

struct range_job {
    struct batch batch;
    const int64_t *value_offsets;
    struct range *ranges;
};

static void fill_ranges(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct range_job *job = argument;
    const struct batch *batch = &job->batch;
    const int64_t *starts = job->value_offsets;
    int64_t columns = batch->columns.wanted.count;
    for (int64_t example = begin; example < end; example++) {
        struct range *ranges = job->ranges + example * columns;
        memset(ranges, 0, columns * sizeof *ranges);
        for (int64_t i = batch->offsets[example]; i < batch->offsets[example + 1]; i++) {
            int64_t column = *slot_of(&batch->columns, batch->ids[i]);
            if (column >= 0) {
                ranges[column] = (struct range){starts[i], starts[i + 1] - starts[i]};
            }
        }
    }
}

void cpu_sparse_to_ranges(struct kernel_call *k, const struct array *lengths,
                          const struct array *ids, const struct array *value_lengths,
                          const struct array *values, struct ints wanted,
                          const struct array *scores, const struct array *result) {
    (void)scores;
    struct range_job job = {.ranges = result->data};
    if (read_batch(k, lengths, ids, wanted, &job.batch)) {
        job.value_offsets =
            checked_offsets(k, "value_lengths", value_lengths, "values", values->sizes[0]);
    }
    if (job.value_offsets) {
        for_examples(k, &job.batch, 2, fill_ranges, &job);
    }
}

void cpu_range_positions(struct kernel_call *k, const struct array *ranges, int64_t limit,
                         int64_t count, const struct array *positions,
                         const struct array *lengths) {
    const struct range *runs = (const struct range *)widened(k, ranges);
    if (!runs) {
        return;
    }
    for (int64_t i = 0; i < lengths->sizes[0]; i++) {
        struct range run = runs[i];
        if (run.offset < 0 || run.length < 0 || run.offset > limit ||
            run.length > limit - run.offset) {
            kernel_fail(k, HST_ERR_INDEX,
                        "range %" PRId64 " has the offset %" PRId64 " and the length %" PRId64
                        ", out of range for a size of %" PRId64,
                        i, run.offset, run.length, limit);
            return;
        }
    }
    int64_t *listed = positions->data;
    int64_t next = 0;
    for (int64_t i = 0; i < lengths->sizes[0]; i++) {
        struct range run = runs[i];
        ((int64_t *)lengths->data)[i] = run.length;
        for (int64_t j = 0, taken = min_i64(run.length, count - next); j < taken; j++) {
            listed[next++] = run.offset + j;
        }
    }
    while (next < count) {
        listed[next++] = -1;
    }
}
