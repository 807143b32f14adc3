/* Indices of any integer type, widened and checked before a kernel uses them. */
#ifndef CPU_INDICES_H
#define CPU_INDICES_H

#include "dispatch/kernel.h"

/* The elements of the contiguous `array` as i64, each in [0, limit) or equal to `*exempt` if that
 * is given. Otherwise NULL, and an error that names the argument, the position and the value. */
const int64_t *checked_indices(struct kernel_call *k, const char *name, const struct array *array,
                               int64_t limit, const int64_t *exempt);

/* Replaces each of `count` lengths by the sum of those before it. Unless they cover exactly `total`
 * `items`, it is false, with an error that names the argument and the position. */
bool offsets_from_lengths(struct kernel_call *k, const char *name, int64_t *lengths, int64_t count,
                          const char *items, int64_t total);

/* The positions of indices in [-1, limit), stably sorted by index, in scratch memory. NULL after an
 * error. */
int64_t *order_of_indices(struct kernel_call *k, const int64_t *indices, int64_t count,
                          int64_t limit);

/* The positions of a list of indices, gathered by index. Group g is members[starts[g]] up to
 * members[starts[g + 1]], in the order of the list, and the groups go by increasing index. */
struct index_groups {
    int64_t count;
    const int64_t *starts;
    const int64_t *members;
};

/* For indices in [0, limit), in time and memory that follow `count` and not `limit`. False after an
 * error. */
bool group_indices(struct kernel_call *k, const int64_t *indices, int64_t count, int64_t limit,
                   struct index_groups *groups);

#endif
