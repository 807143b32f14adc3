/* Streams on backends unlike the test device: one that has none, and one whose callbacks fail. */
#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>

/* Both keep their elements in the host's memory, and do their work at once. */
static struct {
    const char *failing; /* the callback's name */
    const void *uploaded_from;
    int waits;
    int events;
    int blocks;
    int records;
} seen;

static hst_status outcome(const char *callback, hst_fault *fault) {
    if (!seen.failing || strcmp(seen.failing, callback) != 0) {
        return HST_OK;
    }
    snprintf(fault->message, sizeof fault->message, "%s broke", callback);
    return HST_ERR_DEVICE;
}

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters): the table fixes the parameters, and these need few. */

static hst_status allocate(void *user, int64_t index, int64_t bytes, void **data,
                           hst_fault *fault) {
    hst_status status = outcome(__func__, fault);
    *data = status == HST_OK ? malloc(bytes) : NULL;
    seen.blocks += *data != NULL;
    return status;
}

static void release(void *user, int64_t index, void *data, int64_t bytes) {
    seen.blocks--;
    free(data);
}

static hst_status copy(void *user, const hst_copy *what, hst_fault *fault) {
    seen.uploaded_from = what->from;
    memcpy(what->to, what->from, what->bytes);
    return outcome(__func__, fault);
}

static hst_status stream_new(void *user, int64_t index, void **stream, hst_fault *fault) {
    *stream = &seen;
    return outcome(__func__, fault);
}

static hst_status query(void *user, int64_t index, void *object, bool *is_done, hst_fault *fault) {
    *is_done = true;
    return outcome(__func__, fault);
}

static hst_status synchronize(void *user, int64_t index, void *object, hst_fault *fault) {
    seen.waits++;
    return outcome(__func__, fault);
}

static hst_status stream_wait(void *user, int64_t index, void *stream, void *event,
                              hst_fault *fault) {
    return outcome(__func__, fault);
}

static hst_status event_new(void *user, int64_t index, void **event, hst_fault *fault) {
    hst_status status = outcome(__func__, fault);
    seen.events += status == HST_OK;
    return status;
}

static void event_free(void *user, int64_t index, void *event) {
    seen.events--;
}

static hst_status event_record(void *user, int64_t index, void *event, void *stream,
                               hst_fault *fault) {
    return outcome(__func__, fault);
}

/* NOLINTEND(misc-unused-parameters) */
#pragma GCC diagnostic pop

static hst_status record_stream(hst_kernel_call *call) {
    seen.records += call->arguments[1].kind == HST_KIND_STREAM;
    return HST_OK;
}

static hst_device plain;
static hst_device queued;

static int register_backends(void **state) {
    (void)state;
    hst_ctx *c = hst_ctx_new();
    hst_backend table = {.size = sizeof table,
                         .name = "plain",
                         .device_count = 1,
                         .allocate = allocate,
                         .free = release,
                         .copy = copy};
    plain = hst_backend_register(c, &table);
    table.name = "queued";
    table.kernels = &(hst_kernel){.size = sizeof(hst_kernel),
                                  .signature = "record_stream(Tensor self, Stream stream) -> ()",
                                  .run = record_stream};
    table.kernel_count = 1;
    table.stream_new = stream_new;
    table.stream_query = table.event_query = query;
    table.stream_synchronize = table.event_synchronize = synchronize;
    table.stream_wait = stream_wait;
    table.event_new = event_new;
    table.event_free = event_free;
    table.event_record = event_record;
    queued = hst_backend_register(c, &table);
    hst_status status = hst_error(c);
    hst_ctx_free(c);
    return (int)status;
}

static int teardown(void **state) {
    seen.failing = NULL;
    int status = context_teardown(state);
    hst_memory_empty_cache();
    assert_int_equal(seen.events, 0);
    assert_int_equal(seen.blocks, 0);
    return status;
}

static void with_no_streams_all_is_done_and_all_share_the_cache(void **state) {
    hst_ctx *c = *state;
    hst_tensor *host = VECTOR(c, HST_F32, 1, 2);
    hst_stream *side = hst_stream_new(c, plain);
    hst_event *event = hst_event_new(c);
    hst_scope scope = hst_stream_begin(c, side);
    hst_record_stream(c, hst_to_device(c, host, plain), hst_stream_new(c, plain));
    assert_ptr_equal(seen.uploaded_from, hst_tensor_data(c, host));
    hst_event_record(c, event, side);
    assert_true(hst_event_query(c, event) && hst_stream_query(c, side));
    hst_stream_wait_event(c, hst_default_stream(c, queued), event);
    hst_device_synchronize(c, plain);
    hst_scope_end(c, scope);

    expect_elements(c, hst_to_device(c, host, plain), 1, 2);
    assert_int_equal(seen.blocks, 1);
}

static void uploads_are_staged_with_no_pinned_memory_too(void **state) {
    hst_ctx *c = *state;
    hst_tensor *host = VECTOR(c, HST_F32, 1, 2);
    hst_tensor *moved = hst_to_device(c, host, queued);
    assert_ptr_not_equal(seen.uploaded_from, hst_tensor_data(c, host));
    expect_elements(c, moved, 1, 2);
}

static void a_backends_own_record_stream_runs_beside_the_cores(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = hst_to_device(c, VECTOR(c, HST_F32, 1), queued);
    hst_record_stream(c, x, hst_stream_new(c, queued));
    assert_int_equal(seen.records, 1);
    int events = seen.events;
    hst_drop(c, x);
    assert_int_equal(seen.events, events + 1);
}

static void a_free_that_gets_no_event_waits_instead(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = hst_to_device(c, VECTOR(c, HST_F32, 1), queued);
    hst_record_stream(c, x, hst_stream_new(c, queued));
    seen.failing = "event_record";
    int waits = seen.waits;
    hst_drop(c, x);
    assert_int_equal(seen.waits, waits + 1);
}

static void use_everything(hst_ctx *c) {
    hst_stream *streams[] = {hst_stream_new(c, queued), hst_stream_new(c, queued)};
    hst_stream_begin(c, streams[0]);
    hst_tensor *x = hst_to_device(c, VECTOR(c, HST_F32, 4), queued);
    hst_stream_wait_stream(c, streams[1], streams[0]);
    hst_stream_query(c, streams[1]);
    hst_item(c, x);
}

static void each_failing_callback_is_reported_in_its_own_words(void **state) {
    hst_ctx *c = *state;
    const char *callbacks[] = {"stream_new",   "allocate",    "copy",  "event_new",
                               "event_record", "stream_wait", "query", "synchronize"};
    for (size_t i = 0; i < sizeof callbacks / sizeof *callbacks; i++) {
        char message[64];
        snprintf(message, sizeof message, "queued:0: %s broke", callbacks[i]);
        seen.failing = callbacks[i];
        hst_scope scope = hst_scope_begin(c);
        use_everything(c);
        expect_error(c, HST_ERR_DEVICE, message);
        hst_scope_end(c, scope);
    }
    seen.failing = NULL;
    use_everything(c);
}

#define TEST(test) cmocka_unit_test_setup_teardown(test, context_setup, teardown)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(with_no_streams_all_is_done_and_all_share_the_cache),
        TEST(uploads_are_staged_with_no_pinned_memory_too),
        TEST(a_backends_own_record_stream_runs_beside_the_cores),
        TEST(a_free_that_gets_no_event_waits_instead),
        TEST(each_failing_callback_is_reported_in_its_own_words),
    };
    return cmocka_run_group_tests(tests, register_backends, NULL);
}
