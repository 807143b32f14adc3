#include "ops/shapes.h"

/* Any tensor goes with any stream, since a copy between devices reads it on the other's. */
void record_stream_shape(struct shaping *s, const struct array *self, hst_stream *stream) {
    (void)s;
    (void)self;
    (void)stream;
}
