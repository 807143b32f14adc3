/* Streams and events. docs/streams.md has the rules, with examples.
 *
 * An op on an asynchronous device is queued on the device's current stream, and its call returns at
 * once. A stream runs its work in order; two streams are ordered only by events. On the CPU, and on
 * a backend that has no streams, these calls succeed and all work is always done.
 *
 * The functions that synchronize, like reads by the host, fail with the first fault that queued
 * work on that device has found in its data, such as HST_ERR_INDEX. A fault is reported once. Any
 * function that takes a device fails if there is none such, and any can fail with the backend's own
 * error. */
#ifndef HALFSTEP_STREAM_H
#define HALFSTEP_STREAM_H

#include <halfstep/context.h>

/* The stream that a device's work goes to unless another is made current. */
HST_API hst_stream *hst_default_stream(hst_ctx *c, hst_device device);

/* A stream that no live handle names. Releasing it does not wait: its work goes on, and a later
 * call may return it again. */
HST_API hst_stream *hst_stream_new(hst_ctx *c, hst_device device);

/* Opens a scope in which `stream` is the current one of its device. The other devices keep theirs.
 * It is a mode, so hst_modes_capture() carries it. */
HST_API hst_scope hst_stream_begin(hst_ctx *c, hst_stream *stream);
HST_API hst_stream *hst_current_stream(hst_ctx *c, hst_device device);

/* Queries. Two handles name one stream if device and id agree; the default stream's id is 0. The
 * native stream is the backend's own pointer, for work that the caller queues itself. A NULL or
 * dead handle gives HST_DEVICE_NONE, -1 and NULL. */
HST_API hst_device hst_stream_device(hst_ctx *c, hst_stream *stream);
HST_API int64_t hst_stream_id(hst_ctx *c, hst_stream *stream);
HST_API void *hst_stream_native(hst_ctx *c, hst_stream *stream);

/* Work queued on `stream` from now on waits for the event as it is now recorded, or for all that is
 * now queued on `other`. The host does not wait, unless the two belong to different backends. */
HST_API hst_status hst_stream_wait_event(hst_ctx *c, hst_stream *stream, hst_event *event);
HST_API hst_status hst_stream_wait_stream(hst_ctx *c, hst_stream *stream, hst_stream *other);

/* Whether all work on the stream is done; false on failure. It never waits. */
HST_API bool hst_stream_query(hst_ctx *c, hst_stream *stream);

/* The host waits for all work on one stream, or on every stream of a device. */
HST_API hst_status hst_stream_synchronize(hst_ctx *c, hst_stream *stream);
HST_API hst_status hst_device_synchronize(hst_ctx *c, hst_device device);

/* An event, which marks a point in a stream. Until it is recorded it counts as passed. */
HST_API hst_event *hst_event_new(hst_ctx *c);

/* Moves the event to the present end of `stream`, on any device. No other thread may be using the
 * event meanwhile. */
HST_API hst_status hst_event_record(hst_ctx *c, hst_event *event, hst_stream *stream);

/* Whether the stream has passed the event; false on failure. It never waits. */
HST_API bool hst_event_query(hst_ctx *c, hst_event *event);

/* The host waits until it has. */
HST_API hst_status hst_event_synchronize(hst_ctx *c, hst_event *event);

#endif
