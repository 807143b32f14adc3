/* Streams: the queues in which a device's work waits. */
#ifndef HALFSTEP_STREAM_H
#define HALFSTEP_STREAM_H

#include <halfstep/context.h>

/* The stream that a device's work goes to unless another is made current. */
HST_API hst_stream *hst_default_stream(hst_ctx *c, hst_device device);

#endif
