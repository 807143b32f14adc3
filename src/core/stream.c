#include "core/stream.h"

#include <stdlib.h>

static void destroy_stream(void *object) {
    hst_stream *stream = object;
    if (stream->lane) {
        stream->lane->is_taken = false;
    }
}

struct object_class stream_class = {
    .name = "stream", .size = sizeof(hst_stream), .destroy = destroy_stream};

static void destroy_set(void *object) {
    struct stream_set *set = object;
    for (int64_t i = 0; i < set->count; i++) {
        object_release(set->streams[i]);
    }
    free(set->streams);
}

static struct object_class set_class = {
    .name = "set of streams", .size = sizeof(struct stream_set), .destroy = destroy_set};

static int64_t count_of(const struct stream_set *set) {
    return set ? set->count : 0;
}

static hst_stream *stream_in(const struct stream_set *set, hst_device device) {
    for (int64_t i = 0; i < count_of(set); i++) {
        if (set->streams[i]->lane->device == device) {
            return set->streams[i];
        }
    }
    return NULL;
}

struct lane *lane_in(hst_ctx *c, const char *origin, const struct stream_set *set,
                     hst_device device) {
    hst_stream *stream = stream_in(set, device);
    return stream && lane_queues_work(stream->lane) ? stream->lane
                                                    : lane_default(&c->error, origin, device);
}

bool lane_synchronize(hst_ctx *c, const char *origin, struct lane *lane) {
    return lane_drain(&c->error, origin, lane) && lane_report_fault(&c->error, origin, lane);
}

bool lane_wait_lane(hst_ctx *c, const char *origin, struct lane *waiter, struct lane *other) {
    if (!waiter || !other || waiter == other) {
        return waiter && other;
    }
    struct marker marker;
    bool ok = marker_place(&c->error, origin, &marker, other) &&
              lane_wait_marker(&c->error, origin, waiter, marker);
    marker_free(marker);
    return ok;
}

typedef struct lane *(*lane_source)(struct error *error, const char *origin, hst_device device);

static hst_stream *stream_from(hst_ctx *c, const char *origin, hst_device device,
                               lane_source source) {
    if (!context_ok(c) || !device_check(c, origin, device)) {
        return NULL;
    }
    hst_stream *stream = object_new(c, &stream_class, origin);
    if (stream) {
        stream->lane = source(&c->error, origin, device);
    }
    return scope_adopt(c, stream);
}

hst_stream *hst_default_stream(hst_ctx *c, hst_device device) {
    return stream_from(c, __func__, device, lane_default);
}

hst_stream *hst_stream_new(hst_ctx *c, hst_device device) {
    return stream_from(c, __func__, device, lane_take);
}

hst_stream *hst_current_stream(hst_ctx *c, hst_device device) {
    hst_stream *stream = context_ok(c) ? stream_in(c->modes.streams, device) : NULL;
    return stream ? scope_share(c, stream) : stream_from(c, __func__, device, lane_default);
}

/* `outer` with `stream` in place of its device's; NULL if that leaves only default streams. */
static struct stream_set *set_with(hst_ctx *c, const char *origin, const struct stream_set *outer,
                                   hst_stream *stream) {
    struct stream_set *set = object_new(c, &set_class, origin);
    if (set && (set->streams = context_allocate(c, origin, count_of(outer) + 1, sizeof(void *)))) {
        for (int64_t i = 0; i < count_of(outer); i++) {
            if (outer->streams[i]->lane->device != stream->lane->device) {
                set->streams[set->count++] = object_retain(outer->streams[i]);
            }
        }
        if (stream->lane->id != 0) {
            set->streams[set->count++] = object_retain(stream);
        }
    }
    if (count_of(set) == 0) {
        object_release(set);
        return NULL;
    }
    return set;
}

hst_scope hst_stream_begin(hst_ctx *c, hst_stream *stream) {
    if (!context_accepts(c, __func__, "stream", stream, &stream_class)) {
        return 0;
    }
    struct stream_set *set = set_with(c, __func__, c->modes.streams, stream);
    hst_scope scope = scope_begin(c, SCOPE_STREAM);
    if (scope) {
        modes_set_streams(c, set);
    }
    object_release(set);
    return scope;
}

hst_device hst_stream_device(hst_ctx *c, hst_stream *stream) {
    return object_check(c, __func__, "stream", stream, &stream_class) ? stream->lane->device
                                                                      : HST_DEVICE_NONE;
}

int64_t hst_stream_id(hst_ctx *c, hst_stream *stream) {
    return object_check(c, __func__, "stream", stream, &stream_class) ? stream->lane->id : -1;
}

void *hst_stream_native(hst_ctx *c, hst_stream *stream) {
    return object_check(c, __func__, "stream", stream, &stream_class) ? stream->lane->native : NULL;
}

hst_status hst_stream_wait_stream(hst_ctx *c, hst_stream *stream, hst_stream *other) {
    if (context_accepts(c, __func__, "stream", stream, &stream_class) &&
        context_accepts(c, __func__, "other", other, &stream_class)) {
        lane_wait_lane(c, __func__, stream->lane, other->lane);
    }
    return hst_error(c);
}

bool hst_stream_query(hst_ctx *c, hst_stream *stream) {
    return context_accepts(c, __func__, "stream", stream, &stream_class) &&
           lane_query(&c->error, __func__, stream->lane);
}

hst_status hst_stream_synchronize(hst_ctx *c, hst_stream *stream) {
    if (context_accepts(c, __func__, "stream", stream, &stream_class)) {
        lane_synchronize(c, __func__, stream->lane);
    }
    return hst_error(c);
}

hst_status hst_device_synchronize(hst_ctx *c, hst_device device) {
    if (!context_ok(c) || !device_check(c, __func__, device)) {
        return hst_error(c);
    }
    struct lane *first = lane_default(&c->error, __func__, device);
    for (struct lane *lane = first; lane && context_ok(c); lane = lane->next) {
        lane_drain(&c->error, __func__, lane);
    }
    if (context_ok(c)) {
        lane_report_fault(&c->error, __func__, first);
    }
    return hst_error(c);
}
