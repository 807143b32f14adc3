/* A profile's sums at one moment, as records and as a table. */
#include "base/lock.h"
#include "base/text.h"
#include "profiler/profile.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct hst_summary {
    struct object object;
    hst_profile *profile; /* owns the names */
    hst_summary_record *records;
    int64_t count;
    int64_t uncounted;
    bool by_module;
    const char *clock_note;
    char *_Atomic table;
};

static void destroy_summary(void *object) {
    hst_summary *summary = object;
    object_release(summary->profile);
    free(summary->records);
    free(summary->table);
}

static struct object_class summary_class = {
    .name = "summary", .size = sizeof(hst_summary), .destroy = destroy_summary};

/* Records */

static int compare_keys(const void *left, const void *right) {
    const hst_summary_record *a = left;
    const hst_summary_record *b = right;
    int order = strcmp(a->name, b->name);
    order = order ? order : (int)(a->phase - b->phase);
    order = order ? order : (int)(a->is_span - b->is_span);
    return order || !a->module ? order : strcmp(a->module, b->module);
}

static int compare_figures(int64_t a, int64_t b, const void *left, const void *right) {
    return a == b ? compare_keys(left, right) : a < b ? 1 : -1;
}

static int compare_self_times(const void *left, const void *right) {
    const hst_summary_record *a = left;
    const hst_summary_record *b = right;
    return compare_figures(a->self_time, b->self_time, a, b);
}

static void merge_modules(hst_summary *summary) {
    hst_summary_record *records = summary->records;
    for (int64_t i = 0; i < summary->count; i++) {
        records[i].module = NULL;
    }
    qsort(records, summary->count, sizeof *records, compare_keys);
    int64_t count = 0;
    for (int64_t i = 0; i < summary->count; i++) {
        if (count == 0 || compare_keys(&records[count - 1], &records[i]) != 0) {
            records[count++] = records[i];
            continue;
        }
        hst_summary_record *sum = &records[count - 1];
        sum->calls += records[i].calls;
        sum->total_time += records[i].total_time;
        sum->self_time += records[i].self_time;
        sum->bytes_read += records[i].bytes_read;
        sum->bytes_written += records[i].bytes_written;
        sum->bytes_allocated += records[i].bytes_allocated;
    }
    summary->count = count;
}

static void copy_sums(hst_ctx *c, const char *origin, hst_summary *summary) {
    const hst_profile *profile = summary->profile;
    lock_take(LOCK_TRACES);
    summary->records = context_allocate(c, origin, profile->sum_count, sizeof *summary->records);
    for (int64_t i = 0; summary->records && i < profile->sum_capacity; i++) {
        if (profile->sums[i] && profile->sums[i]->calls > 0) {
            summary->records[summary->count++] = *profile->sums[i];
        }
    }
    summary->uncounted = profile->uncounted;
    lock_give(LOCK_TRACES);
}

hst_summary *hst_profile_summarize(hst_ctx *c, hst_profile *profile, bool by_module) {
    context_accepts(c, __func__, "profile", profile, &profile_class);
    hst_summary *summary = object_new(c, &summary_class, __func__);
    if (!summary) {
        return NULL;
    }
    summary->profile = object_retain(profile);
    summary->by_module = by_module;
    summary->clock_note = profile_clock_note(profile);
    copy_sums(c, __func__, summary);
    if (summary->records && !by_module) {
        merge_modules(summary);
    }
    if (summary->records) {
        qsort(summary->records, summary->count, sizeof *summary->records, compare_self_times);
    }
    return scope_adopt(c, summary);
}

int64_t hst_summary_count(hst_ctx *c, hst_summary *summary) {
    return object_check(c, __func__, "summary", summary, &summary_class) ? summary->count : -1;
}

const hst_summary_record *hst_summary_at(hst_ctx *c, hst_summary *summary, int64_t index) {
    if (!object_check(c, __func__, "summary", summary, &summary_class)) {
        return NULL;
    }
    if (index < 0 || index >= summary->count) {
        context_fail(c, HST_ERR_INDEX, __func__,
                     "index %" PRId64 " is out of range for a summary of %" PRId64 " records",
                     index, summary->count);
        return NULL;
    }
    return &summary->records[index];
}

/* The table */

enum format {
    FORMAT_NAME,
    FORMAT_PHASE,
    FORMAT_MODULE,
    FORMAT_COUNT, /* this and the rest are figures, and keep to the right */
    FORMAT_TIME,
    FORMAT_SHARE,
    FORMAT_TIME_PER_CALL,
    FORMAT_BYTES,
};

#define FIELD(name) offsetof(hst_summary_record, name), #name

static const struct column {
    const char *heading;
    enum format format;
    size_t offset;
    const char *field;
} columns[] = {
    {"op", FORMAT_NAME, 0, NULL},
    {"phase", FORMAT_PHASE, 0, NULL},
    {"module", FORMAT_MODULE, 0, NULL},
    {"calls", FORMAT_COUNT, FIELD(calls)},
    {"self", FORMAT_TIME, FIELD(self_time)},
    {"self %", FORMAT_SHARE, FIELD(self_time)},
    {"total", FORMAT_TIME, FIELD(total_time)},
    {"per call", FORMAT_TIME_PER_CALL, FIELD(total_time)},
    {"read", FORMAT_BYTES, FIELD(bytes_read)},
    {"written", FORMAT_BYTES, FIELD(bytes_written)},
    {"allocated", FORMAT_BYTES, FIELD(bytes_allocated)},
};

enum {
    GAP = 2
};

struct row {
    int64_t figure; /* that it is sorted by */
    const hst_summary_record *record;
};

struct table {
    struct text text;
    const hst_summary *summary;
    int64_t self_time; /* of all records */
    int widths[COUNT_OF(columns)];
};

static int64_t figure_of(const hst_summary_record *record, const struct column *column) {
    return *(const int64_t *)((const char *)record + column->offset);
}

static int compare_rows(const void *left, const void *right) {
    const struct row *a = left;
    const struct row *b = right;
    return compare_figures(a->figure, b->figure, a->record, b->record);
}

/* Three digits, in the first of `units` that suits; each is 1,000 of the one before. */
static void append_quantity(struct text *text, double value, const char *const *units) {
    const char *const *unit = units;
    for (; value >= 999.5 && unit[1]; unit++) {
        value /= 1000;
    }
    int decimals = unit == units || value >= 99.95 ? 0 : value >= 9.995 ? 1 : 2;
    text_append(text, "%.*f %-2s", decimals, value, *unit);
}

static void append_time(struct text *text, double nanoseconds) {
    append_quantity(text, nanoseconds, (const char *[]){"ns", "us", "ms", "s", NULL});
}

static void append_cell(struct table *table, const hst_summary_record *record,
                        const struct column *column) {
    struct text *text = &table->text;
    int64_t figure = figure_of(record, column);
    switch (column->format) {
    case FORMAT_NAME:
        text_append(text, "%s", record->is_span ? "[" : "");
        text_append_printable(text, record->name);
        text_append(text, "%s", record->is_span ? "]" : "");
        break;
    case FORMAT_PHASE:
        text_append(text, "%s", hst_phase_name((hst_phase)record->phase));
        break;
    case FORMAT_MODULE:
        text_append_printable(text, record->module[0] ? record->module : "-");
        break;
    case FORMAT_COUNT:
        text_append(text, "%" PRId64, figure);
        break;
    case FORMAT_TIME:
        append_time(text, (double)figure);
        break;
    case FORMAT_SHARE:
        text_append(text, "%.1f", 100 * (double)figure / (double)max_i64(table->self_time, 1));
        break;
    case FORMAT_TIME_PER_CALL:
        append_time(text, (double)figure / (double)record->calls);
        break;
    default:
        append_quantity(text, (double)figure, (const char *[]){"B", "kB", "MB", "GB", "TB", NULL});
    }
}

/* A record's cell, or for NULL the heading. Returns its width. */
static int append_entry(struct table *table, const hst_summary_record *record, int column) {
    size_t start = table->text.length;
    if (record) {
        append_cell(table, record, &columns[column]);
    } else {
        text_append(&table->text, "%s", columns[column].heading);
    }
    return text_width_from(&table->text, start);
}

/* It writes past the end of the text, which it then cuts back. */
static int measure_entry(struct table *table, const hst_summary_record *record, int column) {
    size_t end = table->text.length;
    int width = append_entry(table, record, column);
    table->text.length = end;
    return width;
}

static bool is_shown(const struct table *table, int column) {
    return columns[column].format != FORMAT_MODULE || table->summary->by_module;
}

static void widen_to_fit(struct table *table, const hst_summary_record *record) {
    for (int column = 0; column < COUNT_OF(columns); column++) {
        int width = is_shown(table, column) ? measure_entry(table, record, column) : 0;
        table->widths[column] = (int)max_i64(table->widths[column], width);
    }
}

static void append_row(struct table *table, const hst_summary_record *record) {
    for (int column = 0; column < COUNT_OF(columns); column++) {
        if (is_shown(table, column)) {
            int room = table->widths[column] - measure_entry(table, record, column);
            int before = columns[column].format >= FORMAT_COUNT ? room : 0;
            text_append(&table->text, "%*s", (column > 0 ? GAP : 0) + before, "");
            append_entry(table, record, column);
            text_append(&table->text, "%*s", room - before, "");
        }
    }
}

/* A short unit leaves a space behind it. */
static void end_line(struct text *text) {
    text->length -= text->length > 0 && text->bytes[text->length - 1] == ' ';
    text_append(text, "\n");
}

static void append_footer(struct table *table, int64_t shown) {
    const hst_summary *summary = table->summary;
    struct text *text = &table->text;
    if (shown < summary->count) {
        text_append(text, "rows not shown: %" PRId64 "\n", summary->count - shown);
    }
    text_append(text, "self time of all: ");
    append_time(text, (double)table->self_time);
    end_line(text);
    if (summary->uncounted > 0) {
        text_append(text, "calls not counted, for want of room: %" PRId64 "\n", summary->uncounted);
    }
    if (summary->clock_note) {
        text_append(text, "%s\n", summary->clock_note);
    }
}

static struct text write_table(const hst_summary *summary, const struct row *rows, int64_t shown) {
    struct table table = {.summary = summary};
    for (int64_t i = 0; i < summary->count; i++) {
        table.self_time += summary->records[i].self_time;
    }
    for (int64_t i = -1; i < shown; i++) {
        widen_to_fit(&table, i < 0 ? NULL : rows[i].record);
    }
    for (int64_t i = -1; i < shown; i++) {
        append_row(&table, i < 0 ? NULL : rows[i].record);
        end_line(&table.text);
    }
    append_footer(&table, shown);
    return table.text;
}

static const struct column *find_column(hst_ctx *c, const char *origin, const char *field) {
    for (int i = 0; i < COUNT_OF(columns); i++) {
        if (columns[i].field && strcmp(columns[i].field, field) == 0) {
            return &columns[i];
        }
    }
    context_fail(c, HST_ERR_ARGUMENT, origin,
                 "sort_by must be calls, self_time, total_time, bytes_read, bytes_written or "
                 "bytes_allocated, but is \"%s\"",
                 field);
    return NULL;
}

const char *hst_summary_table(hst_ctx *c, hst_summary *summary, const char *sort_by,
                              int64_t row_limit) {
    if (!context_accepts(c, __func__, "summary", summary, &summary_class)) {
        return NULL;
    }
    if (row_limit < -1) {
        context_fail(c, HST_ERR_ARGUMENT, __func__, "row_limit must be -1 or more, but is %" PRId64,
                     row_limit);
    }
    const struct column *key = find_column(c, __func__, sort_by ? sort_by : "self_time");
    struct row *rows = key ? context_allocate(c, __func__, summary->count, sizeof *rows) : NULL;
    if (!rows) {
        return NULL;
    }
    for (int64_t i = 0; i < summary->count; i++) {
        rows[i] = (struct row){figure_of(&summary->records[i], key), &summary->records[i]};
    }
    qsort(rows, summary->count, sizeof *rows, compare_rows);
    struct text table = write_table(
        summary, rows, row_limit < 0 ? summary->count : min_i64(row_limit, summary->count));
    free(rows);
    if (table.failed) {
        context_fail(c, HST_ERR_NO_MEMORY, __func__, "out of memory: cannot allocate the table");
        text_free(&table);
        return NULL;
    }
    free(atomic_exchange(&summary->table, table.bytes));
    return table.bytes;
}
