#include "distributed/group.h"

#include "base/clock.h"

#include <inttypes.h>
#include <math.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

/* A rank polls without rest for this long, and then naps between polls. A greeting waits for ranks
 * that are still computing, maybe on the same core. Other rounds move only while they are polled.
 */
static const double greeting_spin_seconds = 0.002;
static const double parcel_spin_seconds = 1;
static const double longest_nap_seconds = 0.002;
static const double nap_per_wait = 0.01;

/* One poll counts for no more of the timeout than this. If it took longer, this rank was itself
 * stopped, as all are by Ctrl-Z or by a scheduler that suspends the job. */
static const double most_timeout_per_poll = 0.1;

static const char *const purposes[PURPOSE_COUNT] = {
    [PURPOSE_LEAVE] = "has left the group",
    [PURPOSE_FAIL] = "has failed",
    [PURPOSE_COMPARE] = "compares its model or settings",
    [PURPOSE_NUMBERS] = "shares a figure",
    [PURPOSE_SUM] = "sums a tensor",
    [PURPOSE_BROADCAST] = "broadcasts tensors",
    [PURPOSE_GRADIENTS] = "exchanges gradients",
    [PURPOSE_VERDICT] = "checks for overflow",
};

/* Rounds, on an error of the caller's choice: a destructor has no context. */

static void give_up(hst_group *group) {
    if (group->standing == GROUP_OPEN) {
        group->standing = GROUP_BROKEN;
        group->transport.leave(group->link, false);
    }
}

static bool report(struct error *error, hst_group *group, hst_status status,
                   const hst_fault *fault) {
    if (status != HST_OK) {
        error_set(error, status, NULL, "rank %" PRId64 " cannot reach the others: %.*s",
                  group->rank, (int)sizeof fault->message,
                  fault->message[0] ? fault->message : hst_status_text(status));
        give_up(group);
    }
    return status == HST_OK;
}

static bool start(struct error *error, hst_group *group) {
    if (group->standing != GROUP_OPEN) {
        error_set(error, HST_ERR_STATE, NULL, "the group of ranks has ended after an error");
        return false;
    }
    group->is_greeting = false;
    group->parcels[group->rank] = (hst_parcel){0};
    hst_fault fault = {0};
    return report(error, group, group->transport.start(group->link, group->parcels, &fault),
                  &fault);
}

/* Each rank's `bytes`, at its place in `all`, go to every other. */
static bool start_gather(struct error *error, hst_group *group, void *all, int64_t bytes) {
    char *places = all;
    for (int64_t rank = 0; rank < group->size; rank++) {
        group->parcels[rank] =
            (hst_parcel){places + group->rank * bytes, bytes, places + rank * bytes, bytes};
    }
    return start(error, group);
}

static bool start_greeting(struct error *error, hst_group *group, const struct greeting *own) {
    group->greetings[group->rank] = *own;
    group->is_greeting = start_gather(error, group, group->greetings, sizeof *own);
    return group->is_greeting;
}

static bool is_over(struct error *error, hst_group *group, int64_t *awaited) {
    hst_fault fault = {0};
    return report(error, group, group->transport.test(group->link, awaited, &fault), &fault) &&
           *awaited < 0;
}

static bool wait_until_over(struct error *error, hst_group *group, double timeout) {
    double last_poll = clock_seconds();
    int64_t awaited = -1;
    for (double waited = 0; !is_over(error, group, &awaited);) {
        if (waited > timeout) {
            error_set(error, HST_ERR_IO, NULL,
                      "rank %" PRId64 " gave up after waiting %g s for rank %" PRId64
                      ", which has stalled or died",
                      group->rank, timeout, awaited);
            give_up(group);
        }
        if (group->standing != GROUP_OPEN) {
            return false;
        }
        if (waited < (group->is_greeting ? greeting_spin_seconds : parcel_spin_seconds)) {
            sched_yield();
        } else {
            double nap = fmin(nap_per_wait * waited, longest_nap_seconds);
            nanosleep(&(struct timespec){.tv_nsec = (long)(1e9 * nap)}, NULL);
        }
        double now = clock_seconds();
        waited += fmin(now - last_poll, most_timeout_per_poll * timeout);
        last_poll = now;
    }
    return true;
}

static int64_t first_with(const hst_group *group, enum purpose purpose) {
    for (int64_t rank = 0; rank < group->size; rank++) {
        if (group->greetings[rank].purpose == purpose) {
            return rank;
        }
    }
    return -1;
}

static void hear_failure(struct error *error, hst_group *group, int64_t failed) {
    group->failures[group->rank] = *error;
    if (start_gather(error, group, group->failures, sizeof *error) &&
        wait_until_over(error, group, group->timeout)) {
        const struct error *cause = &group->failures[failed];
        error_set(error, cause->status, NULL, "rank %" PRId64 ": %.*s", failed,
                  (int)sizeof cause->message, cause->message);
    }
}

static const char *purpose_of(const struct greeting *greeting) {
    return (uint64_t)greeting->purpose < PURPOSE_COUNT ? purposes[greeting->purpose]
                                                       : "runs another version of Halfstep";
}

static int64_t first_unlike(const hst_group *group) {
    const struct greeting *greetings = group->greetings;
    for (int64_t rank = 1; rank < group->size; rank++) {
        if (greetings[rank].purpose != greetings[0].purpose ||
            greetings[rank].fingerprint != greetings[0].fingerprint) {
            return rank;
        }
    }
    return -1;
}

/* Every rank has the same greetings, so all come to the same end. */
static bool judge_greetings(struct error *error, hst_group *group) {
    const struct greeting *greetings = group->greetings;
    int64_t failed = first_with(group, PURPOSE_FAIL);
    int64_t unlike = first_unlike(group);
    if (failed >= 0) {
        hear_failure(error, group, failed);
    } else if (unlike < 0) {
        return true;
    } else if (greetings[unlike].purpose != greetings[0].purpose) {
        error_set(error, HST_ERR_STATE, NULL,
                  "the ranks are out of step: rank 0 %s, but rank %" PRId64 " %s",
                  purpose_of(&greetings[0]), unlike, purpose_of(&greetings[unlike]));
    } else {
        error_set(error, HST_ERR_STATE, NULL,
                  "the ranks are out of step: rank %" PRId64
                  " %s as rank 0 does, but with other sizes, types or settings",
                  unlike, purpose_of(&greetings[0]));
    }
    group->standing = group->standing == GROUP_OPEN ? GROUP_ENDED : group->standing;
    return false;
}

/* The handle */

/* There is no deadline for leaving, since another rank may have much left to do by itself. */
static void destroy_group(void *object) {
    hst_group *group = object;
    struct error ignored = {0};
    if (group->size > 1 && group->standing == GROUP_OPEN &&
        start_greeting(&ignored, group, &(struct greeting){.purpose = PURPOSE_LEAVE}) &&
        wait_until_over(&ignored, group, INFINITY)) {
        judge_greetings(&ignored, group);
    }
    if (group->transport.leave && group->standing != GROUP_BROKEN) {
        group->transport.leave(group->link, true);
    }
    free(group->parcels);
    free(group->greetings);
    free(group->failures);
}

struct object_class group_class = {
    .name = "group", .size = sizeof(hst_group), .destroy = destroy_group};

static void join(hst_ctx *c, const char *origin, hst_group *group, const hst_transport *transport) {
    hst_fault fault = {0};
    hst_status status =
        transport->join(transport->user, &group->link, &group->rank, &group->size, &fault);
    if (status != HST_OK) {
        group->standing = GROUP_BROKEN;
        context_fail(c, status, origin, "%.*s", (int)sizeof fault.message,
                     fault.message[0] ? fault.message : hst_status_text(status));
        return;
    }
    group->transport = *transport;
    if (group->rank < 0 || group->rank >= group->size) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "the transport gave rank %" PRId64 " of %" PRId64,
                     group->rank, group->size);
    }
    group->parcels = context_allocate(c, origin, group->size, sizeof *group->parcels);
    group->greetings = context_allocate(c, origin, group->size, sizeof *group->greetings);
    group->failures = context_allocate(c, origin, group->size, sizeof *group->failures);
    group_break_on_error(c, group);
}

hst_group *group_open(hst_ctx *c, const hst_transport *transport, double timeout) {
    static const char origin[] = "hst_group_join";
    hst_group *group = object_new(c, &group_class, origin);
    if (group) {
        group->size = 1;
        group->timeout = timeout;
    }
    if (group && transport) {
        join(c, origin, group, transport);
    }
    return scope_adopt(c, group);
}

int64_t hst_group_rank(hst_ctx *c, hst_group *group) {
    return object_check(c, __func__, "group", group, &group_class) ? group->rank : -1;
}

int64_t hst_group_size(hst_ctx *c, hst_group *group) {
    return object_check(c, __func__, "group", group, &group_class) ? group->size : -1;
}

/* Rounds on a context */

bool group_start(hst_ctx *c, hst_group *group) {
    return context_ok(c) && start(&c->error, group);
}

bool group_start_greeting(hst_ctx *c, hst_group *group, const struct greeting *own) {
    return context_ok(c) && start_greeting(&c->error, group, own);
}

bool group_await(hst_ctx *c, hst_group *group, bool waits) {
    int64_t awaited = -1;
    return context_ok(c) &&
           (waits ? wait_until_over(&c->error, group, group->timeout)
                  : is_over(&c->error, group, &awaited)) &&
           (!group->is_greeting || judge_greetings(&c->error, group));
}

bool group_is_idle(hst_ctx *c, const hst_group *group) {
    if (group->exchanges > 0) {
        context_fail(c, HST_ERR_STATE, NULL,
                     "a group cannot be used within a backward that exchanges gradients");
    }
    return context_ok(c);
}

bool group_greet(hst_ctx *c, hst_group *group, const struct greeting *own) {
    return group_is_idle(c, group) && group_start_greeting(c, group, own) &&
           group_await(c, group, true);
}

void group_break_on_error(hst_ctx *c, hst_group *group) {
    if (!context_ok(c)) {
        give_up(group);
    }
}

void group_agree(hst_ctx *c, hst_group *group) {
    if (!c || !group_is_shared(group) || (!context_ok(c) && group->standing != GROUP_OPEN)) {
        return;
    }
    const struct greeting own = {.purpose = context_ok(c) ? PURPOSE_NUMBERS : PURPOSE_FAIL};
    if (start_greeting(&c->error, group, &own) &&
        wait_until_over(&c->error, group, group->timeout)) {
        judge_greetings(&c->error, group);
    }
}

uint64_t fingerprint_add(uint64_t fingerprint, const void *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        fingerprint = (fingerprint + ((const uint8_t *)bytes)[i] + 1) * 0x9E3779B97F4A7C15;
        fingerprint ^= fingerprint >> 32;
    }
    return fingerprint;
}
