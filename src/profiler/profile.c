/* A profile's bookkeeping: its sums, its tracks, and the life of an event. */
#include "profiler/profile.h"

#include "base/lock.h"
#include "core/options.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    MAX_TRACKS = 256 /* then a new context takes over a track that is idle */
};

static void free_event(struct event *event) {
    free(event->details);
    free(event);
}

static void destroy_profile(void *object) {
    hst_profile *profile = object;
    for (struct event *event = profile->first, *next; event; event = next) {
        next = event->next;
        free_event(event);
    }
    for (struct track *track = profile->tracks, *next; track; track = next) {
        next = track->next;
        free(track);
    }
    for (int64_t i = 0; i < profile->sum_capacity; i++) {
        free(profile->sums[i]);
    }
    free(profile->sums);
}

struct object_class profile_class = {
    .name = "profile", .size = sizeof(hst_profile), .destroy = destroy_profile};

static const hst_profile_options default_options = {
    .size = sizeof default_options, .event_limit = 100000, .synchronize = true};

void hst_profile_options_init(hst_profile_options *options, size_t size) {
    options_init(options, size, &default_options, sizeof default_options);
}

hst_profile *hst_profile_new_with(hst_ctx *c, const hst_profile_options *given) {
    const char *origin = "hst_profile_new";
    hst_profile_options options = default_options;
    if (options_read(c, origin, &options, sizeof options, given) && options.event_limit < 0) {
        context_fail(c, HST_ERR_ARGUMENT, origin,
                     "event_limit must not be negative, but is %" PRId64, options.event_limit);
    }
    hst_profile *profile = object_new(c, &profile_class, origin);
    if (profile) {
        profile->options = options;
        profile->origin = profile_clock();
    }
    return scope_adopt(c, profile);
}

hst_profile *hst_profile_new(hst_ctx *c) {
    return hst_profile_new_with(c, NULL);
}

int64_t hst_profile_dropped(hst_ctx *c, hst_profile *profile) {
    if (!object_check(c, __func__, "profile", profile, &profile_class)) {
        return -1;
    }
    lock_take(LOCK_TRACES);
    int64_t dropped = profile->dropped;
    lock_give(LOCK_TRACES);
    return dropped;
}

int64_t profile_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

const char *profile_clock_note(const hst_profile *profile) {
    if (!profile->has_device_ops) {
        return NULL;
    }
    return profile->has_host_times
               ? "times are the host's: an op on a device may only have been queued"
               : "the host waited for the device after each op, so no work overlapped";
}

/* Sums */

/* The slot that holds the key, or the empty one where it belongs. Equal paths are equal pointers.
 */
static hst_summary_record **find_slot(hst_summary_record **slots, int64_t capacity,
                                      const hst_summary_record *key) {
    uint64_t hash = (uintptr_t)key->module + (uint64_t)key->phase;
    for (const char *at = key->name; *at; at++) {
        hash = hash * 31 + (unsigned char)*at;
    }
    for (uint64_t place = hash * 0x9E3779B97F4A7C15u >> 32;; place++) {
        hst_summary_record **slot = &slots[place & (uint64_t)(capacity - 1)];
        if (!*slot || ((*slot)->module == key->module && (*slot)->phase == key->phase &&
                       (*slot)->is_span == key->is_span && strcmp((*slot)->name, key->name) == 0)) {
            return slot;
        }
    }
}

static bool grow_sums(hst_profile *profile) {
    int64_t capacity = max_i64(2 * profile->sum_capacity, 64);
    hst_summary_record **slots = calloc(capacity, sizeof(void *));
    if (!slots) {
        return false;
    }
    for (int64_t i = 0; i < profile->sum_capacity; i++) {
        if (profile->sums[i]) {
            *find_slot(slots, capacity, profile->sums[i]) = profile->sums[i];
        }
    }
    free(profile->sums);
    profile->sums = slots;
    profile->sum_capacity = capacity;
    return true;
}

static hst_summary_record *find_sum(hst_profile *profile, const hst_summary_record *key) {
    if (2 * profile->sum_count >= profile->sum_capacity && !grow_sums(profile)) {
        return NULL;
    }
    hst_summary_record **slot = find_slot(profile->sums, profile->sum_capacity, key);
    if (!*slot && profile->sum_count < MAX_SUMS) {
        size_t name_size = strlen(key->name) + 1;
        hst_summary_record *sum = malloc(sizeof *sum + name_size);
        if (sum) {
            *sum = *key;
            sum->name = memcpy(sum + 1, key->name, name_size);
            *slot = sum;
            profile->sum_count++;
        }
    }
    return *slot;
}

/* Events */

static struct track *find_track(hst_profile *profile, uint64_t context) {
    struct track *idle = NULL;
    for (struct track *track = profile->tracks; track; track = track->next) {
        if (track->context == context) {
            return track;
        }
        idle = track->innermost ? idle : track;
    }
    if (idle && profile->track_count >= MAX_TRACKS) {
        idle->context = context;
        return idle;
    }
    struct track *track = malloc(sizeof *track);
    if (track) {
        *track = (struct track){profile->tracks, context, .number = ++profile->track_count};
        profile->tracks = track;
    }
    return track;
}

struct event *event_begin(const hst_ctx *c, hst_profile *profile, const char *name, hst_phase phase,
                          bool is_span) {
    const hst_summary_record key = {.size = sizeof key,
                                    .name = name,
                                    .module = c->modes.path,
                                    .phase = phase,
                                    .is_span = is_span};
    struct event *event = malloc(sizeof *event);

    lock_take(LOCK_TRACES);
    struct track *track = event ? find_track(profile, c->first_serial) : NULL;
    hst_summary_record *sum = track ? find_sum(profile, &key) : NULL;
    bool is_kept = sum && profile->kept < profile->options.event_limit;
    profile->kept += is_kept;
    profile->dropped += !is_kept;
    profile->uncounted += !sum;
    if (sum) {
        *event = (struct event){.next = track->innermost,
                                .track = track,
                                .sum = sum,
                                .cost = track->accounted,
                                .ended_before = track->ended,
                                .bytes_made = c->bytes_made,
                                .is_kept = is_kept};
        track->innermost = event;
    }
    lock_give(LOCK_TRACES);

    if (!sum) {
        free(event);
        return NULL;
    }
    event->start = profile_clock();
    return event;
}

bool event_has_children(const struct event *event) {
    lock_take(LOCK_TRACES);
    bool has_children = event->track->ended > event->ended_before;
    lock_give(LOCK_TRACES);
    return has_children;
}

static void leave_track(struct event *event, bool is_span) {
    struct event **link = &event->track->innermost;
    for (; *link != event; link = &(*link)->next) {
        (is_span ? event : *link)->overlaps = true;
    }
    *link = event->next;
    event->next = NULL;
    event->track->ended++;
}

/* Works out the event's cost, and returns its self time. */
static int64_t settle(struct event *event, int64_t end, const struct outcome *outcome) {
    struct cost *accounted = &event->track->accounted;
    const struct cost before = event->cost;
    int64_t total = end - event->start;
    /* The time of a span that overlaps another is that one's too. */
    int64_t self = event->overlaps ? 0 : max_i64(total - (accounted->time - before.time), 0);
    accounted->time += self;
    if (outcome) {
        accounted->read += outcome->read;
        accounted->written += outcome->written;
        accounted->allocated = before.allocated + outcome->allocated;
    }
    event->cost =
        (struct cost){total, accounted->read - before.read, accounted->written - before.written,
                      accounted->allocated - before.allocated};
    return self;
}

void event_end(hst_profile *profile, struct event *event, int64_t end,
               const struct outcome *outcome) {
    bool is_kept = event->is_kept;
    hst_summary_record *sum = event->sum;

    lock_take(LOCK_TRACES);
    leave_track(event, !outcome);
    sum->self_time += settle(event, end, outcome);
    sum->calls++;
    sum->total_time += event->cost.time;
    sum->bytes_read += event->cost.read;
    sum->bytes_written += event->cost.written;
    sum->bytes_allocated += event->cost.allocated;
    if (is_kept) {
        *(profile->last ? &profile->last->next : &profile->first) = event;
        profile->last = event;
        profile->listed++;
    }
    lock_give(LOCK_TRACES);

    if (!is_kept) {
        free_event(event);
    }
}
