/* The handles of events. */
#include "core/stream.h"

struct hst_event {
    struct object object;
    struct marker marker;
};

static void destroy_event(void *object) {
    marker_free(((hst_event *)object)->marker);
}

static struct object_class event_class = {
    .name = "stream event", .size = sizeof(hst_event), .destroy = destroy_event};

hst_event *hst_event_new(hst_ctx *c) {
    return scope_adopt(c, object_new(c, &event_class, __func__));
}

hst_status hst_event_record(hst_ctx *c, hst_event *event, hst_stream *stream) {
    struct marker marker;
    if (context_accepts(c, __func__, "event", event, &event_class) &&
        context_accepts(c, __func__, "stream", stream, &stream_class) &&
        marker_place(&c->error, __func__, &marker, stream->lane)) {
        marker_free(event->marker);
        event->marker = marker;
    }
    return hst_error(c);
}

hst_status hst_stream_wait_event(hst_ctx *c, hst_stream *stream, hst_event *event) {
    if (context_accepts(c, __func__, "stream", stream, &stream_class) &&
        context_accepts(c, __func__, "event", event, &event_class)) {
        lane_wait_marker(&c->error, __func__, stream->lane, event->marker);
    }
    return hst_error(c);
}

bool hst_event_query(hst_ctx *c, hst_event *event) {
    return context_accepts(c, __func__, "event", event, &event_class) &&
           marker_query(&c->error, __func__, event->marker);
}

hst_status hst_event_synchronize(hst_ctx *c, hst_event *event) {
    if (context_accepts(c, __func__, "event", event, &event_class) && event->marker.lane &&
        marker_reach(&c->error, __func__, event->marker)) {
        lane_report_fault(&c->error, __func__, event->marker.lane);
    }
    return hst_error(c);
}
