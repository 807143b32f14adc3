/* The kernels that make and rearrange lists of entries, and touch no row. */
#include "cpu/entries.h"
#include "cpu/indices.h"
#include "cpu/simd/simd.h"
#include "generated/cpu_kernels.h"

#include <inttypes.h>

static bool check_offsets(struct kernel_call *k, const int64_t *offsets, int64_t count,
                          bool includes_last, int64_t id_count) {
    for (int64_t i = 0; i < count; i++) {
        bool is_last = includes_last && i == count - 1;
        const char *fault = NULL;
        if (i == 0 && offsets[i] != 0) {
            fault = "but the first bag must start at 0";
        } else if (i > 0 && offsets[i] < offsets[i - 1]) {
            fault = "less than the one before it";
        } else if (offsets[i] > id_count) {
            fault = "past the end of input";
        } else if (is_last && offsets[i] != id_count) {
            fault = "but the last bag must end where input does";
        }
        if (fault) {
            kernel_fail(k, HST_ERR_INDEX,
                        "element %" PRId64 " of offsets is %" PRId64 ", %s; input has %" PRId64
                        " ids",
                        i, offsets[i], fault, id_count);
            return false;
        }
    }
    if (count == 0 && id_count > 0) {
        kernel_fail(k, HST_ERR_INDEX, "offsets is empty, but input has %" PRId64 " ids", id_count);
        return false;
    }
    return true;
}

/* Where each bag starts, and then where the last ends. NULL after an error. */
static const int64_t *bag_starts(struct kernel_call *k, const struct array *input,
                                 const struct array *offsets, const struct array *lengths,
                                 bool include_last_offset, int64_t bag_count) {
    const struct array *bounds = offsets ? offsets : lengths;
    int64_t id_count = array_count(input);
    int64_t *starts = kernel_scratch(k, bag_count + 1, sizeof *starts);
    if (!starts) {
        return NULL;
    }
    if (bounds) {
        int64_t count = array_count(bounds);
        elements_convert(HST_I64, starts, 1, bounds->dtype, bounds->data, 1, count);
        if (offsets
                ? !check_offsets(k, starts, count, include_last_offset, id_count)
                : !offsets_from_lengths(k, "lengths", starts, count, "ids in input", id_count)) {
            return NULL;
        }
    }
    for (int64_t bag = 0; !bounds && bag < bag_count; bag++) {
        starts[bag] = bag * input->sizes[1];
    }
    starts[bag_count] = id_count;
    return starts;
}

void cpu_embedding_bag_entries(struct kernel_call *k, const struct array *input,
                               const struct array *offsets, const struct array *lengths,
                               bool include_last_offset, int64_t row_count, hst_scalar padding_idx,
                               const struct array *ids, const struct array *bags,
                               const struct array *divisors) {
    int64_t bag_count = divisors->sizes[0];
    const int64_t *starts = bag_starts(k, input, offsets, lengths, include_last_offset, bag_count);
    if (!starts || array_count(input) == 0) {
        for (int64_t bag = 0; starts && bag < bag_count; bag++) {
            ((float *)divisors->data)[bag] = 1;
        }
        return;
    }
    const int64_t *given = checked_indices(k, "input", input, row_count, NULL);
    int64_t padding = padding_idx.kind == HST_KIND_NONE ? -1
                      : padding_idx.integer < 0         ? padding_idx.integer + row_count
                                                        : padding_idx.integer;
    int64_t *restrict id_of = ids->data;
    int64_t *restrict bag_of = bags->data;
    for (int64_t bag = 0; given && bag < bag_count; bag++) {
        int64_t counted = 0;
        for (int64_t i = starts[bag]; i < starts[bag + 1]; i++) {
            id_of[i] = given[i] == padding ? -1 : given[i];
            bag_of[i] = bag;
            counted += given[i] != padding;
        }
        ((float *)divisors->data)[bag] = (float)max_i64(counted, 1);
    }
}

void cpu_sort_entries(struct kernel_call *k, const struct array *rows, const struct array *sources,
                      const struct array *factors, int64_t row_count,
                      const struct array *sorted_rows, const struct array *sorted_sources,
                      const struct array *sorted_factors) {
    bool ascends;
    if (entries_check(k, "rows", rows, row_count, &ascends)) {
        entries_sort(k, rows, sources, factors, row_count, sorted_rows->data, sorted_sources->data,
                     sorted_factors->data);
    }
}

void cpu_distinct_rows(struct kernel_call *k, const struct array *rows, int64_t row_count,
                       const struct array *distinct, const struct array *places,
                       const struct array *count) {
    const int64_t *row_of = rows->data;
    int64_t length = array_count(rows);
    bool ascends;
    if (!entries_check(k, "rows", rows, row_count, &ascends)) {
        return;
    }
    const int64_t *order = ascends ? NULL : order_of_indices(k, row_of, length, row_count);
    if (!ascends && !order) {
        return;
    }
    int64_t *found = distinct->data;
    int64_t found_count = 0;
    for (int64_t i = 0, previous = -1; i < length; i++) {
        int64_t entry = ascends ? i : order[i];
        found[i] = -1;
        if (row_of[entry] != previous) {
            previous = found[found_count++] = row_of[entry];
        }
        ((int64_t *)places->data)[entry] = found_count - 1;
    }
    *(int64_t *)count->data = found_count;
}
