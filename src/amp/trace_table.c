#include "amp/trace_table.h"

#include <inttypes.h>

enum column {
    COLUMN_PHASE,
    COLUMN_MODULE,
    COLUMN_OP,
    COLUMN_INPUTS,
    COLUMN_COMPUTE,
    COLUMN_RESULTS,
    COLUMN_COUNT,
};

enum {
    GAP = 2,
    INDENT = 2,
    WIDEST_COLUMN = 60,    /* a wider cell, as of a long list, pushes only its own row along */
    LONGEST_SPELT_RUN = 3, /* as in "f32 f32 f32"; a longer one is "f32*4" */
};

static const char *const headings[COLUMN_COUNT] = {"phase",  "module",  "op",
                                                   "inputs", "compute", "results"};

static void append_types(struct text *text, const hst_dtype *types, int64_t count) {
    for (int64_t first = 0; first < count;) {
        int64_t run = 1;
        while (first + run < count && types[first + run] == types[first]) {
            run++;
        }
        text_append(text, "%s%s", first > 0 ? " " : "", hst_dtype_name(types[first]));
        if (run > LONGEST_SPELT_RUN) {
            text_append(text, "*%" PRId64, run);
        }
        first += run > LONGEST_SPELT_RUN ? run : 1;
    }
}

static void append_cell(struct text *text, const hst_trace_record *record, enum column column) {
    switch (column) {
    case COLUMN_PHASE:
        text_append(text, "%s%s", hst_phase_name((hst_phase)record->phase),
                    record->forward_op ? " of " : "");
        text_append_printable(text, record->forward_op ? record->forward_op : "");
        break;
    case COLUMN_MODULE:
        text_append_printable(text, record->module);
        break;
    case COLUMN_OP:
        text_append(text, "%*s%s", INDENT * (int)record->depth, "", record->op);
        break;
    case COLUMN_INPUTS:
        append_types(text, record->inputs, record->input_count);
        break;
    case COLUMN_COMPUTE:
        append_types(text, &(hst_dtype){(hst_dtype)record->compute},
                     record->compute != HST_DTYPE_NONE);
        break;
    default:
        append_types(text, record->results, record->result_count);
        if (record->status != HST_OK) {
            text_append(text, "failed: %s", hst_status_text((hst_status)record->status));
        }
    }
}

/* Appends a record's cell, or for NULL the heading, and returns its width in code points. */
static int append_measured(struct text *text, const hst_trace_record *record, enum column column) {
    size_t start = text->length;
    if (record) {
        append_cell(text, record, column);
    } else {
        text_append(text, "%s", headings[column]);
    }
    if (text->length == start) {
        text_append(text, "-");
    }
    return text_width_from(text, start);
}

/* It writes past the end of the text, which it then cuts back. */
static void widen_to_fit(struct text *text, const hst_trace_record *record, int *widths) {
    size_t end = text->length;
    for (enum column column = 0; column < COLUMN_COUNT; column++) {
        int width = append_measured(text, record, column);
        widths[column] = width > widths[column] && width <= WIDEST_COLUMN ? width : widths[column];
        text->length = end;
    }
}

static void append_row(struct text *text, const hst_trace_record *record, const int *widths) {
    for (enum column column = 0; column < COLUMN_COUNT - 1; column++) {
        int width = append_measured(text, record, column);
        text_append(text, "%*s", (width < widths[column] ? widths[column] - width : 0) + GAP, "");
    }
    append_measured(text, record, COLUMN_COUNT - 1);
    text_append(text, "\n");
}

void trace_table_write(hst_ctx *c, hst_trace *trace, int64_t max_depth, struct text *table) {
    int64_t count = hst_trace_count(c, trace);
    int widths[COLUMN_COUNT] = {0};
    widen_to_fit(table, NULL, widths);
    for (int64_t i = 0; i < count; i++) {
        const hst_trace_record *record = hst_trace_at(c, trace, i);
        if (record->depth <= max_depth) {
            widen_to_fit(table, record, widths);
        }
    }
    append_row(table, NULL, widths);
    for (int64_t i = 0; i < count; i++) {
        const hst_trace_record *record = hst_trace_at(c, trace, i);
        if (record->depth <= max_depth) {
            append_row(table, record, widths);
        }
    }
    int64_t dropped = hst_trace_dropped(c, trace);
    if (dropped > 0) {
        text_append(table, "calls not kept: %" PRId64 "\n", dropped);
    }
}
