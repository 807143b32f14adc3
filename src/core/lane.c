#include "core/lane.h"

#include <stdlib.h>

/* Both kinds of list only grow, at their ends, so they are read and extended with no lock. */
static struct lane *_Atomic first_default;

struct lane *lane_first(void) {
    return first_default;
}

static struct lane *lane_new(struct error *error, const char *origin, hst_device device) {
    struct lane *lane = calloc(1, sizeof *lane);
    if (!lane) {
        error_set(error, HST_ERR_NO_MEMORY, origin, "out of memory: cannot allocate a stream");
        return NULL;
    }
    lane->device = device;
    lane->table = device_table(device);
    return lane;
}

struct lane *lane_default(struct error *error, const char *origin, hst_device device) {
    struct lane *fresh = NULL;
    for (struct lane *_Atomic *link = &first_default;;) {
        struct lane *lane = *link;
        if (!lane) {
            fresh = fresh ? fresh : lane_new(error, origin, device);
            if (!fresh || atomic_compare_exchange_strong(link, &lane, fresh)) {
                return fresh;
            }
        }
        if (lane->device == device) {
            free(fresh);
            return lane;
        }
        link = &lane->next_device;
    }
}

static void append(struct lane *last, struct lane *lane) {
    for (;;) {
        struct lane *next = NULL;
        lane->id = last->id + 1;
        if (atomic_compare_exchange_strong(&last->next, &next, lane)) {
            return;
        }
        last = next;
    }
}

struct lane *lane_take(struct error *error, const char *origin, hst_device device) {
    struct lane *first = lane_default(error, origin, device);
    if (!first) {
        return NULL;
    }
    for (struct lane *lane = first->next; lane; lane = lane->next) {
        if (!atomic_exchange(&lane->is_taken, true)) {
            return lane;
        }
    }
    struct lane *lane = lane_new(error, origin, device);
    if (!lane) {
        return NULL;
    }
    if (lane_queues_work(lane)) {
        hst_fault fault = {0};
        hst_status status =
            lane->table->stream_new(lane->table->user, device_index(device), &lane->native, &fault);
        if (!device_report(error, origin, device, status, &fault)) {
            free(lane);
            return NULL;
        }
    }
    lane->is_taken = true;
    append(first, lane);
    return lane;
}

bool lane_query(struct error *error, const char *origin, struct lane *lane) {
    if (!lane_queues_work(lane)) {
        return true;
    }
    bool is_done = false;
    hst_fault fault = {0};
    hst_status status = lane->table->stream_query(lane->table->user, device_index(lane->device),
                                                  lane->native, &is_done, &fault);
    return device_report(error, origin, lane->device, status, &fault) && is_done;
}

bool lane_drain(struct error *error, const char *origin, struct lane *lane) {
    if (!lane_queues_work(lane)) {
        return true;
    }
    hst_fault fault = {0};
    hst_status status = lane->table->stream_synchronize(
        lane->table->user, device_index(lane->device), lane->native, &fault);
    return device_report(error, origin, lane->device, status, &fault);
}

bool lane_report_fault(struct error *error, const char *origin, struct lane *lane) {
    if (!lane->table->take_fault) {
        return true;
    }
    hst_fault fault = {0};
    hst_status status =
        lane->table->take_fault(lane->table->user, device_index(lane->device), &fault);
    return device_report(error, origin, lane->device, status, &fault);
}

bool marker_place(struct error *error, const char *origin, struct marker *marker,
                  struct lane *lane) {
    *marker = (struct marker){lane, NULL};
    if (!lane_queues_work(lane)) {
        return true;
    }
    const hst_backend *table = lane->table;
    int index = device_index(lane->device);
    hst_fault fault = {0};
    hst_status status = table->event_new(table->user, index, &marker->native, &fault);
    if (status == HST_OK) {
        status = table->event_record(table->user, index, marker->native, lane->native, &fault);
        if (status != HST_OK) {
            marker_free(*marker);
        }
    }
    if (status != HST_OK) {
        *marker = (struct marker){0};
    }
    return device_report(error, origin, lane->device, status, &fault);
}

static bool is_queued(struct marker marker) {
    return marker.lane && lane_queues_work(marker.lane);
}

void marker_free(struct marker marker) {
    if (is_queued(marker)) {
        const hst_backend *table = marker.lane->table;
        table->event_free(table->user, device_index(marker.lane->device), marker.native);
    }
}

bool marker_query(struct error *error, const char *origin, struct marker marker) {
    if (!is_queued(marker)) {
        return true;
    }
    const struct lane *lane = marker.lane;
    bool is_done = false;
    hst_fault fault = {0};
    hst_status status = lane->table->event_query(lane->table->user, device_index(lane->device),
                                                 marker.native, &is_done, &fault);
    return device_report(error, origin, lane->device, status, &fault) && is_done;
}

bool marker_reach(struct error *error, const char *origin, struct marker marker) {
    if (!is_queued(marker)) {
        return true;
    }
    const struct lane *lane = marker.lane;
    hst_fault fault = {0};
    hst_status status = lane->table->event_synchronize(
        lane->table->user, device_index(lane->device), marker.native, &fault);
    return device_report(error, origin, lane->device, status, &fault);
}

bool lane_wait_marker(struct error *error, const char *origin, struct lane *lane,
                      struct marker marker) {
    if (!is_queued(marker) || marker.lane == lane) {
        return true;
    }
    if (marker.lane->table != lane->table) {
        return marker_reach(error, origin, marker) && lane_report_fault(error, origin, marker.lane);
    }
    hst_fault fault = {0};
    hst_status status = lane->table->stream_wait(lane->table->user, device_index(lane->device),
                                                 lane->native, marker.native, &fault);
    return device_report(error, origin, lane->device, status, &fault);
}
