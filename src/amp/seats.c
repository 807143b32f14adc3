/* Iterations, for wrappers that share a scaler and so have no update to mark them. One ends when
 * every wrapper has stepped, or when one that has stepped begins again. */
#include "amp/scaler.h"

static struct object_class seat_class = {.name = "seat at a scaler", .size = sizeof(struct seat)};

static bool is_vacant(const struct seat *seat) {
    return object_references(seat) == 1;
}

bool seats_reserve(hst_ctx *c, const char *origin, hst_scaler *scaler, int64_t count) {
    context_reserve(c, origin, &scaler->seats, &scaler->seat_capacity, count, sizeof(void *));
    while (context_ok(c) && scaler->seat_count < count) {
        struct seat *seat = object_new(c, &seat_class, origin);
        if (seat) {
            scaler->seats[scaler->seat_count++] = seat;
        }
    }
    return context_ok(c);
}

struct seat *seats_take(hst_ctx *c, const char *origin, hst_scaler *scaler) {
    int64_t at = 0;
    while (at < scaler->seat_count && !is_vacant(scaler->seats[at])) {
        at++;
    }
    return seats_reserve(c, origin, scaler, at + 1) ? object_retain(scaler->seats[at]) : NULL;
}

bool seats_any_taken(const hst_scaler *scaler) {
    bool found = false;
    for (int64_t i = 0; i < scaler->seat_count; i++) {
        found = found || !is_vacant(scaler->seats[i]);
    }
    return found;
}

bool seats_any_stepped(const hst_scaler *scaler) {
    bool found = false;
    for (int64_t i = 0; i < scaler->seat_count; i++) {
        found = found || scaler->seats[i]->has_stepped;
    }
    return found;
}

/* A wrapper that has stepped and gone counts as this one, which may have taken over its work. */
void seat_begin_turn(hst_ctx *c, hst_scaler *scaler, const struct seat *seat) {
    bool is_again = seat->has_stepped;
    for (int64_t i = 0; i < scaler->seat_count; i++) {
        is_again = is_again || (scaler->seats[i]->has_stepped && is_vacant(scaler->seats[i]));
    }
    if (is_again) {
        scaler_advance(c, scaler);
    }
}

void seat_end_turn(hst_ctx *c, hst_scaler *scaler, struct seat *seat) {
    seat->has_stepped = true;
    bool is_last = true;
    for (int64_t i = 0; i < scaler->seat_count; i++) {
        is_last = is_last && (scaler->seats[i]->has_stepped || is_vacant(scaler->seats[i]));
    }
    if (is_last) {
        scaler_advance(c, scaler);
    }
}
