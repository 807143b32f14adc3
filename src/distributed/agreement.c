/* Collectives on numbers and text, by which ranks come to one decision. */
#include "distributed/group.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_QUOTE = 300
};

void group_sum_numbers(hst_ctx *c, hst_group *group, double *numbers, int count) {
    struct greeting own = {.purpose = PURPOSE_NUMBERS, .fingerprint = (uint64_t)count};
    memcpy(own.numbers, numbers, count * sizeof *numbers);
    if (!group_is_shared(group) || !group_greet(c, group, &own)) {
        return;
    }
    for (int i = 0; i < count; i++) {
        numbers[i] = 0;
        for (int64_t rank = 0; rank < group->size; rank++) {
            numbers[i] += group->greetings[rank].numbers[i];
        }
    }
}

bool group_any(hst_ctx *c, hst_group *group, bool holds) {
    double count = holds;
    group_sum_numbers(c, group, &count, 1);
    return count > 0;
}

/* The greetings hold the texts' lengths. Give the result to free(). */
static char *text_of_rank(hst_ctx *c, hst_group *group, int64_t owner, const char *own) {
    int64_t length = (int64_t)group->greetings[owner].numbers[0];
    char *text = context_allocate(c, NULL, length + 1, 1);
    for (int64_t rank = 0; rank < group->size; rank++) {
        group->parcels[rank] =
            (hst_parcel){own, group->rank == owner ? length : 0, text, rank == owner ? length : 0};
    }
    if (text && group->rank == owner) {
        memcpy(text, own, length);
    }
    if (group_start(c, group)) {
        group_await(c, group, true);
    }
    return text;
}

static int quoted_length(const char *line) {
    return (int)min_i64((int64_t)strcspn(line, "\n"), LONGEST_QUOTE);
}

static void fail_at_difference(hst_ctx *c, hst_status status, const char *what, const char *first,
                               const char *other, int64_t rank) {
    size_t line = 0;
    for (size_t i = 0; first[i] && first[i] == other[i]; i++) {
        line = first[i] == '\n' ? i + 1 : line;
    }
    first = first[line] ? first + line : "nothing more";
    other = other[line] ? other + line : "nothing more";
    context_fail(c, status, NULL,
                 "the ranks have different %s: rank 0 has %.*s, where rank %" PRId64 " has %.*s",
                 what, quoted_length(first), first, rank, quoted_length(other), other);
}

void group_require_same(hst_ctx *c, hst_group *group, hst_status status, const char *what,
                        const char *text) {
    if (!context_ok(c) || !group_is_shared(group)) {
        return;
    }
    struct greeting own = {.purpose = PURPOSE_COMPARE, .numbers = {(double)strlen(text)}};
    uint64_t fingerprint = fingerprint_add(0, text, strlen(text));
    memcpy(own.marks, &fingerprint, sizeof fingerprint);
    if (!group_greet(c, group, &own)) {
        return;
    }
    int64_t rank = 1;
    while (rank < group->size && memcmp(group->greetings[rank].marks, group->greetings[0].marks,
                                        sizeof fingerprint) == 0) {
        rank++;
    }
    if (rank < group->size) {
        char *first = text_of_rank(c, group, 0, text);
        char *other = text_of_rank(c, group, rank, text);
        group_break_on_error(c, group);
        if (first && other) {
            fail_at_difference(c, status, what, first, other, rank);
        }
        free(first);
        free(other);
    }
}
