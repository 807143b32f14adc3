#include "core/stream.h"

struct hst_stream {
    struct object object;
    hst_device device;
};

struct object_class stream_class = {.name = "stream", .size = sizeof(hst_stream)};

hst_stream *hst_default_stream(hst_ctx *c, hst_device device) {
    hst_stream *stream = object_new(c, &stream_class, __func__);
    if (stream) {
        stream->device = device;
    }
    return scope_adopt(c, stream);
}
