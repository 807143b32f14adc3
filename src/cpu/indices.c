#include "cpu/indices.h"

#include <inttypes.h>
#include <string.h>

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

bool offsets_from_lengths(struct kernel_call *k, const char *name, int64_t *lengths, int64_t count,
                          const char *items, int64_t total) {
    int64_t sum = 0;
    for (int64_t i = 0; i < count; i++) {
        int64_t length = lengths[i];
        if (length < 0) {
            kernel_fail(k, HST_ERR_INDEX,
                        "element %" PRId64 " of %s is %" PRId64 ", which is negative", i, name,
                        length);
            return false;
        }
        if (length > total - sum) {
            kernel_fail(k, HST_ERR_INDEX,
                        "element %" PRId64 " of %s is %" PRId64 ", but only %" PRId64
                        " of the %" PRId64 " %s are left",
                        i, name, length, total - sum, total, items);
            return false;
        }
        lengths[i] = sum;
        sum += length;
    }
    if (sum < total) {
        kernel_fail(k, HST_ERR_INDEX,
                    "the %" PRId64 " %s add up to %" PRId64 ", which leaves element %" PRId64
                    " of the %" PRId64 " %s unused",
                    count, name, sum, sum, total, items);
    }
    return sum == total;
}

enum {
    MAX_DIGIT_BITS = 12
};

static int bits_for(uint64_t largest) {
    return largest == 0 ? 0 : 64 - __builtin_clzll(largest);
}

/* One stable pass of a radix sort. */
static void sort_by_digit(const uint64_t *from, uint64_t *to, int64_t count, int shift, int bits) {
    const uint64_t mask = (UINT64_C(1) << bits) - 1;
    int64_t next[(1 << MAX_DIGIT_BITS) + 1];
    memset(next, 0, (mask + 2) * sizeof *next);
    for (int64_t i = 0; i < count; i++) {
        next[(from[i] >> shift & mask) + 1]++;
    }
    for (uint64_t digit = 1; digit <= mask; digit++) {
        next[digit] += next[digit - 1];
    }
    for (int64_t i = 0; i < count; i++) {
        to[next[from[i] >> shift & mask]++] = from[i];
    }
}

/* A key holds a position, under as many bits of its index as fit, so that a pass reads nothing
 * else. All of them fit, unless the limit times the count is beyond 64 bits. */
int64_t *order_of_indices(struct kernel_call *k, const int64_t *indices, int64_t count,
                          int64_t limit) {
    uint64_t *keys = kernel_scratch(k, count, sizeof *keys);
    uint64_t *spare = kernel_scratch(k, count, sizeof *spare);
    if (!keys || !spare) {
        return NULL;
    }
    const int position_bits = bits_for((uint64_t)count);
    const int index_bits = bits_for((uint64_t)limit);
    const int widest_digit = (int)min_i64(max_i64(position_bits, 4), MAX_DIGIT_BITS);
    const uint64_t position_mask = (UINT64_C(1) << position_bits) - 1;
    for (int64_t i = 0; i < count; i++) {
        keys[i] = (uint64_t)i;
    }
    for (int low = 0; low < index_bits; low += 64 - position_bits) {
        int bits = (int)min_i64(index_bits - low, 64 - position_bits);
        int digit_bits = (int)divide_up(bits, divide_up(bits, widest_digit));
        for (int64_t i = 0; i < count; i++) {
            keys[i] |= ((uint64_t)indices[keys[i]] + 1) >> low << position_bits;
        }
        for (int shift = 0; shift < bits; shift += digit_bits) {
            sort_by_digit(keys, spare, count, position_bits + shift, digit_bits);
            uint64_t *sorted = spare;
            spare = keys;
            keys = sorted;
        }
        for (int64_t i = 0; i < count; i++) {
            keys[i] &= position_mask;
        }
    }
    return (int64_t *)keys;
}

bool group_indices(struct kernel_call *k, const int64_t *indices, int64_t count, int64_t limit,
                   struct index_groups *groups) {
    const int64_t *members = order_of_indices(k, indices, count, limit);
    int64_t *starts = kernel_scratch(k, count + 1, sizeof *starts);
    if (!members || !starts) {
        return false;
    }
    *groups = (struct index_groups){.count = 0, .starts = starts, .members = members};
    for (int64_t i = 0; i < count; i++) {
        if (i == 0 || indices[members[i]] != indices[members[i - 1]]) {
            starts[groups->count++] = i;
        }
    }
    starts[groups->count] = count;
    return true;
}
