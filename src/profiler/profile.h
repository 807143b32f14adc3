/* The inside of a profile: a sum for each name, phase and module, and the first events themselves.
 * All that changes is guarded by LOCK_TRACES. */
#ifndef PROFILER_PROFILE_H
#define PROFILER_PROFILE_H

#include "core/context.h"

#include <halfstep/profiler.h>

enum {
    MAX_SUMS = 1 << 16, /* spans may be named without end */
    MAX_SHOWN_TENSORS = 16,
};

struct cost {
    int64_t time;
    int64_t read, written, allocated;
};

/* The events of one context, which nest. */
struct track {
    struct track *next;
    uint64_t context; /* its first serial */
    int number;
    struct event *innermost; /* of those that have not ended */
    /* Of the events that have ended, each without those inside it. So what this gains while an
     * event lasts is the cost of the events inside that one. */
    struct cost accounted;
    int64_t ended;
};

/* An op's call or a span. Once it is on the profile's list, only `next` changes. */
struct event {
    struct event *next; /* while it lasts, the one around it; then, the next to have ended */
    struct track *track;
    hst_summary_record *sum;
    int64_t start;
    struct cost cost;     /* until it ends, what its track had accounted for when it began */
    int64_t ended_before; /* likewise */
    int64_t bytes_made;   /* by its context, when it began */
    bool is_kept;
    bool overlaps;           /* a span that does not nest with the others */
    struct details *details; /* of a call that is kept; NULL if memory ran out */
};

/* A call's types and sizes, in one block. */
struct details {
    const char *forward_op; /* or NULL */
    hst_dtype compute;
    hst_status status;
    hst_device device;
    int input_count, result_count; /* at most MAX_SHOWN_TENSORS each */
    int64_t shapes[];              /* for each of those tensors: its type, its rank, its sizes */
};

struct hst_profile {
    struct object object;
    hst_profile_options options;
    int64_t origin; /* the time at which it was made */

    hst_summary_record **sums; /* a hash table with open addressing */
    int64_t sum_count, sum_capacity;
    struct track *tracks;
    int track_count;

    struct event *first, *last; /* the kept events that have ended */
    int64_t listed;
    int64_t kept;      /* with those that have not ended */
    int64_t dropped;   /* from the trace */
    int64_t uncounted; /* in the sums too */
    _Atomic bool has_device_ops;
    _Atomic bool has_host_times; /* some were not waited for */
};

extern struct object_class profile_class;

/* Starts an event on the context's track, and reads the clock last. If there is no room it counts
 * the event as lost and returns NULL. */
struct event *event_begin(const hst_ctx *c, hst_profile *profile, const char *name, hst_phase phase,
                          bool is_span);

/* What an op's call did, as its own observer saw it. */
struct outcome {
    int64_t read, written; /* by its own kernel */
    int64_t allocated;     /* by it and all within it */
};

/* Adds the event to its sum, and keeps or frees it. `end` is a time; `outcome` is NULL for a span.
 */
void event_end(hst_profile *profile, struct event *event, int64_t end,
               const struct outcome *outcome);

/* Whether events have ended inside one that has not. */
bool event_has_children(const struct event *event);

int64_t profile_clock(void);

/* What the times mean, or NULL if no op ran on a device. */
const char *profile_clock_note(const hst_profile *profile);

/* The profile that is `depth` profiles out from the innermost in force, or NULL. */
hst_profile *profile_in_force(const hst_ctx *c, int depth);

#endif
