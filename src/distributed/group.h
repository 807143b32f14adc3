/* The inside of a group: rounds of its transport, under a deadline.
 *
 * Every collective call opens with a greeting, a round in which each rank tells all others in a
 * fixed number of bytes what it is about to do. So ranks that disagree, fail or leave are all found
 * out at the same point, and before any sizes could differ. */
#ifndef DISTRIBUTED_GROUP_H
#define DISTRIBUTED_GROUP_H

#include "core/context.h"

#include <halfstep/distributed.h>

enum purpose {
    PURPOSE_LEAVE,
    PURPOSE_FAIL,
    PURPOSE_COMPARE,
    PURPOSE_NUMBERS,
    PURPOSE_SUM,
    PURPOSE_BROADCAST,
    PURPOSE_GRADIENTS,
    PURPOSE_VERDICT,
    PURPOSE_COUNT,
};

enum {
    GREETING_NUMBERS = 6,
    GREETING_MARKS = 192,
};

struct greeting {
    int64_t purpose;
    uint64_t fingerprint; /* of what else must be the same on all ranks */
    double numbers[GREETING_NUMBERS];
    uint8_t marks[GREETING_MARKS];
};

enum standing {
    GROUP_OPEN,
    GROUP_ENDED,  /* all ranks know that, and why */
    GROUP_BROKEN, /* this rank gave up alone */
};

struct hst_group {
    struct object object;
    int64_t rank, size;
    double timeout;
    enum standing standing;
    hst_transport transport; /* all zeros for a process alone */
    void *link;
    hst_parcel *parcels;        /* of the round at hand; one for each rank, as are the next two */
    struct greeting *greetings; /* the last ones */
    struct error *failures;
    bool is_greeting;    /* the round at hand is one */
    int64_t exchanges;   /* that backward passes have begun, and are yet to finish */
    const void *plan;    /* of the pass that they belong to */
    int64_t last_serial; /* of its replicas */
};

extern struct object_class group_class;

static inline bool group_accepts(hst_ctx *c, const char *origin, const hst_group *group) {
    return context_accepts(c, origin, "group", group, &group_class);
}

/* These three, group_agree() and those that take numbers or text take NULL as a process alone. */
static inline int64_t group_size(const hst_group *group) {
    return group ? group->size : 1;
}

static inline bool group_is_shared(const hst_group *group) {
    return group && group->size > 1;
}

static inline bool group_leads(const hst_group *group) {
    return !group || group->rank == 0;
}

/* Owned by the innermost scope. A NULL `transport` gives a group of one. */
hst_group *group_open(hst_ctx *c, const hst_transport *transport, double timeout);

/* A rank's run of `count` things. */
struct share {
    int64_t first, count;
};

static inline struct share share_of(int64_t count, int64_t rank, int64_t ranks) {
    int64_t longer = count % ranks;
    return (struct share){rank * (count / ranks) + min_i64(rank, longer),
                          count / ranks + (rank < longer)};
}

/* Rounds. One that fails breaks the group. */

/* Starts on `group->parcels`. */
bool group_start(hst_ctx *c, hst_group *group);

bool group_start_greeting(hst_ctx *c, hst_group *group, const struct greeting *own);

/* Whether the round is over; false after an error. A greeting fails unless all agree. */
bool group_await(hst_ctx *c, hst_group *group, bool waits);

/* Fails within an exchange, whose rounds may be under way. */
bool group_is_idle(hst_ctx *c, const hst_group *group);

/* A whole greeting, for a call that must not be made within an exchange. */
bool group_greet(hst_ctx *c, hst_group *group, const struct greeting *own);

/* Call it last in any collective with more rounds than the greeting. After an error that the others
 * do not know of, it breaks the group, since they expect the remaining rounds. */
void group_break_on_error(hst_ctx *c, hst_group *group);

/* Passes the context's error on to the other ranks, or takes one of theirs. It is a greeting, so a
 * rank that has failed may call it wherever the others are. */
void group_agree(hst_ctx *c, hst_group *group);

/* Adds up at most GREETING_NUMBERS numbers over the ranks, in one round. */
void group_sum_numbers(hst_ctx *c, hst_group *group, double *numbers, int count);

/* Whether `holds` on any rank. */
bool group_any(hst_ctx *c, hst_group *group, bool holds);

/* Fails on all ranks with `status` and the first line in which their texts differ, if any does. */
void group_require_same(hst_ctx *c, hst_group *group, hst_status status, const char *what,
                        const char *text);

/* Mixes bytes into a fingerprint, which may start as 0. */
uint64_t fingerprint_add(uint64_t fingerprint, const void *bytes, size_t count);

#endif
