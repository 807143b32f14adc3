/* The test device's streams and events. */
#include "machine.h"

#include <stdlib.h>

struct stream {
    struct unit *unit;
    struct work *oldest;
    struct work *newest;
    int64_t queued; /* pieces of work, ever */
    int64_t done;
    struct stream *next; /* of all */
};

/* An event: the point in a stream after its first `position` pieces of work. */
struct point {
    struct stream *stream;
    int64_t position;
};

struct queued_wait {
    struct work work;
    struct point point;
};

static struct stream *all_streams;

static bool is_passed(struct point point) {
    return !point.stream || point.stream->done >= point.position;
}

static void run_wait(struct work *work, struct unit *unit);

/* A wait names only work that was queued before it, so this never comes back to a stream that it is
 * running. */
static void run_to(struct point point) {
    while (!is_passed(point)) {
        struct stream *stream = point.stream;
        struct work *work = stream->oldest;
        work->run(work, stream->unit);
        stream->oldest = work->next;
        stream->done++;
        machine_counts.queued -= work->run != run_wait;
        free(work);
    }
}

static void run_wait(struct work *work, struct unit *unit) {
    (void)unit;
    run_to(((struct queued_wait *)work)->point);
}

static struct stream *make_stream(struct unit *unit) {
    struct stream *stream = calloc(1, sizeof *stream);
    if (stream) {
        *stream = (struct stream){.unit = unit, .next = all_streams};
        all_streams = stream;
    }
    return stream;
}

/* A default stream is made when it is first given work. */
static struct point end_of(const struct unit *unit, struct stream *stream) {
    stream = stream ? stream : unit->default_stream;
    return (struct point){stream, stream ? stream->queued : 0};
}

hst_status work_queue(struct unit *unit, void *native, struct work *work, int64_t *kind) {
    pthread_mutex_lock(&machine_lock);
    if (!native && !unit->default_stream) {
        unit->default_stream = make_stream(unit);
    }
    struct stream *stream = native ? native : unit->default_stream;
    hst_status status = HST_OK;
    if (!stream || stream->unit != unit) {
        status = stream ? HST_ERR_DEVICE : HST_ERR_NO_MEMORY;
        free(work);
    } else {
        work->next = NULL;
        *(stream->oldest ? &stream->newest->next : &stream->oldest) = work;
        stream->newest = work;
        stream->queued++;
        machine_counts.queued += work->run != run_wait;
    }
    if (kind && status == HST_OK) {
        ++*kind;
    }
    pthread_mutex_unlock(&machine_lock);
    return status;
}

void async_device_catch_up(void) {
    pthread_mutex_lock(&machine_lock);
    for (struct stream *stream = all_streams; stream; stream = stream->next) {
        run_to(end_of(stream->unit, stream));
    }
    pthread_mutex_unlock(&machine_lock);
}

static hst_status stream_new(void *user, int64_t index, void **stream, hst_fault *fault) {
    (void)fault;
    pthread_mutex_lock(&machine_lock);
    *stream = make_stream(unit_at(user, index));
    pthread_mutex_unlock(&machine_lock);
    return *stream ? HST_OK : HST_ERR_NO_MEMORY;
}

static hst_status event_new(void *user, int64_t index, void **event, hst_fault *fault) {
    (void)user;
    (void)index;
    (void)fault;
    *event = calloc(1, sizeof(struct point));
    pthread_mutex_lock(&machine_lock);
    machine_counts.events += *event != NULL;
    pthread_mutex_unlock(&machine_lock);
    return *event ? HST_OK : HST_ERR_NO_MEMORY;
}

static void event_free(void *user, int64_t index, void *event) {
    (void)user;
    (void)index;
    free(event);
    pthread_mutex_lock(&machine_lock);
    machine_counts.events--;
    pthread_mutex_unlock(&machine_lock);
}

static hst_status event_record(void *user, int64_t index, void *event, void *stream,
                               hst_fault *fault) {
    (void)fault;
    pthread_mutex_lock(&machine_lock);
    *(struct point *)event = end_of(unit_at(user, index), stream);
    pthread_mutex_unlock(&machine_lock);
    return HST_OK;
}

static hst_status event_query(void *user, int64_t index, void *event, bool *is_done,
                              hst_fault *fault) {
    (void)user;
    (void)index;
    (void)fault;
    pthread_mutex_lock(&machine_lock);
    *is_done = is_passed(*(struct point *)event);
    pthread_mutex_unlock(&machine_lock);
    return HST_OK;
}

static hst_status event_synchronize(void *user, int64_t index, void *event, hst_fault *fault) {
    (void)user;
    (void)index;
    (void)fault;
    pthread_mutex_lock(&machine_lock);
    machine_counts.waits++;
    run_to(*(struct point *)event);
    pthread_mutex_unlock(&machine_lock);
    return HST_OK;
}

static hst_status stream_query(void *user, int64_t index, void *stream, bool *is_done,
                               hst_fault *fault) {
    struct point end;
    event_record(user, index, &end, stream, fault);
    return event_query(user, index, &end, is_done, fault);
}

static hst_status stream_synchronize(void *user, int64_t index, void *stream, hst_fault *fault) {
    struct point end;
    event_record(user, index, &end, stream, fault);
    return event_synchronize(user, index, &end, fault);
}

static hst_status stream_wait(void *user, int64_t index, void *stream, void *event,
                              hst_fault *fault) {
    (void)fault;
    struct queued_wait *wait = malloc(sizeof *wait);
    if (!wait) {
        return HST_ERR_NO_MEMORY;
    }
    *wait = (struct queued_wait){{run_wait, NULL}, *(struct point *)event};
    return work_queue(unit_at(user, index), stream, &wait->work, NULL);
}

void fill_stream_callbacks(hst_backend *table) {
    table->stream_new = stream_new;
    table->stream_query = stream_query;
    table->stream_synchronize = stream_synchronize;
    table->stream_wait = stream_wait;
    table->event_new = event_new;
    table->event_free = event_free;
    table->event_record = event_record;
    table->event_query = event_query;
    table->event_synchronize = event_synchronize;
}
