/* A scaler's options and counts by name: one at a time, and all together as its state. */
#include "amp/state.h"

#include "amp/scaler.h"
#include "core/list.h"
#include "core/misfits.h"
#include "dispatch/conventions.h"
#include "generated/op_functions.h"

#include <math.h>
#include <string.h>

/* A scaler's numbers, on the host. */
struct numbers {
    double scale;
    hst_scaler_options options;
    int64_t counters[SCALER_COUNTER_COUNT];
};

#define OPTION(name) offsetof(struct numbers, options.name)
#define COUNTER(index) offsetof(struct numbers, counters[index])

/* A float is a double, and the other kinds are int64_t. PyTorch's keys come first. */
static const struct field {
    const char *key;
    hst_kind kind;
    size_t offset;
} fields[] = {
    {"scale", HST_KIND_FLOAT, offsetof(struct numbers, scale)},
    {"growth_factor", HST_KIND_FLOAT, OPTION(growth_factor)},
    {"backoff_factor", HST_KIND_FLOAT, OPTION(backoff_factor)},
    {"growth_interval", HST_KIND_INT, OPTION(growth_interval)},
    {"_growth_tracker", HST_KIND_INT, COUNTER(SCALER_CLEAN_STEPS)},
    {"hysteresis", HST_KIND_INT, OPTION(hysteresis)},
    {"min_scale", HST_KIND_FLOAT, OPTION(min_scale)},
    {"dynamic", HST_KIND_BOOL, OPTION(dynamic)},
    {"_overflows", HST_KIND_INT, COUNTER(SCALER_OVERFLOWS)},
    {"_skips_in_a_row", HST_KIND_INT, COUNTER(SCALER_SKIPS_IN_A_ROW)},
    {"_is_stuck", HST_KIND_BOOL, COUNTER(SCALER_IS_STUCK)},
    {"_has_skipped", HST_KIND_BOOL, COUNTER(SCALER_HAS_SKIPPED)},
    {"_has_overflowed", HST_KIND_BOOL, COUNTER(SCALER_HAS_OVERFLOWED)},
};

enum {
    REQUIRED_FIELDS = 5
};

static const char seats_key[] = "_stepped_wrappers";

static const struct field *find_field(const char *key) {
    for (int i = 0; i < COUNT_OF(fields); i++) {
        if (strcmp(key, fields[i].key) == 0) {
            return &fields[i];
        }
    }
    return NULL;
}

static hst_value get_field(const struct numbers *numbers, const struct field *field) {
    hst_value value = {.kind = field->kind};
    memcpy(&value.as, (const char *)numbers + field->offset, sizeof(int64_t));
    return field->kind == HST_KIND_BOOL ? box_bool(value.as.integer != 0) : value;
}

static double as_double(hst_value number) {
    return number.kind == HST_KIND_FLOAT ? number.as.real : (double)number.as.integer;
}

/* Takes a number of any kind that the field can hold, or a tensor with one. */
static void set_field(hst_ctx *c, const char *origin, struct numbers *numbers,
                      const struct field *field, hst_value value) {
    if (value.kind == HST_KIND_TENSOR && array_count(&value.as.tensor->array) == 1) {
        value = box_float(hst_item(c, value.as.tensor));
    }
    if (value.kind != HST_KIND_FLOAT && value.kind != HST_KIND_INT && value.kind != HST_KIND_BOOL) {
        context_fail(c, HST_ERR_TYPE, origin, "%s must be one number, but is %s", field->key,
                     kind_phrase(value.kind));
        return;
    }
    double real = as_double(value);
    if (field->kind == HST_KIND_FLOAT) {
        value = box_float(real);
    } else if (!(real >= 0 && real <= 0x1p63 && real == floor(real))) {
        context_fail(c, HST_ERR_ARGUMENT, origin,
                     "%s must be a whole number that is not negative, but is %g", field->key, real);
    } else if (value.kind == HST_KIND_FLOAT) {
        value = box_int(real < 0x1p63 ? (int64_t)real : INT64_MAX);
    }
    memcpy((char *)numbers + field->offset, &value.as, sizeof(int64_t));
}

static const struct field *find_option(hst_ctx *c, const char *origin, const hst_scaler *scaler,
                                       const char *name) {
    if (!scaler_accepts(c, origin, scaler) || !context_accepts_pointer(c, origin, "name", name)) {
        return NULL;
    }
    const struct field *field = find_field(name);
    if (!field || field->offset < OPTION(size) || field->offset >= COUNTER(0)) {
        context_fail(c, HST_ERR_NOT_FOUND, origin,
                     "a scaler has no setting \"%s\"; it has growth_factor, backoff_factor, "
                     "growth_interval, hysteresis, min_scale and dynamic",
                     name);
        return NULL;
    }
    return field;
}

double hst_scaler_get(hst_ctx *c, hst_scaler *scaler, const char *name) {
    const struct field *field = find_option(c, __func__, scaler, name);
    return field ? as_double(get_field(&(struct numbers){.options = scaler->options}, field))
                 : (double)NAN;
}

hst_status hst_scaler_set(hst_ctx *c, hst_scaler *scaler, const char *name, double value) {
    const struct field *field = find_option(c, __func__, scaler, name);
    if (!field) {
        return hst_error(c);
    }
    struct numbers numbers = {.options = scaler->options};
    set_field(c, __func__, &numbers, field, box_float(value));
    if (scaler_check_options(c, __func__, &numbers.options) && scaler->options.enabled &&
        field->offset == OPTION(min_scale)) {
        scaler_check_scale(c, __func__, "the scale", hst_scaler_get_scale(c, scaler), value);
    }
    if (context_ok(c)) {
        scaler->options = numbers.options;
    }
    return hst_error(c);
}

static void append_state(hst_ctx *c, const char *origin, hst_list *state, hst_scaler *scaler) {
    struct numbers numbers = {hst_scaler_get_scale(c, scaler), scaler->options, {0}};
    hst_tensor_read(c, scaler->counters, numbers.counters, SCALER_COUNTER_COUNT, HST_I64);
    for (int i = 0; i < COUNT_OF(fields); i++) {
        hst_value value = get_field(&numbers, &fields[i]);
        hst_list_append(c, state, fields[i].key, &value);
    }
    /* Seats after the last that has stepped are left out, so mostly there are none. */
    int64_t *stepped = scope_allocate(c, origin, scaler->seat_count, sizeof *stepped);
    int64_t count = 0;
    for (int64_t i = 0; stepped && i < scaler->seat_count; i++) {
        stepped[i] = scaler->seats[i]->has_stepped;
        count = stepped[i] ? i + 1 : count;
    }
    hst_value seats = box_ints((struct ints){stepped, count});
    hst_list_append(c, state, seats_key, &seats);
}

hst_list *hst_scaler_state(hst_ctx *c, hst_scaler *scaler) {
    if (!scaler_accepts(c, __func__, scaler)) {
        return NULL;
    }
    hst_scope scope = hst_scope_begin(c);
    hst_list *state = hst_list_new(c);
    if (scaler->options.enabled) {
        append_state(c, __func__, state, scaler);
    }
    return hst_scope_return(c, scope, state);
}

/* The scope that owns it owns all that it points to. */
struct scaler_loading {
    hst_scaler *scaler; /* NULL for a disabled one, which ignores its state */
    hst_scaler_options options;
    hst_tensor *scale;
    hst_tensor *counters;
    bool *stepped;
    int64_t stepped_count;
};

static void check_keys(hst_ctx *c, const char *origin, const hst_list *state) {
    if (state->count == 0) {
        context_fail(c, HST_ERR_NOT_FOUND, origin,
                     "the scaler's state is empty: it was saved with no scaler, or a disabled one");
    }
    struct misfits misfits = {0};
    for (int i = 0; i < REQUIRED_FIELDS; i++) {
        if (list_find(state, fields[i].key) < 0) {
            misfits_note(&misfits, MISFIT_MISSING, fields[i].key, NULL, NULL);
        }
    }
    for (int64_t i = 0; i < state->count && context_ok(c); i++) {
        const char *key = state->entries[i].name ? state->entries[i].name : "";
        if ((!find_field(key) && strcmp(key, seats_key) != 0) || list_find(state, key) != i) {
            misfits_note(&misfits, MISFIT_EXTRA, key, NULL, NULL);
        }
    }
    misfits_report(c, origin, &misfits, "scaler", true);
}

static void read_numbers(hst_ctx *c, const char *origin, const hst_list *state,
                         struct numbers *numbers) {
    for (int i = 0; i < COUNT_OF(fields); i++) {
        int64_t at = list_find(state, fields[i].key);
        if (at >= 0) {
            set_field(c, origin, numbers, &fields[i], state->entries[at].value);
        }
    }
    /* No run gets this far, and counting on from here cannot wrap. */
    for (int i = 0; i < SCALER_COUNTER_COUNT; i++) {
        numbers->counters[i] = min_i64(numbers->counters[i], INT64_MAX / 2);
    }
    /* PyTorch's scale has no floor. */
    if (list_find(state, "min_scale") < 0 && numbers->scale > 0) {
        numbers->scale = fmax(numbers->scale, numbers->options.min_scale);
    }
    if (scaler_check_options(c, origin, &numbers->options)) {
        scaler_check_scale(c, origin, "scale", numbers->scale, numbers->options.min_scale);
    }
}

static void read_seats(hst_ctx *c, const char *origin, const hst_list *state,
                       struct scaler_loading *loading) {
    int64_t at = list_find(state, seats_key);
    hst_value seats = at >= 0 ? state->entries[at].value : box_ints(EMPTY_INTS);
    if (seats.kind != HST_KIND_INTS) {
        context_fail(c, HST_ERR_TYPE, origin, "%s must be a list of ints, but is %s", seats_key,
                     kind_phrase(seats.kind));
        return;
    }
    seats_reserve(c, origin, loading->scaler, seats.count);
    loading->stepped = scope_allocate(c, origin, seats.count, sizeof(bool));
    for (int64_t i = 0; loading->stepped && i < seats.count; i++) {
        loading->stepped[loading->stepped_count++] = seats.as.integers[i] != 0;
    }
}

struct scaler_loading *scaler_prepare_load(hst_ctx *c, const char *origin, hst_scaler *scaler,
                                           const hst_list *state) {
    struct scaler_loading *loading = scope_allocate(c, origin, 1, sizeof *loading);
    if (!loading) {
        return NULL;
    }
    *loading = (struct scaler_loading){0};
    if (!scaler->options.enabled) {
        return loading;
    }
    struct numbers numbers = {.options = scaler->options};
    check_keys(c, origin, state);
    read_numbers(c, origin, state, &numbers);
    loading->scaler = scaler;
    loading->options = numbers.options;
    loading->scale = op_full(c, EMPTY_INTS, hst_float(numbers.scale), HST_F32, HST_CPU);
    loading->counters = hst_tensor_from(c, numbers.counters, SCALER_COUNTER_COUNT, HST_I64,
                                        (int64_t[]){SCALER_COUNTER_COUNT}, 1);
    read_seats(c, origin, state, loading);
    return context_ok(c) ? loading : NULL;
}

static void replace(hst_tensor **place, hst_tensor *tensor) {
    object_release(*place);
    *place = object_retain(tensor);
}

void scaler_commit_load(struct scaler_loading *loading) {
    hst_scaler *scaler = loading->scaler;
    if (!scaler) {
        return;
    }
    scaler->options = loading->options;
    replace(&scaler->scaling.scale, loading->scale);
    replace(&scaler->counters, loading->counters);
    for (int64_t i = 0; i < scaler->seat_count; i++) {
        scaler->seats[i]->has_stepped = i < loading->stepped_count && loading->stepped[i];
    }
}

hst_status hst_scaler_load_state(hst_ctx *c, hst_scaler *scaler, hst_list *state) {
    if (scaler_accepts(c, __func__, scaler) &&
        context_accepts(c, __func__, "state", state, &list_class)) {
        hst_scope scope = hst_scope_begin(c);
        struct scaler_loading *loading = scaler_prepare_load(c, __func__, scaler, state);
        if (loading) {
            scaler_commit_load(loading);
        }
        hst_scope_end(c, scope);
    }
    return hst_error(c);
}
