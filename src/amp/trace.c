/* The trace: an observer that keeps the types of each call.
 *
 * It never fails a call, since a failure between two ops of a step would leave half of it applied.
 */
#include "amp/trace_table.h"
#include "base/lock.h"
#include "core/list.h"
#include "ops/observer.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* A call takes its place when it begins, and fills it when it ends. */
struct place {
    hst_trace_record *record; /* NULL if there was no memory for it */
    bool has_ended;
};

/* All but `limit` is guarded by LOCK_TRACES. */
struct hst_trace {
    struct object object;
    int64_t limit;
    int64_t dropped;

    /* The records of the calls that have ended with all before them are gathered at the front:
     * count <= gathered <= begun. */
    struct place *places;
    int64_t count, gathered, begun, capacity;
    char *table;
};

static void destroy_trace(void *object) {
    hst_trace *trace = object;
    for (int64_t i = 0; i < trace->count; i++) {
        free(trace->places[i].record);
    }
    free(trace->places);
    free(trace->table);
}

static struct object_class trace_class = {
    .name = "trace", .size = sizeof(hst_trace), .destroy = destroy_trace};

hst_trace *hst_trace_new(hst_ctx *c, int64_t limit) {
    if (limit < 0) {
        context_fail(c, HST_ERR_ARGUMENT, __func__, "limit must not be negative, but is %" PRId64,
                     limit);
    }
    hst_trace *trace = object_new(c, &trace_class, __func__);
    if (trace) {
        trace->limit = limit;
    }
    return scope_adopt(c, trace);
}

/* Recording */

static bool make_room(hst_trace *trace) {
    if (trace->begun == trace->capacity && trace->capacity < trace->limit) {
        int64_t capacity = min_i64(max_i64(2 * trace->capacity, 64), trace->limit);
        struct place *places = realloc(trace->places, capacity * sizeof *places);
        if (places) {
            trace->places = places;
            trace->capacity = capacity;
        }
    }
    return trace->begun < trace->capacity;
}

static void take_place(hst_ctx *c, const hst_call *call, int64_t *place, void *user) {
    (void)c;
    (void)call;
    hst_trace *trace = user;
    lock_take(LOCK_TRACES);
    if (make_room(trace)) {
        *place = trace->begun++;
        trace->places[*place] = (struct place){NULL, false};
    } else {
        *place = -1;
        trace->dropped++;
    }
    lock_give(LOCK_TRACES);
}

/* Counts the tensors among `values`, and writes their types unless `types` is NULL. */
static int64_t list_types(const hst_value *values, int64_t value_count, hst_dtype *types) {
    int64_t count = 0;
    for (int64_t index = 0; index < value_count; index++) {
        const hst_list *list = unbox_list(&values[index]);
        struct tensors tensors = unbox_tensors(&values[index]);
        int64_t length = list ? list->count : tensors.count;
        for (int64_t i = 0; types && i < length; i++) {
            types[count + i] = (list ? list_tensor_at(list, i) : tensors.at[i])->array.dtype;
        }
        count += length;
    }
    return count;
}

/* One block: the record, its types, and a copy of the name that a user's function takes with it. */
static hst_trace_record *make_record(const hst_call *call) {
    const struct op *op = op_of_handle(call->op);
    int64_t input_count = list_types(call->arguments, op->input_count, NULL);
    int64_t result_count = list_types(call->results, call->result_count, NULL);
    size_t name_size = call->forward_op ? strlen(call->forward_op) + 1 : 0;
    hst_trace_record *record =
        malloc(sizeof *record + (input_count + result_count) * sizeof(hst_dtype) + name_size);
    if (!record) {
        return NULL;
    }
    hst_dtype *inputs = (hst_dtype *)(record + 1);
    hst_dtype *results = inputs + input_count;
    char *name = (char *)(results + result_count);
    *record = (hst_trace_record){
        .size = sizeof *record,
        .op = op->name,
        .module = call->module,
        .forward_op = call->forward_op ? memcpy(name, call->forward_op, name_size) : NULL,
        .depth = call->depth,
        .inputs = inputs,
        .input_count = list_types(call->arguments, op->input_count, inputs),
        .results = results,
        .result_count = list_types(call->results, call->result_count, results),
        .compute = call->compute,
        .phase = call->phase,
        .status = call->status,
    };
    return record;
}

static void fill_place(hst_ctx *c, const hst_call *call, int64_t *place, void *user) {
    (void)c;
    hst_trace *trace = user;
    if (*place < 0) {
        return;
    }
    hst_trace_record *record = make_record(call);
    lock_take(LOCK_TRACES);
    trace->places[*place] = (struct place){record, true};
    trace->dropped += !record;
    while (trace->gathered < trace->begun && trace->places[trace->gathered].has_ended) {
        struct place next = trace->places[trace->gathered++];
        if (next.record) {
            trace->places[trace->count++] = next;
        }
    }
    lock_give(LOCK_TRACES);
}

hst_scope hst_trace_begin(hst_ctx *c, hst_trace *trace) {
    if (!context_accepts(c, __func__, "trace", trace, &trace_class)) {
        return 0;
    }
    /* Within itself it still records each call once. */
    if (observers_include(c, trace)) {
        return hst_observer_begin(c, NULL, NULL, NULL, NULL);
    }
    return hst_observer_begin(c, take_place, fill_place, object_retain(trace), object_release);
}

/* Reading */

static int64_t read_guarded(const int64_t *field) {
    lock_take(LOCK_TRACES);
    int64_t value = *field;
    lock_give(LOCK_TRACES);
    return value;
}

int64_t hst_trace_count(hst_ctx *c, hst_trace *trace) {
    bool is_alive = object_check(c, __func__, "trace", trace, &trace_class);
    return is_alive ? read_guarded(&trace->count) : -1;
}

int64_t hst_trace_dropped(hst_ctx *c, hst_trace *trace) {
    bool is_alive = object_check(c, __func__, "trace", trace, &trace_class);
    return is_alive ? read_guarded(&trace->dropped) : -1;
}

const hst_trace_record *hst_trace_at(hst_ctx *c, hst_trace *trace, int64_t index) {
    if (!object_check(c, __func__, "trace", trace, &trace_class)) {
        return NULL;
    }
    lock_take(LOCK_TRACES);
    int64_t count = trace->count;
    const hst_trace_record *record =
        index >= 0 && index < count ? trace->places[index].record : NULL;
    lock_give(LOCK_TRACES);
    if (!record) {
        context_fail(c, HST_ERR_INDEX, __func__,
                     "index %" PRId64 " is out of range for a trace of %" PRId64 " records", index,
                     count);
    }
    return record;
}

const char *hst_trace_table(hst_ctx *c, hst_trace *trace, int64_t max_depth) {
    if (!object_check(c, __func__, "trace", trace, &trace_class)) {
        return NULL;
    }
    if (max_depth < -1) {
        context_fail(c, HST_ERR_ARGUMENT, __func__, "max_depth must be -1 or more, but is %" PRId64,
                     max_depth);
        return NULL;
    }
    struct text table = {0};
    trace_table_write(c, trace, max_depth < 0 ? INT64_MAX : max_depth, &table);
    if (table.failed) {
        context_fail(c, HST_ERR_NO_MEMORY, __func__, "out of memory: cannot allocate the table");
        text_free(&table);
        return NULL;
    }
    lock_take(LOCK_TRACES);
    char *old = trace->table;
    trace->table = table.bytes;
    lock_give(LOCK_TRACES);
    free(old);
    return table.bytes;
}
