/* A trace as text. */
#ifndef AMP_TRACE_TABLE_H
#define AMP_TRACE_TABLE_H

#include "base/text.h"

#include <halfstep/trace.h>

/* Appends the records no deeper than `max_depth`. The trace must be alive. */
void trace_table_write(hst_ctx *c, hst_trace *trace, int64_t max_depth, struct text *table);

#endif
