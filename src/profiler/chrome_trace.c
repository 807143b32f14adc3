/* A profile's events in the Trace Event Format, as an object with "traceEvents". Each is a complete
 * event ("X"), which viewers nest by time within a thread; times are microseconds. The file is
 * written an event at a time, so it is never all in memory. */
#include "base/json_text.h"
#include "base/lock.h"
#include "base/text.h"
#include "core/array.h"
#include "io/draft.h"
#include "io/json.h"
#include "profiler/profile.h"

#include <halfstep/device.h>

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

static const char origin[] = "hst_profile_save_trace";

enum {
    FLUSH_BYTES = 1 << 16,
    /* Enough to show the nanoseconds of eleven days, and too few to show a double's own error. */
    DIGITS = 15,
};

struct writer {
    hst_ctx *c;
    const hst_profile *profile;
    struct draft draft;
    struct text pending;
    int process;
};

static void put(struct writer *w, json_t *object, const char *key, json_t *value) {
    put_json(w->c, origin, object, key, value);
}

/* JSON holds only UTF-8, so the high bytes of any other name are spelt out. */
static json_t *name_value(const char *name) {
    if (!is_malformed_utf8(name)) {
        return json_string(name);
    }
    struct text text = {0};
    for (const unsigned char *at = (const unsigned char *)name; *at; at++) {
        text_append(&text, *at < 0x80 ? "%c" : "\\x%02x", *at);
    }
    json_t *value = text.failed ? NULL : json_string(text.bytes);
    text_free(&text);
    return value;
}

static json_t *microseconds(int64_t nanoseconds) {
    return json_real((double)nanoseconds / 1000);
}

/* Writes tensors as "f16[32, 784]", and returns where the next one starts. */
static const int64_t *put_shapes(struct writer *w, json_t *args, const char *key,
                                 const int64_t *shapes, int count) {
    json_t *list = put_json(w->c, origin, args, key, json_array());
    for (int i = 0; i < count; i++) {
        struct array array = {.dtype = (hst_dtype)shapes[0], .rank = (int)shapes[1]};
        memcpy(array.sizes, shapes + 2, array.rank * sizeof *shapes);
        shapes += 2 + array.rank;
        append_json(w->c, origin, list, json_string(describe_array(&array).text));
    }
    return shapes;
}

static void put_details(struct writer *w, json_t *args, const struct details *details) {
    const int64_t *results = put_shapes(w, args, "inputs", details->shapes, details->input_count);
    put_shapes(w, args, "results", results, details->result_count);
    put(w, args, "device", json_string(hst_device_name(details->device)));
    if (details->compute != HST_DTYPE_NONE) {
        put(w, args, "compute", json_string(hst_dtype_name(details->compute)));
    }
    if (details->forward_op) {
        put(w, args, "backward of", name_value(details->forward_op));
    }
    if (details->status != HST_OK) {
        put(w, args, "error", json_string(hst_status_text(details->status)));
    }
}

static json_t *start_entry(struct writer *w, const char *type, const char *name, int track) {
    json_t *entry = json_object();
    put(w, entry, "name", name_value(name));
    put(w, entry, "ph", json_string(type));
    put(w, entry, "pid", json_integer(w->process));
    put(w, entry, "tid", json_integer(track));
    return entry;
}

/* Appends `value` after `lead`, and lets go of it. */
static void emit(struct writer *w, const char *lead, json_t *value) {
    text_append(&w->pending, "%s", lead);
    json_text_append(&w->pending, value, JSON_COMPACT | JSON_REAL_PRECISION(DIGITS));
    json_decref(value);
}

static void flush(struct writer *w) {
    if (w->pending.failed) {
        context_fail(w->c, HST_ERR_NO_MEMORY, origin, "out of memory for the text of an event");
    }
    draft_write(w->c, &w->draft, w->pending.bytes, (int64_t)w->pending.length);
    w->pending.length = 0;
}

static json_t *start_event(struct writer *w, const struct event *event, const char *type,
                           int64_t time) {
    const hst_summary_record *sum = event->sum;
    json_t *entry = start_entry(w, type, sum->name, event->track->number);
    put(w, entry, "cat",
        json_string(sum->is_span ? "span" : hst_phase_name((hst_phase)sum->phase)));
    put(w, entry, "ts", microseconds(time - w->profile->origin));
    return entry;
}

/* Complete events must nest, so a span that overlaps another is an asynchronous pair ("b", "e"). */
static void write_event(struct writer *w, const struct event *event, int64_t number) {
    json_t *entry = start_event(w, event, event->overlaps ? "b" : "X", event->start);
    put(w, entry, event->overlaps ? "id" : "dur",
        event->overlaps ? json_integer(number) : microseconds(event->cost.time));
    json_t *args = put_json(w->c, origin, entry, "args", json_object());
    put(w, args, "module", name_value(event->sum->module));
    if (event->details) {
        put_details(w, args, event->details);
    }
    put(w, args, "bytes read", json_integer(event->cost.read));
    put(w, args, "bytes written", json_integer(event->cost.written));
    put(w, args, "bytes allocated", json_integer(event->cost.allocated));
    emit(w, ",\n", entry);

    if (event->overlaps) {
        json_t *end = start_event(w, event, "e", event->start + event->cost.time);
        put(w, end, "id", json_integer(number));
        emit(w, ",\n", end);
    }
}

static void write_label(struct writer *w, const char *lead, const char *kind, int track,
                        json_t *label) {
    json_t *entry = start_entry(w, "M", kind, track);
    put(w, put_json(w->c, origin, entry, "args", json_object()), "name", label);
    emit(w, lead, entry);
}

static void write_trace(struct writer *w) {
    const hst_profile *profile = w->profile;
    lock_take(LOCK_TRACES);
    const struct event *event = profile->first;
    int64_t count = profile->listed;
    int64_t dropped = profile->dropped;
    int tracks = profile->track_count;
    lock_give(LOCK_TRACES);

    const char *note = profile_clock_note(profile);
    write_label(w, "{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n", "process_name", 0,
                note ? json_sprintf("halfstep (%s)", note) : json_string("halfstep"));
    for (int track = 1; track <= tracks; track++) {
        write_label(w, ",\n", "thread_name", track, json_sprintf("context %d", track));
    }
    /* Another thread may be setting the `next` of the last. */
    for (int64_t i = 0; i < count && context_ok(w->c); i++) {
        event = i > 0 ? event->next : event;
        write_event(w, event, i);
        if (w->pending.length >= FLUSH_BYTES) {
            flush(w);
        }
    }
    text_append(&w->pending, "\n],\"otherData\":{\"version\":\"%s\",\"dropped\":%" PRId64 "}}\n",
                hst_version(), dropped);
    flush(w);
}

hst_status hst_profile_save_trace(hst_ctx *c, hst_profile *profile, const char *path) {
    struct writer w = {.c = c, .profile = profile, .process = getpid()};
    if (!context_accepts(c, origin, "profile", profile, &profile_class) ||
        !context_accepts_pointer(c, origin, "path", path) || !draft_open(c, &w.draft, path)) {
        return hst_error(c);
    }
    write_trace(&w);
    text_free(&w.pending);
    return draft_commit(c, &w.draft);
}
