#include "cpu/indices.h"

#include <inttypes.h>

const int64_t *checked_indices(struct kernel_call *k, const char *name, const struct array *array,
                               int64_t limit, const int64_t *exempt) {
    int64_t count = array_count(array);
    int64_t *indices = array->data;
    if (array->dtype != HST_I64) {
        indices = kernel_scratch(k, count, sizeof *indices);
        if (!indices) {
            return NULL;
        }
        elements_convert(HST_I64, indices, 1, array->dtype, array->data, 1, count);
    }
    for (int64_t i = 0; i < count; i++) {
        if ((indices[i] < 0 || indices[i] >= limit) && !(exempt && indices[i] == *exempt)) {
            kernel_fail(k, HST_ERR_INDEX,
                        "element %" PRId64 " of %s is %" PRId64
                        ", out of range for a size of %" PRId64,
                        i, name, indices[i], limit);
            return NULL;
        }
    }
    return indices;
}

enum {
    DIGIT_BITS = 8,
    DIGIT_VALUES = 1 << DIGIT_BITS
};

/* One stable pass of a radix sort of positions by their indices. */
static void sort_by_digit(const int64_t *indices, int64_t count, int shift, const int64_t *from,
                          int64_t *to) {
    int64_t next[DIGIT_VALUES + 1] = {0};
    for (int64_t i = 0; i < count; i++) {
        next[(indices[i] >> shift) % DIGIT_VALUES + 1]++;
    }
    for (int digit = 1; digit < DIGIT_VALUES; digit++) {
        next[digit] += next[digit - 1];
    }
    for (int64_t i = 0; i < count; i++) {
        to[next[(indices[from[i]] >> shift) % DIGIT_VALUES]++] = from[i];
    }
}

bool group_indices(struct kernel_call *k, const int64_t *indices, int64_t count, int64_t limit,
                   struct index_groups *groups) {
    int64_t *members = kernel_scratch(k, count + 1, sizeof *members);
    int64_t *spare = kernel_scratch(k, count + 1, sizeof *spare);
    if (!members || !spare) {
        return false;
    }
    for (int64_t i = 0; i < count; i++) {
        members[i] = i;
    }
    for (int shift = 0; shift < 64 && (limit - 1) >> shift > 0; shift += DIGIT_BITS) {
        sort_by_digit(indices, count, shift, members, spare);
        int64_t *sorted = spare;
        spare = members;
        members = sorted;
    }
    *groups = (struct index_groups){.count = 0, .starts = spare, .members = members};
    for (int64_t i = 0; i < count; i++) {
        if (i == 0 || indices[members[i]] != indices[members[i - 1]]) {
            spare[groups->count++] = i;
        }
    }
    spare[groups->count] = count;
    return true;
}
