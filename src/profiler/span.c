/* Spans: stretches of a user's code, each an event in every profile that was in force. */
#include "profiler/profile.h"

#include <stdlib.h>

struct part {
    hst_profile *profile;
    struct event *event; /* NULL if the profile had no room */
};

struct hst_span {
    struct object object;
    struct part *parts;
    _Atomic int count; /* 0 once it has ended */
};

static void end_span(hst_span *span) {
    int count = atomic_exchange(&span->count, 0);
    int64_t end = count > 0 ? profile_clock() : 0;
    for (int i = 0; i < count; i++) {
        if (span->parts[i].event) {
            event_end(span->parts[i].profile, span->parts[i].event, end, NULL);
        }
        object_release(span->parts[i].profile);
    }
}

static void destroy_span(void *object) {
    hst_span *span = object;
    end_span(span);
    free(span->parts);
}

static struct object_class span_class = {
    .name = "span", .size = sizeof(hst_span), .destroy = destroy_span};

hst_span *hst_span_begin(hst_ctx *c, const char *name) {
    if (!context_accepts_pointer(c, __func__, "name", name)) {
        return NULL;
    }
    int count = 0;
    while (profile_in_force(c, count)) {
        count++;
    }
    hst_span *span = object_new(c, &span_class, __func__);
    if (span && count > 0) {
        span->parts = context_allocate(c, __func__, count, sizeof *span->parts);
    }
    for (int i = 0; span && span->parts && i < count; i++) {
        hst_profile *profile = object_retain(profile_in_force(c, i));
        span->parts[i] =
            (struct part){profile, event_begin(c, profile, name, c->activity.phase, true)};
        span->count++;
    }
    return scope_adopt(c, span);
}

void hst_span_end(hst_ctx *c, hst_span *span) {
    if (span && object_check(c, __func__, "span", span, &span_class)) {
        end_span(span);
    }
}
