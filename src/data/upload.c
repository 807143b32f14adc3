#include "data/upload.h"

#include <halfstep/halfstep.h>

/* A stream that nothing names is given out again, so each batch gets the same one. */
hst_tensor *upload_aside(hst_ctx *c, hst_tensor *tensor, hst_device device) {
    if (device == HST_CPU) {
        return hst_to_device(c, tensor, device);
    }
    hst_scope scope = hst_scope_begin(c);
    hst_stream *compute = hst_current_stream(c, device);
    hst_stream *loader = hst_stream_new(c, device);
    hst_scope loading = hst_stream_begin(c, loader);
    hst_tensor *copy = hst_scope_return(c, loading, hst_to_device(c, tensor, device));
    hst_stream_wait_stream(c, compute, loader);
    hst_record_stream(c, copy, compute);
    return hst_scope_return(c, scope, copy);
}
