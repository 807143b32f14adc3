/* A trace lists the ops that ran, each with its module and its types. It keeps no tensor and reads
 * no element. Several threads may fill it and read its records at once. The functions that read it
 * are queries: they answer after an error too, and show the op that failed. */
#ifndef HALFSTEP_TRACE_H
#define HALFSTEP_TRACE_H

#include <halfstep/observer.h>

typedef struct hst_trace hst_trace;

/* What a trace keeps of an hst_call, whose fields these are. A later release may add more at the
 * end. */
typedef struct hst_trace_record {
    uint64_t size;
    const char *op; /* with no overload: "add", "add_" */
    const char *module;
    const char *forward_op;
    int64_t depth;
    const hst_dtype *inputs; /* one for each tensor, those in lists too; out arguments aside */
    int64_t input_count;
    const hst_dtype *results;
    int64_t result_count;
    int64_t compute;
    int64_t phase;
    int64_t status;
} hst_trace_record;

/* An empty trace that keeps the first `limit` calls, at about 140 bytes each and 4 more for each
 * tensor. Fails with HST_ERR_ARGUMENT if `limit` is negative. */
HST_API hst_trace *hst_trace_new(hst_ctx *c, int64_t limit);

/* Opens a scope in which `trace` is an observer, and gains a record for each call. */
HST_API hst_scope hst_trace_begin(hst_ctx *c, hst_trace *trace);

/* The number of records. They are in the order in which their calls began, and each appears once
 * it and all before it have ended. */
HST_API int64_t hst_trace_count(hst_ctx *c, hst_trace *trace);

/* How many calls have no record, because the limit was reached or memory ran out. Neither makes an
 * op fail. */
HST_API int64_t hst_trace_dropped(hst_ctx *c, hst_trace *trace);

/* A record, which never changes and lasts as long as the trace. Fails with HST_ERR_INDEX. */
HST_API const hst_trace_record *hst_trace_at(hst_ctx *c, hst_trace *trace, int64_t index);

/* The records as a table of text. A `max_depth` of 0 leaves out the ops within ops, and -1 leaves
 * out none. The trace owns the text until this is next called on it. */
HST_API const char *hst_trace_table(hst_ctx *c, hst_trace *trace, int64_t max_depth);

#endif
