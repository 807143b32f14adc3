/* The profiler: time and bytes for each op, as a summary and as a Chrome trace. It keeps no tensor,
 * reads no element, and never makes an op fail. Several threads may fill a profile and read it at
 * once. Times are in nanoseconds of the wall clock. */
#ifndef HALFSTEP_PROFILER_H
#define HALFSTEP_PROFILER_H

#include <halfstep/observer.h>

typedef struct hst_profile hst_profile;
typedef struct hst_span hst_span;
typedef struct hst_summary hst_summary;

typedef struct hst_profile_options {
    uint64_t size;
    /* How many calls the trace keeps, from the first on, at about 250 bytes each; 100,000. The
     * summary counts the later ones too. */
    int64_t event_limit;
    /* Whether to wait for a device's current stream round each of its ops, so that an op's time
     * holds its work there; true. If not, the times are the host's, and are labelled so. */
    int64_t synchronize;
} hst_profile_options;

HST_API void hst_profile_options_init(hst_profile_options *options, size_t size);

/* An empty profile. Fails with HST_ERR_ARGUMENT for a negative limit. */
HST_API hst_profile *hst_profile_new(hst_ctx *c);
HST_API hst_profile *hst_profile_new_with(hst_ctx *c, const hst_profile_options *options);

/* Opens a scope in which `profile` is an observer. It adds to what the profile holds already. */
HST_API hst_scope hst_profile_begin(hst_ctx *c, hst_profile *profile);

/* Starts a stretch of your own code, which the profiles now in force show under `name`, with the
 * context's ops inside it. It ends at hst_span_end(), or else when its handle goes. With no profile
 * in force it records nothing. */
HST_API hst_span *hst_span_begin(hst_ctx *c, const char *name);

/* Works after an error too. It does nothing for NULL or for a span that has ended. */
HST_API void hst_span_end(hst_ctx *c, hst_span *span);

/* Writes the kept calls and spans in the Trace Event Format, for Perfetto or chrome://tracing. The
 * file takes the place of `path` only when it is whole. Fails with HST_ERR_NOT_FOUND,
 * HST_ERR_NO_SPACE or HST_ERR_IO. */
HST_API hst_status hst_profile_save_trace(hst_ctx *c, hst_profile *profile, const char *path);

/* How many calls and spans the trace lacks, because of the limit or for want of memory. A query. */
HST_API int64_t hst_profile_dropped(hst_ctx *c, hst_profile *profile);

/* The sums for one name in one phase. All but `self_time` include the ops that lie within. A later
 * release may add fields at the end. */
typedef struct hst_summary_record {
    uint64_t size;
    const char *name;   /* of the op, with no overload, or of the span */
    const char *module; /* NULL unless the summary is by module */
    int64_t phase;      /* an hst_phase */
    int64_t is_span;
    int64_t calls;
    int64_t total_time;
    int64_t self_time;
    /* The sizes of the tensors that kernels were given and gave, whatever part they touched. */
    int64_t bytes_read;
    int64_t bytes_written;
    int64_t bytes_allocated; /* for new tensors, freed or not; kernels' scratch is left out */
} hst_summary_record;

/* The sums of all that has ended so far, the longest self time first. It never changes. */
HST_API hst_summary *hst_profile_summarize(hst_ctx *c, hst_profile *profile, bool by_module);

/* Queries. A record lasts as long as the summary. The second fails with HST_ERR_INDEX. */
HST_API int64_t hst_summary_count(hst_ctx *c, hst_summary *summary);
HST_API const hst_summary_record *hst_summary_at(hst_ctx *c, hst_summary *summary, int64_t index);

/* The first `row_limit` records, or all for -1, as a table of text. `sort_by` names a field from
 * "calls" to "bytes_allocated", whose largest comes first, or is NULL for "self_time"; another name
 * fails with HST_ERR_ARGUMENT. The summary owns the text until this is next called on it. */
HST_API const char *hst_summary_table(hst_ctx *c, hst_summary *summary, const char *sort_by,
                                      int64_t row_limit);

#endif
